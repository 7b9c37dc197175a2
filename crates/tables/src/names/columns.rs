//! Names in a table: which column holds them, or the question to ask.

use super::layout::{Heading, heading, is_about_people};
use super::{EVERY_CELL, Found};
use crate::figures::CellNumber;
use crate::reading::no_such_column;
use crate::table::{Table, TableRow, is_sum};
use crate::words::{quoted, some_of};
use crate::{Asker, ColumnPreview, FileError, Reading};

/// A file of names as a table, whatever its form.
pub struct Columns {
    /// Its cells are blank if the table has no headings.
    pub header: TableRow,
    /// The cells that hold something, in file order, each with its column.
    pub cells: Vec<(usize, Found)>,
}

impl Columns {
    pub fn of(table: &Table, file: &str) -> Result<Self, FileError> {
        let (header, mut cells) = (table.header.clone().checked(file)?, Vec::new());
        let mut rows: Vec<TableRow> = table.rows().collect();
        rows.pop_if(|last| {
            last.filled().next().is_some_and(is_sum)
                && last.filled().skip(1).all(|cell| CellNumber::parse(cell).is_some())
        });
        for row in rows {
            let TableRow { line, cells: row, .. } = row.checked(file)?;
            cells.extend(
                row.into_iter()
                    .map(|cell| (line, cell))
                    .enumerate()
                    .filter(|(_, (_, cell))| !cell.is_empty()),
            );
        }
        Ok(Self { header, cells })
    }

    fn cells_in(&self, column: usize) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(move |(own, _)| *own == column).map(|(_, (_, cell))| cell.as_str())
    }

    fn offered(&self) -> std::ops::Range<usize> {
        0..self.header.cells.len().min(ColumnPreview::MOST)
    }

    fn has_headings(&self) -> bool {
        self.header.filled().next().is_some()
    }

    pub fn previews(&self) -> Vec<ColumnPreview> {
        let is_one_row =
            !self.has_headings() && self.cells.iter().all(|(_, (line, _))| *line == self.header.line + 1);
        let samples =
            |column| self.cells_in(column).take(ColumnPreview::SAMPLES).map(str::to_owned).collect();
        let columns = self.offered().filter(|_| !is_one_row && self.header.cells.len() > 1);
        columns.map(|column| ColumnPreview::new(&self.header, column, samples(column))).collect()
    }

    /// The column of the names, or none if every cell is one.
    pub fn choose(&self, choice: Option<&str>, file: &str, asker: Asker) -> Result<Option<usize>, FileError> {
        let rank = |column: usize| heading(self.header.cell(column));
        let is_numbers = |&column: &usize| {
            let first = || self.cells_in(column).take(100);
            first().filter(|cell| CellNumber::parse(cell).is_some()).count() > (first().count() / 2).max(1)
        };
        let mut candidates: Vec<usize> = match choice {
            Some(choice) => match self.header.columns_called(choice) {
                none if none.is_empty() && choice == EVERY_CELL => return Ok(None),
                none if none.is_empty() => {
                    return Err(FileError::content(file, no_such_column(&self.header, choice)));
                }
                columns => columns,
            },
            None if !self.has_headings() && !self.offered().any(|column| is_numbers(&column)) => {
                return Ok(None);
            }
            None => (0..self.header.cells.len()).collect(),
        };
        let best = candidates.iter().map(|&column| rank(column)).max().filter(|&best| best > Heading::Hint);
        candidates.retain(|&column| best.is_none_or(|best| rank(column) == best));
        // In a class list, "Student" is the only heading that could be over names.
        if let [column] =
            candidates.iter().copied().filter(|&it| rank(it) == Heading::Hint).collect::<Vec<_>>()[..]
            && is_about_people(self.header.cell(column))
            && !self.header.cell(column).to_lowercase().starts_with("owner")
        {
            return Ok(Some(column));
        }
        if let [column] = candidates[..] {
            return Ok(Some(column));
        }
        let labels = some_of(candidates.iter().map(|&column| self.header.label(column)), "or");
        let is_likely = |at: &&usize| rank(**at) == Heading::Hint && !self.header.cell(**at).contains(' ');
        let likeliest = candidates.iter().find(is_likely).or(candidates.first());
        let example = asker.example("column", &self.header.choice(likeliest.copied().unwrap_or(0)));
        let places = format!("under {labels}, or in \"{EVERY_CELL}\" cells");
        Err(FileError::content(
            file,
            format!("is a table whose names could be {places}; choose one{example}"),
        ))
    }

    /// The cells of the `chosen` column, or all of them.
    pub fn names(self, chosen: Option<usize>, reading: &mut Reading) -> Vec<Found> {
        let Self { header, cells } = self;
        match chosen {
            _ if header.cells.len() <= 1 => {}
            Some(column) => {
                reading.headings(&header);
                reading.add(format!("names from {}", quoted(&header.label(column))));
                reading.ignored(
                    (0..header.cells.len()).filter(|&other| other != column).map(|other| header.cell(other)),
                );
                if let Some((_, (line, _))) = cells.iter().find(|(own, _)| *own >= header.cells.len()) {
                    reading.add(format!("line {line} has more cells than the first row"));
                }
            }
            None if header.line > 0 => {
                reading.add(format!("every cell from line {} on as a name", header.line + 1))
            }
            None => reading.add("every cell as a name"),
        }
        cells
            .into_iter()
            .filter(|(column, _)| chosen.is_none_or(|chosen| chosen == *column))
            .map(|(_, found)| found)
            .collect()
    }
}
