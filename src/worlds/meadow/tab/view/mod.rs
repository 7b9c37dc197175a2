//! The meadow itself on the screen, painted in layers.

mod effects;
mod figures;
mod ground;
mod legend;
mod marks;

pub use figures::Figure;

use super::hand::{self, Hand, Reach};
use super::viewer::Viewer;
use crate::worlds::meadow::picture::ANIMAL_SIZE;
use egui::{Margin, Painter, Pos2, Rect, Sense, Ui, Vec2, pos2};
use meadow::{CellId, Meadow, Position};
use ui::camera::{Camera, Framing, Lens};
use ui::graph::Graph;
use ui::services::Services;
use ui::session::Session;
use ui::theme;

/// Room round the fitted grid, most of it for the origin and the axes.
const MARGIN: Margin = Margin { left: 46, top: 40, right: 14, bottom: 14 };
/// The graph and the legend share a column at the right, between these widths.
const CARD_WIDTHS: [f32; 2] = [236.0, 400.0];
/// Following an animal zooms in until it is at least this large, in points.
const FOLLOWED_SIZE: f32 = 56.0;

/// What the viewer has chosen to see written on the world.
#[derive(Default)]
pub struct Captions {
    cell_ids: bool,
    counts: bool,
    all_names: bool,
}

/// The camera, the graph, and what the layers remember between frames.
pub struct View {
    camera: Camera,
    graph: Graph,
    hand: Hand,
    captions: Captions,
    ground: ground::Ground,
    figures: figures::Figures,
    effects: effects::Effects,
    lens: Option<Lens>,
    /// The world and grid size that the camera was last on.
    framed: (u64, u32),
}

/// What every layer paints with.
pub struct Canvas<'a> {
    painter: &'a Painter,
    lens: Lens,
    meadow: &'a Meadow,
}

impl Canvas<'_> {
    fn point(&self, position: Position) -> Pos2 {
        self.lens.to_screen(flat(position))
    }

    /// How far across a grown animal is, in points.
    fn animal_size(&self) -> f32 {
        ANIMAL_SIZE * self.lens.scale
    }

    fn cell_side(&self) -> f32 {
        self.meadow.grid().cell_size() as f32 * self.lens.scale
    }
}

/// The cell under a point on the screen.
pub fn cell_under(meadow: &Meadow, lens: Lens, point: Pos2) -> Option<CellId> {
    let at = lens.to_world(point);
    meadow.grid().cell_at(at.x.into(), at.y.into())
}

fn flat(position: Position) -> Pos2 {
    pos2(position.x as f32, position.y as f32)
}

impl Default for View {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            graph: Graph::floating(3000).singular(&[("snakes", "snake"), ("cats", "cat")]),
            hand: Hand::default(),
            captions: Captions::default(),
            ground: ground::Ground::default(),
            figures: figures::Figures::default(),
            effects: effects::Effects::default(),
            lens: None,
            framed: (0, 0),
        }
    }
}

impl View {
    #[cfg(any(test, feature = "internals"))]
    pub fn lens(&self) -> Option<Lens> {
        self.lens
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        self.graph.dock(ui, session);
        let area = ui.available_rect_before_wrap();
        let spare = (area - MARGIN).width() - (area - MARGIN).height();
        let card_width = (spare - 12.0).clamp(CARD_WIDTHS[0], CARD_WIDTHS[1]);
        let mut fitted_to = area - MARGIN;
        fitted_to.max.x -= card_width + 12.0;
        egui::CentralPanel::default()
            .frame(theme::stage())
            .show(ui, |ui| self.world(ui, fitted_to, session, viewer, services));
        self.graph.float(ui, session, area, card_width);
        legend::show(ui, area, card_width, session.world(), viewer, &mut self.camera, &mut self.captions);
    }

    fn world(
        &mut self,
        ui: &mut Ui,
        fitted_to: Rect,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let lens = self.aim(&response, fitted_to, session, viewer);
        let canvas = Canvas { painter: &painter, lens, meadow: session.world() };
        let figures = self.figures.place(&canvas, &session.driver);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let pointed =
            pointer.map(|pointer| hand::under(&figures, pointer, canvas.animal_size())).unwrap_or_default();
        let hovered = pointed.first().copied().filter(|_| !viewer.holding && !viewer.hedging);

        self.ground.paint(&canvas, session.driver.revision(), viewer, &self.captions);
        marks::beneath(&canvas, &figures, viewer, pointer);
        figures::paint(&canvas, &figures, viewer, pointer.filter(|_| viewer.holding));
        self.effects.paint(&canvas, session, viewer);
        if self.captions.counts {
            ground::counts(&canvas);
        }
        marks::names(&canvas, &figures, [viewer.selected, hovered], self.captions.all_names);
        marks::guide_pointer(&canvas, &response, viewer, hovered.is_some());

        let revision = session.driver.revision();
        self.hand.act(&response, pointed, Reach { session, viewer, services, lens });
        if session.driver.revision() != revision {
            ui.ctx().request_repaint();
        }
    }

    /// Moves the camera, and gives this frame's lens.
    fn aim(
        &mut self,
        response: &egui::Response,
        fitted_to: Rect,
        session: &Session<Meadow>,
        viewer: &mut Viewer,
    ) -> Lens {
        let grid = session.world().grid();
        if std::mem::replace(&mut self.framed, (session.generation(), grid.size())) != self.framed {
            self.camera.fit();
        }
        if let Some(animal) = viewer.animal(session.world()).filter(|_| viewer.following) {
            self.camera.look_at(figures::glided(animal, &session.driver), FOLLOWED_SIZE / ANIMAL_SIZE);
        }
        let world = Rect::from_min_size(Pos2::ZERO, Vec2::splat(grid.extent() as f32));
        let framing = Framing {
            world,
            fitted_to,
            most_scale: 24.0,
            left_drag_pans: self.hand.leaves_drag_free(viewer),
        };
        let lens = self.camera.update(response, &framing);
        let panned = response.dragged() && framing.left_drag_pans;
        viewer.following &= !(panned || self.camera.is_fitted());
        *self.lens.insert(lens)
    }
}
