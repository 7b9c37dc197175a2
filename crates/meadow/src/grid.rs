//! The square grid, which gives the cell for any position.

use super::Position;
use engine::{Refusal, number};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A cell's number, from 0 along each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CellId(pub u32);

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `size` × `size` half-open cells, with the origin at the top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    size: u32,
    cell_size: u32,
}

impl Grid {
    pub(super) fn new(size: u32, cell_size: u32) -> Self {
        Self { size, cell_size }
    }

    /// Cells a side.
    pub fn size(self) -> u32 {
        self.size
    }

    pub fn cell_size(self) -> f64 {
        f64::from(self.cell_size)
    }

    pub fn cell_count(self) -> u32 {
        self.size * self.size
    }

    /// The length of a side.
    pub fn extent(self) -> f64 {
        f64::from(self.size * self.cell_size)
    }

    /// GetCellID: the cell that holds a point, or none off the grid.
    pub fn cell_at(self, x: f64, y: f64) -> Option<CellId> {
        // Dividing whole numbers keeps a point just short of a border on its own side.
        let line = |value: f64| (0.0..self.extent()).contains(&value).then(|| value as u32 / self.cell_size);
        Some(self.cell(line(x)?, line(y)?))
    }

    pub fn cell_of(self, position: Position) -> Option<CellId> {
        self.cell_at(position.x, position.y)
    }

    pub fn cell(self, column: u32, row: u32) -> CellId {
        CellId(row * self.size + column)
    }

    /// A cell's column and row.
    pub fn place_of(self, cell: CellId) -> (u32, u32) {
        (cell.0 % self.size, cell.0 / self.size)
    }

    /// A cell's top-left corner, on the ground.
    pub fn corner_of(self, cell: CellId) -> Position {
        let (column, row) = self.place_of(cell);
        Position { x: f64::from(column * self.cell_size), y: f64::from(row * self.cell_size), z: 0.0 }
    }

    pub fn centre_of(self, cell: CellId, z: f64) -> Position {
        let (corner, half) = (self.corner_of(cell), self.cell_size() / 2.0);
        Position { x: corner.x + half, y: corner.y + half, z }
    }

    /// The cells to the north, west, east and south that are on the grid.
    pub fn neighbours(self, cell: CellId) -> impl Iterator<Item = CellId> {
        let (column, row) = self.place_of(cell);
        let around = [
            (column, row.wrapping_sub(1)),
            (column.wrapping_sub(1), row),
            (column + 1, row),
            (column, row + 1),
        ];
        around
            .into_iter()
            .filter(move |&(x, y)| x < self.size && y < self.size)
            .map(move |(x, y)| self.cell(x, y))
    }

    /// Reads a cell ID as typed.
    pub fn parse_cell(self, text: &str) -> Result<CellId, Refusal> {
        number::whole("cell", text, 0..=self.cell_count() - 1).map(CellId)
    }

    pub(super) fn check(self, cell: CellId) -> Result<CellId, Refusal> {
        if cell.0 < self.cell_count() { Ok(cell) } else { self.parse_cell(&cell.to_string()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cell_ids_run_along_each_row() {
        assert_eq!(Grid::new(10, 10).cell_at(25.0, 37.0), Some(CellId(32)));
        assert_eq!(Grid::new(16, 10).cell_at(25.0, 37.0), Some(CellId(50)));
        assert_eq!(Grid::new(10, 5).cell_at(25.0, 37.0), Some(CellId(75)));
    }

    #[test]
    fn cells_are_half_open_and_the_grid_never_clamps() {
        let column = |x| Grid::new(10, 10).cell_at(x, 0.0).map(|cell| cell.0);
        assert_eq!([column(-1e-17), column(100.0), column(f64::NAN)], [None; 3]);
        assert_eq!(
            [column(-0.0), column(10_f64.next_down()), column(10.0), column(99.999)],
            [0, 0, 1, 9].map(Some)
        );
    }
}
