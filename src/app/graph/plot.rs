//! Drawing the lines, the axes and the marks.

use crate::app::theme;
use crate::picture::chart::{STEP_LEADS, round_up};
use crate::run::{Run, Series, Step};
use crate::sim::core::words::{capitalised, grouped};
use crate::sim::core::{Census, Habitat, Tally};
use egui::{Align2, Painter, Pos2, Rect, Response, RichText, Shape, Stroke, Ui, pos2, vec2};
use std::ops::RangeInclusive;

/// A mark is read out when the pointer is within so many points of it.
const MARK_REACH: f32 = 5.0;

/// A part of the screen, and the steps and counts that it stands for.
pub struct Plot {
    area: Rect,
    steps: RangeInclusive<f64>,
    top: f64,
}

/// Prey end in a dot and predators in a triangle, so that they differ without colour.
pub fn marker(painter: &Painter, line: usize, at: Pos2) {
    if line == 0 {
        painter.circle_filled(at, 4.0, theme::SPECIES[line]);
    } else {
        let corners = [vec2(0.0, -5.0), vec2(5.0, 4.0), vec2(-5.0, 4.0)].map(|corner| at + corner);
        painter.add(Shape::convex_polygon(corners.into(), theme::SPECIES[line], Stroke::NONE));
    }
}

impl Plot {
    /// Leaves room in `rect` for the labels of the axes.
    pub fn new(ui: &Ui, rect: Rect, steps: RangeInclusive<f64>, top: f64) -> Self {
        let widest =
            ui.painter().layout_no_wrap(grouped(top as u64), theme::regular(10.5), theme::MUTED).size().x;
        let corner = rect.min + vec2(widest + 6.0, 7.0);
        // In a tiny window the labels leave no room, and a plot that ran backwards would have endless ticks.
        let size = (rect.max - vec2(2.0, 17.0) - corner).max(vec2(1.0, 1.0));
        Self { area: Rect::from_min_size(corner, size), steps, top }
    }

    pub fn paint<W: Habitat>(&self, ui: &Ui, run: &Run<W>) {
        self.axes(ui.painter());
        let painter =
            ui.painter().with_clip_rect(self.area.expand2(vec2(0.5, 2.0)).intersect(ui.clip_rect()));
        let (current, now) = (run.branch(), run.step());
        let mut marks: Vec<f32> = current.log.iter().map(|entry| self.x_of(entry.step).round()).collect();
        marks.dedup();
        for x in marks.into_iter().filter(|x| self.area.x_range().expand(1.0).contains(*x)) {
            painter.vline(x, self.area.y_range(), (1.0, theme::MARK.gamma_multiply(0.35)));
            let flag = [vec2(-3.5, 0.0), vec2(3.5, 0.0), vec2(0.0, 6.0)]
                .map(|corner| pos2(x, self.area.top()) + corner);
            ui.painter().add(Shape::convex_polygon(flag.into(), theme::MARK, Stroke::NONE));
        }
        for (line, colour) in theme::SPECIES.into_iter().enumerate() {
            for other in run.branches().filter(|other| other.id != current.id) {
                let points = self.points(&other.series, line, other.parts_from(current)..=other.end());
                painter.extend(Shape::dashed_line(&points, (1.3, colour.gamma_multiply(0.55)), 5.0, 4.0));
            }
            stroke_through(
                &painter,
                &self.points(&current.series, line, now..=current.end()),
                (1.8, colour.gamma_multiply(0.35)).into(),
            );
            stroke_through(
                &painter,
                &self.points(&current.series, line, Step(0)..=now),
                (1.8, colour).into(),
            );
        }
        for (line, count) in run.world().count().lines().into_iter().enumerate() {
            marker(ui.painter(), line, pos2(self.x_of(now), self.y_of(count)));
        }
    }

