//! A sweep's runs held in memory, as the window has them.

use super::reading::digest_of;
use super::{
    Chart, Combination, Contents, Definition, Layout, Measure, Plan, Request, Row, RunNumber, Summary,
};
use engine::words::{counted, grouped};
use engine::{AnySettings, Refusal, cbor};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU64;
use std::sync::Arc;
use tables::write::CsvStyle;
use tables::{File, FileError, Warnings};

/// Every row is kept, so that any of them can be watched or exported.
const MOST_RUNS: u64 = if cfg!(target_family = "wasm") { 200_000 } else { 1_000_000 };
/// The counts over time of all the runs together: as many as are chosen for the user, and as may be asked for.
const USUAL_COUNTS: u64 = 4_000_000;
const MOST_COUNTS: u64 = if cfg!(target_family = "wasm") { 10_000_000 } else { 40_000_000 };
/// A chart shows no more of a run.
const USUAL_SAMPLES: u64 = 500;

/// Finds the defaults of the world with this name.
pub type Defaults<'a> = &'a dyn Fn(&str) -> Result<AnySettings, Refusal>;

/// Any of a sweep's runs. A clone shares the rows.
#[derive(Clone)]
pub struct Results {
    plan: Arc<Plan>,
    /// For each combination, in the order of their runs.
    rows: Vec<Vec<Arc<Row>>>,
    summaries: Vec<Summary>,
    done: u64,
    refused: Option<String>,
}

/// Results as plain data.
#[derive(Serialize, Deserialize)]
struct Stored {
    definition: Definition,
    rows: Vec<Arc<Row>>,
}

impl Results {
    /// Plans a sweep that is small enough to be held and charted.
    pub fn plan_for(request: Request) -> Result<Plan, Refusal> {
        Chart::check(&request)?;
        let runs = request.runs()?;
        if runs > MOST_RUNS {
            let (most, runs) = (grouped(MOST_RUNS), grouped(runs));
            return Err(Refusal::new(format!(
                "The window does up to {most} runs, not {runs}; use wildgrid sweep for more."
            )));
        }
        let plan = Plan::new(request)?;
        if plan.counts_a_run() * runs > MOST_COUNTS {
            let (most, asked) = (grouped(MOST_COUNTS), grouped(plan.counts_a_run() * runs));
            return Err(Refusal::new(format!(
                "The window holds up to {most} counts over time, not {asked}; record them less often."
            )));
        }
        Ok(plan)
    }

    /// How often to record the counts of a sweep whose user has not said.
    pub fn usual_every(request: &Request) -> NonZeroU64 {
        let lines = super::finding::followed(&request.settings.columns()).len().max(1) as u64;
        let samples = (USUAL_COUNTS / (request.runs().unwrap_or(1) * lines)).clamp(1, USUAL_SAMPLES);
        let round = chart::round_up(request.steps.div_ceil(samples).max(1) as f64, &chart::STEP_LEADS);
        NonZeroU64::new(round as u64).unwrap_or(NonZeroU64::MIN)
    }

