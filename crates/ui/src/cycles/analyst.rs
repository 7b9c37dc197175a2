//! Studies a run in the background, so that the page never slows the window.

use crate::host::{Derived, Host, Moment};
use chart::Study;
use engine::run::{BranchId, Run, Step};
use engine::{Seed, World};
use std::time::Duration;

/// A running world is studied this often at most.
const INTERVAL: Duration = Duration::from_millis(100);

/// A study, or why there is none.
type Findings = Result<Study, &'static str>;

/// What tells one state of one run from another.
#[derive(Clone, PartialEq)]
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
    findings: Derived<Question, Findings>,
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
        let (last, figures) = (run.step(), run.world().figures().as_ref().to_vec());
        let question = Question { seed: run.seed(), branch: run.branch().id, steps: [first, last], figures };
        let (asked, at) = self.asked.get_or_insert_with(|| (question.clone(), host.now()));
        if *asked != question && host.now() < *at + INTERVAL {
            ctx.request_repaint_after(INTERVAL / 2);
        } else if *asked != question {
            (*asked, *at) = (question, host.now());
        }
        self.findings.keep_up(ctx, host, asked.clone(), || {
            // The copy shares its counts with the run, so it costs next to nothing.
            let series = run.branch().series.clone();
            move || Study::of(&series, first..=last)
        });
        self.findings.latest()
    }
}
