//! What the animals of one band can see: the nearest danger, or else the nearest food.

mod crowd;
mod pasture;
mod tree;

use crate::animal::Animal;
use crate::geometry::{CELL, Spot, fine};
use crate::land::Land;
use crate::rules::AnimalRule;
use crate::{Band, Trait};
use crowd::Crowd;
use pasture::Pasture;

/// An animal judges distances from a point up to half this far from itself each way, drawn afresh each step.
/// Grazers stand on the centres of cells, so exact ties are common, and a fixed choice would make them drift.
const BLUR: i32 = CELL / 64;
/// How far beyond its sight the blur could make a thing seem the nearest.
const MARGIN: i32 = 2 * BLUR;

/// Everything but the species that is moving.
pub(crate) struct Scene<'a> {
    pub land: &'a Land,
    pub cells: &'a [u8],
    pub bands: &'a [Band],
}

/// Where an animal means to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aim {
    pub way: Spot,
    /// If so, it stops where the way ends.
    pub is_food: bool,
}

/// A band, and how far beyond it any of its animals can see.
#[derive(Clone, Copy, Default)]
struct Window {
    top: i32,
    bottom: i32,
    reach: i32,
}

/// The nearest thing so far: its squared distance, then its place, so that no order of search decides a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Nearest(u128);

impl Nearest {
    const NONE: Self = Self(u128::MAX);

    #[inline(always)]
    fn new(eye: Spot, thing: Spot) -> Self {
        let place = u64::from(thing.x as u32) | u64::from(thing.y as u32) << 32;
        Self(u128::from((thing - eye).length_squared()) << 64 | u128::from(place))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        std::hint::select_unpredictable(other.0 < self.0, other, self)
    }

    #[inline(always)]
    fn distance_squared(self) -> u64 {
        (self.0 >> 64) as u64
    }

    /// The way to it, if it is within `sight`.
    #[inline(always)]
    fn way(self, from: Spot, sight: i32) -> Option<Spot> {
        let way = Spot { x: self.0 as i32, y: (self.0 >> 32) as i32 } - from;
        ((self != Self::NONE) & (way.length_squared() <= (sight as u64).pow(2))).then_some(way)
    }
}

#[derive(Default)]
pub(crate) struct Eyes {
    hunters: Crowd,
    prey: Crowd,
    plants: Pasture,
}

impl Eyes {
    /// Takes in all that this herd, in the band with this number, might see.
    pub fn open(&mut self, scene: &Scene, number: usize, rule: &AnimalRule, herd: &[Animal]) {
        let [top, bottom] = [number, number + 1]
            .map(|band| (band << scene.land.band_shift).min(scene.land.height) as i32 * CELL);
        let keenest = match rule.varies[Trait::Sight as usize] {
            true => herd.iter().map(|animal| animal.sight).max().unwrap_or(0),
            false => rule.usual[Trait::Sight as usize],
        };
        let reach = fine(keenest) + MARGIN;
        let window = Window { top, bottom, reach };
        self.hunters.gather(scene, window, rule.hunters);
        self.prey.gather(scene, window, rule.prey);
        self.plants.gather(scene, window, rule.plants);
    }

    #[inline(always)]
    pub fn aim(&self, animal: &Animal, draw: u32) -> Option<Aim> {
        if animal.sight == 0 {
            return None;
        }
        let offset = |bits: u32| ((bits as i32 & (BLUR - 1)) - BLUR / 2) | 1;
        let blur = Spot { x: offset(draw), y: offset(draw >> 16) };
        let (eye, sight) = (animal.at + blur, fine(animal.sight));
        if let Some(way) = self.hunters.nearest(animal.at, eye, sight).way(animal.at, sight) {
            return Some(Aim {
                way: if way == Spot::default() { blur } else { Spot::default() - way },
                is_food: false,
            });
        }
        let food = self.prey.nearest(animal.at, eye, sight).or(self.plants.nearest(animal.at, eye, sight));
        food.way(animal.at, sight).map(|way| Aim { way, is_food: true })
    }
}
