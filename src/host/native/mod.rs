//! The host on a desktop.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the door to the outside")]

pub mod dialog;
mod display;
mod folders;
pub mod fonts;
mod pacing;
#[cfg(feature = "internals")]
mod probe;
mod queue;
mod system;
pub mod window;

pub use system::alert;

use desktop::{DiskFile, draw_seed, now, page_beside};
use engine::Seed;
use folders::Folders;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use std::{fs, thread};
use tables::File;
use ui::host::{Cores, Host, Moment, Stamp, Stored, Task, Turn, Wake};
use ui::keeper::Name;

/// A temporary file this old was left by a window that was killed while writing.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A computer with threads and folders.
struct Desktop(Folders);

impl Desktop {
    fn new() -> Self {
        Self(Folders::usual())
    }
}

impl Host for Desktop {
    fn now(&self) -> Moment {
        now()
    }

    fn draw_seed(&self) -> Seed {
        draw_seed()
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn fonts_for(&self, letters: &[char]) -> Vec<picture::fonts::Font> {
        fonts::for_letters(letters)
    }

    fn spawn(&self, task: Task, cores: Cores) -> Wake {
        let worker = thread::spawn(move || work(task, cores)).thread().clone();
        Box::new(move || worker.unpark())
    }

    fn has_threads(&self) -> bool {
        true
    }

    fn wait(&self) {
        thread::sleep(Duration::from_micros(200));
    }

    fn stored(&self) -> Vec<Stored> {
        let entries = self.0.recovery.iter().flat_map(fs::read_dir).flatten().flatten();
        let stored: Vec<_> = entries.filter_map(|entry| stored_at(&entry.path())).collect();
        for Stored { name, age, stamp } in &stored {
            let meant = name.strip_prefix('.').and_then(|name| Name::parse(name.rsplit_once('.')?.0));
            if meant.is_some() && *age > ABANDONED_AFTER {
                self.discard(name, *stamp);
            }
        }
        stored
    }

    fn store(&self, name: &str) -> Option<Arc<dyn File>> {
        Some(file_in(self.0.recovery.as_ref()?, name))
    }

    fn discard(&self, name: &str, stamp: Stamp) {
        let path = self.0.recovery.as_ref().map(|folder| folder.join(name));
        if let Some(path) = path.filter(|path| stored_at(path).is_some_and(|now| now.stamp == stamp)) {
            // A file that stays is only offered again.
            let _ = fs::remove_file(path);
        }
    }

    fn preferences(&self) -> Option<Arc<dyn File>> {
        Some(file_in(self.0.preferences.as_ref()?, "preferences.json"))
    }

    fn places_for(&self, name: &str) -> Vec<Arc<dyn File>> {
        self.0.results.iter().map(|folder| DiskFile::alone(folder.join(name))).collect()
    }

    fn page(&self) -> Option<Arc<dyn File>> {
        page_beside()
    }
}

fn stored_at(path: &std::path::Path) -> Option<Stored> {
    let written = path.metadata().and_then(|about| about.modified()).ok()?;
    Some(Stored {
        name: path.file_name()?.to_str()?.to_owned(),
        age: written.elapsed().unwrap_or_default(),
        stamp: Stamp(written.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos()),
    })
}

/// A file in one of our own folders, which is made if need be.
fn file_in(folder: &std::path::Path, name: &str) -> Arc<dyn File> {
    // If this fails, so will the writing, which then says why.
    let _ = fs::create_dir_all(folder);
    DiskFile::alone(folder.join(name))
}

/// A task's whole life, on a thread of its own.
fn work(mut task: Task, cores: Cores) {
    // The threads of its pool inherit this.
    system::give_way();
    // With a pool of its own, a sweep cannot keep a running world waiting. Inside a pool, a large world
    // shares out its rows without a hop for each step.
    let pool = (cores == Cores::All).then(|| rayon::ThreadPoolBuilder::new().build().ok()).flatten();
    loop {
        match if let Some(pool) = &pool { pool.install(&mut task) } else { task() } {
            Turn::Again => {}
            Turn::Rest(Some(until)) => thread::park_timeout(until.saturating_sub(now())),
            Turn::Rest(None) => thread::park(),
            Turn::Done(()) => return,
        }
    }
}
