//! One figure of each combination: as lines over one dimension, or as a heat map over two.

use super::scale::Places;
use super::{Chart, Spot};
use crate::finding::Finding;
use crate::{Combination, Measure, Outcome};
use analysis::significant;
use chart::{Area, Axis, Curve, Drawing, HeatMap, Ink, LineChart, Patch, brief};
use engine::words::capitalised;

impl Chart<'_> {
    pub(super) fn draw_lines(&self, figure: &mut Drawing, area: Area, ink: &Ink) -> Vec<Spot> {
        let members = self.plan.dimensions().pop().unwrap_or_default();
        let (mut places, measures) = (Places::of(&members), self.measures());
        let own: Vec<usize> = (0..places.count()).collect();
        let mut curves: Vec<Curve> = measures.iter().map(|&measure| self.curve(measure, &own)).collect();
        if let Some((earlier, name)) = self.earlier.as_ref().zip(self.earlier_name()) {
            let indices = places.include(&earlier.plan.dimensions().pop().unwrap_or_default());
            curves.push(Curve {
                name: capitalised(&name),
                is_earlier: true,
                ..earlier.curve(earlier.measure, &indices)
            });
        }
        let estimates = curves.iter().flat_map(|curve| &curve.estimates).filter_map(|(_, found)| *found);
        let y = self.axis("Share of the runs", estimates.flat_map(|found| found.interval));
        let points = LineChart { x: places.scale(), y, curves }.draw(figure, area, ink).into_iter();
        let spots = points.map(|(curve, index, [x, y])| Spot {
            area: Area { left: x, top: y, right: x, bottom: y },
            combination: Combination(index as u64),
            outcome: if let Measure::Share(outcome) = measures[curve] { Some(outcome) } else { None },
        });
        spots.collect()
    }

    /// What has a curve. Beside a share go the other outcomes that occur, unless there is a sweep to compare.
    fn measures(&self) -> Vec<Measure> {
        let occurs = |outcome: &Outcome| {
            self.summaries.iter().any(|summary| summary.share(*outcome).is_some_and(|share| share.hits > 0))
        };
        let has_company = matches!(self.measure, Measure::Share(_)) && self.earlier.is_none();
        let others =
            self.plan.outcomes().iter().copied().filter(|own| has_company && occurs(own)).map(Measure::Share);
        [self.measure].into_iter().chain(others.filter(|&other| other != self.measure)).collect()
    }

    /// With the combinations at these `indices` of the scale.
    fn curve(&self, measure: Measure, indices: &[usize]) -> Curve {
        let name = if let Measure::Share(own) = measure {
            self.plan.look_of(own).0
        } else {
            self.plan.label(measure)
        };
        let estimates = self.summaries.iter().map(|summary| self.estimate(measure, summary));
        let estimates = indices.iter().copied().zip(estimates).collect();
        Curve { name, tone: self.plan.tone(measure), estimates, is_earlier: false }
    }

    pub(super) fn draw_heat(&self, figure: &mut Drawing, area: Area, ink: &Ink) -> Vec<Spot> {
        let dimensions = self.plan.dimensions();
        let [across, upwards] = [0, 1].map(|which| Places::of(&dimensions[which]));
        let patches = self.summaries.iter().zip(self.values()).map(|(summary, value)| match value {
            None if summary.runs() == 0 => Patch::Waiting,
            None => Patch::Undefined,
            Some(share) if matches!(self.measure, Measure::Share(_)) => {
                Patch::Value(share, format!("{:.0}%", 100.0 * share))
            }
            Some(value) => {
                Patch::Value(value, brief(if value.abs() < 100.0 { significant(value, 2) } else { value }))
            }
        });
        let earlier = self.earlier.iter().flat_map(|earlier| {
            let own = earlier.plan.dimensions();
            let (columns, rows, height) = (across.find(&own[0]), upwards.find(&own[1]), upwards.count());
            let cell =
                move |index: usize| Some(columns[index / rows.len()]? * height + rows[index % rows.len()]?);
            earlier.values().enumerate().filter_map(move |(index, value)| cell(index).zip(value))
        });
        let earlier: Vec<(usize, f64)> = earlier.collect();
        let subject = self.plan.key_title(self.measure);
        let key = self.axis(&subject, self.values().flatten().chain(earlier.iter().map(|&(_, value)| value)));
        let (x, y, tone) = (across.scale(), upwards.scale(), self.plan.tone(self.measure));
        let cells = HeatMap { x, y, key, tone, patches: patches.collect(), earlier }.draw(figure, area, ink);
        self.plan
            .combinations()
            .zip(cells)
            .map(|(combination, area)| Spot { area, combination, outcome: None })
            .collect()
    }

    /// One for each combination.
    fn values(&self) -> impl Iterator<Item = Option<f64>> {
        self.summaries.iter().map(|summary| self.estimate(self.measure, summary).map(|found| found.value))
    }

    /// The measure's axis, from 0 and over all `values`.
    fn axis(&self, title_of_shares: &str, values: impl Iterator<Item = f64>) -> Axis {
        let (low, high) =
            values.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let label = self.plan.label(self.measure);
        match self.plan.finding(self.measure) {
            Some(Finding::Formula(_)) => Axis::spanning(label, low, high, 6),
            None if self.measure == Measure::Formula => Axis::spanning(label, low, high, 6),
            None => Axis::percentages(title_of_shares),
            Some(Finding::Count(_) | Finding::Mean(_)) => Axis::covering(label, 0.0, high, 6),
            Some(Finding::Period) => Axis::covering(label + " in steps", 0.0, high, 6),
            Some(Finding::Lag) => Axis::covering(label + " in steps", low, high, 6),
            Some(_) => Axis::spanning(label, 0.0, high, 6),
        }
    }
}
