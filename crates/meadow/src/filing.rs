//! Keeps the cells in step with commands, at a cost that does not grow with a long script of them.

use super::cells::Cells;
use super::{Animal, Grid};
use std::sync::OnceLock;

/// One edit shifts half of all the occupants. About this many cost as much as sorting them afresh.
const MOST_EDITS: u32 = 64;

/// The animals' cells, or nothing while they wait to be sorted for whoever looks next.
#[derive(Clone, Default)]
pub struct Filing {
    cells: OnceLock<Cells>,
    edits: u32,
}

impl From<Cells> for Filing {
    fn from(cells: Cells) -> Self {
        Self { cells: cells.into(), edits: 0 }
    }
}

impl Filing {
    pub fn cells(&self, animals: &[Animal], grid: Grid) -> &Cells {
        // Sorting comes before the lock is taken: a thread that waits on its pool takes up other jobs, and one
        // of those may look at this meadow too.
        self.cells.get().unwrap_or_else(|| {
            let cells = Cells::of(animals, grid);
            self.cells.get_or_init(|| cells)
        })
    }

    /// Follows a change to one animal, or after many gives up until the next look.
    pub fn edit(&mut self, change: impl FnOnce(&mut Cells)) {
        match self.cells.get_mut() {
            Some(cells) if self.edits < MOST_EDITS => {
                change(cells);
                self.edits += 1;
            }
            _ => *self = Self::default(),
        }
    }
}
