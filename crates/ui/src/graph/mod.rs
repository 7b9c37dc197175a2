//! The population graph: a card that floats over a world, or is docked above it.

mod card;
mod lines;
mod plot;
mod span;
mod steering;
mod tools;

use super::session::Session;
use super::{focus, keys, stage, theme, widgets};
use crate::theme::Room;
use card::Card;
use chart::{Population, Ruler, Scaling};
use egui::{CursorIcon, Id, Rect, Sense, Ui, UiBuilder, Vec2, vec2};
use engine::run::{Run, Step};
use engine::{Habitat, Observed};
use lines::Lines;
use plot::Plot;
use std::sync::Arc;
use steering::Steering;

/// The share of the window's height that a docked graph takes, and a large one.
const DOCKED_SHARES: [f32; 2] = [0.17, 0.5];
/// In an upright window, its share of the room that it has with the world.
const TABLET_SHARE: f32 = 0.42;
const PHONE_SHARE: f32 = 0.3;
/// A lower one could not be followed in a lesson.
const LEAST_ON_A_PHONE: f32 = 84.0;
const LEAST_PLOT: f32 = 44.0;
/// A docked graph leaves at least this much for the world.
const LEAST_WORLD: f32 = 70.0;
const PADDING: Vec2 = vec2(10.0, 5.0);
const GRIP_WIDTH: f32 = 14.0;
const ROW_HEIGHT: f32 = 20.0;

/// How the viewer has set the graph up.
pub struct Graph {
    pub docked: bool,
    folded: bool,
    large: bool,
    scaling: Scaling,
    whole_run: bool,
    /// How many steps are on show while it scrolls.
    span: f64,
    lines: Lines,
    card: Card,
    /// The plot's height when docked, once its edge has been dragged.
    docked_height: Option<f32>,
    /// How tall the counts were when last laid out.
    header: f32,
    /// The top of the scale as last drawn.
    top: f64,
    /// The step that the keys are reading out.
    keyed_to: Option<Step>,
    /// The real counts that it last showed.
    observed: Option<Arc<Observed>>,
    /// Whether its menu was open when last drawn.
    has_menu: bool,
    new_formula: widgets::Entry,
}

impl Graph {
    /// A floating graph with a fitted scale, showing so many steps.
    pub fn floating(span: u32) -> Self {
        Self {
            docked: false,
            folded: false,
            large: false,
            scaling: Scaling::Fitted,
            whole_run: false,
            span: span.into(),
            lines: Lines::default(),
            card: Card::default(),
            docked_height: None,
            header: ROW_HEIGHT,
            top: 0.0,
            keyed_to: None,
            observed: None,
            has_menu: false,
            new_formula: widgets::Entry::default(),
        }
    }

    /// A docked graph whose scale is the number of cells.
    pub fn docked(span: u32) -> Self {
        Self { docked: true, ..Self::floating(span).scaled(Scaling::Cells) }
    }

