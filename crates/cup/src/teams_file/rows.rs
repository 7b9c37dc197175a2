//! The rows of a teams file, each brought into our own columns.

use super::headings::{Headings, PLAYER, ROLE, SKILLS, TEAM, exactly, heads_teams};
use super::scale;
use crate::sheet::{COLUMNS, Cells};
use engine::words::{quoted, some_of};
use tables::figures::CellNumber;
use tables::table::{Table, TableRow, is_sum};
use tables::write::without_guards;
use tables::{Asker, ColumnPreview, FileError, Preview, Reading, Source, names, no_such_column};

/// A player, or a team that has none yet.
#[derive(Clone, Default)]
pub struct Entry {
    pub line: usize,
    /// With marks scaled to whole numbers from 1 to 5.
    pub cells: Cells,
    /// The marks among `cells` before they were rounded.
    pub marks: [Option<f64>; 12],
    /// The higher, the better.
    pub rating: Option<f64>,
}

/// All that a file lists, before any team or player is picked.
pub struct Roster {
    pub header: TableRow,
    pub headings: Headings,
    pub entries: Vec<Entry>,
}

/// Takes the teams from the column of the user's `choice`, if any, and tells `preview` what it could be.
pub fn read(source: &Source, choice: Option<&str>, preview: &mut Preview) -> Result<Roster, FileError> {
    let (text, file, reading) = (&source.text, &source.name, &mut preview.reading);
    let has_team = |row: &TableRow, others: usize| {
        let headings = Headings::of(row);
        headings.found[TEAM].is_some() && headings.used().len() > others && row.filled().count() > 1
    };
    let headed = Table::find(text, |row| COLUMNS[..2].iter().all(|name| !exactly(row, name).is_empty()))
        .or_else(|| Table::find(text, |row| has_team(row, 1)))
        .or_else(|| {
            Table::find(text, |row| {
                has_team(row, 0) && !row.filled().any(|cell| CellNumber::parse(cell).is_some())
            })
        });
    let is_wide = |row: &TableRow| row.filled().count() > 1;
    let (table, mut headings) = match headed.or_else(|| choice.and_then(|_| Table::find(text, is_wide))) {
        Some(mut table) => {
            preview.columns = ColumnPreview::all_of(&table);
            if let Some(choice) = choice {
                table.header = with_teams_under(choice, &table.header, reading)
                    .map_err(|clause| FileError::content(file, clause))?;
            }
            let headings = Headings::of(&table.header);
            preview.chosen = headings.column(TEAM);
            (table, headings)
        }
        None => match list(source, reading) {
            Some(roster) => return roster,
            None => bare_ratings(text).ok_or_else(|| {
                preview.columns.extend(Table::find(text, is_wide).iter().flat_map(ColumnPreview::all_of));
                FileError::content(file, NO_TEAMS)
            })?,
        },
    };
    let header = table.header.clone();
    let rows = table.rows().map(|row| row.checked(file)).collect::<Result<Vec<_>, _>>()?;
    let counts_players =
        |column| rows.iter().all(|row| row.cell(column).is_empty() || row.number(column).is_some());
    if !headings.is_exact(PLAYER) && headings.column(PLAYER).is_some_and(counts_players) {
        headings.by_team(&header);
    }
    headings.check(&header).map_err(|sentence| FileError::at_line(file, header.line, sentence))?;
    let has_words = |&column: &usize| rows.iter().all(|row| !row.cell(column).contains(char::is_numeric));
    if let Some(column) = headings.rating.filter(|_| headings.least_is_best).filter(has_words)
        && let Some(row) = rows.iter().find(|row| row.cell(column).contains(char::is_alphabetic))
    {
        let (heading, cell) = (header.label(column), quoted(row.cell(column)));
        let sentence = format!(
            "{heading} is {cell}, which is no rank; if each row is a player, head their names player."
        );
        return Err(FileError::at_line(file, row.line, sentence));
    }
    let (remarks, rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| is_remark(row, &headings));
    explain(&header, &headings, reading);
    reading.left_out(&remarks.iter().map(|row| row.line).collect::<Vec<_>>(), "a remark or a sum");
    let mut entries = entries(&rows, &headings);
    let at_line = |(line, refusal)| FileError::at_line(file, line, refusal);
    scale::marks(&mut entries, &header, &headings, reading).map_err(at_line)?;
    scale::ratings(&mut entries, &rows, &table, &headings, reading).map_err(at_line)?;
    let entries =
        entries.into_iter().zip(&rows).flat_map(|(entry, row)| each_player(entry, row, &headings)).collect();
    Ok(Roster { header, headings, entries })
}

const NO_TEAMS: &str = "has no column headed team, club or country; head one so, or list one team a line";

/// The header as it would be if it called the chosen column, and no other, by our own word for teams.
fn with_teams_under(choice: &str, header: &TableRow, reading: &mut Reading) -> Result<TableRow, String> {
    let column = *header.columns_called(choice).first().ok_or_else(|| no_such_column(header, choice))?;
    reading.add(format!("teams from {}", quoted(&header.label(column))));
    let mut changed = header.clone();
    exactly(header, COLUMNS[TEAM]).into_iter().for_each(|other| changed.cells[other].clear());
    COLUMNS[TEAM].clone_into(&mut changed.cells[column]);
    Ok(changed)
}

