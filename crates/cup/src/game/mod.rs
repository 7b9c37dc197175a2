//! One match. [`Match::decide`] draws the next event and changes nothing; [`Match::record`]
//! takes an event in and draws nothing. So a match is exactly the sum of its events.

mod penalty;
mod play;
mod squad;

pub use penalty::{Call, Duel, KICKS_EACH, Shootout};
pub use squad::{LineUp, Squad};

use super::{
    Attack, Card, Clock, Conditions, Decider, Event, Finish, Foul, Outcome, Period, Side, Spot, TeamId,
    Verdict,
};
use engine::Generator;

/// How a side came by the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Opening {
    Restart,
    Turnover,
    Corner,
}

/// What is due next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    KickOff(Side),
    Attack(Side, Opening),
    Ruling(Attack, Spot),
    /// At the end of an attack, or else a free kick.
    Shot(Side, Option<Attack>),
    Penalty(Side),
    Break,
    End(Verdict),
}

/// A match as it stands after its latest event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub conditions: Conditions,
    pub squads: [Squad; 2],
    pub clock: Clock,
    pub goals: [u32; 2],
    pub shootout: Option<Shootout>,
    /// Set by the final whistle.
    pub verdict: Option<Verdict>,
    /// Who kicked off this period.
    opener: Side,
    due: Due,
}

impl Match {
    pub fn new(squads: [Squad; 2], conditions: Conditions, kick_off: Side) -> Self {
        Self {
            conditions,
            squads,
            clock: Clock { period: Period::FirstHalf, seconds: 0 },
            goals: [0; 2],
            shootout: None,
            verdict: None,
            opener: kick_off,
            due: Due::KickOff(kick_off),
        }
    }

    pub fn teams(&self) -> [TeamId; 2] {
        self.squads.map(|squad| squad.team)
    }

