//! One run of a sweep, from its first step to its row.

use super::finding::Finding;
use super::{Outcome, Plan, Request, RunNumber};
use analysis::{Cycle, Fit, LATEST_STEPS, Pair, significant};
use engine::run::Step;
use engine::series::{Column, figure};
use engine::{AnySettings, Ending, Presence};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

/// Beyond any that a run gives, and small enough for its square to be a number.
const LARGEST_FIGURE: f64 = 1e100;

/// Small enough for most worlds' rows to need no allocation, which would show in a sweep of tiny runs.
type Figures<T> = SmallVec<[T; 8]>;

/// One run's results, already rounded as the table has them, so that a summary is the same whether it
/// is made from memory or from the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub run: RunNumber,
    pub outcome: Outcome,
    /// As the table has them after the outcome.
    pub figures: Vec<Option<f64>>,
    /// Each [followed](Plan::followed) column at each step that was recorded, step by step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<u32>,
    /// Why the world turned down a planned command, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refused: Option<String>,
}

/// What is gathered from a run's steps as they come.
struct Tally<'a> {
    plan: &'a Plan,
    step: u64,
    first: Figures<u32>,
    /// There once the run has ended.
    last: Option<Figures<u32>>,
    /// For each finding that is a mean over the steps, its sum and the steps that had a figure; for a peak, that.
    sums: Figures<(u128, u64)>,
    /// A cycle takes two, so the steps after one species has gone are left out of it.
    together: VecDeque<Pair>,
    sampled: u64,
    counts: Vec<u32>,
}

impl Plan {
    /// Carries out one run, unless it is `cancelled` first. One whose settings [do not fit](Plan::check) cancels the sweep.
    pub fn trial(&self, run: RunNumber, cancelled: &AtomicBool) -> Option<Row> {
        let mut tally = Tally {
            plan: self,
            step: 0,
            first: Figures::new(),
            last: None,
            sums: Figures::from_elem((0, 0), self.findings().len()),
            together: VecDeque::new(),
            sampled: 0,
            counts: Vec::with_capacity(self.counts_a_run() as usize),
        };
        let settings = self.nameless_settings_of(self.combination_of(run));
        let (places, mut arranged) = (self.places_in(&settings), Vec::new());
        let mut observer = |row: &[u32], is_settled: bool| {
            let row = places.as_ref().map_or(row, |places| {
                arranged.clear();
                arranged.extend(places.iter().map(|&place| figure(row, place)));
                &arranged
            });
            tally.see(row, is_settled);
            if tally.last.is_some() || cancelled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let ending = settings.observe(self.seed_of(run), &self.request().schedule, &mut observer);
        let Ending { missed, presence } =
            ending.inspect_err(|_| cancelled.store(true, Ordering::Relaxed)).ok()?;
        let (last, refused) = (tally.last.take()?, missed.map(|refusal| refusal.sentence));
        let outcome = self.outcome(&|column| match (figure(&tally.first, column), figure(&last, column)) {
            _ if !self.request().has_old_rules => presence
                .get(places.as_ref().map_or(column, |places| places[column]))
                .copied()
                .unwrap_or(Presence::Never),
            (0, 0) => Presence::Never,
            (_, 0) => Presence::Lost,
            _ => Presence::Alive,
        });
        let figures = tally.figures(&last);
        Some(Row { run, outcome, figures, counts: tally.counts, refused })
    }

    /// The place of each of the sweep's columns in a run with these settings, unless those are sure to be the same.
    fn places_in(&self, settings: &AnySettings) -> Option<Vec<usize>> {
        let wanted = &self.columns().list;
        wanted.iter().find(|column| column.owner.is_some())?;
        let own = settings.after(&self.request().schedule, Step(self.request().steps)).ok()?.1.list;
        let place = |(place, column): (usize, &Column)| match own.get(place) {
            Some(other) if other.name == column.name => place,
            _ => own.iter().position(|other| other.name == column.name).unwrap_or(usize::MAX),
        };
        Some(wanted.iter().enumerate().map(place).collect())
    }

    /// Whether a row from elsewhere could be one of this sweep's.
    pub(crate) fn could_have(&self, row: &Row) -> bool {
        row.run.0 < self.runs()
            && self.outcomes().contains(&row.outcome)
            && row.figures.len() == self.findings().len()
            && row.figures[..2 * self.population_count()].iter().all(Option::is_some)
            && row.figures.iter().flatten().all(|figure| figure.abs() < LARGEST_FIGURE)
    }
}

impl Tally<'_> {
    fn see(&mut self, row: &[u32], is_settled: bool) {
        let (plan, step) = (self.plan, self.step);
        let Request { steps, settle, .. } = *plan.request();
        let pair = plan.columns().pair.map(|pair| pair.map(|column| figure(row, column)));
        if let Some(counts) = pair.filter(|counts| !counts.contains(&0)) {
            if self.together.len() == LATEST_STEPS {
                self.together.pop_front();
            }
            self.together.push_back(counts.map(f64::from));
        }
        if step == 0 {
            self.first = Figures::from_slice(row);
        }
        // A world that has settled would have these counts at all the steps that are left.
        let until = if is_settled { steps } else { step };
        let times = (until + 1).saturating_sub(step.max(settle));
        for ((sum, counted), finding) in self.sums.iter_mut().zip(plan.findings()) {
            match *finding {
                Finding::Mean(column)
                    if figure(row, column) > 0 || plan.columns().list[column].kind.is_whole() =>
                {
                    (*sum, *counted) =
                        (*sum + u128::from(figure(row, column)) * u128::from(times), *counted + times);
                }
                Finding::Peak(column) => *sum = (*sum).max(figure(row, column).into()),
                Finding::Harvest(column) if step >= settle.max(1) => *sum += u128::from(figure(row, column)),
                _ => {}
            }
        }
        while self.sampled < plan.samples() && plan.step_of_sample(self.sampled) <= until {
            self.counts.extend(plan.followed().iter().map(|&column| figure(row, column)));
            self.sampled += 1;
        }
        self.last = (until == steps).then(|| Figures::from_slice(row));
        self.step += 1;
    }

