//! How the cup went for the user's team.

use crate::{Cup, Event, Finish, Round, TeamId, statistics};

/// How far the user's team came, and how its penalties went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub team: TeamId,
    /// Its place in the final ranking, from 1.
    pub place: usize,
    /// The round that it lost in; none for the champions.
    pub out_in: Option<Round>,
    /// The penalties that it scored, and those that its keeper saved, shoot-outs included.
    pub kicks: Tally,
    pub saves: Tally,
}

/// So many successes of so many tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub made: u32,
    pub tried: u32,
}

impl Tally {
    fn add(&mut self, is_made: bool) {
        self.made += u32::from(is_made);
        self.tried += 1;
    }
}

impl Fate {
    /// None if the user only watched.
    pub(super) fn of(cup: &Cup) -> Option<Self> {
        let team = cup.choices().team?;
        let (place, standing) =
            (1..).zip(statistics::ranking(cup)).find(|(_, standing)| standing.team == team)?;
        let (mut kicks, mut saves) = (Tally::default(), Tally::default());
        for moment in cup.log().iter().filter(|moment| moment.teams.contains(&team)) {
            match moment.event {
                Event::Penalty(kick) if moment.teams[kick.side] == team => {
                    kicks.add(kick.finish == Finish::Goal)
                }
                Event::Penalty(kick) => saves.add(kick.finish.is_save()),
                _ => {}
            }
        }
        Some(Self { team, place, out_in: standing.out_in, kicks, saves })
    }

    /// "champions", "runners-up", or "out in the semi-final".
    pub fn outcome(&self) -> String {
        match self.out_in {
            None => "champions".to_owned(),
            Some(Round(1)) => "runners-up".to_owned(),
            Some(round) => format!("out in the {}", round.to_string().to_lowercase()),
        }
    }
}
