//! A platform's export, to be given back with one column filled.

use super::Person;
use super::headings::may_hold_marks;
use crate::Points;
use engine::words::{quoted, some_of};
use tables::table::{TableRow, plain};
use tables::verbatim::{Changes, Verbatim};
use tables::{File, FileError};

/// The table that a class list came from.
pub struct Gradebook {
    table: Verbatim,
    /// Those that could take marks.
    pub columns: Vec<GradeColumn>,
}

/// One assignment.
#[derive(Clone, Debug, PartialEq)]
pub struct GradeColumn {
    place: usize,
    pub heading: String,
    /// What the platform says that it is worth.
    pub out_of: Option<f64>,
    /// Whether nobody has a mark in it yet.
    pub is_blank: bool,
}

/// The marks that are to go into a column.
pub struct Filling<'a> {
    gradebook: &'a Gradebook,
    column: usize,
    has_decimal_commas: bool,
    changes: Changes,
}

impl Gradebook {
    pub(super) fn new(table: Verbatim, people: &[Person]) -> Self {
        let header = &table.rows[table.header];
        let first = people.first().map_or(table.rows.len(), |person| person.row);
        let notes = &table.rows[table.header + 1..first];
        let is_worth = |row: &&TableRow| {
            row.filled()
                .next()
                .is_some_and(|label| ["points", "pointspossible", "maxpoints"].contains(&&*plain(label)))
        };
        let column = |place: usize| {
            let heading = header.cell(place);
            // Canvas has "(read only)" under its totals.
            let is_a_total = notes.iter().any(|row| row.cell(place).starts_with('('))
                || plain(heading).starts_with("coursetotal");
            let moodle_worth =
                header.columns_headed("Maximum Grade").into_iter().filter(|_| plain(heading) == "grade");
            let out_of = notes.iter().find(is_worth).and_then(|row| row.number(place));
            (may_hold_marks(heading) && !is_a_total).then(|| GradeColumn {
                place,
                heading: header.label(place),
                out_of: out_of
                    .or_else(|| moodle_worth.filter_map(|at| table.rows.get(first)?.number(at)).next()),
                is_blank: people.iter().all(|person| is_blank(table.rows[person.row].cell(place))),
            })
        };
        Self { columns: (0..header.cells.len()).filter_map(column).collect(), table }
    }

    /// The column with this heading, with or without what a platform puts round it, or with this number from 1. The
    /// error is a clause that follows the file's name.
    pub fn column(&self, choice: &str) -> Result<&GradeColumn, String> {
        let header = &self.table.rows[self.table.header];
        let mut places = header.columns_called(choice);
        if places.is_empty() {
            // "Assignment: Wolves (Real)".
            let is_it = |own: &&GradeColumn| {
                let name = own.heading.split_once(": ").map_or(&*own.heading, |(_, name)| name);
                [name, name.rsplit_once(" (").map_or(name, |(name, _)| name)]
                    .map(plain)
                    .contains(&plain(choice))
            };
            places = self.columns.iter().filter(is_it).map(|own| own.place).collect();
        }
        let found: Vec<_> = self.columns.iter().filter(|own| places.contains(&own.place)).collect();
        let (asked, all) = (quoted(choice), some_of(self.columns.iter().map(|own| &own.heading), "or"));
        match found[..] {
            [only] => Ok(only),
            [] if self.columns.is_empty() => {
                Err("has no column for marks; add the assignment, and export it again".to_owned())
            }
            [] if places.is_empty() => Err(format!("has no column {asked}; choose {all}")),
            [] => Err(format!("takes no marks under {asked}; choose {all}")),
            _ => {
                let each: Vec<_> = found
                    .iter()
                    .map(|own| format!("{} for {}", own.place + 1, quoted(&own.heading)))
                    .collect();
                Err(format!("has more than one column {asked}; give its number: {}", each.join(", ")))
            }
        }
    }

    /// What [`Self::column`] takes to mean this one and no other.
    pub fn choice_of(&self, column: &GradeColumn) -> String {
        if self.column(&column.heading) == Ok(column) {
            column.heading.clone()
        } else {
            (column.place + 1).to_string()
        }
    }

    pub fn filling(&self, column: &GradeColumn) -> Filling<'_> {
        let decimals = |mark| {
            let is_decimal = |cell: &&str| {
                let is_digits =
                    |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
                cell.split_once(mark)
                    .is_some_and(|(whole, part)| is_digits(whole) && is_digits(part) && part.len() != 3)
            };
            self.table.rows.iter().flat_map(TableRow::filled).filter(is_decimal).count()
        };
        let has_decimal_commas = decimals(',') + usize::from(self.table.separator == b';') > decimals('.');
        Filling { gradebook: self, column: column.place, has_decimal_commas, changes: Changes::new() }
    }

    /// Whether it is a table of marks that Wildgrid wrote.
    pub fn is_our_own_table(&self) -> bool {
        self.table.rows[self.table.header].cells.starts_with(&crate::markbook::HEADINGS.map(str::to_owned))
    }

    /// Whether only its values can be given back.
    pub fn is_workbook(&self) -> bool {
        self.table.is_workbook
    }

    /// Refuses a name for the filled file that promises what cannot be written.
    pub fn check_name(file: &dyn File) -> Result<(), FileError> {
        match ["ods", "xls", "xlsm"].iter().any(|ending| file.has_ending(ending)) {
            true => Err(FileError::content(file.name(), "must end in .csv or .xlsx")),
            false => Ok(()),
        }
    }
}

impl Filling<'_> {
    /// It gives what the cell held, if that was another mark.
    pub fn give(&mut self, person: &Person, points: Points) -> Option<String> {
        let row = &self.gradebook.table.rows[person.row];
        if row.number(self.column) == Some(points.into()) {
            return None;
        }
        let text = points.to_string().replace('.', if self.has_decimal_commas { "," } else { "." });
        self.changes.insert((person.row, self.column), text);
        Some(row.cell(self.column)).filter(|cell| !is_blank(cell)).map(str::to_owned)
    }

    pub fn write(&self, file: &dyn File) -> Result<(), FileError> {
        Gradebook::check_name(file)?;
        let table = &self.gradebook.table;
        file.write(&if file.has_ending("xlsx") {
            table.as_workbook(&self.changes)
        } else {
            table.as_text(&self.changes)
        })
    }
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-")
}