    pub fn scaled(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// Gives, for each line's name, the word for just one.
    pub fn singular(mut self, words: &'static [(&'static str, &'static str)]) -> Self {
        self.lines.singulars = words;
        self
    }

    /// The highest count that has a place on it.
    pub fn top(&self) -> f64 {
        self.top
    }

    /// How much of `view` it takes at the bottom left, before it is moved.
    pub fn usual_height<W: Habitat>(&self, view: Rect, run: &Run<W>) -> f32 {
        if self.is_docked() {
            return 0.0;
        }
        let plot = view.height() * if self.scaling == Scaling::Separate { 0.25 } else { 0.21 };
        self.header + 2.0 * PADDING.y + plot.clamp(62.0, 190.0) + strips(run).min(view.height() * 0.25)
    }

    /// On a phone it would cover the world.
    pub fn is_docked(&self) -> bool {
        self.docked || theme::is_a_phone()
    }

    /// Shows it above the world if it is docked. Call it just before the central panel.
    pub fn dock<W: Habitat>(&mut self, ui: &mut Ui, session: &mut Session<W>) {
        self.make_room_for_counts(session.run());
        if !self.is_docked() || focus::hides_counts(ui, session.run().notes()) {
            return;
        }
        let usual = match theme::room() {
            Room::Wide => ui.content_rect().height() * DOCKED_SHARES[usize::from(self.large)] - 24.0,
            _ if self.large => ui.available_height(),
            Room::Tablet => ui.available_height() * TABLET_SHARE - self.header,
            Room::Phone => (ui.available_height() * PHONE_SHARE - self.header).max(LEAST_ON_A_PHONE),
        };
        let usual = usual + strips(session.run());
        let most = (ui.available_height() - self.header - LEAST_WORLD).max(LEAST_PLOT);
        let height = self.docked_height.filter(|_| !self.large).unwrap_or(usual).clamp(LEAST_PLOT, most);
        let whole = self.header + 2.0 * PADDING.y + if self.folded { 0.0 } else { height + 2.0 };
        let panel = egui::Panel::top(Id::new(("graph", W::NAME))).frame(theme::stage()).resizable(false);
        panel.exact_size(whole).show(ui, |ui| {
            let rect = ui.max_rect();
            let steering = self.contents(ui, rect, session, true);
            let edge = ui.interact(rect.with_min_y(rect.bottom() - 6.0), ui.id().with("edge"), Sense::DRAG);
            let grown = edge.drag_delta().y + steering.growth.y;
            if grown != 0.0 && !self.folded {
                (self.docked_height, self.large) = (Some(height + grown), false);
                ui.request_repaint();
            }
            if !self.folded {
                let grip = Rect::from_center_size(edge.rect.center(), vec2(36.0, 3.0));
                ui.painter().rect_filled(grip, 2, theme::colours().hovered);
                edge.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
            }
        });
    }

    /// Shows it over the world's `view` if it floats, at first `width` wide, and returns where it is.
    pub fn float<W: Habitat>(
        &mut self,
        ctx: &egui::Context,
        session: &mut Session<W>,
        view: Rect,
        width: f32,
    ) -> Option<Rect> {
        if self.is_docked() || focus::hides_counts(ctx, session.run().notes()) {
            return None;
        }
        let header = self.header + 2.0 * PADDING.y;
        let (usual, least) =
            (vec2(width, self.usual_height(view, session.run())), vec2(190.0, header + LEAST_PLOT));
        let open = if self.large { card::large(view) } else { self.card.place(view, usual, least) };
        let rect = if self.folded { card::folded(open, view, header) } else { open };
        let area = egui::Area::new(Id::new(("graph card", W::NAME))).sense(Sense::CLICK).constrain(false);
        area.fade_in(false).fixed_pos(rect.min).show(ctx, |ui| {
            ui.set_clip_rect(rect.expand(2.0));
            let handle = ui.allocate_rect(rect, Sense::DRAG);
            // At rest it is only a graph. Its buttons come when the pointer or the focus does.
            let is_attended = self.has_menu || self.folded || self.large || card::is_attended(&handle);
            card::paint(ui.painter(), rect, usual, header, is_attended && !self.folded);
            let steering = self.contents(ui, rect, session, is_attended);
            if self.card.drag(&handle, view, open, least, !self.folded)
                | self.card.steer(&steering, view, open)
            {
                self.large = false;
                ui.request_repaint();
            }
        });
        Some(rect)
    }

    /// Real counts that have just arrived get a large graph of only their own species.
    fn make_room_for_counts<W: Habitat>(&mut self, run: &Run<W>) {
        let observed = counts_on_show(run);
        if observed.map(Arc::as_ptr) == self.observed.as_ref().map(Arc::as_ptr) {
            return;
        }
        self.observed = observed.cloned();
        let is_paired = |name: &String| {
            observed.is_none_or(|own| own.series.iter().any(|paired| paired.species.as_ref() == Some(name)))
        };
        self.lines.hide_only(
            Population::all_of(run).into_iter().map(|own| own.name).filter(|name| !is_paired(name)),
        );
        (self.large, self.folded) = (observed.is_some(), false);
        if observed.is_some() {
            let (all, mut peaks) = (Population::all_of(run), Ruler::peaks(run, Step(0)..=Step(u64::MAX)));
            peaks.retain(|(place, _)| {
                all.iter().any(|own| own.place == *place && self.lines.shows(&own.name))
            });
            self.scaling = Scaling::suiting(&peaks);
        }
    }

    /// Fills `rect`. The plot comes first, so that Tab reaches it before its buttons.
    fn contents<W: Habitat>(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session<W>,
        is_attended: bool,
    ) -> Steering {
        let (inner, before) = (rect.shrink2(PADDING), (self.header, self.look()));
        let steps = span::steps_on_show(session.run(), (!self.whole_run).then_some(self.span));
        let peaks = Ruler::peaks(session.run(), Step(*steps.start() as u64)..=Step(*steps.end() as u64));
        let plot = inner.with_min_y(inner.top() + self.header + if self.is_docked() { 2.0 } else { 9.0 });
        let steering = if self.folded { Steering::default() } else { self.plot(ui, plot, session, &peaks) };

        let is_narrow = rect.width() < 15.0 * widgets::quiet_side();
        let mut counts = inner.with_max_x(inner.right() - tools::width(is_narrow));
        counts.min.x += if self.is_docked() { 0.0 } else { GRIP_WIDTH };
        self.header =
            self.lines.legend(ui, counts, session.run(), &peaks, is_attended && theme::room() != Room::Phone);
        stage::keep_clear(ui, counts.with_max_y(counts.top() + self.header));
        if is_attended {
            let corner = Rect::from_min_max(counts.right_top(), inner.right_top() + vec2(0.0, ROW_HEIGHT));
            let corner = corner.expand2(vec2(0.0, (widgets::quiet_side() - ROW_HEIGHT) / 2.0));
            let row = UiBuilder::new().id_salt("tools").max_rect(corner);
            self.tools(
                &mut ui.new_child(row.layout(egui::Layout::left_to_right(egui::Align::Center))),
                is_narrow,
                session,
            );
        }
        if (self.header, self.look()) != before {
            ui.request_repaint();
        }
        steering
    }

    /// A graph is made large to read its lines, which the number of cells would keep low.
    fn scaling_in_force(&self) -> Scaling {
        if self.large && self.scaling == Scaling::Cells { Scaling::Fitted } else { self.scaling }
    }

    /// All the choices that move or redraw it.
    fn look(&self) -> ([bool; 4], Scaling) {
        ([self.docked, self.folded, self.large, self.whole_run], self.scaling)
    }

    fn plot<W: Habitat>(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session<W>,
        peaks: &[(usize, f64)],
    ) -> Steering {
        let response = ui.interact(rect, ui.id().with("plot"), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Population graph"));
        let (steering, run) = (Steering::of(&response), session.run());
        let steps = span::steps_on_show(run, (!self.whole_run).then_some(self.span));
        let wheel =
            if response.hovered() { ui.input(|input| -input.smooth_scroll_delta.y / 200.0) } else { 0.0 };
        let factor = f64::from(wheel).exp() * steering.widening.exp2();
        if factor != 1.0 && !self.whole_run {
            // A young run shows fewer steps than the span, and zooming in must start from those.
            let from = if factor < 1.0 { steps.end() - steps.start() } else { self.span };
            self.span = (from * factor).clamp(50.0, 1e7);
            ui.request_repaint();
        }
        let is_keyed = response.has_focus() && keys::are_moving_the_focus(ui.ctx());
        self.keyed_to =
            is_keyed.then(|| steering.moved(self.keyed_to.unwrap_or(run.step()), &steps, run.branch().end()));
        if is_keyed {
            // The labels of the scale start at the very edge.
            let clear_of_labels = response.clone().with_new_rect(rect.expand2(vec2(5.0, 0.0)));
            widgets::highlight(ui, &clear_of_labels, 4, egui::Color32::TRANSPARENT);
        }
        let all = Population::all_of(run);
        let is_shown = |place| all.iter().any(|own| own.place == place && self.lines.shows(&own.name));
        let shown = peaks.iter().copied().filter(|&(place, _)| is_shown(place)).collect();
        let ruler =
            Ruler::new(self.scaling_in_force(), shown, session.world().open_cells()).steadied(self.top);
        let size = theme::regular(12.0).size;
        let ruler =
            ruler.stacked(&all, (rect.height() - 2.2 * size - strips(run)).max(rect.height() / 3.0), size);
        self.top = ruler.top();
        let mut plot = Plot::new(rect, run.notes(), steps, ruler);
        plot.paint(ui, run);
        if let Some(observed) = counts_on_show(run).filter(|_| rect.height() > 80.0) {
            let pairs: Vec<_> = observed.series.iter().map(engine::Paired::describe).collect();
            let words = widgets::one_line(
                ui.painter(),
                format!("Points: {}", pairs.join(", ")),
                theme::regular(12.0),
                theme::colours().muted,
                rect.width() - 60.0,
            );
            ui.painter().galley(
                rect.right_top() + vec2(-4.0 - words.size().x, 8.0),
                words,
                theme::colours().muted,
            );
        }
        let read = plot.read_out(ui, &response, session, &self.lines, self.keyed_to);
        if let Some(step) = read.filter(|_| response.clicked()) {
            session.seek(step);
        }
        steering
    }
}

/// The real counts that are laid over a run, unless it has none of the species that they were paired with.
fn counts_on_show<W: Habitat>(run: &Run<W>) -> Option<&Arc<Observed>> {
    let is_there = |species: &String| run.population_named(species).is_some();
    run.notes()
        .observed
        .as_ref()
        .filter(|own| own.series.iter().filter_map(|paired| paired.species.as_ref()).any(is_there))
}

/// The height that the run's formulas ask for.
fn strips<W: Habitat>(run: &Run<W>) -> f32 {
    chart::height_of_strips(run.notes().formulas.len(), 12.0)
}
