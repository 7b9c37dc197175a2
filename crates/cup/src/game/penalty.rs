//! Penalties and shoot-outs.

use super::{Match, pick};
use crate::{Direction, Finish, Kick, Shirt, Side, Skill};
use engine::Generator;

/// The kicks that each side has before sudden death.
pub const KICKS_EACH: u32 = 5;

/// How often the computer aims, and dives, left, centre and right. Against these dives every
/// aim scores about as often, so there is no trick to find.
const AIMS: [f64; 3] = [0.39, 0.22, 0.39];
const DIVES: [f64; 3] = [0.36, 0.28, 0.36];

/// A shoot-out so far, by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shootout {
    first: Side,
    pub taken: [u32; 2],
    pub scored: [u32; 2],
}

impl Shootout {
    pub fn new(first: Side) -> Self {
        Self { first, taken: [0; 2], scored: [0; 2] }
    }

    pub fn turn(&self) -> Side {
        if self.taken[Side::Home] == self.taken[Side::Away] { self.first } else { self.first.other() }
    }

    pub fn record(&mut self, side: Side, scored: bool) {
        self.taken[side] += 1;
        self.scored[side] += u32::from(scored);
    }

    /// The side that can no longer be caught.
    pub fn winner(&self) -> Option<Side> {
        let rounds = self.taken[self.first].max(KICKS_EACH);
        let at_best = |side: Side| self.scored[side] + rounds - self.taken[side];
        Side::BOTH.into_iter().find(|&side| self.scored[side] > at_best(side.other()))
    }
}

/// A penalty that is about to be taken by `side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel {
    pub side: Side,
    pub taker: Shirt,
    pub keeper: Shirt,
    pub in_shootout: bool,
}

/// The user's direction for one side: an aim if it kicks, and otherwise a dive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub side: Side,
    pub direction: Direction,
}

impl Match {
    /// Plays a penalty. The same four numbers are drawn whatever the user called, so the
    /// computer's choice cannot depend on theirs.
    pub(super) fn kick(&self, duel: Duel, call: Option<Call>, generator: &mut Generator) -> Kick {
        let Duel { side, taker, in_shootout, .. } = duel;
        let mut choose = |chooser: Side, habits| {
            let own = Direction::ALL[pick(habits, generator)];
            call.filter(|call| call.side == chooser).map_or(own, |call| call.direction)
        };
        let (aim, dive) = (choose(side, AIMS), choose(side.other(), DIVES));
        let (strike, reach) = (generator.unit(), generator.unit());

        let shooting = self.squads[side].skill(taker, Skill::Shooting).lead();
        let catching = self.squads[side.other()].catching().lead();
        let (miss, save) = if aim == Direction::Centre { (0.04, 0.92) } else { (0.07, 0.62) };
        let miss = miss + 0.05 * self.conditions.crowd.fullness() - 0.012 * shooting;
        let finish = if strike < miss / 3.0 {
            Finish::Woodwork
        } else if strike < miss {
            Finish::Wide
        } else if aim == dive && reach < save + 0.06 * (catching - shooting) {
            Finish::Saved
        } else {
            Finish::Goal
        };
        Kick { side, taker, aim, dive, finish, in_shootout }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays kicks written as `o` for scored and `x` for missed, home first.
    fn winner_after(kicks: &str) -> Option<Side> {
        let mut shootout = Shootout::new(Side::Home);
        for kick in kicks.chars().filter(|&kick| kick != ' ') {
            assert_eq!(shootout.winner(), None, "{kicks} was decided early");
            shootout.record(shootout.turn(), kick == 'o');
        }
        shootout.winner()
    }

    #[test]
    fn a_shootout_ends_as_soon_as_one_side_cannot_be_caught() {
        assert_eq!(winner_after("ox ox ox"), Some(Side::Home));
        assert_eq!(winner_after("xo xo oo x"), Some(Side::Away));
        assert_eq!(winner_after("oo oo oo oo ox"), Some(Side::Home));
    }

    #[test]
    fn in_sudden_death_both_sides_have_their_kick() {
        assert_eq!(winner_after("oo oo oo oo oo o"), None);
        assert_eq!(winner_after("oo oo oo oo oo xx xo"), Some(Side::Away));
    }
}
