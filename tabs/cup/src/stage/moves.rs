//! The choreography of attacks and shots.

use super::direction::{Director, in_play};
use super::pose::{Actor, GOAL_HALF_WIDTH, GOAL_HEIGHT, HALF_LENGTH, HALF_WIDTH, Pose, facing};
use cup::{Attack, AttackKind, Direction, Finish, Group, Outcome, Shirt, Shot, Side, Spot};
use egui::{Vec2, vec2};

/// When the last pass reaches the leader, as a share of the attack.
const ARRIVAL: f32 = 0.8;

impl Director {
    pub(super) fn attack(&mut self, attack: Attack) {
        let Attack { side, leader, passer, .. } = attack;
        self.script.involved[side] = attack.attackers;
        self.script.involved[side.other()] = attack.defenders.with(attack.challenger);
        let start = self.script.end().at_ease();
        let mut end = self.shape_at_the_end(attack);

        // Everybody runs straight to their place, and the ball goes from one to another on the way.
        let third = attack.attackers.shirts().find(|&shirt| shirt != leader && Some(shirt) != passer);
        let touches = match (passer, attack.kind) {
            (Some(passer), _) if attack.corner => [(passer, 0.42), (passer, 0.52)],
            (Some(passer), AttackKind::Passing) => [(third.unwrap_or(leader), 0.26), (passer, 0.54)],
            (Some(passer), AttackKind::LongShot) => [(passer, 0.24), (leader, 0.55)],
            (Some(passer), _) => [(passer, 0.24), (passer, 0.55)],
            (None, _) => [(leader, 0.24), (leader, 0.5)],
        };
        for (holder, at) in touches {
            let mut pose = start.towards(&end, at / ARRIVAL);
            if attack.kind == AttackKind::Cross {
                let wing = start.towards(&end, (at / touches[1].1 + f32::from(attack.corner)).min(1.0));
                *pose.player_mut(side, holder) = wing.player(side, holder);
            }
            pose.give_ball(side, holder);
            self.script.then(at, pose);
        }
        end.give_ball(side, leader);
        self.script.then_lofted(ARRIVAL, end, if attack.kind == AttackKind::Cross { 3.5 } else { 0.0 });
        self.challenge(attack, end);
    }

    /// Where everybody is when the ball reaches the leader.
    fn shape_at_the_end(&mut self, attack: Attack) -> Pose {
        let (side, theirs) = (attack.side, attack.side.other());
        let (depth, spread) = match (attack.outcome, attack.kind) {
            _ if attack.challenger == self.line_ups[theirs].keeper => (14.5..15.5, 2.5),
            (Outcome::Fouled(Spot::Area), _) => (14.8..16.0, 2.5),
            (Outcome::Fouled(Spot::InRange), _) => (9.0..11.0, 5.0),
            (Outcome::Fouled(Spot::Midfield), AttackKind::Cross) => (5.0..7.0, 4.0),
            (Outcome::Fouled(Spot::Midfield), _) => (-1.0..5.0, 8.0),
            (_, AttackKind::Cross) => (14.0..15.5, 2.5),
            (_, AttackKind::LongShot) => (6.0..9.0, 5.0),
            (Outcome::Through, _) => (11.5..13.5, 4.5),
            (Outcome::Tackled, _) => (6.0..12.0, 7.5),
        };
        let (forward, right) = (self.between(depth), self.between(-spread..spread));
        let flank = self.left_or_right();
        let mut pose = Pose::default();
        let mut place = |team: Side, shirt: Shirt, forward: f32, right: f32| {
            pose.place(team, shirt, in_play(facing(side, forward, right)));
        };
        for (rank, shirt) in self.line_ups[side].outfield().shirts().enumerate() {
            let loose = self.between(-1.2..1.2);
            match shirt {
                _ if shirt == attack.leader => place(side, shirt, forward, right),
                _ if Some(shirt) == attack.passer && attack.corner => {
                    place(side, shirt, 20.0, flank * HALF_WIDTH)
                }
                _ if Some(shirt) == attack.passer && attack.kind == AttackKind::Cross => {
                    place(side, shirt, forward + 1.0, flank * 10.0);
                }
                _ if Some(shirt) == attack.passer => {
                    place(side, shirt, forward - 3.5, 0.3 * right + flank * 6.5)
                }
                _ if attack.attackers.has(shirt) => {
                    place(side, shirt, forward - 1.0, 0.3 * right - flank * 6.0)
                }
                _ => place(side, shirt, 0.5 * forward - 11.0 + loose, 5.5 * (rank as f32 - 1.0) + loose),
            }
        }
        place(side, self.line_ups[side].keeper, -16.5, 0.1 * right);
        place(theirs, self.line_ups[theirs].keeper, 18.6, 0.25 * right);
        let mut mark = flank;
        for (rank, shirt) in
            self.line_ups[theirs].outfield().without(Group::of(attack.challenger)).shirts().enumerate()
        {
            let loose = self.between(-1.0..1.0);
            if attack.defenders.has(shirt) {
                place(theirs, shirt, (forward + 2.0 + loose).min(17.0), 0.5 * right + mark * 4.5);
                mark = -mark;
            } else {
                place(theirs, shirt, 0.6 * forward - 7.0 + loose, flank * (6.5 * rank as f32 - 3.0) + loose);
            }
        }
        place(theirs, attack.challenger, forward + 2.4, right - 1.2 * flank);
        pose.referee.at = in_play(facing(side, forward - 7.5, 0.0) + vec2(0.0, -8.5));
        pose
    }

