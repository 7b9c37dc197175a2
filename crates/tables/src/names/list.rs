//! Names that stand one a line: bare, or after a number or a bullet.

use super::columns::Columns;
use super::layout::{Heading, heading, is_about_people};
use super::{EVERY_LINE, EVERY_WORD, Found};
use crate::table::{TableRow, unquoted};
use crate::{Question, Reading};

/// A list's title and heading are looked for in this many lines.
const TITLE_WITHIN: usize = 5;

/// The names, without marks, and without a heading such as "Name" and any title above it.
pub fn column(mut lines: Vec<Found>, is_chosen: impl Fn(&str) -> bool, reading: &mut Reading) -> Columns {
    lines = with_cells_whole(lines);
    // One column of a wider sheet keeps the separators of the others.
    let bare = |text: &str| {
        let text = text.trim_matches([' ', '\t', ',', ';']);
        unquoted(text).unwrap_or_else(|| text.to_owned())
    };
    lines.iter_mut().for_each(|(_, line)| *line = bare(line));
    lines.retain(|(_, line)| !line.is_empty());
    // Further down, "Kitten" is a name.
    let least = |place| if place == 0 && lines.len() > 1 { Heading::Hint } else { Heading::Name };
    let heads = |&place: &usize| {
        let line = &lines[place].1;
        heading(line) >= least(place) || is_chosen(line) || (is_about_people(line) && place + 1 < lines.len())
    };
    let top = (0..lines.len().min(TITLE_WITHIN)).rfind(heads);
    let header = top.map_or(String::new(), |top| lines[top].1.clone());
    let (first, marked) = marked(&lines).unwrap_or((top.map_or(0, |top| top + 1), Vec::new()));
    let (mut cells, mut titles) = (Vec::new(), Vec::new());
    for (place, (at, line)) in lines.iter().enumerate() {
        match place.checked_sub(first).map(|item| marked.get(item).copied().flatten()) {
            Some(Some(name)) => cells.push((0, (*at, bare(name)))),
            Some(None) if *line != header && !line.ends_with(':') => cells.push((0, (*at, line.clone()))),
            _ => titles.push(*at),
        }
    }
    reading.left_out(&titles, "a title");
    Columns { header: TableRow::new(0, vec![header]), cells }
}

/// The lines, with the two halves of a quoted cell that holds a line break as one.
fn with_cells_whole(lines: Vec<Found>) -> Vec<Found> {
    let is_half = |line: &str| line.matches('"').count() % 2 == 1;
    let (mut whole, mut lines) = (Vec::with_capacity(lines.len()), lines.into_iter().peekable());
    while let Some((at, line)) = lines.next() {
        let opens = line.starts_with('"') && is_half(&line);
        let rest = lines.next_if(|(_, next)| opens && next.ends_with('"') && is_half(next));
        whole.push((at, rest.map(|(_, rest)| format!("{line} {rest}")).unwrap_or(line)));
    }
    whole
}

/// The question to ask if only spaces may keep the names apart: of one line with three words or more, or of
/// lines that mostly have five.
pub fn doubt(names: &[Found]) -> Option<Question<&'static str>> {
    let least = if names.len() == 1 { 3 } else { 5 };
    let is_long = |(line, name): &&Found| *line > 0 && name.split_whitespace().nth(least - 1).is_some();
    let (_, line) =
        names.iter().find(is_long).filter(|_| names.iter().filter(is_long).count() * 2 > names.len())?;
    let answers = vec![
        (format!("{} names", line.split_whitespace().count()), EVERY_WORD),
        ("One name".to_owned(), EVERY_LINE),
    ];
    Some(Question { about: line.clone(), answers })
}

pub fn words(lines: &[Found]) -> impl Iterator<Item = Found> {
    lines.iter().flat_map(|(at, line)| line.split_whitespace().map(|word| (*at, word.to_owned())))
}

/// Where a numbered or bulleted list starts, and what follows each mark from there. None if it is
/// neither: `99` and `30 Weight` are real names.
pub fn marked(lines: &[Found]) -> Option<(usize, Vec<Option<&str>>)> {
    let is_first = |(_, line): &Found| after_mark(line).or(after_place(line, 1)).is_some();
    let first = lines.iter().take(TITLE_WITHIN + 1).position(is_first)?;
    let items = lines[first..].iter().map(|(_, line)| line.as_str());

    let counted: Option<Vec<&str>> =
        (1..).zip(items.clone()).map(|(at, line)| after_place(line, at)).collect();
    if let Some(names) = counted.filter(|names| names.len() > 1) {
        return Some((first, names.into_iter().map(Some).collect()));
    }
    let names: Vec<_> = items.map(after_mark).collect();
    let marks = names.iter().flatten().count();
    (marks * 2 > lines.len() || (marks == names.len() && marks >= first)).then_some((first, names))
}

/// What follows a bullet, or a number with a full stop, bracket, colon or dash.
fn after_mark(line: &str) -> Option<&str> {
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_numeric() && c != '(')?);
    let numbered = rest.strip_prefix(['.', ')', ':', '、']).or(rest.strip_prefix(" - "));
    let numbered = numbered.filter(|name| !number.is_empty() && !name.starts_with(char::is_numeric));
    let after_sign = line.strip_prefix(|sign: char| !sign.is_alphanumeric() && !",;|\"".contains(sign));
    numbered.or(after_sign.filter(|name| name.starts_with([' ', '\t']) || line.starts_with(['•', '・', '-'])))
}

/// What follows the bare number `place`, unless that is more of a table.
fn after_place(line: &str, place: usize) -> Option<&str> {
    let rest = line.strip_prefix(&place.to_string())?;
    let is_one_name = |name: &&str| !name.contains(&rest[..1]) && name.contains(char::is_alphabetic);
    rest.strip_prefix(' ').or(rest.strip_prefix(['\t', ',', ';']).filter(is_one_name))
}
