//! The pointer and the keys over the world, turned into commands.

use crate::kit::Kit;
use crate::viewer::{TabContext, Viewer};
use egui::{Context, CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, Vec2};
use foodweb::{FoodWeb, Individual, Trait, WebCommand};
use ui::cells::{Cursor, Viewport};
use ui::{keys, theme};
use worlds::foodweb::picture::{Styles, animal_size};

/// However small an animal is drawn, a click this near picks it, in points.
const LEAST_REACH: f32 = 9.0;
/// From further away than this width of a cell, animals lie under any point, and a drag must still pan.
const DRAGGED_FROM: f32 = 4.0;

/// What the pointer is in the middle of.
#[derive(Default)]
pub struct Hand {
    /// Who was under the pointer when the button went down. It may have moved on by the time that it comes up.
    pressed_on: Option<Individual>,
    is_dragging_one: bool,
    cursor: Cursor,
}

/// What the pointer, or the keys' stand-in for it, is over.
pub struct Pointed {
    pub cell: Option<[u32; 2]>,
    pub animal: Option<Individual>,
    pub is_keyed: bool,
}

impl Hand {
    /// Whether a drag with the left button is free to pan the view.
    pub fn leaves_drag_free(&self, viewer: &Viewer) -> bool {
        viewer.paint.is_none() && !viewer.is_sampling() && !self.is_dragging_one
    }

    pub fn act(&mut self, response: &Response, viewport: &Viewport, context: &mut TabContext) -> Pointed {
        let ctx = &response.ctx;
        animal_keys(ctx, viewport, context);
        let is_steering = context.viewer.living().is_some()
            && context.viewer.paint.is_none()
            && !context.viewer.is_sampling();
        let keyed_to = if is_steering { None } else { self.cursor.update(ctx, viewport) };
        let point = keyed_to.map(|cell| viewport.rect_of(cell).center()).or(response.hover_pos());
        let cell = point.and_then(|point| viewport.cell_under(point));
        let entered = keyed_to.filter(|_| keys::pressed(ctx, Key::Enter));
        let mut animal = None;
        if let Some(paint) = context.viewer.paint {
            let TabContext { session, services, viewer } = context;
            viewer.brush.follow(response, viewport, |dab| paint.lay(dab, session, services));
            if entered.is_some_and(|cell| paint.lay(viewer.brush.dab(cell), session, services)) {
                ctx.request_repaint();
            }
        } else if context.viewer.is_sampling() {
            Kit::follow(response, viewport, entered, context);
        } else {
            animal = point.and_then(|point| animal_near(context.session.world(), viewport, point));
            self.point(response, viewport, animal, context);
            animal
                .filter(|_| entered.is_some())
                .into_iter()
                .for_each(|animal| context.viewer.inspect(animal));
        }
        Pointed { cell, animal, is_keyed: keyed_to.is_some() }
    }

    /// A click inspects an animal and picks it up, and the next puts it down. A drag moves it too.
    fn point(
        &mut self,
        response: &Response,
        viewport: &Viewport,
        under: Option<Individual>,
        context: &mut TabContext,
    ) {
        let ctx = &response.ctx;
        if ctx.input(|input| input.pointer.primary_pressed()) {
            (self.pressed_on, self.is_dragging_one) =
                (under, under.is_some() && viewport.lens.scale >= DRAGGED_FROM);
        }
        let dragged = self.pressed_on.filter(|_| self.is_dragging_one);
        let is_held = context.viewer.living().is_some_and(|picked| picked.is_held);
        let (held, pointer) =
            (context.viewer.living().map(|picked| picked.animal.id()), response.interact_pointer_pos());
        // Picking is generous, but only a click on its very cell is meant for an animal and not for the place.
        let is_meant = |animal: Individual| {
            Some(animal.id()) == held || pointer.and_then(|at| viewport.cell_under(at)) == Some(animal.cell())
        };
        if let Some(animal) = dragged.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            // Opening the side panel would move the world from under the pointer.
            if context.viewer.drawer.is_open {
                context.viewer.inspect(animal)
            } else {
                context.viewer.pick(animal)
            }
            context.viewer.picked.iter_mut().for_each(|picked| picked.is_held = true);
        } else if is_held
            && !(response.clicked() && self.pressed_on.is_some_and(is_meant))
            && (response.clicked() || (dragged.is_some() && response.drag_stopped_by(PointerButton::Primary)))
        {
            let pointer = response.interact_pointer_pos().filter(|&pointer| response.rect.contains(pointer));
            put_down(ctx, pointer.and_then(|pointer| viewport.cell_under(pointer)), context);
        } else if response.clicked() {
            match self.pressed_on {
                Some(animal) => context.viewer.inspect(animal),
                None => context.viewer.let_go(),
            }
            context.viewer.picked.iter_mut().for_each(|picked| picked.is_held = dragged.is_some());
            ctx.request_repaint();
        }
        if response.hovered() && (is_held || under.is_some()) {
            ctx.set_cursor_icon(if is_held { CursorIcon::Grabbing } else { CursorIcon::PointingHand });
        }
    }
}

