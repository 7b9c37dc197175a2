//! Real counts: series over time, from a table as researchers and students keep it.

mod cell;
mod gather;
mod layout;
mod plan;
mod survey;

use crate::words::quoted;
use crate::{Asker, ColumnPreview, File, FileError, Reading, Refusal, Source};
use serde::{Deserialize, Serialize, Serializer};
use std::str::FromStr;

/// The most rows that are read.
pub const MOST_ROWS: usize = 1_000_000;

/// The largest file, with room for that many rows.
pub const MOST_BYTES: u64 = 256 << 20;

/// What to take from a table. A column is its heading in any case, or its number from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub time: Option<String>,
    /// In this order. With none, every column of numbers.
    pub columns: Vec<String>,
    /// A row must match one of the filters on each column that has some.
    pub filters: Vec<Filter>,
    /// Makes one series for each value in this column.
    pub split: Option<String>,
}

/// Keeps the rows that have `value` in `column`. It parses from `COLUMN=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    pub column: String,
    pub value: String,
}

impl FromStr for Filter {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (column, value) = text
            .split_once('=')
            .ok_or_else(|| Refusal::not_allowed("where", quoted(text), "COLUMN=VALUE"))?;
        Ok(Self { column: column.trim().to_owned(), value: value.trim().to_owned() })
    }
}

/// The series as read. As JSON, it is what `data --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// The heading of the time column.
    pub time: String,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    /// Time and count, in order of time. There is at least one, and a missing count has none.
    #[serde(serialize_with = "without_idle_decimals")]
    pub points: Vec<[f64; 2]>,
}

/// Writes a year as `1900` in JSON, and leaves binary formats their floats.
fn without_idle_decimals<Out: Serializer>(points: &[[f64; 2]], out: Out) -> Result<Out::Ok, Out::Error> {
    let is_text = out.is_human_readable();
    let number = |value: f64| -> serde_json::Value {
        if is_text && value.fract() == 0.0 && value.abs() < 1e15 {
            (value as i64).into()
        } else {
            value.into()
        }
    };
    out.collect_seq(points.iter().map(|point| point.map(number)))
}

/// One column, for the pickers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub preview: ColumnPreview,
    /// Whether it could be a time or a series.
    pub has_numbers: bool,
    /// All its values if they are few, to filter or split by; otherwise none.
    pub values: Vec<String>,
}

/// What comes of reading a table with one set of options.
#[derive(Clone, Debug)]
pub struct Preview {
    /// Empty if the text is not a table of numbers.
    pub columns: Vec<Column>,
    /// Which of `columns` is the time, once that is known.
    pub time: Option<usize>,
    /// Which of `columns` are the series, once that is known.
    pub chosen: Vec<usize>,
    pub counts: Result<Counts, FileError>,
    pub reading: Reading,
}

/// Reads a file for a command that has the table's flags, with a note if that was not plain.
pub fn read(file: &dyn File, options: &Options) -> Result<Counts, FileError> {
    let Preview { counts, reading, .. } =
        preview(&Source::read_up_to(file, MOST_BYTES)?, options, Asker::Flags);
    counts.inspect(|_| reading.tell(file))
}

/// Reads a file's text or pasted cells, and tells nobody.
pub fn preview(source: &Source, options: &Options, asker: Asker) -> Preview {
    let (file, mut reading) = (source.name.as_str(), source.reading());
    let (mut columns, mut time, mut chosen) = (Vec::new(), None, Vec::new());
    let counts = layout::separated(&source.text, file).and_then(|text| {
        let table = layout::find(&text, file)?;
        reading.headings(&table.header);
        // A filter that names no column is refused below, once the pickers have their columns.
        let filters = survey::Filters::new(&table.header, &options.filters, file);
        let survey = survey::Survey::of(&table, filters.clone().unwrap_or_default(), file)?;
        columns = survey.columns(&table.header);
        filters?;
        let planner = plan::Planner { header: &table.header, survey: &survey, options, file, asker };
        let plan = planner.plan(&mut reading)?;
        (time, chosen) = (Some(plan.time), plan.series.iter().map(|series| series.counts).collect());
        gather::counts(&table, &planner, &plan, &mut reading)
    });
    Preview { columns, time, chosen, counts, reading }
}

#[cfg(test)]
mod tests;
