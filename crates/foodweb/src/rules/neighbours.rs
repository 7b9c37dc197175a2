//! Places filed in square buckets, for finding all that are within a distance of another.

use crate::geometry::{CELL, Spot};
use crate::land::Land;
use std::ops::Range;

/// Things, each at a place. The buckets depend only on the land, the distance, and how many there are.
pub(crate) struct Neighbours<T> {
    /// Bucket by bucket, in rows.
    pub filed: Vec<(Spot, T)>,
    /// Where each bucket starts.
    starts: Vec<u32>,
    /// A bucket's side is 2 to this power.
    shift: u32,
    across: usize,
    extent: Spot,
    wraps: bool,
}

impl<T: Copy> Neighbours<T> {
    /// For searches of about this `distance`.
    pub fn new(land: &Land, things: &[(Spot, T)], distance: i32) -> Self {
        // Empty buckets cost time too, so there are no more than about two for each thing.
        let sparse = (land.cells() / (2 * things.len()).max(1)).isqrt() as i32 * CELL;
        let (shift, extent) =
            ((distance.max(sparse).max(CELL / 4) as u32).next_power_of_two().ilog2(), land.extent());
        let [across, down] = [extent.x, extent.y].map(|side| ((side - 1) >> shift) as usize + 1);
        let bucket = |spot: Spot| (spot.y >> shift) as usize * across + (spot.x >> shift) as usize;
        let mut starts = vec![0_u32; across * down + 1];
        things.iter().for_each(|&(spot, _)| starts[bucket(spot)] += 1);
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut filed = things.to_vec();
        for &thing in things {
            let start = &mut starts[bucket(thing.0)];
            *start -= 1;
            filed[*start as usize] = thing;
        }
        Self { filed, starts, shift, across, extent, wraps: land.wraps }
    }

    /// Puts each bucket in an order that owes nothing to the order in which its things came.
    pub fn sort_by_key(&mut self, key: impl Fn(&T) -> u64) {
        for &[start, end] in self.starts.array_windows() {
            self.filed[start as usize..end as usize].sort_unstable_by_key(|(_, thing)| key(thing));
        }
    }

    /// Visits runs of `filed` that hold, once each, all that are within a distance of a place, and some others.
    #[inline(always)]
    pub fn each_run(&self, at: Spot, distance: i32, mut visit: impl FnMut(Range<usize>)) {
        let (columns, rows) =
            (self.spans(at.x, distance, self.extent.x), self.spans(at.y, distance, self.extent.y));
        let run = |row: usize, span: &Range<usize>| {
            self.starts[row * self.across + span.start] as usize
                ..self.starts[row * self.across + span.end] as usize
        };
        for span in rows {
            for row in span {
                visit(run(row, &columns[0]));
                if !columns[1].is_empty() {
                    visit(run(row, &columns[1]));
                }
            }
        }
    }

    /// The buckets along one side that are within a distance of a coordinate: this side of an edge, and beyond it.
    #[inline(always)]
    fn spans(&self, middle: i32, distance: i32, side: i32) -> [Range<usize>; 2] {
        let (low, high) = (middle - distance, middle + distance);
        let span = |low: i32, high: i32| {
            (low.max(0) >> self.shift) as usize..(high.min(side - 1) >> self.shift) as usize + 1
        };
        if !self.wraps || (low >= 0 && high < side) {
            return [span(low, high), 0..0];
        }
        let [first, last] = if low < 0 {
            [span(0, high), span(low + side, side)]
        } else {
            [span(0, high - side), span(low, side)]
        };
        if first.end >= last.start { [span(0, side), 0..0] } else { [first, last] }
    }
}
