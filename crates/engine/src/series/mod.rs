//! The figures of every step of a branch.

mod chunk;
mod columns;
mod csv;
mod stored;
#[cfg(test)]
mod tests;

pub use chunk::Extremes;
pub use columns::{Column, ColumnKind, Columns};
pub use csv::{CsvLayout, SeriesCsv};

use crate::moment::Step;
use chunk::Chunk;
use serde::Serialize;
use std::ops::RangeInclusive;
use std::sync::Arc;

const CHUNK_STEPS: u64 = 1024;
/// Beyond this many thinned chunks, neighbours are merged, so that memory stays bounded.
const MOST_THINNED: usize = 2048;

/// A row of figures for each step from 0. The latest are exact; older ones keep only their extremes.
/// A row from before a column was added is shorter.
#[derive(Clone, Serialize)]
pub struct Series {
    /// Thinned chunks first, then exact ones, with no gaps.
    chunks: Vec<Arc<Chunk>>,
    /// As they are at the last step.
    columns: Arc<Columns>,
    /// The step from which the seasons have been those of the columns.
    #[serde(skip_serializing_if = "is_the_start")]
    seasons_since: Step,
}

fn is_the_start(step: &Step) -> bool {
    *step == Step(0)
}

impl Series {
    pub(crate) fn starting_with(columns: Columns, row: &[u32]) -> Self {
        Self {
            chunks: Vec::from_iter(Chunk::exact(0, row.len(), row).map(Arc::new)),
            columns: columns.into(),
            seasons_since: Step(0),
        }
    }

    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    pub(crate) fn describe(&mut self, columns: Columns) {
        let steps = |columns: &Columns| columns.seasons.iter().map(|(_, steps)| *steps).collect::<Vec<_>>();
        self.seasons_since = if steps(&columns) == steps(&self.columns) {
            self.seasons_since.min(self.end())
        } else {
            self.end()
        };
        self.columns = columns.into();
    }

    pub fn seasons_since(&self) -> Step {
        self.seasons_since
    }

    /// The last step counted.
    pub fn end(&self) -> Step {
        Step(self.chunks.last().map_or(0, |chunk| chunk.start + chunk.steps - 1))
    }

    /// The first step whose row is still exact.
    pub fn first_exact(&self) -> Step {
        self.chunks.get(self.thinned()).map_or(self.end(), |chunk| Step(chunk.start))
    }

    pub fn at(&self, step: Step) -> Option<&[u32]> {
        let chunk = &self.chunks[self.chunk_of(step)];
        chunk.rows().nth(usize::try_from(step.0 - chunk.start).ok()?)
    }

    /// The exact rows within `steps`, in order.
    pub fn rows(&self, steps: RangeInclusive<Step>) -> impl Iterator<Item = (Step, &[u32])> {
        let (first, last) = steps.into_inner();
        let chunks = self.chunks[self.chunk_of(first)..].iter();
        let all = chunks.flat_map(|chunk| (chunk.start..).map(Step).zip(chunk.rows()));
        all.skip_while(move |(step, _)| *step < first).take_while(move |(step, _)| *step <= last)
    }

    /// A column's extremes within `steps`, which is what a graph needs to keep every peak.
    pub fn extremes(&self, column: usize, steps: RangeInclusive<Step>) -> Option<Extremes> {
        let (first, last) = (steps.start().0, steps.end().min(&self.end()).0);
        if first > last {
            return None;
        }
        let chunks = &self.chunks[self.chunk_of(Step(first))..=self.chunk_of(Step(last))];
        let parts = chunks.iter().filter_map(|chunk| {
            let (from, to) = (first.saturating_sub(chunk.start), (last + 1 - chunk.start).min(chunk.steps));
            if !chunk.is_exact() || to - from == chunk.steps {
                return Some(chunk.extremes_of(column));
            }
            let rows = chunk.rows().skip(from as usize).take((to - from) as usize);
            rows.map(|row| Extremes::of(figure(row, column))).reduce(Extremes::with)
        });
        parts.reduce(Extremes::with)
    }

    /// The first step from which a column has been 0 until the end of `steps`, if it was ever more in them.
    pub fn empty_since(&self, column: usize, steps: RangeInclusive<Step>) -> Option<Step> {
        let lived_since =
            |step| self.extremes(column, Step(step)..=*steps.end()).is_some_and(|all| all.high > 0);
        // Halving keeps this quick however long ago it was.
        let (mut alive, mut gone) =
            (Some(steps.start().0).filter(|&first| lived_since(first))?, steps.end().0);
        while alive + 1 < gone {
            let middle = alive.midpoint(gone);
            *if lived_since(middle) { &mut alive } else { &mut gone } = middle;
        }
        Some(Step(gone))
    }

