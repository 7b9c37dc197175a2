//! The class, from a list of names or from a gradebook.

use super::Gradebook;
use super::headings::{Headings, Names};
use super::name::{Name, as_spoken};
use crate::text::folded;
use engine::words::grouped;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use tables::table::{TableRow, is_sum, plain};
use tables::verbatim::Verbatim;
use tables::{Asker, File, FileError, Source, Warnings, names, text};

const MOST_BYTES: u64 = 8 << 20;
const MOST_PEOPLE: usize = 5000;
/// What stands in place of a name in the rows that platforms add.
const NOT_PEOPLE: [&str; 9] = [
    "pointspossible",
    "points",
    "maxpoints",
    "date",
    "duedate",
    "classaverage",
    "overallaverage",
    "studenttest",
    "teststudent",
];

/// Tells a person from all others on a list, and stays the same when the list is exported again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PersonId(String);

/// Somebody on the list.
#[derive(Clone, Debug)]
pub struct Person {
    pub id: PersonId,
    /// As it is spoken.
    pub name: String,
    /// The name, and where another has it too, what tells them apart.
    pub label: String,
    pub has_namesake: bool,
    /// The platform's.
    pub(super) number: String,
    /// Their address, and the like.
    pub(super) details: Vec<String>,
    pub(super) words: Name,
    /// Among the gradebook's rows.
    pub(super) row: usize,
}

/// Everybody who should hand in.
pub struct ClassList {
    /// That of its file.
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub people: Vec<Person>,
    /// None if it has only names.
    pub gradebook: Option<Gradebook>,
}

impl ClassList {
    pub fn read(file: &dyn File, warnings: &mut Warnings) -> Result<Self, FileError> {
        let (name, bytes) = (file.name(), text::bytes_of(file, MOST_BYTES)?);
        let source = Source::of_bytes(&name, &bytes)?;
        source.check_items()?;
        let table =
            Verbatim::find(&source, &bytes, |row| row.filled().count() > 1 && Headings::of(row).is_some())?;
        let headed = table.and_then(|table| Some((Headings::of(&table.rows[table.header])?, table)));
        let mut people = match &headed {
            Some((headings, table)) => in_table(table, headings),
            None => in_lines(&source, warnings)?,
        };
        warnings.extend(source.reading(Asker::Window).note().filter(|_| headed.is_some()));
        if people.is_empty() {
            return Err(FileError::content(&name, "holds no names"));
        } else if people.len() > MOST_PEOPLE {
            return Err(FileError::content(
                &name,
                format!("has more than {} names", grouped(MOST_PEOPLE as u64)),
            ));
        }
        tell_apart(&mut people);
        let gradebook = headed.map(|(_, table)| Gradebook::new(table, &people));
        Ok(Self { name, bytes: bytes.into(), people, gradebook })
    }

    pub fn place_of(&self, id: &PersonId) -> Option<usize> {
        self.people.iter().position(|person| person.id == *id)
    }
}

impl Person {
    fn named(name: &str) -> Self {
        let name: String = as_spoken(name).chars().take(names::LONGEST_NAME).collect();
        Self {
            id: PersonId(folded(&name)),
            words: Name::of(&name),
            label: name.clone(),
            name,
            has_namesake: false,
            number: String::new(),
            details: Vec::new(),
            row: 0,
        }
    }
}

