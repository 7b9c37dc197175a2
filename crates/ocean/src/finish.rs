//! Keeps threads awake until the end of a pass.
//!
//! A thread of the pool that runs out of work sleeps within microseconds, and waking it takes a good part of a
//! step. It then starts late, another runs out of work first, and so on in every step.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// About as long as a thread takes to wake, so that little is lost when the one it waits for has no core.
const MOST_SPINS: u32 = 4096;

/// Counts the bands of a pass. It orders no memory, and no result depends on it.
pub(super) struct Finish {
    unstarted: AtomicUsize,
    unfinished: AtomicUsize,
}

impl Finish {
    pub fn of(bands: usize) -> Self {
        Self { unstarted: bands.into(), unfinished: bands.into() }
    }

    /// Does one band's `work`. If no band is then left to take, it waits a moment for those under way.
    pub fn together<Done>(&self, work: impl FnOnce() -> Done) -> Done {
        self.unstarted.fetch_sub(1, Relaxed);
        let done = work();
        self.unfinished.fetch_sub(1, Relaxed);
        if self.unstarted.load(Relaxed) == 0 {
            let waiting = (0..MOST_SPINS).take_while(|_| self.unfinished.load(Relaxed) > 0);
            waiting.for_each(|_| std::hint::spin_loop());
        }
        done
    }
}
