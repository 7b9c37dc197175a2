//! The cells near one band that hold food, a bit each, so that a row is searched in a few instructions.

use super::{BLUR, Nearest, Scene, Window};
use crate::flora::Set;
use crate::geometry::{CELL, FINE, Spot};

/// The cells kept beyond the left and right edges. It is more than the longest sight, and a whole word.
const BORDER: usize = 64;

/// The plants that can be seen from one band.
#[derive(Default)]
pub(super) struct Pasture {
    /// Row by row. Empty if the animal eats no plant.
    bits: Vec<u8>,
    row_bytes: usize,
    first_row: i32,
    /// One row with its borders, a byte for each cell.
    flags: Vec<u8>,
}

/// How many rows from an eye's own the centre of a cell can be, and be within reach.
#[inline(always)]
fn rows_within(reach: i32) -> i32 {
    (reach + CELL / 2) >> FINE
}

impl Pasture {
    pub fn gather(&mut self, Scene { land, cells, .. }: &Scene, window: Window, plants: Set) {
        self.bits.clear();
        if plants.is_empty() {
            return;
        }
        // An eye may be just outside the band.
        let (rows, width, height) = (rows_within(window.reach) + 1, land.width, land.height as i32);
        self.row_bytes = (width + 2 * BORDER).div_ceil(8) + 2;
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

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bits.is_empty()
    }

    /// The centre of the food cell that is nearest to the `eye` of an animal in the band. If there is none
    /// within its `sight`, this gives some place beyond.
    #[inline(always)]
    pub fn nearest(&self, eye: Spot, sight: i32) -> Nearest {
        let mut best = self.nearest_in_row(eye, 0);
        for away in 1..=rows_within(sight + BLUR) {
            let least = (away * CELL - CELL / 2) as u64;
            // Reading the first rows is quicker than deciding whether to.
            if away > 1 && best >> 16 < least * least {
                break;
            }
            best = best.min(self.nearest_in_row(eye, -away)).min(self.nearest_in_row(eye, away));
        }
        Nearest::new(
            eye,
            Spot::centre_of(eye.column() + i32::from(best as i8), eye.row() + i32::from((best >> 8) as i8)),
        )
    }

    /// Its squared distance, and then a byte each for the rows and the columns from the eye's cell to it.
    #[inline(always)]
    fn nearest_in_row(&self, eye: Spot, down: i32) -> u64 {
        let start = (eye.row() + down - self.first_row) as usize * self.row_bytes;
        // At least 57 cells from this one on, the first in the lowest bit.
        let from = |cell: usize| {
            let bytes = self.bits[start + cell / 8..].first_chunk().copied().unwrap_or_default();
            u64::from_le_bytes(bytes) >> (cell % 8)
        };
        let own = (BORDER as i32 + eye.column()) as usize;
        let right = from(own).trailing_zeros() as i32;
        let left = -1 - (from(own - 56) << 8).leading_zeros() as i32;
        let off = eye - Spot::centre_of(eye.column(), eye.row());
        let across = std::hint::select_unpredictable(off.x - left * CELL < right * CELL - off.x, left, right);
        let squared = i64::from(across * CELL - off.x).pow(2) + i64::from(down * CELL - off.y).pow(2);
        (squared as u64) << 16 | u64::from(down as u8) << 8 | u64::from(across as u8)
    }
}
