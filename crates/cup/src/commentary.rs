//! Each event in words, the same on the terminal and in the window.

use super::report::score_line;
use super::{
    Attack, AttackKind, Card, Cup, Decider, Direction, Event, Finish, Foul, Kick, Moment, Outcome, Period,
    Shirt, Shot, Side, Spot,
};
use engine::words::capitalised;

/// Whether an event belongs in the highlights.
pub fn is_highlight(event: &Event) -> bool {
    match event {
        Event::KickOff(_) | Event::Attack(_) => false,
        Event::Shot(shot) => matches!(shot.finish, Finish::Goal | Finish::Woodwork),
        Event::Foul(foul) => foul.card.is_some() || foul.knock || foul.spot == Spot::Area,
        Event::LineUps { .. } | Event::Penalty(_) | Event::Break { .. } | Event::End(_) => true,
    }
}

pub fn describe(cup: &Cup, moment: &Moment) -> String {
    let voice = Voice { cup, moment };
    match moment.event {
        Event::LineUps { .. } => format!("{} against {}.", voice.team(Side::Home), voice.team(Side::Away)),
        Event::KickOff(side) if moment.clock.seconds > 0 => format!("{} restart.", voice.team(side)),
        Event::KickOff(side) => format!("{} kick off.", voice.team(side)),
        Event::Attack(attack) => voice.attack(attack),
        Event::Foul(foul) => voice.foul(foul),
        Event::Shot(shot) => voice.shot(shot),
        Event::Penalty(kick) => voice.penalty(kick),
        Event::Break { ended, .. } => {
            let (name, next) = match ended {
                Period::FirstHalf => ("Half time", " The teams change ends."),
                Period::SecondHalf => ("Level after 90 minutes", " Extra time follows."),
                Period::FirstExtra => ("Half time in extra time", " The teams change ends."),
                Period::SecondExtra | Period::Shootout => ("Still level", " It goes to penalties."),
            };
            format!("{name}: {}.{next}", voice.score())
        }
        Event::End(verdict) => {
            let (winner, loser) = (voice.team(verdict.winner), voice.team(verdict.winner.other()));
            let is_final = moment.tie.0 + 1 == cup.bracket().ties().len();
            let prize = if is_final { "win the cup!" } else { "go through." };
            let how = match verdict.by {
                Decider::NormalTime | Decider::ExtraTime => format!("Full time: {}", voice.score()),
                Decider::Shootout => format!("It is {} on penalties", voice.shootout_score(verdict.winner)),
                Decider::Forfeit => format!("{loser} have too few players left, and forfeit"),
            };
            format!("{how}. {winner} {prize}")
        }
    }
}

/// What can be said while an event unfolds, without giving its outcome away.
pub fn anticipate(cup: &Cup, moment: &Moment) -> Option<String> {
    let voice = Voice { cup, moment };
    match moment.event {
        Event::Attack(attack) => Some(voice.build_up(attack)),
        Event::Shot(Shot { side, shooter, from: None, .. })
        | Event::Penalty(Kick { side, taker: shooter, .. }) => {
            Some(format!("{} steps up...", voice.player(side, shooter)))
        }
        _ => None,
    }
}

/// What it takes to put one moment into words.
struct Voice<'a> {
    cup: &'a Cup,
    moment: &'a Moment,
}

