//! `wildgrid names`.

use super::{Context, Failure, Subcommand};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use tables::names;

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

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut out = BufWriter::new(&mut context.out);
        for name in names::read(&context.disk.file("the names", &self.file), self.column.as_deref())? {
            writeln!(out, "{name}")?;
        }
        Ok(out.flush()?)
    }
}