    fn figures(&mut self, last: &[u32]) -> Vec<Option<f64>> {
        let Request { steps, settle, fit, .. } = *self.plan.request();
        let series = self.together.make_contiguous();
        let cycle = Cycle::find(series);
        let fitted = cycle.filter(|_| fit).and_then(|cycle| Fit::of(series, cycle)).map(figures_of);
        let mean = |sum: u128, from: u64| {
            (from <= steps).then(|| round(sum as f64 / (steps - from + 1) as f64, 1e4))
        };
        let kind = |column: usize| self.plan.columns().list[column].kind;
        let found = |(finding, &(sum, counted)): (&Finding, &(u128, u64))| match *finding {
            Finding::Count(column) => Some(figure(last, column).into()),
            Finding::Mean(column) if kind(column).is_whole() => mean(sum, settle),
            Finding::Mean(column) => (sum + u128::from(counted / 2))
                .checked_div(counted.into())
                .and_then(|mean| kind(column).number(mean as u32)),
            Finding::Peak(_) => Some(sum as f64),
            // Nothing is caught on the way to step 0.
            Finding::Harvest(_) => mean(sum, settle.max(1)),
            Finding::Trait(column) => kind(column).number(figure(last, column)),
            Finding::Formula(_) => None,
            Finding::Period => cycle.map(|cycle| round(cycle.period, 1e2)),
            Finding::Lag => cycle.map(|cycle| round(cycle.lag, 1e2)),
            Finding::Fitted(place) => {
                fitted.map(|figures| figures[place]).filter(|rate| rate.abs() < LARGEST_FIGURE)
            }
        };
        let mut figures: Vec<_> = self.plan.findings().iter().zip(&self.sums).map(found).collect();
        for (place, formula) in (figures.len() - self.plan.formulas().len()..).zip(self.plan.formulas()) {
            figures[place] = value_of(formula, &figures).map(|value| significant(value, 8));
        }
        figures
    }
}

/// A formula's value for a row, unless it is too large to be summed up.
pub(crate) fn value_of(formula: &engine::formula::Formula, figures: &[Option<f64>]) -> Option<f64> {
    formula.value_of_row(|place| *figures.get(place)?).filter(|value| value.abs() < LARGEST_FIGURE / 10.0)
}

fn figures_of(Fit { rates, r_squared, .. }: Fit) -> [f64; 5] {
    let figures =
        [rates.prey_growth, rates.predation, rates.predator_death, rates.predator_growth, r_squared];
    figures.map(|figure| significant(figure, 4))
}

/// To the nearest `1 / parts`. Adding 0 turns -0 into 0.
fn round(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts + 0.0
}
