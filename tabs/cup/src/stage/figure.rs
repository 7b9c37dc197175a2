//! Draws a footballer, at any size and in any kit, and the ball.

use egui::emath::Rot2;
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, lerp, vec2};
use engine::Digester;
use ui::theme::{self, colour};
use worlds::cup::picture::Kit;

const OUTLINE: Color32 = Color32::from_rgb(24, 30, 38);
pub const SKINS: [Color32; 5] = [
    Color32::from_rgb(250, 214, 184),
    Color32::from_rgb(232, 184, 142),
    Color32::from_rgb(200, 146, 102),
    Color32::from_rgb(156, 104, 68),
    Color32::from_rgb(112, 74, 50),
];
const HAIRS: [Color32; 5] = [
    Color32::from_rgb(34, 28, 28),
    Color32::from_rgb(44, 32, 28),
    Color32::from_rgb(84, 54, 34),
    Color32::from_rgb(150, 84, 40),
    Color32::from_rgb(214, 176, 92),
];

/// What a person looks like.
#[derive(Clone, Copy)]
pub struct Look {
    pub kit: Kit,
    pub number: Option<u8>,
    pub gloves: bool,
    skin: Color32,
    hair: Color32,
}

impl Look {
    /// The same name always has the same face.
    pub fn of(name: &str, kit: Kit) -> Self {
        let digest = Digester::default().bytes(name.as_bytes()).finish().to_string();
        let pick = |from: usize| digest.bytes().skip(from).step_by(2).map(usize::from).sum::<usize>();
        let skin = pick(0) % SKINS.len();
        let hair = pick(1) % (HAIRS.len() - skin.min(3));
        Self { kit, number: None, gloves: false, skin: SKINS[skin], hair: HAIRS[hair] }
    }
}

/// How a person holds themself.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    /// How far the legs are swung, from -1 to 1.
    pub stride: f32,
    pub lean: f32,
    pub arms: f32,
    /// Where the face looks, from -1 for left to 1 for right.
    pub gaze: f32,
    pub from_behind: bool,
}

/// Draws a person `height` tall whose feet, when upright, are at `feet`. Returns the right hand.
pub fn person(painter: &Painter, feet: Pos2, height: f32, look: &Look, stance: Stance) -> Pos2 {
    let hips = feet - vec2(0.0, height * lerp(0.13..=0.32, stance.lean.cos().abs()));
    let at = |x: f32, y: f32| hips + Rot2::from_angle(stance.lean) * vec2(x, -y) * height;
    let edge = (0.022 * height).clamp(1.0, 2.5);
    let limb = |from: Pos2, to: Pos2, width: f32, fill: Color32| {
        painter.line_segment([from, to], Stroke::new(width * height + 2.0 * edge, OUTLINE));
        painter.line_segment([from, to], Stroke::new(width * height, fill));
    };
    let blob = |centre: Pos2, radius: f32, fill: Color32| {
        painter.circle(centre, radius * height, fill, Stroke::new(edge, OUTLINE));
    };
    let panel = |points: &[(f32, f32)], fill: Color32, edge: f32| {
        let points = points.iter().map(|&(x, y)| at(x, y)).collect();
        painter.add(Shape::convex_polygon(points, fill, Stroke::new(edge, OUTLINE)));
    };
    let (shirt, trim) = (colour(look.kit.shirt), colour(look.kit.trim));

    let mut hand = hips;
    for side in [-1.0_f32, 1.0] {
        let swing = side * stance.stride;
        let (hip, foot) =
            (at(0.07 * side, 0.0), at(0.08 * side + 0.15 * swing, -0.28 + 0.09 * swing.max(0.0)));
        limb(hip, foot, 0.075, look.skin);
        painter.line_segment([hip.lerp(foot, 0.6), foot], Stroke::new(0.078 * height, shirt));
        blob(foot + vec2(0.015 * height * stance.gaze, 0.0), 0.048, OUTLINE);

        let angle = lerp(0.3..=2.75, stance.arms) + 0.45 * swing * (1.0 - stance.arms);
        let shoulder = at(0.13 * side, 0.29);
        let reach = lerp(0.27..=0.42, stance.arms * stance.arms);
        hand = at(side * (0.13 + reach * angle.sin()), 0.29 - reach * angle.cos());
        limb(shoulder, hand, 0.06, if look.gloves { shirt } else { look.skin });
        limb(shoulder, shoulder.lerp(hand, 0.42), 0.08, if look.gloves { shirt } else { trim });
        blob(
            hand,
            if look.gloves { 0.058 } else { 0.04 },
            if look.gloves { Color32::WHITE } else { look.skin },
        );
    }
    panel(&[(-0.135, 0.06), (0.135, 0.06), (0.15, -0.09), (-0.15, -0.09)], colour(look.kit.shorts), edge);
    panel(
        &[(-0.11, 0.36), (0.11, 0.36), (0.155, 0.3), (0.14, 0.04), (-0.14, 0.04), (-0.155, 0.3)],
        shirt,
        edge,
    );
    if let Some(number) = look.number.filter(|_| stance.lean.abs() < 0.35) {
        let ink = if look.kit.is_light() { OUTLINE } else { Color32::WHITE };
        // Whole sizes only, so that players moving in depth do not fill the font atlas.
        painter.text(at(0.0, 0.18), Align2::CENTER_CENTER, number, theme::bold((0.22 * height).round()), ink);
    }

    blob(at(0.0, 0.51), 0.175, if stance.from_behind { look.hair } else { look.skin });
    if !stance.from_behind {
        let fringe = (0..=8).map(|step| Vec2::angled(2.85 - 2.56 * step as f32 / 8.0) * 0.17);
        panel(&fringe.map(|point| (point.x, 0.51 + point.y)).collect::<Vec<_>>(), look.hair, 0.0);
        for side in [-0.06, 0.06] {
            painter.circle_filled(at(side + 0.05 * stance.gaze, 0.49), 0.022 * height, OUTLINE);
        }
    }
    hand
}

pub fn shadow(painter: &Painter, centre: Pos2, radius: f32) {
    painter.add(Shape::ellipse_filled(centre, vec2(radius, 0.36 * radius), Color32::from_black_alpha(62)));
}

/// The ball, turned by `spin` radians.
pub fn ball(painter: &Painter, centre: Pos2, radius: f32, spin: f32) {
    painter.circle(centre, radius, Color32::WHITE, Stroke::new((0.1 * radius).max(1.0), OUTLINE));
    let around = |step: usize| Vec2::angled(spin + std::f32::consts::TAU * step as f32 / 5.0) * radius;
    painter.add(Shape::convex_polygon(
        (0..5).map(|step| centre + 0.38 * around(step)).collect(),
        OUTLINE,
        Stroke::NONE,
    ));
    for step in 0..5 {
        painter.circle_filled(centre + 0.82 * around(step), 0.19 * radius, OUTLINE);
    }
}

/// A team's shirt, filling a square of `size`.
pub fn shirt(painter: &Painter, centre: Pos2, size: f32, kit: Kit) {
    for (points, fill) in kit.shirt_shapes() {
        let points = points.iter().map(|&[x, y]| centre + vec2(x, y) * size).collect();
        painter.add(Shape::convex_polygon(
            points,
            colour(fill),
            Stroke::new(0.6, theme::colours().muted.gamma_multiply(0.8)),
        ));
    }
}
