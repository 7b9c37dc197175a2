//! `wildgrid merge`: the shards of a sweep, joined.

mod gather;
pub mod parts;

use super::sweep::report::ReportArgs;
use super::{Context, Failure, Subcommand};
use desktop::tell;
use lab::Contents;
use parts::Parts;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  wildgrid merge part-*.csv --out runs.csv
  wildgrid merge parts/*.csv --out runs.csv --summary summary.csv --chart survival.svg
  wildgrid merge part-*.csv --out runs.csv --series series.csv       if each shard was given a --series of its own";

/// Join the shards of a sweep into the table that one machine would have written
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Every shard's table, in any order, each with its .sweep file beside it
    #[arg(value_name = "PART.csv", required = true)]
    parts: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let tables: Vec<_> =
            self.parts.iter().map(|path| context.disk.file("a part to merge", path)).collect();
        let parts = Parts::gather(&tables, self.report.has_series(), &context.disk, context.scenes)?;
        let layout = parts.layout();
        if layout.contents == Contents::Series && (self.report.needs_every_run() || self.report.has_series())
        {
            return Err(Failure::usage(
                "These parts hold only counts over time; give the shards' tables of runs too.",
            ));
        }
        let report = self.report.reserve(layout, &context.disk)?;
        if parts.has_unused_series {
            tell("The parts that hold counts over time were left out; --series FILE.csv joins them too.");
        }
        let (mut table, mut series) = report.open()?;
        parts.merge_into(&mut table)?;
        series.iter_mut().try_for_each(|series| parts.merge_into(series))?;
        report.conclude(table, series, context.out)
    }
}
