//! The knockout bracket, and the match that is on.

use super::game::{Call, toss};
use super::{Conditions, Event, Factor, Injury, Luck, Match, Side, Squad, Team, TeamId, Weight};
use engine::Generator;
use std::fmt;
use std::ops::Range;

/// A round, by how many ties it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round(pub usize);

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => f.pad("Final"),
            2 => f.pad("Semi-final"),
            4 => f.pad("Quarter-final"),
            ties => f.pad(&format!("Round of {}", 2 * ties)),
        }
    }
}

/// A tie's place in the bracket, counted round by round from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TieId(pub usize);

/// One place in the bracket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tie {
    pub round: Round,
    /// The upper and the lower team, as far as they are known.
    pub teams: [Option<TeamId>; 2],
    /// Whether its one team goes through without playing.
    pub bye: bool,
    pub game: Option<Match>,
}

/// Who meets whom, with every match so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    ties: Vec<Tie>,
    /// Each team as it will start its next match, or as it left the cup.
    squads: Vec<Squad>,
    /// The tie whose match is on or has just ended.
    current: Option<TieId>,
    neutral: bool,
}

impl Bracket {
    /// Seeds the teams by performance before weighting, so that the draw gives nothing away.
    pub fn new(teams: &[Team], luck: &[Luck], factor: Factor, neutral: bool) -> Self {
        let form = |id: TeamId| teams[id.index()].form(luck[id.index()].injury);
        let mut seeds: Vec<TeamId> = TeamId::all(teams.len()).collect();
        seeds.sort_by_key(|&id| (-form(id).performance() as i32, luck[id.index()].lot));
        let squad = |id: TeamId| {
            Squad::new(id, &teams[id.index()], form(id).weighted(factor, luck[id.index()].weight))
        };

        let places = teams.len().next_power_of_two();
        let rounds = (0..places.ilog2()).rev().map(|round| Round(1 << round));
        let empty = |round: Round| {
            std::iter::repeat_n(Tie { round, teams: [None; 2], bye: false, game: None }, round.0)
        };
        let mut bracket = Self {
            ties: rounds.flat_map(empty).collect(),
            squads: TeamId::all(teams.len()).map(squad).collect(),
            current: None,
            neutral,
        };
        for index in 0..places / 2 {
            let teams = [0, 1].map(|slot| seeds.get(seed_at(2 * index + slot, places)).copied());
            bracket.ties[index].teams = teams;
            if let [Some(alone), None] = teams {
                bracket.ties[index].bye = true;
                bracket.send_through(TieId(index), alone);
            }
        }
        bracket
    }

    pub fn ties(&self) -> &[Tie] {
        &self.ties
    }

    /// The indices into [`Bracket::ties`] of each round in turn.
    pub fn rounds(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let places = self.ties.len() + 1;
        (0..places.ilog2()).map(move |round| places - (places >> round)..places - (places >> (round + 1)))
    }

    pub fn current(&self) -> Option<TieId> {
        self.current
    }

    /// The match that is on or has just ended.
    pub fn game(&self) -> Option<&Match> {
        self.ties[self.current?.0].game.as_ref()
    }

    /// The matches that have ended, in the order played.
    pub fn finished(&self) -> impl Iterator<Item = (TieId, &Match)> {
        let games =
            self.ties.iter().enumerate().filter_map(|(index, tie)| Some((TieId(index), tie.game.as_ref()?)));
        games.filter(|(_, game)| game.verdict.is_some())
    }

    /// Whether a team has lost a match.
    pub fn is_out(&self, team: TeamId) -> bool {
        self.finished().any(|(_, game)| game.side_of(team).is_some() && game.winner() != Some(team))
    }

    pub fn champion(&self) -> Option<TeamId> {
        self.ties.last()?.game.as_ref()?.winner()
    }

