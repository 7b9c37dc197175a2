//! A team as it stands in one match.

use crate::{Form, Group, Rating, Shirt, Skill, Skills, Team, TeamId};
use std::cmp::Reverse;

/// Who is on the pitch, and which of them is in goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineUp {
    pub playing: Group,
    pub keeper: Shirt,
}

impl LineUp {
    pub fn outfield(self) -> Group {
        self.playing.without(Group::of(self.keeper))
    }
}

/// A team's players in one match, with their cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squad {
    pub team: TeamId,
    pub line_up: LineUp,
    pub booked: Group,
    pub sent_off: Group,
    skills: [Skills; 4],
    /// Holds the hidden weight, so it stays inside the engine.
    pub(crate) form: Form,
}

impl Squad {
    /// A team with fewer forfeits.
    pub const FEWEST: usize = 2;

    pub fn new(id: TeamId, team: &Team, form: Form) -> Self {
        Self {
            team: id,
            line_up: LineUp { playing: Group::EVERYONE, keeper: Shirt::One },
            booked: Group::NOBODY,
            sent_off: Group::NOBODY,
            skills: team.players.each_ref().map(|player| player.skills),
            form,
        }
    }

    /// The squad for its next match. A winner has lost at most two players, and earlier bans
    /// are served by now, so at least two always start.
    pub fn for_next_match(&self) -> Self {
        let mut next = Self { booked: Group::NOBODY, sent_off: Group::NOBODY, ..*self };
        next.field(Group::EVERYONE.without(self.sent_off), Shirt::One);
        next
    }

    pub fn send_off(&mut self, shirt: Shirt) {
        self.sent_off = self.sent_off.with(shirt);
        self.field(self.line_up.playing.without(self.sent_off), self.line_up.keeper);
    }

    /// Puts `playing` on the pitch, with the best catcher in goal if `keeper` is not among them.
    fn field(&mut self, playing: Group, keeper: Shirt) {
        let best = playing
            .shirts()
            .min_by_key(|&shirt| (shirt != keeper, Reverse(self.skill(shirt, Skill::Catching))));
        self.line_up = LineUp { playing, keeper: best.unwrap_or(keeper) };
    }

    pub fn is_short(&self) -> bool {
        self.line_up.playing.count() < Self::FEWEST
    }

    pub fn skill(&self, shirt: Shirt, skill: Skill) -> Rating {
        self.skills[shirt.index()][skill]
    }

    pub fn catching(&self) -> Rating {
        self.skill(self.line_up.keeper, Skill::Catching)
    }

    /// Who takes the kick after `taken` others: the best shots first, the keeper last, and round again.
    pub fn taker(&self, taken: u32) -> Shirt {
        let LineUp { playing, keeper } = self.line_up;
        let mut order = Shirt::ALL;
        order.sort_by_key(|&shirt| {
            (!playing.has(shirt), shirt == keeper, Reverse((self.skill(shirt, Skill::Shooting), shirt)))
        });
        order[taken as usize % playing.count().max(1)]
    }
}
