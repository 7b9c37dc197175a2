//! A first pass over a table, to learn what each column holds.

use super::cell::{Cell, is_remark};
use super::choices::Filters;
use super::contents::{Contents, GROUPS_FOLLOWED};
use super::{Column, MOST_ROWS};
use crate::figures::{CellNumber, Decimals};
use crate::table::{Table, TableRow};
use crate::words::grouped;
use crate::{ColumnPreview, FileError};
use std::collections::HashMap;

/// What a whole table holds.
pub struct Survey {
    pub contents: Vec<Contents>,
    pub filters: Filters,
    pub decimals: Decimals,
    /// How many rows the filters keep.
    pub rows: usize,
}

impl Survey {
    /// `split` is the column that parts the rows into groups, if one does.
    pub fn of(table: &Table, filters: Filters, split: Option<usize>, file: &str) -> Result<Self, FileError> {
        let width = table.header.cells.len();
        let (contents, decimals) = (vec![Contents::default(); width], Decimals::of(table));
        let (mut survey, mut groups) = (Self { contents, filters, decimals, rows: 0 }, HashMap::new());
        let rows = table.rows().map(|row| row.checked(file)).filter(|row| !row.as_ref().is_ok_and(is_remark));
        for (index, row) in rows.enumerate() {
            let row = row?;
            if index == MOST_ROWS {
                let clause = format!("has more than {} rows", grouped(MOST_ROWS as u64));
                return Err(FileError::content(file, clause));
            }
            if row.cells.iter().skip(width).any(|cell| CellNumber::parse(cell).is_some()) {
                let cause = match table.separator {
                    b',' => "write decimals with a point and thousands with no comma, or put them in quotes",
                    _ => "head every column",
                };
                let sentence = format!("This row has more cells than the {width} headings; {cause}.");
                return Err(FileError::at_line(file, row.line, sentence));
            }
            let is_kept = survey.filters.keep(&row);
            let known = groups.len();
            let group = match split.map(|column| row.cell(column)).filter(|_| is_kept) {
                Some(name) if known < GROUPS_FOLLOWED => *groups.entry(name.to_owned()).or_insert(known),
                Some(name) => groups.get(name).copied().unwrap_or(known),
                None => 0,
            };
            survey.rows += usize::from(is_kept);
            let cells = survey.contents.iter_mut().zip(&table.header.cells).zip(&row.cells);
            for ((contents, heading), cell) in cells.filter(|(_, cell)| !cell.is_empty()) {
                contents.see(cell);
                if is_kept {
                    contents.take(Cell::under(heading, cell), cell, group, &mut survey.decimals);
                }
            }
        }
        Ok(survey)
    }

    pub fn columns(&self, header: &TableRow) -> Vec<Column> {
        let column = |(index, contents): (usize, &Contents)| Column {
            preview: ColumnPreview::new(header, index, contents.samples.clone()),
            has_numbers: contents.has_numbers(),
            could_be_time: contents.could_be_time(),
            values: if contents.has_few_values() { contents.values.clone() } else { Vec::new() },
        };
        self.contents.iter().enumerate().map(column).collect()
    }
}
