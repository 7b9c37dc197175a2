//! A list with one link in each row.

use super::{Diets, Doubt, spelling};
use engine::words::{quoted, some_of};
use std::collections::BTreeSet;
use tables::table::{Table, TableRow, plain};
use tables::{FileError, Question, Reading, Source, no_such_column};

/// How the headings begin, as [`plain`] has them: those of the eaters, and those of their foods.
const ROLES: [&[&str]; 2] = [
    &["predator", "consumer", "eater", "hunter", "eatenby", "iseatenby", "contaxonomy", "pred"],
    &["prey", "resource", "food", "eats", "diet", "feedson", "eaten", "restaxonomy"],
];
/// Headings that say that it is a list of links, but not which way they go.
const ENDS: [[&str; 2]; 2] = [["from", "to"], ["source", "target"]];
/// What may follow such a word, the likeliest to be a name first.
const AFTERS: [&str; 10] =
    ["", "s", "name", "species", "commonname", "taxon", "taxonomy", "group", "id", "nodeid"];

/// The column of one role.
fn column(header: &TableRow, role: &[&str]) -> Option<usize> {
    let headings: Vec<String> = header.cells.iter().map(|cell| plain(cell)).collect();
    let is_it = |heading: &String, after| role.iter().any(|word| heading.strip_prefix(word) == Some(after));
    AFTERS.into_iter().find_map(|after| headings.iter().position(|heading| is_it(heading, after)))
}

fn ends(header: &TableRow) -> Option<[usize; 2]> {
    ENDS.iter().find_map(|[from, to]| {
        Some([*header.columns_headed(from).first()?, *header.columns_headed(to).first()?])
    })
}

/// The table, if its headings name both roles, or both ends. A table of counts may be headed Prey and Predator too.
fn headed(source: &Source) -> Option<(Table<'_>, [usize; 2])> {
    let columns = |header: &TableRow| {
        let roles = column(header, ROLES[0]).zip(column(header, ROLES[1]));
        roles.map(<[usize; 2]>::from).filter(|[a, b]| a != b).or(ends(header))
    };
    let table = Table::find(&source.text, |row| columns(row).is_some())?;
    columns(&table.header).map(|columns| (table, columns))
}

pub(super) fn is_headed(source: &Source) -> bool {
    headed(source).is_some_and(|(table, columns)| {
        table
            .rows()
            .take(20)
            .any(|row| columns.iter().all(|&own| !row.cell(own).is_empty() && row.number(own).is_none()))
    })
}

pub(super) fn read(source: &Source, eaters: Option<&str>, reading: &mut Reading) -> Result<Diets, Doubt> {
    let (table, [eater, food]) = layout(source, eaters)?;
    reading.headings(&table.header);
    reading.ignored(
        table
            .header
            .cells
            .iter()
            .enumerate()
            .filter(|(own, _)| ![eater, food].contains(own))
            .map(|(_, heading)| heading),
    );
    let rows = table.rows().map(|row| row.checked(&source.name)).collect::<Result<Vec<_>, _>>()?;
    let whole: BTreeSet<String> =
        rows.iter().flat_map(|row| [eater, food].map(|own| spelling(row.cell(own)))).collect();
    let (mut diets, last) = (Diets::default(), table.header.cells.len() - 1);
    for row in &rows {
        let mut places = [Vec::new(), Vec::new()];
        for (places, column) in places.iter_mut().zip([eater, food]) {
            // A row may go on beyond the last heading with more of the same.
            let cells = row.cells.iter().skip(column).take(if column == last { usize::MAX } else { 1 });
            for name in cells.flat_map(|cell| members(cell, &whole)).filter(|name| !is_nothing(name)) {
                places.push(diets.place(name, source, reading)?);
            }
        }
        places[0].iter().for_each(|&eater| diets.foods[eater].extend(&places[1]));
    }
    Ok(diets)
}

fn is_nothing(name: &str) -> bool {
    ["", "na", "none", "nothing"].contains(&&*plain(name))
}

/// A cell is a list if one of its parts stands alone somewhere, since "Cod, young" is one name.
fn members<'a>(cell: &'a str, whole: &BTreeSet<String>) -> Vec<&'a str> {
    let parts: Vec<&str> = cell.split([',', ';']).map(str::trim).collect();
    if parts.iter().any(|part| !part.is_empty() && whole.contains(&spelling(part))) {
        parts
    } else {
        vec![cell]
    }
}

/// The table, with the columns of the eaters and of their foods.
fn layout<'a>(source: &'a Source, eaters: Option<&str>) -> Result<(Table<'a>, [usize; 2]), Doubt> {
    let fault = |clause: String| Doubt::Fault(FileError::content(&source.name, clause));
    let (table, [first, second], is_clear) = match headed(source) {
        Some((table, columns)) => {
            let is_clear = ends(&table.header) != Some(columns);
            (table, columns, is_clear)
        }
        None => {
            let lacking = || {
                fault(
                    "is neither a list of links, under headings such as predator,prey, nor a diet matrix"
                        .to_owned(),
                )
            };
            let table = Table::find(&source.text, |row| row.filled().count() >= 2).ok_or_else(lacking)?;
            let filled: Vec<usize> =
                (0..table.header.cells.len()).filter(|&own| !table.header.cell(own).is_empty()).collect();
            let roles = ROLES.map(|role| column(&table.header, role));
            match (roles, &filled[..]) {
                ([Some(eater), None], &[a, b]) => (table, [eater, a + b - eater], true),
                ([None, Some(food)], &[a, b]) => (table, [a + b - food, food], true),
                (_, &[a, b]) => (as_it_begins(table), [a, b], false),
                _ => {
                    return Err(fault(format!(
                        "has the columns {}; head two of them predator and prey",
                        some_of(table.header.filled(), "and")
                    )));
                }
            }
        }
    };
    let columns = match eaters.map(|choice| (choice, table.header.columns_called(choice))) {
        Some((_, found)) if found == [first] => [first, second],
        Some((_, found)) if found == [second] => [second, first],
        Some((choice, found)) if found.is_empty() => {
            return Err(fault(no_such_column(&table.header, choice)));
        }
        Some((choice, _)) => {
            return Err(fault(format!("has its links in other columns than {}", quoted(choice))));
        }
        None if is_clear => [first, second],
        None => {
            let row = table.rows().find(|row| row.filled().count() > 1).unwrap_or_default();
            let answer = |[eater, food]: [usize; 2]| {
                (
                    format!("{} eats {}", quoted(row.cell(eater)), quoted(row.cell(food))),
                    (eater + 1).to_string(),
                )
            };
            let answers = [[first, second], [second, first]].map(answer).into();
            return Err(Doubt::Direction(Question {
                about: "which column has the eaters".to_owned(),
                answers,
            }));
        }
    };
    Ok((table, columns))
}

/// A first row is a link like the others if one of its names comes again.
fn as_it_begins(table: Table) -> Table {
    let first: Vec<String> = table.header.filled().map(spelling).collect();
    let comes_again = table.rows().any(|row| row.filled().any(|cell| first.contains(&spelling(cell))));
    if comes_again || table.rows().next().is_none() { table.without_headings() } else { table }
}
