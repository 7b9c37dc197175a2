//! A diet matrix: a column for each eater, a row for each food, and a number where the one eats the other.

use super::{Diets, Doubt, MOST_NAMES, spelling};
use engine::words::{counted, quoted};
use tables::table::{Table, TableRow, is_sum, plain};
use tables::{FileError, Question, Reading, Source};

/// The rows of Ecopath's matrices that are no species.
const NOT_SPECIES: [&str; 2] = ["import", "1sum"];

/// What a cell says of a link: its share of a diet, or 1 for a tick. None if it is a name.
fn share(cell: &str) -> Option<f64> {
    let number = cell
        .trim_end_matches('%')
        .trim_end()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|own: &f64| own.is_finite() && *own >= 0.0);
    number.or(match &*cell.to_lowercase() {
        "" | "na" | "nan" | "-" | "–" | "." | "no" | "false" => Some(0.0),
        "x" | "✓" | "✔" | "+" | "yes" | "true" => Some(1.0),
        _ => None,
    })
}

/// A matrix, with the column of its rows' names and those of its links.
struct Grid {
    header: TableRow,
    rows: Vec<TableRow>,
    names: usize,
    links: Vec<usize>,
    remarks: Vec<usize>,
}

impl Grid {
    fn of(source: &Source, most_rows: usize) -> Option<Self> {
        let table = Table::find(&source.text, |row| {
            row.cells.len() >= 2 && row.cells[1..].iter().any(|cell| !cell.is_empty())
        })?;
        let (rows, mut header): (Vec<TableRow>, _) = (table.rows().take(most_rows).collect(), table.header);
        // R gives the column of names no heading at all.
        if !rows.is_empty()
            && rows.iter().all(|row| row.cells.len() == header.cells.len() + 1)
            && !header.cell(0).is_empty()
        {
            header.cells.insert(0, String::new());
        }
        // Before the names there may be the rows' numbers.
        let last = header.cells.len() - 1;
        let names = [0, 1, last]
            .into_iter()
            .find(|&column| rows.iter().any(|row| share(row.cell(column)).is_none()))?;
        let is_of_remarks = |&column: &usize| {
            let mut cells =
                rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
            let is_a_row = |row: &TableRow| plain(row.cell(names)) == plain(header.cell(column));
            cells.peek().is_some() && cells.all(|cell| share(cell).is_none()) && !rows.iter().any(is_a_row)
        };
        let others = if names == last { 0..last } else { names + 1..last + 1 };
        let others = others.filter(|&own| !header.cell(own).is_empty() && !is_sum(header.cell(own)));
        let (remarks, links) = others.partition(is_of_remarks);
        Some(Self { header, rows, names, links, remarks })
    }

    fn columns(&self) -> impl Iterator<Item = usize> + Clone {
        self.links.iter().copied()
    }

    /// A column's heading may be the number of a row, or its name as a program has to write it.
    fn heading(&self, column: usize) -> &str {
        let own = self.header.cell(column);
        let is_it = |row: &&TableRow| {
            (self.names == 1 && row.cell(0) == own) || spelling(row.cell(self.names)) == spelling(own)
        };
        let is_like = |row: &&TableRow| plain(row.cell(self.names)) == plain(own);
        self.rows
            .iter()
            .find(is_it)
            .or_else(|| self.rows.iter().find(is_like))
            .map_or(own, |row| row.cell(self.names))
    }

    fn is_numeric(&self) -> bool {
        let cells = self
            .rows
            .iter()
            .flat_map(|row| self.columns().map(|own| row.cell(own)))
            .filter(|cell| !cell.is_empty());
        let (numbers, words): (Vec<_>, Vec<_>) = cells.partition(|cell| share(cell).is_some());
        numbers.len() > words.len() && self.links.len() > self.remarks.len()
    }
}

/// So many rows are enough to tell.
const ROWS_GLANCED_AT: usize = 300;

pub(super) fn is_one(source: &Source) -> bool {
    Grid::of(source, ROWS_GLANCED_AT).is_some_and(|grid| grid.is_numeric())
}

/// Whether it is one, and has the same things down its side as along its top.
pub(super) fn is_square(source: &Source) -> bool {
    Grid::of(source, ROWS_GLANCED_AT).is_some_and(|grid| {
        let is_a_row = |&own: &usize| grid.rows.iter().any(|row| row.cell(grid.names) == grid.heading(own));
        let columns = grid.columns().take(ROWS_GLANCED_AT);
        grid.is_numeric() && 2 * columns.clone().filter(is_a_row).count() >= columns.count().max(2)
    })
}

