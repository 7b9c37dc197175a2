//! Studies a run off the drawing thread, so that the page never slows the window.

use crate::picture::chart::Study;
use crate::run::{BranchId, Run, Step};
use crate::sim::core::{Census, Habitat, Seed};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A running world is studied this often at most.
const INTERVAL: Duration = Duration::from_millis(100);

/// What tells one moment of one run from another.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    seed: Seed,
    branch: BranchId,
    steps: [Step; 2],
    census: Census,
}

/// Keeps one study up to date, with at most one more under way.
#[derive(Default)]
pub struct Analyst {
    asked: Option<(Moment, Instant)>,
    under_way: Option<JoinHandle<Option<Study>>>,
    latest: Option<Option<Study>>,
}

impl Analyst {
    /// The newest study of `run` from step `first`, which may be a moment behind. None before the first.
    pub fn latest<W: Habitat>(
        &mut self,
        ctx: &egui::Context,
        run: &Run<W>,
        first: Step,
    ) -> Option<&Option<Study>> {
        if let Some(thread) = self.under_way.take_if(|thread| thread.is_finished()) {
            self.latest = thread.join().ok();
        }
        let last = run.step();
        let now = Moment {
            seed: run.seed(),
            branch: run.branch().id,
            steps: [first, last],
            census: run.world().count(),
        };
        let is_stale = self.asked.is_none_or(|(moment, _)| moment != now);
        if is_stale && self.under_way.is_none() && self.asked.is_none_or(|(_, at)| at.elapsed() >= INTERVAL) {
            // The copy shares its counts with the run, so it costs next to nothing.
            let series = run.branch().series.clone();
            self.under_way = Some(std::thread::spawn(move || Study::of(&series, first..=last, W::SPECIES)));
            self.asked = Some((now, Instant::now()));
        }
        if is_stale || self.under_way.is_some() {
            ctx.request_repaint_after(INTERVAL / 2);
        }
        self.latest.as_ref()
    }
}
