//! A sweep's chart: lines over one setting, a heat map over two, or the counts over time.

mod courses;
mod plots;
mod scale;

use super::finding::Finding;
use super::summary::MOST_SINGLE_RUNS;
use super::{Combination, Measure, Outcome, Plan, Request, Summary};
use analysis::Moments;
use chart::{Area, ChartSheet, Drawing, Estimate, Ink, Mark};
use engine::Refusal;
use engine::words::{capitalised, counted, grouped, listed};

/// More could not be told apart.
const MOST_COMBINATIONS: u64 = 10_000;
/// An earlier sweep is known by so many of the ways in which it differs.
const MOST_DIFFERENCES: usize = 2;
const NO_VALUE: &str = "The formula has no value in any run.";

/// A point, a cell or a panel of a drawn chart.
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
    plan: &'a Plan,
    /// One for each combination.
    summaries: &'a [Summary],
    measure: Measure,
    /// The one combination whose counts over time are wanted.
    only: Option<Combination>,
    earlier: Option<Box<Self>>,
}

impl<'a> Chart<'a> {
    /// Whether the sweep can be drawn.
    pub fn check(request: &Request) -> Result<(), Refusal> {
        let combinations = request.runs()? / request.repeats;
        let firsts = request.dimensions()?.into_iter().map(|members| &request.variations[members[0]]);
        let keys: Vec<&str> =
            firsts.filter(|first| first.count() > 1).map(|first| first.key.as_str()).collect();
        Err(Refusal::new(if keys.len() > 2 {
            let keys = listed(&keys, "and");
            format!("A chart can show one or two varied settings, not {keys}, unless some go in step.")
        } else if combinations > MOST_COMBINATIONS {
            let (most, asked) = (grouped(MOST_COMBINATIONS), grouped(combinations));
            format!("A chart can show up to {most} combinations, not {asked}.")
        } else {
            return Ok(());
        }))
    }

    pub fn new(plan: &'a Plan, summaries: &'a [Summary], measure: Measure) -> Self {
        Self { plan, summaries, measure, only: None, earlier: None }
    }

    pub fn only(self, only: Option<Combination>) -> Self {
        Self { only: only.filter(|only| only.0 < self.plan.combination_count()), ..self }
    }

    /// Lays an earlier sweep under it, if that varies the same settings and has this measure.
    pub fn over(self, plan: &'a Plan, summaries: &'a [Summary]) -> Self {
        let measure =
            plan.measure(&self.plan.word_for(self.measure)).ok().filter(|_| plan.can_lie_under(self.plan));
        Self { earlier: measure.map(|measure| Box::new(Self::new(plan, summaries, measure))), ..self }
    }

    pub fn title(&self) -> String {
        let (subject, varied) = (self.plan.subject(self.measure), self.plan.dimensions().concat());
        let names: Vec<String> = varied.iter().map(|own| format!("“{}”", own.label)).collect();
        match (self.only.filter(|_| self.measure.is_over_time()), names.len()) {
            (_, 0) => subject,
            (Some(only), _) => format!("{subject}, with {}", self.plan.describe(only)),
            (None, 1) => format!("{subject}, as {} varies", names[0]),
            (None, _) => format!("{subject}, as {} vary", listed(&names, "and")),
        }
    }

    /// The size of the experiment, and what the bars mean.
    pub fn subtitle(&self) -> String {
        let Request { repeats, steps, settle, seed, .. } = *self.plan.request();
        let (each, spread) = match (self.measure, self.plan.dimensions().len()) {
            (Measure::OverTime, _) => {
                ("line", Some("bands show the spread (± 1 standard deviation)".to_owned()))
            }
            (Measure::EachRun(_), _) => (
                "panel",
                (repeats > MOST_SINGLE_RUNS as u64)
                    .then(|| format!("the first {MOST_SINGLE_RUNS} are drawn")),
            ),
            (_, 2) => ("cell", self.earlier_name().map(|name| format!("corners: {name}"))),
            (Measure::Share(_), _) => ("point", Some("bars show the likely range (95%)".to_owned())),
            _ => ("point", Some("bars show the spread (± 1 standard deviation)".to_owned())),
        };
        let which = match self.plan.finding(self.measure) {
            Some(Finding::Period | Finding::Lag | Finding::Fitted(_)) => {
                Some("only runs with a cycle".to_owned())
            }
            Some(Finding::Trait(_)) => Some("only runs with survivors".to_owned()),
            Some(Finding::Mean(_) | Finding::Harvest(_)) if settle > 0 => {
                Some(format!("from step {}", grouped(settle)))
            }
            _ => None,
        };
        let size = format!("{} of {} a {each}", counted(repeats, "run"), counted(steps, "step"));
        [size, format!("seed {seed}")].into_iter().chain(which).chain(spread).collect::<Vec<_>>().join(" · ")
    }

    pub fn draw(&self, figure: &mut Drawing, area: Area, ink: &Ink) -> Vec<Spot> {
        match (self.measure, self.plan.dimensions().len()) {
            (Measure::OverTime | Measure::EachRun(_), _) => self.draw_courses(figure, area, ink),
            (_, 2) => self.draw_heat(figure, area, ink),
            _ => self.draw_lines(figure, area, ink),
        }
    }

