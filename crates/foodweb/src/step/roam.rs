//! The first part of a turn: each animal steers, goes forward and pays.

use super::scratch::{self, Scratch};
use super::{Turn, is_shared};
use crate::Band;
use crate::animal::{Animal, Herd, MILLION, STRIDE_SHIFT, fetch_ahead, fit};
use crate::geometry::{CELL, Heading, Spot, fine};
use crate::sight::{Aim, Eyes, Scene};
use rayon::prelude::*;
use std::hint::select_unpredictable;

/// The animals that a short loop takes at a time.
const FEW: usize = 64;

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
    fit(herd, from_above.len() + from_below.len());
    herd.extend_from_slice(from_above);
    herd.extend_from_slice(from_below);
}

impl Turn<'_> {
    /// Moves a whole species. Those who go to a neighbouring band are left in `crossings`.
    pub(super) fn roam(&self, bands: &mut [Band], cells: &[u8], crossings: &mut Vec<Crossing>, count: usize) {
        let own = self.rule.id.index();
        // The herds are taken out so that all else can be looked at while they change.
        let exchange = |bands: &mut [Band], crossings: &mut [Crossing]| {
            bands
                .iter_mut()
                .zip(crossings)
                .for_each(|(band, crossing)| std::mem::swap(&mut band.herds[own], &mut crossing.herd));
        };
        crossings.resize_with(bands.len(), Crossing::default);
        exchange(bands, crossings);
        let scene = Scene { land: self.land, cells, bands };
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
                let herd = &mut bands[self.land.band_of(animal.at)].herds[own];
                fit(herd, 1);
                herd.push(animal);
            }
        }
    }

    fn roam_band(&self, number: usize, crossing: &mut Crossing, scene: &Scene, scratch: &mut Scratch) {
        let (Crossing { herd, up, down, far }, Scratch { picked, eyes, .. }) = (crossing, scratch);
        if self.rule.looks_about() {
            eyes.open(scene, number, self.rule, herd);
            self.go_seeing(herd, eyes);
        } else if self.land.has_obstacles() || self.rule.costs != [0.0; 2] || self.rule.busy > 1 {
            herd.iter_mut().for_each(|animal| self.go(animal, None));
        } else {
            self.go_freely(herd);
        }
        if self.land.bands() == 1 {
            return;
        }
        for &place in picked.pick(herd, |animal| self.land.band_of(animal.at) != number).iter().rev() {
            let animal = herd.swap_remove(place as usize);
            let band = self.land.band_of(animal.at);
            let near = select_unpredictable(band < number, &mut *up, &mut *down);
            if band.abs_diff(number) == 1 { near } else { &mut *far }.push(animal);
        }
    }

    /// The move of animals that see nothing, where nothing is in the way and none rests. Short loops over a few
    /// at a time let the processor overlap more of them than one long loop would.
    #[inline(never)]
    fn go_freely(&self, herd: &mut [Animal]) {
        let (upkeep, land) = (self.rule.upkeep, self.land);
        for some in herd.chunks_mut(FEW) {
            some.iter_mut().for_each(|animal| self.wander(animal));
            for animal in some {
                fetch_ahead(animal);
                animal.at = land.wrapped(animal.at + self.compass.way(animal.heading, animal.speed));
                (animal.busy, animal.stride) = (0, (animal.speed >> STRIDE_SHIFT) as u16);
                animal.age = animal.age.wrapping_add(1);
                animal.energy -= upkeep;
            }
        }
    }

    /// In three short loops, for the same reason.
    #[inline(never)]
    fn go_seeing(&self, herd: &mut [Animal], eyes: &Eyes) {
        let mut aims = [None; FEW];
        for some in herd.chunks_mut(FEW) {
            for (animal, aim) in some.iter().zip(&mut aims) {
                fetch_ahead(animal);
                let draw = (animal.draw(self.keys.wander) >> 32) as u32;
                *aim = eyes.aim(animal, draw).map(|aim| (aim, animal.heading));
            }
            for (aim, heading) in aims[..some.len()].iter_mut().flatten() {
                *heading =
                    select_unpredictable(aim.way == Spot::default(), *heading, self.compass.heading(aim.way));
            }
            some.iter_mut().zip(&aims).for_each(|(animal, aim)| self.go(animal, *aim));
        }
    }

    #[inline(always)]
    fn wander(&self, animal: &mut Animal) {
        let draw = animal.draw(self.keys.wander);
        let difference = i64::from(draw as u16) - i64::from((draw >> 16) as u16);
        animal.heading = animal.heading.turned(((difference * self.rule.turn + (1 << 15)) >> 16) as i32);
    }

    #[inline(always)]
    fn go(&self, animal: &mut Animal, aim: Option<(Aim, Heading)>) {
        fetch_ahead(animal);
        let rule = self.rule;
        animal.age = animal.age.wrapping_add(1);
        animal.busy = animal.busy.saturating_sub(1);
        animal.energy -=
            rule.upkeep + rule.costs[0] * animal.speed as f32 + rule.costs[1] * animal.sight as f32;
        if animal.busy > 0 {
            animal.stride = 0;
            return;
        }
        if aim.is_some_and(|(aim, heading)| self.steer(animal, aim, heading)) {
            return;
        }
        self.wander(animal);
        match self.land.travel(animal.at, self.compass.way(animal.heading, animal.speed)) {
            Some(end) => (animal.at, animal.stride) = (end, (animal.speed >> STRIDE_SHIFT) as u16),
            None => (animal.heading, animal.stride) = (animal.heading.reversed(), 0),
        }
    }

    /// Goes from danger or towards food. False if the way is barred, so that it wanders instead of
    /// pressing against the rock until it starves.
    #[inline(always)]
    fn steer(&self, animal: &mut Animal, Aim { way, is_food }: Aim, heading: Heading) -> bool {
        let arrives = is_food & (way.length_squared() <= (fine(animal.speed) as u64).pow(2));
        let distance =
            ((way.length_squared() as i64 as f32).sqrt() * (MILLION as f32 / CELL as f32)) as i32 as u32;
        let onward = (self.compass.way(heading, animal.speed), animal.speed);
        let (way, length) = select_unpredictable(arrives, (way, distance), onward);
        let Some(end) = self.land.travel(animal.at, way) else { return false };
        (animal.at, animal.heading, animal.stride) = (end, heading, (length >> STRIDE_SHIFT) as u16);
        true
    }
}