    /// "Semi-final 2", or "Final". Byes are not counted.
    pub fn title(&self, id: TieId) -> String {
        let round = self.ties[id.0].round;
        let number = self.ties[..=id.0].iter().filter(|tie| tie.round == round && !tie.bye).count();
        match round.0 {
            1 => round.to_string(),
            2 | 4 => format!("{round} {number}"),
            _ => format!("{round}, match {number}"),
        }
    }

    /// A team's injury now, with the knocks that it has taken.
    pub fn injury(&self, team: TeamId) -> Injury {
        let playing = self.game().and_then(|game| game.squads.iter().find(|squad| squad.team == team));
        playing.unwrap_or(&self.squads[team.index()]).form.injury
    }

    /// Draws the next event; there is none once the final is over.
    pub fn decide(&self, call: Option<Call>, generator: &mut Generator) -> Option<Event> {
        match self.live() {
            Some(game) => Some(game.decide(call, generator)),
            None => self.upcoming().map(|_| Event::LineUps {
                conditions: Conditions::drawn(self.neutral, generator),
                swapped: generator.chance(0.5),
                kick_off: toss(generator),
            }),
        }
    }

    /// Whether `event` could come next.
    pub fn admits(&self, event: &Event) -> bool {
        match (self.live(), event) {
            (Some(game), _) => game.admits(event),
            (None, Event::LineUps { conditions, .. }) => {
                self.upcoming().is_some() && conditions.is_possible()
            }
            (None, _) => false,
        }
    }

    pub fn record(&mut self, event: &Event) {
        if let (&Event::LineUps { conditions, swapped, kick_off }, None) = (event, self.live()) {
            let Some((id, [upper, lower])) = self.upcoming() else { return };
            let teams = if swapped { [lower, upper] } else { [upper, lower] };
            let squads = teams.map(|team| self.squads[team.index()]);
            self.ties[id.0].game = Some(Match::new(squads, conditions, kick_off));
            self.current = Some(id);
        } else if let Some(id) = self.current
            && let Some(game) = &mut self.ties[id.0].game
        {
            game.record(event);
            if let Some(winner) = game.winner() {
                for side in Side::BOTH {
                    self.squads[game.squads[side].team.index()] = game.squads[side].for_next_match();
                }
                self.send_through(id, winner);
            }
        }
    }

    /// Replaces the hidden weights with fresh ones, for a forecast that knows nothing of them.
    pub(super) fn reweigh(&mut self, factor: Factor, generator: &mut Generator) {
        let mut live = self.current.and_then(|id| self.ties[id.0].game.as_mut());
        for resting in &mut self.squads {
            let weight = Weight::drawn(50..=150, generator);
            let playing = live
                .as_mut()
                .and_then(|game| game.squads.iter_mut().find(|squad| squad.team == resting.team));
            for squad in playing.into_iter().chain([resting]) {
                squad.form = squad.form.weighted(factor, weight);
            }
        }
    }

    fn live(&self) -> Option<&Match> {
        self.game().filter(|game| game.verdict.is_none())
    }

    fn upcoming(&self) -> Option<(TieId, [TeamId; 2])> {
        let first = self.current.map_or(0, |id| id.0 + 1);
        (first..self.ties.len()).find_map(|index| {
            let [upper, lower] = self.ties[index].teams;
            Some((TieId(index), [upper?, lower?]))
        })
    }

    fn send_through(&mut self, from: TieId, team: TeamId) {
        let next = self.ties.len().div_ceil(2) + from.0 / 2;
        if let Some(tie) = self.ties.get_mut(next) {
            tie.teams[from.0 % 2] = Some(team);
        }
    }
}

/// The seed, from 0, at one of `places`: the best meets the worst, and the best two meet last.
fn seed_at(place: usize, places: usize) -> usize {
    if places == 1 {
        return 0;
    }
    let stronger = seed_at(place / 2, places / 2);
    if place.is_multiple_of(2) { stronger } else { places - 1 - stronger }
}
