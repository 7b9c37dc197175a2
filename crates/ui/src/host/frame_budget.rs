//! Background work for a host with no threads: it is done between frames.

use super::{Moment, Task, Turn, Wake};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// When a task's next turn is due, if ever.
type Due = Arc<Mutex<Option<Moment>>>;

/// Tasks that take turns within the time that a frame can spare.
#[derive(Default)]
pub struct FrameBudget {
    queue: Mutex<VecDeque<(Task, Due)>>,
}

impl FrameBudget {
    pub fn spawn(&self, task: Task) -> Wake {
        let due = Arc::new(Mutex::new(Some(Moment::ZERO)));
        self.queue.lock().push_back((task, Arc::clone(&due)));
        Box::new(move || *due.lock() = Some(Moment::ZERO))
    }

    /// Gives turns until none is due or the `budget` is spent, and says when the next one is due.
    pub fn spend(&self, budget: Duration, now: impl Fn() -> Moment) -> Option<Moment> {
        let began = now();
        while let Some((mut task, due)) = self.take_due(now()) {
            let turn = task();
            if let Turn::Again | Turn::Rest(_) = turn {
                let wanted = if let Turn::Rest(until) = turn { until } else { Some(Moment::ZERO) };
                let woken = *due.lock();
                *due.lock() = woken.or(wanted);
                self.queue.lock().push_back((task, due));
            }
            if now() - began >= budget {
                break;
            }
        }
        self.queue.lock().iter().filter_map(|(_, due)| *due.lock()).min()
    }

    fn take_due(&self, now: Moment) -> Option<(Task, Due)> {
        let mut queue = self.queue.lock();
        let place =
            queue.iter().position(|(_, due)| due.lock().take_if(|moment| *moment <= now).is_some())?;
        queue.remove(place)
    }
}
