//! Which form a file of names has, and what its headings mean.

use super::columns::Columns;
use super::{EVERY_CELL, Found, json, list};
use crate::figures::CellNumber;
use crate::table::{SEPARATORS, Table, TableRow, plain};
use crate::{FileError, Reading, Source, text};

/// How surely a heading stands over animals' names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    Unknown,
    /// "Owner name", "Pet", "Breed": a sign of a table, whose column the user must choose.
    Hint,
    /// "Name" in another language, which may also be a pet's name.
    Foreign,
    Name,
    /// "Animal's name".
    AnimalsName,
}

const FOREIGN: [&str; 10] = ["nom", "nombre", "nome", "naam", "navn", "namn", "nimi", "имя", "名前", "名字"];
const ANIMALS: [&str; 6] = ["animal", "pet", "cat", "kitten", "snake", "dog"];
const OTHERS: [&str; 5] = ["breed", "specie", "age", "colour", "color"];
const PEOPLE: &str = "owner pupil student learner child children member participant person people player class \
    classlist roster firstname givenname lastname surname fullname studentname pupilname nickname schüler élève \
    prénom vorname alumno estudiante";

/// Whether it is such as "Student" or "First name", which nobody calls a pet.
pub fn is_about_people(cell: &str) -> bool {
    let word = plain(cell);
    PEOPLE.split(' ').any(|own| own == word || word.strip_suffix('s') == Some(own))
}

pub fn heading(cell: &str) -> Heading {
    let word = plain(cell);
    let single = word.strip_suffix('s').unwrap_or(&word);
    match single.strip_suffix("name").or(single.strip_prefix("nameof")) {
        Some("") => Heading::Name,
        Some(whose) if ANIMALS.contains(&whose.trim_end_matches('s')) => Heading::AnimalsName,
        Some(whose) if whose != "no" => Heading::Hint,
        _ if FOREIGN.contains(&&*word) => Heading::Foreign,
        _ if ANIMALS.contains(&single) || OTHERS.contains(&single) || is_about_people(cell) => Heading::Hint,
        _ => Heading::Unknown,
    }
}

/// The file as a table. A list is a table of one column.
pub fn find(source: &Source, choice: Option<&str>, reading: &mut Reading) -> Result<Columns, FileError> {
    let (text, file) = (without_comments(&source.text, reading), &source.name);
    if json::looks_like(&text) {
        return json::columns(&text, file);
    }
    let chosen = choice.filter(|choice| choice.parse::<usize>().is_err()).map(plain);
    let is_chosen = |cell: &str| chosen == Some(plain(cell));
    let headed = |rank| Table::find(&text, |row| could_head(row, |cell| heading(cell) == rank));
    let table = Table::find(&text, |row| row.cells.len() > 1 && row.filled().any(is_chosen));
    if let Some(table) = table.or_else(|| headed(Heading::Name)).or_else(|| headed(Heading::AnimalsName)) {
        return Columns::of(&table, file);
    }
    let lines: Vec<Found> = text::lines(&text).map(|(at, line)| (at, line.to_owned())).collect();
    let is_list = lines.iter().any(|(_, line)| is_chosen(line)) || list::marked(&lines).is_some();
    let cells = text.replace(['，', '、', '；'], ",");
    // A list whose numbers stand in cells of their own has a second column to ask for.
    let separator = separator(&cells).filter(|_| !is_list || choice == Some("2"));
    let Some(table) = separator.and_then(|it| Table::split_by(&cells, it, |row| row.filled().count() > 1))
    else {
        return Ok(list::column(lines, is_chosen, reading));
    };
    let is_headed = table.rows().next().is_some_and(|next| {
        let has_number = next.filled().any(|cell| CellNumber::parse(cell).is_some());
        could_head(&table.header, |cell| has_number || heading(cell) > Heading::Unknown)
    });
    Columns::of(&if is_headed && choice != Some(EVERY_CELL) { table } else { table.without_headings() }, file)
}

/// A title such as "Cat names, 2024" may have a telling word too, but headings are not numbers.
fn could_head(row: &TableRow, is_telling: impl Fn(&str) -> bool) -> bool {
    let has_number = row.filled().any(|cell| cell.starts_with(char::is_numeric));
    row.filled().count() > 1 && !has_number && row.filled().any(is_telling)
}

/// A list copied from a page or a chat often keeps its code fence or a comment. `#1 Fan` is a name.
fn without_comments(text: &str, reading: &mut Reading) -> String {
    let is_words = |rest: &str| rest.contains(' ') && !rest.starts_with(|c| "0123456789,;\t".contains(c));
    let is_comment = |line: &str| {
        line.starts_with("```") || line.starts_with("// ") || line.strip_prefix('#').is_some_and(is_words)
    };
    let comments = text::lines(text).filter(|(_, line)| is_comment(line)).map(|(at, _)| at);
    reading.left_out(&comments.collect::<Vec<_>>(), "a comment");
    text.lines().flat_map(|line| [if is_comment(line.trim()) { "" } else { line }, "\n"]).collect()
}

/// The separator that most lines have. One that only a few have is part of their names.
fn separator(text: &str) -> Option<u8> {
    let lines = text::lines(text).map(|(_, line)| line);
    let with = |it: u8, least| lines.clone().filter(|line| line.matches(it as char).count() >= least).count();
    let (best, all) = (SEPARATORS.into_iter().rev().max_by_key(|&it| with(it, 1))?, lines.clone().count());
    (with(best, 1) * 2 > all || (all <= 3 && with(best, 2) > 0)).then_some(best)
}
