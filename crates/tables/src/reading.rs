//! What users are told about how a file was read, and how they can have it read otherwise.

use crate::File;
use crate::table::TableRow;
use crate::words::{listed, printable, quoted, some_of};

/// Whatever was not plain about reading one file, gathered into one line.
#[derive(Clone, Debug)]
pub struct Reading {
    file: String,
    clauses: Vec<String>,
}

impl Reading {
    pub(crate) fn of(file: &str) -> Self {
        Self { file: file.to_owned(), clauses: Vec::new() }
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
        match lines {
            [] => {}
            [line] => self.add(format!("left out line {line} ({why})")),
            [first, _, _, _, _, ..] => {
                self.add(format!("left out {} lines from {first} on ({why})", lines.len()))
            }
            _ => self.add(format!("left out lines {} ({why})", listed(lines, "and"))),
        }
    }

    /// The line, or none if all was plain.
    pub fn note(&self) -> Option<String> {
        let line = || printable(&format!("How {} was read: {}.", self.file, self.clauses.join("; ")));
        (!self.clauses.is_empty()).then(line)
    }

    pub fn tell(&self, file: &dyn File) {
        self.note().inspect(|note| file.note(note));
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

/// One column of a table, for a picker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnPreview {
    /// Its heading, or "column 2" if it has none.
    pub label: String,
    /// What to give as the column in order to choose it.
    pub choice: String,
    /// Its first few cells that hold something.
    pub samples: Vec<String>,
}

impl ColumnPreview {
    pub(crate) const SAMPLES: usize = 5;

    pub(crate) fn new(header: &TableRow, column: usize, samples: Vec<String>) -> Self {
        Self { label: header.label(column), choice: header.choice(column), samples }
    }
}

/// The clause for a column that was asked for and is not there.
pub(crate) fn no_such_column(header: &TableRow, choice: &str) -> String {
    let headings: Vec<&str> =
        header.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    let advice = match crate::words::nearest(choice, &headings) {
        Some(near) => format!("the nearest is {}", quoted(near)),
        None if headings.is_empty() => format!("give a number from 1 to {}", header.cells.len()),
        None => format!("it has {}", some_of(headings, "and")),
    };
    format!("has no column {}; {advice}", quoted(choice))
}
