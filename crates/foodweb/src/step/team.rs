//! The species that share a turn, and how one of their animals is known while they eat.

use super::Turn;
use crate::flora::Set;
use crate::herd::Herd;
use crate::prepared::AnimalKind;

/// An [`Eater`] keeps its place in so many bits, which is room for every animal of a world.
const PLACE_BITS: u32 = 25;
const _: () = assert!(crate::MOST_ANIMALS < (1 << PLACE_BITS) - 1);

/// Up to `ROOM` species that act together. With room for one, all that tells them apart is compiled away.
pub(super) struct Team<'a, const ROOM: usize> {
    /// The last is repeated to fill the room.
    turns: [Turn<'a>; ROOM],
    members: usize,
}

/// One animal of a team, in one band. Its number is above 0, and leaves the two highest bits free.
#[derive(Clone, Copy)]
pub(super) struct Eater(pub u32);

impl Eater {
    /// `member` is its species' place in the team.
    #[inline(always)]
    pub fn new(member: usize, place: usize) -> Self {
        Self((member as u32) << PLACE_BITS | (place as u32 + 1))
    }
}

impl<'a, const ROOM: usize> Team<'a, ROOM> {
    #[inline(always)]
    pub fn new(species: &'a [AnimalKind], turn: impl Fn(&'a AnimalKind) -> Turn<'a>) -> Self {
        let members = species.len();
        Self { turns: std::array::from_fn(|member| turn(&species[member.min(members - 1)])), members }
    }

    #[inline(always)]
    pub fn turns(&self) -> &[Turn<'a>] {
        &self.turns[..if ROOM == 1 { 1 } else { self.members }]
    }

    /// For what all its members have in common.
    #[inline(always)]
    pub fn any(&self) -> &Turn<'a> {
        &self.turns[0]
    }

    /// An animal's species' place in the team, and its own place in its herd.
    #[inline(always)]
    pub fn find(&self, Eater(number): Eater) -> (usize, usize) {
        match ROOM {
            1 => (0, number as usize - 1),
            _ => ((number >> PLACE_BITS) as usize, (number % (1 << PLACE_BITS)) as usize - 1),
        }
    }

    /// Of rivals, the one with the lowest comes first.
    #[inline(always)]
    pub fn rank(&self, herds: &[Herd], eater: Eater) -> u64 {
        let (member, place) = self.find(eater);
        self.any().rank(&herds[self.turns[member].own()], place)
    }

    /// All that is in one of these sets for any member.
    #[inline(always)]
    pub fn all(&self, set: impl Fn(&AnimalKind) -> Set) -> Set {
        self.turns().iter().fold(Set::default(), |all, turn| all.and(set(turn.kind)))
    }
}
