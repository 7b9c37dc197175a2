//! The world, and all that floats over it.

mod hand;
mod news;
mod tools;
mod view;

use super::viewer::TabContext;
use chart::Scaling;
use egui::{Rect, Sense, Ui};
use hand::Hand;
use ui::graph::Graph;
use ui::stage::{self, Banner, MARGIN};
use ui::theme;
use view::View;

/// About five cycles of the wolves.
const STEPS_ON_THE_GRAPH: u32 = 800;
const LEAST_GRAPH_WIDTH: f32 = 230.0;
/// The world gives up so much of its width to stay clear of the graph.
const PRICE_OF_THE_GRAPH: f32 = 0.15;

/// The central panel.
pub struct Stage {
    view: View,
    hand: Hand,
    graph: Graph,
    banner: Banner,
}

impl Default for Stage {
    fn default() -> Self {
        // Plants outnumber hunters many times over, and would flatten their line.
        let graph = Graph::floating(STEPS_ON_THE_GRAPH).scaled(Scaling::Separate);
        Self { view: View::default(), hand: Hand::default(), graph, banner: Banner::default() }
    }
}

impl Stage {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        self.graph.dock(ui, context.session);
        egui::CentralPanel::default().frame(theme::stage()).show(ui, |ui| {
            let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
            let (room, painter) = (response.rect, ui.painter_at(response.rect));
            let palette =
                tools::palette(ui, room, self.graph.usual_height(room, context.session.run()), context);
            let (fitted_to, graph_width) = self.divide(room, palette, context);
            let viewport =
                self.view.aim(&response, context, fitted_to, self.hand.leaves_drag_free(context.viewer));
            let pointed = self.hand.act(&response, &viewport, context);
            self.view.paint(&painter, &viewport, context);
            pointed.mark(&painter, &viewport, context);
            news::premise(ui, ui::stage::beside_palette(room, palette), context, &pointed);
            crate::balancing::card(ui, room, context);
            if context.viewer.balancing.is_idle() {
                news::banner(ui, room, &mut self.banner, context);
            }
            self.graph.float(ui, context.session, room, graph_width);
            context.viewer.drawer.button(ui, room);
        });
    }

    /// Where the whole world goes, and how wide the graph is at first. The world keeps to the right as far
    /// as the graph needs, so that little of it is covered.
    fn divide(&self, room: Rect, palette: Rect, context: &TabContext) -> (Rect, f32) {
        let web = context.session.world();
        let free =
            room.shrink(MARGIN.min(room.height() / 50.0)).with_min_y(room.top() + stage::headroom(room));
        let free = free.with_min_x((palette.right() + MARGIN).min(free.center().x));
        let width = free.width().min(free.height() * web.width() as f32 / web.height() as f32);
        let graph =
            (room.width() - width - 3.0 * MARGIN).clamp(LEAST_GRAPH_WIDTH, 640.0).max(room.width() * 0.3);
        let left = if self.graph.is_docked() { free.left() } else { room.left() + graph + 2.0 * MARGIN };
        let is_cheap = free.right() - left >= (1.0 - PRICE_OF_THE_GRAPH) * width;
        (free.with_min_x(if is_cheap { left.max(free.left()) } else { free.right() - width }), graph)
    }

    pub fn probe(&self) -> serde_json::Value {
        self.view.probe()
    }
}
