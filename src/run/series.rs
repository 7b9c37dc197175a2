//! The counts of every step of a branch.

use super::Step;
use crate::sim::core::Tally;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

const CHUNK_STEPS: u64 = 1024;
/// Beyond this many thinned chunks, neighbours are merged, so that memory stays bounded.
const MOST_THINNED: usize = 2048;

/// The lowest and highest value of each line over some steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extremes {
    pub low: [u32; 2],
    pub high: [u32; 2],
}

impl Extremes {
    fn of(count: &impl Tally) -> Self {
        Self { low: count.lines(), high: count.lines() }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|line| self.low[line].min(other.low[line])),
            high: [0, 1].map(|line| self.high[line].max(other.high[line])),
        }
    }

    fn covers(self, other: Self) -> bool {
        self.with(other) == self
    }
}

/// Consecutive steps. Branches and clones share the chunks that they have in common.
#[derive(Clone, Serialize, Deserialize)]
struct Chunk<C> {
    start: u64,
    steps: u64,
    extremes: Extremes,
    /// One a step, or none once the chunk has been thinned to its extremes.
    counts: Vec<C>,
}

impl<C: Tally> Chunk<C> {
    fn exact(start: u64, counts: Vec<C>) -> Option<Arc<Self>> {
        let extremes = extremes_of(&counts)?;
        Some(Arc::new(Self { start, steps: counts.len() as u64, extremes, counts }))
    }

    fn thinned(start: u64, steps: u64, extremes: Extremes) -> Arc<Self> {
        Arc::new(Self { start, steps, extremes, counts: Vec::new() })
    }
}

fn extremes_of(counts: &[impl Tally]) -> Option<Extremes> {
    counts.iter().map(Extremes::of).reduce(Extremes::with)
}

/// A count for each step from 0. The latest are exact; older ones keep only their extremes.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Series<C> {
    /// Thinned chunks first, then exact ones, with no gaps.
    chunks: Vec<Arc<Chunk<C>>>,
}

impl<C: Tally> Series<C> {
    pub(super) fn starting_with(count: C) -> Self {
        Self { chunks: Chunk::exact(0, vec![count]).into_iter().collect() }
    }

    /// The last step counted.
    pub fn end(&self) -> Step {
        Step(self.chunks.last().map_or(0, |chunk| chunk.start + chunk.steps - 1))
    }

    /// The first step whose count is still exact.
    pub fn first_exact(&self) -> Step {
        self.chunks.get(self.thinned()).map_or(self.end(), |chunk| Step(chunk.start))
    }

    pub fn at(&self, step: Step) -> Option<C> {
        let chunk = &self.chunks[self.chunk_of(step)];
        chunk.counts.get(usize::try_from(step.0 - chunk.start).ok()?).copied()
    }

    /// The exact counts within `steps`, in order.
    pub fn counts(&self, steps: RangeInclusive<Step>) -> impl Iterator<Item = (Step, C)> {
        let (first, last) = steps.into_inner();
        let chunks = self.chunks[self.chunk_of(first)..].iter();
        let all = chunks.flat_map(|chunk| (chunk.start..).map(Step).zip(chunk.counts.iter().copied()));
        all.skip_while(move |(step, _)| *step < first).take_while(move |(step, _)| *step <= last)
    }

    /// The extremes within `steps`, which is what a graph needs to keep every peak.
    pub fn extremes(&self, steps: RangeInclusive<Step>) -> Option<Extremes> {
        let (first, last) = (steps.start().0, steps.end().min(&self.end()).0);
        if first > last {
            return None;
        }
        let chunks = &self.chunks[self.chunk_of(Step(first))..=self.chunk_of(Step(last))];
        let parts = chunks.iter().filter_map(|chunk| {
            let (from, to) = (first.saturating_sub(chunk.start), (last + 1 - chunk.start).min(chunk.steps));
            if chunk.counts.is_empty() || to - from == chunk.steps {
                Some(chunk.extremes)
            } else {
                extremes_of(&chunk.counts[from as usize..to as usize])
            }
        });
        parts.reduce(Extremes::with)
    }

    /// The corners of one line over `steps`. Each bucket of so many steps gives its lowest and its
    /// highest count, so no peak is lost.
    pub fn outline(&self, line: usize, steps: RangeInclusive<Step>, bucket: u64) -> Vec<(Step, u32)> {
        let (first, last) = (steps.start().0, steps.end().0);
        let mut corners: Vec<(Step, u32)> = Vec::new();
        // Buckets start at multiples of their size, so that a line does not shimmer as it scrolls.
        for start in (first / bucket * bucket..=last).step_by(bucket as usize) {
            let (from, to) = (Step(start.max(first)), Step((start + bucket - 1).min(last)));
            let Some(Extremes { low, high }) = self.extremes(from..=to) else { continue };
            let (low, high) = (low[line], high[line]);
            let is_falling = corners.last().is_some_and(|&(_, before)| before > low.midpoint(high));
            corners.extend(if is_falling { [(from, high), (to, low)] } else { [(from, low), (to, high)] });
        }
        corners.dedup();
        corners
    }

    pub(super) fn push(&mut self, count: C, exact_steps: u64) {
        let open = |chunk: &&mut Arc<Chunk<C>>| !chunk.counts.is_empty() && chunk.steps < CHUNK_STEPS;
        if let Some(chunk) = self.chunks.last_mut().filter(open).map(Arc::make_mut) {
            chunk.counts.push(count);
            chunk.steps += 1;
            chunk.extremes = chunk.extremes.with(Extremes::of(&count));
        } else {
            self.chunks.extend(Chunk::exact(self.end().0 + 1, vec![count]));
            self.thin(exact_steps);
        }
    }

