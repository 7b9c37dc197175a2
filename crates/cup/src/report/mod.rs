//! The results. The window shows a [`Report`] and the results file is the same one as text,
//! so the two cannot differ.

mod table;
mod tables;

pub use table::{Cell, Table};
pub use tables::{factor_rankings, line_up, team_cell, totals};

use super::statistics::{self, PlayerFigures};
use super::{Card, Clock, Cup, Decider, Event, Match, Moment, Side, TeamId, TieId};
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

/// A goal or a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    pub clock: Clock,
    pub side: Side,
    pub player: String,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Goal,
    PenaltyGoal,
    Booked(Card),
}

impl Incident {
    pub fn of(cup: &Cup, moment: &Moment) -> Option<Self> {
        let ((side, shirt), deed) = match moment.event {
            Event::Foul(foul) => ((foul.side, foul.offender), Deed::Booked(foul.card?)),
            Event::Penalty(_) => (moment.event.scorer()?, Deed::PenaltyGoal),
            _ => (moment.event.scorer()?, Deed::Goal),
        };
        let player = cup.team(moment.teams[side]).player_name(shirt).to_owned();
        Some(Self { clock: moment.clock, side, player, deed })
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Goal => f.pad("goal"),
            Self::PenaltyGoal => f.pad("goal (penalty)"),
            Self::Booked(Card::SecondYellow) => f.pad("second yellow, red"),
            Self::Booked(card) => f.pad(&format!("{} card", card.name())),
        }
    }
}

/// A match that has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchReport {
    pub title: String,
    pub teams: [TeamId; 2],
    pub names: [String; 2],
    pub score: String,
    /// How it was decided, unless in normal time.
    pub note: Option<String>,
    pub incidents: Vec<Incident>,
}

impl MatchReport {
    pub fn new(cup: &Cup, tie: TieId, game: &Match) -> Self {
        let names = game.teams().map(|team| cup.team(team).name.clone());
        let note = game.verdict.and_then(|verdict| {
            let (winner, loser) = (verdict.winner, verdict.winner.other());
            match verdict.by {
                Decider::NormalTime => None,
                Decider::ExtraTime => Some("after extra time".to_owned()),
                Decider::Forfeit => Some(format!("{} forfeit, with too few players", names[loser])),
                Decider::Shootout => game.shootout.map(|shootout| {
                    format!(
                        "{} win {}-{} on penalties",
                        names[winner], shootout.scored[winner], shootout.scored[loser]
                    )
                }),
            }
        });
        let incidents = cup.log_of(tie).iter().filter_map(|moment| Incident::of(cup, moment)).collect();
        let (title, score) = (cup.bracket().title(tie), score_line(cup, game.teams(), game.goals));
        Self { title, teams: game.teams(), names, score, note, incidents }
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = self.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        writeln!(f, "{}: {}{note}", self.title, self.score)?;
        self.incidents.iter().try_for_each(|Incident { clock, side, player, deed }| {
            writeln!(f, "  {clock:>6}  {deed:<18}  {player} ({})", self.names[*side])
        })
    }
}

/// Everything about a cup that is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub seed: Seed,
    pub champion: TeamId,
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
        let scorers: Vec<String> =
            players.iter().filter(|player| player.goals == most_goals).map(named).collect();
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
        Some(Self {
            seed: cup.seed(),
            champion,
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
            ranking: tables::final_ranking(cup),
            factor_rankings: factor_rankings(cup),
            totals: totals(cup),
            weights: tables::weights(cup),
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Wildgrid cup results\nSeed: {}\n", self.seed)?;
        self.matches.iter().try_for_each(|game| writeln!(f, "{game}"))?;
        self.honours.iter().try_for_each(|(label, text)| writeln!(f, "{label}: {text}"))?;
        let tables =
            [&self.ranking].into_iter().chain(&self.factor_rankings).chain([&self.weights, &self.totals]);
        tables.into_iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
