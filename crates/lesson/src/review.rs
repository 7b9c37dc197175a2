//! What is wrong with a lesson, or could be better, going by how it went for a made-up class.

use crate::marking::{MOST_BYTES, is_too_long};
use crate::{Evidence, Key, Lesson, Marker, Question};
use engine::formula::Term;
use engine::run::Step;
use engine::series::ColumnKind;
use engine::words::{counted, grouped, quoted};
use engine::{Refusal, Response};
use std::collections::BTreeMap;
use std::fmt;

/// Something for the lesson's author.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// The question that it is about.
    pub id: Option<String>,
    pub sentence: String,
}

/// What a finding is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    BeyondStop,
    NoValue,
    TooLarge,
    DiesOut,
    WideTolerance,
    LongLink,
    AskedEarly,
    ButtonRefused,
    NotTried,
}

impl Kind {
    /// Whether a student could not do the lesson, or be marked. Anything else is advice.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::BeyondStop | Self::NoValue | Self::TooLarge)
    }

    /// As in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::BeyondStop => "beyond_stop",
            Self::NoValue => "no_value",
            Self::TooLarge => "too_large",
            Self::DiesOut => "dies_out",
            Self::WideTolerance => "wide_tolerance",
            Self::LongLink => "long_link",
            Self::AskedEarly => "asked_early",
            Self::ButtonRefused => "button_refused",
            Self::NotTried => "not_tried",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.iter().try_for_each(|id| write!(f, "Question {id}: "))?;
        f.write_str(&self.sentence)
    }
}

/// How the lesson went for one made-up student.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// One for each question. It is empty if the lesson was too long to play.
    pub answers: Vec<Tried>,
    /// The labels of the buttons that the world did not obey.
    pub refused: Vec<(String, Refusal)>,
    /// The most that the world held.
    pub world_bytes: usize,
    /// What a hand-in unpacks to.
    pub save_bytes: u64,
}

/// One question in one world.
#[derive(Clone, Debug, Default)]
pub struct Tried {
    right: Option<f64>,
    /// A species that it is about, and of which none were left.
    gone: Option<String>,
}

impl Lesson {
    /// The step that the world must come to before a question can be answered, if it is about the run.
    pub fn step_needed(&self, question: &Question) -> Option<Step> {
        let Some(Ok(formula)) = self.script.formula(question, &self.settings.columns()) else {
            return question.counted_step();
        };
        let reads_the_run = formula.terms().any(|term| !matches!(term, Term::Answer(_)));
        let last_stop = || self.last_stop().filter(|_| reads_the_run);
        crate::formula::last_step(&formula, question.counted_step()).or_else(last_stop)
    }

    fn last_stop(&self) -> Option<Step> {
        self.script.pages.iter().filter_map(|page| page.stop_at).max()
    }

    /// How far a student's run goes, at the least.
    pub fn length(&self) -> Step {
        self.script
            .questions()
            .filter_map(|own| self.step_needed(own))
            .chain(self.last_stop())
            .max()
            .unwrap_or_default()
    }

    /// Answers each question rightly about a run.
    pub fn try_questions(&self, evidence: &Evidence) -> Vec<Tried> {
        let mut answers = BTreeMap::new();
        let right = |question: &Question, answers: &BTreeMap<_, _>| {
            Marker { script: &self.script, plan: &self.schedule, evidence: Some(evidence), answers }
                .right_number(question)
        };
        // A formula may rest on a later answer.
        for question in self.script.questions().chain(self.script.questions()) {
            if let Some(number) = right(question, &answers) {
                answers.insert(
                    question.id.clone(),
                    Response { text: format!("{number:.6}"), future: evidence.present },
                );
            }
        }
        let tried =
            |question| Tried { right: right(question, &answers), gone: self.gone(question, evidence) };
        self.script.questions().map(tried).collect()
    }

    fn gone(&self, question: &Question, evidence: &Evidence) -> Option<String> {
        let (future, step) = (evidence.present_future()?, self.step_needed(question)?);
        let columns = future.series.columns();
        let read: Vec<(usize, Step)> = match (&question.key, self.script.formula(question, columns)) {
            (Some(Key::Count { column, .. }), _) => vec![(future.column(column)?, step)],
            (_, formula) => {
                let read = |term| match term {
                    Term::Column(column) => Some((column, question.counted_step()?)),
                    Term::At(column, step) | Term::Mean(column, [_, step]) => Some((column, step)),
                    _ => None,
                };
                formula?.ok()?.terms().filter_map(read).collect()
            }
        };
        read.into_iter().find_map(|(column, step)| {
            let is_whole = columns.list[column].kind == ColumnKind::Population;
            let species = columns.list.get(if is_whole { column } else { columns.owner_of(column) })?;
            let is_gone = future.counted(&species.name, step)?.figures == [0.0; 2] && step > Step(0);
            (is_gone && species.kind == ColumnKind::Population && !species.is_lifeless)
                .then(|| species.name.clone())
        })
    }

    /// Whether a question is about a step that no page lets the world come to.
    fn is_beyond_stop(&self, stop: Option<Step>, question: &Question) -> bool {
        stop.is_some() && self.step_needed(question) > self.last_stop()
    }

    /// How far it is worth playing.
    pub fn horizon(&self) -> Step {
        let pages = self.script.pages.iter();
        let asked = pages
            .flat_map(|page| page.questions.iter().filter(|own| !self.is_beyond_stop(page.stop_at, own)));
        asked.filter_map(|own| self.step_needed(own)).max().unwrap_or_default()
    }

