//! Working memory that each thread keeps from band to band.

use super::hunt::Chase;
use crate::MOST_SPECIES;
use crate::lanes::{Eight, Marks};
use crate::sight::Eyes;
use std::cell::RefCell;

#[derive(Default)]
pub(super) struct Scratch {
    pub marks: [Marks; 2],
    /// For each species of a turn, the cell of each animal that is to eat.
    pub cells: [Vec<Eight>; MOST_SPECIES],
    /// For each cell of a band and one more, 0, or the number of an eater, or a count. It is left all 0 after use.
    pub claims: Vec<u32>,
    /// The cells whose plants were eaten.
    pub eaten: Vec<u32>,
    pub chase: Chase,
    pub eyes: Eyes,
}

impl Scratch {
    /// Makes sure of a claim for each of so many cells, and one more.
    #[inline(always)]
    pub fn make_room_for(&mut self, cells: usize) {
        if self.claims.len() <= cells {
            self.claims.resize(cells + 1, 0);
        }
    }
}

/// `work` must not wait on the thread pool, which could hand this thread another band meanwhile.
#[inline]
pub(super) fn with(work: impl FnOnce(&mut Scratch)) {
    thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
    SCRATCH.with_borrow_mut(work);
}
