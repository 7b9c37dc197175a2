//! The results. The window shows a [`Report`] and the results file is the same one as text,
//! so the two cannot differ.

mod fate;
mod game;
mod table;
mod teams;

pub use fate::{Fate, Tally};
pub use game::{Deed, Incident, MatchReport};
pub use table::{Cell, Table};
pub use teams::{factor_rankings, line_up, team_cell, totals};

use super::statistics::{self, PlayerFigures};
use super::{Cup, Match, Side, TeamId};
use engine::Seed;
use engine::words::{capitalised, counted, grouped, listed};
use std::fmt;

/// The name of the file that the results are written to.
pub const RESULTS_FILE: &str = "wcResult.txt";

/// "Brazil 2-1 Japan".
pub fn score_line(cup: &Cup, teams: [TeamId; 2], [home, away]: [u32; 2]) -> String {
    format!("{} {home}-{away} {}", cup.team(teams[Side::Home]).name, cup.team(teams[Side::Away]).name)
}

/// The referee, venue, weather, crowd and home side: a label, the fact, and its effect on play.
pub fn conditions(cup: &Cup, game: &Match) -> [(&'static str, String, String); 5] {
    let conditions = game.conditions;
    let referee = conditions.referee();
    let home = match conditions.neutral {
        true => ("none".to_owned(), "neutral ground".to_owned()),
        false => (
            cup.team(game.squads[Side::Home].team).name.clone(),
            format!("{:.0}% stronger with this crowd", 100.0 * (conditions.home_lift() - 1.0)),
        ),
    };
    let nerves = format!("{:.0}% full: nerves at penalties", 100.0 * conditions.crowd.fullness());
    [
        ("Referee", referee.person.name.to_string(), format!("strictness {} of 5", referee.strictness)),
        ("Venue", conditions.venue.name().to_owned(), conditions.venue.effect().to_owned()),
        ("Weather", capitalised(conditions.weather.word()), conditions.weather.effect().to_owned()),
        ("Crowd", grouped(conditions.crowd.0), nerves),
        ("Home side", home.0, home.1),
    ]
}

/// Everything about a cup that is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub seed: Seed,
    /// None if the user only watched.
    pub fate: Option<Fate>,
    /// Which team was the user's and how far it came, after its label.
    pub users_team: (&'static str, String),
    pub champion: TeamId,
    /// Several if they are level, and none in a cup with no goals.
    pub top_scorers: Vec<PlayerFigures>,
    pub most_valuable: PlayerFigures,
    /// The champion, total goals, top scorer and most valuable player, each with its label.
    pub honours: [(&'static str, String); 4],
    pub matches: Vec<MatchReport>,
    pub ranking: Table,
    pub factor_rankings: Vec<Table>,
    pub totals: Table,
    pub weights: Table,
}

impl Report {
    /// None until the cup is over.
    pub fn new(cup: &Cup) -> Option<Self> {
        let champion = cup.bracket().champion()?;
        let players = statistics::players(cup);
        let named = |player: &PlayerFigures| {
            format!("{} ({})", cup.team(player.team).player_name(player.shirt), cup.team(player.team).name)
        };
        let most_goals = players.iter().map(|player| player.goals).max()?;
        let top_scorers: Vec<PlayerFigures> =
            players.iter().filter(|player| player.goals == most_goals.max(1)).copied().collect();
        let scorers: Vec<String> = top_scorers.iter().map(named).collect();
        let top_scorer = match (most_goals, scorers.len()) {
            (0, _) => "nobody".to_owned(),
            (goals, 1) => format!("{}, {}", scorers[0], counted(goals, "goal")),
            (goals, _) => format!("{}, {} each", listed(&scorers, "and"), counted(goals, "goal")),
        };
        let best = players.first()?;
        let deeds =
            [(best.goals, "goal"), (best.assists, "assist"), (best.saves, "save"), (best.tackles, "tackle")];
        let deeds =
            deeds.into_iter().filter(|&(count, _)| count > 0).map(|(count, deed)| counted(count, deed));
        let fate = Fate::of(cup);
        let users_team = fate.map_or("none, you only watched".to_owned(), |fate| {
            format!("{}, {}", cup.team(fate.team).name, fate.outcome())
        });
        Some(Self {
            seed: cup.seed(),
            fate,
            users_team: ("Your team", users_team),
            champion,
            top_scorers,
            most_valuable: *best,
            honours: [
                ("Champion", cup.team(champion).name.clone()),
                ("Total goals", cup.count().goals.to_string()),
                ("Top scorer", top_scorer),
                (
                    "Most valuable player",
                    [named(best)].into_iter().chain(deeds).collect::<Vec<_>>().join(", "),
                ),
            ],
            matches: cup.bracket().finished().map(|(tie, game)| MatchReport::new(cup, tie, game)).collect(),
            ranking: teams::final_ranking(cup),
            factor_rankings: factor_rankings(cup),
            totals: totals(cup),
            weights: teams::weights(cup),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, team) = &self.users_team;
        writeln!(f, "Wildgrid cup results\nSeed: {}\n{label}: {team}\n", self.seed)?;
        self.matches.iter().try_for_each(|game| writeln!(f, "{game}"))?;
        self.honours.iter().try_for_each(|(label, text)| writeln!(f, "{label}: {text}"))?;
        let tables =
            [&self.ranking].into_iter().chain(&self.factor_rankings).chain([&self.weights, &self.totals]);
        tables.into_iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