    /// Faults come first.
    pub fn review(&self, outcomes: &[Outcome]) -> Vec<Finding> {
        let mut findings = Vec::from_iter(self.too_large(outcomes));
        let asked = self
            .script
            .pages
            .iter()
            .flat_map(|page| page.questions.iter().map(move |own| (page.stop_at, own)));
        for (place, (stop, question)) in asked.enumerate() {
            let tried: Vec<&Tried> =
                outcomes.iter().filter_map(|outcome| outcome.answers.get(place)).collect();
            let about = |(kind, sentence)| Finding { kind, id: Some(question.id.clone()), sentence };
            findings.extend(self.review_question(stop, question, &tried).into_iter().map(about));
        }
        let mut refused: BTreeMap<&String, (usize, &Refusal)> = BTreeMap::new();
        for (label, refusal) in outcomes.iter().flat_map(|outcome| &outcome.refused) {
            refused.entry(label).or_insert((0, refusal)).0 += 1;
        }
        findings.extend(refused.into_iter().map(|(label, (count, refusal))| Finding {
            kind: Kind::ButtonRefused,
            id: None,
            sentence: format!(
                "The button {} does nothing in {}. {refusal}",
                quoted(label),
                share(count, outcomes.len())
            ),
        }));
        findings.sort_by_key(|finding| !finding.kind.is_fault());
        findings
    }

    fn too_large(&self, outcomes: &[Outcome]) -> Option<Finding> {
        let bytes = outcomes.iter().map(|outcome| outcome.world_bytes).max()?;
        let sentence = if is_too_long(self.length().0, bytes) {
            format!(
                "{} of this world are too many to replay. Stop sooner, or make the world smaller.",
                counted(self.length().0, "step")
            )
        } else if outcomes.iter().any(|outcome| outcome.save_bytes > MOST_BYTES) {
            format!(
                "A hand-in would hold more than {} MB, too much to replay. Make the world smaller.",
                MOST_BYTES >> 20
            )
        } else {
            return None;
        };
        let is_too_late =
            |own: &&Question| self.step_needed(own).is_some_and(|step| is_too_long(step.0, bytes));
        let question = self.script.questions().find(is_too_late).or(self.script.questions().last());
        Some(Finding { kind: Kind::TooLarge, id: question.map(|own| own.id.clone()), sentence })
    }

    fn review_question(
        &self,
        stop: Option<Step>,
        question: &Question,
        tried: &[&Tried],
    ) -> Vec<(Kind, String)> {
        let Some(Key::Count { within, .. } | Key::Formula { within, .. }) = &question.key else {
            return Vec::new();
        };
        let (needed, mut found) = (self.step_needed(question), Vec::new());
        let [step, own_stop, last_stop] =
            [needed, stop, self.last_stop()].map(|step| grouped(step.unwrap_or_default().0));
        if self.is_beyond_stop(stop, question) {
            return vec![(
                Kind::BeyondStop,
                format!("It needs step {step}, but the lesson stops at step {last_stop}."),
            )];
        } else if stop.is_some() && needed > stop && question.counted_step().is_some() {
            found.push((Kind::AskedEarly, format!("It needs step {step}, but its page stops at step {own_stop}, so students must come back to it.")));
        }
        let rights: Vec<f64> = tried.iter().filter_map(|own| own.right).collect();
        match tried.len() - rights.len() {
            0 => {}
            _ if rights.is_empty() && self.rests_on_the_student(question) => {
                found.push((
                    Kind::NotTried,
                    "It rests on students' own samples or figures, so try it yourself.".to_owned(),
                ));
            }
            some => found
                .push((Kind::NoValue, format!("Its answer has no value in {}.", share(some, tried.len())))),
        }
        let gone: Vec<&String> = tried.iter().filter_map(|own| own.gone.as_ref()).collect();
        if let Some(species) = gone.first() {
            let worlds = share(gone.len(), tried.len());
            found.push((Kind::DiesOut, format!("There are no {species} left by step {step} in {worlds}.")));
        }
        let pairs = rights.len() * rights.len().saturating_sub(1);
        let admitted = |&right: &f64| rights.iter().filter(|&&other| within.admits(right, other)).count() - 1;
        let copied: usize = rights.iter().map(admitted).sum();
        // Where every world gives one number, no tolerance would tell them apart.
        if copied * 2 > pairs
            && rights.iter().any(|&right| right != rights[0])
            && *within != crate::Tolerance::EXACT
        {
            let often = copied * 100 / pairs;
            found.push((
                Kind::WideTolerance,
                format!("Within {within}, a neighbour's answer is right {often}% of the time. Allow less."),
            ));
        }
        found
    }

    /// Whether its formula needs what only a student can supply: a sample, or a number that has no right answer.
    fn rests_on_the_student(&self, question: &Question) -> bool {
        let is_theirs = |term| match term {
            Term::Sample(..) => true,
            Term::Answer(id) => {
                self.script.question(&id).is_ok_and(|own| matches!(own.key, None | Some(Key::Formula { .. })))
            }
            _ => false,
        };
        let formula = self.script.formula(question, &self.settings.columns());
        formula.is_some_and(|formula| formula.is_ok_and(|formula| formula.terms().any(is_theirs)))
    }
}

/// "3 of 30 worlds".
fn share(some: usize, all: usize) -> String {
    if all == 1 { "the lesson's world".to_owned() } else { format!("{some} of {all} worlds") }
}
