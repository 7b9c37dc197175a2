//! The cup as far as the viewer has seen it.

use super::own_team;
use super::stage::timing;
use cup::{Cup, Duel, Moment, Side, TeamId, commentary};
use std::sync::Arc;
use ui::session::Session;

/// How far the cup has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    SetUp,
    Play,
    /// The user's penalty is next.
    Penalty,
    Over,
}

/// The engine decides an event at once, but the stage takes a while to act it out. Whatever
/// could spoil the outcome reads the cup through here.
pub struct Showing {
    pub cup: Arc<Cup>,
    /// How much of the last event has been acted out, from 0 to 1.
    pub progress: f32,
    /// The user's team, which during the set-up may be only the one picked for them.
    pub own_team: Option<TeamId>,
}

impl Showing {
    pub fn of(session: &Session<Cup>) -> Self {
        Self {
            cup: session.run().snapshot(),
            progress: session.driver.blend(),
            own_team: own_team::of(session.run()),
        }
    }

    pub fn phase(&self) -> Phase {
        match self.progress >= 1.0 {
            _ if !self.cup.has_started() => Phase::SetUp,
            true if self.cup.is_over() => Phase::Over,
            true if self.cup.users_duel().is_some() => Phase::Penalty,
            _ => Phase::Play,
        }
    }

    /// The penalty that waits for the user, and their side in it.
    pub fn waiting_penalty(&self) -> Option<(Duel, Side)> {
        self.cup.users_duel().zip(self.cup.users_side()).filter(|_| self.phase() == Phase::Penalty)
    }

    /// The events of the present match, the one on stage included.
    pub fn moments(&self) -> &[Moment] {
        self.cup.bracket().current().map_or(&[], |tie| self.cup.log_of(tie))
    }

    /// Those whose outcome has been seen.
    pub fn seen(&self) -> &[Moment] {
        seen(self.moments(), self.progress)
    }

    /// The commentary on what is on stage.
    pub fn caption(&self) -> String {
        let unfolding = self.moments().get(self.seen().len());
        let ahead = unfolding.and_then(|moment| commentary::anticipate(&self.cup, moment));
        ahead.or_else(|| Some(commentary::describe(&self.cup, self.seen().last()?))).unwrap_or_default()
    }
}

pub fn seen(moments: &[Moment], progress: f32) -> &[Moment] {
    match moments.split_last() {
        Some((last, earlier)) if progress < timing::climax(&last.event) => earlier,
        _ => moments,
    }
}
