//! Lists of names, in the forms in which people keep them.

mod columns;
mod json;
mod layout;
mod list;

use crate::words::{grouped, quoted};
use crate::{Asker, File, FileError, Preview, Refusal, Source, Warnings};

/// In characters, not counting a generated numeral.
pub const LONGEST_NAME: usize = 200;

/// Given as the column, it makes a name of every cell.
pub const EVERY_CELL: &str = "all";

/// Given as the column, these say whether a line of many words is as many names, or one.
pub const EVERY_WORD: &str = "words";
pub const EVERY_LINE: &str = "lines";

const MOST_WORDS: usize = 2_500_000;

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

/// Reads the names in a file for a command that has `--sheet` and `--column`.
pub fn read(
    file: &dyn File,
    sheet: Option<&str>,
    column: Option<&str>,
    warnings: &mut Warnings,
) -> Result<Vec<String>, FileError> {
    preview(&*Source::read(file)?.on_sheet(sheet)?, column, Asker::Flags).accept(warnings)
}

/// As [`read`], for text that has been decoded; `file` is for messages.
pub fn parse(text: &str, file: &str, column: Option<&str>) -> Result<Vec<String>, FileError> {
    preview(&Source::of_text(file, text), column, Asker::Flags).lines
}

/// Reads names, in file order and with repeats kept, and tells nobody. A `choice` is a heading, a number from 1,
/// [`EVERY_CELL`], [`EVERY_WORD`] or [`EVERY_LINE`], and in a workbook it may name a sheet first.
pub fn preview(source: &Source, choice: Option<&str>, asker: Asker) -> Preview {
    Preview::of(source, choice, asker, |source, choice, preview| {
        let (file, reading) = (&source.name, &mut preview.reading);
        let column = choice.filter(|choice| ![EVERY_WORD, EVERY_LINE].contains(choice));
        let table = layout::find(source, column, reading)?;
        preview.columns = table.previews();
        let chosen = table.choose(column, file, asker)?;
        preview.chosen = chosen.filter(|_| !preview.columns.is_empty());
        let mut found = table.names(chosen, reading);
        preview.question = list::doubt(&found).filter(|_| preview.columns.is_empty() && column.is_none());
        match (choice, &preview.question) {
            (Some(EVERY_WORD), _) => {
                let clause = || format!("has more than the limit of {} words", grouped(MOST_WORDS as u64));
                found = list::words(&found).take(MOST_WORDS + 1).collect();
                (found.len() <= MOST_WORDS)
                    .then_some(())
                    .ok_or_else(|| FileError::content(file, clause()))?;
            }
            (None, Some(question)) => {
                let [words, lines] = [EVERY_WORD, EVERY_LINE].map(|answer| asker.example("column", answer));
                let ways = if asker == Asker::Window {
                    "say which".to_owned()
                } else {
                    format!("take each word{words}, or each line{lines}")
                };
                let clause =
                    format!("has {}, which could be one name or several; {ways}", quoted(&question.about));
                return Err(FileError::content(file, clause));
            }
            _ => {}
        }
        let names = checked(found, file)?;
        preview.summary = Preview::sum_up(&names, "name");
        Ok(names)
    })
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
