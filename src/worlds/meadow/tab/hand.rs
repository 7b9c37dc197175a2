//! The pointer and the keys over the meadow, turned into commands.

use super::view::{Figure, cell_under};
use super::viewer::{MeadowPage, Viewer};
use egui::{Key, PointerButton, Pos2, Response};
use engine::words::counted;
use meadow::{AnimalId, CellId, Command, Meadow, Offset, Reply};
use ui::camera::Lens;
use ui::keys;
use ui::services::Services;
use ui::session::Session;

/// However small an animal is drawn, a click this near picks it, in points.
const LEAST_REACH: f32 = 14.0;
/// A second click this near to the first is on the same pile.
const SAME_SPOT: f32 = 6.0;

/// What the pointer is in the middle of.
#[derive(Default)]
pub struct Hand {
    /// Who was under the pointer when the button went down, top first. They may have moved
    /// on by the time that it comes up.
    pressed_on: Vec<AnimalId>,
    /// Where the held animal was picked, and who is left beneath it.
    pile: Option<(Pos2, Vec<AnimalId>)>,
    stroke: Option<HedgeStroke>,
}

/// A drag with the hedge brush.
struct HedgeStroke {
    planting: bool,
    last: Pos2,
    has_changed_any: bool,
}

/// The animals within reach of a point: first those that it is on, from high to low, and then
/// the near misses, nearest first.
pub fn under(figures: &[Figure], point: Pos2, size: f32) -> Vec<AnimalId> {
    let near = figures.iter().rev().map(|figure| (figure.at.distance(point), figure.id));
    let mut near: Vec<_> = near.filter(|&(distance, _)| distance <= (size * 0.7).max(LEAST_REACH)).collect();
    near.sort_by(|a, b| a.0.max(size * 0.35).total_cmp(&b.0.max(size * 0.35)));
    near.into_iter().map(|(_, id)| id).collect()
}

/// Everything that one frame's input acts on.
pub struct Reach<'a> {
    pub session: &'a mut Session<Meadow>,
    pub viewer: &'a mut Viewer,
    pub services: &'a mut Services,
    pub lens: Lens,
}

impl Hand {
    /// Whether a drag with the left button is free to pan the view.
    pub fn leaves_drag_free(&self, viewer: &Viewer) -> bool {
        !viewer.hedging && self.pressed_on.is_empty()
    }

    /// `pointed` are the animals under the pointer now.
    pub fn act(&mut self, response: &Response, pointed: Vec<AnimalId>, mut reach: Reach<'_>) {
        let pressed = response.ctx.input(|input| input.pointer.primary_pressed());
        if pressed && (response.is_pointer_button_down_on() || response.clicked()) {
            (self.pressed_on, self.stroke) = (pointed, None);
        } else if pressed {
            reach.viewer.holding = false;
        }
        reach.keys(&response.ctx);
        let Some(pointer) = response.interact_pointer_pos() else { return };
        if response.secondary_clicked() {
            reach.send_to(pointer);
        } else if reach.viewer.hedging {
            if response.clicked() || response.ctx.input(|input| input.pointer.primary_down()) {
                self.brush(pointer, &mut reach);
            }
        } else if response.clicked() {
            self.click(pointer, &mut reach);
        } else if response.drag_started_by(PointerButton::Primary) {
            let selected = reach.viewer.selected.filter(|id| self.pressed_on.contains(id));
            selected.or(self.pressed_on.first().copied()).into_iter().for_each(|id| reach.pick_up(id));
        } else if response.drag_stopped_by(PointerButton::Primary)
            && reach.viewer.holding
            && !self.pressed_on.is_empty()
        {
            if response.rect.contains(pointer) {
                reach.put_down(pointer)
            } else {
                reach.viewer.holding = false
            }
        }
    }

    fn click(&mut self, pointer: Pos2, reach: &mut Reach<'_>) {
        let same_pile = self.pile.take().filter(|(spot, _)| spot.distance(pointer) <= SAME_SPOT);
        let mut pile = match same_pile {
            Some((_, beneath)) if reach.viewer.holding => beneath,
            _ if reach.viewer.holding => return reach.put_down(pointer),
            _ if self.pressed_on.is_empty() => return reach.viewer.select(None),
            _ => std::mem::take(&mut self.pressed_on),
        };
        if pile.is_empty() {
            reach.viewer.holding = false;
        } else {
            reach.pick_up(pile.remove(0));
            self.pile = Some((pointer, pile));
        }
    }

