//! What the animals of one band can see: the nearest danger, or else the nearest food.

mod crowd;
mod pasture;
mod tree;

use crate::animal::Field;
use crate::chance::Key;
use crate::geometry::{CELL, Spot, fine};
use crate::herd::Herd;
use crate::land::Land;
use crate::lanes::{Eight, Ints, LANES, Marks, Mask, Spots, real, spot_in};
use crate::prepared::AnimalKind;
use crate::traits::MILLION;
use crate::{Band, Trait};
use crowd::Crowd;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use pasture::Pasture;
use std::collections::BTreeSet;

/// An animal judges distances from a point up to half this far from itself each way, drawn afresh each step.
/// Grazers stand on the centres of cells, so exact ties are common, and a fixed choice would make them drift.
const BLUR: i32 = CELL / 64;
/// How far beyond its sight the blur could make a thing seem the nearest.
const MARGIN: i32 = 2 * BLUR;
/// Out of sight of any place in any world.
const NOWHERE: Spot = Spot { x: -(1 << 30), y: -(1 << 30) };

/// Everything but the species that is moving.
pub(crate) struct Scene<'a> {
    pub level: Level,
    pub land: &'a Land,
    pub cells: &'a [u8],
    pub bands: &'a [Band],
}

/// A band, and how far beyond it any of its animals can see.
#[derive(Clone, Copy, Default)]
struct Window {
    top: i32,
    bottom: i32,
    reach: i32,
}

/// The nearest thing so far: its squared distance, then its place, so that no order of search decides a tie.
#[derive(Clone, Copy)]
struct Nearest(u128);

impl Nearest {
    const NONE: Self = Self::at(f32::MAX, NOWHERE);

    #[inline(always)]
    const fn at(distance_squared: f32, Spot { x, y }: Spot) -> Self {
        Self((distance_squared.to_bits() as u128) << 64 | (y as u32 as u128) << 32 | x as u32 as u128)
    }

    #[inline(always)]
    fn new(eye: Spot, thing: Spot) -> Self {
        Self::at((thing - eye).length_squared(), thing)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        std::hint::select_unpredictable(other.0 < self.0, other, self)
    }

    #[inline(always)]
    fn distance_squared(self) -> f32 {
        f32::from_bits((self.0 >> 64) as u32)
    }

    #[inline(always)]
    fn spot(self) -> Spot {
        Spot { x: self.0 as i32, y: (self.0 >> 32) as i32 }
    }
}

/// What eight animals look from, and the nearest things that they found, which may be out of sight.
#[derive(Clone, Copy, Default)]
pub(crate) struct View {
    eye: [Eight; 2],
    sight: Eight,
    danger: [Eight; 2],
    food: [Eight; 2],
}

/// Where eight animals mean to go.
pub(crate) struct Aims<S: Simd> {
    /// Zero for one that sees nothing.
    pub way: Spots<S>,
    pub sees: Mask<S>,
    /// If not, the way ends at food.
    pub flees: Mask<S>,
}

impl View {
    /// Which of the animals `at` these places have these `things` in sight.
    #[inline(always)]
    fn sees<S: Simd>(&self, simd: S, at: Spots<S>, things: &[Eight; 2]) -> Mask<S> {
        let sight = real(Ints::load_array_ref(simd, &self.sight));
        Spots::load(simd, things).minus(at).length_squared().simd_le(sight * sight) & sight.simd_gt(0.0)
    }

    #[inline(always)]
    pub fn aims<S: Simd>(&self, simd: S, at: Spots<S>) -> Aims<S> {
        let flees = self.sees(simd, at, &self.danger);
        let sees = flees | self.sees(simd, at, &self.food);
        let away = at.minus(Spots::load(simd, &self.danger));
        // From a hunter on the very spot, any way will do.
        let away = Spots::load(simd, &self.eye).minus(at).or_else(away.is_zero(), away);
        let way = away.or_else(flees, Spots::load(simd, &self.food).minus(at));
        Aims { way: way.or_else(sees, at.minus(at)), sees, flees }
    }
}

/// The working memory for what one herd sees.
#[derive(Default)]
pub(crate) struct Eyes {
    hunters: Crowd,
    prey: Crowd,
    plants: Pasture,
    views: Vec<View>,
    /// For each block, in millionths. Empty unless rules may have changed them.
    sights: Vec<Eight>,
    /// Those who see no danger.
    calm: Marks,
}

