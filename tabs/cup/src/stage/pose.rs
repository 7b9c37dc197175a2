//! Where everybody is at an instant, and how one such pose flows into the next.
//!
//! Places are in metres from the centre spot. The home side attacks towards +x until the teams
//! change ends, and +y is nearer the viewer.

use cup::{Card, Group, Shirt, Side};
use egui::{Vec2, lerp, vec2};

pub const HALF_LENGTH: f32 = 20.0;
pub const HALF_WIDTH: f32 = 11.5;
pub const GOAL_HALF_WIDTH: f32 = 3.0;
pub const GOAL_HEIGHT: f32 = 2.9;
pub const AREA_RADIUS: f32 = 7.0;

/// One person, or the ball, at an instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Actor {
    pub at: Vec2,
    /// How high off the ground.
    pub lift: f32,
    /// Radians from upright, clockwise on the screen.
    pub lean: f32,
    /// From 0, hanging, to 1, above the head.
    pub arms: f32,
}

impl Actor {
    pub fn standing(at: Vec2) -> Self {
        Self { at, ..Self::default() }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at + (other.at - self.at) * share,
            lift: lerp(self.lift..=other.lift, share),
            lean: lerp(self.lean..=other.lean, share),
            arms: lerp(self.arms..=other.arms, share),
        }
    }
}

/// Everybody at an instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub ball: Actor,
    pub players: [[Actor; 4]; 2],
    pub referee: Actor,
    /// Whose name is shown.
    pub named: Option<(Side, Shirt)>,
    /// What the referee holds up.
    pub card: Option<Card>,
}

impl Pose {
    pub fn player(&self, side: Side, shirt: Shirt) -> Actor {
        self.players[side][shirt.index()]
    }

    pub fn player_mut(&mut self, side: Side, shirt: Shirt) -> &mut Actor {
        &mut self.players[side][shirt.index()]
    }

    pub fn place(&mut self, side: Side, shirt: Shirt, at: Vec2) {
        *self.player_mut(side, shirt) = Actor::standing(at);
    }

    /// Puts the ball at a player's feet.
    pub fn give_ball(&mut self, side: Side, shirt: Shirt) {
        self.ball = Actor::standing(self.player(side, shirt).at + facing(side, 0.8, 0.0) + vec2(0.0, 0.1));
        self.named = Some((side, shirt));
    }

    /// The same places, with everybody back on their feet.
    pub fn at_ease(mut self) -> Self {
        for actor in self.players.iter_mut().flatten().chain([&mut self.referee]) {
            *actor = Actor::standing(actor.at);
        }
        Self { card: None, ..self }
    }

    /// The same, at the other end of the pitch.
    pub fn mirrored(mut self) -> Self {
        for actor in self.players.iter_mut().flatten().chain([&mut self.referee, &mut self.ball]) {
            (actor.at.x, actor.lean) = (-actor.at.x, -actor.lean);
        }
        self
    }

    /// Part of the way to `other`, whose name and card show already.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let team =
            |side| Shirt::ALL.map(|shirt| self.player(side, shirt).towards(other.player(side, shirt), share));
        Self {
            ball: self.ball.towards(other.ball, share),
            players: Side::BOTH.map(team),
            referee: self.referee.towards(other.referee, share),
            ..*other
        }
    }
}

/// A place as `side` sees it: `forward` towards the goal that it attacks, and to its right.
pub fn facing(side: Side, forward: f32, right: f32) -> Vec2 {
    vec2(forward, right) * [1.0, -1.0][side]
}

/// A pose that a script passes through.
#[derive(Clone, Copy, Debug)]
struct Beat {
    /// When it is reached, as a share of the whole script.
    at: f32,
    pose: Pose,
    /// How high the ball loops on its way here.
    loft: f32,
}

/// How one event is acted out.
#[derive(Clone, Debug)]
pub struct Script {
    beats: Vec<Beat>,
    /// Who is to be seen, and who takes part in the move.
    pub cast: [Group; 2],
    pub involved: [Group; 2],
}

impl Script {
    pub fn starting(pose: Pose, cast: [Group; 2]) -> Self {
        Self { beats: vec![Beat { at: 0.0, pose, loft: 0.0 }], cast, involved: [Group::NOBODY; 2] }
    }

    pub fn then(&mut self, at: f32, pose: Pose) {
        self.then_lofted(at, pose, 0.0);
    }

    pub fn then_lofted(&mut self, at: f32, pose: Pose, loft: f32) {
        self.beats.push(Beat { at, pose, loft });
    }

    pub fn mirror(&mut self) {
        self.beats.iter_mut().for_each(|beat| beat.pose = beat.pose.mirrored());
    }

    /// The last pose so far.
    pub fn end(&self) -> Pose {
        self.beats[self.beats.len() - 1].pose
    }

    /// The pose at `progress`, from 0 to 1.
    pub fn pose_at(&self, progress: f32) -> Pose {
        let Some(pair) = self.beats.windows(2).find(|pair| progress < pair[1].at) else { return self.end() };
        let share = ((progress - pair[0].at) / (pair[1].at - pair[0].at)).max(0.0);
        let mut pose = pair[0].pose.towards(&pair[1].pose, share);
        pose.ball.lift += 4.0 * pair[1].loft * share * (1.0 - share);
        pose
    }
}
