//! The one kind of background work. It is done in turns, so that it needs no thread.

use super::{Host, Moment};
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How a turn ends.
pub enum Turn<T> {
    Again,
    /// Until it is woken, or until this moment.
    Rest(Option<Moment>),
    Done(T),
}

/// How much of the machine a job can use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cores {
    One,
    All,
}

/// A job as its host sees it.
pub type Task = Box<dyn FnMut() -> Turn<()> + Send>;
/// Ends a task's rest.
pub type Wake = Box<dyn Fn() + Send + Sync>;

/// What a job and the window tell each other.
#[derive(Default)]
pub struct Progress {
    /// The job should end as soon as that loses nothing.
    pub cancelled: AtomicBool,
    /// From 0 to 1, if the job knows.
    pub share: Mutex<Option<f32>>,
}

impl Progress {
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// The window's handle on some work. Dropping it cancels the work.
pub struct Job<T> {
    progress: Arc<Progress>,
    /// The error is what a panic said.
    outcome: Arc<Mutex<Option<Result<T, String>>>>,
    wake: Wake,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        host: &dyn Host,
        cores: Cores,
        mut turn: impl FnMut(&Progress) -> Turn<T> + Send + 'static,
    ) -> Self {
        let (progress, outcome) = (Arc::<Progress>::default(), Arc::new(Mutex::new(None)));
        let shared = (Arc::clone(&progress), Arc::clone(&outcome));
        let task = move || {
            let (progress, outcome) = &shared;
            let ending = match catch_unwind(AssertUnwindSafe(|| turn(progress))) {
                Ok(Turn::Again) => return Turn::Again,
                Ok(Turn::Rest(until)) => return Turn::Rest(until),
                Ok(Turn::Done(result)) => Ok(result),
                Err(panic) => {
                    let said =
                        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                    Err(said.unwrap_or("no reason was given").to_owned())
                }
            };
            *outcome.lock() = Some(ending);
            Turn::Done(())
        };
        Self { progress, outcome, wake: host.spawn(Box::new(task), cores) }
    }

    /// Work that is short enough for one turn.
    pub fn once(host: &dyn Host, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::start(host, Cores::One, move |_| Turn::Done(work.take().expect("it has only one turn")()))
    }
}

impl<T> Job<T> {
    /// What came of it, once. The error is what a panic said.
    pub fn take_outcome(&self) -> Option<Result<T, String>> {
        self.outcome.lock().take()
    }

    /// As [`Job::take_outcome`], after waiting up to `patience`, so that short work shows in the same frame.
    pub fn outcome_within(&self, host: &dyn Host, patience: Duration) -> Option<Result<T, String>> {
        let until = host.now() + patience;
        while self.outcome.lock().is_none() && host.now() < until {
            host.wait();
        }
        self.take_outcome()
    }

    /// Cancels it, and waits for what comes of that.
    pub fn finish(self, host: &dyn Host) -> Result<T, String> {
        self.cancel();
        loop {
            match self.take_outcome() {
                Some(outcome) => return outcome,
                None => host.wait(),
            }
        }
    }

    pub fn share(&self) -> Option<f32> {
        *self.progress.share.lock()
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
        self.wake();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
