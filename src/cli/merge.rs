//! `wildgrid merge`: the shards of a sweep, joined.

use super::Failure;
use super::sweep::{ReportArgs, conclude};
use crate::lab::{Parts, Report, Shard};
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

pub fn run(args: Args) -> Result<(), Failure> {
    let (parts, report) = (Parts::gather(&args.parts)?, Report::from(args.report));
    let inputs: Vec<_> = args.parts.iter().map(|path| ("a part to merge", path.as_path())).collect();
    report.check(parts.plan(), &inputs)?;
    parts.merge_into(&report.table)?;
    conclude(parts.plan(), Shard::WHOLE, &report)
}