    pub fn side_of(&self, team: TeamId) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.squads[side].team == team)
    }

    pub fn winner(&self) -> Option<TeamId> {
        self.verdict.map(|verdict| self.squads[verdict.winner].team)
    }

    /// The penalty that the next event will be, if it will be one.
    pub fn duel(&self) -> Option<Duel> {
        let Due::Penalty(side) = self.due else { return None };
        Some(Duel {
            side,
            taker: self.squads[side].taker(self.shootout.map_or(0, |shootout| shootout.taken[side])),
            keeper: self.squads[side.other()].line_up.keeper,
            in_shootout: self.shootout.is_some(),
        })
    }

    /// Draws the next event. `call` counts only if that is a penalty.
    pub fn decide(&self, call: Option<Call>, generator: &mut Generator) -> Event {
        match self.due {
            Due::KickOff(side) => Event::KickOff(side),
            Due::Attack(side, opening) => Event::Attack(self.attack(side, opening, generator)),
            Due::Ruling(attack, spot) => Event::Foul(self.rule(attack, spot, generator)),
            Due::Shot(side, attack) => Event::Shot(self.shoot(side, attack, generator)),
            Due::Penalty(_) => {
                Event::Penalty(self.kick(self.duel().expect("a penalty is due"), call, generator))
            }
            Due::Break => {
                let ended = self.clock.period;
                let change_of_ends = matches!(ended, Period::FirstHalf | Period::FirstExtra);
                Event::Break {
                    ended,
                    restart: if change_of_ends { self.opener.other() } else { toss(generator) },
                }
            }
            Due::End(verdict) => Event::End(verdict),
        }
    }

    /// Whether `event` could come next. Events from a save pass through here.
    pub fn admits(&self, event: &Event) -> bool {
        let line_up = |side: Side| self.squads[side].line_up;
        match (self.due, *event) {
            (Due::KickOff(due), Event::KickOff(side)) => due == side,
            (Due::Attack(due, _), Event::Attack(attack)) => {
                attack.side == due
                    && attack.attackers.is_within(line_up(due).outfield())
                    && attack.defenders.is_within(line_up(due.other()).outfield())
                    && attack.attackers.has(attack.leader)
                    && attack.passer.is_none_or(|passer| attack.attackers.has(passer))
                    && line_up(due.other()).playing.has(attack.challenger)
                    && (1..=600).contains(&attack.seconds)
            }
            (Due::Ruling(attack, spot), Event::Foul(foul)) => {
                let booked = self.squads[foul.side].booked.has(foul.offender);
                (foul.side.other(), foul.offender, foul.victim, foul.spot)
                    == (attack.side, attack.challenger, attack.leader, spot)
                    && foul.card != Some(if booked { Card::Yellow } else { Card::SecondYellow })
            }
            (Due::Shot(due, attack), Event::Shot(shot)) => {
                shot.side == due
                    && line_up(due).playing.has(shot.shooter)
                    && shot.assist == attack.and_then(|attack| attack.passer)
            }
            (Due::Penalty(_), Event::Penalty(kick)) => self.duel().is_some_and(|duel| {
                (duel.side, duel.taker, duel.in_shootout) == (kick.side, kick.taker, kick.in_shootout)
            }),
            (Due::Break, Event::Break { ended, .. }) => ended == self.clock.period,
            (Due::End(due), Event::End(verdict)) => due == verdict && self.verdict.is_none(),
            _ => false,
        }
    }

    pub fn record(&mut self, event: &Event) {
        if let Some((side, _)) = event.scorer() {
            self.goals[side] += 1;
        }
        self.due = match *event {
            Event::LineUps { .. } => self.due,
            Event::KickOff(side) => Due::Attack(side, Opening::Restart),
            Event::Attack(attack) => {
                self.clock.seconds += u32::from(attack.seconds);
                match attack.outcome {
                    Outcome::Tackled => {
                        self.unless_time_is_up(Due::Attack(attack.side.other(), Opening::Turnover))
                    }
                    Outcome::Through => Due::Shot(attack.side, Some(attack)),
                    Outcome::Fouled(spot) => Due::Ruling(attack, spot),
                }
            }
            Event::Foul(foul) => self.punish(foul),
            Event::Shot(shot) => self.after_shot(shot.side, shot.finish),
            Event::Penalty(kick) => match &mut self.shootout {
                Some(shootout) => {
                    shootout.record(kick.side, kick.finish == Finish::Goal);
                    let end = |winner| Due::End(Verdict { winner, by: Decider::Shootout });
                    shootout.winner().map_or(Due::Penalty(shootout.turn()), end)
                }
                None => self.after_shot(kick.side, kick.finish),
            },
            Event::Break { ended, restart } => {
                (self.clock, self.opener) = (Clock { period: ended.next(), seconds: 0 }, restart);
                self.shootout = (ended.next() == Period::Shootout).then(|| Shootout::new(restart));
                if self.shootout.is_some() { Due::Penalty(restart) } else { Due::KickOff(restart) }
            }
            Event::End(verdict) => {
                self.verdict = Some(verdict);
                self.due
            }
        };
    }

    fn punish(&mut self, foul: Foul) -> Due {
        let wronged = foul.side.other();
        if foul.knock {
            let form = &mut self.squads[wronged].form;
            form.injury = form.injury.after_knock();
        }
        let squad = &mut self.squads[foul.side];
        match foul.card {
            Some(card) if card.sends_off() => squad.send_off(foul.offender),
            Some(_) => squad.booked = squad.booked.with(foul.offender),
            None => {}
        }
        match foul.spot {
            _ if squad.is_short() => Due::End(Verdict { winner: wronged, by: Decider::Forfeit }),
            Spot::Midfield => self.unless_time_is_up(Due::Attack(wronged, Opening::Restart)),
            Spot::InRange => Due::Shot(wronged, None),
            Spot::Area => Due::Penalty(wronged),
        }
    }

    fn after_shot(&self, side: Side, finish: Finish) -> Due {
        self.unless_time_is_up(match finish {
            Finish::Goal => Due::KickOff(side.other()),
            Finish::Parried => Due::Attack(side, Opening::Corner),
            Finish::Saved | Finish::Woodwork | Finish::Wide => Due::Attack(side.other(), Opening::Restart),
        })
    }

    /// The referee lets an attack finish, with its shot or penalty, before ending a period.
    fn unless_time_is_up(&self, due: Due) -> Due {
        if !self.clock.is_up() {
            return due;
        }
        let ahead = Side::BOTH.into_iter().find(|&side| self.goals[side] > self.goals[side.other()]);
        match (self.clock.period, ahead) {
            (Period::SecondHalf, Some(winner)) => Due::End(Verdict { winner, by: Decider::NormalTime }),
            (Period::SecondExtra, Some(winner)) => Due::End(Verdict { winner, by: Decider::ExtraTime }),
            _ => Due::Break,
        }
    }
}

pub(super) fn toss(generator: &mut Generator) -> Side {
    Side::BOTH[generator.index(2)]
}

/// An index, with a chance in proportion to its weight; never one of weight 0.
fn pick<const N: usize>(weights: [f64; N], generator: &mut Generator) -> usize {
    let mut left = generator.unit() * weights.iter().sum::<f64>();
    let mut chosen = 0;
    for (index, weight) in weights.into_iter().enumerate() {
        if left >= 0.0 && weight > 0.0 {
            chosen = index;
        }
        left -= weight;
    }
    chosen
}