    pub(super) fn correct_last(&mut self, count: C) {
        let Some(chunk) = self.chunks.last_mut().map(Arc::make_mut) else { return };
        if let Some(last) = chunk.counts.last_mut() {
            *last = count;
        }
        chunk.extremes = extremes_of(&chunk.counts).unwrap_or(chunk.extremes.with(Extremes::of(&count)));
    }

    /// A copy that ends at `step`.
    pub(super) fn up_to(&self, step: Step) -> Self {
        let mut chunks = self.chunks[..self.chunk_of(step)].to_vec();
        let last = &self.chunks[chunks.len()];
        let steps = step.0 + 1 - last.start;
        let kept = last.counts.iter().take(steps as usize).copied().collect();
        chunks.push(
            Chunk::exact(last.start, kept)
                .unwrap_or_else(|| Chunk::thinned(last.start, steps, last.extremes)),
        );
        Self { chunks }
    }

    /// Whether `count` is what this series holds for `step`, as far as it still knows.
    pub(super) fn agrees(&self, step: Step, count: C) -> bool {
        let within = || self.chunks[self.chunk_of(step)].extremes.covers(Extremes::of(&count));
        self.at(step).map_or_else(within, |held| held == count)
    }

    /// Whether a series from a save is laid out as all the methods here assume.
    pub(super) fn is_sound(&self) -> bool {
        let mut next = 0;
        let chunks_follow = self.chunks.iter().all(|chunk| {
            let follows = chunk.start == next && (1..1 << 53).contains(&chunk.steps) && next < 1 << 53;
            next = next.saturating_add(chunk.steps);
            let exact = chunk.counts.len() as u64 == chunk.steps
                && extremes_of(&chunk.counts) == Some(chunk.extremes);
            follows && (exact || chunk.counts.is_empty())
        });
        chunks_follow && next > 0 && self.chunks.is_sorted_by_key(|chunk| !chunk.counts.is_empty())
    }

    /// Counts each chunk in full, though branches may share it: an upper bound.
    pub(super) fn bytes_held(&self) -> usize {
        let exact = self.chunks.len() - self.thinned();
        exact * CHUNK_STEPS as usize * size_of::<C>() + self.chunks.len() * 2 * size_of::<Chunk<C>>()
    }

    fn thinned(&self) -> usize {
        self.chunks.partition_point(|chunk| chunk.counts.is_empty())
    }

    fn chunk_of(&self, step: Step) -> usize {
        self.chunks.partition_point(|chunk| chunk.start <= step.0) - 1
    }

    fn thin(&mut self, exact_steps: u64) {
        let (keep_from, mut thinned) = (self.end().0.saturating_sub(exact_steps), self.thinned());
        while let Some(chunk) =
            self.chunks.get_mut(thinned).filter(|chunk| chunk.start + chunk.steps <= keep_from)
        {
            *chunk = Chunk::thinned(chunk.start, chunk.steps, chunk.extremes);
            thinned += 1;
        }
        if thinned > MOST_THINNED {
            // Merging the shortest pair each time keeps the old part evenly resolved.
            let steps_with_next = |index: &usize| self.chunks[*index].steps + self.chunks[index + 1].steps;
            let first = (0..thinned - 1).min_by_key(steps_with_next).unwrap_or(0);
            let (a, b) = (Arc::clone(&self.chunks[first]), self.chunks.remove(first + 1));
            self.chunks[first] = Chunk::thinned(a.start, a.steps + b.steps, a.extremes.with(b.extremes));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::core::Census;

    fn series(steps: u64, exact_steps: u64, prey: impl Fn(u64) -> u32) -> Series<Census> {
        let census = |step| Census { prey: prey(step), ..Census::default() };
        let mut series = Series::starting_with(census(0));
        (1..=steps).for_each(|step| series.push(census(step), exact_steps));
        series
    }

    #[test]
    fn extremes_agree_with_the_counts_across_chunks() {
        let prey = |step: u64| (step * 7919 % 1009) as u32;
        let series = series(5000, 5000, prey);
        for (first, last) in [(0, 0), (5, 1023), (1023, 1024), (700, 4100), (4990, 9000)] {
            let found = series.extremes(Step(first)..=Step(last)).unwrap();
            let values = || (first..=last.min(5000)).map(prey);
            assert_eq!((Some(found.low[0]), Some(found.high[0])), (values().min(), values().max()));
            assert!(series.counts(Step(first)..=Step(last)).map(|(_, count)| count.prey).eq(values()));
        }
        assert_eq!(series.extremes(Step(5001)..=Step(6000)), None);
    }

    #[test]
    fn a_very_long_series_is_bounded_and_keeps_its_peaks() {
        let series = series(3_000_000, 2000, |step| if step == 12_345 { 999 } else { 1 });
        assert!(series.bytes_held() < 400_000, "{}", series.bytes_held());
        assert_eq!(series.extremes(Step(0)..=Step(20_000)).unwrap().high[0], 999);
        assert_eq!(series.extremes(Step(30_000)..=Step(3_000_000)).unwrap().high[0], 1);
        assert!(series.first_exact() <= Step(2_998_000) && series.at(Step(12_345)).is_none());
        assert!(series.is_sound());
    }

    #[test]
    fn a_series_cut_in_its_thinned_part_goes_on_from_there() {
        let mut cut = series(9000, 0, |_| 1).up_to(Step(1500));
        cut.push(Census { prey: 5, ..Census::default() }, 0);
        assert_eq!((cut.end(), cut.at(Step(1501)).map(|count| count.prey)), (Step(1501), Some(5)));
        assert!(cut.is_sound());
    }
}
