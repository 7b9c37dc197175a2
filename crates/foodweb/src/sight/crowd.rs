//! The places of some species' animals near one band, filed for finding the nearest.
//!
//! The band is cut into strips. Each strip lists, from left to right, all that can be seen from within
//! it, so that one short run of a list holds everything near an animal.

use super::{MARGIN, Nearest, Scene, Window, tree};
use crate::animal::fetch_ahead;
use crate::flora::Set;
use crate::geometry::{FINE, Spot};

/// With more than this in a bucket or so, a tree is quicker than reading runs of them.
const CROWDED: u32 = 48;

#[derive(Default)]
pub(super) struct Crowd {
    window: Window,
    /// With a copy beyond each edge that it can be seen across.
    spots: Vec<Spot>,
    is_tree: bool,
    /// A bucket is 2 to this power wide, and a strip twice as high.
    shift: u32,
    buckets_across: usize,
    /// Where each bucket starts in `filed`, strip by strip.
    starts: Vec<u32>,
    filed: Vec<Spot>,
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

    fn collect(&mut self, Scene { land, bands, .. }: &Scene, species: Set) {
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
                let mut count = self.spots.len();
                self.spots.resize(count + herd.len(), Spot::default());
                let spots = &mut self.spots[..];
                for animal in herd {
                    fetch_ahead(animal);
                    spots[count] = Spot { x: animal.at.x, y: animal.at.y + down };
                    count += usize::from((animal.at.y - first) as u32 <= (last - first) as u32);
                }
                self.spots.truncate(count);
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
        (self.shift, self.buckets_across) = (shift, across);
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
        self.filed.resize(end as usize, Spot::default());
        let filed = &mut self.filed[..];
        for (spot, [upper, lower]) in self.spots.iter().map(|spot| (spot, buckets(spot))) {
            starts[upper] -= 1;
            filed[starts[upper] as usize] = *spot;
            starts[lower] -= u32::from(lower != upper);
            filed[starts[lower] as usize] = *spot;
        }
        true
    }

    /// The nearest to the `eye` of an animal that is `at` a place in the band. One beyond `sight` may be missed.
    #[inline(always)]
    pub fn nearest(&self, at: Spot, eye: Spot, sight: i32) -> Nearest {
        if self.spots.is_empty() {
            return Nearest::NONE;
        }
        if self.is_tree {
            return tree::nearest(&self.spots, eye, sight + MARGIN);
        }
        let strip = ((at.y - self.window.top) >> (self.shift + 1)) as usize * self.buckets_across;
        let bucket = |x: i32| strip + ((x + self.window.reach) >> self.shift) as usize;
        let run = self.starts[bucket(at.x - sight - MARGIN)]..self.starts[bucket(at.x + sight + MARGIN) + 1];
        let run = &self.filed[run.start as usize..run.end as usize];
        run.iter().fold(Nearest::NONE, |nearest, &spot| nearest.or(Nearest::new(eye, spot)))
    }
}
