//! One frame of a match on the pitch.

use super::figure::{self, Look, Stance};
use super::ground::Ground;
use super::pose::{Actor, Pose, Script};
use super::stadium::Mood;
use super::{Cast, direction, stadium, timing};
use cup::{Event, Moment, Shirt, Side};
use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use ui::theme;

/// In metres: far larger than life, so that the players read well.
const PLAYER_HEIGHT: f32 = 3.0;
const BALL_RADIUS: f32 = 0.36;

/// Whatever moves on the pitch.
#[derive(Clone, Copy)]
enum Thing {
    Player(Side, Shirt),
    Referee,
    Ball,
}

impl Thing {
    fn in_pose(self, pose: &Pose) -> Actor {
        match self {
            Self::Player(side, shirt) => pose.player(side, shirt),
            Self::Referee => pose.referee,
            Self::Ball => pose.ball,
        }
    }
}

/// Paints the last of a match's `moments`, acted out as far as `progress`.
pub fn paint(painter: &Painter, rect: Rect, cast: &Cast<'_>, moments: &[Moment], progress: f32) {
    let Some(moment) = moments.last() else { return };
    let (ground, script) = (Ground::fitting(rect), direction::script_of(moments));
    let time = timing::elapsed(moments, progress);
    let cheering = match moment.event {
        Event::End(verdict) => Some(verdict.winner),
        event => event.scorer().map(|(side, _)| side).filter(|_| progress > timing::climax(&event)),
    };

    let metre = ground.scale(vec2(0.0, 0.0));
    let boards = Rect::from_x_y_ranges(rect.x_range(), ground.far_edge() - 1.1 * metre..=ground.far_edge());
    let stand = rect.with_max_y(boards.top());
    stadium::stand(
        painter,
        stand,
        (0.7 * metre).max(9.0),
        &cast.conditions,
        cast.kits,
        (cheering.map_or(Mood::Watching, Mood::Cheering), time),
    );
    stadium::hoardings(painter, boards, &cast.conditions);
    ground.paint(painter, cast.conditions.weather);
    for end in [-1.0, 1.0] {
        ground.paint_goal(painter, end);
    }
    Frame { painter, ground: &ground, cast, moment, script: &script, progress, time }.paint();
    stadium::weather(painter, rect, cast.conditions.weather, time);
    if let Event::End(verdict) = moment.event {
        stadium::confetti(painter, rect, cast.kits[verdict.winner], time);
    }
}

/// All that one frame is painted from.
struct Frame<'a> {
    painter: &'a Painter,
    ground: &'a Ground,
    cast: &'a Cast<'a>,
    moment: &'a Moment,
    script: &'a Script,
    progress: f32,
    time: f32,
}

impl Frame<'_> {
    fn paint(&self) {
        const INSTANT: f32 = 0.01;
        let (pose, soon) = (self.script.pose_at(self.progress), self.script.pose_at(self.progress + INSTANT));
        let players = Side::BOTH
            .map(|side| self.script.cast[side].shirts().map(move |shirt| Thing::Player(side, shirt)));
        let mut things: Vec<Thing> =
            players.into_iter().flatten().chain([Thing::Referee, Thing::Ball]).collect();
        things.sort_by(|a, b| a.in_pose(&pose).at.y.total_cmp(&b.in_pose(&pose).at.y));
        for &thing in &things {
            self.paint_footing(thing, thing.in_pose(&pose));
        }
        for &thing in &things {
            let actor = thing.in_pose(&pose);
            let (at, metre) = (self.ground.point(actor.at, actor.lift), self.ground.scale(actor.at));
            let velocity =
                (thing.in_pose(&soon).at - actor.at) / (INSTANT * timing::seconds(&self.moment.event));
            let phase = if let Thing::Player(_, shirt) = thing { shirt.index() } else { 0 };
            let stance = Stance {
                stride: (velocity.length() / 4.0).min(1.0) * (17.0 * self.time + 1.7 * phase as f32).sin(),
                lean: actor.lean + (0.015 * velocity.x).clamp(-0.16, 0.16),
                arms: actor.arms,
                gaze: ((pose.ball.at.x - actor.at.x) / 2.0).clamp(-1.0, 1.0),
                from_behind: false,
            };
            let draw = |look: Look| figure::person(self.painter, at, PLAYER_HEIGHT * metre, &look, stance);
            match thing {
                Thing::Ball => {
                    figure::ball(
                        self.painter,
                        at - vec2(0.0, BALL_RADIUS * metre),
                        BALL_RADIUS * metre,
                        1.5 * actor.at.x,
                    );
                }
                Thing::Player(side, shirt) => {
                    _ = draw(self.cast.player(side, shirt, self.moment.line_ups[side]))
                }
                Thing::Referee => {
                    let hand = draw(self.cast.referee());
                    if let Some(card) = pose.card {
                        let held =
                            Rect::from_center_size(hand - vec2(0.0, 0.6 * metre), vec2(0.85, 1.15) * metre);
                        self.painter.rect(
                            held,
                            2.0,
                            super::card_colour(card),
                            Stroke::new(1.0, Color32::BLACK),
                            StrokeKind::Outside,
                        );
                    }
                }
            }
        }
        if let Some((side, shirt)) = pose.named {
            self.paint_name(self.cast.teams[side].player_name(shirt), pose.player(side, shirt));
        }
    }

    /// A shadow, and a ring for those who take part in the attack.
    fn paint_footing(&self, thing: Thing, actor: Actor) {
        let (at, metre) = (self.ground.point(actor.at, 0.0), self.ground.scale(actor.at));
        figure::shadow(
            self.painter,
            at,
            metre * if matches!(thing, Thing::Ball) { BALL_RADIUS * 1.1 } else { 0.75 },
        );
        if let Thing::Player(side, shirt) = thing
            && self.script.involved[side].has(shirt)
        {
            let ring = Stroke::new(1.5, theme::sheen(Color32::WHITE, 130));
            self.painter.add(Shape::ellipse_stroke(at, vec2(1.05, 0.42) * metre, ring));
        }
    }

    fn paint_name(&self, name: &str, actor: Actor) {
        let text = self.painter.layout_no_wrap(name.to_owned(), FontId::proportional(12.0), Color32::WHITE);
        let above = self.ground.point(actor.at, PLAYER_HEIGHT + 0.7);
        let tag = Align2::CENTER_BOTTOM.anchor_size(above, text.size() + vec2(10.0, 2.0));
        let room = self.painter.clip_rect().shrink(2.0);
        let tag = tag.translate(vec2(
            (room.left() - tag.left()).max(0.0) + (room.right() - tag.right()).min(0.0),
            0.0,
        ));
        self.painter.rect_filled(tag, 8.0, Color32::from_black_alpha(150));
        self.painter.galley(tag.min + vec2(5.0, 1.0), text, Color32::WHITE);
    }
}
