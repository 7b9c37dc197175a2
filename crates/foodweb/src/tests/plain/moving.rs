//! An animal turns, goes forward and pays.

use super::arithmetic::{draw, fine, heading_of, rounded, way};
use super::{Cell, Creature, Plain};
use crate::animal::Animal;
use crate::chance::Keys;
use crate::geometry::{CELL, Heading, Spot};
use crate::{SpeciesId, Trait, energy};
use engine::cull::Rounding;

/// An animal judges distances from a point up to half this far from itself each way.
const BLUR: i32 = CELL / 64;

impl Plain {
    /// All of a level move at once, so each sees the others where they stood.
    pub(super) fn all_move_and_pay(&mut self, level: &[SpeciesId], keys: Keys) {
        let moved: Vec<_> =
            self.of_level(level).into_iter().map(|own| (own.species, self.moved(own, keys))).collect();
        for (species, mut animal) in moved {
            let creature = Creature { species, animal };
            let (own, [speed, sight]) = (
                self.settings(&creature),
                [Trait::Speed, Trait::Sight].map(|which| self.ruled(&creature, which)),
            );
            let [speed_cost, sight_cost] = [own.speed_cost, own.sight_cost].map(|cost| (cost / 1e6) as f32);
            let cost = own.upkeep as f32 + speed as f32 * speed_cost + sight as f32 * sight_cost;
            animal.energy = self.energy_after(&animal, -cost, animal.id_low);
            animal.age += 1;
            animal.dose = (f64::from(animal.dose) * (1.0 - own.toxin_loss.0 / 100.0)) as f32;
            self.poison[1] += f64::from(creature.animal.dose) - f64::from(animal.dose);
            self.put(species, animal);
        }
    }

    /// A change that is tiny beside the energy is rounded up in some steps and down in others.
    pub(super) fn energy_after(&self, animal: &Animal, change: f32, salt: u32) -> f32 {
        match self.web.land.rounding == Rounding::Carried && animal.energy > change.abs() * energy::COARSE {
            true => energy::changed(animal.energy, change, animal.age, salt),
            false => animal.energy + change,
        }
    }

    /// It rests after a meal; else it flees or seeks, if it sees a reason and the way is free; else it wanders.
    fn moved(&self, own @ Creature { mut animal, .. }: Creature, keys: Keys) -> Animal {
        (animal.busy, animal.gait.stride) = (animal.busy.saturating_sub(1).min(self.settings(&own).rest), 0);
        if animal.busy > 0 {
            return animal;
        }
        self.steered(&own, animal, keys).unwrap_or_else(|| self.wandered(&own, animal, keys))
    }

    /// It turns away from the nearest animal in sight that eats it, or else towards the nearest food in sight. It
    /// goes forward by its speed, and no further than the food.
    fn steered(&self, own: &Creature, mut animal: Animal, keys: Keys) -> Option<Animal> {
        let (at, sight, speed) =
            (animal.at(), fine(self.ruled(own, Trait::Sight)), fine(self.ruled(own, Trait::Speed)));
        let blur = draw(keys.blur, animal.id_low) as i32;
        let eye = at
            + Spot { x: ((blur & (BLUR - 1)) - BLUR / 2) | 1, y: ((blur >> 16 & (BLUR - 1)) - BLUR / 2) | 1 };
        let nearest_in_sight = |things: Vec<Spot>| {
            let nearest = things
                .into_iter()
                .min_by_key(|&own| ((own - eye).length_squared().to_bits(), own.y as u32, own.x as u32));
            nearest.filter(|&own| (own - at).length_squared() <= sight as f32 * sight as f32)
        };
        let food = || {
            let mut food = self.places_of(|prey| self.eats(own, prey));
            food.extend(self.nearest_plant(own, eye));
            food
        };
        if sight == 0 {
            return None;
        }
        let danger = nearest_in_sight(self.places_of(|other| self.may_eat(other, own.species)));
        let aim = match danger {
            Some(hunter) if hunter == at => eye - at,
            Some(hunter) => at - hunter,
            None => nearest_in_sight(food())? - at,
        };
        let distance = aim.length_squared().sqrt();
        let (way, stride) = if danger.is_none() && distance <= speed as f32 {
            (aim, rounded(distance))
        } else {
            let scale = speed as f32 / distance.max(1.0);
            (Spot { x: rounded(aim.x as f32 * scale), y: rounded(aim.y as f32 * scale) }, speed)
        };
        animal.move_to(self.land.travel(at, way, self.grounds(self.form(own)))?, stride);
        if aim != Spot::default() {
            animal.gait.heading = heading_of(aim);
        }
        Some(animal)
    }

    /// Its heading changes by the difference of two uniform draws. If its way is barred it stays, and turns round.
    fn wandered(&self, own: &Creature, mut animal: Animal, keys: Keys) -> Animal {
        let (draws, speed) = (draw(keys.wander, animal.id_low), fine(self.ruled(own, Trait::Speed)));
        let turn = ((draws & 0xffff) as i32 - (draws >> 16) as i32) as f32
            * (self.settings(own).turn / 360.0) as f32;
        animal.gait.heading = Heading(animal.gait.heading.0.wrapping_add(rounded(turn) as u16));
        match self.land.travel(animal.at(), way(animal.gait.heading, speed), self.grounds(self.form(own))) {
            Some(end) => animal.move_to(end, speed),
            None => animal.gait.heading.0 ^= 1 << 15,
        }
        animal
    }

    /// Where the animals of some species are seen.
    fn places_of(&self, is_wanted: impl Fn(SpeciesId) -> bool) -> Vec<Spot> {
        let animals = self.creatures.values().filter(|own| is_wanted(own.species));
        animals.flat_map(|own| self.images_of(own.animal.at())).collect()
    }

    /// The centre of the nearest cell with a plant that the `eater` eats. The blur favours no side, so a tie may go
    /// to the same one each time: down before up, and right before left.
    fn nearest_plant(&self, eater: &Creature, eye: Spot) -> Option<Spot> {
        let is_food = |cell: &Cell| matches!(cell, Cell::Plant(plant) if self.eats(eater, *plant));
        let (cells, width) =
            ((0..).zip(&self.cells).filter(|(_, cell)| is_food(cell)), self.land.width as i32);
        let centres = cells.flat_map(|(cell, _)| self.images_of(Spot::centre_of(cell % width, cell / width)));
        centres.min_by_key(|&centre| {
            let squared = i64::from(centre.x - eye.x).pow(2) + i64::from(centre.y - eye.y).pow(2);
            (squared, (centre.row() - eye.row()) as u8, (centre.column() - eye.column()) as u8)
        })
    }

    /// A place, and the same as it is seen across each edge that wraps.
    pub(super) fn images_of(&self, place: Spot) -> impl Iterator<Item = Spot> {
        let (laps, extent) = (if self.land.wraps { -1..=1 } else { 0..=0 }, self.land.extent());
        laps.clone().flat_map(move |down| {
            laps.clone().map(move |across| place + Spot { x: across * extent.x, y: down * extent.y })
        })
    }
}