fn animal_near(web: &FoodWeb, viewport: &Viewport, point: Pos2) -> Option<Individual> {
    let radius = (animal_size(viewport.lens.scale) * 0.55).max(LEAST_REACH) / viewport.lens.scale;
    web.animal_at(viewport.lens.to_world(point).into(), radius)
}

/// Moves the picked animal to a cell. With none, it stays where it is.
fn put_down(ctx: &Context, cell: Option<[u32; 2]>, context: &mut TabContext) {
    let Some(picked) = &mut context.viewer.picked else { return };
    picked.is_held = false;
    let animal = picked.animal;
    if let Some(to) = cell {
        context.apply(ctx, WebCommand::Move { animal: animal.id(), to, or_any: context.or_any(&animal) });
    }
}

fn animal_keys(ctx: &Context, viewport: &Viewport, context: &mut TabContext) {
    let viewer = &mut *context.viewer;
    if keys::pressed(ctx, Key::Escape) {
        match &mut viewer.picked {
            _ if viewer.paint.is_some() => viewer.paint = None,
            _ if viewer.kit.peg.is_some() => viewer.kit.peg = None,
            Some(picked) if picked.is_held => picked.is_held = false,
            Some(_) => viewer.let_go(),
            None => viewer.chosen = None,
        }
        ctx.request_repaint();
    }
    if keys::typed(ctx, 'n') {
        let (seen, after) = (viewport.visible(), viewer.picked.as_ref().map(|picked| picked.animal.id()));
        let [columns, rows] = [0, 1].map(|axis| seen.min[axis] as u32..seen.max[axis].ceil() as u32);
        let in_sight = context.session.world().animals_in(columns, rows);
        match in_sight.min_by_key(|one| (Some(one.id()) <= after, one.id())) {
            Some(next) => viewer.inspect(next),
            None => context.services.tell("No animal is in sight."),
        }
        ctx.request_repaint();
    }
    let Some(animal) = viewer
        .living()
        .filter(|_| viewer.paint.is_none() && !viewer.is_sampling())
        .map(|picked| picked.animal)
    else {
        return;
    };
    if keys::deleted(ctx) {
        context.apply(ctx, WebCommand::Remove { animal: animal.id(), or_any: context.or_any(&animal) });
    } else if let Some((_, way)) = keys::ARROWS.into_iter().find(|&(key, _)| keys::pressed(ctx, key)) {
        let beside = viewport.rect_of(animal.cell()).center() + way * viewport.lens.scale;
        put_down(ctx, viewport.cell_under(beside), context);
    }
}

impl Pointed {
    /// Paints the brush's outline, and rings round the animals that are pointed at and picked.
    pub fn mark(&self, painter: &Painter, viewport: &Viewport, context: &mut TabContext) {
        let (viewer, colours, size) =
            (&mut *context.viewer, theme::on_art(), animal_size(viewport.lens.scale));
        let place = |animal: &Individual| {
            viewport.lens.to_screen(animal.position_at(context.session.driver.blend()).into())
        };
        let ring = |animal: &Individual, width: f32, colour| {
            for stroke in [(width + 2.0, colours.backdrop.gamma_multiply(0.6)), (width, colour)] {
                painter.circle_stroke(place(animal), (size * 0.66).max(7.0), stroke);
            }
        };
        if viewer.is_sampling() {
            return viewer.kit.mark(painter, viewport, context.session.world(), self.cell);
        }
        let is_held = viewer.living().is_some_and(|picked| picked.is_held);
        if let Some(cell) = self.cell.filter(|_| viewer.paint.is_some() || self.is_keyed || is_held) {
            viewport.outline(painter, cell, if viewer.paint.is_some() { viewer.brush.radius } else { 0 });
        }
        self.animal.iter().filter(|_| !is_held).for_each(|animal| ring(animal, 1.5, colours.over_art));
        let Some(animal) = viewer.living().map(|picked| picked.animal) else { return };
        let (seen, light) = (
            context.session.world().ruled_value(&animal, Trait::Sight) as f32 * viewport.lens.scale,
            colours.mark,
        );
        painter.circle(place(&animal), seen, light.gamma_multiply(0.12), (1.0, light.gamma_multiply(0.7)));
        ring(&animal, 2.5, colours.accent);
        if let Some(cell) = self.cell.filter(|_| is_held) {
            let own = Styles::of(context.session.world()).appearance(&animal);
            let square =
                Rect::from_center_size(viewport.rect_of(cell).center(), Vec2::splat(size.max(20.0) * 1.3));
            viewer.art.draw(painter, own, square);
        }
    }
}