    /// With no runs done. The plan comes from [`Results::plan_for`].
    pub fn new(plan: Arc<Plan>) -> Self {
        let combinations = plan.combination_count() as usize;
        let (rows, summaries) = (vec![Vec::new(); combinations], vec![Summary::default(); combinations]);
        Self { plan, rows, summaries, done: 0, refused: None }
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// Takes in a run, unless it is there already or cannot be one of this sweep's. The order of arrival
    /// changes no digit.
    pub fn add(&mut self, row: impl Into<Arc<Row>>) {
        let (row, plan): (Arc<Row>, _) = (row.into(), &self.plan);
        if !plan.could_have(&row) || row.counts.len() as u64 != plan.counts_a_run() {
            return;
        }
        let combination = plan.combination_of(row.run).0 as usize;
        let (rows, summary) = (&mut self.rows[combination], &mut self.summaries[combination]);
        let Err(place) = rows.binary_search_by_key(&row.run, |own| own.run) else { return };
        self.refused = self.refused.take().or_else(|| row.refused.clone());
        self.done += 1;
        rows.insert(place, row);
        if place + 1 < rows.len() {
            *summary = Summary::default();
        }
        rows[summary.runs() as usize..].iter().for_each(|row| summary.add(plan, row));
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn is_complete(&self) -> bool {
        self.done == self.plan.runs()
    }

    /// Why a world turned down a planned command, if any did.
    pub fn refused(&self) -> Option<&str> {
        self.refused.as_deref()
    }

    /// The runs that are not done: one repeat of every combination before the next, so that whenever
    /// they are stopped they show a rough whole.
    pub fn left(&self) -> Vec<RunNumber> {
        let repeats = self.plan.request().repeats;
        let of_repeat = |repeat| {
            (0..).zip(&self.rows).map(move |(index, rows)| (RunNumber(index * repeats + repeat), rows))
        };
        let all = (0..repeats).flat_map(of_repeat);
        all.filter(|(run, rows)| rows.binary_search_by_key(run, |row| row.run).is_err())
            .map(|(run, _)| run)
            .collect()
    }

    pub fn rows_of(&self, combination: Combination) -> &[Arc<Row>] {
        &self.rows[combination.0 as usize]
    }

    /// One for each combination.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// The same runs, summed up for a plan that is [showing](Plan::showing) a formula.
    pub fn under(&self, plan: Plan) -> Self {
        let mut results = Self::new(Arc::new(plan));
        self.rows.iter().flatten().for_each(|row| results.add(Arc::clone(row)));
        results
    }

    pub fn chart(&self, measure: Measure) -> Chart<'_> {
        Chart::new(&self.plan, &self.summaries, measure)
    }

    /// "250 runs of the ocean, seed 7".
    pub fn describe(&self) -> String {
        let Request { settings, seed, .. } = self.plan.request();
        let part = if self.is_complete() { String::new() } else { format!("{} of ", grouped(self.done)) };
        format!("{part}{} of the {}, seed {seed}", counted(self.plan.runs(), "run"), settings.scene())
    }

    /// Writes one of the two tables, and its definition beside it.
    pub fn export(&self, contents: Contents, style: CsvStyle, file: &dyn File) -> Result<(), FileError> {
        let layout = Layout { style, ..Layout::of(&self.plan, contents) };
        let (table, mut definition) =
            (layout.table(self.rows.iter().flatten().map(|row| &**row)), Definition::of(layout));
        *if self.is_complete() { &mut definition.finished } else { &mut definition.rough } =
            Some(digest_of(&table));
        file.write(&table)?;
        definition.write_beside(file)
    }

    pub fn summary_table(&self, style: CsvStyle) -> String {
        let lines = self.plan.combinations().zip(&self.summaries);
        let lines = lines.map(|(combination, summary)| self.plan.summary_line(combination, summary, style));
        [self.plan.summary_header(style)].into_iter().chain(lines).collect()
    }

    /// Reads a `table` of runs, whole or not, with the counts over time in `series`, or any that its definition names.
    pub fn open(
        table: &dyn File,
        series: Option<Arc<dyn File>>,
        defaults: Defaults,
        warnings: &mut Warnings,
    ) -> Result<Self, FileError> {
        let alone = || format!("has no .{} file beside it, to say which sweep it is", Definition::ENDING);
        let definition =
            &Definition::beside(table)?.ok_or_else(|| FileError::content(table.name(), alone()))?;
        if definition.contents() == Contents::Series {
            return Err(FileError::content(
                table.name(),
                "holds a sweep's counts over time; open its table of runs",
            ));
        }
        let unfit = |refusal| FileError::input(format!("Cannot open {}: {refusal}", table.name()));
        let request = definition.request(defaults(&definition.scene).map_err(unfit)?).map_err(unfit)?;
        let mut plan = Self::plan_for(request.clone()).map_err(unfit)?;
        let layout = definition.layout(&plan);
        let digest = definition.finished.as_ref().or(definition.rough.as_ref());
        let mut rows = layout.read(table, digest.is_none())?;
        if digest.is_some_and(|digest| *digest != digest_of(&layout.table(&rows))) {
            return Err(FileError::content(table.name(), "has been changed since the sweep wrote it"));
        }
        if let Some(series) = series.or_else(|| Some(table.named("--series", definition.series.as_ref()?))) {
            match with_series(&*series, definition, request, &mut rows) {
                Ok(with_counts) => plan = with_counts,
                Err(error) => warnings.extend([format!("Its counts over time were left out. {error}")]),
            }
        }
        let mut results = Self::new(Arc::new(plan));
        rows.into_iter().for_each(|row| results.add(row));
        Ok(results)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let contents = if self.plan.samples() > 0 { Contents::Series } else { Contents::Runs };
        let definition = Definition::of(Layout::of(&self.plan, contents));
        cbor::to_bytes(&Stored { definition, rows: self.rows.concat() })
    }

    pub fn from_bytes(mut bytes: &[u8], defaults: Defaults) -> Result<Self, Refusal> {
        let damaged = |_| Refusal::new("The sweep that was kept is damaged.");
        let Stored { definition, rows } = cbor::read(&mut bytes).map_err(damaged)?;
        let request = definition.request(defaults(&definition.scene)?)?;
        let mut results = Self::new(Arc::new(Self::plan_for(request)?));
        rows.into_iter().for_each(|row| results.add(row));
        Ok(results)
    }
}

/// Gives each of the `rows` its counts from `file`, and returns the plan that records them.
fn with_series(
    file: &dyn File,
    of_table: &Definition,
    request: Request,
    rows: &mut [Row],
) -> Result<Plan, FileError> {
    let is_its_own =
        |own: &Definition| own.contents() == Contents::Series && own.difference(of_table).is_none();
    let foreign = || FileError::content(file.name(), "is missing, or is not of this sweep");
    let definition = Definition::beside(file)?.filter(is_its_own).ok_or_else(foreign)?;
    let plan = Results::plan_for(Request { every: definition.every, ..request })?;
    let mut series = definition.layout(&plan).read(file, definition.finished.is_none())?;
    let places = rows.iter().map(|row| series.binary_search_by_key(&row.run, |own| own.run).ok());
    let places: Vec<usize> = places
        .collect::<Option<_>>()
        .ok_or_else(|| FileError::content(file.name(), "lacks some of the runs"))?;
    rows.iter_mut()
        .zip(places)
        .for_each(|(row, place)| row.counts = std::mem::take(&mut series[place].counts));
    Ok(plan)
}