impl Eyes {
    /// A view for each block of this herd, which is in the band with this number.
    pub fn look(
        &mut self,
        scene: &Scene,
        number: usize,
        kind: &AnimalKind,
        herd: &Herd,
        blur: Key,
    ) -> &[View] {
        let [top, bottom] = [number, number + 1]
            .map(|band| (band << scene.land.band_shift).min(scene.land.height) as i32 * CELL);
        let sight_at = |place| {
            kind.at(herd, place).traits[Trait::Sight as usize]
                .of(Trait::Sight, herd.word(place, Field::Sight))
        };
        self.sights.clear();
        if kind.needs.moving {
            self.sights.resize(herd.blocks().len(), [0; LANES]);
            self.sights.as_flattened_mut()[..herd.len()]
                .iter_mut()
                .enumerate()
                .for_each(|(place, sight)| *sight = sight_at(place) as i32);
        }
        let keenest = match kind.varies[Trait::Sight as usize] || kind.needs.moving {
            true => (0..herd.len()).map(sight_at).max().unwrap_or(0),
            false => kind.usual[Trait::Sight as usize],
        };
        // With one to spare for rounding.
        let reach = (u64::from(keenest) * CELL as u64 / u64::from(MILLION)) as i32 + 1 + MARGIN;
        let window = Window { top, bottom, reach };
        self.hunters.gather(scene, window, kind.hunters);
        self.views.resize(herd.blocks().len(), View::default());
        dispatch!(scene.level, simd => self.look_for_danger(simd, herd, blur));
        let diet_at = |place| [kind.at(herd, place).prey, kind.at(herd, place).plants];
        let mut diets = BTreeSet::new();
        (0..if kind.needs.choosing { herd.len() } else { 0 })
            .for_each(|place| _ = diets.insert(diet_at(place)));
        let is_shared = diets.len() < 2;
        for diet @ [prey, plants] in
            diets.iter().copied().chain(diets.is_empty().then_some([kind.prey, kind.plants]))
        {
            self.prey.gather(scene, window, prey);
            self.plants.gather(scene, window, plants);
            dispatch!(scene.level, simd => self.look_for_food(simd, |place| is_shared || diet_at(place) == diet));
        }
        &self.views
    }

    #[inline(always)]
    fn look_for_danger<S: Simd>(&mut self, simd: S, herd: &Herd, blur: Key) {
        let Self { hunters, views, calm, sights: altered, .. } = self;
        let views = &mut views[..];
        let sights = herd.column(Field::Sight);
        for (index, (block, view)) in herd.blocks().iter().zip(&mut *views).enumerate() {
            block.fetch_all_ahead();
            let draws = blur.draws(block.load(simd, Field::IdLow));
            let off = Spots {
                x: ((draws & (BLUR - 1)) - BLUR / 2) | 1,
                y: ((draws >> 16 & (BLUR - 1)) - BLUR / 2) | 1,
            };
            let sight = match altered.get(index) {
                Some(eight) => Ints::load_array_ref(simd, eight),
                None => sights.load(simd, index),
            };
            let (eye, sight) = (block.spots(simd).plus(off).to_arrays(), fine(sight).to_array());
            let nowhere = [[NOWHERE.x; LANES], [NOWHERE.y; LANES]];
            *view = View { eye, sight, danger: nowhere, food: nowhere };
        }
        for place in 0..if hunters.is_empty() { 0 } else { herd.len() } {
            let (view, lane) = (&mut views[place / LANES], place % LANES);
            let Spot { x, y } = hunters.nearest(simd, spot_in(&view.eye, lane), view.sight[lane]).spot();
            (view.danger[0][lane], view.danger[1][lane]) = (x, y);
        }
        for ((block, view), calm) in herd.blocks().iter().zip(&*views).zip(calm.open(herd.len())) {
            *calm = !view.sees(simd, block.spots(simd), &view.danger).to_bitmask() as u8;
        }
    }

    /// For those who see no danger, and whose food is what has been gathered.
    #[inline(always)]
    fn look_for_food<S: Simd>(&mut self, simd: S, has_this_diet: impl Fn(usize) -> bool) {
        let Self { prey, plants, views, calm, .. } = self;
        calm.each(
            #[inline(always)]
            |place| {
                if !has_this_diet(place) {
                    return;
                }
                let (view, lane) = (&mut views[place / LANES], place % LANES);
                let (eye, sight) = (spot_in(&view.eye, lane), view.sight[lane]);
                let mut food = Nearest::NONE;
                if !prey.is_empty() {
                    food = prey.nearest(simd, eye, sight);
                }
                if !plants.is_empty() {
                    food = food.or(plants.nearest(eye, sight));
                }
                (view.food[0][lane], view.food[1][lane]) = (food.spot().x, food.spot().y);
            },
        );
    }
}
