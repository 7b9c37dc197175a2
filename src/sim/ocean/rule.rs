//! One animal's turn, for a whole vector of animals at once and with no branch.

use super::cell::{AGE, ANIMAL, ENERGY, FISH, HUNGER, KIND, MOST_ENERGY, OLDEST, ONE_HUNGER, SHARK, TURN};
use super::chance::CHOICE_BITS;
use super::{OceanSettings, SharkRule};
use crate::sim::core::Events;
use fearless_simd::prelude::*;

/// Whose turns a pass over the ocean holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Movers {
    All,
    Fish,
    Sharks,
}

/// The settings of one pass, in the units of a packed cell.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub shark_rule: SharkRule,
    /// A cell is due a turn if these bits of it equal `due`.
    pub due_bits: i16,
    due: i16,
    fish_breed: i16,
    shark_breed: i16,
    starve: i16,
    meal_energy: i16,
    breed_energy: i16,
}

impl Rule {
    /// `waiting` is the [`TURN`] bit of the animals that have not yet had this step's turn.
    pub fn new(settings: &OceanSettings, movers: Movers, waiting: i16) -> Self {
        let (kind_bits, kind) = match movers {
            Movers::All => (ANIMAL, ANIMAL),
            Movers::Fish => (KIND, FISH),
            Movers::Sharks => (KIND, SHARK),
        };
        Self {
            shark_rule: settings.shark_rule,
            due_bits: kind_bits | TURN,
            due: kind | waiting,
            fish_breed: settings.fish_breed as i16,
            shark_breed: settings.shark_breed as i16,
            starve: settings.starve as i16 * ONE_HUNGER,
            meal_energy: settings.meal_energy as i16,
            breed_energy: settings.breed_energy as i16,
        }
    }

    /// Gives a turn to each animal in `here` that is due one by the lane's `due_bits`, and
    /// returns the new contents of its cell and of the four in `near`: up, down, left, right.
    #[inline(always)]
    pub fn turn<S: Simd, const BY_ENERGY: bool>(
        &self,
        here: S::i16s,
        near: [S::i16s; 4],
        due_bits: S::i16s,
        roll: S::u16s,
        tallies: &mut Tallies<S>,
    ) -> (S::i16s, [S::i16s; 4]) {
        let due = (here & due_bits).simd_eq(self.due);
        let shark = here.simd_lt(0);
        let eats = due & shark & near[0].max(near[1]).max(near[2].max(near[3])).simd_ge(FISH);
        let fasts = due & shark & !eats;
        let life = if BY_ENERGY {
            self.by_energy::<S>(here, shark, eats)
        } else {
            self.by_timer::<S>(here, shark, eats)
        };
        let dies = fasts & life.exhausted;

        // A shark that eats looks for fish, and the others for water. No cell is of kind -1.
        let sought = only::<S>(eats, splat::<S>(here, FISH)) | (!due | dies).to_vector();
        let (moves, towards) = choose::<S>(near, sought, roll);
        let breeds = moves & life.ripe;

        let mover = breeds.select(life.parent, life.grown);
        let left_behind =
            (moves | dies).select(only::<S>(breeds, life.newborn), due.select(life.grown, here));
        tallies.born -= breeds.to_vector();
        tallies.sharks_born -= (breeds & shark).to_vector();
        tallies.eaten -= eats.to_vector();
        tallies.starved -= dies.to_vector();
        let near = [
            towards[0].select(mover, near[0]),
            towards[1].select(mover, near[1]),
            towards[2].select(mover, near[2]),
            towards[3].select(mover, near[3]),
        ];
        (left_behind, near)
    }

    /// Fish and sharks both breed by age, and sharks count the turns since a meal.
    #[inline(always)]
    fn by_timer<S: Simd>(&self, here: S::i16s, shark: S::mask16s, eats: S::mask16s) -> Life<S> {
        let (aged, age) = older::<S>(here);
        let grown = eats.select(aged & !HUNGER, aged + only::<S>(shark, splat::<S>(here, ONE_HUNGER)));
        let too_young =
            shark.select(splat::<S>(here, self.shark_breed - 2), splat::<S>(here, self.fish_breed - 2));
        Life {
            grown,
            exhausted: (here & HUNGER).simd_gt(self.starve - 2 * ONE_HUNGER),
            ripe: age.simd_gt(too_young),
            parent: grown & !AGE,
            newborn: aged & (KIND | TURN),
        }
    }

