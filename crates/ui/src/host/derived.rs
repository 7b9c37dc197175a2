//! Something that is worked out in the background, and again whenever what it comes from changes.

use super::{Host, Job};
use std::time::Duration;

/// Work that takes no longer than this shows in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(8);
/// Longer work is looked in on this often.
const GLANCE: Duration = Duration::from_millis(30);

/// The latest result for a changing `Key`, with at most one job under way.
pub struct Derived<Key, T> {
    asked: Option<Key>,
    under_way: Option<Job<T>>,
    latest: Option<T>,
    /// The last job outlasted our patience, so the next is not waited for.
    is_slow: bool,
}

impl<Key, T> Default for Derived<Key, T> {
    fn default() -> Self {
        Self { asked: None, under_way: None, latest: None, is_slow: false }
    }
}

impl<Key: PartialEq, T: Send + 'static> Derived<Key, T> {
    /// Call it each frame. If `key` is new, `prepare` copies what the work needs and returns the work.
    pub fn keep_up<Work: FnOnce() -> T + Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        host: &dyn Host,
        key: Key,
        prepare: impl FnOnce() -> Work,
    ) {
        self.take(self.under_way.as_ref().and_then(Job::take_outcome));
        if self.under_way.is_none() && self.asked.as_ref() != Some(&key) {
            let job = Job::once(host, prepare());
            let skips_the_wait = std::mem::take(&mut self.is_slow);
            let outcome = job.outcome_within(host, if skips_the_wait { Duration::ZERO } else { PATIENCE });
            (self.asked, self.under_way) = (Some(key), Some(job));
            self.is_slow = outcome.is_none() && !skips_the_wait;
            self.take(outcome);
        }
        if self.is_behind() {
            ctx.request_repaint_after(GLANCE);
        }
    }

    /// The last result, which is for an earlier key while it [is behind](Self::is_behind). None before the
    /// first, and after a panic.
    pub fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    pub fn is_behind(&self) -> bool {
        self.under_way.is_some()
    }

    fn take(&mut self, outcome: Option<Result<T, String>>) {
        if let Some(outcome) = outcome {
            (self.latest, self.under_way) = (outcome.ok(), None);
        }
    }
}
