//! A shoot-out for practice, which never touches the cup or its generator.

use super::game::toss;
use super::{Call, Conditions, Cup, Direction, Event, Match, Moment, Period, Side, Squad, TeamId, TieId};
use engine::{Generator, Seed};

/// A practice shoot-out so far.
#[derive(Clone, Debug)]
pub struct Practice {
    game: Match,
    kicks: Vec<Moment>,
    generator: Generator,
}

impl Practice {
    pub const USERS_SIDE: Side = Side::Home;

    /// The user's team, or else the first, against another drawn from the cup.
    pub fn new(cup: &Cup, seed: Seed) -> Self {
        let mut generator = Generator::new(seed);
        let ours = cup.choices().team.unwrap_or(TeamId(0));
        let count = cup.teams().len();
        let theirs = TeamId(((ours.index() + 1 + generator.index(count - 1)) % count) as u8);
        let squads = [ours, theirs].map(|id| Squad::new(id, cup.team(id), cup.form(id)));
        let mut game = Match::new(squads, Conditions::MILD, toss(&mut generator));
        game.record(&Event::Break { ended: Period::SecondExtra, restart: Self::USERS_SIDE });
        Self { game, kicks: Vec::new(), generator }
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn kicks(&self) -> &[Moment] {
        &self.kicks
    }

    pub fn winner(&self) -> Option<Side> {
        self.game.shootout?.winner()
    }

    /// Plays the next kick with the user's aim or dive. Call it only while [`Match::duel`] has one.
    pub fn kick(&mut self, direction: Direction) -> Moment {
        let event = self.game.decide(Some(Call { side: Self::USERS_SIDE, direction }), &mut self.generator);
        self.game.record(&event);
        let moment = Moment::after(event, TieId(0), &self.game);
        self.kicks.push(moment);
        moment
    }
}
