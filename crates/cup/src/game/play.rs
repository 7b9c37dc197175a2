//! Open play: how attacks, shots and fouls are decided. `docs/cup.md` sets out these formulas.

use super::{Match, Opening, Squad, pick};
use crate::{
    Attack, AttackKind, Card, Direction, Finish, Foul, Group, Outcome, Quality, Shirt, Shot, Side, Skill,
    Spot, Weather,
};
use engine::Generator;

/// The chance that a challenge is a foul, with an average referee.
const FOULS: f64 = 0.31;
/// How much of that chance is left for a player who has been booked.
const CAUTION: f64 = 0.06;
/// The chances that a foul brings a yellow card, or a straight red one.
const YELLOWS: f64 = 0.38;
const REDS: f64 = 0.005;

/// What sets one kind of attack apart.
struct Style {
    /// The team's quality that it draws on, in attack and in defence.
    quality: Quality,
    /// The fewest attackers that it takes.
    fewest: usize,
    /// The share of passing, against shooting, in the attackers' skill.
    passing: f64,
    /// The chance of a shot between equal strengths.
    through: f64,
    /// The chance that such a shot, if on target, beats an average keeper.
    danger: f64,
}

fn style(kind: AttackKind) -> Style {
    let (quality, fewest, passing, through, danger) = match kind {
        AttackKind::Passing => (Quality::Teamwork, 2, 1.0, 0.34, 0.29),
        AttackKind::Counter => (Quality::Speed, 1, 0.5, 0.35, 0.33),
        AttackKind::LongShot => (Quality::Power, 1, 0.25, 0.50, 0.15),
        AttackKind::Cross => (Quality::Power, 2, 0.75, 0.35, 0.25),
    };
    Style { quality, fewest, passing, through, danger }
}

impl Match {
    pub(super) fn attack(&self, side: Side, opening: Opening, generator: &mut Generator) -> Attack {
        let (ours, theirs) = (&self.squads[side], &self.squads[side.other()]);
        let corner = opening == Opening::Corner && self.can_try(side, AttackKind::Cross);
        let kind = if corner { AttackKind::Cross } else { self.choose_kind(side, opening, generator) };
        let style = style(kind);

        let chasing = self.goals[side] < self.goals[side.other()];
        let attackers = some_of(ours.line_up.outfield(), style.fewest, corner || chasing, generator);
        let defenders = some_of(theirs.line_up.outfield(), 1, corner, generator);
        let leader = one_of(attackers, |shirt| 2.0 + ours.skill(shirt, Skill::Shooting).value(), generator);
        let helpers = attackers.without(Group::of(leader));
        let passer = (helpers != Group::NOBODY)
            .then(|| one_of(helpers, |shirt| ours.skill(shirt, Skill::Passing).value(), generator));
        let keeper_rushes_out = kind == AttackKind::Counter && generator.chance(0.08);
        let challenger = if keeper_rushes_out {
            theirs.line_up.keeper
        } else {
            one_of(defenders, |shirt| theirs.skill(shirt, Skill::Tackling).value(), generator)
        };

        let attack = self.strength(side, attackers, style.quality, |squad, shirt| {
            style.passing * squad.skill(shirt, Skill::Passing).value()
                + (1.0 - style.passing) * squad.skill(shirt, Skill::Shooting).value()
        });
        let defence = self.strength(side.other(), defenders, style.quality, |squad, shirt| {
            squad.skill(shirt, Skill::Tackling).value()
        });
        let share = attack * attack / (attack * attack + defence * defence);

        let caution = if theirs.booked.has(challenger) { CAUTION } else { 1.0 };
        let outcome = if generator.chance(FOULS * caution * (1.0 + 0.08 * self.strictness())) {
            let spot = [Spot::Midfield, Spot::InRange, Spot::Area][pick([0.82, 0.16, 0.02], generator)];
            Outcome::Fouled(if keeper_rushes_out { Spot::Area } else { spot })
        } else if generator.chance(style.through * self.conditions.ease(kind) * (0.15 + 1.7 * share)) {
            Outcome::Through
        } else {
            Outcome::Tackled
        };
        let pace = if self.conditions.weather == Weather::Heat { 1.15 } else { 1.0 };
        let seconds = (generator.real(if corner { 30.0..60.0 } else { 70.0..200.0 }) * pace) as u16;
        Attack { side, kind, corner, attackers, defenders, leader, passer, challenger, seconds, outcome }
    }

    fn can_try(&self, side: Side, kind: AttackKind) -> bool {
        self.squads[side].line_up.outfield().count() >= style(kind).fewest
    }

