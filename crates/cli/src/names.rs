//! `wildgrid names`.

use super::{Context, Failure, Subcommand};
use crate::failure::warned;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use tables::names;

/// Print the names in a file as Wildgrid reads them, one a line
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wildgrid names cats.txt\n  wildgrid names licences.csv --column \"Animal's Name\""
)]
pub struct Args {
    /// One name a line, a numbered list, comma-separated rows, a table, a workbook, or a JSON array
    file: PathBuf,
    /// The sheet of a workbook, by name or by number from 1
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
    /// The heading of the table column that holds the names; or `all` cells, `words` or `lines`
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut out = BufWriter::new(&mut context.out);
        let file = context.disk.file("the names", &self.file);
        for name in
            warned(|warnings| names::read(&file, self.sheet.as_deref(), self.column.as_deref(), warnings))?
        {
            writeln!(out, "{name}")?;
        }
        Ok(out.flush()?)
    }
}
