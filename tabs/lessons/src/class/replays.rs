//! Replaying a class's files in the background, a little in each turn.

use engine::run::Step;
use lesson::marking::{Examination, Gathered, HandIn, gather};
use parking_lot::Mutex;
use std::sync::Arc;
use tables::File;
use ui::host::{Cores, Host, Job, Turn};
use worlds::Scenes;

/// Where there are threads, so many files are replayed at once.
const WORKERS: usize = 4;

/// What the workers share.
#[derive(Default)]
struct Queue {
    files: Vec<Arc<dyn File>>,
    /// Those at which the lesson asks for counts, as far as it is known.
    counted_steps: Vec<Step>,
    found: Gathered,
    begun: usize,
    done: Vec<HandIn>,
}

/// One batch of files. Dropping it gives them up.
pub struct Replays {
    queue: Arc<Mutex<Queue>>,
    /// What it is a second look at.
    replaces: Vec<Arc<HandIn>>,
    workers: Vec<Job<()>>,
    /// What a worker said as it panicked.
    fault: Option<String>,
}

/// What came of a batch.
pub struct Batch {
    pub hand_ins: Vec<HandIn>,
    /// Those that it was a second look at.
    pub replaces: Vec<Arc<HandIn>>,
    pub passed_over: Vec<String>,
    pub fault: Option<String>,
}

impl Replays {
    pub fn start(
        scenes: Scenes,
        host: &dyn Host,
        files: Vec<Arc<dyn File>>,
        found: Gathered,
        counted_steps: Vec<Step>,
    ) -> Self {
        Self::of(scenes, host, Queue { files, found, counted_steps, ..Queue::default() })
    }

    /// Replays `hand_ins` once more, for a lesson that was not known the first time.
    pub fn again(
        scenes: Scenes,
        host: &dyn Host,
        hand_ins: Vec<Arc<HandIn>>,
        counted_steps: Vec<Step>,
    ) -> Self {
        let found = Gathered {
            sources: hand_ins.iter().map(|own| own.source.clone()).collect(),
            ..Gathered::default()
        };
        Self {
            replaces: hand_ins,
            ..Self::of(scenes, host, Queue { found, counted_steps, ..Queue::default() })
        }
    }

    fn of(scenes: Scenes, host: &dyn Host, queue: Queue) -> Self {
        let queue = Arc::new(Mutex::new(queue));
        let worker = |_| {
            let (queue, mut at_hand) = (Arc::clone(&queue), None);
            Job::start(host, Cores::One, move |progress| {
                if progress.is_cancelled() { Turn::Done(()) } else { take_turn(scenes, &queue, &mut at_hand) }
            })
        };
        Self {
            workers: (0..if host.has_threads() { WORKERS } else { 1 }).map(worker).collect(),
            queue,
            replaces: Vec::new(),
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
        let replaces = std::mem::take(&mut self.replaces);
        Some(Batch { hand_ins: done, replaces, passed_over: found.passed_over, fault: self.fault.take() })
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
    let steps = queue.counted_steps.clone();
    drop(queue);
    *at_hand = Some(scenes.examine(source).counting_at(&steps));
    Turn::Again
}
