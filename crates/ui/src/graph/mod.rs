//! The population graph: a card that floats over a world, or is docked above it.

mod plot;
mod span;
mod steering;

use super::session::Session;
use super::widgets::{self, icon};
use super::{figures, keys, theme};
use chart::Tone;
use egui::{Align2, Rect, RichText, Sense, Ui, Vec2, vec2};
use engine::Habitat;
use engine::World;
use engine::run::{Run, Step};
use engine::series::figure;
use engine::words::grouped;
use plot::Plot;
use steering::Steering;

const MARGIN: f32 = 12.0;
const DOCKED_HEIGHT: f32 = 0.17;

/// How the viewer has set the graph up.
pub struct Graph {
    pub docked: bool,
    folded: bool,
    /// The top of the scale is the number of cells, rather than the highest count on show.
    to_cells: bool,
    whole_run: bool,
    /// How many steps are on show while it scrolls.
    span: f64,
    /// How far the card has been dragged from the top right corner.
    dragged: Vec2,
    /// The top of the fitted scale, which shrinks only reluctantly.
    top: f64,
    /// The step that the keys are reading out.
    keyed_to: Option<Step>,
}

impl Graph {
    /// A floating graph with a fitted scale, showing so many steps.
    pub fn floating(span: u32) -> Self {
        Self {
            docked: false,
            folded: false,
            to_cells: false,
            whole_run: false,
            span: span.into(),
            dragged: Vec2::ZERO,
            top: 0.0,
            keyed_to: None,
        }
    }

    /// A docked graph whose scale is the number of cells.
    pub fn docked(span: u32) -> Self {
        Self { docked: true, to_cells: true, ..Self::floating(span) }
    }

    /// Shows it above the world if it is docked. Call it just before the central panel.
    pub fn dock<W: Habitat>(&mut self, ui: &mut Ui, session: &mut Session<W>) {
        if self.docked {
            let frame =
                theme::panel().fill(theme::colours().backdrop).inner_margin(egui::Margin::symmetric(12, 6));
            let height = (ui.content_rect().height() * DOCKED_HEIGHT - 24.0).max(60.0);
            egui::Panel::top(egui::Id::new(("graph", W::NAME)))
                .frame(frame)
                .show(ui, |ui| self.contents(ui, session, height));
        }
    }

    /// Shows it over the world's `view` if it floats, `width` wide, and returns where it is.
    pub fn float<W: Habitat>(
        &mut self,
        ctx: &egui::Context,
        session: &mut Session<W>,
        view: Rect,
        width: f32,
    ) -> Option<Rect> {
        if self.docked {
            return None;
        }
        let home = view.right_top() + vec2(-MARGIN, MARGIN);
        let area = egui::Area::new(egui::Id::new(("graph card", W::NAME)))
            .pivot(Align2::RIGHT_TOP)
            .sense(Sense::DRAG);
        let card = area.current_pos(home + self.dragged).constrain_to(view).show(ctx, |ui| {
            theme::overlay()
                .show(ui, |ui| {
                    ui.set_width(width - 22.0);
                    self.contents(ui, session, (view.height() * 0.36).clamp(100.0, 260.0).min(width * 0.8))
                })
                .inner
        });
        if card.response.dragged() || card.inner != Vec2::ZERO {
            self.dragged = card.response.rect.right_top() - home + card.inner;
        }
        Some(card.response.rect)
    }

    /// Returns how far the keys would move the card.
    fn contents<W: Habitat>(&mut self, ui: &mut Ui, session: &mut Session<W>, height: f32) -> Vec2 {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing) = (20.0, vec2(4.0, 2.0));
        let is_narrow = ui.available_width() < 290.0;
        ui.horizontal(|ui| {
            legend(ui, session.run());
            widgets::from_right(ui, |ui| {
                let (fold, tip) = if self.folded {
                    (icon::CARET_DOWN, "Unfold the graph")
                } else {
                    (icon::CARET_UP, "Fold the graph away")
                };
                self.folded ^= widgets::quiet_button(ui, false, fold, "Fold the graph", tip).clicked();
                if !is_narrow {
                    self.options(ui);
                }
            });
        });
        if self.folded {
            return Vec2::ZERO;
        }
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Population graph"));
        let steering = Steering::of(&response);
        if !self.whole_run {
            if steering.widening < 0.0 {
                // A young run shows fewer steps than the span, and the key must zoom from those.
                let shown = span::steps_on_show(session.run(), Some(self.span));
                self.span = shown.end() - shown.start();
            }
            let wheel =
                if response.hovered() { ui.input(|input| -input.smooth_scroll_delta.y / 200.0) } else { 0.0 };
            self.span = (self.span * f64::from(wheel).exp() * steering.widening.exp2()).clamp(50.0, 1e7);
        }
        let run = session.run();
        let steps = span::steps_on_show(run, (!self.whole_run).then_some(self.span));
        let cells = f64::from(session.world().open_cells().max(1));
        self.top = span::fitted_top(run, &steps, self.top);
        let is_keyed = response.has_focus() && keys::are_moving_the_focus(ui.ctx());
        self.keyed_to =
            is_keyed.then(|| steering.moved(self.keyed_to.unwrap_or(run.step()), &steps, run.branch().end()));
        if response.has_focus() {
            // The labels of the scale start at the very edge.
            let clear_of_labels = response.clone().with_new_rect(rect.expand2(vec2(5.0, 0.0)));
            widgets::highlight(ui, &clear_of_labels, 4, egui::Color32::TRANSPARENT);
        }
        let plot = Plot::new(rect, steps, if self.to_cells { cells } else { self.top });
        plot.paint(ui, run);
        if let Some(step) = plot.read_out(ui, &response, run, self.keyed_to).filter(|_| response.clicked()) {
            session.seek(step);
        }
        if is_narrow {
            ui.horizontal(|ui| widgets::from_right(ui, |ui| self.options(ui)));
        }
        steering.nudge
    }

    /// From right to left.
    fn options(&mut self, ui: &mut Ui) {
        let tip =
            if self.docked { "Float the graph over the world" } else { "Dock the graph above the world" };
        self.docked ^=
            widgets::quiet_button(ui, self.docked, icon::PUSH_PIN, "Dock the graph", tip).clicked();
        let tip = if self.whole_run { "Scroll with the latest steps" } else { "Show the whole run" };
        self.whole_run ^=
            widgets::quiet_button(ui, self.whole_run, icon::ARROWS_OUT_LINE_HORIZONTAL, "Whole run", tip)
                .clicked();
        let tip = if self.to_cells {
            "Fit the scale to the populations"
        } else {
            "Make the top of the scale the number of cells"
        };
        self.to_cells ^=
            widgets::quiet_button(ui, !self.to_cells, icon::ARROWS_OUT_LINE_VERTICAL, "Fitted scale", tip)
                .clicked();
    }
}

fn legend<W: World>(ui: &mut Ui, run: &Run<W>) {
    let (columns, row, ink) =
        (run.columns(), run.world().figures(), figures::ink(theme::colours().panel, 12.0));
    for (place, column) in columns.populations() {
        let tone = Tone::of(&columns, place);
        figures::show(ui, vec2(10.0, 10.0), |drawing, area| ink.symbol(drawing, area.centre(), tone, 4.0));
        let text = format!("{} {}", grouped(figure(row.as_ref(), place)), column.name);
        ui.label(RichText::new(text).font(theme::bold(12.5)).color(theme::colour(ink.colour(tone))));
        ui.add_space(4.0);
    }
}
