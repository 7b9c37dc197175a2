//! A formula's line, in a strip of its own under a run's graph, since its values are no counts.

use super::populations::other_futures;
use super::{Anchor, Area, Axis, Drawing, Frame, Graph, Pen, brief, round_up};
use engine::World;
use engine::formula::{Formula, NamedFormula, Vocabulary};
use engine::run::{Branch, Run, Step};
use std::ops::RangeInclusive;

/// A strip is about so many times the height of a text, and all of them take at most this share of a graph.
const HEIGHT: f32 = 5.5;
const MOST_SHARE: f32 = 0.6;
const LEADS: [f64; 5] = [1.0, 2.0, 3.0, 5.0, 8.0];

/// The name and the formula of each that makes sense in the future on show.
pub fn formulas<W: World>(run: &Run<W>) -> Vec<(&str, Formula)> {
    match &run.notes().formulas[..] {
        [] => Vec::new(),
        all => NamedFormula::sound(all, &Vocabulary::of(run.branch().series.columns())),
    }
}

/// How much height so many strips ask for, beside text of this `size`.
pub fn height_of_strips(count: usize, size: f32) -> f32 {
    count as f32 * HEIGHT * size
}

/// A formula's value, or that it has none.
pub fn brief_value(value: Option<f64>) -> String {
    value.map_or("none".to_owned(), brief)
}

impl Graph {
    /// Gives the bottom of the plot to a strip for each of the run's formulas, and draws those.
    pub fn draw_strips<W: World>(&mut self, drawing: &mut Drawing, run: &Run<W>, now: Step) {
        let (all, whole) = (formulas(run), self.frame.plot);
        let room = height_of_strips(all.len(), self.ink.size).min(whole.height() * MOST_SHARE);
        let (height, x) = (room / all.len() as f32, self.frame.x.clone());
        let unlabelled = Axis {
            title: String::new(),
            ticks: x.ticks.iter().map(|(step, _)| (*step, String::new())).collect(),
            ..x.clone()
        };
        for (place, (name, formula)) in all.iter().enumerate() {
            let top = whole.bottom - room + height * place as f32;
            let plot =
                Area { top: top + (1.4 * self.ink.size).min(height / 2.0), bottom: top + height, ..whole };
            self.draw_strip(
                drawing,
                run,
                (name, formula),
                (plot, if place + 1 == all.len() { x.clone() } else { unlabelled.clone() }),
                now,
            );
        }
        if !all.is_empty() {
            (self.frame.plot.bottom, self.frame.x) = (whole.bottom - room, unlabelled);
            let least_gap = f64::from(1.3 * self.ink.size / self.frame.plot.height())
                * (self.frame.y.high - self.frame.y.low);
            self.frame.y.ticks.dedup_by(|next, kept| next.0 - kept.0 < least_gap);
        }
    }

    fn draw_strip<W: World>(
        &self,
        drawing: &mut Drawing,
        run: &Run<W>,
        (name, formula): (&str, &Formula),
        (plot, x): (Area, Axis),
        now: Step,
    ) {
        let (ink, branch, stride) = (
            &self.ink,
            run.branch(),
            ((x.high - x.low) / f64::from(2.0 * plot.width())).ceil().max(1.0) as u64,
        );
        let trace = |own: &Branch<W>, steps: RangeInclusive<Step>| -> Vec<Option<(f64, f64)>> {
            let Ok(formula) = Formula::new(formula.text(), &Vocabulary::of(own.series.columns())) else {
                return Vec::new();
            };
            let (first, last) = (steps.start().0.max(x.low as u64), steps.end().0.min(x.high as u64));
            let value = |step: u64| {
                Some((
                    step as f64,
                    formula.value_of_figures(own.series.columns(), own.series.at(Step(step))?)?,
                ))
            };
            (first.next_multiple_of(stride)..last)
                .step_by(stride as usize)
                .chain((first <= last).then_some(last))
                .map(value)
                .collect()
        };
        let others = other_futures(run).map(|other| {
            (trace(other, other.parts_from(branch)..=other.end()), Self::other_future_pen(ink, ink.mark))
        });
        let own = [(now..=branch.end(), ink.faded(ink.mark, 0.65)), (Step(0)..=now, ink.mark)];
        let lines: Vec<_> = others
            .chain(own.map(|(steps, colour)| (trace(branch, steps), Pen::solid(colour, 1.8))))
            .collect();
        let values =
            lines.iter().flat_map(|(line, _)| line).flatten().map(|&(_, value)| value.clamp(-1e15, 1e15));
        let (least, most) =
            values.fold((0.0_f64, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)));
        let outwards = |reach: f64| if reach > 0.0 { round_up(reach.max(1e-9), &LEADS) } else { 0.0 };
        let (low, high) = (0.0 - outwards(-least), if least == most { 1.0 } else { outwards(most) });
        let y = Axis {
            low,
            high,
            ticks: [low, high].map(|value| (value, brief(value))).into(),
            title: String::new(),
        };
        let frame = Frame { plot, x, y };
        frame.draw(drawing, ink);
        for (line, pen) in &lines {
            for part in line.split(Option::is_none).filter(|part| !part.is_empty()) {
                drawing.line(
                    part.iter()
                        .flatten()
                        .map(|&(step, value)| frame.at(step, value.clamp(low, high)))
                        .collect::<Vec<_>>(),
                    *pen,
                );
            }
        }
        let value =
            branch.series.at(now).and_then(|row| formula.value_of_figures(branch.series.columns(), row));
        let lettering = super::Lettering { colour: ink.mark, ..ink.small(Anchor::Start) };
        drawing.text(
            [plot.left + 6.0, plot.top - 0.55 * ink.size],
            format!("{name}: {}", brief_value(value)),
            lettering,
        );
    }
}