    fn challenge(&mut self, attack: Attack, mut pose: Pose) {
        let (side, theirs) = (attack.side, attack.side.other());
        let (spot, ahead) = (pose.player(side, attack.leader).at, facing(side, 1.0, 0.0));
        let slide = |at: Vec2| Actor { lean: 1.1 * ahead.x, arms: 0.5, ..Actor::standing(at) };
        match attack.outcome {
            Outcome::Through if attack.kind == AttackKind::Cross => {
                pose.player_mut(side, attack.leader).lift = 0.8;
                pose.ball.lift = 3.0;
            }
            Outcome::Through => {
                *pose.player_mut(theirs, attack.challenger) = slide(spot - 0.8 * ahead + vec2(0.0, 0.8));
                pose.place(side, attack.leader, spot + 1.4 * ahead);
                pose.give_ball(side, attack.leader);
            }
            Outcome::Tackled => {
                *pose.player_mut(theirs, attack.challenger) = slide(spot + 0.6 * ahead + vec2(0.0, 0.5));
                pose.named = Some((theirs, attack.challenger));
                self.script.then(0.89, pose);
                pose.place(side, attack.leader, spot + 1.2 * ahead);
                pose.place(theirs, attack.challenger, spot - 1.0 * ahead + vec2(0.0, 0.8));
                pose.give_ball(theirs, attack.challenger);
            }
            Outcome::Fouled(_) => {
                *pose.player_mut(theirs, attack.challenger) = slide(spot - 0.4 * ahead + vec2(0.0, 0.6));
                *pose.player_mut(side, attack.leader) =
                    Actor { lean: 1.5 * ahead.x, arms: 0.9, ..Actor::standing(spot + ahead) };
                pose.ball.at += 2.2 * ahead;
            }
        }
        self.script.then(1.0, pose);
    }