    /// Why it shows nothing although runs are done, if it does.
    pub fn why_empty(&self) -> Option<&'static str> {
        let is_undefined = |place| self.summaries.iter().all(|summary| summary.figure(place).count() == 0);
        match (self.measure, self.plan.finding(self.measure)) {
            (Measure::OverTime | Measure::EachRun(_), _) if self.plan.samples() == 0 => {
                Some("These runs kept no counts over time.")
            }
            (Measure::Figure(place), Some(finding)) if is_undefined(place) => Some(match finding {
                Finding::Trait(_) => "No run has ended with any of them alive.",
                Finding::Formula(_) => NO_VALUE,
                Finding::Harvest(_) => "Nothing is caught in a run of no steps.",
                _ => "No run has had a significant cycle. Try more steps.",
            }),
            (Measure::Formula, _) if self.summaries.iter().all(|summary| summary.shown.count() == 0) => {
                Some(NO_VALUE)
            }
            _ => None,
        }
    }

    /// The chart as a page for a report.
    pub fn svg(&self) -> String {
        let Request { settings, schedule, variations, together, .. } = self.plan.request();
        let mut sheet = ChartSheet::new(&self.title(), &self.subtitle());
        self.draw(&mut sheet.drawing, ChartSheet::CHART, &Ink::PRINT);
        let (done, runs) = (self.summaries.iter().map(Summary::runs).sum::<u64>(), self.plan.runs());
        sheet.note(
            "Unfinished",
            (done < runs).then(|| format!("{} of {} runs were done", grouped(done), grouped(runs))),
        );
        let varied = variations.iter().map(|variation| format!("{} = {}", variation.key, variation.typed()));
        sheet.note(
            "Varied",
            varied.chain(together.iter().map(|keys| format!("{} in step", listed(keys, "and")))),
        );
        sheet.note(
            "Planned",
            schedule.events().iter().map(|event| format!("{} at {}", event.command, event.timing())),
        );
        sheet.note(
            "Earlier",
            self.earlier.iter().flat_map(|earlier| earlier.plan.differences_from(self.plan)),
        );
        sheet.note_settings(&capitalised(settings.scene()), &**settings, &self.plan.varied_keys());
        sheet.svg()
    }

    /// Its shapes alone, as SVG, to know it by.
    pub fn thumbnail(&self) -> String {
        let (mut figure, [right, bottom], ink) =
            (Drawing::default(), [180.0, 120.0], Ink { size: 1.5, ..Ink::PRINT });
        self.draw(&mut figure, Area { left: 0.0, top: 4.0, right: right - 6.0, bottom }, &ink);
        figure.marks.retain(|mark| !matches!(mark, Mark::Text(..)));
        figure.svg([right, bottom], "", ink.paper)
    }

    /// "earlier, with Order = mixed".
    fn earlier_name(&self) -> Option<String> {
        let differences = self.earlier.as_ref()?.plan.differences_from(self.plan);
        let more = if differences.len() > MOST_DIFFERENCES { "…" } else { "" };
        let named = differences[..differences.len().min(MOST_DIFFERENCES)].join(", ");
        Some(if named.is_empty() { "earlier".to_owned() } else { format!("earlier, with {named}{more}") })
    }

    /// The measure's value in one combination.
    fn estimate(&self, measure: Measure, summary: &Summary) -> Option<Estimate> {
        match measure {
            Measure::Share(outcome) => summary
                .share(outcome)
                .map(|share| Estimate { value: share.value(), interval: share.interval() }),
            Measure::Figure(place) => estimate(summary.figure(place)),
            Measure::Formula => estimate(summary.shown),
            Measure::OverTime | Measure::EachRun(_) => None,
        }
    }
}

impl Plan {
    /// The keys of each dimension of its chart.
    fn charted_keys(&self) -> Vec<Vec<&str>> {
        self.dimensions().iter().map(|members| members.iter().map(|own| own.key.as_str()).collect()).collect()
    }

    /// Whether its chart has the same axes as that of the `present` sweep.
    pub fn can_lie_under(&self, present: &Self) -> bool {
        self.request().settings.scene() == present.request().settings.scene()
            && self.charted_keys() == present.charted_keys()
    }

    /// What it has that the `present` sweep has not, such as "Order = mixed". The seed counts only if nothing else does.
    pub fn differences_from(&self, present: &Self) -> Vec<String> {
        let (own, other, charted) = (self.request(), present.request(), self.charted_keys().concat());
        let settings = own.settings.values().into_iter().filter(|(setting, value)| {
            !charted.contains(&&*setting.key)
                && other.settings.get(&setting.key).is_some_and(|other| other != *value)
        });
        let mut found: Vec<String> =
            settings.map(|(setting, value)| format!("{} = {value}", setting.full_label())).collect();
        if own.schedule != other.schedule {
            let events =
                own.schedule.events().iter().map(|event| format!("{} at {}", event.command, event.timing()));
            found.extend(events.chain(own.schedule.is_empty().then(|| "nothing planned".to_owned())));
        }
        found.extend((own.steps != other.steps).then(|| counted(own.steps, "step")));
        found
            .extend((own.settle != other.settle).then(|| format!("means from step {}", grouped(own.settle))));
        found.extend((own.repeats != other.repeats).then(|| counted(own.repeats, "repeat")));
        found.extend((found.is_empty() && own.seed != other.seed).then(|| format!("seed {}", own.seed)));
        found
    }
}

fn estimate(moments: Moments) -> Option<Estimate> {
    let (value, deviation) = (moments.mean()?, moments.deviation().unwrap_or(0.0));
    Some(Estimate { value, interval: [value - deviation, value + deviation] })
}
