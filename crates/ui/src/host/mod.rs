//! The one door to the outside: the clock, chance, background work and files.

mod derived;
mod frame_budget;
mod job;
mod remote;
mod searching;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use derived::Derived;
pub use frame_budget::FrameBudget;
pub use job::{Cores, Job, Progress, Task, Turn, Wake};
pub use remote::{Inbox, RemoteJob, RemoteTask, Routine, WorkerPool};
pub use searching::search;

use engine::Seed;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;
use tables::{File, FileError};

/// The time since the program began.
pub type Moment = Duration;

/// Tells one writing of a stored file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub u128);

/// A file that this window or another has left in the store.
pub struct Stored {
    pub name: String,
    pub age: Duration,
    pub stamp: Stamp,
}

/// What the window runs on.
pub trait Host: Send + Sync {
    fn now(&self) -> Moment;

    /// A seed for a run that was given none.
    fn draw_seed(&self) -> Seed;

    /// The user's language and region, such as `de-CH`.
    fn locale(&self) -> Option<String> {
        None
    }

    /// The system's fonts that between them have as many of these letters as can be had. It may take a while.
    fn fonts_for(&self, _letters: &[char]) -> Vec<picture::fonts::Font> {
        Vec::new()
    }

    /// Gives `task` its turns, on a thread or between frames. Use it through [`Job`].
    fn spawn(&self, task: Task, cores: Cores) -> Wake;

    /// Whether a long turn leaves the window free to draw.
    fn has_threads(&self) -> bool;

    /// Its workers, if it has them in place of threads. Use them through [`RemoteJob`].
    fn worker_pool(&self) -> Option<&dyn WorkerPool> {
        None
    }

    /// Lets background work get on for an instant, while the window waits for it.
    fn wait(&self);

    fn stored(&self) -> Vec<Stored>;

    /// Where a file of this name is kept for later windows, if anywhere.
    fn store(&self, name: &str) -> Option<Arc<dyn File>>;

    /// What came of the last write to that file. A host that cannot wait for its storage only begins a write.
    fn outcome_of_storing(&self, _name: &str) -> Poll<Result<(), FileError>> {
        Poll::Ready(Ok(()))
    }

    /// Removes a stored file, unless it has been written again since it had this stamp.
    fn discard(&self, name: &str, stamp: Stamp);

    /// Says that the store is about to hold work that the user would miss.
    fn ask_to_persist(&self) {}

    /// Where the user's choice of theme and size is kept, if anywhere.
    fn preferences(&self) -> Option<Arc<dyn File>>;

    /// Where a file of this name goes when the user is not asked, to be tried in turn.
    fn places_for(&self, name: &str) -> Vec<Arc<dyn File>>;

    /// The whole program as one web page, if there is a copy to hand.
    fn page(&self) -> Option<Arc<dyn File>> {
        None
    }

    /// Where a browser finds that page, if the host knows.
    fn address(&self) -> Option<String> {
        None
    }
}

/// What a file dialog asks.
pub enum FileQuestion<'a> {
    /// Only files with these endings are listed at first.
    Open {
        title: &'a str,
        endings: &'static [&'static str],
        many: bool,
    },
    /// Its answer is every file within it.
    Folder {
        title: &'a str,
    },
    Save {
        title: &'a str,
        suggested_name: &'a str,
    },
}

/// The host's way of asking for a file.
pub trait Dialogs {
    fn ask(&mut self, question: FileQuestion);

    /// Call it once a frame after asking, until it is ready: with the files, or with none if the user gave up.
    fn answer(&mut self, ctx: &egui::Context) -> Poll<Vec<Arc<dyn File>>>;
}
