//! The tool in hand over the world, and the samples that lie on it.

use super::controls::take;
use crate::kit::{Kit, Tool};
use crate::viewer::TabContext;
use egui::{Color32, Painter, PointerButton, Rect, Response, StrokeKind, vec2};
use foodweb::{Finding, FoodWeb, Net, Sampling};
use ui::cells::Viewport;
use ui::theme;

/// More outlines than this would hide the world.
const MOST_SHOWN: usize = 400;

impl Kit {
    /// Takes a sample where a click or a drag ends, or at the cell that the keys have `entered`.
    pub fn follow(
        response: &Response,
        viewport: &Viewport,
        entered: Option<[u32; 2]>,
        context: &mut TabContext,
    ) {
        let (kit, pointer) = (&mut context.viewer.kit, response.interact_pointer_pos());
        if kit.tool == Tool::Transect && response.drag_started_by(PointerButton::Primary) {
            kit.peg = response
                .ctx
                .input(|input| input.pointer.press_origin())
                .map(|point| viewport.cell_nearest(point));
        }
        let is_dropped = response.drag_stopped_by(PointerButton::Primary);
        let cell = match pointer {
            // A line may be drawn out over the edge, but a quadrat that is dropped there is put away.
            Some(point) if is_dropped && kit.tool == Tool::Transect => Some(viewport.cell_nearest(point)),
            Some(point) if is_dropped || response.clicked() => viewport.cell_under(point),
            _ => entered,
        };
        let Some(cell) = cell else { return };
        if kit.tool == Tool::Transect && kit.peg.is_none_or(|peg| peg == cell) {
            kit.peg = kit.peg.xor(Some(cell));
            return response.ctx.request_repaint();
        }
        let sampling = kit.sampling_at(context.session.world(), cell);
        kit.peg = None;
        sampling.into_iter().for_each(|sampling| take(&response.ctx, sampling, context));
    }

    /// Paints the samples of this step, and the one that the tool would take at a cell.
    pub fn mark(&self, painter: &Painter, viewport: &Viewport, web: &FoodWeb, cell: Option<[u32; 2]>) {
        let (outlines, colours) = (
            Outlines { painter: painter.with_clip_rect(viewport.bounds().expand(1.5)), viewport },
            theme::on_art(),
        );
        let entries =
            web.notebook().entries().rev().take_while(|entry| entry.step == web.steps()).take(MOST_SHOWN);
        let mut room = MOST_SHOWN;
        for entry in entries {
            match &entry.finding {
                Finding::Plots { size, plots, .. } => {
                    plots
                        .iter()
                        .take(room)
                        .for_each(|plot| outlines.square(plot.corner, *size, colours.over_art));
                    room = room.saturating_sub(plots.len());
                }
                Finding::Catch(catch) => {
                    catch.near.into_iter().for_each(|net| outlines.ring(net, colours.over_art))
                }
            }
        }
        match cell.or(self.peg).and_then(|cell| self.sampling_at(web, cell)) {
            Some(Sampling::Quadrat { corner, size }) => outlines.square(corner, size, colours.accent),
            Some(Sampling::Transect { from, to, every, size }) => {
                for cell in FoodWeb::cells_along([from, to], every).take(MOST_SHOWN) {
                    outlines.square(web.corner_round(cell, size), size, colours.accent);
                }
                painter.line_segment(
                    [from, to].map(|end| viewport.rect_of(end).center()),
                    (2.0, colours.accent),
                );
            }
            Some(Sampling::Catch { near: Some(net), .. }) => outlines.ring(net, colours.accent),
            _ => {}
        }
    }
}

/// Each has a dark edge, so that it shows on any ground.
struct Outlines<'a> {
    painter: Painter,
    viewport: &'a Viewport,
}

impl Outlines<'_> {
    fn strokes(colour: Color32) -> [(f32, Color32); 2] {
        [(4.0, Color32::from_black_alpha(110)), (2.0, colour)]
    }

    /// What lies over an edge comes in at the other.
    fn square(&self, corner: [u32; 2], size: u32, colour: Color32) {
        let first = self.viewport.rect_of(corner);
        let (square, world) =
            (Rect::from_min_size(first.min, first.size() * size as f32), self.viewport.bounds());
        for shift in [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)] {
            let part = square.translate(-shift * world.size());
            for stroke in Self::strokes(colour).into_iter().filter(|_| part.shrink(0.5).intersects(world)) {
                self.painter.rect_stroke(part, 1, stroke, StrokeKind::Middle);
            }
        }
    }

    fn ring(&self, Net { centre, radius }: Net, colour: Color32) {
        for stroke in Self::strokes(colour) {
            self.painter.circle_stroke(
                self.viewport.rect_of(centre).center(),
                radius as f32 * self.viewport.lens.scale,
                stroke,
            );
        }
    }
}
