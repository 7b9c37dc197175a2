//! Keeps the user's work: what is open, in case the program ends, and what was replaced, for Resume.
//!
//! Each piece of work has a file of its own in the host's store, so two windows never overwrite each other.

mod name;
mod store;
#[cfg(test)]
mod tests;

pub use name::{Name, Worth};
pub use store::Entry;

use crate::host::{Cores, Host, Job, Moment, Turn};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use store::Store;

/// How often work that keeps changing is handed to the writer.
const HAND_OVER: Duration = Duration::from_secs(1);
/// Between two saves of what is open, the writer rests at least this long, and so many times what a save took.
const LEAST_REST: Duration = Duration::from_secs(3);
const REST_RATIO: u32 = 30;

/// Tells one run, or one sweep, from all others in this program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkId(u64);

impl WorkId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Something that the user would miss, as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    /// The tab that has it: small letters. A tab has one piece open at a time.
    pub owner: &'static str,
    pub ending: &'static str,
    pub id: WorkId,
    pub worth: Worth,
    /// Changes whenever its contents do.
    pub revision: u64,
}

/// Makes the bytes of a piece of work, in the background.
pub type Contents = Arc<dyn Fn() -> std::io::Result<Vec<u8>> + Send + Sync>;

/// The window's end of the store and its writer.
pub struct Keeper {
    store: Arc<Store>,
    writer: Option<Job<()>>,
    /// Sets this window's files apart from those of any other.
    window: u64,
    /// What each owner last handed over, and when.
    handed: BTreeMap<&'static str, (Work, Moment)>,
    has_complained: bool,
    /// The owner of the first changed work to be put away, until that has been told.
    news: Option<&'static str>,
    has_had_news: bool,
}

impl Keeper {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        let store = Arc::new(Store::new(Arc::clone(host)));
        Self {
            window: host.draw_seed().0 << 32 | host.draw_seed().0,
            writer: Some(start_writer(Arc::clone(&store))),
            store,
            handed: BTreeMap::new(),
            has_complained: false,
            news: None,
            has_had_news: false,
        }
    }

    /// Call it each frame with what a tab has open. Work that `is_changing` by itself waits its turn.
    pub fn note(&mut self, work: Work, is_changing: bool, contents: impl FnOnce() -> Contents) {
        let (now, last) = (self.store.host.now(), self.handed.get(work.owner));
        let can_wait = |&(last, at): &(Work, Moment)| {
            last == work
                || (is_changing && (last.id, last.worth) == (work.id, work.worth) && now < at + HAND_OVER)
        };
        if !last.is_some_and(can_wait) {
            self.handed.insert(work.owner, (work, now));
            self.store.open(&self.name(work));
            self.store.take_in(self.name(work), contents());
            self.writer.iter().for_each(Job::wake);
        }
    }

    /// Takes work that is no longer open.
    pub fn put_away(&mut self, work: Work, contents: Contents) {
        let (name, last) = (self.name(work), self.handed.remove(work.owner));
        // Another window may have removed its file.
        if last.is_none_or(|(last, _)| last != work) || !self.store.has_written(&name) {
            self.store.take_in(name, contents);
        }
        self.store.close(work.owner);
        self.writer.iter().for_each(Job::wake);
        if work.worth == Worth::Changed && !std::mem::replace(&mut self.has_had_news, true) {
            self.news = Some(work.owner);
        }
    }

    /// Says that the work `id` goes on from `entry`, and takes its place once it has been written.
    pub fn go_on_from(&mut self, entry: &Entry, id: WorkId) {
        self.store.supersede(entry.name.number, self.number(id));
    }

    /// All that is kept and not open, newest first.
    pub fn entries(&self) -> Vec<Entry> {
        self.store.entries()
    }

    /// Finds what other windows have kept or removed since we last wrote.
    pub fn look_again(&self) {
        self.store.list();
    }

    /// The first failure to write, once.
    pub fn take_failure(&mut self) -> Result<(), String> {
        if let Some(Err(fault)) = self.writer.as_ref().and_then(Job::take_outcome) {
            self.writer = None;
            return Err(format!("Your work is no longer being kept ({fault}); save it yourself."));
        }
        let failure =
            self.store.take_failure().filter(|_| !std::mem::replace(&mut self.has_complained, true));
        failure
            .map_or(Ok(()), |error| Err(format!("Your work is kept only until the window closes. {error}")))
    }

    /// Says where replaced work has gone, the first time only.
    pub fn take_news(&mut self) -> Option<String> {
        self.news.take().map(|owner| format!("The {owner} that you changed is kept under Resume."))
    }

    /// Writes what is waiting now, for a window that may end with no more warning.
    pub fn flush(&self) {
        while self.store.write_one(true) {}
    }

    /// Writes what is still waiting.
    pub fn close(&mut self) {
        self.store.try_again();
        self.writer.take().map(|writer| writer.finish(&*self.store.host));
    }

    fn number(&self, id: WorkId) -> u64 {
        self.window.wrapping_add(id.0)
    }

    fn name(&self, Work { owner, ending, id, worth, .. }: Work) -> Name {
        Name { owner: owner.to_owned(), worth, number: self.number(id), ending: ending.to_owned() }
    }
}

/// Each turn writes one file: at once if its work was replaced or the window is closing, and else after a rest.
fn start_writer(store: Arc<Store>) -> Job<()> {
    let host = Arc::clone(&store.host);
    let mut rested_at = host.now() + LEAST_REST;
    Job::start(&*host, Cores::One, move |progress| {
        let (began, is_last) = (store.host.now(), progress.is_cancelled());
        let is_rested = is_last || began >= rested_at;
        if store.write_one(is_rested) {
            let now = store.host.now();
            rested_at = now + LEAST_REST.max((now - began) * REST_RATIO);
            Turn::Again
        } else if is_last {
            Turn::Done(())
        } else {
            Turn::Rest((!is_rested).then_some(rested_at))
        }
    })
}
