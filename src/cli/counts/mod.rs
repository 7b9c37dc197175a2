//! Real counts on the command line: `data`, `fit`, and laying them over a run.

pub mod data;
pub mod fit;
pub mod over;

use super::{Context, Failure};
use std::path::Path;
use tables::counts::{self, Counts, Filter, Options};

/// A column is given by its heading in any case, or by its number from 1.
#[derive(clap::Args)]
#[command(next_help_heading = "Table (a column is its heading, or its number from 1)")]
pub struct TableArgs {
    /// The time [default: the first column headed like one, else the first that increases]
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// The series, in this order [default: every other column of numbers]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    /// Keep only the rows with this value; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    filters: Vec<Filter>,
    /// Make one series for each value in this column
    #[arg(long, value_name = "COLUMN")]
    split: Option<String>,
}

impl TableArgs {
    fn options(&self) -> Options {
        let Self { time, columns, filters, split } = self;
        Options {
            time: time.clone(),
            columns: columns.clone(),
            filters: filters.clone(),
            split: split.clone(),
        }
    }

    fn read(&self, role: &str, path: &Path, context: &Context) -> Result<Counts, Failure> {
        Ok(counts::read(&context.disk.file(role, path), &self.options())?)
    }
}

/// What a chart calls a file: its name without its folders.
fn source_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
