//! `wildgrid merge`: the shards of a sweep, joined.

mod part;
pub mod parts;

use super::sweep::report::ReportArgs;
use super::{Context, Failure, Subcommand};
use lab::Shard;
use parts::Parts;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  wildgrid merge part-*.csv --out runs.csv
  wildgrid merge parts/*.csv --out runs.csv --summary summary.csv --chart survival.svg";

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
        let parts = Parts::gather(&tables, context.scenes)?;
        let report = self.report.reserve(parts.plan(), &context.disk)?;
        parts.merge_into(&report.table)?;
        report.conclude(parts.plan(), Shard::WHOLE, context.out)
    }
}
