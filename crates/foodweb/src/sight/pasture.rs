//! The cells near one band that hold food, a bit each, so that a row is searched in a few instructions.

use super::{MARGIN, Nearest, Scene, Window};
use crate::flora::Set;
use crate::geometry::{CELL, FINE, Spot};

/// The cells kept beyond the left and right edges. It is more than the longest sight, and a whole word.
const BORDER: usize = 64;

#[derive(Default)]
pub(super) struct Pasture {
    /// Row by row. Empty if the animal eats no plant.
    bits: Vec<u8>,
    row_bytes: usize,
    first_row: i32,
    /// One row with its borders, a byte for each cell.
    flags: Vec<u8>,
}

/// How many rows away the centre of a cell can be, and be within reach.
fn rows_within(reach: i32) -> i32 {
    (reach + CELL / 2) >> FINE
}

impl Pasture {
    pub fn gather(&mut self, Scene { land, cells, .. }: &Scene, window: Window, plants: Set) {
        self.bits.clear();
        if plants.is_empty() {
            return;
        }
        let (rows, width, height) = (rows_within(window.reach), land.width, land.height as i32);
        self.row_bytes = (width + 2 * BORDER).div_ceil(8) + 1;
        self.first_row = (window.top >> FINE) - rows;
        for y in self.first_row..(window.bottom >> FINE) + rows {
            self.flags.clear();
            self.flags.resize(8 * self.row_bytes, 0);
            if land.wraps || (0..height).contains(&y) {
                let row = &cells[y.rem_euclid(height) as usize * width..][..width];
                for plant in plants.iter() {
                    self.flags[BORDER..]
                        .iter_mut()
                        .zip(row)
                        .for_each(|(flag, &cell)| *flag |= u8::from(cell == plant.0));
                }
            }
            for beyond in (0..=rows as usize).filter(|_| land.wraps) {
                self.flags[BORDER + width + beyond] = self.flags[BORDER + beyond];
                self.flags[BORDER - 1 - beyond] = self.flags[BORDER + width - 1 - beyond];
            }
            // The product gathers the lowest bits of eight bytes into the highest byte.
            let packed = |eight: &[u8; 8]| {
                (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            };
            self.bits.extend(self.flags.as_chunks().0.iter().map(packed));
        }
    }

    /// The centre of the food cell that is nearest to the `eye` of an animal that is `at` a place in the band.
    /// One beyond `sight` may be missed.
    #[inline(always)]
    pub fn nearest(&self, at: Spot, eye: Spot, sight: i32) -> Nearest {
        if self.bits.is_empty() {
            return Nearest::NONE;
        }
        let (column, row, rows) = (at.column(), at.row(), rows_within(sight + MARGIN));
        let mut best = self.nearest_in_row(column, row, eye, rows);
        for away in 1..=rows {
            let least = (away * CELL - CELL / 2 - MARGIN) as u64;
            // Reading the first rows is quicker than deciding whether to.
            if away > 1 && best.distance_squared() < least * least {
                break;
            }
            best = best.or(self.nearest_in_row(column, row - away, eye, rows));
            best = best.or(self.nearest_in_row(column, row + away, eye, rows));
        }
        best
    }

    #[inline(always)]
    fn nearest_in_row(&self, column: i32, row: i32, eye: Spot, columns: i32) -> Nearest {
        let start = (row - self.first_row) as usize * self.row_bytes;
        // At least 57 cells from this one on, the first in the lowest bit.
        let from = |cell: usize| {
            let bytes = self.bits[start + cell / 8..].first_chunk().copied().unwrap_or_default();
            u64::from_le_bytes(bytes) >> (cell % 8)
        };
        let own = BORDER + column as usize;
        let right = from(own).trailing_zeros() as i32;
        let left = (from(own - 56) << 8).leading_zeros() as i32 + 1;
        let (to_left, to_right) = (Spot::centre_of(column - left, row), Spot::centre_of(column + right, row));
        let is_left = eye.x - to_left.x < to_right.x - eye.x;
        let (away, spot) = std::hint::select_unpredictable(is_left, (left, to_left), (right, to_right));
        std::hint::select_unpredictable(away <= columns, Nearest::new(eye, spot), Nearest::NONE)
    }
}
