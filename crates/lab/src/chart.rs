//! A sweep's chart: lines over one setting, or a heat map over two.

use super::{Combination, Measure, Outcome, Plan, Request, Summary, Variation};
use chart::{
    Area, Axis, ChartSheet, Curve, Estimate, Figure, HeatMap, Ink, LineChart, Patch, Scale, Tone, numeral,
};
use engine::Refusal;
use engine::words::{capitalised, counted, grouped, listed};

/// More could not be told apart.
const MOST_COMBINATIONS: u64 = 10_000;

/// A point or a cell of a drawn chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// A point's has no size.
    pub area: Area,
    pub combination: Combination,
    /// The outcome whose curve it is on.
    pub outcome: Option<Outcome>,
}

/// A chart of a plan that has passed [`Chart::check`].
pub struct Chart<'a> {
    pub plan: &'a Plan,
    /// One for each combination.
    pub summaries: &'a [Summary],
    pub measure: Measure,
}

impl Chart<'_> {
    /// Whether the sweep can be drawn.
    pub fn check(request: &Request) -> Result<(), Refusal> {
        let keys: Vec<&str> = dimensions(request).iter().map(|variation| variation.key.as_str()).collect();
        let combinations = request.runs()? / request.repeats;
        if keys.len() > 2 {
            Err(Refusal::new(format!(
                "A chart can show one or two varied settings, not {}.",
                listed(&keys, "and")
            )))
        } else if combinations > MOST_COMBINATIONS {
            let (most, asked) = (grouped(MOST_COMBINATIONS), grouped(combinations));
            Err(Refusal::new(format!("A chart can show up to {most} combinations, not {asked}.")))
        } else {
            Ok(())
        }
    }

    pub fn title(&self) -> String {
        let (scene, columns) = (self.plan.request().settings.scene(), self.plan.columns());
        let names = |pair: [usize; 2]| pair.map(|column| &columns.list[column].name);
        let what = match (self.measure, self.plan.sole_pair().map(names), columns.pair.map(names)) {
            (Measure::Survival, Some([prey, predators]), _) => {
                format!("How often {prey} and {predators} survive")
            }
            (Measure::Survival, ..) => "How often all survive".to_owned(),
            (Measure::Mean(column), ..) => format!("The mean number of {}", columns.list[column].name),
            (Measure::Lag, _, Some([prey, predators])) => {
                format!("How far the {predators} lag behind the {prey}")
            }
            (Measure::Period | Measure::Lag, ..) => format!("The period of the {scene}'s cycle"),
        };
        let keys: Vec<&str> =
            dimensions(self.plan.request()).iter().map(|variation| variation.key.as_str()).collect();
        let vary = if keys.len() == 1 { "varies" } else { "vary" };
        if keys.is_empty() { what } else { format!("{what}, as {} {vary}", listed(&keys, "and")) }
    }

    /// The size of the experiment, and what the bars mean.
    pub fn subtitle(&self) -> String {
        let Request { repeats, steps, seed, .. } = self.plan.request();
        let is_map = dimensions(self.plan.request()).len() == 2;
        let each = if is_map { "cell" } else { "point" };
        let mut parts = vec![format!("{} of {} a {each}", counted(*repeats, "run"), counted(*steps, "step"))];
        parts.push(format!("seed {seed}"));
        if let Measure::Period | Measure::Lag = self.measure {
            parts.push("only runs with a cycle".to_owned());
        }
        if !is_map {
            let bars = if self.measure == Measure::Survival {
                "95% Wilson intervals"
            } else {
                "± one standard deviation"
            };
            parts.push(format!("bars are {bars}"));
        }
        parts.join(" · ")
    }

    pub fn draw(&self, figure: &mut Figure, area: Area, ink: &Ink) -> Vec<Spot> {
        match *dimensions(self.plan.request()) {
            [across, upwards] => {
                let cells = self.heat_map(scale(across), scale(upwards)).draw(figure, area, ink);
                let spots = self.plan.combinations().zip(cells);
                spots.map(|(combination, area)| Spot { area, combination, outcome: None }).collect()
            }
            [across] => self.draw_lines(scale(across), figure, area, ink),
            _ => {
                let labels = vec![format!("The {} as set", self.plan.request().settings.scene())];
                self.draw_lines(Scale { title: String::new(), labels, numbers: None }, figure, area, ink)
            }
        }
    }

    /// The chart as a page for a report.
    pub fn svg(&self) -> String {
        let Request { settings, variations, .. } = self.plan.request();
        let mut sheet = ChartSheet::new(&self.title(), &self.subtitle());
        self.draw(&mut sheet.figure, ChartSheet::CHART, &Ink::PRINT);
        let (done, runs) = (self.summaries.iter().map(Summary::runs).sum::<u64>(), self.plan.runs());
        sheet.note(
            "Unfinished",
            (done < runs).then(|| format!("{} of {} runs were done", grouped(done), grouped(runs))),
        );
        sheet.note("Varied", variations.iter().map(|variation| variation.to_string().replace('=', " = ")));
        sheet.note_settings(&capitalised(settings.scene()), &**settings, &self.plan.varied_keys());
        sheet.svg()
    }

    fn draw_lines(&self, x: Scale, figure: &mut Figure, area: Area, ink: &Ink) -> Vec<Spot> {
        let occurs = |outcome| {
            self.summaries.iter().any(|summary| summary.share(outcome).is_some_and(|share| share.hits > 0))
        };
        let others = self.plan.outcomes()[1..].iter().copied().filter(|&outcome| occurs(outcome));
        let outcomes: Vec<Option<Outcome>> = match self.measure {
            Measure::Survival => [Outcome::Coexist].into_iter().chain(others).map(Some).collect(),
            _ => vec![None],
        };
        let curve = |&outcome: &Option<Outcome>| {
            let (name, tone) = outcome
                .map_or_else(|| (self.plan.label(self.measure), self.tone()), |own| self.plan.look_of(own));
            Curve {
                name,
                tone,
                estimates: self.summaries.iter().map(|summary| self.estimate(summary, outcome)).collect(),
            }
        };
        let curves: Vec<Curve> = outcomes.iter().map(curve).collect();
        let y = self
            .axis("Share of the runs", curves[0].estimates.iter().flatten().flat_map(|found| found.interval));
        let points = LineChart { x, y, curves }.draw(figure, area, ink).into_iter();
        let spots = points.map(|(curve, index, [x, y])| Spot {
            area: Area { left: x, top: y, right: x, bottom: y },
            combination: Combination(index as u64),
            outcome: outcomes[curve],
        });
        spots.collect()
    }

    fn heat_map(&self, x: Scale, y: Scale) -> HeatMap {
        let values =
            || self.summaries.iter().map(|summary| self.estimate(summary, None).map(|found| found.value));
        let patch = |(summary, value): (&Summary, Option<f64>)| match value {
            None if summary.runs() == 0 => Patch::Waiting,
            None => Patch::Undefined,
            Some(share) if self.measure == Measure::Survival => {
                Patch::Value(share, format!("{:.0}%", 100.0 * share))
            }
            Some(value) if value.abs() < 10.0 => Patch::Value(value, format!("{value:.1}")),
            Some(value) => Patch::Value(value, numeral(value.round())),
        };
        let patches = self.summaries.iter().zip(values()).map(patch).collect();
        let (survival, _) = self.plan.look_of(Outcome::Coexist);
        let key = self.axis(&format!("Runs in which {}", survival.to_lowercase()), values().flatten());
        HeatMap { x, y, key, tone: self.tone(), patches }
    }

    fn tone(&self) -> Tone {
        if let Measure::Mean(column) = self.measure {
            Tone::of(self.plan.columns(), column)
        } else {
            Tone::All
        }
    }

    /// With no `outcome`, survival means that of all.
    fn estimate(&self, summary: &Summary, outcome: Option<Outcome>) -> Option<Estimate> {
        let Some(moments) = self.plan.moments(self.measure, summary) else {
            let share = summary.share(outcome.unwrap_or(Outcome::Coexist))?;
            return Some(Estimate { value: share.value(), interval: share.interval() });
        };
        let (value, deviation) = (moments.mean()?, moments.deviation().unwrap_or(0.0));
        Some(Estimate { value, interval: [value - deviation, value + deviation] })
    }

    /// The measure's axis, from 0 and over all `values`.
    fn axis(&self, title_of_shares: &str, values: impl Iterator<Item = f64>) -> Axis {
        let (low, high) =
            values.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let label = self.plan.label(self.measure);
        match self.measure {
            Measure::Survival => Axis::percentages(title_of_shares),
            Measure::Mean(_) => Axis::covering(label, 0.0, high, 6),
            Measure::Period => Axis::covering(label + " in steps", 0.0, high, 6),
            Measure::Lag => Axis::covering(label + " in steps", low, high, 6),
        }
    }
}

/// The settings that take more than one value.
fn dimensions(request: &Request) -> Vec<&Variation> {
    request.variations.iter().filter(|variation| variation.count() > 1).collect()
}

fn scale(variation: &Variation) -> Scale {
    Scale {
        title: format!("{} ({})", variation.label, variation.key),
        labels: variation.values().map(|value| value.to_string()).collect(),
        numbers: variation.numbers(),
    }
}
