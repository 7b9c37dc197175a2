//! The first part of a turn: every band of a species moves, and those who leave one join another.

use super::scratch::{self, Scratch};
use super::{Team, Turn, is_shared};
use crate::Band;
use crate::animal::Animal;
use crate::herd::Herd;
use crate::sight::Scene;
use fearless_simd::dispatch;
use rayon::prelude::*;
use std::hint::select_unpredictable;

/// One band's herd while it moves, and those of it who leave.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossing {
    herd: Herd,
    up: Vec<Animal>,
    down: Vec<Animal>,
    /// To any band that is not next to this one, as over the edge of the world.
    far: Vec<Animal>,
}

impl Crossing {
    pub(super) fn clear(&mut self) {
        self.up.clear();
        self.down.clear();
    }

    pub fn bytes_held(&self) -> usize {
        (self.up.capacity() + self.down.capacity() + self.far.capacity()) * size_of::<Animal>()
    }
}

/// Takes in those who came from the bands on either side.
pub(super) fn arrive(herd: &mut Herd, number: usize, crossings: &[Crossing]) {
    let from_above = number.checked_sub(1).map_or(&[][..], |above| &crossings[above].down);
    let from_below = crossings.get(number + 1).map_or(&[][..], |below| &below.up);
    from_above.iter().chain(from_below).for_each(|&animal| herd.push(animal));
}

impl<const ROOM: usize> Team<'_, ROOM> {
    /// Moves all its animals. Those of its last species who go to a neighbouring band are left in `crossings`.
    pub(super) fn roam(&self, bands: &mut [Band], cells: &[u8], crossings: &mut Vec<Crossing>, count: usize) {
        // Species that eat one another must each see the others where they stood before any of them moved.
        let watches_another = |turn: &Turn| {
            let watched = turn.kind.any_prey.and(turn.kind.hunters);
            turn.kind.looks_about && self.turns().iter().any(|other| watched.has(other.kind.id))
        };
        let herds_of = |band: &Band| Band { herds: band.herds.clone(), roots: Vec::new() };
        let before = (ROOM > 1 && self.turns().iter().any(watches_another))
            .then(|| Vec::from_iter(bands.iter().map(herds_of)));
        for (member, turn) in self.turns().iter().enumerate() {
            turn.roam(bands, before.as_deref(), cells, crossings, count);
            if member + 1 < self.turns().len() {
                for (number, band) in bands.iter_mut().enumerate() {
                    arrive(&mut band.herds[turn.own()], number, crossings);
                }
                crossings.iter_mut().for_each(Crossing::clear);
            }
        }
    }
}

impl Turn<'_> {
    /// Moves a whole species, which sees the others as they are, or else as they were `before`. Those who go to a
    /// neighbouring band are left in `crossings`.
    fn roam(
        &self,
        bands: &mut [Band],
        before: Option<&[Band]>,
        cells: &[u8],
        crossings: &mut Vec<Crossing>,
        count: usize,
    ) {
        let own = self.own();
        // The herds are taken out so that all else can be looked at while they change.
        let exchange = |bands: &mut [Band], crossings: &mut [Crossing]| {
            bands
                .iter_mut()
                .zip(crossings)
                .for_each(|(band, crossing)| std::mem::swap(&mut band.herds[own], &mut crossing.herd));
        };
        crossings.resize_with(bands.len(), Crossing::default);
        exchange(bands, crossings);
        let scene = Scene { level: self.level, land: self.land, cells, bands: before.unwrap_or(bands) };
        let work = |(number, crossing): (usize, &mut Crossing)| {
            if !crossing.herd.is_empty() {
                scratch::with(|scratch| self.roam_band(number, crossing, &scene, scratch));
            }
        };
        if is_shared(self.land, count) {
            crossings.par_iter_mut().enumerate().with_max_len(1).for_each(work);
        } else {
            crossings.iter_mut().enumerate().for_each(work);
        }
        exchange(bands, crossings);
        for crossing in crossings {
            while let Some(animal) = crossing.far.pop() {
                bands[self.land.band_of(animal.at())].herds[own].push(animal);
            }
        }
    }

    fn roam_band(&self, number: usize, crossing: &mut Crossing, scene: &Scene, scratch: &mut Scratch) {
        let (Crossing { herd, up, down, far }, Scratch { marks: [leaving, ..], eyes, .. }) =
            (crossing, scratch);
        let views = match self.kind.looks_about {
            true => eyes.look(scene, number, self.kind, herd, self.keys.blur),
            false => &[],
        };
        match self.kind.needs.moving {
            false => dispatch!(self.level, simd => self.walk::<_, true>(simd, number, herd, views, leaving)),
            true => dispatch!(self.level, simd => self.walk::<_, false>(simd, number, herd, views, leaving)),
        }
        leaving.each(|place| {
            let animal = herd.take(place);
            let band = self.land.band_of(animal.at());
            let near = select_unpredictable(band < number, &mut *up, &mut *down);
            if band.abs_diff(number) == 1 { near } else { &mut *far }.push(animal);
        });
    }
}
