//! The flags of `run` and `match` that lay real counts over a run.

use super::{TableArgs, source_name};
use crate::{Context, Failure};
use chart::Observations;
use desktop::tell;
use engine::number::real;
use engine::words::{listed, quoted};
use engine::{Observed, Paired, Refusal, TimeScale};
use std::path::PathBuf;
use std::sync::Arc;
use tables::counts::Options;
use worlds::AnyRun;

#[derive(clap::Args)]
#[command(next_help_heading = "Real counts")]
pub struct OverArgs {
    /// Draw this table's counts as points on the chart; its first time is step 0
    #[arg(long, value_name = "DATA")]
    over: Option<PathBuf>,
    /// Say which species a series goes with, as in Hare=sheep, or Hare=sheep*2 to draw it twice as high; only those are drawn
    #[arg(long = "pair", value_name = "SERIES=SPECIES", requires = "over")]
    pairs: Vec<String>,
    #[command(flatten)]
    table: TableArgs,
}

impl OverArgs {
    pub fn is_given(&self) -> bool {
        self.over.is_some()
    }

    /// Makes the table known to the guard on outputs before it is read.
    pub fn register(&self, context: &Context) {
        self.over.iter().for_each(|path| context.disk.file("--over", path).register());
    }

    /// Puts the counts among the run's notes, and tells how they were paired unless the user said.
    pub fn lay(&self, run: &mut dyn AnyRun, context: &Context) -> Result<(), Failure> {
        let Some(path) = &self.over else {
            let is_idle = self.table.options() != Options::default();
            return if is_idle {
                Err(Failure::usage("--time, --columns and the other flags for a table need --over DATA."))
            } else {
                Ok(())
            };
        };
        let mut read = Observations::new(source_name(path), self.table.read("--over", path, context)?);
        if self.table.columns.is_empty() && read.likely_pair() == Some([1, 0]) {
            read.table.series.reverse();
        }
        let unit = read.table.time_unit();
        let mut observed = Observed::new(read.source, read.table.series);
        let columns = run.series().columns();
        for pair in &self.pairs {
            let malformed =
                || Refusal::not_allowed("--pair", quoted(pair), "SERIES=SPECIES, as in Hare=sheep");
            let (series, rest) = pair.rsplit_once('=').ok_or_else(malformed)?;
            let (species, factor) = rest.rsplit_once('*').unwrap_or((rest, "1"));
            let names = || observed.series.iter().map(|paired| paired.counts.name.as_str());
            let place = names().position(|name| name.to_lowercase() == series.trim().to_lowercase());
            let place = place.ok_or_else(|| Refusal::unknown("series", series, names()))?;
            observed.series[place].species =
                Some(columns.list[columns.population_named(species)?].name.clone());
            observed.series[place].factor = real("The factor", factor).and_then(Paired::checked_factor)?;
        }
        if self.pairs.is_empty() {
            observed.pair_the_rest(columns);
        } else {
            observed.series.retain(|paired| paired.species.is_some());
        }
        let is_plain = |paired: &Paired| columns.population_named(&paired.counts.name).is_ok();
        if self.pairs.is_empty() && !observed.series.iter().all(is_plain) {
            let (drawn, others): (Vec<_>, Vec<_>) =
                observed.series.iter().partition(|own| own.species.is_some());
            let others: Vec<_> = others.iter().map(|own| own.counts.name.clone()).collect();
            let others =
                (!others.is_empty()).then(|| format!("{} left out", engine::words::some_of(others, "and")));
            let pairs: Vec<_> = drawn.into_iter().map(Paired::describe).chain(others).collect();
            tell(engine::words::printable(&format!(
                "Drawing {}; --pair SERIES=SPECIES changes that.",
                listed(&pairs, "and")
            )));
        }
        if run.notes().time.is_none() && observed.start != 0.0 {
            tell(
                "One unit of the table's time is taken as one step; a scenario's time_unit and steps_per_unit change that.",
            );
        }
        if let Some((time, unit)) = run.notes().time.clone().zip(unit) {
            let converted = time.in_unit(unit);
            if converted.is_none() {
                tell(format_args!(
                    "One {} of the table is taken as one {} of the run.",
                    unit.word(),
                    time.unit()
                ));
            }
            run.notes_mut().time =
                Some(converted.map_or_else(|| TimeScale::new(unit.word(), time.steps_per_unit()), Ok)?);
        }
        run.notes_mut().observed = Some(Arc::new(observed));
        Ok(())
    }
}