    /// The ball reaches the goal at `climax`.
    pub(super) fn shot(&mut self, shot: Shot, climax: f32) {
        let (side, theirs, keeper) = (shot.side, shot.side.other(), self.line_ups[shot.side.other()].keeper);
        let mut pose = self.script.end().at_ease();
        pose.named = Some((side, shot.shooter));
        if shot.from.is_none() {
            pose = self.line_up_a_wall(shot, pose, climax);
        }
        let lateral = [-1.0, 0.0, 1.0][shot.aim as usize];
        let corner = if shot.aim == Direction::Centre { self.left_or_right() } else { lateral };
        let (forward, right, lift) = match (shot.finish, shot.aim) {
            (Finish::Goal, _) => {
                (HALF_LENGTH + 0.9, 2.3 * lateral, if lateral == 0.0 { 2.3 } else { self.between(0.3..2.2) })
            }
            (Finish::Saved | Finish::Parried, _) => (18.3, 1.9 * lateral, 1.2),
            (Finish::Woodwork, Direction::Centre) => (HALF_LENGTH, 0.0, GOAL_HEIGHT),
            (Finish::Woodwork, _) => (HALF_LENGTH, GOAL_HALF_WIDTH * lateral, 1.2),
            (Finish::Wide, Direction::Centre) => (HALF_LENGTH + 1.5, 0.0, GOAL_HEIGHT + 1.8),
            (Finish::Wide, _) => (HALF_LENGTH + 1.5, 5.2 * lateral, 0.8),
        };
        pose.ball = Actor { lift, ..Actor::standing(facing(side, forward, right)) };
        let reach = facing(side, 18.9, if shot.finish.is_save() { right } else { 0.3 * right });
        let lean = if lateral == 0.0 { 0.0 } else { -facing(side, 1.0, 0.0).x };
        *pose.player_mut(theirs, keeper) = Actor { at: reach, lift: 0.6, lean, arms: 1.0 };
        self.script.then_lofted(
            climax,
            pose,
            if matches!(shot.from, None | Some(AttackKind::LongShot)) { 1.3 } else { 0.0 },
        );

        let settled = climax + 0.3 * (1.0 - climax);
        pose.player_mut(theirs, keeper).lift = 0.0;
        pose.ball = Actor::standing(match shot.finish {
            Finish::Goal => facing(side, HALF_LENGTH + 1.2, right),
            Finish::Saved => pose.ball.at,
            Finish::Parried => facing(side, HALF_LENGTH + 1.0, 7.5 * corner),
            Finish::Woodwork => facing(side, 17.0, 5.0 * corner),
            Finish::Wide => facing(side, HALF_LENGTH + 2.4, 1.15 * right),
        });
        if shot.finish == Finish::Goal {
            let flag = facing(side, 12.0, 0.0) + vec2(0.0, 8.0);
            pose.place(side, shot.shooter, flag);
            let mates = self.line_ups[side].outfield().without(Group::of(shot.shooter));
            mates
                .shirts()
                .zip([-2.2, 2.2])
                .for_each(|(shirt, apart)| pose.place(side, shirt, flag + vec2(apart, -0.8)));
            self.script.then(settled, pose);
            return self.celebrate(side, settled, 6);
        }
        self.script.then(settled, pose);
        pose = pose.at_ease();
        if shot.finish.is_save() {
            pose.named = Some((theirs, keeper));
        }
        if shot.finish != Finish::Parried {
            pose.place(theirs, keeper, facing(side, 18.0, 0.6 * right));
            pose.give_ball(theirs, keeper);
        }
        self.script.then(1.0, pose);
    }

    fn line_up_a_wall(&mut self, shot: Shot, mut pose: Pose, climax: f32) -> Pose {
        let (side, ball) = (shot.side, pose.ball.at);
        let to_goal = (facing(side, HALF_LENGTH, 0.0) - ball).normalized();
        for (shirt, apart) in self.line_ups[side.other()].outfield().shirts().zip([0.0, -1.5, 1.5]) {
            pose.place(side.other(), shirt, in_play(ball + 4.5 * to_goal + apart * to_goal.rot90()));
        }
        for (shirt, apart) in self.line_ups[side].outfield().shirts().zip([-6.0, 6.0, 8.5]) {
            pose.place(side, shirt, in_play(ball + 2.0 * to_goal + apart * to_goal.rot90()));
        }
        pose.place(side, shot.shooter, ball - 2.5 * to_goal);
        pose.referee.at = in_play(ball + vec2(-4.0 * to_goal.x, -6.0));
        self.script.then(0.45 * climax, pose);
        pose.place(side, shot.shooter, ball - 0.6 * to_goal);
        self.script.then(0.65 * climax, pose);
        pose
    }
}