impl Voice<'_> {
    fn team(&self, side: Side) -> &str {
        &self.cup.team(self.moment.teams[side]).name
    }

    fn player(&self, side: Side, shirt: Shirt) -> &str {
        self.cup.team(self.moment.teams[side]).player_name(shirt)
    }

    fn keeper(&self, side: Side) -> &str {
        self.player(side, self.moment.line_ups[side].keeper)
    }

    fn score(&self) -> String {
        score_line(self.cup, self.moment.teams, self.moment.goals)
    }

    fn shootout_score(&self, first: Side) -> String {
        let scored = self.moment.shootout.map_or([0; 2], |shootout| shootout.scored);
        format!("{}-{}", scored[first], scored[first.other()])
    }

    /// Varies the wording by the clock, so that no generator is touched.
    fn one_of(&self, phrases: &[&'static str]) -> &'static str {
        phrases[self.moment.clock.seconds as usize % phrases.len()]
    }

    fn build_up(&self, attack: Attack) -> String {
        let opening = self.one_of(match attack.kind {
            _ if attack.corner => &["swing in the corner", "take the corner"],
            AttackKind::Passing => &["string passes together", "work it forward", "build patiently"],
            AttackKind::Counter => &["break at speed", "hit on the counter", "race away"],
            AttackKind::LongShot => &["look for room to shoot", "probe from distance"],
            AttackKind::Cross => &["go down the wing", "get wide for a cross"],
        });
        let (attackers, defenders) = (attack.attackers.count(), attack.defenders.count());
        format!("{} {opening}, {attackers} on {defenders}.", self.team(attack.side))
    }

    fn attack(&self, attack: Attack) -> String {
        let leader = self.player(attack.side, attack.leader);
        let challenger = self.player(attack.side.other(), attack.challenger);
        let ending = match attack.outcome {
            Outcome::Tackled => {
                format!(
                    "{challenger} {}.",
                    self.one_of(&["wins it back", "cuts it out", "reads it well", "slides in", "steps in"])
                )
            }
            Outcome::Through if attack.kind == AttackKind::Cross => format!("{leader} rises to meet it..."),
            Outcome::Through => {
                format!("{leader} {}...", self.one_of(&["finds space", "gets away", "has a sight of goal"]))
            }
            Outcome::Fouled(_) => format!("{leader} goes down."),
        };
        format!("{} {ending}", self.build_up(attack))
    }

    fn foul(&self, foul: Foul) -> String {
        let (offender, wronged) = (self.player(foul.side, foul.offender), foul.side.other());
        let award = match foul.spot {
            Spot::Midfield => format!("Free kick to {}", self.team(wronged)),
            Spot::InRange => format!("Free kick to {}, within range", self.team(wronged)),
            Spot::Area => format!("Penalty to {}", self.team(wronged)),
        };
        let mut text = match foul.card {
            None => format!("{award}: a foul by {offender}."),
            Some(Card::Yellow) => format!("{award}, and a yellow card for {offender}."),
            Some(card) => format!("{award}. {} card: {offender} is sent off!", capitalised(card.name())),
        };
        let log = self.cup.log_of(self.moment.tie);
        let before = log.iter().take_while(|earlier| *earlier != self.moment).last();
        if before
            .is_some_and(|before| before.line_ups[foul.side].keeper != self.moment.line_ups[foul.side].keeper)
        {
            text += &format!(" {} goes in goal.", self.keeper(foul.side));
        }
        if foul.knock {
            text += &format!(" {} has taken a knock.", self.player(wronged, foul.victim));
        }
        text
    }

    fn shot(&self, shot: Shot) -> String {
        let (shooter, keeper) = (self.player(shot.side, shot.shooter), self.keeper(shot.side.other()));
        let effort = match shot.from {
            None => "curls the free kick",
            Some(AttackKind::Cross) => "heads it",
            Some(AttackKind::LongShot) => self.one_of(&["blasts it", "drives it"]),
            Some(AttackKind::Passing | AttackKind::Counter) => {
                self.one_of(&["slides it", "fires it", "strikes it"])
            }
        };
        match shot.finish {
            Finish::Goal => {
                let helper =
                    shot.assist.map(|helper| format!(", set up by {}", self.player(shot.side, helper)));
                format!(
                    "GOAL! {shooter} {effort} past {keeper}{}. {}.",
                    helper.unwrap_or_default(),
                    self.score()
                )
            }
            Finish::Saved => {
                format!("{shooter} {effort}, but {keeper} {}.", self.one_of(&["holds on", "gathers"]))
            }
            Finish::Parried => format!("{shooter} {effort}, and {keeper} turns it behind."),
            Finish::Woodwork => format!("{shooter} {effort} against the {}!", frame(shot.aim)),
            Finish::Wide => format!("{shooter} {effort} {}.", astray(shot.aim)),
        }
    }

    fn penalty(&self, kick: Kick) -> String {
        let (taker, keeper) = (self.player(kick.side, kick.taker), self.keeper(kick.side.other()));
        let aim = ["shoots left", "shoots down the middle", "shoots right"][kick.aim as usize];
        let dive = ["dives left", "stays put", "dives right"][kick.dive as usize];
        let result = match kick.finish {
            Finish::Goal => "GOAL!".to_owned(),
            Finish::Saved | Finish::Parried => "Saved!".to_owned(),
            Finish::Woodwork => format!("Off the {}!", frame(kick.aim)),
            Finish::Wide => format!("{}!", capitalised(astray(kick.aim))),
        };
        let score = match self.moment.shootout {
            Some(shootout) => {
                format!("{} on penalties", score_line(self.cup, self.moment.teams, shootout.scored))
            }
            None => self.score(),
        };
        format!("{taker} {aim}, {keeper} {dive}. {result} {score}.")
    }
}

fn frame(aim: Direction) -> &'static str {
    if aim == Direction::Centre { "bar" } else { "post" }
}

fn astray(aim: Direction) -> &'static str {
    if aim == Direction::Centre { "over the bar" } else { "wide" }
}
