//! A browser as a [`Host`]: no threads, but time between frames, workers and storage.

use super::files::{Destination, Outgoing};
use super::messages::{Facts, Said};
use super::workers::Workers;
use super::{storage, wire};
use engine::{Generator, Seed};
use parking_lot::Mutex;
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::time::Duration;
use tables::{File, FileError, MemoryFile};
use ui::host::{Cores, FrameBudget, Host, Moment, Stamp, Stored, Task, Wake, WorkerPool};

/// Background work hands back to the browser after this long, so that input and frames are not kept waiting.
const BUDGET: Duration = Duration::from_millis(8);

static BROWSER: OnceLock<Arc<Browser>> = OnceLock::new();

/// The host in a page: its jobs take turns between frames, and its tasks go to workers.
pub struct Browser {
    pub facts: Facts,
    page: Arc<dyn File>,
    chance: Mutex<Generator>,
    tasks: FrameBudget,
    workers: Workers,
}

pub fn start(facts: Facts, page: Vec<u8>) {
    BROWSER.get_or_init(|| {
        Arc::new(Browser {
            page: MemoryFile::alone(worlds::share::PAGE, page),
            chance: Mutex::new(Generator::new(Seed(facts.entropy))),
            tasks: FrameBudget::default(),
            workers: Workers(facts.workers),
            facts,
        })
    });
}

pub fn get() -> &'static Arc<Browser> {
    BROWSER.get().expect("the script tells of the browser first")
}

impl Browser {
    /// Gives the jobs their turns, and says when the next is due.
    pub fn work(&self) -> Option<Moment> {
        self.tasks.spend(BUDGET, wire::now)
    }
}

impl Host for Browser {
    fn now(&self) -> Moment {
        wire::now()
    }

    fn draw_seed(&self) -> Seed {
        Seed(self.chance.lock().bits() % Seed::DRAWN_BELOW)
    }

    fn locale(&self) -> Option<String> {
        Some(self.facts.locale.clone())
    }

    fn spawn(&self, task: Task, _: Cores) -> Wake {
        self.tasks.spawn(task)
    }

    fn has_threads(&self) -> bool {
        false
    }

    fn worker_pool(&self) -> Option<&dyn WorkerPool> {
        (self.workers.size() > 0).then_some(&self.workers)
    }

    fn wait(&self) {
        self.tasks.spend(Duration::ZERO, wire::now);
    }

    fn stored(&self) -> Vec<Stored> {
        storage::list()
    }

    fn store(&self, name: &str) -> Option<Arc<dyn File>> {
        self.facts.has_storage.then(|| Outgoing::file(name, Destination::Storage))
    }

    fn outcome_of_storing(&self, name: &str) -> Poll<Result<(), FileError>> {
        storage::outcome(name)
    }

    fn discard(&self, name: &str, stamp: Stamp) {
        storage::discard(name, stamp);
    }

    fn ask_to_persist(&self) {
        wire::say(&Said::Persist, &[]);
    }

    fn preferences(&self) -> Option<Arc<dyn File>> {
        self.store("preferences.json")
    }

    fn places_for(&self, _: &str) -> Vec<Arc<dyn File>> {
        Vec::new()
    }

    fn page(&self) -> Option<Arc<dyn File>> {
        Some(Arc::clone(&self.page))
    }

    fn address(&self) -> Option<String> {
        self.facts.address.clone()
    }
}
