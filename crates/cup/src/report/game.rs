//! One match in the results: its score, goals, cards, penalties and statistics.

use super::score_line;
use crate::statistics::{self, MatchStatistics};
use crate::{Card, Clock, Cup, Decider, Event, Finish, Kick, Match, Moment, Side, TeamId, TieId};
use std::fmt;

/// A goal, a card or a penalty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    pub clock: Clock,
    pub side: Side,
    pub player: String,
    pub deed: Deed,
}

/// What a player did in an [`Incident`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Goal,
    Penalty { finish: Finish, in_shootout: bool },
    Booked(Card),
}

impl Incident {
    pub fn of(cup: &Cup, moment: &Moment) -> Option<Self> {
        let ((side, shirt), deed) = match moment.event {
            Event::Foul(foul) => ((foul.side, foul.offender), Deed::Booked(foul.card?)),
            Event::Penalty(Kick { side, taker, finish, in_shootout, .. }) => {
                ((side, taker), Deed::Penalty { finish, in_shootout })
            }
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
            Self::Penalty { finish: Finish::Goal, in_shootout: false } => f.pad("goal (penalty)"),
            &Self::Penalty { finish, in_shootout } => {
                let result = match finish {
                    Finish::Goal => "scored",
                    Finish::Saved | Finish::Parried => "saved",
                    Finish::Woodwork | Finish::Wide => "missed",
                };
                f.pad(&format!("{} {result}", if in_shootout { "shoot-out" } else { "penalty" }))
            }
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
    pub statistics: MatchStatistics,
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
        let statistics = statistics::of_match(cup.log_of(tie));
        Self { title, teams: game.teams(), names, score, note, incidents, statistics }
    }

    /// "Final: Brazil 2-1 Japan (after extra time)".
    pub fn headline(&self) -> String {
        let note = self.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        format!("{}: {}{note}", self.title, self.score)
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        self.incidents.iter().try_for_each(|Incident { clock, side, player, deed }| {
            writeln!(f, "  {clock:>6}  {deed:<18}  {player} ({})", self.names[*side])
        })?;
        let heading =
            vec!["Statistics".to_owned(), self.names[Side::Home].clone(), self.names[Side::Away].clone()];
        let figures = self
            .statistics
            .map(|(label, [home, away])| vec![label.to_owned(), home.to_string(), away.to_string()]);
        let mut rows: Vec<Vec<String>> = [heading].into_iter().chain(figures).collect();
        tables::write::align(&mut rows, |column| column > 0);
        rows.iter().try_for_each(|row| writeln!(f, "  {}", row.join("  ")))
    }
}
