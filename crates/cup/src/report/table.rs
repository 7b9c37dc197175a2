//! A table of words and figures, which the window lays out and the terminal prints.

use crate::TeamId;
use std::fmt;

/// One entry of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub text: String,
    /// Figures line up on the right.
    pub is_figure: bool,
    /// Whether it is the best in its column.
    pub leads: bool,
    /// The team that it names.
    pub team: Option<TeamId>,
}

impl Cell {
    pub fn words(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_figure: false, leads: false, team: None }
    }

    pub fn figure(text: impl ToString) -> Self {
        Self { is_figure: true, ..Self::words(text) }
    }

    pub fn leading(self, leads: bool) -> Self {
        Self { leads, ..self }
    }
}

/// Rows under headings, with a cell for each heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(title: impl Into<String>, headings: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
        Self { title: title.into(), headings, rows: rows.collect() }
    }

    pub fn holds_figures(&self, column: usize) -> bool {
        self.rows.first().is_some_and(|row| row[column].is_figure)
    }
}

/// In aligned columns, with a star after each leader.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<Cell> = self.headings.iter().map(Cell::words).collect();
        let starred = self.rows.iter().flatten().any(|cell| cell.leads);
        writeln!(f, "{}{}", self.title, if starred { " (* leader)" } else { "" })?;
        let marked = |cell: &Cell| format!("{}{}", cell.text, if cell.leads { '*' } else { ' ' });
        let rows = [&headings].into_iter().chain(&self.rows);
        let mut rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(marked).collect()).collect();
        tables::write::align(&mut rows, |column| self.holds_figures(column));
        for row in rows {
            writeln!(f, "  {}", row.join(" ").trim_end())?;
        }
        Ok(())
    }
}
