//! Which team is the user's. One is picked for them, but it enters the run only as the cup begins,
//! so that a cup which nobody has touched is still just its settings and its seed.

use cup::{Command, Cup, TEAM_COUNTS, TeamId};
use engine::Refusal;
use engine::run::Run;
use ui::session::Session;

/// None if they only watch.
pub fn of(run: &Run<Cup>) -> Option<TeamId> {
    // Every cup has the first few teams, so adding or removing a later one leaves the pick alone.
    let picked = TeamId((run.seed().0 % *TEAM_COUNTS.start() as u64) as u8);
    if is_settled(run) { run.world().choices().team } else { Some(picked) }
}

/// Whether the run itself says whose side the user is on, or that they watch.
pub fn is_settled(run: &Run<Cup>) -> bool {
    let choices = run.world().choices();
    choices.begun
        || choices.team.is_some()
        || run.applied().iter().any(|entry| matches!(entry.command, Command::Play(_)))
}

/// Makes it so, unless it is so already.
pub fn choose(session: &mut Session<Cup>, team: Option<TeamId>) -> Result<(), Refusal> {
    if is_settled(session.run()) && session.world().choices().team == team {
        return Ok(());
    }
    session.apply(Command::Play(team.map(|id| session.world().team(id).name.clone()))).map(drop)
}
