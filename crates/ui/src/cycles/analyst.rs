//! Studies a run in the background, so that the page never slows the window.

use crate::host::{Host, Job, Moment};
use chart::Study;
use engine::run::{BranchId, Run, Step};
use engine::{Seed, World};
use std::time::Duration;

/// A running world is studied this often at most.
const INTERVAL: Duration = Duration::from_millis(100);

/// A study, or why there is none.
type Findings = Result<Study, &'static str>;

/// What tells one state of one run from another.
#[derive(PartialEq)]
struct Question {
    seed: Seed,
    branch: BranchId,
    steps: [Step; 2],
    figures: Vec<u32>,
}

/// Keeps one study up to date, with at most one more under way.
#[derive(Default)]
pub struct Analyst {
    asked: Option<(Question, Moment)>,
    under_way: Option<Job<Findings>>,
    latest: Option<Findings>,
}

impl Analyst {
    /// The newest study of `run` from step `first`, which may be a moment behind. None before the first.
    pub fn latest<W: World>(
        &mut self,
        ctx: &egui::Context,
        host: &dyn Host,
        run: &Run<W>,
        first: Step,
    ) -> Option<&Findings> {
        if let Some(outcome) = self.under_way.as_ref().and_then(Job::take_outcome) {
            (self.latest, self.under_way) = (outcome.ok(), None);
        }
        let (last, figures) = (run.step(), run.world().figures().as_ref().to_vec());
        let question = Question { seed: run.seed(), branch: run.branch().id, steps: [first, last], figures };
        let is_stale = self.asked.as_ref().is_none_or(|(asked, _)| *asked != question);
        if is_stale
            && self.under_way.is_none()
            && self.asked.as_ref().is_none_or(|(_, at)| host.now() >= *at + INTERVAL)
        {
            // The copy shares its counts with the run, so it costs next to nothing.
            let series = run.branch().series.clone();
            self.under_way = Some(Job::once(host, move || Study::of(&series, first..=last)));
            self.asked = Some((question, host.now()));
        }
        if is_stale || self.under_way.is_some() {
            ctx.request_repaint_after(INTERVAL / 2);
        }
        self.latest.as_ref()
    }
}
