//! A search for settings. It goes in rounds of trials that need nothing of one another, so any number of threads or
//! workers can share a round, and the result is the same.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

/// What can be sent to another thread, or as bytes to a worker.
pub trait Message: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Message for T {}

/// Trials that can be made in any order, with what they all need.
pub struct Round<S: Search> {
    pub brief: S::Brief,
    pub trials: Vec<S::Trial>,
    /// How far the search has got before it and after it, from 0 to 1.
    pub progress: [f32; 2],
}

/// Asks for a round of trials and learns from their outcomes, until it is over.
pub trait Search: Sized + Send + 'static {
    type Brief: Message;
    type Trial: Message;
    type Outcome: Message;
    type Found: Send + 'static;

    /// None once it is over.
    fn round(&mut self) -> Option<Round<Self>>;

    /// It gives up, with none, within a step of being `cancelled`.
    fn attempt(brief: &Self::Brief, trial: &Self::Trial, cancelled: &AtomicBool) -> Option<Self::Outcome>;

    /// Takes the outcomes of the last round, in the order of its trials.
    fn learn(&mut self, outcomes: Vec<Self::Outcome>);

    fn found(self) -> Self::Found;

    /// Does it all on the caller's pool of threads, and tells `progress` how far it has got. None if it was cancelled.
    fn finish(mut self, cancelled: &AtomicBool, progress: &(dyn Fn(f32) + Sync)) -> Option<Self::Found> {
        use rayon::prelude::*;
        while let Some(round) = self.round() {
            let done = AtomicU32::new(0);
            let attempt = |trial| {
                let outcome = Self::attempt(&round.brief, trial, cancelled);
                progress(round.progress_after(done.fetch_add(1, Ordering::Relaxed) as usize + 1));
                outcome
            };
            self.learn(round.trials.par_iter().with_max_len(1).map(attempt).collect::<Option<_>>()?);
        }
        Some(self.found())
    }
}

impl<S: Search> Round<S> {
    /// How far the search has got once so many of its trials are done.
    pub fn progress_after(&self, done: usize) -> f32 {
        let [before, after] = self.progress;
        before + (after - before) * done as f32 / self.trials.len().max(1) as f32
    }
}
