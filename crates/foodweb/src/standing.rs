//! An animal's state in one group: which it is, since when, and why.

use crate::Species;
use crate::animal::{Animal, Field, Holding};
use crate::settings::{LONGEST_WAIT, MOST_GROUPS};

const STATE_BITS: u32 = 4;
const CAUSE_BITS: u32 = 7;
/// Above the state and the cause is the step, as far as it fits.
pub(crate) const CLOCK_SHIFT: u32 = STATE_BITS + CAUSE_BITS;
/// Once in so many steps, a longer time than [`LONGEST_TIME`] is cut to that, before the clock comes round.
pub(crate) const CLOCKS_WOUND_EVERY: u64 = 1 << 19;
const LONGEST_TIME: u32 = 1 << 20;
const _: () = assert!(LONGEST_WAIT <= LONGEST_TIME);

/// How an animal came into its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It was born in it, or came in it.
    Start,
    Command,
    /// By the When rule with this place among all that the run has had.
    Rule(usize),
}

/// A state, its [`Origin`] and the step at which it began, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing(pub u32);

impl Standing {
    pub const FIELDS: [Field; MOST_GROUPS + 1] =
        [Field::Group1, Field::Group2, Field::Group3, Field::Group4, Field::Mark];
    /// The number of the group that every animal has beyond its own, with the states [`MARKS`](crate::MARKS).
    pub const MARKS: usize = MOST_GROUPS;
    /// All of it that has a bearing on a run.
    pub const WITHOUT_CAUSE: u32 = !(((1 << CAUSE_BITS) - 1) << STATE_BITS);
    /// The cause of all rules beyond those that can be told apart.
    const SOME_RULE: u32 = (1 << CAUSE_BITS) - 1;

    #[inline(always)]
    pub fn new(state: usize, origin: Origin, step: u64) -> Self {
        let cause = match origin {
            Origin::Start => 0,
            Origin::Command => 1,
            Origin::Rule(place) => (place as u32).saturating_add(2).min(Self::SOME_RULE),
        };
        Self(state as u32 | cause << STATE_BITS | (step as u32) << CLOCK_SHIFT)
    }

    pub fn holding(species: &Species, group: usize) -> Holding {
        Holding::own_if(group < species.makeup.states.len(), u32::MAX)
    }

    #[inline(always)]
    pub fn state(self) -> usize {
        (self.0 % (1 << STATE_BITS)) as usize
    }

    /// The same but for its state, which has another place now.
    pub fn renumbered(self, state: usize) -> Self {
        Self(self.0 >> STATE_BITS << STATE_BITS | state as u32)
    }

    /// None if a run has had too many rules to tell.
    pub fn origin(self) -> Option<Origin> {
        match (self.0 >> STATE_BITS) % (1 << CAUSE_BITS) {
            0 => Some(Origin::Start),
            1 => Some(Origin::Command),
            Self::SOME_RULE => None,
            cause => Some(Origin::Rule(cause as usize - 2)),
        }
    }

    /// The steps that it has lasted at this one: exact up to a million, and otherwise more than that.
    #[inline(always)]
    pub fn time(self, step: u64) -> u32 {
        ((step as u32) << CLOCK_SHIFT).wrapping_sub(self.0 >> CLOCK_SHIFT << CLOCK_SHIFT) >> CLOCK_SHIFT
    }

    pub fn wound(self, step: u64) -> Self {
        Self(self.0.wrapping_add(self.time(step).saturating_sub(LONGEST_TIME) << CLOCK_SHIFT))
    }
}

impl Animal {
    #[inline(always)]
    pub fn standing(&self, group: usize) -> Standing {
        Standing(self.word(Standing::FIELDS[group]))
    }

    #[inline(always)]
    pub fn stand(&mut self, group: usize, standing: Standing) {
        self.set_word(Standing::FIELDS[group], standing.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_lasts_for_millions_of_steps_never_seems_new() {
        let start = (1 << 21) - 3;
        let mut standing = Standing::new(15, Origin::Rule(9), start);
        assert_eq!([0, 7, 1_000_000].map(|later| standing.time(start + later)), [0, 7, 1_000_000]);
        for step in (7..99).map(|times| times * CLOCKS_WOUND_EVERY) {
            assert!(standing.time(step) >= LONGEST_WAIT);
            standing = standing.wound(step);
        }
        assert_eq!((standing.state(), standing.origin()), (15, Some(Origin::Rule(9))));
    }
}