    /// Tells of the step that the keys have reached, or else of the one under the pointer, and returns it.
    pub fn read_out<W: Habitat>(
        &self,
        ui: &Ui,
        response: &Response,
        run: &Run<W>,
        keyed_to: Option<Step>,
    ) -> Option<Step> {
        let keyed_spot = keyed_to.map(|step| pos2(self.x_of(step), self.area.bottom()));
        let (pointer, branch) = (keyed_spot.or(response.hover_pos())?, run.branch());
        let share = f64::from((pointer.x - self.area.left()) / self.area.width()).clamp(0.0, 1.0);
        let step = keyed_to
            .unwrap_or(Step((self.steps.start() + share * self.span()).round() as u64).min(branch.end()));
        ui.painter().vline(self.x_of(step), self.area.y_range(), (1.0, theme::TEXT.gamma_multiply(0.5)));
        let counts = |series: &Series<Census>| {
            let [prey, predators] = series.at(step)?.lines().map(grouped);
            Some(format!("{prey} {}, {predators} {}", W::SPECIES[0], W::SPECIES[1]))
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
                    drop(ui.colored_label(theme::MUTED, format!("Future {}: {text}", other.id)))
                });
            }
            let near = branch
                .log
                .iter()
                .filter(|entry| !entry.joined && (self.x_of(entry.step) - pointer.x).abs() <= MARK_REACH);
            near.take(4).for_each(|entry| {
                drop(ui.colored_label(theme::MARK, capitalised(&entry.command.to_string())))
            });
            let hint = if keyed_to.is_some() {
                "Left and Right read, Enter goes there\nUp and Down zoom"
            } else {
                "Click to go there"
            };
            ui.label(RichText::new(hint).small().color(theme::MUTED));
        };
        let (layer, id) = (ui.layer_id(), response.id.with("read-out"));
        match keyed_spot {
            Some(spot) => egui::show_tooltip_at(ui.ctx(), layer, id, spot + vec2(0.0, 20.0), lines),
            None => _ = egui::show_tooltip_at_pointer(ui.ctx(), layer, id, lines),
        }
        Some(step)
    }

    fn axes(&self, painter: &Painter) {
        let label = |at, anchor, number: f64| {
            painter.text(at, anchor, grouped(number as u64), theme::regular(10.5), theme::MUTED)
        };
        for count in [0.0, (self.top / 2.0).floor(), self.top] {
            let y = self.y_of(count as u32);
            painter.hline(self.area.x_range(), y, (1.0, theme::MUTED.gamma_multiply(0.22)));
            label(pos2(self.area.left() - 5.0, y), Align2::RIGHT_CENTER, count);
        }
        let room = 34.0 + 8.0 * self.steps.end().log10();
        let apart = round_up((self.span() * room / f64::from(self.area.width())).max(1.0), &STEP_LEADS);
        let ticks = ((self.steps.start() / apart).ceil() as u64..).map(|index| index as f64 * apart);
        for (step, x) in ticks
            .map(|step| (step, self.x_of(Step(step as u64))))
            .take_while(|&(_, x)| x < self.area.right() - 14.0)
        {
            painter.vline(x, self.area.bottom()..=self.area.bottom() + 3.0, (1.0, theme::MUTED));
            label(pos2(x, self.area.bottom() + 3.0), Align2::CENTER_TOP, step);
        }
    }

    /// One line over `steps`, thinned to about two corners for each point across.
    fn points(&self, series: &Series<Census>, line: usize, steps: RangeInclusive<Step>) -> Vec<Pos2> {
        let (first, last) = (
            steps.start().0.max(*self.steps.start() as u64),
            steps.end().0.min(self.steps.end().ceil() as u64),
        );
        let bucket = (self.span() / f64::from(self.area.width().max(1.0))).ceil().max(1.0) as u64;
        let outline = series.outline(line, Step(first)..=Step(last), bucket);
        outline.into_iter().map(|(step, count)| pos2(self.x_of(step), self.y_of(count))).collect()
    }

    fn span(&self) -> f64 {
        self.steps.end() - self.steps.start()
    }

    fn x_of(&self, step: Step) -> f32 {
        self.area.left() + ((step.0 as f64 - self.steps.start()) / self.span()) as f32 * self.area.width()
    }

    /// A count beyond the scale is drawn at its top.
    fn y_of(&self, count: u32) -> f32 {
        self.area.bottom() - (f64::from(count) / self.top).min(1.0) as f32 * self.area.height()
    }
}

/// Separate segments, because egui's joined lines grow spikes at sharp turns.
fn stroke_through(painter: &Painter, points: &[Pos2], stroke: Stroke) {
    painter.extend(points.windows(2).map(|pair| Shape::line(pair.into(), stroke)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Memory;
    use crate::sim::core::Seed;
    use crate::sim::ocean::{Ocean, OceanSettings};

    #[test]
    fn half_a_million_steps_keep_their_highest_and_lowest_counts_and_the_scale_uses_the_full_height() {
        let settings = OceanSettings { width: 9, height: 9, ..Default::default() };
        let mut run = Run::<Ocean>::new(settings, Seed(1), Memory::SERIES_ONLY).unwrap();
        run.advance_to(Step(123_456));
        run.apply(Ocean::cull(0, 99)).unwrap();
        run.advance_to(Step(500_000));
        let (series, all) = (&run.branch().series, Step(0)..=Step(500_000));
        let prey: Vec<u32> = series.counts(all.clone()).map(|(_, census)| census.prey).collect();
        let (low, high) = (*prey.iter().min().unwrap(), *prey.iter().max().unwrap());
        let plot = Plot {
            area: Rect::from_min_size(Pos2::ZERO, vec2(40.0, 100.0)),
            steps: 0.0..=500_000.0,
            top: high.into(),
        };
        let points = plot.points(series, 0, all);
        assert!(points.len() <= 84 && series.at(Step(123_456)).unwrap().prey == low);
        assert_eq!(
            (Rect::from_points(&points).top(), Rect::from_points(&points).bottom()),
            (0.0, plot.y_of(low))
        );
        assert_eq!(plot.y_of(0), 100.0);
    }
}
