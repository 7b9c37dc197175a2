//! The pointer and the keys over the meadow, turned into commands.

use super::{DrawnAnimal, cell_under};
use crate::viewer::{MeadowPage, Tool, Viewer};
use egui::{Key, PointerButton, Pos2, Response};
use engine::words::counted;
use meadow::{AnimalId, CellId, Command, Details, Meadow, Offset, Reply, Species};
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
    pressed_on: Pointed,
    /// Where the held animal was picked, and who is left beneath it.
    pile: Option<(Pos2, Vec<AnimalId>)>,
    stroke: Option<Stroke>,
}

/// A drag with the hedge brush or the eraser.
struct Stroke {
    last: Pos2,
    has_changed_any: bool,
}

/// The animals at a point.
#[derive(Clone, Default)]
pub struct Pointed {
    /// Those within reach: first those that it is on, from high to low, and then the near misses, nearest first.
    pub near: Vec<AnimalId>,
    /// The first of them, if the point is right on it.
    pub squarely: Option<AnimalId>,
}

impl Pointed {
    pub fn at(point: Pos2, figures: &[DrawnAnimal], size: f32) -> Self {
        let near = figures.iter().rev().map(|figure| (figure.at.distance(point), figure.id));
        let mut near: Vec<_> =
            near.filter(|&(distance, _)| distance <= (size * 0.7).max(LEAST_REACH)).collect();
        near.sort_by(|a, b| a.0.max(size * 0.35).total_cmp(&b.0.max(size * 0.35)));
        let squarely =
            near.first().filter(|&&(distance, _)| distance <= (size * 0.5).max(4.0)).map(|&(_, id)| id);
        Self { near: near.into_iter().map(|(_, id)| id).collect(), squarely }
    }
}

/// Everything that one frame's input acts on.
pub struct TabContext<'a> {
    pub session: &'a mut Session<Meadow>,
    pub viewer: &'a mut Viewer,
    pub services: &'a mut Services,
    pub lens: Lens,
}

impl Hand {
    /// Whether a drag with the left button is free to pan the view.
    pub fn leaves_drag_free(&self, viewer: &Viewer) -> bool {
        !matches!(viewer.tool, Some(Tool::Hedge | Tool::Erase)) && self.pressed_on.near.is_empty()
    }

    pub fn act(&mut self, response: &Response, pointed: Pointed, mut context: TabContext<'_>) {
        let pressed = response.ctx.input(|input| input.pointer.primary_pressed());
        if pressed && (response.is_pointer_button_down_on() || response.clicked()) {
            (self.pressed_on, self.stroke) = (pointed.clone(), None);
        } else if pressed {
            context.viewer.holding = false;
        }
        context.keys(&response.ctx);
        let Some(pointer) = response.interact_pointer_pos() else { return };
        if response.secondary_clicked() {
            context.send_to(pointer);
        } else if let Some(Tool::Animal(species)) = context.viewer.tool {
            if response.clicked() {
                context.add(species, pointer);
            }
        } else if context.viewer.tool.is_some() {
            if response.clicked() || response.ctx.input(|input| input.pointer.primary_down()) {
                self.brush(pointer, pointed.squarely, &mut context);
            }
        } else if response.clicked() {
            self.click(pointer, &mut context);
            // A student who is told to click an animal must not move it with the next click.
            context.viewer.holding &= ui::focus::get(&response.ctx).is_none();
        } else if response.drag_started_by(PointerButton::Primary) {
            let selected = context.viewer.selected.filter(|id| self.pressed_on.near.contains(id));
            selected.or(self.pressed_on.near.first().copied()).into_iter().for_each(|id| context.pick_up(id));
        } else if response.drag_stopped_by(PointerButton::Primary)
            && context.viewer.holding
            && !self.pressed_on.near.is_empty()
        {
            if response.rect.contains(pointer) {
                context.put_down(pointer)
            } else {
                context.viewer.holding = false
            }
        }
    }

