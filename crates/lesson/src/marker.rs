//! The mark for one answer.

use crate::answer::words;
use crate::evidence::{Counted, Future};
use crate::{Asked, Doubt, Evidence, Key, Mark, Page, Question, Reading, Script, Tolerance};
use engine::Response;
use engine::number::{real, rounded};
use engine::run::Step;
use engine::schedule::Schedule;

/// A lesson, and the run that its answers are about.
pub struct Marker<'a> {
    pub script: &'a Script,
    /// The lesson's own.
    pub plan: &'a Schedule,
    /// With none, no count is right.
    pub evidence: Option<&'a Evidence>,
    /// All that the student has given, by the question's ID.
    pub answers: &'a std::collections::BTreeMap<String, Response>,
}

impl Script {
    /// How answers to one of its questions are read.
    pub fn asked(&self, question: &Question) -> Asked {
        let page = self.pages.iter().find(|page| page.questions.iter().any(|own| own.id == question.id));
        Asked::new(page.unwrap_or(&Page::default()), question)
    }
}

impl Marker<'_> {
    /// None if the question is not scored.
    pub fn mark(&self, question: &Question, response: Option<&Response>) -> Option<Mark> {
        let key = question.key.as_ref()?;
        let Some(response) = response.filter(|response| !response.text.trim().is_empty()) else {
            return Some(Mark::Wrong);
        };
        // A save may hold more than a field takes.
        let text: String = response.text.chars().take(crate::LONGEST_ANSWER).collect();
        let asked = self.script.asked(question);
        let by_number =
            |judge: &dyn Fn(Reading) -> Mark| asked.read(&text).map_or_else(Mark::NeedsLook, judge);
        let near = |right, within: Tolerance| {
            by_number(&|reading| asked.judge(reading, false, |given| within.admits(right, given)))
        };
        // Trying something else after giving the answer costs no mark.
        let seen = || {
            self.evidence.into_iter().flat_map(|evidence| {
                evidence
                    .futures
                    .iter()
                    .filter(|future| [evidence.present, response.future].contains(&future.id))
            })
        };
        Some(match key {
            Key::Text(_) | Key::AnyOf(_) => best(key.words().iter().map(|right| {
                if question.choices.is_empty() {
                    let number = real("answer", right);
                    return number.map_or_else(
                        |_| words::judge(&text, right, &question.ask),
                        |value| near(value, Tolerance::EXACT),
                    );
                }
                match words::chosen(&text, &question.choices) {
                    chosen @ Some(_) if chosen == words::chosen(right, &question.choices) => Mark::Right,
                    Some(_) => Mark::Wrong,
                    None => Mark::NeedsLook(Doubt::NoLongerAChoice),
                }
            })),
            Key::Value { value, within } => near(*value, *within),
            Key::Count { column, step, within } => by_number(&|reading| {
                best(seen().map(|future| self.count(future, column, *step, *within, &asked, reading)))
            }),
            Key::Formula { step, within, .. } => by_number(&|reading| {
                let judge = |right| asked.judge(reading, false, |given| within.admits(right, given));
                best(seen().map(|future| self.formula(future, question, *step, judge)))
            }),
        })
    }

    /// The right answer in words, as far as it is known.
    pub fn expected(&self, question: &Question) -> Option<String> {
        match question.key.as_ref()?.words() {
            [] => self
                .right_number(question)
                .map(|number| rounded(number, if number.abs() < 1.0 { 4 } else { 2 })),
            words => Some(engine::words::listed(words, "or")),
        }
    }

    /// In the future that the run is on.
    pub fn right_number(&self, question: &Question) -> Option<f64> {
        let future = || self.evidence?.present_future();
        match question.key.as_ref()? {
            Key::Value { value, .. } => Some(*value),
            Key::Count { column, step, .. } => Some(future()?.counted(column, *step)?.figures[0]),
            Key::Formula { step, .. } => {
                let formula = self.script.formula(question, future()?.series.columns())?.ok()?;
                let [before, after] = future()?.values(&formula, *step, |id| self.number_given(id)).ok()?;
                before.or(after)
            }
            in_words => real("answer", in_words.words().first()?).ok(),
        }
    }

    /// The student's answer to another question.
    fn number_given(&self, id: &str) -> Option<f64> {
        let (other, response) = self.script.questions().find(|own| own.id == id).zip(self.answers.get(id))?;
        let text: String = response.text.chars().take(crate::LONGEST_ANSWER).collect();
        self.script.asked(other).read(&text).ok().map(|reading| reading.meant().value)
    }

    fn count(
        &self,
        future: &Future,
        column: &str,
        step: Step,
        within: Tolerance,
        asked: &Asked,
        reading: Reading,
    ) -> Mark {
        if future.lacks(step) {
            return Mark::NeedsLook(Doubt::NotReplayed(step));
        } else if step <= future.series.end() && future.column(column).is_none() {
            return Mark::NeedsLook(Doubt::NoSuchCount);
        }
        let Some(Counted { figures, is_whole }) = future.counted(column, step) else { return Mark::Wrong };
        let [before, after] =
            figures.map(|right| asked.judge(reading, is_whole, |given| within.admits(right, given)));
        // What was done at the very step has no bearing on the figure before it.
        let before = (before, step.0.checked_sub(1).map(Step));
        best([before, (after, Some(step))].into_iter().map(|(mark, last)| {
            let meddling = last.filter(|_| mark == Mark::Right).and_then(|last| self.meddling(future, last));
            meddling.map_or(mark, Mark::NeedsLook)
        }))
    }

    fn formula(
        &self,
        future: &Future,
        question: &Question,
        step: Option<Step>,
        judge: impl Fn(f64) -> Mark,
    ) -> Mark {
        let Some(Ok(formula)) = self.script.formula(question, future.series.columns()) else {
            return Mark::NeedsLook(Doubt::NoSuchCount);
        };
        let answer = |id: &str| self.number_given(id);
        // One that rests on an answer which cannot be read for sure is for the teacher too.
        let is_unsure = |term| matches!(&term, engine::formula::Term::Answer(id) if answer(id).is_none() && self.answers.get(id).is_some_and(|own| !own.text.trim().is_empty()));
        if formula.terms().any(is_unsure) {
            return Mark::NeedsLook(Doubt::NoNumber);
        }
        let mark = future
            .values(&formula, step, answer)
            .map_or_else(Mark::NeedsLook, |values| best(values.into_iter().flatten().map(&judge)));
        let reads_the_run = formula.terms().any(|term| !matches!(term, engine::formula::Term::Answer(_)));
        let last = crate::formula::last_step(&formula, step).unwrap_or(future.series.end());
        Some(last)
            .filter(|_| mark == Mark::Right && reads_the_run)
            .and_then(|last| self.meddling(future, last))
            .map_or(mark, Mark::NeedsLook)
    }

    /// What, up to step `last`, makes a future other than the lesson meant it to be.
    fn meddling(&self, future: &Future, last: Step) -> Option<Doubt> {
        let undone =
            future.undone.iter().find(|(event, step)| *step <= last && self.plan.events().contains(event));
        undone
            .map(|&(_, step)| Doubt::PlanUndone(step))
            .or_else(|| (future.first_unoffered)(self.script, self.plan, last).map(Doubt::NotOffered))
    }
}

fn best(marks: impl Iterator<Item = Mark>) -> Mark {
    let rank = |mark: &Mark| match mark {
        Mark::Right => 0,
        Mark::NeedsLook(_) => 1,
        Mark::Wrong => 2,
    };
    marks.min_by_key(rank).unwrap_or(Mark::Wrong)
}
