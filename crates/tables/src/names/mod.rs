//! Lists of names, in the forms in which people keep them.

mod columns;
mod json;
mod layout;
mod list;

use crate::{Asker, File, FileError, Preview, Refusal, Source};

/// In characters, not counting a generated numeral.
pub const LONGEST_NAME: usize = 200;

/// Given as the column, it makes a name of every cell.
pub const EVERY_CELL: &str = "all";

/// Checks a name that a user gave, at the console, in a form or in a list.
pub fn check_name(name: &str) -> Result<(), Refusal> {
    let fault = match name {
        _ if name.trim().is_empty() => "must not be empty".to_owned(),
        _ if name.chars().nth(LONGEST_NAME).is_some() => {
            format!("must be at most {LONGEST_NAME} characters long")
        }
        _ if name.chars().any(char::is_control) => {
            "must not hold tabs, line breaks or other control characters".to_owned()
        }
        _ => return Ok(()),
    };
    Err(Refusal::about("name", format!("A name {fault}.")))
}

/// A name and its line; 0 where lines mean nothing, as in JSON.
type Found = (usize, String);

/// Reads the names in a file for a command that has `--column`, with a note if that was not plain.
pub fn read(file: &dyn File, column: Option<&str>) -> Result<Vec<String>, FileError> {
    read_for(Asker::Flags, file, column)
}

/// As [`read`], with advice that suits `asker`.
pub fn read_for(asker: Asker, file: &dyn File, column: Option<&str>) -> Result<Vec<String>, FileError> {
    preview(&Source::read(file)?, column, asker).told(file)
}

/// As [`read`], for text that has been decoded; `file` is for messages.
pub fn parse(text: &str, file: &str, column: Option<&str>) -> Result<Vec<String>, FileError> {
    preview(&Source::of_text(file, text), column, Asker::Flags).lines
}

/// Reads names, in file order and with repeats kept, and tells nobody. A column is a heading, a number from 1, or [`EVERY_CELL`].
pub fn preview(source: &Source, column: Option<&str>, asker: Asker) -> Preview {
    let (file, mut reading) = (&source.name, source.reading());
    let (mut columns, mut chosen) = (Vec::new(), None);
    let found = layout::find(source, column, &mut reading).and_then(|table| {
        columns = table.previews();
        let column = table.choose(column, file, asker)?;
        chosen = column.filter(|_| !columns.is_empty());
        Ok(table.names(column, &mut reading))
    });
    let lines = found.and_then(|found| checked(found, file));
    let summary = Preview::sum_up(lines.as_deref().unwrap_or_default(), "name");
    Preview { columns, chosen, lines, summary, reading }
}

fn checked(found: Vec<Found>, file: &str) -> Result<Vec<String>, FileError> {
    let mut names = Vec::with_capacity(found.len());
    for (line, name) in found {
        let name = without_curly_quotes(name.trim()).replace(['\t', '\n'], " ");
        match check_name(&name) {
            _ if name.is_empty() => {}
            Ok(()) => names.push(name),
            Err(refusal) if line == 0 => return Err(FileError::input(format!("{file}: {refusal}"))),
            Err(refusal) => return Err(FileError::at_line(file, line, refusal)),
        }
    }
    if names.is_empty() { Err(FileError::content(file, "holds no names")) } else { Ok(names) }
}

/// Takes off the quotes that a word processor puts round a whole name.
fn without_curly_quotes(name: &str) -> &str {
    const QUOTES: [char; 9] = ['“', '”', '„', '‘', '’', '«', '»', '「', '」'];
    let inner = name.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    inner.filter(|inner| !inner.contains(['“', '«', '„'])).map_or(name, str::trim)
}

#[cfg(test)]
mod tests;
