//! A host with no outside, on which the same input always has the same effect.

use super::{Cores, Dialogs, FileQuestion, FrameBudget, Host, Moment, Stamp, Stored, Task, Wake};
use super::{Inbox, Routine, WorkerPool};
use engine::{Generator, Seed};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::time::Duration;
use tables::{File, FileError};

/// Each look at the clock takes this long, so that work reaches its deadlines after a fixed amount.
const GLANCE: Duration = Duration::from_micros(300);
const FRAME: Duration = Duration::from_millis(50);
const BUDGET: Duration = Duration::from_millis(8);
const STORE: &str = "store/";

/// Files by name, each with the moment at which it was written.
pub type Files = Arc<Mutex<BTreeMap<String, (Vec<u8>, Moment)>>>;

/// What becomes of writes to the store. As in a browser, the writer learns that only afterwards.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Storage {
    #[default]
    Sound,
    /// They are lost, and that is told.
    Refusing,
    /// They arrive, and that is not told yet.
    Slow,
}

/// It has no threads, a clock of its own, seeds in a fixed order, and files in memory.
pub struct TestHost {
    pub files: Files,
    pub storage: Arc<Mutex<Storage>>,
    /// It has no workers until a test gives it these.
    pub workers: OnceLock<FailingWorkers>,
    clock: Arc<Mutex<Moment>>,
    chance: Mutex<Generator>,
    work: FrameBudget,
}

impl TestHost {
    pub fn new() -> Arc<Self> {
        let chance = Mutex::new(Generator::new(Seed(1)));
        Arc::new(Self {
            files: Files::default(),
            storage: Arc::default(),
            workers: OnceLock::new(),
            clock: Arc::default(),
            chance,
            work: FrameBudget::default(),
        })
    }

    /// Lets a frame's time pass, and does the background work that fits into it.
    pub fn pass_a_frame(&self) {
        *self.clock.lock() += FRAME;
        self.work.spend(BUDGET, || self.now());
    }

    pub fn file(&self, name: &str) -> Arc<dyn File> {
        Arc::new(TestFile {
            name: name.to_owned(),
            files: Arc::clone(&self.files),
            storage: Arc::clone(&self.storage),
            clock: Arc::clone(&self.clock),
        })
    }

    /// Puts a folder in the place of the file with this name, which then cannot be written.
    pub fn make_a_folder(&self, name: &str) {
        self.files.lock().insert(format!("{name}/"), Default::default());
    }

    pub fn text_of(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.files.lock()[name].0).into_owned()
    }
}

impl Host for TestHost {
    fn now(&self) -> Moment {
        let mut clock = self.clock.lock();
        *clock += GLANCE;
        *clock
    }

    fn draw_seed(&self) -> Seed {
        Seed(self.chance.lock().bits() % Seed::DRAWN_BELOW)
    }

    fn spawn(&self, task: Task, _: Cores) -> Wake {
        self.work.spawn(task)
    }

    fn has_threads(&self) -> bool {
        false
    }

    fn worker_pool(&self) -> Option<&dyn WorkerPool> {
        Some(self.workers.get()?)
    }

    fn wait(&self) {
        self.work.spend(Duration::ZERO, || self.now());
    }

    fn stored(&self) -> Vec<Stored> {
        let (files, now) = (self.files.lock(), self.now());
        let stored = files.iter().filter_map(|(name, &(_, at))| {
            Some(Stored {
                name: name.strip_prefix(STORE)?.to_owned(),
                age: now - at,
                stamp: Stamp(at.as_nanos()),
            })
        });
        stored.collect()
    }

    fn store(&self, name: &str) -> Option<Arc<dyn File>> {
        Some(self.file(&format!("{STORE}{name}")))
    }

    fn outcome_of_storing(&self, _: &str) -> Poll<Result<(), FileError>> {
        match *self.storage.lock() {
            Storage::Sound => Poll::Ready(Ok(())),
            Storage::Refusing => Poll::Ready(Err(FileError::input("The storage is full.".to_owned()))),
            Storage::Slow => Poll::Pending,
        }
    }

    fn discard(&self, name: &str, stamp: Stamp) {
        let name = format!("{STORE}{name}");
        self.files.lock().retain(|own, (_, at)| (own, Stamp(at.as_nanos())) != (&name, stamp));
    }

    fn preferences(&self) -> Option<Arc<dyn File>> {
        Some(self.file("preferences"))
    }

    fn places_for(&self, name: &str) -> Vec<Arc<dyn File>> {
        vec![self.file(name)]
    }
}

/// Workers that end every task with a fault, as a browser's do when they cannot start.
#[derive(Default)]
pub struct FailingWorkers {
    pub tasks_sent: Mutex<usize>,
}

impl WorkerPool for FailingWorkers {
    fn size(&self) -> usize {
        1
    }

    fn send(&self, _: Routine, _: Vec<u8>, _: Vec<Vec<u8>>) -> Box<dyn Inbox> {
        *self.tasks_sent.lock() += 1;
        Box::new(FailedTask)
    }
}

struct FailedTask;

impl Inbox for FailedTask {
    fn take(&mut self) -> (Vec<Vec<u8>>, Poll<Result<(), String>>) {
        (Vec::new(), Poll::Ready(Err("out of memory".to_owned())))
    }
}

/// Dialogs that are answered at once, with whatever file the test has put here; with none, they are given up.
#[derive(Clone, Default)]
pub struct TestDialogs(pub Arc<Mutex<Option<Arc<dyn File>>>>);

impl Dialogs for TestDialogs {
    fn ask(&mut self, _: FileQuestion) {}

    fn answer(&mut self, _: &egui::Context) -> Poll<Vec<Arc<dyn File>>> {
        Poll::Ready(self.0.lock().take().into_iter().collect())
    }
}

#[derive(Clone)]
struct TestFile {
    name: String,
    files: Files,
    storage: Arc<Mutex<Storage>>,
    clock: Arc<Mutex<Moment>>,
}

impl File for TestFile {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn size(&self) -> Option<u64> {
        self.files.lock().get(&self.name).map(|(bytes, _)| bytes.len() as u64)
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let (bytes, _) = self.files.lock().get(&self.name).cloned().ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(io::Cursor::new(bytes)))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        if self.files.lock().contains_key(&format!("{}/", self.name)) {
            return Err(FileError::writing(&self.name, &io::ErrorKind::IsADirectory.into()));
        }
        if !self.name.starts_with(STORE) || *self.storage.lock() != Storage::Refusing {
            self.files.lock().insert(self.name.clone(), (bytes.to_vec(), *self.clock.lock()));
        }
        Ok(())
    }

    fn named(&self, _: &str, name: &str) -> Arc<dyn File> {
        Arc::new(Self { name: name.to_owned(), ..self.clone() })
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        self.named("", &format!("{}.{ending}", self.name))
    }
}
