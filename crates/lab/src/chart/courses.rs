//! The mean of the repeats over time: a panel for each of as many combinations as there is room for.

use super::{Chart, Spot, estimate};
use crate::{Combination, Measure};
use chart::{Area, Axis, Course, CourseChart, Drawing, Estimate, Ink, Panel, Tone};
use engine::Rgb;
use engine::series::ColumnKind;
use engine::words::{capitalised, grouped};

/// The least width and height of a panel, in heights of text, and the most panels each way.
const LEAST_PANEL: [f32; 2] = [11.0, 8.0];
const MOST_PANELS: [u64; 2] = [4, 3];
/// Single runs take these in turn, so that the eye can follow one through the others.
const RUN_COLOURS: [Rgb; 7] = [
    Rgb(0x56, 0xb4, 0xe9),
    Rgb(0xe6, 0x9f, 0x00),
    Rgb(0x2f, 0xbf, 0x9a),
    Rgb(0xf4, 0x8f, 0xb1),
    Rgb(0xf0, 0xe4, 0x42),
    Rgb(0xb3, 0x9d, 0xff),
    Rgb(0xff, 0x8a, 0x65),
];

impl Chart<'_> {
    pub(super) fn draw_courses(&self, figure: &mut Drawing, area: Area, ink: &Ink) -> Vec<Spot> {
        let (plan, lengths) = (self.plan, [area.width(), area.height()]);
        let room = [0, 1].map(|way| ((lengths[way] / ink.size - 5.0) / LEAST_PANEL[way]) as u64);
        let (shown, columns) = self.panelled([0, 1].map(|way| room[way].clamp(1, MOST_PANELS[way])));
        let panels: Vec<Panel> = shown.iter().map(|&combination| self.panel(combination)).collect();
        let points = panels
            .iter()
            .flat_map(|panel| panel.courses.iter().chain(&panel.earlier))
            .flat_map(|own| &own.points);
        let (end, high) = points
            .fold((plan.request().steps as f64, 0.0_f64), |(end, high), (step, found)| {
                (end.max(*step), high.max(found.interval[1]))
            });
        let title = match (shown.len() as u64, plan.combination_count()) {
            (some, all) if some < all && self.only.is_none() => {
                format!("Step ({some} of the {} combinations)", grouped(all))
            }
            _ => "Step".to_owned(),
        };
        let gaps = if shown.len() == 1 { 6 } else { 3 };
        let named = |(place, column): (_, &engine::series::Column)| {
            (capitalised(column.label()), Tone::of(plan.columns(), place))
        };
        let is_a_share = matches!(self.measure, Measure::EachRun(place) if plan.kind_of(plan.followed()[place]) == ColumnKind::Share);
        let chart = CourseChart {
            x: Axis::whole(title, 0.0, end, gaps),
            y: if is_a_share {
                Axis::percentages("Share of all copies")
            } else {
                Axis::covering("Count", 0.0, high, gaps)
            },
            legend: plan.columns().lines().filter(|_| self.measure == Measure::OverTime).map(named).collect(),
            earlier: self.earlier_name().map(|name| capitalised(&name)),
            panels,
            columns,
        };
        let areas = chart.draw(figure, area, ink);
        shown
            .into_iter()
            .zip(areas)
            .map(|(combination, area)| Spot { area, combination, outcome: None })
            .collect()
    }

    /// The combinations that get panels, evenly spread, and how many go in a row.
    fn panelled(&self, [columns, rows]: [u64; 2]) -> (Vec<Combination>, usize) {
        let spread = |count: u64, most: u64| {
            let taken = count.min(most);
            (0..taken).map(move |place| (place * (count - 1) + (taken - 1) / 2) / (taken - 1).max(1))
        };
        let counts: Vec<u64> = self.plan.dimensions().iter().map(|members| members[0].count()).collect();
        match (self.only, &counts[..]) {
            (Some(only), _) => (vec![only], 1),
            (None, &[across, upwards]) => {
                // As in the heat map, the second dimension rises upwards.
                let row =
                    |row| spread(across, columns).map(move |column| Combination(column * upwards + row));
                (spread(upwards, rows).rev().flat_map(row).collect(), across.min(columns) as usize)
            }
            _ => {
                let shown: Vec<_> =
                    spread(self.plan.combination_count(), columns * rows).map(Combination).collect();
                let rows =
                    (shown.len() as u64).div_ceil(columns).max(u64::from(shown.len() > 3) + 1).min(rows);
                let columns = shown.len().div_ceil(rows as usize);
                (shown, columns)
            }
        }
    }

    fn panel(&self, combination: Combination) -> Panel {
        let values = self.charted_values(combination);
        let titles = [true, false].map(|with_labels| {
            let text = |(label, value): &(&str, String)| {
                if with_labels { format!("{label} = {value}") } else { value.clone() }
            };
            values.iter().filter(|_| self.only.is_none()).map(text).collect::<Vec<_>>().join(", ")
        });
        let earlier = self.earlier.as_ref().and_then(|earlier| {
            Some(
                earlier
                    .courses(earlier.plan.combinations().find(|&own| earlier.charted_values(own) == values)?),
            )
        });
        Panel { titles, courses: self.courses(combination), earlier: earlier.unwrap_or_default() }
    }

    fn charted_values(&self, combination: Combination) -> Vec<(&str, String)> {
        let values = self.plan.values_of(combination).zip(&self.plan.request().variations);
        let charted = values.filter(|(_, own)| own.count() > 1);
        charted.map(|((_, value), own)| (own.label.as_str(), value.to_string())).collect()
    }

    fn courses(&self, combination: Combination) -> Vec<Course> {
        let (plan, summary) = (self.plan, &self.summaries[combination.0 as usize]);
        if let Measure::EachRun(place) = self.measure {
            let kind = plan.kind_of(plan.followed()[place]);
            let point = |(step, figure)| {
                kind.number(figure).map(|value| (step as f64, Estimate { value, interval: [value; 2] }))
            };
            let runs = summary.single_runs(plan, place).zip(RUN_COLOURS.into_iter().cycle());
            return runs
                .map(|(run, colour)| Course {
                    tone: Tone::Population(0, colour),
                    points: run.filter_map(point).collect(),
                    is_single: true,
                })
                .collect();
        }
        let course = |(population, (column, _))| Course {
            tone: Tone::of(plan.columns(), column),
            points: (summary.course(plan, population))
                .filter_map(|(step, moments)| Some((step as f64, estimate(moments)?)))
                .collect(),
            is_single: false,
        };
        plan.columns().lines().enumerate().map(course).collect()
    }
}
