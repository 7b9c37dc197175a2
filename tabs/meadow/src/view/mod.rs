//! The meadow itself on the screen, painted in layers.

mod cards;
mod effects;
mod figures;
mod ground;
mod hand;
mod layout;
mod legend;
mod marks;
mod measuring;
mod names;
mod prompts;
mod strays;

pub use figures::DrawnAnimal;

use super::story;
use super::viewer::Viewer;
use egui::{Painter, Pos2, Rect, Sense, Ui, pos2, vec2};
use hand::{Hand, Pointed, TabContext};
use layout::Layout;
use meadow::{CellId, Meadow, Position};
use ui::camera::{Camera, Framing, Lens};
use ui::graph::Graph;
use ui::services::Services;
use ui::session::Session;
use ui::stage::Banner;
use ui::theme;
use worlds::meadow::picture::ANIMAL_SIZE;

/// Enough for the first rise and fall.
const STEPS_ON_THE_GRAPH: u32 = 2400;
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
    names: names::Names,
    measuring: measuring::Measuring,
    strays: strays::Strays,
    prompts: prompts::Prompts,
    banner: Banner,
    lens: Option<Lens>,
    room: Rect,
    was_following: bool,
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
            graph: Graph::floating(STEPS_ON_THE_GRAPH).singular(&[("snakes", "snake"), ("cats", "cat")]),
            hand: Hand::default(),
            captions: Captions::default(),
            ground: ground::Ground::default(),
            figures: figures::Figures::default(),
            effects: effects::Effects::default(),
            names: names::Names::default(),
            measuring: measuring::Measuring::default(),
            strays: strays::Strays::default(),
            prompts: prompts::Prompts::default(),
            banner: Banner::default(),
            lens: None,
            room: Rect::ZERO,
            was_following: false,
            framed: (0, 0),
        }
    }
}

impl View {
    pub fn lens(&self) -> Option<Lens> {
        self.lens
    }

    /// The width and height that the world has.
    pub fn room(&self) -> [f32; 2] {
        self.room.size().into()
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        self.graph.dock(ui, session);
        egui::CentralPanel::default().frame(theme::stage()).show(ui, |ui| {
            let room = ui.max_rect();
            let layout = Layout::of(room);
            self.room = room;
            self.world(ui, layout.grid, session, viewer, services);
            cards::premise(ui, room, session, viewer, self.measuring.caption(session, viewer));
            self.strays.card(ui, room, &mut self.camera);
            story::losses(ui, room, &mut self.banner, session, services);
            cards::palette(ui, room, self.graph.usual_height(room, session.run()), viewer);
            self.graph.float(ui, session, room, layout.graph_width);
            let button = viewer.drawer.button(ui, room);
            let legend =
                legend::show(ui, (room, layout.legend), viewer, &mut self.camera, &mut self.captions);
            self.prompts.keep_up_with(session, services);
            let prompts = (layout.legend == legend::Form::Wide)
                .then(|| self.prompts.show(ui, legend.right_top() - vec2(0.0, 8.0), session, services));
            let corner = Rect::from_min_max(
                pos2(button.right() - cards::WIDTH, button.bottom() + 10.0),
                prompts.flatten().unwrap_or(legend).right_top(),
            );
            let taken =
                cards::selected(ui, corner, session, viewer).map_or(corner.top(), |card| card.bottom() + 8.0);
            // The feed keeps off the grid.
            let shore = self.lens.map_or(room.left(), |lens| {
                lens.to_screen(pos2(session.world().grid().extent() as f32, 0.0)).x
            });
            let left = if self.camera.is_fitted() { corner.left().max(shore - 60.0) } else { corner.left() };
            self.effects.feed.paint(ui, corner.with_min_y(taken).with_min_x(left));
        });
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
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let figures = self.figures.place(&canvas, &session.driver, pointer, viewer.selected);
        let pointed =
            pointer.map(|pointer| Pointed::at(pointer, &figures, canvas.animal_size())).unwrap_or_default();
        let hovered = if viewer.holding { pointed.squarely } else { pointed.near.first().copied() };
        let hovered = hovered.filter(|_| viewer.tool.is_none());

        self.ground.paint(&canvas, session.driver.revision(), viewer, &self.captions);
        self.measuring.paint(&canvas, session.run(), viewer);
        marks::beneath(&canvas, &figures, viewer, pointer);
        figures::paint(
            &canvas,
            &figures,
            viewer,
            pointer.filter(|_| hovered.is_none_or(|id| Some(id) == viewer.selected)),
        );
        self.effects.paint(&canvas, session, viewer);
        if self.captions.counts {
            ground::counts(&canvas);
        }
        self.names.paint(&canvas, &figures, [viewer.selected, hovered], self.captions.all_names);
        self.strays.point_at(&canvas);

        let (revision, mut context) =
            (session.driver.revision(), TabContext { session, viewer, services, lens });
        if !self.measuring.act(&response, pointed.squarely.is_some(), &mut context) {
            if !self.measuring.is_pointed_at() {
                marks::guide_pointer(
                    &response,
                    lens,
                    context.session.world(),
                    context.viewer,
                    hovered.is_some(),
                );
            }
            self.hand.act(&response, pointed, context);
        }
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
        viewer.following &= !(self.was_following && self.camera.is_fitted());
        if let Some(animal) = viewer.animal(session.world()).filter(|_| viewer.following) {
            let least_scale = if self.was_following { 0.0 } else { FOLLOWED_SIZE / ANIMAL_SIZE };
            self.camera.look_at(figures::glided(animal, &session.driver), least_scale);
        }
        let world = self.strays.frame(session, self.camera.take_fit());
        let framing = Framing {
            world,
            fitted_to,
            most_scale: 24.0,
            left_drag_pans: self.hand.leaves_drag_free(viewer) && !self.measuring.has_the_pointer(),
        };
        let lens = self.camera.update(response, &framing);
        let panned = response.dragged() && framing.left_drag_pans;
        viewer.following &= !(panned || self.camera.is_fitted());
        self.was_following = viewer.following;
        *self.lens.insert(lens)
    }
}
