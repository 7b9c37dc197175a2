//! Keeps the user's work: what is open, in case the program ends, and what was replaced, for Resume.
//!
//! Each piece of work has a file of its own in the host's store, which only one window ever writes. A file is
//! removed only once the host has vouched for the one that takes its place, and only if it is still as it was seen.

mod ledger;
mod name;
mod store;
#[cfg(test)]
mod tests;

pub use name::{Attempt, Holder, Importance, Name};
pub use store::Entry;

use crate::host::{Cores, Host, Job, Moment, Turn};
use ledger::Version;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use store::Store;
use tables::FileError;

/// How often work that keeps changing is handed to the writer.
const HAND_OVER: Duration = Duration::from_secs(1);
/// Between two saves of what is open, the writer rests at least this long, and so many times what a save took.
const LEAST_REST: Duration = Duration::from_secs(3);
const REST_RATIO: u32 = 30;
/// The outcome of a write is asked for this often.
const GLANCE: Duration = Duration::from_millis(100);

/// Tells one piece of work from all others in this program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub importance: Importance,
    /// Changes whenever its contents do.
    pub revision: u64,
}

/// Makes the bytes of a piece of work, in the background.
pub type Contents = Arc<dyn Fn() -> std::io::Result<Vec<u8>> + Send + Sync>;

/// What the user should hear of.
#[derive(Debug, PartialEq)]
pub enum News {
    /// The first changed work to be replaced is safe. It is this owner's.
    PutAway(String),
    /// Writes have begun to fail, and are being tried again.
    Failing(FileError),
    Recovered,
    /// The writer panicked, and said this.
    Fault(String),
}

/// The window's end of the store and its writer.
pub struct Keeper {
    store: Arc<Store>,
    writer: Option<Job<()>>,
    /// Sets this window's files apart from those of any other.
    window: u64,
    /// What each owner last handed over, and when.
    handed: BTreeMap<&'static str, (Work, Moment)>,
    /// Whose each owner's new work is.
    assigned: BTreeMap<&'static str, Holder>,
    /// Work stays with its first holder.
    holders: BTreeMap<WorkId, Holder>,
    has_own_work: bool,
    was_failing: bool,
    /// The first changed work to be put away, until that has been told.
    first_put_away: Option<Name>,
    has_put_away: bool,
}

impl Keeper {
    pub fn new(host: &Arc<dyn Host>) -> Self {
        let store = Arc::new(Store::new(Arc::clone(host)));
        Self {
            window: draw_number(&**host),
            writer: Some(start_writer(Arc::clone(&store))),
            store,
            handed: BTreeMap::new(),
            assigned: BTreeMap::new(),
            holders: BTreeMap::new(),
            has_own_work: false,
            was_failing: false,
            first_put_away: None,
            has_put_away: false,
        }
    }

    /// A holder for a student who is about to begin a lesson.
    pub fn new_student(&self) -> Holder {
        Holder::Student(Attempt(draw_number(&*self.store.host)))
    }

    /// Says whose this owner's new work is from now on.
    pub fn assign(&mut self, owner: &'static str, holder: Holder) {
        self.assigned.insert(owner, holder);
    }

    pub fn assigned(&self, owner: &str) -> Holder {
        self.assigned.get(owner).copied().unwrap_or_default()
    }

    /// Work that has not been handed over is anyone's.
    pub fn holder_of(&self, id: WorkId) -> Holder {
        self.holders.get(&id).copied().unwrap_or_default()
    }

    /// Call it each frame with what a tab has open. Work that `is_changing` by itself waits its turn.
    pub fn note(&mut self, work: Work, is_changing: bool, contents: impl FnOnce() -> Contents) {
        let (now, last) = (self.store.host.now(), self.handed.get(work.owner));
        let can_wait = |&(last, at): &(Work, Moment)| {
            last == work
                || (is_changing
                    && (last.id, last.importance) == (work.id, work.importance)
                    && now < at + HAND_OVER)
        };
        if !last.is_some_and(can_wait) {
            self.handed.insert(work.owner, (work, now));
            let (name, contents) = (self.name(work), contents());
            let open = (name.clone(), Arc::clone(&contents));
            self.store.ledger.lock().open.insert(work.owner.to_owned(), open);
            self.store.take_in(name, contents);
            self.wake_writer();
        }
    }

    /// Takes work that is no longer open.
    pub fn put_away(&mut self, work: Work, contents: Contents) {
        let name = self.name(work);
        // Another window may have removed its file.
        if self.handed.get(work.owner).is_none_or(|(last, _)| *last != work) || !self.store.has_written(&name)
        {
            self.store.take_in(name.clone(), contents);
        }
        self.let_go(work.owner);
        self.wake_writer();
        if (name.importance, name.holder) == (Importance::Changed, Holder::Anyone)
            && !std::mem::replace(&mut self.has_put_away, true)
        {
            self.first_put_away = Some(name);
        }
    }

    /// Says that an owner has nothing open. What it last handed over is kept.
    pub fn let_go(&mut self, owner: &str) {
        if self.handed.remove(owner).is_some() {
            self.store.ledger.lock().open.remove(owner);
            self.wake_writer();
        }
    }

