//! Carries out on the host's files what the ledger decides.

use super::ledger::{Failure, Ledger, Unwritten, Version};
use super::{Contents, Name};
use crate::host::{Host, Moment, Stamp, Stored};
use parking_lot::Mutex;
use std::io::{self, Read};
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::time::Duration;
use tables::FileError;

/// A write that failed is tried again after this long.
const RETRY: Duration = Duration::from_secs(5);

/// A piece of work that Resume offers.
#[derive(Clone)]
pub struct Entry {
    pub name: Name,
    pub age: Duration,
    pub(super) stamp: Option<Stamp>,
    store: Arc<Store>,
}

impl Entry {
    /// Its contents, which may take a while to make or to read.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let unwritten = self.store.ledger.lock().unwritten.iter().find(|own| own.name == self.name).cloned();
        if let Some(unwritten) = unwritten {
            return (unwritten.contents)();
        }
        let (file, mut bytes) = (self.store.host.store(&self.name.to_string()), Vec::new());
        file.ok_or(io::ErrorKind::NotFound)?.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// What the window and the writer both reach. Its lock is never held while the host works.
pub(super) struct Store {
    pub host: Arc<dyn Host>,
    pub ledger: Mutex<Ledger>,
    /// It may be at rest when there is something to say.
    pub window: OnceLock<egui::Context>,
}

impl Store {
    pub fn new(host: Arc<dyn Host>) -> Self {
        let store = Self { host, ledger: Mutex::default(), window: OnceLock::new() };
        store.list();
        store
    }

    pub fn list(&self) {
        let ours = |Stored { name, age, stamp }| {
            Some(Version { name: Name::parse(&name)?, age, stamp: Some(stamp) })
        };
        let (written, now) = (self.host.stored().into_iter().filter_map(ours).collect(), self.host.now());
        self.ledger.lock().see(written, now);
    }

    pub fn take_in(&self, name: Name, contents: Contents) {
        let (at, mut ledger) = (self.host.now(), self.ledger.lock());
        ledger.unwanted.remove(&name.number);
        ledger.unwritten.retain(|own| own.name.number != name.number);
        ledger.unwritten.push(Unwritten { name, contents, at, is_restored: false });
    }

    pub fn has_written(&self, name: &Name) -> bool {
        self.host.store(&name.to_string()).is_some_and(|file| file.size().is_some())
    }

    pub fn try_again(&self) {
        self.ledger.lock().failures.values_mut().for_each(|failure| failure.again_at = Moment::ZERO);
    }

    pub fn entries(self: &Arc<Self>) -> Vec<Entry> {
        let (now, ledger) = (self.host.now(), self.ledger.lock());
        let entry = |Version { name, age, stamp }| Entry { name, age, stamp, store: Arc::clone(self) };
        ledger.offered(now).into_iter().map(entry).collect()
    }

    /// Writes the work that has waited longest of all that was due at `now`, and tells whether there was any.
    pub fn write_one(&self, now: Moment, rested_at: Moment) -> bool {
        let mut ledger = self.ledger.lock();
        let Some(work) = ledger.waiting(rested_at).find(|&(_, due)| due <= now).map(|(work, _)| work.clone())
        else {
            return false;
        };
        ledger.sent.retain(|own| own.name != work.name);
        ledger.sent.push(work.clone());
        drop(ledger);
        let name = work.name.to_string();
        let bytes = (work.contents)().map_err(|error| FileError::writing(&name, &error));
        match self.host.store(&name).map(|file| file.write(bytes.as_ref().map_err(Clone::clone)?)) {
            Some(Ok(())) => self.settle(),
            outcome => {
                self.fail(&work, outcome.and_then(Result::err));
                // The bytes take far less memory than a run with its keyframes.
                if let Some((own, bytes)) =
                    self.ledger.lock().unwritten.iter_mut().find(|own| own.is(&work)).zip(bytes.ok())
                {
                    own.contents = Arc::new(move || Ok(bytes.clone()));
                }
            }
        }
        true
    }

    /// Follows up each write whose outcome the host knows by now.
    pub fn settle(&self) {
        let sent = self.ledger.lock().sent.clone();
        for work in sent {
            match self.host.outcome_of_storing(&work.name.to_string()) {
                Poll::Ready(Ok(())) => self.succeed(&work),
                Poll::Ready(Err(cause)) => self.fail(&work, Some(cause)),
                Poll::Pending => {}
            }
        }
    }

    /// Removes all such work for good, even if it is being written.
    pub fn remove(&self, is_removed: impl Fn(&Name) -> bool) {
        let mut ledger = self.ledger.lock();
        let sent = ledger.sent.iter().filter(|own| is_removed(&own.name));
        let numbers: Vec<u64> = sent.map(|own| own.name.number).collect();
        ledger.unwanted.extend(numbers);
        ledger.drop_unwritten(|own| is_removed(&own.name));
        drop(ledger);
        self.discard(is_removed);
    }

    fn discard(&self, is_discarded: impl Fn(&Name) -> bool) {
        let files: Vec<_> =
            self.ledger.lock().written.extract_if(.., |own| is_discarded(&own.name)).collect();
        for Version { name, stamp, .. } in files {
            stamp.into_iter().for_each(|stamp| self.host.discard(&name.to_string(), stamp));
        }
    }

    /// Only now that the work is safe does anything go: its earlier forms, and what it pushes out.
    fn succeed(&self, work: &Unwritten) {
        self.list();
        let (name, mut ledger) = (&work.name, self.ledger.lock());
        ledger.sent.retain(|own| !own.is(work));
        let is_news = ledger.failures.remove(&name.number).is_some() || !ledger.is_open(name);
        ledger.drop_unwritten(|own| own.is(work));
        let (sources, is_unwanted) = (ledger.take_sources(name.number), ledger.unwanted.remove(&name.number));
        drop(ledger);
        self.discard(|other| other.is_same_work(name) && (other.importance < name.importance || is_unwanted));
        self.remove(|other| sources.iter().any(|source| source.is_same_work(other)));
        // Windows would otherwise push out one another's open work in turn, for ever.
        if !work.is_restored {
            self.remove_surplus();
        }
        self.window.get().filter(|_| is_news).into_iter().for_each(egui::Context::request_repaint);
    }

    fn fail(&self, work: &Unwritten, cause: Option<FileError>) {
        let again_at = if cause.is_some() { self.host.now() + RETRY } else { Moment::MAX };
        let (number, mut ledger) = (work.name.number, self.ledger.lock());
        ledger.sent.retain(|own| !own.is(work));
        let is_news = ledger.is_unwritten(number)
            && ledger.failures.insert(number, Failure { cause, again_at }).is_none();
        drop(ledger);
        self.remove_surplus();
        self.window.get().filter(|_| is_news).into_iter().for_each(egui::Context::request_repaint);
    }

    fn remove_surplus(&self) {
        let (now, mut ledger) = (self.host.now(), self.ledger.lock());
        let (files, unwritten): (Vec<_>, Vec<_>) =
            ledger.surplus(now).into_iter().partition(|own| own.stamp.is_some());
        ledger.drop_unwritten(|work| unwritten.iter().any(|own| own.name == work.name));
        drop(ledger);
        self.discard(|name| files.iter().any(|own| own.name.is_same_work(name)));
    }
}
