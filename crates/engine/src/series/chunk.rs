//! Consecutive steps of a series, exact or thinned.

use super::stored::StoredChunk;
use serde::{Deserialize, Serialize};

/// The lowest and highest figure of one column over some steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extremes {
    pub low: u32,
    pub high: u32,
}

impl Extremes {
    pub(super) fn of(figure: u32) -> Self {
        Self { low: figure, high: figure }
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// Branches and clones share the chunks that they have in common.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "StoredChunk", into = "StoredChunk")]
pub(super) struct Chunk {
    pub start: u64,
    pub steps: u64,
    /// One for each column that there was then. A later column reads as 0.
    pub extremes: Vec<Extremes>,
    /// A row a step, end to end, or none once the chunk has been thinned to its extremes.
    pub rows: Vec<u32>,
}

impl Chunk {
    /// None if there are no rows.
    pub fn exact(start: u64, width: usize, rows: &[u32]) -> Option<Self> {
        let extremes = rows.get(..width).filter(|_| width > 0)?.iter().copied().map(Extremes::of).collect();
        let mut chunk = Self { start, steps: 0, extremes, rows: Vec::with_capacity(rows.len()) };
        rows.chunks_exact(width).for_each(|row| chunk.push(row));
        Some(chunk)
    }

    pub fn width(&self) -> usize {
        self.extremes.len()
    }

    pub fn is_exact(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn push(&mut self, row: &[u32]) {
        self.rows.extend_from_slice(row);
        self.steps += 1;
        self.take_in(row);
    }

    /// Widens the extremes to hold `row`.
    pub fn take_in(&mut self, row: &[u32]) {
        for (extremes, &figure) in self.extremes.iter_mut().zip(row) {
            *extremes = extremes.with(Extremes::of(figure));
        }
    }

    /// Its exact rows, if it still has them.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, u32> {
        self.rows.chunks_exact(self.width())
    }

    pub fn extremes_of(&self, column: usize) -> Extremes {
        self.extremes.get(column).copied().unwrap_or_default()
    }

    /// A copy of its first `steps`, unless that is none.
    pub fn first(&self, steps: u64) -> Option<Self> {
        if self.is_exact() {
            Self::exact(self.start, self.width(), &self.rows[..steps as usize * self.width()])
        } else {
            (steps > 0).then(|| Self { steps, ..self.thinned() })
        }
    }

    pub fn thinned(&self) -> Self {
        Self { start: self.start, steps: self.steps, extremes: self.extremes.clone(), rows: Vec::new() }
    }

    /// One thinned chunk for this and the `next`.
    pub fn joined(&self, next: &Self) -> Self {
        let both = |column| self.extremes_of(column).with(next.extremes_of(column));
        let extremes = (0..next.width()).map(both).collect();
        Self { start: self.start, steps: self.steps + next.steps, extremes, rows: Vec::new() }
    }
}