    /// Says that the work `id` goes on from `entry`, and takes its place once it has been written.
    pub fn go_on_from(&mut self, Entry { name, age, stamp, .. }: &Entry, id: WorkId) {
        self.holders.entry(id).or_insert(name.holder);
        let source = Version { name: name.clone(), age: *age, stamp: *stamp };
        self.store.ledger.lock().sources.insert(self.number(id), source);
        self.wake_writer();
    }

    /// As [`Keeper::go_on_from`], with what an owner has open for the source.
    pub fn carry_over(&mut self, owner: &str, id: WorkId) {
        let mut ledger = self.store.ledger.lock();
        if let Some((name, _)) = ledger.open.get(owner).cloned() {
            ledger.sources.insert(self.number(id), Version { name, age: Duration::ZERO, stamp: None });
        }
        drop(ledger);
        self.let_go(owner);
    }

    /// Removes this entry for good.
    pub fn remove(&self, entry: &Entry) {
        self.store.remove(|name| name.is_same_work(&entry.name));
    }

    /// Removes all of a student's work for good, with any file that it went on from. None of it may be open.
    pub fn remove_all(&self, attempt: Attempt) {
        self.store.list();
        let (holder, mut ledger) = (Holder::Student(attempt), self.store.ledger.lock());
        let own = self.holders.iter().filter(|(_, own)| **own == holder);
        let sources: Vec<Name> = own.flat_map(|(&id, _)| ledger.take_sources(self.number(id))).collect();
        drop(ledger);
        self.store.remove(|name| name.holder == holder || sources.contains(name));
    }

    /// All that is kept and not open, newest first.
    pub fn entries(&self) -> Vec<Entry> {
        self.store.entries()
    }

    /// Whether the user has done more than watch in this window.
    pub fn has_own_work(&self) -> bool {
        self.has_own_work
    }

    /// Finds what other windows have kept or removed since we last wrote.
    pub fn look_again(&self) {
        self.store.list();
        self.wake_writer();
    }

    /// Why some work is not in the store, for as long as that lasts.
    pub fn trouble(&self) -> Option<FileError> {
        self.store.ledger.lock().failures.values().find_map(|failure| failure.cause.clone())
    }

    /// Call it each frame.
    pub fn take_news(&mut self, ctx: &egui::Context) -> Option<News> {
        self.store.window.get_or_init(|| ctx.clone());
        if let Some(Err(fault)) = self.writer.as_ref().and_then(Job::take_outcome) {
            self.writer = None;
            return Some(News::Fault(fault));
        }
        let trouble = self.trouble();
        if std::mem::replace(&mut self.was_failing, trouble.is_some()) != self.was_failing {
            return Some(trouble.map_or(News::Recovered, News::Failing));
        }
        let is_safe =
            |name: &mut Name| !self.was_failing && !self.store.ledger.lock().is_unwritten(name.number);
        self.first_put_away.take_if(is_safe).map(|name| News::PutAway(name.owner))
    }

    /// Writes what is waiting now, for a window that may end with no more warning.
    pub fn flush(&self) {
        self.store.list();
        self.store.try_again();
        let now = self.store.host.now();
        while self.store.write_one(now, Moment::ZERO) {}
        self.wake_writer();
    }

    /// Writes what is still waiting.
    pub fn close(&mut self) {
        self.writer.take().map(|writer| writer.finish(&*self.store.host));
        self.flush();
    }

    fn wake_writer(&self) {
        self.writer.iter().for_each(Job::wake);
    }

    fn number(&self, id: WorkId) -> u64 {
        self.window.wrapping_add(id.0)
    }

    /// The name under which work is about to be kept.
    fn name(&mut self, Work { owner, ending, id, importance, .. }: Work) -> Name {
        if importance > Importance::Watched && !std::mem::replace(&mut self.has_own_work, true) {
            self.store.host.ask_to_persist();
        }
        let assigned = self.assigned(owner);
        let holder = *self.holders.entry(id).or_insert(assigned);
        Name {
            owner: owner.to_owned(),
            importance,
            holder,
            number: self.number(id),
            ending: ending.to_owned(),
        }
    }
}

fn draw_number(host: &dyn Host) -> u64 {
    host.draw_seed().0 << 32 | host.draw_seed().0
}

/// Each turn writes one file: at once if its work was replaced, and else after a rest.
fn start_writer(store: Arc<Store>) -> Job<()> {
    let host = Arc::clone(&store.host);
    let mut rested_at = host.now() + LEAST_REST;
    Job::start(&*host, Cores::One, move |progress| {
        if progress.is_cancelled() {
            return Turn::Done(());
        }
        store.settle();
        let began = store.host.now();
        if store.write_one(began, rested_at) {
            let now = store.host.now();
            rested_at = now + LEAST_REST.max((now - began) * REST_RATIO);
            return Turn::Again;
        }
        let ledger = store.ledger.lock();
        let glance = (!ledger.sent.is_empty()).then_some(began + GLANCE);
        let due = ledger.waiting(rested_at).map(|(_, due)| due).filter(|&due| due < Moment::MAX);
        Turn::Rest(due.chain(glance).min())
    })
}