fn in_table(table: &Verbatim, headings: &Headings) -> Vec<Person> {
    let header = &table.rows[table.header];
    let person = |(place, row): (usize, &TableRow)| {
        let name = match headings.names {
            Names::Whole(column) => row.cell(column).to_owned(),
            Names::Apart { first, last } => {
                format!("{} {}", row.cell(first), row.cell(last)).replace(',', " ")
            }
        };
        let details = headings.others.iter().map(|&column| as_spoken(row.cell(column)));
        let number = headings.number.map_or("", |column| row.cell(column));
        // Canvas indents "Points Possible", in whichever language, and gives it no ID.
        let is_about_marks =
            number.is_empty() && row.filled().any(|cell| cell.starts_with('(') && cell.ends_with(')'));
        let is_nobody =
            NOT_PEOPLE.contains(&&*plain(&name)) || is_sum(name.trim()) || row.cells == header.cells;
        let is_left_out =
            plain(&name).is_empty() || is_nobody || (is_about_marks && headings.number.is_some());
        (!is_left_out).then(|| Person {
            // Moodle writes "Participant 123".
            number: number
                .rsplit(|letter: char| !letter.is_ascii_digit())
                .next()
                .unwrap_or_default()
                .to_owned(),
            details: details.filter(|detail| !detail.is_empty()).collect(),
            row: place,
            ..Person::named(&name)
        })
    };
    table.rows.iter().enumerate().skip(table.header + 1).filter_map(person).collect()
}

/// A list with no headings, or with only one.
fn in_lines(source: &Source, warnings: &mut Warnings) -> Result<Vec<Person>, FileError> {
    let is_heading = |line: &str| {
        let cell = TableRow::new(0, vec![line.to_owned()]);
        Headings::of(&cell).is_some() || ["class", "classlist", "roster"].contains(&&*plain(line))
    };
    let mut lines: Vec<&str> = text::lines(&source.text).map(|(_, line)| line).collect();
    let heading = lines.iter().take(5).position(|line| is_heading(line));
    lines.drain(..heading.map_or(0, |place| place + 1));
    lines.retain(|line| !line.starts_with("# ") && !plain(line).is_empty());
    // Each line's cells that are words, without its number or address.
    let parts = |line: &&str| -> Vec<String> {
        let cells = line.split([',', ';', '\t']).filter(|cell| !cell.contains('@'));
        let is_marker = |letter: char| letter.is_ascii_digit() || " .)-*•\"".contains(letter);
        let cells = cells.map(|cell| cell.trim_start_matches(is_marker).trim_end_matches([' ', '"']));
        cells.filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
    };
    let rows: Vec<_> = lines.iter().map(parts).collect();
    // "Lee, Ann" is one person, and "Ann Lee, Bob Shah" is two.
    let has_half_a_name = |row: &Vec<String>| row.len() == 2 && row.iter().any(|cell| !cell.contains(' '));
    let is_one_a_line = !source.text.trim_start().starts_with(['[', '{'])
        && rows.iter().filter(|row| row.len() > 2).count() * 2 < rows.len()
        && (rows.iter().any(has_half_a_name) || rows.iter().all(|row| row.len() < 2));
    if !is_one_a_line {
        let names = names::preview(source, None, Asker::Window).accept(warnings)?;
        return Ok(names.iter().map(|name| Person::named(name)).collect());
    }
    warnings.extend(source.reading(Asker::Window).note());
    let person = |(row, line): (&Vec<String>, &&str)| Person {
        details: line.split([',', ';', '\t']).filter(|cell| cell.contains('@')).map(as_spoken).collect(),
        ..Person::named(&row.join(", "))
    };
    Ok(rows.iter().zip(&lines).filter(|(row, _)| !row.is_empty()).map(person).collect())
}

/// Gives each an ID of their own, and a label to those who share a name.
fn tell_apart(people: &mut [Person]) {
    let (mut names, mut ids) = (BTreeMap::<String, usize>::new(), BTreeMap::<String, usize>::new());
    people.iter().for_each(|person| *names.entry(person.id.0.clone()).or_default() += 1);
    for person in people {
        person.has_namesake = names[&person.id.0] > 1;
        let detail = person.details.first().unwrap_or(&person.number).clone();
        let id = format!("{} {}", person.id.0, detail.to_lowercase()).trim_end().to_owned();
        let turn = *ids.entry(id.clone()).and_modify(|turn| *turn += 1).or_insert(1);
        person.id = PersonId(if turn == 1 { id } else { format!("{id} #{turn}") });
        if person.has_namesake {
            let detail =
                if detail.is_empty() || turn > 1 { format!("no. {turn} on the list") } else { detail };
            person.label = format!("{} ({detail})", person.name);
        }
    }
}
