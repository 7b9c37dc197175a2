//! Replaying a class's files in the background, a little in each turn.

use crate::scene::Scenes;
use lesson::marking::{Examination, Gathered, HandIn, gather};
use parking_lot::Mutex;
use std::sync::Arc;
use tables::File;
use ui::host::{Cores, Host, Job, Turn};

/// Where there are threads, so many files are replayed at once.
const WORKERS: usize = 4;

/// What the workers share.
#[derive(Default)]
struct Queue {
    files: Vec<Arc<dyn File>>,
    found: Gathered,
    begun: usize,
    done: Vec<HandIn>,
}

/// One batch of files. Dropping it gives them up.
pub struct Replays {
    queue: Arc<Mutex<Queue>>,
    workers: Vec<Job<()>>,
    /// What a worker said as it panicked.
    fault: Option<String>,
}

/// What came of a batch.
pub struct Batch {
    pub hand_ins: Vec<HandIn>,
    pub passed_over: Vec<String>,
    pub fault: Option<String>,
}

impl Replays {
    pub fn start(scenes: Scenes, host: &dyn Host, files: Vec<Arc<dyn File>>) -> Self {
        let queue = Arc::new(Mutex::new(Queue { files, ..Queue::default() }));
        let worker = |_| {
            let (queue, mut at_hand) = (Arc::clone(&queue), None);
            Job::start(host, Cores::One, move |progress| {
                if progress.is_cancelled() { Turn::Done(()) } else { take_turn(scenes, &queue, &mut at_hand) }
            })
        };
        Self {
            workers: (0..if host.has_threads() { WORKERS } else { 1 }).map(worker).collect(),
            queue,
            fault: None,
        }
    }

    pub fn progress(&self) -> String {
        match self.queue.try_lock().filter(|queue| queue.files.is_empty()) {
            Some(queue) => {
                format!("Replayed {} of {} files…", queue.done.len(), queue.begun + queue.found.sources.len())
            }
            None => "Reading the files…".to_owned(),
        }
    }

    /// Once every worker has ended.
    pub fn take(&mut self) -> Option<Batch> {
        self.workers.retain(|worker| {
            worker.take_outcome().map(|end| self.fault = end.err().or(self.fault.take())).is_none()
        });
        let Queue { found, done, .. } =
            self.workers.is_empty().then(|| std::mem::take(&mut *self.queue.lock()))?;
        Some(Batch { hand_ins: done, passed_over: found.passed_over, fault: self.fault.take() })
    }
}

fn take_turn(scenes: Scenes, queue: &Mutex<Queue>, at_hand: &mut Option<Examination>) -> Turn<()> {
    if let Some(examination) = at_hand {
        if let Some((verdict, examination)) =
            examination.turn().and_then(|verdict| Some((verdict, at_hand.take()?)))
        {
            queue.lock().done.push(examination.conclude(verdict));
        }
        return Turn::Again;
    }
    let mut queue = queue.lock();
    if let Some(file) = queue.files.pop() {
        gather(file, false, &mut queue.found);
        return Turn::Again;
    }
    let Some(source) = queue.found.sources.pop() else { return Turn::Done(()) };
    queue.begun += 1;
    drop(queue);
    *at_hand = Some(scenes.examine(source));
    Turn::Again
}
