//! How the cells lie in memory.
//!
//! A row is stored as three runs: the cells with x mod 3 = 0, then 1, then 2. The cells of one
//! run and their four neighbours are then five plain slices.

use super::cell::{ANIMAL, Cell, TURN};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The cells in the widest vector, and in a cache line.
const BLOCK: usize = 32;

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
    /// The room for one run: whole vectors, so that no loop has a remainder, and a spare block
    /// in which a cell from the far edge can stand in as a neighbour.
    pub run: usize,
}

impl RowLayout {
    fn new(width: usize) -> Self {
        Self { width, run: width.div_ceil(3).next_multiple_of(BLOCK) + BLOCK }
    }

    /// The length of a stored row.
    #[inline]
    pub fn stride(self) -> usize {
        3 * self.run
    }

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
    pub waiting: i16,
    buffer: Vec<i16>,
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
                row[layout.index(x)] = next(x, y).0;
            }
        }
        lattice
    }

    /// Every stored row, padding and all.
    pub fn stored(&self) -> &[i16] {
        &self.buffer[self.start..][..self.layout.stride() * self.height]
    }

    pub fn stored_mut(&mut self) -> &mut [i16] {
        &mut self.buffer[self.start..][..self.layout.stride() * self.height]
    }

    pub fn stored_row(&self, y: usize) -> &[i16] {
        &self.stored()[y * self.layout.stride()..][..self.layout.stride()]
    }

    /// One row's cells from left to right.
    pub fn row(&self, y: usize) -> impl Iterator<Item = Cell> {
        let (stored, layout) = (self.stored_row(y), self.layout);
        (0..layout.width).map(move |x| Cell(stored[layout.index(x)] & !TURN))
    }

    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Cell {
        Cell(self.buffer[self.index(x, y)] & !TURN)
    }

    /// Puts something in a cell. An animal takes its turn in the next step.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        let index = self.index(x, y);
        self.buffer[index] = if cell.0 & ANIMAL == 0 { cell.0 } else { cell.0 | self.waiting };
    }

    pub fn bytes_held(&self) -> usize {
        self.buffer.capacity() * size_of::<i16>()
    }

    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        self.start + y * self.layout.stride() + self.layout.index(x)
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

fn first_line(buffer: &[i16]) -> usize {
    buffer.as_ptr().align_offset(BLOCK * size_of::<i16>()).min(BLOCK)
}
