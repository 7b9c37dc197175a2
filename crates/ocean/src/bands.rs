//! Rearranges a shuffled order of rows for the cache and for threads, without changing its result.
//!
//! A row's turns touch only that row and the two beside it. So only the order of rows at most two
//! apart matters, and any order that keeps those pairs as they are gives the same ocean.

use std::ops::Range;

/// The rows of one band in one pass. It needs no other band's plan, so each thread makes its own.
pub(super) struct Plan {
    /// The rows that need nothing outside the band, from about its top to its bottom.
    pub rows: Vec<u16>,
    /// The few around its edges, by their places in the shuffled order. They go once every band is done.
    pub held_back: Vec<u16>,
}

impl Plan {
    pub fn new(order: &[u16], band: Range<usize>) -> Self {
        let (top, height) = (band.start, band.len());
        let [above, below] = [top + order.len() - 1, band.end].map(|y| y % order.len());
        // Writing every place and keeping only some avoids a branch that cannot be predicted.
        let (mut places, mut count) = (vec![0_u16; order.len()], 0);
        for (place, &y) in order.iter().enumerate() {
            let y = usize::from(y);
            places[count] = place as u16;
            count += usize::from((y.wrapping_sub(top) < height) | (y == above) | (y == below));
        }

        // A row's slot is its own number in the band, or the slot of a row that it must follow if that is later.
        // Rows at an edge reach into the next band, so they and their followers are held back.
        let late = height as u16;
        // With two more at each end, for the rows beyond the band.
        let mut slots = vec![0; height + 4];
        let mut ends = vec![0_u16; height];
        let (mut free, mut held_back) = (Vec::with_capacity(height), Vec::new());
        for &place in &places[..count] {
            let y = order[usize::from(place)];
            let row = usize::from(y).wrapping_sub(top);
            if row < height {
                let earliest = if row == 0 || row == height - 1 { late } else { row as u16 };
                let slot = slots[row..row + 5].iter().fold(earliest, |latest, &slot| latest.max(slot));
                slots[row + 2] = slot;
                if slot == late {
                    held_back.push(place);
                } else {
                    ends[usize::from(slot)] += 1;
                    free.push((y, slot));
                }
            }
            if usize::from(y) == above {
                slots[1] = late;
            }
            if usize::from(y) == below {
                slots[height + 2] = late;
            }
        }

        // A counting sort by slot, which keeps the order within each.
        let mut taken = 0;
        for end in &mut ends {
            taken += std::mem::replace(end, taken);
        }
        let mut rows = vec![0; free.len()];
        for (y, slot) in free {
            let end = &mut ends[usize::from(slot)];
            rows[usize::from(*end)] = y;
            *end += 1;
        }
        Self { rows, held_back }
    }
}
