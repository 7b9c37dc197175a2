//! The origin and the radius on the world, each moved by dragging the thing itself.

use super::Canvas;
use super::hand::TabContext;
use crate::viewer::{MeadowPage, Viewer};
use egui::{Align2, CursorIcon, Key, Pos2, Rect, Response, Shape, Stroke, Vec2, vec2};
use engine::number::exact;
use engine::run::Run;
use engine::words::{counted, listed};
use meadow::{Animal, Command, Meadow, Offset};
use std::f32::consts::TAU;
use ui::session::Session;
use ui::theme;

/// A press this near to the origin, or to the rim, takes hold of it.
const ORIGIN_REACH: f32 = 16.0;
const RIM_REACH: f32 = 7.0;
/// A shift is explained for so many steps after it.
const EXPLAINED_STEPS: u64 = 100;
/// More rings than this would only hide the world.
const MOST_RINGS: usize = 2000;

/// What can be dragged.
#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Origin,
    Rim,
}

/// What is being dragged, or would be.
#[derive(Default)]
pub struct Measuring {
    pointed: Option<Handle>,
    held: Option<Handle>,
    /// Where the origin would go, while it is dragged.
    shift: Option<Offset>,
}

/// The last thing that the user did, if that was to move the origin a moment ago.
fn last_shift(run: &Run<Meadow>) -> Option<Offset> {
    let last = run.applied().last().filter(|last| run.step().0 - last.step.0 < EXPLAINED_STEPS)?;
    if let Command::Origin { by } = last.command { Some(by) } else { None }
}

fn is_found(animal: &&Animal, radius: f64) -> bool {
    animal.position().distance_from_origin() <= radius
}

impl Measuring {
    pub fn is_pointed_at(&self) -> bool {
        self.pointed.is_some()
    }

    pub fn has_the_pointer(&self) -> bool {
        self.held.is_some()
    }

