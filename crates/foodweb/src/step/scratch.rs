//! Working memory that each thread keeps from band to band.

use crate::animal::{Animal, fetch_ahead};
use crate::sight::Eyes;
use std::cell::RefCell;

/// Places in a herd.
#[derive(Default)]
pub(super) struct Picked(Vec<u32>);

impl Picked {
    /// The places of the animals that pass a test. The answers are gathered as bits, so that neither a branch
    /// nor an address waits on one: chance decides most of them, and the processor would guess wrong.
    #[inline(always)]
    pub fn pick(&mut self, herd: &[Animal], test: impl Fn(&Animal) -> bool) -> &[u32] {
        self.0.clear();
        for (some, chunk) in herd.chunks(64).zip(0..) {
            let mut passed = some.iter().fold(0_u64, |bits, animal| {
                fetch_ahead(animal);
                2 * bits + u64::from(test(animal))
            });
            passed = passed.reverse_bits() >> (64 - some.len());
            self.0.extend((0..passed.count_ones()).map(|_| {
                let place = 64 * chunk + passed.trailing_zeros();
                passed &= passed - 1;
                place
            }));
        }
        &self.0
    }
}

/// An animal in the same cell as one that would eat it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Quarry {
    pub cell: u32,
    pub id: u64,
    pub species: u8,
    pub place: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub picked: Picked,
    /// For each cell of a band, 0 or one more than an animal's place. It is left all 0 after use.
    pub claims: Vec<u32>,
    /// For each hunter, the claim that its own replaced, which chains the hunters of a cell.
    pub earlier: Vec<u32>,
    pub quarry: Vec<Quarry>,
    /// The rank and the place of each hunter in a cell.
    pub rivals: Vec<(u64, u32)>,
    /// The species and the place of each animal that was caught.
    pub caught: Vec<(u8, u32)>,
    pub cells: Vec<u32>,
    pub eyes: Eyes,
}

/// `work` must not wait on the thread pool, which could hand this thread another band meanwhile.
#[inline]
pub(super) fn with(work: impl FnOnce(&mut Scratch)) {
    thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
    SCRATCH.with_borrow_mut(work);
}
