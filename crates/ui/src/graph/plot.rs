//! The graph's lines in the window, and what they read out.

use crate::{figures, theme};
use chart::{Axis, Figure, Frame, Graph, Tone, numeral};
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
    pub fn new(rect: Rect, steps: RangeInclusive<f64>, top: f64) -> Self {
        let ink = figures::ink(theme::colours().panel, 12.0);
        let x = Axis::whole("", *steps.start(), *steps.end(), (rect.width() / 60.0) as usize);
        let ticks = [0.0, (top / 2.0).floor(), top].map(|count| (count, numeral(count))).into();
        let mut frame = Frame::within(
            figures::area(rect),
            x,
            Axis { title: String::new(), low: 0.0, high: top, ticks },
            &ink,
        );
        // The plot keeps its width as the steps' labels come and go.
        frame.plot.right = frame.plot.right.max(rect.right() - 2.0);
        let last = frame.x.high - (frame.x.high - frame.x.low) * f64::from(20.0 / frame.plot.width());
        frame.x.ticks.retain(|&(step, _)| step < last);
        Self(Graph { frame, ink })
    }

    pub fn paint<W: World>(&self, ui: &Ui, run: &Run<W>) {
        let (mut drawing, columns, row) = (Figure::default(), run.columns(), run.world().figures());
        self.0.draw(&mut drawing, run, run.step());
        for (column, _) in columns.populations() {
            let at = self.0.place(run.step(), figure(row.as_ref(), column));
            self.0.ink.symbol(&mut drawing, at, Tone::of(&columns, column), 4.0);
        }
        figures::paint(ui.painter(), drawing);
    }

    /// Tells of the step that the keys have reached, or else of the one under the pointer, and returns it.
    pub fn read_out<W: World>(
        &self,
        ui: &Ui,
        response: &Response,
        run: &Run<W>,
        keyed_to: Option<Step>,
    ) -> Option<Step> {
        let (area, steps) = (figures::rect(self.0.frame.plot), &self.0.frame.x);
        let keyed_spot = keyed_to.map(|step| pos2(self.x_of(step), area.bottom()));
        let (pointer, branch) = (keyed_spot.or(response.hover_pos())?, run.branch());
        let share = f64::from((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0);
        let step = keyed_to
            .unwrap_or(Step((steps.low + share * (steps.high - steps.low)).round() as u64).min(branch.end()));
        ui.painter().vline(self.x_of(step), area.y_range(), (1.0, theme::colours().text.gamma_multiply(0.5)));
        let counts = |series: &Series| {
            let (row, all) = (series.at(step)?, series.columns().populations());
            Some(
                all.map(|(place, own)| format!("{} {}", grouped(figure(row, place)), own.name))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        };
        let lines = |ui: &mut Ui| {
            (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) =
                (1.0, Some(egui::TextWrapMode::Extend));
            ui.label(RichText::new(format!("Step {}", grouped(step.0))).font(theme::bold(13.0)));
            counts(&branch.series).into_iter().for_each(|text| drop(ui.label(text)));
            for other in run
                .branches()
                .filter(|other| other.id != branch.id && other.parts_from(branch) <= step)
                .take(4)
            {
                counts(&other.series).into_iter().for_each(|text| {
                    drop(ui.colored_label(theme::colours().muted, format!("Future {}: {text}", other.id)))
                });
            }
            let near = branch
                .log
                .iter()
                .filter(|entry| !entry.joined && (self.x_of(entry.step) - pointer.x).abs() <= MARK_REACH);
            near.take(4).for_each(|entry| {
                drop(ui.colored_label(theme::colours().mark, capitalised(&entry.command.to_string())))
            });
            let hint = if keyed_to.is_some() {
                "Left and Right read, Enter goes there\nUp and Down zoom"
            } else {
                "Click to go there"
            };
            ui.label(RichText::new(hint).small().color(theme::colours().muted));
        };
        let (layer, id) = (ui.layer_id(), response.id.with("read-out"));
        let (anchor, gap) = keyed_spot.map_or((egui::PopupAnchor::Pointer, 12.0), |spot| (spot.into(), 24.0));
        egui::Tooltip::always_open(ui.ctx().clone(), layer, id, anchor).gap(gap).show(lines);
        Some(step)
    }

    fn x_of(&self, step: Step) -> f32 {
        self.0.place(step, 0)[0]
    }
}