pub(super) fn read(source: &Source, eaters: Option<&str>, reading: &mut Reading) -> Result<Diets, Doubt> {
    let grid =
        Grid::of(source, MOST_NAMES + 1).ok_or_else(|| FileError::content(&source.name, "has no rows"))?;
    if grid.rows.len() > MOST_NAMES {
        let clause = format!("has over {}; give each species one", counted(MOST_NAMES as u64, "row"));
        return Err(FileError::content(&source.name, clause).into());
    }
    reading.headings(&grid.header);
    reading.ignored(grid.remarks.iter().map(|&own| grid.header.cell(own)));
    let is_a_species = |row: &&TableRow| {
        let name = row.cell(grid.names);
        !(name.is_empty() || is_sum(name) || NOT_SPECIES.contains(&&*plain(name)))
    };
    let (rows, others): (Vec<_>, Vec<_>) = grid.rows.iter().partition(is_a_species);
    reading.left_out(&Vec::from_iter(others.iter().map(|row| row.line)), "no species");
    let mut diets = Diets::default();
    let side = rows
        .iter()
        .map(|row| diets.place(row.cell(grid.names), source, reading))
        .collect::<Result<Vec<_>, _>>()?;
    let top = grid
        .columns()
        .map(|own| diets.place(grid.heading(own), source, reading))
        .collect::<Result<Vec<_>, _>>()?;
    let mut links = Vec::new();
    for (row, &down) in rows.into_iter().zip(&side) {
        let row = row.clone().checked(&source.name)?;
        for (column, &across) in grid.columns().zip(&top) {
            let fault = || {
                format!(
                    "Under {} there is {}; write a number, an x or nothing.",
                    quoted(grid.header.cell(column)),
                    quoted(row.cell(column))
                )
            };
            let share =
                share(row.cell(column)).ok_or_else(|| FileError::at_line(&source.name, row.line, fault()))?;
            links.extend((share > 0.0).then_some(([across, down], share)));
        }
    }
    let eater = match eaters.map(plain).as_deref() {
        Some("top") => 0,
        Some("side") => 1,
        Some(_) => {
            return Err(FileError::content(
                &source.name,
                "is a matrix, whose eaters are along the top or down the side",
            )
            .into());
        }
        None => direction(&grid, &links).ok_or_else(|| question(&diets, &links))?,
    };
    if eater == 1 && eaters.is_none() {
        reading.add("eaters down the side");
    }
    links.iter().for_each(|(ends, _)| _ = diets.foods[ends[eater]].insert(ends[1 - eater]));
    Ok(diets)
}

/// A link's column and row, and its share.
type Link = ([usize; 2], f64);

/// Which end of a link is the eater: the column, unless the corner says otherwise. None if only the rows are whole diets.
fn direction(grid: &Grid, links: &[Link]) -> Option<usize> {
    let corner = plain(grid.header.cell(grid.names));
    let are_whole = |end: usize| {
        let mut sums = std::collections::BTreeMap::<usize, f64>::new();
        links.iter().for_each(|(ends, share)| *sums.entry(ends[end]).or_default() += share);
        [1.0, 100.0].iter().any(|whole| sums.values().all(|sum| (sum / whole - 1.0).abs() < 0.03))
    };
    let has_shares = links.iter().any(|(_, share)| *share != 1.0);
    if ["predator", "consumer", "eater"].iter().any(|word| corner.starts_with(word)) {
        // "Predator/prey" is written either way round.
        (!corner.contains("prey") || grid.header.cell(grid.names).contains('\\'))
            .then_some(1)
            .or(are_whole(0).then_some(0))
    } else {
        (are_whole(0) || !are_whole(1) || !has_shares).then_some(0)
    }
}

fn question(diets: &Diets, links: &[Link]) -> Doubt {
    let ends = links.iter().map(|(ends, _)| *ends).find(|[across, down]| across != down).unwrap_or_default();
    let [across, down] = ends.map(|own| diets.names.get(own).map_or(String::new(), |name| quoted(name)));
    let answers = vec![
        (format!("{across} eats {down}"), "top".to_owned()),
        (format!("{down} eats {across}"), "side".to_owned()),
    ];
    Doubt::Direction(Question {
        about: "whether the eaters are along the top or down the side".to_owned(),
        answers,
    })
}