/// The teams of a file that only lists their names.
fn list(source: &Source, reading: &mut Reading) -> Option<Result<Roster, FileError>> {
    let heading =
        tables::text::lines(&source.text).take(5).map(|(_, line)| line).find(|line| heads_teams(line));
    let preview = names::preview(source, heading.or(Some(names::EVERY_LINE)), Asker::Window);
    let has_numbers = |names: &Vec<String>| {
        names.iter().filter(|name| CellNumber::parse(name).is_some()).count() * 2 > names.len()
    };
    if !preview.columns.is_empty() || preview.lines.as_ref().is_ok_and(has_numbers) {
        return None;
    }
    *reading = preview.reading;
    let entry = |(line, name)| {
        let mut entry = Entry { line, ..Entry::default() };
        entry.cells[TEAM] = name;
        entry
    };
    // Each name is on the first line, from that of the name before, that has it.
    let mut lines = tables::text::lines(&source.text).peekable();
    let mut previous = String::new();
    let mut line_of = move |name: &String| {
        let is_spent = |line: &str| *name == previous && line.matches(name.as_str()).count() < 2;
        lines.next_if(|(_, line)| is_spent(line));
        while lines.next_if(|(_, line)| !line.contains(name.as_str())).is_some() {}
        previous.clone_from(name);
        lines.peek().map_or(1, |(line, _)| *line)
    };
    let entries = |names: Vec<String>| names.into_iter().map(|name| entry((line_of(&name), name))).collect();
    Some(preview.lines.map(entries).map(|entries| Roster {
        header: TableRow::default(),
        headings: Headings::default(),
        entries,
    }))
}

/// A table of a name and a number, with no headings.
fn bare_ratings(text: &str) -> Option<(Table<'_>, Headings)> {
    let is_rated = |row: &TableRow| {
        row.filled().count() == 2
            && CellNumber::parse(row.cell(0)).is_none()
            && CellNumber::parse(row.cell(1)).is_some()
    };
    let table = Table::find(text, is_rated)?.without_headings();
    Some((table, Headings::of(&TableRow::new(0, vec!["team".to_owned(), "rating".to_owned()]))))
}

/// Whether a row is a comment, a footnote, units or a sum, or holds nothing in the columns that we read.
fn is_remark(row: &TableRow, headings: &Headings) -> bool {
    let filled = headings.found.iter().flatten().filter(|found| !row.cell(found.column).is_empty()).count();
    let has_player =
        headings.column(PLAYER).iter().chain(&headings.surname).any(|&it| !row.cell(it).is_empty());
    let is_nameless = !has_player && headings.column(TEAM).is_some_and(|column| row.cell(column).is_empty());
    let is_units = is_nameless
        && headings.column(PLAYER).is_some()
        && row.filled().all(|cell| CellNumber::parse(cell).is_none());
    let is_footnote = row.filled().count() == 1 && row.cell(0).contains(": ");
    filled == 0
        || (filled == 1 && row.cell(0).starts_with('#') && row.cell(0)[1..].parse::<u32>().is_err())
        || is_footnote
        || is_units
        || (row.filled().any(is_sum) && !has_player)
}

fn explain(header: &TableRow, headings: &Headings, reading: &mut Reading) {
    reading.headings(header);
    for place in [TEAM, PLAYER, ROLE].into_iter().filter(|&place| !headings.is_exact(place)) {
        if let Some(column) = headings.column(place) {
            let columns = [column].into_iter().chain(headings.surname.filter(|_| place == PLAYER));
            reading.add(format!(
                "{}s from {}",
                COLUMNS[place],
                some_of(columns.map(|it| header.label(it)), "and")
            ));
        }
    }
    let used = headings.used();
    reading.ignored(
        (0..header.cells.len()).filter(|column| !used.contains(column)).map(|column| header.cell(column)),
    );
}

fn entries(rows: &[TableRow], headings: &Headings) -> Vec<Entry> {
    let mut team_above = String::new();
    let entry = |row: &TableRow| {
        let mut cells: Cells = headings
            .found
            .map(|found| without_guards(found.map_or("", |found| row.cell(found.column))).into_owned());
        if let Some(column) = headings.surname {
            cells[PLAYER] =
                format!("{} {}", cells[PLAYER], without_guards(row.cell(column))).trim().to_owned();
        }
        // A spreadsheet saves a merged cell in its first row only.
        if cells[TEAM].is_empty() {
            cells[TEAM].clone_from(&team_above);
        }
        team_above.clone_from(&cells[TEAM]);
        Entry { line: row.line, cells, ..Entry::default() }
    };
    rows.iter().map(entry).collect()
}

/// One entry for each player of a row that names several, side by side or in one cell.
fn each_player(entry: Entry, row: &TableRow, headings: &Headings) -> Vec<Entry> {
    let mut names: Vec<&str> = headings.side_by_side.iter().map(|&column| row.cell(column)).collect();
    if !headings.is_exact(PLAYER)
        && entry.cells[PLAYER].matches([',', ';', '\n']).count() > 1
        && entry.marks[SKILLS] == [None; 4]
    {
        names = entry.cells[PLAYER].split([',', ';', '\n']).map(str::trim).collect();
    }
    names.retain(|name| !name.is_empty());
    let named = |name: &&str| {
        let mut own = entry.clone();
        own.cells[PLAYER] = (*name).to_owned();
        own
    };
    if names.is_empty() { vec![entry] } else { names.iter().map(named).collect() }
}
