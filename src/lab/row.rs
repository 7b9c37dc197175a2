//! What came of one run, and its line in the table.

use super::{Plan, RunNumber};
use crate::analysis::Pair;
use crate::sim::core::words::capitalised;
use std::fmt::Write;

/// The columns that a Lotka-Volterra fit adds.
const FIT_COLUMNS: [&str; 5] =
    ["lv_prey_growth", "lv_predation", "lv_predator_death", "lv_predator_growth", "lv_r2"];

crate::choice! {
    /// Who is alive at the last step.
    pub enum Outcome {
        Coexist = "coexist",
        PreyOnly = "prey_only",
        PredatorsOnly = "predators_only",
        Extinct = "extinct",
    }
}

impl Outcome {
    /// Its name on a chart.
    pub fn label(self, [prey, predators]: [&str; 2]) -> String {
        match self {
            Self::Coexist => "Both survive".to_owned(),
            Self::PreyOnly => format!("{} only", capitalised(prey)),
            Self::PredatorsOnly => format!("{} only", capitalised(predators)),
            Self::Extinct => "Both die out".to_owned(),
        }
    }
}

/// One run's results, already rounded as the table has them, so that a summary is the same whether it
/// is made from memory or from the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub run: RunNumber,
    /// Prey and predators at the last step.
    pub counts: [u32; 2],
    pub means: Pair,
    /// The period and the lag.
    pub cycle: Option<[f64; 2]>,
    /// The four rates and the goodness of fit.
    pub fit: Option<[f64; 5]>,
}

impl Row {
    pub fn outcome(&self) -> Outcome {
        match self.counts {
            [0, 0] => Outcome::Extinct,
            [_, 0] => Outcome::PreyOnly,
            [0, _] => Outcome::PredatorsOnly,
            _ => Outcome::Coexist,
        }
    }

    /// Its numbers, in the order of [`Plan::figure_columns`], those of a fit included.
    pub(super) fn figures(&self) -> impl Iterator<Item = Option<f64>> + use<> {
        let Self { counts, means, cycle, fit, .. } = *self;
        let always = counts.map(f64::from).into_iter().chain(means).map(Some);
        let of_cycle = (0..2).map(move |index| Some(cycle?[index]));
        always.chain(of_cycle).chain((0..FIT_COLUMNS.len()).map(move |index| Some(fit?[index])))
    }

    /// The row of `run` from its cells after `outcome`. Only a cycle's and a fit's may be empty.
    pub(super) fn of_figures<'a>(run: RunNumber, mut cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let counts = group(&mut cells)?.map(|count| count as u32);
        Some(Self {
            run,
            counts,
            means: group(&mut cells)?,
            cycle: group(&mut cells),
            fit: group(&mut cells),
        })
    }
}

/// The next `N` cells, if all are numbers.
fn group<'a, const N: usize>(cells: &mut impl Iterator<Item = &'a str>) -> Option<[f64; N]> {
    let numbers = [(); N].map(|()| cells.next()?.parse().ok().filter(|number: &f64| number.is_finite()));
    numbers.iter().all(Option::is_some).then(|| numbers.map(Option::unwrap_or_default))
}

impl Plan {
    /// The headings of the varied keys. `fish` would head two columns, so as a setting it is `start_fish`.
    pub(super) fn value_columns(&self) -> impl Iterator<Item = String> {
        let species = self.request().base.species();
        let heading =
            move |key: &str| if species.contains(&key) { format!("start_{key}") } else { key.to_owned() };
        self.request().variations.iter().map(move |variation| heading(variation.key))
    }

    /// The headings of what is measured.
    pub(super) fn figure_columns(&self) -> Vec<String> {
        let [prey, predators] = self.request().base.species();
        let usual = [prey, predators, &format!("mean_{prey}"), &format!("mean_{predators}"), "period", "lag"];
        usual.iter().chain(&FIT_COLUMNS).take(self.figure_count()).map(|&name| name.to_owned()).collect()
    }

    pub(super) fn figure_count(&self) -> usize {
        6 + if self.request().fit { FIT_COLUMNS.len() } else { 0 }
    }

    /// The table's first line, with its end.
    pub(super) fn header(&self) -> String {
        let values: String = self.value_columns().map(|column| column + ",").collect();
        format!("run,seed,{values}steps,outcome,{}\n", self.figure_columns().join(","))
    }

    /// Adds the cells by which a run's line is known.
    pub(super) fn write_name(&self, run: RunNumber, line: &mut String) {
        let _ = write!(line, "{},{},", run.0, self.seed_of(run));
    }

    /// Adds a whole line. No cell can hold a comma or a quote, so none is quoted.
    pub(super) fn write_row(&self, row: &Row, line: &mut String) {
        self.write_name(row.run, line);
        for (_, value) in self.values_of(self.combination_of(row.run)) {
            let _ = write!(line, "{value},");
        }
        let _ = write!(line, "{},{}", self.request().steps, row.outcome());
        for figure in row.figures().take(self.figure_count()) {
            line.push(',');
            let _ = figure.map(|figure| write!(line, "{figure}"));
        }
        line.push('\n');
    }

    /// Reads back what [`Plan::write_row`] wrote.
    pub(super) fn read_row(&self, run: RunNumber, line: &str) -> Option<Row> {
        Row::of_figures(run, line.trim_end().split(',').skip(4 + self.request().variations.len()))
    }
}
