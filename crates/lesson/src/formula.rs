//! Answers that are formulas.

use crate::evidence::Future;
use crate::{Doubt, Key, Question, Script};
use engine::Refusal;
use engine::formula::{Formula, Term, Vocabulary};
use engine::run::Step;
use engine::series::{Columns, figure};
use std::cell::Cell;

impl Script {
    /// The formula that answers a question, in a world with these columns.
    pub fn formula(&self, question: &Question, columns: &Columns) -> Option<Result<Formula, Refusal>> {
        let Some(Key::Formula { text, step, .. }) = &question.key else { return None };
        let others = self
            .questions()
            .filter(|own| own.id != question.id && own.wants_number())
            .map(|own| own.id.clone());
        let formula =
            Formula::new(text, &Vocabulary { questions: Some(others.collect()), ..Vocabulary::of(columns) });
        Some(formula.and_then(|formula| {
            match formula.terms().any(|term| matches!(term, Term::Column(_))) && step.is_none() {
                true => {
                    Err(Refusal::new("A formula with a bare column in it needs a step, such as step = 200."))
                }
                false => Ok(formula),
            }
        }))
    }
}

/// The last step that a formula reads by its number, given that of its bare columns.
pub(crate) fn last_step(formula: &Formula, step: Option<Step>) -> Option<Step> {
    let own = |term| match term {
        Term::At(_, step) | Term::Mean(_, [_, step]) => Some(step),
        _ => None,
    };
    formula.terms().filter_map(own).chain(step).max()
}

impl Future {
    /// A formula's value before the commands of each step that it reads and after them, since either may have been
    /// read. A peak is of the steps up to `step`, or of all. `answer` gives the number of another answer.
    pub fn values(
        &self,
        formula: &Formula,
        step: Option<Step>,
        answer: impl Fn(&str) -> Option<f64>,
    ) -> Result<[Option<f64>; 2], Doubt> {
        let (series, doubt) = (&self.series, Cell::new(None));
        let is_reached = |step: &Step| *step <= series.end();
        let number = |column: usize, figure| series.columns().list[column].kind.number(figure);
        let rows = |[first, last]: [Step; 2]| {
            doubt.set(doubt.get().or((first < series.first_exact()).then_some(Doubt::NotReplayed(first))));
            series.rows(first..=last)
        };
        let at = |column: usize, step: Step, side: usize| {
            doubt.set(doubt.get().or(self.lacks(step).then_some(Doubt::NotReplayed(step))));
            self.counted(&series.columns().list[column].name, step).map(|own| own.figures[side])
        };
        let last = step.or(Some(series.end())).filter(is_reached);
        let peak = |column| series.extremes(column, Step(0)..=last?).map(|own| own.high);
        let values = [0, 1].map(|side| {
            formula.value(|term| match *term {
                Term::Column(column) => at(column, step?, side),
                Term::At(column, step) => at(column, step, side),
                Term::Mean(column, steps) => {
                    let all = rows(Some(steps).filter(|[_, last]| is_reached(last))?)
                        .filter_map(|(_, row)| number(column, figure(row, column)));
                    let (sum, count) = all.fold((0.0, 0.0), |(sum, count), own| (sum + own, count + 1.0));
                    Some(sum / count)
                }
                Term::Peak(column) => number(column, peak(column)?),
                Term::PeakStep(column) => {
                    let peak = peak(column)?;
                    rows([Step(0), last?])
                        .find(|(_, row)| figure(row, column) == peak)
                        .map(|(step, _)| step.0 as f64)
                }
                Term::Sample(sample, ref name) => (self.sampled)(sample, name),
                Term::Answer(ref id) => answer(id),
            })
        });
        doubt.get().map_or(Ok(values), Err)
    }
}
