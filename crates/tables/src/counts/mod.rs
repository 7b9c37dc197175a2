//! Real counts: series over time, from a table as researchers and students keep it.

mod cell;
mod choices;
mod contents;
mod gather;
mod layout;
mod netlogo;
mod plan;
mod survey;
mod time;
mod timing;
mod wide;

pub use time::{DateOrder, Unit};

use crate::words::{capitalised, quoted};
use crate::{Asker, ColumnPreview, File, FileError, Question, Reading, Refusal, Sheets, Source, Warnings};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::str::FromStr;

/// The most rows that are read.
pub const MOST_ROWS: usize = 1_000_000;

/// The largest file, with room for that many rows.
pub const MOST_BYTES: u64 = 256 << 20;

/// Given as the time, it numbers the rows from 1.
pub const ROW_NUMBER: &str = "row";

/// What to take from a table. A column is its heading in any case, or its number from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// A column, several with commas between them, or [`ROW_NUMBER`].
    pub time: Option<String>,
    /// In this order, and each perhaps several with commas between them. Without it, the columns of numbers.
    pub columns: Option<Vec<String>>,
    /// A row must match one of the filters on each column that has some.
    pub filters: Vec<Filter>,
    /// Makes one series for each value in this column.
    pub split: Option<String>,
    pub dates: Option<DateOrder>,
    /// Whether `1,200` is 1200, where the table does not show.
    pub thousands: Option<bool>,
}

/// Keeps the rows that have `value` in `column`. It parses from `COLUMN=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// What the times count, where they were not written as plain numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<Unit>,
    /// The date of time 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    pub series: Vec<Series>,
}

impl Counts {
    /// What the times count, going by their form or else by their heading.
    pub fn time_unit(&self) -> Option<Unit> {
        self.unit.or_else(|| time::unit_of(&self.time))
    }

    /// What to call the times: their heading, or "Days from 2024-03-01".
    pub fn time_title(&self) -> String {
        match (self.unit, &self.from) {
            (Some(unit), Some(from)) => format!("{} from {from}", capitalised(&unit.plural())),
            (Some(unit), None) if time::unit_of(&self.time) != self.unit => {
                format!("{} ({})", self.time, unit.plural())
            }
            _ => self.time.clone(),
        }
    }
}

/// One thing that was counted, over time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    /// Time and count, in order of time. There is at least one, and a missing count has none.
    #[serde(serialize_with = "without_idle_decimals", deserialize_with = "in_order_of_time")]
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

/// A scenario that was written by hand may have its points in any order.
fn in_order_of_time<'de, In: Deserializer<'de>>(input: In) -> Result<Vec<[f64; 2]>, In::Error> {
    let mut points = Vec::<[f64; 2]>::deserialize(input)?;
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    Ok(points)
}

/// One column, for the pickers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub preview: ColumnPreview,
    pub has_numbers: bool,
    pub could_be_time: bool,
    /// All its values if they are few, to filter or split by; otherwise none.
    pub values: Vec<String>,
}

/// What the table leaves open. Each stays after the options have answered it.
#[derive(Clone, Debug, Default)]
pub struct Questions {
    pub dates: Option<Question<DateOrder>>,
    pub thousands: Option<Question<bool>>,
}

/// What comes of reading a table with one set of options.
#[derive(Clone, Debug)]
pub struct Preview {
    pub sheets: Sheets,
    /// Empty if the text is not a table of numbers.
    pub columns: Vec<Column>,
    /// Which of `columns` make the time, once that is known.
    pub time: Vec<usize>,
    /// Whether a heading, the form of its cells or the user says that it is the time.
    pub is_time_stated: bool,
    /// Which of `columns` are the series, once that is known.
    pub chosen: Vec<usize>,
    pub split: Option<usize>,
    pub questions: Questions,
    pub counts: Result<Counts, FileError>,
    pub reading: Reading,
}

/// Reads a file for a command that has the table's flags.
pub fn read(file: &dyn File, options: &Options, warnings: &mut Warnings) -> Result<Counts, FileError> {
    let Preview { counts, reading, .. } =
        preview(&Source::read_up_to(file, MOST_BYTES)?, options, Asker::Flags);
    counts.inspect(|_| warnings.extend(reading.note()))
}

/// Reads a file's text or pasted cells, and tells nobody. Of a workbook it takes the first sheet with numbers,
/// unless one is chosen.
pub fn preview(source: &Source, options: &Options, asker: Asker) -> Preview {
    let source = match source.on_sheet(options.sheet.as_deref()) {
        Ok(source) => source,
        Err(error) => return Preview::refused(source, asker, error),
    };
    let of = |source: &Source| {
        let mut preview = Preview::refused(source, asker, FileError::input(String::new()));
        preview.counts = preview.fill(source, options, asker);
        preview
    };
    let (first, has_table) = (of(&source), |preview: &Preview| !preview.columns.is_empty());
    if has_table(&first) {
        first
    } else {
        source.later_sheets().map(|it| of(&it)).find(has_table).unwrap_or(first)
    }
}

impl Preview {
    fn refused(source: &Source, asker: Asker, error: FileError) -> Self {
        let (columns, time, chosen, questions) = Default::default();
        let (sheets, counts, reading) = (source.sheets(), Err(error), source.reading(asker));
        Self { sheets, columns, time, is_time_stated: false, chosen, split: None, questions, counts, reading }
    }

    /// Reads as far as it can, so that the pickers have all that there is to know.
    fn fill(&mut self, source: &Source, options: &Options, asker: Asker) -> Result<Counts, FileError> {
        let file = source.name.as_str();
        let layout = layout::Layout::of(&source.text, file, &mut self.reading)?;
        let (table, header) = (layout.table(), &layout.header);
        // A choice that names no column is refused below, once the pickers have their columns.
        let filters = choices::Filters::new(header, &options.filters, file);
        let split =
            options.split.as_deref().map(|choice| choices::one_column(header, choice, file)).transpose();
        let survey = survey::Survey::of(
            &table,
            filters.clone().unwrap_or_default(),
            split.clone().unwrap_or_default(),
            file,
        )?;
        self.columns = survey.columns(header);
        filters?;
        let planner = plan::Planner { layout: &layout, header, survey: &survey, options, file, asker };
        planner.check_filters()?;
        self.split = planner.split(split?);
        let timing = planner.timing(&planner.groups(self.split))?;
        (self.time, self.is_time_stated) =
            (timing.times[0].iter().map(|(it, _)| *it).collect(), timing.is_stated);
        let plan = planner.plan(timing, self.split, &mut self.reading)?;
        self.chosen = plan.series.iter().map(|series| series.counts).collect();
        gather::Gatherer::new(&table, &planner, &plan).counts(&mut self.reading, &mut self.questions)
    }
}

#[cfg(test)]
mod tests;
