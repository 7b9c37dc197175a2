//! What the user does to a cup.

use super::{Cup, Direction, Factor, Quality, Rating, Team, TeamId};
use engine::Refusal;
use engine::settings::{Settings, Value};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// Teams go by name, so that the history reads well.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Rate {
        team: String,
        quality: Quality,
        rating: Rating,
    },
    /// Replaces a team's name, players and ratings.
    Edit {
        team: String,
        with: Box<Team>,
    },
    /// Picks the weighted factor; with none, the computer does.
    Weigh(Option<Factor>),
    /// Picks the team whose penalties the user takes and saves; with none, they only watch.
    Play(Option<String>),
    /// Ends the set-up, though that can still be changed until the first step.
    Begin,
    /// Aims or dives for the waiting penalty; with none, the computer does. A later choice
    /// replaces an earlier one until the step that plays the kick.
    Penalty(Option<Direction>),
    Tune {
        key: String,
        value: Value,
    },
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rate { team, quality, rating } => write!(f, "set {team}'s {quality} to {rating}"),
            Self::Edit { team, .. } => write!(f, "edit {team}"),
            Self::Weigh(Some(factor)) => write!(f, "weight {factor}"),
            Self::Weigh(None) => f.write_str("leave the weighted factor to the computer"),
            Self::Play(Some(team)) => write!(f, "play as {team}"),
            Self::Play(None) => f.write_str("only watch"),
            Self::Begin => f.write_str("begin the cup"),
            Self::Penalty(Some(direction)) => write!(f, "penalty: go {direction}"),
            Self::Penalty(None) => f.write_str("penalty: leave it to the computer"),
            Self::Tune { key, value } => write!(f, "set {key} to {value}"),
        }
    }
}

impl Cup {
    pub(super) fn obey(&mut self, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::Rate { team, quality, rating } => {
                let id = self.find(team)?;
                let mut rated = self.team(id).clone();
                rated[*quality] = *rating;
                self.replace(id, &rated)?;
            }
            Command::Edit { team, with } => self.replace(self.find(team)?, with)?,
            Command::Weigh(factor) => {
                self.check_not_started()?;
                self.choices.factor = *factor;
                self.seed_again();
            }
            Command::Play(team) => {
                self.choices.team = team.as_deref().map(|name| self.find(name)).transpose()?;
                self.choices.penalty = None;
            }
            Command::Begin => {
                self.check_not_started()?;
                self.choices.begun = true;
            }
            Command::Penalty(direction) => {
                self.users_duel().ok_or_else(|| Refusal::new("No penalty is waiting for you."))?;
                self.choices.penalty = Some(direction.map_or(Answer::Computer, Answer::Go));
            }
            Command::Tune { key, value } => self.settings = self.settings.tuned(key, value)?,
        }
        Ok(())
    }

    fn replace(&mut self, id: TeamId, team: &Team) -> Result<(), Refusal> {
        self.check_not_started()?;
        let team = team.checked(self.ids().filter(|&other| other != id).map(|other| self.team(other)))?;
        Arc::make_mut(&mut self.teams)[id.index()] = team;
        self.seed_again();
        Ok(())
    }

    fn check_not_started(&self) -> Result<(), Refusal> {
        if self.has_started() {
            return Err(Refusal::new(
                "The cup has begun; rewind to the start or reset it to change its set-up.",
            ));
        }
        Ok(())
    }
}

/// What the user has said about the waiting penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Go(Direction),
    Computer,
}

/// What the user has chosen so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub factor: Option<Factor>,
    pub team: Option<TeamId>,
    pub begun: bool,
    pub penalty: Option<Answer>,
}
