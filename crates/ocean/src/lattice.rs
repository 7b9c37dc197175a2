//! How the cells lie in memory.
//!
//! A row is stored as its cells' heads and then their tails, each in three runs: the columns with
//! x mod 3 = 0, then 1, then 2. The cells of one run and their four neighbours are then plain
//! slices of bytes.

use super::cell::{Cell, TURN};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The cells in the widest vector, and in a cache line.
const BLOCK: usize = 64;

/// A cell's column and row, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub x: u32,
    pub y: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// Where each column lies within a stored row.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowLayout {
    pub width: usize,
    /// The room for one run: whole vectors, so that no loop has a remainder, with spare places
    /// at the end where a cell from the far edge can stand in as a neighbour.
    pub run: usize,
}

impl RowLayout {
    fn new(width: usize) -> Self {
        Self { width, run: (width / 3 + 2).next_multiple_of(BLOCK) }
    }

    /// The length of a stored row.
    #[inline]
    pub fn stride(self) -> usize {
        2 * self.plane()
    }

    /// The length of a row's heads, or of its tails.
    #[inline]
    pub fn plane(self) -> usize {
        3 * self.run
    }

    /// Where a column lies among the heads, or among the tails.
    #[inline]
    pub fn index(self, x: usize) -> usize {
        x % 3 * self.run + x / 3
    }
}

/// All the cells.
#[derive(Debug)]
pub(super) struct Lattice {
    pub layout: RowLayout,
    pub height: usize,
    /// The [`TURN`] bit of every animal that is waiting for its turn: between steps, all of them.
    pub waiting: i8,
    buffer: Vec<i8>,
    /// Where in the buffer the first cache line, and the first row, begins.
    start: usize,
}

impl Lattice {
    /// A lattice whose cells `next` gives, row by row from the left.
    pub fn from_fn(width: usize, height: usize, mut next: impl FnMut(usize, usize) -> Cell) -> Self {
        let layout = RowLayout::new(width);
        let buffer = vec![0; layout.stride() * height + BLOCK];
        let mut lattice = Self { layout, height, waiting: 0, start: first_line(&buffer), buffer };
        for (y, row) in lattice.stored_mut().chunks_exact_mut(layout.stride()).enumerate() {
            for x in 0..width {
                let Cell { head, tail } = next(x, y);
                (row[layout.index(x)], row[layout.plane() + layout.index(x)]) = (head, tail);
            }
        }
        lattice
    }

    /// Every stored row, padding and all.
    pub fn stored(&self) -> &[i8] {
        &self.buffer[self.start..][..self.layout.stride() * self.height]
    }

    pub fn stored_mut(&mut self) -> &mut [i8] {
        &mut self.buffer[self.start..][..self.layout.stride() * self.height]
    }

    /// The heads of one row, in their runs.
    pub fn heads(&self, y: usize) -> &[i8] {
        &self.stored()[y * self.layout.stride()..][..self.layout.plane()]
    }

    /// One row's cells from left to right.
    pub fn row(&self, y: usize) -> impl Iterator<Item = Cell> {
        (0..self.layout.width).map(move |x| self.get(x, y))
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Cell {
        let [head, tail] = self.indices(x, y);
        Cell { head: self.buffer[head], tail: self.buffer[tail] & !TURN }
    }

    /// Puts something in a cell. An animal takes its turn in the next step.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        let [head, tail] = self.indices(x, y);
        (self.buffer[head], self.buffer[tail]) = (cell.head, cell.tail | self.waiting);
    }

    pub fn bytes_held(&self) -> usize {
        self.buffer.capacity()
    }

    #[inline]
    fn indices(&self, x: usize, y: usize) -> [usize; 2] {
        let head = self.start + y * self.layout.stride() + self.layout.index(x);
        [head, head + self.layout.plane()]
    }
}

/// One plain copy, which like the original starts on a cache line.
impl Clone for Lattice {
    fn clone(&self) -> Self {
        let mut buffer = Vec::with_capacity(self.stored().len() + BLOCK);
        let start = first_line(&buffer);
        buffer.resize(start, 0);
        buffer.extend_from_slice(self.stored());
        Self { buffer, start, ..*self }
    }
}

fn first_line(buffer: &[i8]) -> usize {
    buffer.as_ptr().align_offset(BLOCK).min(BLOCK)
}
