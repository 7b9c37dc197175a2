//! Cells by the vector: one in each lane of two vectors of bytes.

use fearless_simd::prelude::*;

/// A vector of cells, each packed as a [`Cell`](super::cell::Cell) is.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Simd> {
    pub heads: S::i8s,
    pub tails: S::i8s,
}

impl<S: Simd> Cells<S> {
    /// These cells, but for `others` where the mask is true.
    #[inline(always)]
    pub fn except(self, mask: S::mask8s, others: Self) -> Self {
        Self { heads: mask.select(others.heads, self.heads), tails: mask.select(others.tails, self.tails) }
    }
}

/// One stored row.
pub(super) struct Row<'a> {
    heads: &'a mut [i8],
    tails: &'a mut [i8],
}

impl<'a> Row<'a> {
    /// Rows made with the same `plane` are known to be as long as each other, which saves the
    /// compiler most of its bounds checks.
    #[inline(always)]
    pub fn new(stored: &'a mut [i8], plane: usize) -> Self {
        let (heads, tails) = stored.split_at_mut(plane);
        Self { heads, tails: &mut tails[..plane] }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Cells<S> {
        Cells {
            heads: S::i8s::from_slice(simd, &self.heads[at..at + S::i8s::LEN]),
            tails: S::i8s::from_slice(simd, &self.tails[at..at + S::i8s::LEN]),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, cells: Cells<S>) {
        cells.heads.store_slice(&mut self.heads[at..at + S::i8s::LEN]);
        cells.tails.store_slice(&mut self.tails[at..at + S::i8s::LEN]);
    }

    /// Stores only the lanes where the mask is true.
    #[inline(always)]
    pub fn store_some<S: Simd>(&mut self, at: usize, mask: S::mask8s, cells: Cells<S>) {
        self.store(at, self.load(cells.heads.token(), at).except(mask, cells));
    }

    /// Asks the memory for a piece of a row further down. As `at` goes over all the heads, the
    /// pieces cover that row's heads and tails.
    #[inline(always)]
    pub fn prefetch(&self, rows_down: usize, at: usize) {
        prefetch_index::prefetch_index(&*self.heads, 2 * (rows_down * self.heads.len() + at));
    }

    #[inline(always)]
    pub fn copy_cell(&mut self, from: usize, to: usize) {
        (self.heads[to], self.tails[to]) = (self.heads[from], self.tails[from]);
    }
}

/// The value where the mask is true, and 0 elsewhere.
#[inline(always)]
pub(super) fn only<S: Simd>(mask: S::mask8s, value: S::i8s) -> S::i8s {
    mask.to_vector() & value
}

/// How many lanes are true.
#[inline(always)]
pub(super) fn count<S: Simd>(mask: S::mask8s) -> u32 {
    mask.to_bitmask().count_ones()
}
