//! The graph's lines in the window, and what they read out.

use super::lines::Lines;
use crate::session::Session;
use crate::{figures, theme};
use chart::{Axis, Drawing, Frame, Graph, Ruler, Tone};
use egui::{Rect, Response, RichText, Ui, pos2};
use engine::World;
use engine::run::{Run, Step};
use engine::series::{Series, figure};
use engine::words::{capitalised, grouped};
use std::ops::RangeInclusive;

/// A mark is read out when the pointer is within so many points of it.
const MARK_REACH: f32 = 5.0;

/// A part of the screen, and the steps and counts that it stands for.
pub struct Plot(Graph);

impl Plot {
    pub fn new(rect: Rect, notes: &engine::Notes, steps: RangeInclusive<f64>, ruler: Ruler) -> Self {
        let ink = figures::ink(theme::colours().panel, 12.0);
        let x = Axis {
            title: String::new(),
            ..chart::time_axis(notes, steps, (rect.width() / (5.0 * ink.size)) as usize)
        };
        let y = ruler.axis("", ((rect.height() / 36.0) as usize).clamp(2, 10));
        let mut frame = Frame::within(figures::area(rect), x, y, &ink);
        // The plot keeps its width as the steps' labels come and go.
        frame.plot.right = frame.plot.right.max(rect.right() - 2.0);
        let last = frame.x.high - (frame.x.high - frame.x.low) * f64::from(20.0 / frame.plot.width());
        frame.x.ticks.retain(|&(step, _)| step < last);
        Self(Graph { frame, ruler, ink })
    }

    pub fn paint<W: World>(&mut self, ui: &Ui, run: &Run<W>) {
        let (mut drawing, columns, row) = (Drawing::default(), run.columns(), run.world().figures());
        self.0.draw_strips(&mut drawing, run, run.step());
        self.0.draw(&mut drawing, run, run.step());
        for (column, _) in columns.lines().filter(|&(column, _)| self.0.ruler.shows(column)) {
            let at = self.0.place(run.step(), column, figure(row.as_ref(), column));
            self.0.ink.symbol(&mut drawing, at, Tone::of(&columns, column), 4.0);
        }
        figures::paint(ui.painter(), drawing);
    }

    /// Tells of the step that the keys have reached, or else of the one under the pointer, and returns it.
    pub fn read_out<W: World>(
        &self,
        ui: &Ui,
        response: &Response,
        session: &Session<W>,
        lines: &Lines,
        keyed_to: Option<Step>,
    ) -> Option<Step> {
        let run = session.run();
        let (area, steps) = (figures::rect(self.0.frame.plot), &self.0.frame.x);
        let keyed_spot = keyed_to.map(|step| pos2(self.0.x_of(step), area.bottom()));
        let (pointer, branch) = (keyed_spot.or(response.hover_pos())?, run.branch());
        let share = f64::from((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0);
        let step = keyed_to
            .unwrap_or(Step((steps.low + share * (steps.high - steps.low)).round() as u64).min(branch.end()));
        ui.painter().vline(
            self.0.x_of(step),
            area.y_range(),
            (1.0, theme::colours().text.gamma_multiply(0.5)),
        );
        let counts = |series: &Series| -> Vec<_> {
            let shown = series.columns().lines().filter(|(_, own)| lines.shows(&own.name));
            let count = |place| series.at(step).map(|row| figure(row, place));
            shown
                .filter_map(|(place, own)| Some((lines.counted(count(place)?, own.label()), own.colour)))
                .collect()
        };
        let read_out = |ui: &mut Ui| {
            (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) =
                (1.0, Some(egui::TextWrapMode::Extend));
            ui.set_max_width(300.0);
            ui.label(RichText::new(moment(run.notes(), step)).font(theme::bold(13.0)));
            for (text, colour) in counts(&branch.series) {
                ui.colored_label(figures::line_colour(colour), text);
            }
            for (name, formula) in chart::formulas(run) {
                let value = branch
                    .series
                    .at(step)
                    .and_then(|row| formula.value_of_figures(branch.series.columns(), row));
                ui.colored_label(theme::colours().mark, format!("{name}: {}", chart::brief_value(value)));
            }
            for other in run
                .branches()
                .filter(|other| other.id != branch.id && other.parts_from(branch) <= step)
                .take(4)
            {
                let texts: Vec<_> = counts(&other.series).into_iter().map(|(text, _)| text).collect();
                if !texts.is_empty() {
                    let text = RichText::new(format!("Future {}: {}", other.id, texts.join(", ")));
                    ui.add(egui::Label::new(text.color(theme::colours().muted)).wrap());
                }
            }
            let near = branch
                .log
                .iter()
                .filter(|entry| !entry.joined && (self.0.x_of(entry.step) - pointer.x).abs() <= MARK_REACH);
            near.take(4).for_each(|entry| {
                drop(ui.colored_label(theme::colours().mark, capitalised(&entry.phrase())))
            });
            let hint = if keyed_to.is_some() {
                "Left and Right read, Enter goes there\nUp and Down zoom\nWith Shift they move it, with Ctrl resize it"
            } else {
                "Click to go there"
            };
            ui.label(RichText::new(hint).small().color(theme::colours().muted));
        };
        let (layer, id) = (ui.layer_id(), response.id.with("read-out"));
        let (anchor, gap) = keyed_spot.map_or((egui::PopupAnchor::Pointer, 12.0), |spot| (spot.into(), 24.0));
        egui::Tooltip::always_open(ui.ctx().clone(), layer, id, anchor).gap(gap).show(read_out);
        Some(step)
    }
}

/// "Step 40", or "Year 1904, step 40".
fn moment(notes: &engine::Notes, step: Step) -> String {
    let Some(time) = &notes.time else { return format!("Step {}", grouped(step.0)) };
    let start = notes.observed.as_ref().map_or(0.0, |observed| observed.start);
    let when = engine::number::rounded(start + step.0 as f64 / time.steps_per_unit(), 2);
    format!("{} {when}, step {}", time.title(), grouped(step.0))
}
