//! Real counts on the command line: `data`, `fit`, `match`, and laying them over a run.

pub mod data;
pub mod fit;
pub mod matching;
pub mod over;

use super::{Context, Failure};
use crate::failure::warned;
use std::path::Path;
use tables::counts::{self, Counts, DateOrder, Filter, Options};

/// A column is given by its heading in any case, or by its number from 1.
#[derive(clap::Args)]
#[command(next_help_heading = "Table (a column is its heading, or its number from 1)")]
pub struct TableArgs {
    /// The sheet of a workbook, by name or by number from 1 [default: the first with a table]
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
    /// The time, or several that make one (Year,Month), or `row` [default: the column headed like one, else the first]
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// The series, in this order [default: every other column of numbers]
    #[arg(long, value_name = "A,B")]
    columns: Vec<String>,
    /// Keep only the rows with this value; may be repeated
    #[arg(long = "where", value_name = "COLUMN=VALUE")]
    filters: Vec<Filter>,
    /// Make one series for each value in this column
    #[arg(long, value_name = "COLUMN")]
    split: Option<String>,
    /// The order of day, month and year, where the dates do not show it
    #[arg(long, value_name = "dmy|mdy|ymd")]
    dates: Option<DateOrder>,
    /// Read 1,200 or 1.200 as 1200, where the table does not show which it is
    #[arg(long, conflicts_with = "decimals")]
    thousands: bool,
    /// Read it as 1.2 there
    #[arg(long)]
    decimals: bool,
}

impl TableArgs {
    fn options(&self) -> Options {
        Options {
            sheet: self.sheet.clone(),
            time: self.time.clone(),
            columns: Some(self.columns.clone()).filter(|columns| !columns.is_empty()),
            filters: self.filters.clone(),
            split: self.split.clone(),
            dates: self.dates,
            thousands: (self.thousands || self.decimals).then_some(self.thousands),
        }
    }

    fn read(&self, role: &str, path: &Path, context: &Context) -> Result<Counts, Failure> {
        Ok(warned(|warnings| counts::read(&context.disk.file(role, path), &self.options(), warnings))?)
    }
}

/// What a chart calls a file: its name without its folders.
fn source_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
