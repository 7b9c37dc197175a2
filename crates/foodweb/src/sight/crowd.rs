//! The places of some species' animals near one band, filed for finding the nearest.
//!
//! The band is cut into strips. Each strip lists, from left to right, all that can be seen from within
//! it, so that one short run of a list holds everything near an animal.

use super::{BLUR, MARGIN, NOWHERE, Nearest, Scene, Window, tree};
use crate::animal::Field;
use crate::flora::Set;
use crate::geometry::{FINE, Spot};
use crate::lanes::{Ints, LANES, Marks, Spots};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

/// With more than this in a bucket or so, a tree is quicker than reading runs of them.
const CROWDED: u32 = 48;

/// The animals that can be seen from one band.
#[derive(Default)]
pub(super) struct Crowd {
    window: Window,
    /// With a copy beyond each edge that it can be seen across.
    spots: Vec<Spot>,
    is_tree: bool,
    /// A bucket is 2 to this power wide, and a strip twice as high.
    shift: u32,
    buckets_across: usize,
    last_strip: i32,
    /// Where each bucket starts in `filed`, strip by strip.
    starts: Vec<u32>,
    /// Across and down, with enough after them for a search to start at any.
    filed: [Vec<i32>; 2],
    near: Marks,
}

impl Crowd {
    pub fn gather(&mut self, scene: &Scene, window: Window, species: Set) {
        self.window = window;
        self.spots.clear();
        if !species.is_empty() {
            self.collect(scene, species);
        }
        if !self.spots.is_empty() {
            self.is_tree = !self.file(scene.land.extent().x);
            if self.is_tree {
                tree::arrange(&mut self.spots);
            }
        }
    }

    fn collect(&mut self, Scene { level, land, bands, .. }: &Scene, species: Set) {
        let (Window { top, bottom, reach }, extent) = (self.window, land.extent());
        let laps: &[i32] = if land.wraps { &[-1, 0, 1] } else { &[0] };
        for lap in laps {
            let down = lap * extent.y;
            let (first, last) = ((top - reach - down).max(0), (bottom + reach - down).min(extent.y - 1));
            if first > last {
                continue;
            }
            let near = &bands[land.band_of(Spot { x: 0, y: first })..=land.band_of(Spot { x: 0, y: last })];
            for herd in near.iter().flat_map(|band| species.iter().map(|id| &band.herds[id.index()])) {
                dispatch!(*level, simd => {
                    for (block, near) in herd.blocks().iter().zip(self.near.open(herd.len())) {
                        block.fetch_ahead(Field::Y);
                        let y = block.load(simd, Field::Y);
                        *near = (y.simd_ge(first) & y.simd_le(last)).to_bitmask() as u8;
                    }
                });
                self.near.each(|place| self.spots.push(herd.at(place) + Spot { x: 0, y: down }));
            }
        }
        for place in (0..self.spots.len()).filter(|_| land.wraps) {
            let Spot { x, y } = self.spots[place];
            if x <= reach {
                self.spots.push(Spot { x: x + extent.x, y });
            }
            if x >= extent.x - reach {
                self.spots.push(Spot { x: x - extent.x, y });
            }
        }
    }

    /// Files the spots by strip and bucket, unless they are too crowded for that to pay.
    fn file(&mut self, width: i32) -> bool {
        let Window { top, bottom, reach } = self.window;
        // A strip is at least twice the reach, so that a spot is seen from two strips at most.
        let shift = (reach as u32).next_power_of_two().ilog2().max(FINE + 1);
        let (across, strips) =
            (((width + 2 * reach) >> shift) as usize + 1, ((bottom - 1 - top) >> (shift + 1)) + 1);
        (self.shift, self.buckets_across, self.last_strip) = (shift, across, strips - 1);
        let buckets = move |spot: &Spot| {
            let strip = |y: i32| ((y - top) >> (shift + 1)).min(strips - 1).max(0) as usize;
            let along = ((spot.x + reach) >> shift) as usize;
            [strip(spot.y - reach) * across + along, strip(spot.y + reach) * across + along]
        };
        self.starts.clear();
        self.starts.resize(across * strips as usize + 1, 0);
        let starts = &mut self.starts[..];
        for [upper, lower] in self.spots.iter().map(buckets) {
            starts[upper] += 1;
            starts[lower] += u32::from(lower != upper);
        }
        let (mut end, mut fullest) = (0, 0);
        for start in starts.iter_mut() {
            fullest = fullest.max(*start);
            end += *start;
            *start = end;
        }
        if fullest > CROWDED {
            return false;
        }
        let [xs, ys] = &mut self.filed;
        for (filed, nowhere) in [(&mut *xs, NOWHERE.x), (&mut *ys, NOWHERE.y)] {
            filed.resize(end as usize + 2 * LANES, 0);
            filed[end as usize..].fill(nowhere);
        }
        let (xs, ys) = (&mut xs[..], &mut ys[..]);
        for (spot, [upper, lower]) in self.spots.iter().map(|spot| (spot, buckets(spot))) {
            starts[upper] -= 1;
            (xs[starts[upper] as usize], ys[starts[upper] as usize]) = (spot.x, spot.y);
            starts[lower] -= u32::from(lower != upper);
            (xs[starts[lower] as usize], ys[starts[lower] as usize]) = (spot.x, spot.y);
        }
        true
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.spots.is_empty()
    }

    /// The nearest to the `eye` of an animal in the band. One beyond its `sight` may be missed.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, eye: Spot, sight: i32) -> Nearest {
        if self.is_tree {
            return tree::nearest(&self.spots, eye, sight + MARGIN);
        }
        let strip = ((eye.y - self.window.top) >> (self.shift + 1)).min(self.last_strip).max(0);
        let bucket =
            |x: i32| strip as usize * self.buckets_across + ((x + self.window.reach) >> self.shift) as usize;
        let mut start = self.starts[bucket(eye.x - sight - BLUR)] as usize;
        let end = self.starts[bucket(eye.x + sight + BLUR) + 1] as usize;
        let eyes = Spots { x: Ints::splat(simd, eye.x), y: Ints::splat(simd, eye.y) };
        let mut best = Nearest::NONE;
        // Reading on past the run does no harm, and most runs then take one round.
        loop {
            let (xs, ys) =
                (&self.filed[0][start..start + 2 * LANES], &self.filed[1][start..start + 2 * LANES]);
            let (first, second) =
                (distances(simd, eyes, xs, ys), distances(simd, eyes, &xs[LANES..], &ys[LANES..]));
            let least = first.min(second).reduce_min();
            let mut tied = first.simd_eq(least).to_bitmask() | second.simd_eq(least).to_bitmask() << LANES;
            while tied != 0 {
                let place = tied.trailing_zeros() as usize % (2 * LANES);
                best =
                    best.or(Nearest::at(f32::from_bits(least as u32), Spot { x: xs[place], y: ys[place] }));
                tied &= tied - 1;
            }
            start += 2 * LANES;
            if start >= end {
                return best;
            }
        }
    }
}

/// The bits of the squared distances to the first eight, which are in the same order as the distances.
#[inline(always)]
fn distances<S: Simd>(simd: S, eyes: Spots<S>, xs: &[i32], ys: &[i32]) -> Ints<S> {
    let spots = Spots { x: Ints::from_slice(simd, &xs[..LANES]), y: Ints::from_slice(simd, &ys[..LANES]) };
    spots.minus(eyes).length_squared().bitcast()
}