    /// Plants along the drag, or clears if it began on a hedge.
    fn brush(&mut self, pointer: Pos2, reach: &mut Reach<'_>) {
        let meadow = reach.session.world();
        let planting = !reach.cell_at(pointer).is_some_and(|cell| meadow.is_hedge(cell));
        let stroke =
            self.stroke.get_or_insert(HedgeStroke { planting, last: pointer, has_changed_any: false });
        let cell_side = meadow.grid().cell_size() as f32 * reach.lens.scale;
        let samples = (stroke.last.distance(pointer) / cell_side * 3.0).ceil().clamp(1.0, 4096.0) as u32;
        let along = (0..=samples)
            .filter_map(|sample| reach.cell_at(stroke.last.lerp(pointer, sample as f32 / samples as f32)));
        let mut cells: Vec<CellId> = along.filter(|&cell| meadow.is_hedge(cell) != stroke.planting).collect();
        cells.dedup();
        stroke.last = pointer;
        if !cells.is_empty() {
            let outcome = reach
                .session
                .driver
                .apply(Command::Hedge { cells, on: stroke.planting }, stroke.has_changed_any);
            stroke.has_changed_any |= reach.services.report(outcome).is_some();
        }
    }
}

impl Reach<'_> {
    fn cell_at(&self, point: Pos2) -> Option<CellId> {
        cell_under(self.session.world(), self.lens, point)
    }

    fn pick_up(&mut self, id: AnimalId) {
        self.viewer.select(Some(id));
        (self.viewer.holding, self.viewer.page) = (true, MeadowPage::Inspect);
    }

    fn put_down(&mut self, point: Pos2) {
        let (at, Some(id)) = (self.lens.to_world(point), self.viewer.selected) else { return };
        let [x, y] = [at.x, at.y].map(|value| (f64::from(value) * 100.0).round() / 100.0);
        self.viewer.holding = false;
        self.services.report(self.session.apply(Command::Place { id, x, y }));
    }

    fn send_to(&mut self, point: Pos2) {
        self.viewer.holding = false;
        let Some(animal) = self.viewer.animal(self.session.world()) else {
            return self.services.tell("Select an animal first; then a right-click sends it walking.");
        };
        let (id, name) = (animal.id(), animal.name().to_owned());
        let Some(to) = self.services.report(self.cell_at(point).ok_or("There is no cell there to walk to."))
        else {
            return;
        };
        if let Some(Reply::Path(path)) = self.services.report(self.session.apply(Command::Route { id, to })) {
            let hint = if self.session.driver.is_running() { "" } else { " Press Start to let it walk." };
            self.services
                .tell(format!("{name} has {} to cell {to}.{hint}", counted(path.len() as u64 - 1, "move")));
        }
    }

    fn keys(&mut self, ctx: &egui::Context) {
        if keys::pressed(ctx, Key::Escape) {
            match (self.viewer.holding, self.viewer.hedging) {
                (true, _) => self.viewer.holding = false,
                (_, true) => self.viewer.hedging = false,
                _ => self.viewer.select(None),
            }
        }
        if keys::typed(ctx, 'n') {
            let animals = self.session.world().animals();
            let next =
                animals.iter().find(|animal| Some(animal.id()) > self.viewer.selected).or(animals.first());
            self.viewer.select(next.map(|animal| animal.id()));
            self.viewer.page = MeadowPage::Inspect;
        }
        let Some(id) = self.viewer.animal(self.session.world()).map(|animal| animal.id()) else { return };
        for (key, [dx, dy, dz]) in [
            (Key::ArrowLeft, [-1.0, 0.0, 0.0]),
            (Key::ArrowRight, [1.0, 0.0, 0.0]),
            (Key::ArrowUp, [0.0, -1.0, 0.0]),
            (Key::ArrowDown, [0.0, 1.0, 0.0]),
            (Key::PageUp, [0.0, 0.0, 1.0]),
            (Key::PageDown, [0.0, 0.0, -1.0]),
        ] {
            if keys::pressed(ctx, key) {
                self.viewer.holding = false;
                self.services.report(self.session.apply(Command::Move { id, by: Offset { dx, dy, dz } }));
            }
        }
        if keys::pressed(ctx, Key::Delete) {
            self.services.report(self.session.apply(Command::Remove { id }));
        }
    }
}
