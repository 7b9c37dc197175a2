//! Lists of names, in the forms in which people keep them.

mod json;
mod list;
mod tabular;

use crate::{File, FileError, Refusal, text};

/// In characters, not counting a generated numeral.
pub const LONGEST_NAME: usize = 200;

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

/// Reads the names in a file, in file order and with repeats kept.
pub fn read(file: &dyn File, column: Option<&str>) -> Result<Vec<String>, FileError> {
    parse(&text::read(file)?, &file.name(), column)
}

/// As [`read`], for text that has been decoded; `file` is for messages.
pub fn parse(text: &str, file: &str, column: Option<&str>) -> Result<Vec<String>, FileError> {
    // A list copied from a page or a chat often keeps its code fence or a comment.
    let is_wrapping = |line: &str| ["```", "// "].iter().any(|mark| line.trim_start().starts_with(mark));
    let text: &str =
        &text.lines().flat_map(|line| [if is_wrapping(line) { "" } else { line }, "\n"]).collect::<String>();
    let found = if json::looks_like(text) {
        json::names(text, file, column)?
    } else if let Some(found) = tabular::names(text, file, column)? {
        found
    } else {
        list::names(text, file)?
    };
    let mut names = Vec::with_capacity(found.len());
    for (line, name) in found {
        let name = name.trim().replace(['\t', '\n'], " ");
        match check_name(&name) {
            _ if name.is_empty() => {}
            Ok(()) => names.push(name),
            Err(refusal) if line == 0 => {
                return Err(FileError::input(format!("{file}: {refusal}")));
            }
            Err(refusal) => return Err(FileError::at_line(file, line, refusal)),
        }
    }
    if names.is_empty() { Err(FileError::content(file, "holds no names")) } else { Ok(names) }
}

/// How surely a heading stands over animals' names: 0 not at all, 1 perhaps ("Owner name"),
/// 2 surely ("Name"), 3 more surely than any other ("Animal's Name").
fn heading_rank(heading: &str) -> u8 {
    const NAME: [&str; 9] = ["name", "names", "nom", "nombre", "nome", "naam", "navn", "namn", "nimi"];
    const ANIMALS: [&str; 5] = ["animal", "pet", "cat", "snake", "dog"];
    let plain = super::table::plain(heading);
    match plain.strip_suffix("names").or(plain.strip_suffix("name")) {
        _ if NAME.contains(&plain.as_str()) => 2,
        Some(whose) if ANIMALS.contains(&whose.strip_suffix('s').unwrap_or(whose)) => 3,
        Some(whose) if whose != "no" => 1,
        _ => 0,
    }
}

#[cfg(test)]
mod tests;