    /// Teams play to their strengths and to the ground, and break quickly from a tackle.
    fn choose_kind(&self, side: Side, opening: Opening, generator: &mut Generator) -> AttackKind {
        // A loop, since an array's `map` would not be inlined here, and matches would be slower.
        let mut liking = [0.0; AttackKind::ALL.len()];
        for (liking, kind) in liking.iter_mut().zip(AttackKind::ALL) {
            let habit = match kind {
                _ if !self.can_try(side, kind) => 0.0,
                AttackKind::Passing => 1.6,
                AttackKind::Counter if opening == Opening::Turnover => 1.8,
                AttackKind::Counter => 0.3,
                AttackKind::LongShot => 0.7,
                AttackKind::Cross => 0.9,
            };
            let ground = if kind == self.conditions.venue.favours() { 1.5 } else { 1.0 };
            *liking = habit * ground * (3.0 + self.squads[side].form.of(style(kind).quality));
        }
        AttackKind::ALL[pick(liking, generator)]
    }

    /// The players' combined skill, scaled by their team's performance, quality and ground.
    fn strength(
        &self,
        side: Side,
        players: Group,
        quality: Quality,
        skill: impl Fn(&Squad, Shirt) -> f64,
    ) -> f64 {
        let squad = &self.squads[side];
        let combined: f64 = players.shirts().map(|shirt| 3.0 + skill(squad, shirt)).sum();
        let lift = if side == Side::Home { self.conditions.home_lift() } else { 1.0 };
        let class = squad.form.performance() + 15.0;
        combined * class * class * (squad.form.of(quality) + 12.0) * lift
    }

    /// A shot at the end of `attack`, or else from a free kick.
    pub(super) fn shoot(&self, side: Side, attack: Option<Attack>, generator: &mut Generator) -> Shot {
        let (ours, theirs) = (&self.squads[side], &self.squads[side.other()]);
        let shooter = attack.map_or_else(|| ours.taker(0), |attack| attack.leader);
        let from = attack.map(|attack| attack.kind);
        let on_target = 0.58 * (1.0 + 0.07 * ours.skill(shooter, Skill::Shooting).lead());
        let wet = if self.conditions.weather == Weather::Rain { 1.15 } else { 1.0 };
        let danger = style(from.unwrap_or(AttackKind::LongShot)).danger * wet;
        let finish = if !generator.chance(on_target) {
            if generator.chance(0.1) { Finish::Woodwork } else { Finish::Wide }
        } else if generator.chance(danger * (1.0 - 0.07 * theirs.catching().lead())) {
            Finish::Goal
        } else if generator.chance(0.35 - 0.05 * theirs.catching().lead()) {
            Finish::Parried
        } else {
            Finish::Saved
        };
        let aim = Direction::ALL[pick([0.4, 0.2, 0.4], generator)];
        Shot { side, from, shooter, assist: attack.and_then(|attack| attack.passer), aim, finish }
    }

    /// The referee's ruling on the foul that stopped `attack`.
    pub(super) fn rule(&self, attack: Attack, spot: Spot, generator: &mut Generator) -> Foul {
        let (side, offender) = (attack.side.other(), attack.challenger);
        let severity = 1.0 + 0.15 * self.strictness();
        let denied_a_goal = spot == Spot::Area;
        let card = if generator.chance(severity * if denied_a_goal { 0.08 } else { REDS }) {
            Some(Card::Red)
        } else if !generator.chance(severity * YELLOWS) {
            None
        } else if self.squads[side].booked.has(offender) {
            Some(Card::SecondYellow)
        } else {
            Some(Card::Yellow)
        };
        let knock = generator.chance(if self.conditions.weather == Weather::Snow { 0.16 } else { 0.08 });
        Foul { side, offender, victim: attack.leader, spot, card, knock }
    }

    fn strictness(&self) -> f64 {
        self.conditions.referee().strictness.lead()
    }
}

/// From `fewest` to all of `players`. When `eager`, the number is the higher of two draws, half the time.
fn some_of(players: Group, fewest: usize, eager: bool, generator: &mut Generator) -> Group {
    let choices = players.count() + 1 - fewest;
    let mut staying = generator.index(choices);
    if eager && generator.chance(0.5) {
        staying = staying.min(generator.index(choices));
    }
    (0..staying).fold(players, |going, _| going.without(Group::of(one_of(going, |_| 1.0, generator))))
}

fn one_of(players: Group, weight: impl Fn(Shirt) -> f64, generator: &mut Generator) -> Shirt {
    Shirt::ALL[pick(Shirt::ALL.map(|shirt| if players.has(shirt) { weight(shirt) } else { 0.0 }), generator)]
}
