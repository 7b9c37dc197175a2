//! What is kept: the host's files, and work that is on its way there or could not be written.

use super::{Contents, Name};
use crate::host::{Host, Moment};
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;
use tables::FileError;

/// A piece of work that Resume offers.
#[derive(Clone)]
pub struct Entry {
    pub name: Name,
    pub age: Duration,
    store: Arc<Store>,
}

impl Entry {
    /// Its contents, which may take a while to make or to read.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let unwritten = self.store.state.lock().unwritten.iter().find(|own| own.name == self.name).cloned();
        if let Some(unwritten) = unwritten {
            return (unwritten.contents)();
        }
        let (file, mut bytes) = (self.store.host.store(&self.name.to_string()), Vec::new());
        file.ok_or(io::ErrorKind::NotFound)?.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[derive(Clone)]
struct Unwritten {
    name: Name,
    contents: Contents,
    at: Moment,
    /// The host would not take it, so it stays here.
    has_failed: bool,
}

#[derive(Default)]
struct State {
    /// Oldest first.
    unwritten: Vec<Unwritten>,
    /// The host's files, with their ages at the moment of listing.
    written: Vec<(Name, Duration)>,
    listed_at: Moment,
    /// The number of the work that each owner has open.
    open: BTreeMap<String, u64>,
    /// For resumed work that has yet to be written, the number that it went on from.
    resumed_from: BTreeMap<u64, u64>,
    failure: Option<FileError>,
}

impl State {
    fn is_open(&self, name: &Name) -> bool {
        self.open.get(&name.owner) == Some(&name.number)
    }
}

/// What the window and the writer both reach. Its lock is never held while the host works.
pub(super) struct Store {
    pub host: Arc<dyn Host>,
    state: Mutex<State>,
}

impl Store {
    pub fn new(host: Arc<dyn Host>) -> Self {
        let store = Self { host, state: Mutex::default() };
        store.list();
        store
    }

    pub fn list(&self) {
        let (files, now) = (self.host.stored().into_iter(), self.host.now());
        let written = files.filter_map(|(name, age)| Some((Name::parse(&name)?, age))).collect();
        let mut state = self.state.lock();
        (state.written, state.listed_at) = (written, now);
    }

    pub fn open(&self, name: &Name) {
        self.state.lock().open.insert(name.owner.clone(), name.number);
    }

    pub fn close(&self, owner: &str) {
        self.state.lock().open.remove(owner);
    }

    pub fn supersede(&self, old: u64, new: u64) {
        self.state.lock().resumed_from.insert(new, old);
    }

    pub fn take_in(&self, name: Name, contents: Contents) {
        let (at, mut state) = (self.host.now(), self.state.lock());
        state.unwritten.retain(|own| own.name.number != name.number);
        state.unwritten.push(Unwritten { name, contents, at, has_failed: false });
    }

    pub fn has_written(&self, name: &Name) -> bool {
        self.host.store(&name.to_string()).is_some_and(|file| file.size().is_some())
    }

    pub fn take_failure(&self) -> Option<FileError> {
        self.state.lock().failure.take()
    }

    pub fn try_again(&self) {
        self.state.lock().unwritten.iter_mut().for_each(|own| own.has_failed = false);
    }

    /// The newest form of each piece of work that is neither open nor resumed, newest first.
    pub fn entries(self: &Arc<Self>) -> Vec<Entry> {
        let (now, state) = (self.host.now(), self.state.lock());
        let unwritten =
            state.unwritten.iter().rev().map(|own| (&own.name, now.saturating_sub(own.at), own.has_failed));
        let since_listing = now.saturating_sub(state.listed_at);
        let written = state.written.iter().map(|(name, age)| (name, *age + since_listing, true));
        let mut all: Vec<_> = unwritten.chain(written).collect();
        // Work is written oldest first, so what still waits is newer than any file, whatever their dates say.
        all.sort_by_key(|&(name, age, has_had_its_turn)| {
            (has_had_its_turn, age, std::cmp::Reverse(name.number))
        });
        let mut seen = BTreeSet::new();
        all.retain(|(name, ..)| {
            let is_resumed = state.resumed_from.values().any(|&old| old == name.number);
            !state.is_open(name) && !is_resumed && seen.insert((&name.owner, name.number))
        });
        all.into_iter()
            .map(|(name, age, _)| Entry { name: name.clone(), age, store: Arc::clone(self) })
            .collect()
    }

    /// Writes the work that has waited longest, and tells whether there was any. Open work needs `is_rested`.
    pub fn write_one(self: &Arc<Self>, is_rested: bool) -> bool {
        let state = self.state.lock();
        let is_due = |own: &&Unwritten| !own.has_failed && (is_rested || !state.is_open(&own.name));
        let Some(Unwritten { name, contents, .. }) = state.unwritten.iter().find(is_due).cloned() else {
            return false;
        };
        drop(state);
        let bytes = contents().map_err(|error| FileError::writing(&name, &error));
        let file = self.host.store(&name.to_string());
        let outcome = file.map(|file| file.write(bytes.as_ref().map_err(Clone::clone)?));
        let is_taken = |own: &Unwritten| Arc::ptr_eq(&own.contents, &contents);
        if let Some(Ok(())) = outcome {
            self.remove_earlier_forms(&name);
            self.state.lock().unwritten.retain(|own| !is_taken(own));
        } else {
            let mut state = self.state.lock();
            state.failure = outcome.and_then(Result::err);
            if let Some(own) = state.unwritten.iter_mut().find(|own| is_taken(own)) {
                own.has_failed = true;
                // The bytes take far less memory than a run with its keyframes.
                bytes.into_iter().for_each(|bytes| own.contents = Arc::new(move || Ok(bytes.clone())));
            }
        }
        self.remove_surplus();
        true
    }

    /// Removes what the file `name` has made needless: its work at a lesser worth, and what that went on from.
    fn remove_earlier_forms(&self, name: &Name) {
        self.list();
        let mut state = self.state.lock();
        let line: Vec<u64> =
            std::iter::successors(Some(name.number), |new| state.resumed_from.get(new).copied()).collect();
        state.unwritten.retain(|own| !line[1..].contains(&own.name.number));
        let is_earlier =
            |other: &&Name| *other != name && other.owner == name.owner && line.contains(&other.number);
        let earlier: Vec<Name> =
            state.written.iter().map(|(other, _)| other).filter(is_earlier).cloned().collect();
        drop(state);
        earlier.iter().for_each(|name| self.remove(name));
        self.state.lock().resumed_from.retain(|new, _| !line.contains(new));
    }

    fn remove_surplus(self: &Arc<Self>) {
        let mut counts = BTreeMap::new();
        for Entry { name, .. } in self.entries() {
            let count = counts.entry((name.owner.clone(), name.worth)).or_insert(0);
            *count += 1;
            if *count > name.worth.most_kept() {
                self.state.lock().unwritten.retain(|own| own.name != name);
                self.remove(&name);
            }
        }
    }

    fn remove(&self, name: &Name) {
        self.host.discard(&name.to_string());
        self.state.lock().written.retain(|(own, _)| own != name);
    }
}
