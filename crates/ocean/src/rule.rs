//! One animal's turn, for a whole vector of animals at once and with no branch.

use super::OceanSettings;
use super::cell::{ANIMAL, FISH, KIND, SHARK};
use super::lanes::{Cells, count, only};
use super::life::Limits;
use engine::predation::Events;
use fearless_simd::prelude::*;

/// Whose turns a pass over the ocean holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Movers {
    All,
    Fish,
    Sharks,
}

impl Movers {
    /// The bits of a head that tell a mover, and what they are in one.
    pub fn signature(self) -> [i8; 2] {
        match self {
            Self::All => [ANIMAL, ANIMAL],
            Self::Fish => [KIND, FISH],
            Self::Sharks => [KIND, SHARK],
        }
    }
}

/// Each lane's roll, and the rolls that divide three choices.
#[derive(Clone, Copy)]
pub(super) struct Dice<S: Simd> {
    pub rolls: S::i8s,
    pub thirds: [S::i8s; 2],
}

/// How their turns change the cells of a vector of animals, and the cells around them.
pub(super) struct Turns<S: Simd> {
    /// What their own cells hold afterwards.
    pub left_behind: Cells<S>,
    /// Who moves up, down, left and right, and as what they arrive.
    pub towards: [S::mask8s; 4],
    pub arriving: Cells<S>,
    pub events: Events,
}

/// The rules of one pass, under the energy rule or else the timer rule.
pub(super) struct Rule<S: Simd, const BY_ENERGY: bool> {
    limits: Limits<S>,
    mover: S::i8s,
    waiting: S::i8s,
}

impl<S: Simd, const BY_ENERGY: bool> Rule<S, BY_ENERGY> {
    /// `waiting` is the turn bit of the animals that have not yet had this step's turn.
    #[inline(always)]
    pub fn new(simd: S, settings: &OceanSettings, movers: Movers, waiting: i8) -> Self {
        Self {
            limits: Limits::new(simd, settings),
            mover: S::i8s::splat(simd, movers.signature()[1]),
            waiting: S::i8s::splat(simd, waiting),
        }
    }

    /// Who is due a turn. `telling_bits` is from the movers' signature, and 0 in lanes to leave out.
    #[inline(always)]
    pub fn due(&self, cells: Cells<S>, telling_bits: S::i8s) -> S::mask8s {
        (cells.heads & telling_bits).simd_eq(self.mover) & (cells.tails ^ self.waiting).simd_gt(-1)
    }

    /// The turns of those in `here` that are `due`, given the heads up, down, left and right of them.
    #[inline(always)]
    pub fn turns(&self, here: Cells<S>, due: S::mask8s, near: [S::i8s; 4], dice: Dice<S>) -> Turns<S> {
        // A shark next to a fish looks for fish, and everyone else for water.
        let shark = here.heads.simd_lt(0);
        let sought = only::<S>(shark, near[0].max(near[1]).max(near[2].max(near[3])).max(0));
        let eats = sought.simd_gt(0);
        let life = if BY_ENERGY {
            self.limits.by_energy(here, shark, eats)
        } else {
            self.limits.by_timer(here, shark, eats)
        };
        let dies = due & shark & !eats & life.exhausted;
        let (moves, towards) = choose(due ^ dies, near, sought, dice);
        let breeds = moves & life.ripe;

        let vacated =
            Cells { heads: only::<S>(breeds, life.young.heads), tails: only::<S>(breeds, life.young.tails) };
        let (born, sharks_born) = (count::<S>(breeds), count::<S>(breeds & shark));
        Turns {
            left_behind: here.except(due, life.grown).except(moves | dies, vacated),
            towards,
            arriving: life.grown.except(breeds, life.parent),
            events: Events {
                prey_born: born - sharks_born,
                predators_born: sharks_born,
                eaten: count::<S>(due & eats),
                starved: count::<S>(dies),
            },
        }
    }
}

/// Chooses uniformly among the neighbours that are `sought`: who finds one, and on which side.
#[inline(always)]
fn choose<S: Simd>(
    seekers: S::mask8s,
    near: [S::i8s; 4],
    sought: S::i8s,
    Dice { rolls, thirds }: Dice<S>,
) -> (S::mask8s, [S::mask8s; 4]) {
    let [up, down, left, right] =
        [near[0].simd_eq(sought), near[1].simd_eq(sought), near[2].simd_eq(sought), near[3].simd_eq(sought)];
    // A true mask is -1, so these count the choices so far as -1, -2 and so on.
    let to_up = up.to_vector();
    let to_down = to_up + down.to_vector();
    let to_left = to_down + left.to_vector();
    let all = to_down + (left.to_vector() + right.to_vector());
    // Among one, two or four, the roll's low bits pick a number from -1 down to `all`.
    let of_three = rolls.simd_gt(thirds[0]).to_vector() + rolls.simd_gt(thirds[1]).to_vector() - 1;
    let pick = only::<S>(seekers, all.simd_eq(-3).select(of_three, rolls | all));
    let towards = [
        up & pick.simd_eq(to_up),
        down & pick.simd_eq(to_down),
        left & pick.simd_eq(to_left),
        right & pick.simd_eq(all),
    ];
    (seekers & all.simd_lt(0), towards)
}
