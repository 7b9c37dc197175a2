//! Names for the players that a file leaves out. They depend on the teams' names alone.

use crate::nations;
use crate::team::is_same_name;
use engine::{Generator, Seed};

/// The built-in players who are still free. There are enough for the largest cup.
pub struct Pool {
    /// Each with their nation.
    free: Vec<(String, String)>,
    /// The players of the nations that are in the file, who play for no one else.
    kept: Vec<(String, String)>,
}

impl Pool {
    pub fn for_teams(teams: &[&str]) -> Self {
        let all =
            nations::sheets().flat_map(|sheet| sheet.players.map(|player| (sheet.name.clone(), player.name)));
        let (kept, free) = all.partition(|(nation, _)| teams.iter().any(|team| is_same_name(team, nation)));
        Self { free, kept }
    }

    /// The next player for `team`.
    pub fn take(&mut self, team: &str) -> String {
        if let Some(own) = self.kept.iter().position(|(nation, _)| is_same_name(team, nation)) {
            return self.kept.remove(own).1;
        }
        let seed = tables::text::composed(team)
            .to_lowercase()
            .bytes()
            .fold(self.free.len() as u64, |seed, byte| seed.wrapping_mul(257) ^ u64::from(byte));
        self.free.remove(Generator::new(Seed(seed)).index(self.free.len())).1
    }
}
