//! `wildgrid data`.

use super::TableArgs;
use crate::{Context, Failure, Subcommand};
use engine::number::exact;
use engine::words::{counted, printable};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  wildgrid data pelts.csv
  wildgrid data flasks.csv --time Day --columns Count --where Food=low --split Species --json
  wildgrid data survey.xlsx --sheet Birds --dates dmy --thousands";

/// Print the series in a table of counts as Wildgrid reads them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A table with a column of times and columns of counts: text, .xlsx, .xls or .ods
    file: PathBuf,
    /// Print them as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    table: TableArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let counts = self.table.read("the counts", &self.file, context)?;
        let mut out = BufWriter::new(&mut context.out);
        if self.json {
            serde_json::to_writer(&mut out, &counts).map_err(std::io::Error::from)?;
            writeln!(out)?;
        }
        for series in counts.series.iter().filter(|_| !self.json) {
            let (name, time) = (printable(&series.name), printable(&counts.time_title()));
            writeln!(out, "{name} by {time}: {}", counted(series.points.len() as u64, "count"))?;
            for &[time, count] in &series.points {
                writeln!(out, "  {:>10}  {}", exact(time), exact(count))?;
            }
        }
        Ok(out.flush()?)
    }
}
