//! The cup: a four-a-side knockout tournament, one event a step.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod bracket;
mod command;
pub mod commentary;
mod conditions;
mod event;
mod game;
pub mod nations;
pub mod odds;
mod person;
mod practice;
mod rating;
pub mod report;
mod settings;
pub mod sheet;
pub mod statistics;
mod team;
pub mod teams_file;
#[cfg(test)]
mod tests;
mod typed;
mod world;

pub use bracket::{Bracket, Round, Tie, TieId};
pub use command::{Answer, Choices, Command};
pub use conditions::{Conditions, Weather};
pub use event::{
    Attack, AttackKind, Card, Clock, Decider, Direction, Event, Finish, Foul, Kick, Outcome, Period, Shot,
    Side, Spot, Verdict,
};
pub use game::{Call, Duel, KICKS_EACH, LineUp, Match, Shootout, Squad};
pub use person::{Group, Person, Player, Referee, Role, Shirt, Skill, Skills, tidy_name};
pub use practice::Practice;
pub use rating::{Injury, Rating, Weight};
pub use settings::CupSettings;
pub use sheet::TeamSheet;
pub use team::{Factor, Form, Luck, Quality, TEAM_COUNTS, Team, TeamId};

use engine::{Generator, Refusal, Seed};
use std::sync::Arc;

/// An event, with how the match stood once it had happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub event: Event,
    pub tie: TieId,
    pub teams: [TeamId; 2],
    pub line_ups: [LineUp; 2],
    pub clock: Clock,
    pub goals: [u32; 2],
    pub shootout: Option<Shootout>,
}

impl Moment {
    fn after(event: Event, tie: TieId, game: &Match) -> Self {
        let Match { clock, goals, shootout, .. } = *game;
        let line_ups = game.squads.map(|squad| squad.line_up);
        Self { event, tie, teams: game.teams(), line_ups, clock, goals, shootout }
    }
}

/// A whole cup: its teams, its bracket, what the user has chosen and all that has happened.
#[derive(Clone, Debug)]
pub struct Cup {
    settings: CupSettings,
    seed: Seed,
    teams: Arc<[Team]>,
    luck: Vec<Luck>,
    /// The factor that is weighted if the user picks none.
    computers_factor: Factor,
    choices: Choices,
    bracket: Bracket,
    log: Vec<Moment>,
    generator: Generator,
}

impl Cup {
    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    pub fn ids(&self) -> impl Iterator<Item = TeamId> + Clone + use<> {
        TeamId::all(self.teams.len())
    }

    pub fn team(&self, id: TeamId) -> &Team {
        &self.teams[id.index()]
    }

    /// The team of this name, in any case.
    pub fn find(&self, name: &str) -> Result<TeamId, Refusal> {
        let found = self.ids().find(|&id| team::is_same_name(&self.team(id).name, name.trim()));
        found.ok_or_else(|| Refusal::unknown("team", name.trim(), self.teams.iter().map(|team| &*team.name)))
    }

    pub fn bracket(&self) -> &Bracket {
        &self.bracket
    }

    pub fn choices(&self) -> Choices {
        self.choices
    }

    /// Every event so far: one for each step.
    pub fn log(&self) -> &[Moment] {
        &self.log
    }

    /// The events of one match.
    pub fn log_of(&self, tie: TieId) -> &[Moment] {
        let start = self.log.partition_point(|moment| moment.tie < tie);
        &self.log[start..self.log.partition_point(|moment| moment.tie <= tie)]
    }

    pub fn has_started(&self) -> bool {
        !self.log.is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.bracket.champion().is_some()
    }

    /// The weighted factor, whoever picked it.
    pub fn factor(&self) -> Factor {
        self.choices.factor.unwrap_or(self.computers_factor)
    }

    /// A team's figures as it began the cup, before weighting.
    pub fn form(&self, id: TeamId) -> Form {
        self.team(id).form(self.luck[id.index()].injury)
    }

    /// A team's weight, which is hidden until the cup is over.
    pub fn weight(&self, id: TeamId) -> Option<Weight> {
        self.is_over().then(|| self.luck[id.index()].weight)
    }

    /// A team's figures as it began the cup, weighted once the weights are revealed.
    pub fn known_form(&self, id: TeamId) -> Form {
        self.form(id).weighted(self.factor(), self.weight(id).unwrap_or(Weight::NONE))
    }

    /// The user's side in the match that is on, if their team is in it.
    pub fn users_side(&self) -> Option<Side> {
        self.bracket.game()?.side_of(self.choices.team?)
    }

    /// The penalty that the next step will play, if the user has a part in it.
    pub fn users_duel(&self) -> Option<Duel> {
        self.users_side().and(self.bracket.game()?.duel())
    }

    fn seed_again(&mut self) {
        self.bracket = Bracket::new(&self.teams, &self.luck, self.factor(), self.settings.neutral);
    }

    fn record(&mut self, event: Event) {
        self.bracket.record(&event);
        if let (Some(tie), Some(game)) = (self.bracket.current(), self.bracket.game()) {
            self.log.push(Moment::after(event, tie, game));
        }
    }
}