    fn click(&mut self, pointer: Pos2, context: &mut TabContext<'_>) {
        let same_pile = self.pile.take().filter(|(spot, _)| spot.distance(pointer) <= SAME_SPOT);
        let is_on_another = self.pressed_on.squarely.is_some_and(|id| Some(id) != context.viewer.selected);
        let mut pile = match same_pile {
            Some((_, beneath)) if context.viewer.holding => beneath,
            _ if context.viewer.holding && !is_on_another => return context.put_down(pointer),
            _ if self.pressed_on.near.is_empty() => return context.viewer.select(None),
            _ => std::mem::take(&mut self.pressed_on.near),
        };
        if pile.is_empty() {
            context.viewer.holding = false;
        } else {
            context.pick_up(pile.remove(0));
            self.pile = Some((pointer, pile));
        }
    }

    /// Plants hedges along the drag, or erases them and the `animal` under the pointer.
    fn brush(&mut self, pointer: Pos2, animal: Option<AnimalId>, context: &mut TabContext<'_>) {
        let (meadow, on) = (context.session.world(), context.viewer.tool == Some(Tool::Hedge));
        let stroke = self.stroke.get_or_insert(Stroke { last: pointer, has_changed_any: false });
        let cell_side = meadow.grid().cell_size() as f32 * context.lens.scale;
        let samples = (stroke.last.distance(pointer) / cell_side * 3.0).ceil().clamp(1.0, 4096.0) as u32;
        let along = (0..=samples)
            .filter_map(|sample| context.cell_at(stroke.last.lerp(pointer, sample as f32 / samples as f32)));
        let mut cells: Vec<CellId> = along.filter(|&cell| meadow.is_hedge(cell) != on).collect();
        cells.dedup();
        stroke.last = pointer;
        let removal = animal.filter(|&id| !on && meadow.has(id)).map(|id| Command::Remove { id });
        for command in (!cells.is_empty()).then_some(Command::Hedge { cells, on }).into_iter().chain(removal)
        {
            let outcome = context.session.driver.apply(command, stroke.has_changed_any);
            stroke.has_changed_any |= context.services.report(outcome).is_some();
        }
    }
}

impl TabContext<'_> {
    fn cell_at(&self, point: Pos2) -> Option<CellId> {
        cell_under(self.session.world(), self.lens, point)
    }

    fn pick_up(&mut self, id: AnimalId) {
        self.viewer.select(Some(id));
        self.viewer.holding = true;
        // Opening the panel now would move the meadow between the two clicks.
        self.viewer.drawer.page = MeadowPage::Inspect;
    }

    fn position_at(&self, point: Pos2) -> [f64; 2] {
        <[f32; 2]>::from(self.lens.to_world(point)).map(|value| (f64::from(value) * 100.0).round() / 100.0)
    }

    fn add(&mut self, species: Species, point: Pos2) {
        let [x, y] = self.position_at(point).map(engine::number::exact);
        let details = Details::parse([("x", x.as_str()), ("y", y.as_str())]);
        self.services
            .report(details.and_then(|details| self.session.apply(Command::Add { species, details })));
    }

    fn put_down(&mut self, point: Pos2) {
        let ([x, y], Some(id)) = (self.position_at(point), self.viewer.selected) else { return };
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
        if let Some(Some(Reply::Path(path))) =
            self.services.report(self.session.apply(Command::Route { id, to }))
        {
            let hint = if self.session.driver.is_running() { "" } else { " Press Start to let it walk." };
            self.services
                .tell(format!("{name} has {} to cell {to}.{hint}", counted(path.len() as u64 - 1, "move")));
        }
    }

    fn keys(&mut self, ctx: &egui::Context) {
        if keys::pressed(ctx, Key::Escape) {
            match (self.viewer.holding, self.viewer.tool.is_some()) {
                (true, _) => self.viewer.holding = false,
                (_, true) => self.viewer.tool = None,
                _ => self.viewer.select(None),
            }
        }
        if keys::typed(ctx, 'n') {
            let animals = self.session.world().animals();
            let next =
                animals.iter().find(|animal| Some(animal.id()) > self.viewer.selected).or(animals.first());
            self.viewer.select(next.map(|animal| animal.id()));
            self.viewer.drawer.page = MeadowPage::Inspect;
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
        if keys::deleted(ctx) {
            self.services.report(self.session.apply(Command::Remove { id }));
        }
    }
}