    /// Fish breed by age, and sharks by the energy that meals give and other turns take.
    #[inline(always)]
    fn by_energy<S: Simd>(&self, here: S::i16s, shark: S::mask16s, eats: S::mask16s) -> Life<S> {
        let (aged, age) = older::<S>(here);
        let blank = (here ^ TURN) & (KIND | TURN);
        let change = eats.select(splat::<S>(here, self.meal_energy), splat::<S>(here, -1));
        let energy = ((here & ENERGY) + change).min(MOST_ENERGY as i16);
        let gift = energy >> 1;
        Life {
            grown: shark.select(blank | energy, aged),
            exhausted: energy.simd_eq(0),
            ripe: shark.select(energy.simd_gt(self.breed_energy - 1), age.simd_gt(self.fish_breed - 2)),
            parent: blank | only::<S>(shark, energy - gift),
            newborn: blank | only::<S>(shark, gift),
        }
    }
}

/// What a turn makes of an animal, wherever it goes.
struct Life<S: Simd> {
    /// The animal after a turn in which it does not breed.
    grown: S::i16s,
    /// Whether a shark that finds no meal dies.
    exhausted: S::mask16s,
    /// Whether it breeds if it moves, and if so what it and its young become.
    ripe: S::mask16s,
    parent: S::i16s,
    newborn: S::i16s,
}

/// The animal a turn older and marked as having had that turn, and its age before.
#[inline(always)]
fn older<S: Simd>(here: S::i16s) -> (S::i16s, S::i16s) {
    let age = here & AGE;
    ((here ^ TURN) - age.simd_lt(i16::from(OLDEST)).to_vector(), age)
}

/// Chooses uniformly among the neighbours of the `sought` kind: whether there is one, and which.
#[inline(always)]
fn choose<S: Simd>(near: [S::i16s; 4], sought: S::i16s, roll: S::u16s) -> (S::mask16s, [S::mask16s; 4]) {
    let up = (near[0] & KIND).simd_eq(sought);
    let down = (near[1] & KIND).simd_eq(sought);
    let left = (near[2] & KIND).simd_eq(sought);
    let right = (near[3] & KIND).simd_eq(sought);
    // As a number, a true mask is -1.
    let before_down = -up.to_vector();
    let before_left = before_down - down.to_vector();
    let before_right = before_left - left.to_vector();
    let choices = before_right - right.to_vector();
    let pick: S::i16s = ((roll * choices.bitcast::<S::u16s>()) >> CHOICE_BITS).bitcast();
    let towards = [
        up & pick.simd_eq(0),
        down & pick.simd_eq(before_down),
        left & pick.simd_eq(before_left),
        right & pick.simd_eq(before_right),
    ];
    (choices.simd_gt(0), towards)
}

/// The value where the mask is true, and 0 elsewhere.
#[inline(always)]
fn only<S: Simd>(mask: S::mask16s, value: S::i16s) -> S::i16s {
    mask.to_vector() & value
}

/// A vector as wide as `like`, with `value` in every lane.
#[inline(always)]
fn splat<S: Simd>(like: S::i16s, value: i16) -> S::i16s {
    S::i16s::splat(like.token(), value)
}

/// The events of one row, lane by lane. A row has too few cells to overflow them.
pub(super) struct Tallies<S: Simd> {
    born: S::i16s,
    sharks_born: S::i16s,
    eaten: S::i16s,
    starved: S::i16s,
}

impl<S: Simd> Tallies<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::i16s::splat(simd, 0);
        Self { born: zero, sharks_born: zero, eaten: zero, starved: zero }
    }

    #[inline(always)]
    pub fn total(&self) -> Events {
        Events {
            prey_born: (self.born - self.sharks_born).reduce_sum() as u32,
            predators_born: self.sharks_born.reduce_sum() as u32,
            eaten: self.eaten.reduce_sum() as u32,
            starved: self.starved.reduce_sum() as u32,
        }
    }
}

/// The events of two parts of a step together.
#[inline(always)]
pub(super) fn sum(a: Events, b: Events) -> Events {
    Events {
        prey_born: a.prey_born + b.prey_born,
        predators_born: a.predators_born + b.predators_born,
        eaten: a.eaten + b.eaten,
        starved: a.starved + b.starved,
    }
}
