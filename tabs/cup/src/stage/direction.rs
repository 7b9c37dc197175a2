//! Turns what the engine decided into movement. The chance in it is the viewer's own, seeded
//! by the event's place in the match, so a rewound event is acted out the same way again.

use super::pose::{Actor, HALF_WIDTH, Pose, Script, facing};
use cup::{Event, Finish, Foul, LineUp, Moment, Period, Shirt, Side};
use egui::{Vec2, vec2};
use engine::{Generator, Seed};
use std::ops::Range;

/// The script of the last of a match's events. Each starts where the one before ended.
pub fn script_of(moments: &[Moment]) -> Script {
    let mut script = Script::starting(Pose::default(), Default::default());
    for (index, moment) in moments.iter().enumerate() {
        let before = moments[index.saturating_sub(1)].line_ups;
        // Every event is directed with the home side attacking to the right, and turned round afterwards.
        let is_turned = matches!(moment.clock.period, Period::SecondHalf | Period::SecondExtra);
        let start = if is_turned { script.end().mirrored() } else { script.end() };
        let mut director = Director {
            script: Script::starting(start, before.map(|line_up| line_up.playing)),
            line_ups: moment.line_ups,
            generator: Generator::new(Seed((moment.tie.0 * 1000 + index) as u64)),
        };
        director.direct(&moment.event);
        script = director.script;
        if is_turned {
            script.mirror();
        }
    }
    script
}

/// Writes the script of one event.
pub(super) struct Director {
    pub script: Script,
    pub line_ups: [LineUp; 2],
    generator: Generator,
}

impl Director {
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        self.generator.real(f64::from(range.start)..f64::from(range.end)) as f32
    }

    pub fn left_or_right(&mut self) -> f32 {
        if self.generator.chance(0.5) { -1.0 } else { 1.0 }
    }

    fn direct(&mut self, event: &Event) {
        match *event {
            Event::LineUps { .. } => self.script = Script::starting(self.in_a_row(0.0), self.script.cast),
            Event::KickOff(side) => self.script.then(0.85, self.for_kick_off(side)),
            Event::Attack(attack) => self.attack(attack),
            Event::Foul(foul) => self.ruling(foul),
            Event::Shot(shot) => self.shot(shot, super::timing::climax(event)),
            // The kick is shown in the goal mouth; this is how the pitch is found afterwards.
            Event::Penalty(kick) => {
                let mut pose = self.script.end().at_ease();
                let keeper = self.line_ups[kick.side.other()].keeper;
                pose.place(kick.side, kick.taker, facing(kick.side, 13.5, 0.0));
                pose.place(kick.side.other(), keeper, facing(kick.side, 19.0, 0.0));
                pose.give_ball(kick.side.other(), keeper);
                if kick.finish == Finish::Goal {
                    pose.ball = Actor::standing(facing(kick.side, 21.0, 1.0));
                }
                self.script.then(1.0, pose);
            }
            Event::Break { .. } => self.script.then(0.7, self.in_a_row(6.0)),
            Event::End(verdict) => {
                let mut pose = self.script.end().at_ease();
                for (rank, shirt) in self.line_ups[verdict.winner].playing.shirts().enumerate() {
                    pose.place(
                        verdict.winner,
                        shirt,
                        vec2(2.2 * rank as f32 - 3.3, 4.0 + 0.5 * (rank % 2) as f32),
                    );
                }
                for (rank, shirt) in Shirt::ALL.into_iter().enumerate() {
                    let spot =
                        facing(verdict.winner, 8.0 + 2.0 * rank as f32, 0.0) + vec2(0.0, 7.0 - rank as f32);
                    pose.place(verdict.winner.other(), shirt, spot);
                }
                (pose.named, pose.referee.at) = (None, facing(verdict.winner, -9.0, 0.0) + vec2(0.0, 6.0));
                self.script.then(0.28, pose);
                self.celebrate(verdict.winner, 0.28, 10);
            }
        }
    }

    fn in_a_row(&self, y: f32) -> Pose {
        let mut pose = Pose { referee: Actor::standing(vec2(0.0, y)), ..Pose::default() };
        pose.ball.at = vec2(0.0, y + 1.5);
        for side in Side::BOTH {
            for (rank, shirt) in self.line_ups[side].playing.shirts().enumerate() {
                pose.place(side, shirt, facing(side, -3.0 - 2.3 * rank as f32, 0.0) + vec2(0.0, y));
            }
        }
        pose
    }

    fn for_kick_off(&self, kicking: Side) -> Pose {
        let mut pose = Pose { referee: Actor::standing(vec2(0.5, -7.0)), ..Pose::default() };
        for side in Side::BOTH {
            let line_up = self.line_ups[side];
            let front = if side == kicking { -0.9 } else { -5.0 };
            let spots = [(front, 0.0), (-8.0, -6.0), (-9.0, 6.0)];
            pose.place(side, line_up.keeper, facing(side, -18.5, 0.0));
            for (shirt, (forward, right)) in line_up.outfield().shirts().rev().zip(spots) {
                pose.place(side, shirt, facing(side, forward, right));
            }
        }
        pose
    }

    fn ruling(&mut self, foul: Foul) {
        let mut pose = self.script.end();
        let scene = pose.player(foul.side.other(), foul.victim).at;
        pose.place(foul.side, foul.offender, scene + facing(foul.side, -2.0, 0.0) + vec2(0.0, 0.6));
        pose.referee =
            Actor { arms: 1.0, ..Actor::standing(scene + facing(foul.side, -4.2, 0.0) + vec2(0.0, 0.9)) };
        pose.named = Some((foul.side, foul.offender));
        self.script.then(0.25, pose);
        pose.card = foul.card;
        if !foul.knock {
            pose.place(foul.side.other(), foul.victim, scene);
        }
        self.script.then(0.55, pose);
        pose.place(foul.side.other(), foul.victim, scene);
        pose.ball = Actor::standing(scene + facing(foul.side.other(), 0.8, 0.0));
        if !self.line_ups[foul.side].playing.has(foul.offender) {
            pose.place(foul.side, foul.offender, vec2(0.6 * scene.x, HALF_WIDTH + 1.2));
        }
        self.script.then(1.0, pose);
    }

    /// Has a side's outfield players jump for joy from `start` to the end of the script.
    pub fn celebrate(&mut self, side: Side, start: f32, hops: usize) {
        let still = self.script.end();
        for hop in 1..=hops {
            let mut pose = still;
            for (shirt, actor) in pose.players[side].iter_mut().enumerate() {
                (actor.arms, actor.lift) =
                    (1.0, if hop < hops && (hop + shirt) % 2 == 0 { 0.9 } else { 0.0 });
            }
            self.script.then(start + (1.0 - start) * hop as f32 / hops as f32, pose);
        }
    }
}

/// Keeps a player inside the touchlines.
pub(super) fn in_play(at: Vec2) -> Vec2 {
    at.clamp(vec2(-19.3, 0.6 - HALF_WIDTH), vec2(19.3, HALF_WIDTH - 0.6))
}
