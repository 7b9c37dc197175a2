//! `wildgrid names`.

use super::Failure;
use crate::files::names;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// Print the names in a file as Wildgrid reads them, one a line
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wildgrid names cats.txt\n  wildgrid names licences.csv --column \"Animal's Name\""
)]
pub struct Args {
    /// One name a line, a numbered list, comma-separated rows, a table, or a JSON array
    file: PathBuf,
    /// The heading of the table column that holds the names
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    for name in names::read(&args.file, args.column.as_deref())? {
        writeln!(out, "{name}")?;
    }
    Ok(out.flush()?)
}
