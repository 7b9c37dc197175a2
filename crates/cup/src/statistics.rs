//! What the events add up to: for a match, for each player and for each team.

use super::{Cup, Event, Finish, Moment, Outcome, Round, Shirt, Side, TeamId};
use std::cmp::Reverse;

/// One side's figures in a match, without its shoot-out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideFigures {
    pub seconds_on_ball: u32,
    pub shots: u32,
    pub on_target: u32,
    pub saves: u32,
    pub corners: u32,
    pub fouls: u32,
    pub yellows: u32,
    pub reds: u32,
}

pub fn match_figures(moments: &[Moment]) -> [SideFigures; 2] {
    let mut figures = [SideFigures::default(); 2];
    for moment in moments {
        let mut shoot = |side: Side, finish: Finish| {
            figures[side].shots += 1;
            figures[side].on_target += u32::from(finish == Finish::Goal || finish.is_save());
            figures[side.other()].saves += u32::from(finish.is_save());
        };
        match moment.event {
            Event::Shot(shot) => shoot(shot.side, shot.finish),
            Event::Penalty(kick) if !kick.in_shootout => shoot(kick.side, kick.finish),
            Event::Attack(attack) => {
                figures[attack.side].seconds_on_ball += u32::from(attack.seconds);
                figures[attack.side].corners += u32::from(attack.corner);
            }
            Event::Foul(foul) => {
                figures[foul.side].fouls += 1;
                figures[foul.side].yellows += u32::from(foul.card.is_some_and(|card| card.is_yellow()));
                figures[foul.side].reds += u32::from(foul.card.is_some_and(|card| card.sends_off()));
            }
            _ => {}
        }
    }
    figures
}

/// A match's statistics as they are told: each a label, with the home side's figure and the away side's.
pub type MatchStatistics = [(&'static str, [u32; 2]); 8];

pub fn of_match(moments: &[Moment]) -> MatchStatistics {
    let sides = match_figures(moments);
    let [home, away] = sides.map(|side| side.seconds_on_ball);
    let home_share = (100 * home + (home + away) / 2).checked_div(home + away).unwrap_or(50);
    [
        ("Possession %", [home_share, 100 - home_share]),
        ("Shots", sides.map(|side| side.shots)),
        ("On target", sides.map(|side| side.on_target)),
        ("Saves", sides.map(|side| side.saves)),
        ("Corners", sides.map(|side| side.corners)),
        ("Fouls", sides.map(|side| side.fouls)),
        ("Yellow cards", sides.map(|side| side.yellows)),
        ("Red cards", sides.map(|side| side.reds)),
    ]
}

/// One player's figures over the cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerFigures {
    pub team: TeamId,
    pub shirt: Shirt,
    pub goals: u32,
    pub assists: u32,
    /// Those of shoot-outs included.
    pub saves: u32,
    pub tackles: u32,
    /// What all this is worth towards being the most valuable player.
    pub points: i32,
}

/// Every player, the most valuable first; a better-placed team breaks a tie.
pub fn players(cup: &Cup) -> Vec<PlayerFigures> {
    let blank =
        |team, shirt| PlayerFigures { team, shirt, goals: 0, assists: 0, saves: 0, tackles: 0, points: 0 };
    let mut teams: Vec<_> = cup.ids().map(|team| Shirt::ALL.map(|shirt| blank(team, shirt))).collect();
    for moment in cup.log() {
        let mut credit = |side: Side, shirt: Shirt, points: i32, count: fn(&mut PlayerFigures)| {
            let player = &mut teams[moment.teams[side].index()][shirt.index()];
            player.points += points;
            count(player);
        };
        if let Some((side, scorer)) = moment.event.scorer() {
            credit(side, scorer, 10, |player| player.goals += 1);
        }
        let keeper = |side: Side| moment.line_ups[side].keeper;
        match moment.event {
            Event::Shot(shot) => match (shot.finish, shot.assist) {
                (Finish::Goal, Some(helper)) => credit(shot.side, helper, 5, |player| player.assists += 1),
                (finish, _) if finish.is_save() => {
                    credit(shot.side.other(), keeper(shot.side.other()), 3, |player| player.saves += 1);
                }
                _ => {}
            },
            Event::Penalty(kick) if kick.finish.is_save() => {
                credit(kick.side.other(), keeper(kick.side.other()), 6, |player| player.saves += 1);
            }
            Event::Attack(attack) if attack.outcome == Outcome::Tackled => {
                credit(attack.side.other(), attack.challenger, 1, |player| player.tackles += 1);
            }
            Event::Foul(foul) => {
                let cost = foul.card.map_or(0, |card| if card.sends_off() { -8 } else { -2 });
                credit(foul.side, foul.offender, cost, |_| {});
            }
            _ => {}
        }
    }
    let mut players: Vec<_> = ranking(cup).iter().flat_map(|standing| teams[standing.team.index()]).collect();
    players.sort_by_key(|player| Reverse(player.points));
    players
}

/// How a team has done in the matches that have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub team: TeamId,
    /// The round that it lost in; none while it is still in the cup, or has won it.
    pub out_in: Option<Round>,
    pub played: u32,
    pub won: u32,
    pub scored: u32,
    pub conceded: u32,
}

impl Standing {
    pub fn goal_difference(&self) -> i64 {
        i64::from(self.scored) - i64::from(self.conceded)
    }
}

/// Every team, by round reached, then goal difference, then goals, then as listed.
pub fn ranking(cup: &Cup) -> Vec<Standing> {
    let blank = |team| Standing { team, out_in: None, played: 0, won: 0, scored: 0, conceded: 0 };
    let mut standings: Vec<Standing> = cup.ids().map(blank).collect();
    for (tie, game) in cup.bracket().finished() {
        for side in Side::BOTH {
            let standing = &mut standings[game.squads[side].team.index()];
            standing.played += 1;
            standing.scored += game.goals[side];
            standing.conceded += game.goals[side.other()];
            if game.winner() == Some(standing.team) {
                standing.won += 1;
            } else {
                standing.out_in = Some(cup.bracket().ties()[tie.0].round);
            }
        }
    }
    standings.sort_by_key(|standing| {
        (standing.out_in.map(|round| round.0), Reverse((standing.goal_difference(), standing.scored)))
    });
    standings
}
