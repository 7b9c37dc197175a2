//! Working memory that each thread keeps from band to band.

use super::hunt::Chase;
use crate::MOST_SPECIES;
use crate::lanes::{Eight, Marks};
use crate::rules::MeetingScratch;
use crate::sight::Eyes;
use std::cell::RefCell;

/// Lists that are kept so as not to be allocated again. Only `claims` means anything between uses.
#[derive(Default)]
pub(super) struct Scratch {
    pub marks: [Marks; 3],
    /// For each species of a turn, the cell of each animal that is to eat.
    pub cells: [Vec<Eight>; MOST_SPECIES],
    /// For each cell of a band and one more, 0, or the number of an eater, or a count. It is left all 0 after use.
    pub claims: Vec<u32>,
    /// The cells whose plants were eaten.
    pub eaten: Vec<u32>,
    pub chase: Chase,
    pub eyes: Eyes,
    pub meeting: MeetingScratch,
    /// For each animal of a herd, the While rules that hold for it.
    pub sets: Vec<u64>,
    pub changes: Vec<super::when::Change>,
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

/// As [`with`], for work that needs only some marks.
pub(crate) fn with_marks(work: impl FnOnce(&mut Marks)) {
    with(|scratch| work(&mut scratch.marks[0]));
}
