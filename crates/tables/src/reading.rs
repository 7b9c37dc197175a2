//! What users are told about how a file was read, and how they can have it read otherwise.

use crate::table::{Table, TableRow};
use crate::words::{counted, listed, printable, quoted, some_of};
use crate::{FileError, Sheets, Source, Warnings};

/// Whatever was not plain about reading one file, gathered into one line.
#[derive(Clone, Debug)]
pub struct Reading {
    file: String,
    clauses: Vec<String>,
    /// What the user would call a line of the table that is being read.
    line: &'static str,
}

impl Reading {
    pub(crate) fn of(file: &str) -> Self {
        Self { file: file.to_owned(), clauses: Vec::new(), line: "line" }
    }

    /// From now on, the lines stand for the columns of the file.
    pub(crate) fn count_columns(&mut self) {
        self.line = "column";
    }

    pub fn add(&mut self, clause: impl Into<String>) {
        self.clauses.push(clause.into());
    }

    /// Says where the headings are, unless they are on the first line.
    pub fn headings(&mut self, header: &TableRow) {
        if header.cells.iter().all(String::is_empty) {
            self.add("no headings");
        } else if header.line > 1 {
            self.add(format!("headings on line {}", header.line));
        }
    }

    /// Names the columns that were not used.
    pub fn ignored(&mut self, headings: impl IntoIterator<Item = impl AsRef<str>>) {
        let headings = some_of(headings.into_iter().filter(|heading| !heading.as_ref().is_empty()), "and");
        if !headings.is_empty() {
            self.add(format!("ignored {headings}"));
        }
    }

    /// Names the lines that were not used; `why` follows them.
    pub fn left_out(&mut self, lines: &[usize], why: &str) {
        let noun = self.line;
        match lines {
            [] => {}
            [line] => self.add(format!("left out {noun} {line} ({why})")),
            [first, _, _, _, _, ..] => {
                self.add(format!("left out {} {noun}s from {first} on ({why})", lines.len()))
            }
            _ => self.add(format!("left out {noun}s {} ({why})", listed(lines, "and"))),
        }
    }

    /// The line, or none if all was plain.
    pub fn note(&self) -> Option<String> {
        let line = || printable(&format!("How {} was read: {}.", self.file, self.clauses.join("; ")));
        (!self.clauses.is_empty()).then(line)
    }
}

/// Where the user named a file, which decides how they can choose within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker<'a> {
    /// A command with flags such as `--column`.
    Flags,
    /// `key=name`, as after `--set`.
    Setting { key: &'a str, name: &'a str },
    /// `key = "name"` in a scenario.
    Scenario { key: &'a str, name: &'a str },
    /// A preview with pickers.
    Window,
}

impl Asker<'_> {
    /// What follows "choose one": how to give `value` for the option `flag` from here.
    pub(crate) fn example(self, flag: &str, value: &str) -> String {
        let word = |text: &str| {
            let is_bare = text.chars().all(|c| c.is_alphanumeric() || "=#./_-".contains(c));
            if is_bare { text.to_owned() } else { format!("\"{text}\"") }
        };
        match self {
            Self::Flags => format!(", as in --{flag} {}", word(value)),
            Self::Setting { key, name } => format!(", as in {}", word(&format!("{key}={name}#{value}"))),
            Self::Scenario { key, name } => {
                format!(", as in {key} = \"{}#{value}\"", name.replace('\\', "/"))
            }
            Self::Window => String::new(),
        }
    }
}

/// Something that a file leaves open, for a preview to ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question<Answer> {
    /// A cell that shows the doubt.
    pub about: String,
    /// What that cell would be, with each answer.
    pub answers: Vec<(String, Answer)>,
}

/// What comes of reading a file with one choice of column.
#[derive(Clone, Debug)]
pub struct Preview {
    pub sheets: Sheets,
    /// Its answers are given in place of a column.
    pub question: Option<Question<&'static str>>,
    /// Empty where there is nothing to choose, as in a plain list.
    pub columns: Vec<ColumnPreview>,
    /// Which of `columns` gave the names. None if they all did, or if one has yet to be chosen.
    pub chosen: Option<usize>,
    pub lines: Result<Vec<String>, FileError>,
    /// What the lines come to, in a few words.
    pub summary: String,
    pub reading: Reading,
}

impl Preview {
    /// A file that left nothing to choose or to say.
    pub fn plain(lines: Vec<String>) -> Self {
        Self {
            sheets: Sheets::default(),
            question: None,
            columns: Vec::new(),
            chosen: None,
            lines: Ok(lines),
            summary: String::new(),
            reading: Reading::of(""),
        }
    }

    /// Reads the sheet and the column of a `choice` such as `Class 4!Pet`. `read` fills in what it learns.
    pub fn of(
        source: &Source,
        choice: Option<&str>,
        asker: Asker,
        read: impl FnOnce(&Source, Option<&str>, &mut Self) -> Result<Vec<String>, FileError>,
    ) -> Self {
        let chosen = source.chosen(choice);
        let shown = chosen.as_ref().map_or(source, |(source, _)| source);
        let mut preview =
            Self { sheets: shown.sheets(), reading: shown.reading(asker), ..Self::plain(Vec::new()) };
        preview.lines = chosen.and_then(|(source, column)| read(&source, column, &mut preview));
        preview
    }

    /// `2 names: "Ada" and "Bo".`
    pub fn sum_up(names: &[impl AsRef<str>], noun: &str) -> String {
        format!("{}: {}.", counted(names.len() as u64, noun), some_of(names, "and"))
    }

    /// The lines, with a warning if they were not plain.
    pub fn accept(self, warnings: &mut Warnings) -> Result<Vec<String>, FileError> {
        self.lines.inspect(|_| warnings.extend(self.reading.note()))
    }
}

/// One column of a table, for a picker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnPreview {
    /// Its heading, or "column 2" if it has none.
    pub label: String,
    /// What to give as the column in order to choose it.
    pub choice: String,
    /// Its first few cells.
    pub samples: Vec<String>,
}

impl ColumnPreview {
    pub(crate) const SAMPLES: usize = 5;
    /// A picker offers no more columns than this.
    pub(crate) const MOST: usize = 200;

    pub fn all_of(table: &Table) -> Vec<Self> {
        let rows: Vec<TableRow> = table.rows().take(Self::SAMPLES).collect();
        let samples = |column| rows.iter().map(|row| row.cell(column).to_owned()).collect();
        let columns = 0..table.header.cells.len().min(Self::MOST);
        columns.map(|column| Self::new(&table.header, column, samples(column))).collect()
    }

    pub(crate) fn new(header: &TableRow, column: usize, samples: Vec<String>) -> Self {
        Self { label: header.label(column), choice: header.choice(column), samples }
    }
}

/// The clause for a column that was asked for and is not there.
pub fn no_such_column(header: &TableRow, choice: &str) -> String {
    let headings: Vec<&str> =
        header.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    let advice = match crate::words::nearest(choice, &headings) {
        Some(near) => format!("the nearest is {}", quoted(near)),
        None if headings.is_empty() => format!("give a number from 1 to {}", header.cells.len()),
        None => format!("it has {}", some_of(headings, "and")),
    };
    format!("has no column {}; {advice}", quoted(choice))
}
