//! Title odds, from playing many cups through the same engine as a watched one.
//!
//! Each cup has a generator of its own and only whole numbers are added up, so the result is
//! the same on any number of threads.

use super::{Bracket, Cup, Event, Factor, Finish, Luck, Period, Side, TeamId};
use analysis::Share;
use engine::{Generator, Seed};
use rayon::prelude::*;
use std::ops::Range;

/// What happened in some number of cups.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Odds {
    pub cups: u64,
    titles: Vec<u64>,
    counts: [u64; 8],
}

/// The places in [`Odds::counts`].
#[derive(Clone, Copy)]
enum Counted {
    Matches,
    HomeGoals90,
    AwayGoals90,
    Level90,
    ShootoutKicks,
    ShootoutGoals,
    Yellows,
    Reds,
}

/// The figures by which play is compared with real football.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// Goals a match in 90 minutes.
    pub goals_90: f64,
    /// The share of matches that are level after 90 minutes.
    pub level_90: f64,
    /// The share of shoot-out kicks scored; none without a shoot-out.
    pub shootout_conversion: Option<f64>,
    /// Yellow cards a match, second ones included.
    pub yellows: f64,
    /// Sendings-off a match.
    pub reds: f64,
    /// The home side's goals less the away side's, a match, in 90 minutes.
    pub home_margin_90: f64,
}

impl Odds {
    /// No cups yet, among the teams of `cup`.
    pub fn empty(cup: &Cup) -> Self {
        Self { cups: 0, titles: vec![0; cup.teams().len()], counts: [0; 8] }
    }

    /// Plays the cups with these numbers from the start, on all threads of the current pool.
    /// Injuries and weights are drawn afresh for each, and so is the factor unless one was picked.
    pub fn from_the_start(cup: &Cup, numbers: Range<u64>) -> Self {
        let first_seed = Generator::new(cup.seed).bits();
        let play = |mut odds: Self, number: u64| {
            let mut generator = Generator::new(Seed(first_seed.wrapping_add(number)));
            let factor = cup.choices.factor.unwrap_or(Factor::drawn(&mut generator));
            let luck: Vec<Luck> = cup.ids().map(|_| Luck::drawn(&mut generator)).collect();
            odds.play_out(Bracket::new(&cup.teams, &luck, factor, cup.settings.neutral), &mut generator);
            odds
        };
        numbers.into_par_iter().fold(|| Self::empty(cup), play).reduce(|| Self::empty(cup), Self::plus)
    }

    /// Plays on from where `cup` stands, on this thread, knowing only what a spectator knows:
    /// neither the weights nor the cup's generator has any part in it.
    pub fn from_here(cup: &Cup, numbers: Range<u64>) -> Self {
        let mut odds = Self::empty(cup);
        for number in numbers {
            let mut generator = Generator::new(Seed(!number));
            let mut bracket = cup.bracket.clone();
            bracket.reweigh(cup.choices.factor.unwrap_or(Factor::drawn(&mut generator)), &mut generator);
            odds.play_out(bracket, &mut generator);
        }
        odds
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.cups += other.cups;
        let ours = self.titles.iter_mut().chain(&mut self.counts);
        ours.zip(other.titles.iter().chain(&other.counts)).for_each(|(sum, more)| *sum += more);
        self
    }

    /// The share of the cups that a team won.
    pub fn title(&self, team: TeamId) -> f64 {
        self.share(team).value()
    }

    /// Wilson's 95% interval for [`Odds::title`], which stays honest near 0 and 1.
    pub fn interval(&self, team: TeamId) -> [f64; 2] {
        self.share(team).interval()
    }

    fn share(&self, team: TeamId) -> Share {
        Share { hits: self.titles[team.index()], trials: self.cups.max(1) }
    }

    /// The teams, likeliest champion first.
    pub fn favourites(&self) -> Vec<TeamId> {
        let mut teams: Vec<TeamId> = TeamId::all(self.titles.len()).collect();
        teams.sort_by_key(|team| std::cmp::Reverse(self.titles[team.index()]));
        teams
    }

    pub fn measures(&self) -> Measures {
        let count = |what: Counted| self.counts[what as usize] as f64;
        let a_match = |sum: f64| sum / count(Counted::Matches).max(1.0);
        let kicks = count(Counted::ShootoutKicks);
        Measures {
            goals_90: a_match(count(Counted::HomeGoals90) + count(Counted::AwayGoals90)),
            level_90: a_match(count(Counted::Level90)),
            shootout_conversion: (kicks > 0.0).then(|| count(Counted::ShootoutGoals) / kicks),
            yellows: a_match(count(Counted::Yellows)),
            reds: a_match(count(Counted::Reds)),
            home_margin_90: a_match(count(Counted::HomeGoals90) - count(Counted::AwayGoals90)),
        }
    }

    fn play_out(&mut self, mut bracket: Bracket, generator: &mut Generator) {
        while let Some(event) = bracket.decide(None, generator) {
            bracket.record(&event);
            self.note(&event, &bracket);
        }
        self.cups += 1;
        if let Some(champion) = bracket.champion() {
            self.titles[champion.index()] += 1;
        }
    }

    fn note(&mut self, event: &Event, bracket: &Bracket) {
        let mut count = |what: Counted, happened: bool| self.counts[what as usize] += u64::from(happened);
        if let Some((side, _)) = event.scorer() {
            let in_90 = bracket.game().is_some_and(|game| game.clock.period <= Period::SecondHalf);
            count(if side == Side::Home { Counted::HomeGoals90 } else { Counted::AwayGoals90 }, in_90);
        }
        match *event {
            Event::Foul(foul) => {
                count(Counted::Yellows, foul.card.is_some_and(|card| card.is_yellow()));
                count(Counted::Reds, foul.card.is_some_and(|card| card.sends_off()));
            }
            Event::Penalty(kick) if kick.in_shootout => {
                count(Counted::ShootoutKicks, true);
                count(Counted::ShootoutGoals, kick.finish == Finish::Goal);
            }
            Event::Break { ended, .. } => count(Counted::Level90, ended == Period::SecondHalf),
            Event::End(_) => count(Counted::Matches, true),
            _ => {}
        }
    }
}