    /// The corners of one column's line over `steps`. Each bucket of so many steps gives its lowest and its
    /// highest count, so no peak is lost.
    pub fn outline(&self, column: usize, steps: RangeInclusive<Step>, bucket: u64) -> Vec<(Step, u32)> {
        let (first, last) = (steps.start().0, steps.end().0);
        let mut corners: Vec<(Step, u32)> = Vec::new();
        // Buckets start at multiples of their size, so that a line does not shimmer as it scrolls.
        for start in (first / bucket * bucket..=last).step_by(bucket as usize) {
            let (from, to) = (Step(start.max(first)), Step((start + bucket - 1).min(last)));
            let Some(Extremes { low, high }) = self.extremes(column, from..=to) else { continue };
            let is_falling = corners.last().is_some_and(|&(_, before)| before > low.midpoint(high));
            corners.extend(if is_falling { [(from, high), (to, low)] } else { [(from, low), (to, high)] });
        }
        corners.dedup();
        corners
    }

    /// Adds the next step, and thins all but about the latest `exact_figures`.
    pub(crate) fn push(&mut self, row: &[u32], exact_figures: u64) {
        let has_room =
            |chunk: &Chunk| chunk.is_exact() && chunk.steps < CHUNK_STEPS && chunk.width() == row.len();
        if let Some(chunk) = self.chunks.last_mut().filter(|chunk| has_room(chunk)) {
            Arc::make_mut(chunk).push(row);
        } else {
            let start = self.chunks.last().map_or(0, |chunk| chunk.start + chunk.steps);
            self.chunks.extend(Chunk::exact(start, row.len(), row).map(Arc::new));
            self.thin(exact_figures / row.len() as u64);
        }
    }

    /// Replaces the last row.
    pub fn correct_last(&mut self, row: &[u32]) {
        if let Some(last) = self.chunks.pop_if(|last| last.is_exact()) {
            self.chunks.extend(last.first(last.steps - 1).map(Arc::new));
            self.push(row, u64::MAX);
        } else if let Some(last) = self.chunks.last_mut() {
            Arc::make_mut(last).take_in(row);
        }
    }

    /// A copy that ends at `step`.
    pub(crate) fn up_to(&self, step: Step) -> Self {
        let mut chunks = self.chunks[..self.chunk_of(step)].to_vec();
        let last = &self.chunks[chunks.len()];
        chunks.extend(last.first(step.0 + 1 - last.start).map(Arc::new));
        Self { chunks, columns: Arc::clone(&self.columns), seasons_since: self.seasons_since }
    }

    /// Whether `row` is what this series holds for `step`, as far as it still knows.
    pub(crate) fn agrees(&self, step: Step, row: &[u32]) -> bool {
        let mut known = self.chunks[self.chunk_of(step)].extremes.iter().zip(row);
        let within = || known.all(|(extremes, figure)| (extremes.low..=extremes.high).contains(figure));
        self.at(step).map_or_else(within, |held| held == row)
    }

    /// Whether a series from a save is laid out as all the methods here assume.
    pub(crate) fn is_sound(&self) -> bool {
        let mut next = 0;
        let chunks_follow = self.chunks.iter().all(|chunk| {
            let follows = chunk.start == next && (1..1 << 53).contains(&chunk.steps) && next < 1 << 53;
            next = next.saturating_add(chunk.steps);
            follows
        });
        chunks_follow
            && next > 0
            && self.chunks.is_sorted_by_key(|chunk| chunk.is_exact())
            && self.columns.is_sound()
    }

    /// Counts each chunk in full, though branches may share it: an upper bound.
    pub(crate) fn bytes_held(&self) -> usize {
        let (exact, width) = (self.chunks.len() - self.thinned(), self.columns.list.len());
        let each = size_of::<Chunk>() + width * size_of::<Extremes>() + 32;
        exact * CHUNK_STEPS as usize * width * size_of::<u32>() + self.chunks.len() * each
    }

    fn thinned(&self) -> usize {
        self.chunks.partition_point(|chunk| !chunk.is_exact())
    }

    fn chunk_of(&self, step: Step) -> usize {
        self.chunks.partition_point(|chunk| chunk.start <= step.0) - 1
    }

    fn thin(&mut self, exact_steps: u64) {
        let (keep_from, mut thinned) = (self.end().0.saturating_sub(exact_steps), self.thinned());
        while let Some(chunk) =
            self.chunks.get_mut(thinned).filter(|chunk| chunk.start + chunk.steps <= keep_from)
        {
            *chunk = Arc::new(chunk.thinned());
            thinned += 1;
        }
        if thinned > MOST_THINNED {
            // Merging the shortest pair each time keeps the old part evenly resolved.
            let steps_with_next = |index: &usize| self.chunks[*index].steps + self.chunks[index + 1].steps;
            let first = (0..thinned - 1).min_by_key(steps_with_next).unwrap_or(0);
            let next = self.chunks.remove(first + 1);
            self.chunks[first] = Arc::new(self.chunks[first].joined(&next));
        }
    }
}

/// A row's figure in `column`, which is 0 if the column came later.
#[inline]
pub fn figure(row: &[u32], column: usize) -> u32 {
    row.get(column).copied().unwrap_or(0)
}
