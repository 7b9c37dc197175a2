//! Lists of names, in the forms in which people keep them.

mod json;
mod list;
mod tabular;

use super::{FileError, text};
use crate::sim::meadow::check_name;
use std::path::Path;

/// A name and its line; 0 where lines mean nothing, as in JSON.
type Found = (usize, String);

/// Reads the names in a file, in file order and with repeats kept.
pub fn read(path: &Path, column: Option<&str>) -> Result<Vec<String>, FileError> {
    parse(&text::read(path)?, path, column)
}

/// As [`read`], for text that has been decoded; `path` is for messages.
pub fn parse(text: &str, path: &Path, column: Option<&str>) -> Result<Vec<String>, FileError> {
    // A list copied from a page or a chat often keeps its code fence or a comment.
    let is_wrapping = |line: &str| ["```", "// "].iter().any(|mark| line.trim_start().starts_with(mark));
    let text: &str =
        &text.lines().flat_map(|line| [if is_wrapping(line) { "" } else { line }, "\n"]).collect::<String>();
    let found = if json::looks_like(text) {
        json::names(text, path, column)?
    } else if let Some(found) = tabular::names(text, path, column)? {
        found
    } else {
        list::names(text, path)?
    };
    let mut names = Vec::with_capacity(found.len());
    for (line, name) in found {
        let name = name.trim().replace(['\t', '\n'], " ");
        match check_name(&name) {
            _ if name.is_empty() => {}
            Ok(()) => names.push(name),
            Err(refusal) if line == 0 => {
                return Err(FileError::input(format!("{}: {refusal}", path.display())));
            }
            Err(refusal) => return Err(FileError::at_line(path, line, refusal)),
        }
    }
    if names.is_empty() { Err(FileError::content(path, "holds no names")) } else { Ok(names) }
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
