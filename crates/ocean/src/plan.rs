//! Rearranges a shuffled order of rows for the cache and for threads, without changing its result.
//!
//! A row's turns touch only that row and the two beside it. So only the order of rows at most two
//! apart matters, and any order that keeps those pairs as they are gives the same ocean.

/// The rows of one pass, sorted into bands that threads can take side by side.
pub(super) struct Plan {
    /// The rows of each band, from about its top to its bottom; then the rows held back.
    rows: Vec<u16>,
    /// For each row, and for one past the last, where in `rows` those that wait for it end.
    ends: Vec<u16>,
}

impl Plan {
    pub fn new(order: &[u16], band_height: usize) -> Self {
        let height = order.len();
        let held_back = height as u16;
        // A row's slot is its own number, or the slot of a row that it must follow if that is later.
        // Rows at a band's edge reach into the next band, so they and their followers are held back.
        let mut earliest: Vec<u16> = (0..held_back).collect();
        for top in (0..height).step_by(band_height) {
            earliest[top] = held_back;
            earliest[(top + band_height).min(height) - 1] = held_back;
        }
        // Two spare slots at each end stand for the wrap: beyond it lie only edge rows, and the
        // one that a row two away must follow is copied there.
        let mut slots = vec![0; height + 4];
        let mut ends = vec![0_u16; height + 1];
        for &y in order {
            let y = usize::from(y);
            let slot = slots[y..y + 5].iter().fold(earliest[y], |latest, &slot| latest.max(slot));
            slots[y + 2] = slot;
            ends[usize::from(slot)] += 1;
            if y == 0 {
                slots[height + 2] = slot;
            } else if y == height - 1 {
                slots[1] = slot;
            }
        }

        // A counting sort by slot, which keeps the order within each.
        let mut taken = 0;
        for end in &mut ends {
            taken += std::mem::replace(end, taken);
        }
        let mut rows = vec![0; height];
        for &y in order {
            let end = &mut ends[usize::from(slots[usize::from(y) + 2])];
            rows[usize::from(*end)] = y;
            *end += 1;
        }
        Self { rows, ends }
    }

    /// The rows of the band from `top` that need nothing outside it.
    pub fn band(&self, top: usize, height: usize) -> &[u16] {
        &self.rows[usize::from(self.ends[top])..usize::from(self.ends[top + height - 1])]
    }

    /// The few rows around the bands' edges, which go last.
    pub fn held_back(&self) -> &[u16] {
        &self.rows[usize::from(self.ends[self.rows.len() - 1])..]
    }
}