    /// Follows the pointer, and tells whether that is all that it does. An animal that it is on comes first.
    pub fn act(&mut self, response: &Response, is_on_animal: bool, context: &mut TabContext) -> bool {
        let (ctx, lens, viewer) = (&response.ctx, context.lens, &mut *context.viewer);
        let handle_at = |point: Pos2| match point.distance(lens.origin) {
            _ if viewer.holding || viewer.tool.is_some() => None,
            ..ORIGIN_REACH => Some(Handle::Origin),
            far => ((far - viewer.radius as f32 * lens.scale).abs() < RIM_REACH && !is_on_animal)
                .then_some(Handle::Rim),
        };
        self.pointed = response.hover_pos().and_then(handle_at);
        if response.is_pointer_button_down_on() && ctx.input(|input| input.pointer.primary_pressed()) {
            self.held = response.interact_pointer_pos().and_then(handle_at);
        }
        let Some(held) = self.held else {
            self.pointed.iter().for_each(|_| ctx.set_cursor_icon(CursorIcon::Move));
            return false;
        };
        ctx.set_cursor_icon(CursorIcon::Move);
        if let Some(at) =
            response.interact_pointer_pos().filter(|_| response.dragged()).map(|at| lens.to_world(at))
        {
            match held {
                Handle::Origin => {
                    self.shift =
                        Some(Offset { dx: f64::from(at.x.round()), dy: f64::from(at.y.round()), dz: 0.0 })
                }
                Handle::Rim => viewer.radius = at.to_vec2().length().round().into(),
            }
            ctx.request_repaint();
        }
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            (self.held, self.shift) = (None, None);
        } else if !ctx.input(|input| input.pointer.primary_down()) {
            self.held = None;
            match self.shift.take() {
                Some(by) if by.dx != 0.0 || by.dy != 0.0 => {
                    context.services.report(context.session.driver.apply_gliding(Command::Origin { by }));
                }
                _ if held == Handle::Rim => viewer.drawer.turn_to(MeadowPage::Nearby),
                _ => context.services.tell("Drag the origin to move it."),
            }
            ctx.request_repaint();
        }
        true
    }

    /// What the premise should say about it, if anything.
    pub fn caption(&self, session: &Session<Meadow>, viewer: &Viewer) -> Option<String> {
        if self.held == Some(Handle::Rim) {
            let found =
                session.world().animals().iter().filter(|animal| is_found(animal, viewer.radius)).count();
            return Some(format!(
                "{} within {} of the origin, height included.",
                counted(found as u64, "animal"),
                exact(viewer.radius)
            ));
        }
        if let Some(by) = self.shift {
            return Some(format!("Let go to measure from here: every position changes by {}.", -by));
        }
        match self.pointed {
            Some(Handle::Origin) => {
                return Some("Positions are measured from the origin. Drag it to move it.".to_owned());
            }
            Some(Handle::Rim) => return Some("Drag the rim to find who is near the origin.".to_owned()),
            None => {}
        }
        let by = last_shift(session.run())?;
        let ways = |sign: f64| {
            let axes = [(by.dx, ["left", "right"]), (by.dy, ["up", "down"]), (by.dz, ["lower", "higher"])];
            let moved = axes.into_iter().filter(|&(part, _)| part != 0.0);
            listed(
                &moved.map(|(part, words)| words[usize::from(part * sign > 0.0)]).collect::<Vec<_>>(),
                "and",
            )
        };
        let (origin, animals) = (ways(1.0), ways(-1.0));
        (!origin.is_empty()).then(|| format!("The origin went {origin}, taking the grid along. Seen from there, the animals are further {animals}."))
    }

    pub fn paint(&self, canvas: &Canvas<'_>, run: &Run<Meadow>, viewer: &Viewer) {
        let (painter, origin, mark) = (canvas.painter, canvas.lens.origin, theme::on_art().mark);
        self.radius(canvas, viewer);
        let offset = |by: Offset| vec2(by.dx as f32, by.dy as f32) * canvas.lens.scale;
        match (self.shift, last_shift(run)) {
            (Some(by), _) => shift(canvas, origin + offset(by), [origin, origin + offset(by)], "new origin"),
            (None, Some(by)) if offset(by) != Vec2::ZERO => {
                shift(canvas, origin - offset(by), [origin - offset(by), origin], "old origin")
            }
            _ => {}
        }
        let size = if self.held.or(self.pointed) == Some(Handle::Origin) { 9.0 } else { 7.0 };
        painter.circle(origin, size, theme::on_art().backdrop, (2.0, mark));
        for axis in [vec2(size + 5.0, 0.0), vec2(0.0, size + 5.0)] {
            painter.line_segment([origin - axis, origin + axis], (1.5, mark));
        }
        painter.text(origin - vec2(15.0, 0.0), Align2::RIGHT_CENTER, "origin", theme::bold(12.0), mark);
    }

    fn radius(&self, canvas: &Canvas<'_>, viewer: &Viewer) {
        let (painter, origin, mark) = (canvas.painter, canvas.lens.origin, theme::on_art().mark);
        // Beyond this the circle is far out of sight, and its polygon would only lose precision.
        let radius = (viewer.radius * f64::from(canvas.lens.scale)).min(1e6) as f32;
        let is_in_use = self.held == Some(Handle::Rim) || viewer.drawer.shows(MeadowPage::Nearby);
        let strength = if is_in_use || self.pointed == Some(Handle::Rim) { 1.0 } else { 0.3 };
        let outline = (0..240).map(|corner| origin + Vec2::angled(corner as f32 * TAU / 240.0) * radius);
        if radius > 0.5 {
            let fill = mark.gamma_multiply(if is_in_use { 0.1 } else { 0.0 });
            painter.add(Shape::convex_polygon(
                outline.collect(),
                fill,
                Stroke::new(1.0 + strength, mark.gamma_multiply(strength)),
            ));
        }
        let knob = origin + Vec2::angled(TAU * 0.345) * radius;
        if radius > 5.0 * ORIGIN_REACH {
            painter.circle(
                knob,
                5.0,
                theme::on_art().backdrop,
                (2.0, mark.gamma_multiply(strength.max(0.7))),
            );
            painter.text(
                knob + vec2(-4.0, 10.0),
                Align2::CENTER_TOP,
                format!("radius {}", exact(viewer.radius)),
                theme::regular(11.5),
                mark,
            );
        }
        let ring = (canvas.animal_size() * 0.58).max(4.0);
        let found = canvas
            .meadow
            .animals()
            .iter()
            .take_while(|_| is_in_use)
            .filter(|animal| is_found(animal, viewer.radius));
        for animal in found.take(MOST_RINGS) {
            painter.circle(
                canvas.point(animal.position()),
                ring,
                mark.gamma_multiply(0.3),
                (ring.min(10.0) / 5.0, mark),
            );
        }
    }
}

/// The outline of a grid with its corner at `other`, and the arrow along which the origin goes.
fn shift(canvas: &Canvas<'_>, other: Pos2, [from, to]: [Pos2; 2], name: &str) {
    let (painter, mark) = (canvas.painter, theme::on_art().mark);
    let grid =
        Rect::from_min_size(other, Vec2::splat(canvas.meadow.grid().extent() as f32 * canvas.lens.scale));
    painter.rect_stroke(grid, 0, (1.5, mark.gamma_multiply(0.7)), egui::StrokeKind::Middle);
    painter.circle_stroke(other, 6.0, (1.5, mark));
    painter.text(other + vec2(8.0, 8.0), Align2::LEFT_TOP, name, theme::regular(11.5), mark);
    let way = (to - from).normalized();
    painter.line_segment([from, to - way * 16.0], (3.0, mark));
    super::strays::arrowhead(painter, to - way * 8.0, way, mark);
}
