//! What one window knows of the store, and what follows from that: what is offered, written and removed.

use super::{Attempt, Contents, Holder, Importance, Name};
use crate::host::{Moment, Stamp};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;
use tables::FileError;

/// One form of a piece of work.
#[derive(Clone)]
pub(super) struct Version {
    pub name: Name,
    pub age: Duration,
    /// None until the host has it.
    pub stamp: Option<Stamp>,
}

/// Work that the host does not have yet.
#[derive(Clone)]
pub(super) struct Unwritten {
    pub name: Name,
    pub contents: Contents,
    pub at: Moment,
    /// It is open here, and another window has removed its file.
    pub is_restored: bool,
}

impl Unwritten {
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }
}

/// A write that did not come off.
pub(super) struct Failure {
    /// None if the host has no store at all, which it says itself.
    pub cause: Option<FileError>,
    pub again_at: Moment,
}

/// The work that is open, waiting, under way and written.
#[derive(Default)]
pub(super) struct Ledger {
    /// Oldest first.
    pub unwritten: Vec<Unwritten>,
    /// Writes that the host has begun, and has not yet vouched for.
    pub sent: Vec<Unwritten>,
    /// The numbers of work that was removed while it was being written.
    pub unwanted: BTreeSet<u64>,
    /// By the number of the work.
    pub failures: BTreeMap<u64, Failure>,
    /// The host's files, with their ages at the moment of listing.
    pub written: Vec<Version>,
    pub listed_at: Moment,
    /// What each owner has open.
    pub open: BTreeMap<String, (Name, Contents)>,
    /// By the number of work that has yet to be written, what it went on from.
    pub sources: BTreeMap<u64, Version>,
}

impl Ledger {
    pub fn is_open(&self, name: &Name) -> bool {
        self.open.get(&name.owner).is_some_and(|(open, _)| open.number == name.number)
    }

    pub fn is_unwritten(&self, number: u64) -> bool {
        self.unwritten.iter().any(|own| own.name.number == number)
    }

    pub fn drop_unwritten(&mut self, is_dropped: impl Fn(&Unwritten) -> bool) {
        self.unwritten.retain(|own| !is_dropped(own));
        self.failures.retain(|number, _| self.unwritten.iter().any(|own| own.name.number == *number));
    }

    /// Takes a fresh listing, and queues again any open work that is missing from it.
    pub fn see(&mut self, written: Vec<Version>, now: Moment) {
        (self.written, self.listed_at) = (written, now);
        for (name, contents) in self.open.values() {
            let is_safe = self.is_unwritten(name.number) || self.written.iter().any(|own| own.name == *name);
            if !is_safe && name.importance > Importance::Watched {
                let (name, contents) = (name.clone(), Arc::clone(contents));
                self.unwritten.push(Unwritten { name, contents, at: now, is_restored: true });
            }
        }
    }

    /// Each write that is waiting, oldest first, with the moment from which it may be tried. Open work waits until
    /// the writer is `rested_at`, unless it is to take the place of another file.
    pub fn waiting(&self, rested_at: Moment) -> impl Iterator<Item = (&Unwritten, Moment)> {
        let waiting = self.unwritten.iter().filter(|own| !self.sent.iter().any(|sent| sent.is(own)));
        waiting.map(move |own| {
            let number = own.name.number;
            let replaces = self.sources.contains_key(&number) && self.sent.is_empty();
            let usual = if self.is_open(&own.name) && !replaces { rested_at } else { Moment::ZERO };
            (own, self.failures.get(&number).map_or(usual, |failure| failure.again_at))
        })
    }

    /// The newest form of each piece of work that is neither open nor resumed, newest first.
    pub fn offered(&self, now: Moment) -> Vec<Version> {
        let unwritten = self.unwritten.iter().rev().map(|own| {
            let version = Version { name: own.name.clone(), age: now.saturating_sub(own.at), stamp: None };
            (self.failures.contains_key(&own.name.number), version)
        });
        let since_listing = now.saturating_sub(self.listed_at);
        let written =
            self.written.iter().map(|own| (true, Version { age: own.age + since_listing, ..own.clone() }));
        let mut all: Vec<_> = unwritten.chain(written).collect();
        // Work is written oldest first, so what still waits is newer than any file, whatever their dates say.
        all.sort_by_key(|(has_had_its_turn, own)| (*has_had_its_turn, own.age, Reverse(own.name.number)));
        let resumed: Vec<_> = (self.sources.iter())
            .filter(|&(&new, source)| self.is_unwritten(new) && self.is_as_it_was(source))
            .collect();
        let mut seen = BTreeSet::new();
        let is_offered = |Version { name, .. }: &Version| {
            let is_resumed = resumed.iter().any(|(_, source)| source.name.is_same_work(name));
            !self.is_open(name) && !is_resumed && seen.insert((name.number, name.owner.clone()))
        };
        all.into_iter().map(|(_, version)| version).filter(is_offered).collect()
    }

    /// Forgets what the work with this number went on from, and gives that: its source, that one's, and so on. It
    /// leaves out a source that its own window has changed since, for that has something of its own.
    pub fn take_sources(&mut self, mut number: u64) -> Vec<Name> {
        let mut line = Vec::new();
        while let Some(source) = self.sources.remove(&number).filter(|source| self.is_as_it_was(source)) {
            number = source.name.number;
            line.push(source.name);
        }
        line.retain(|name| !self.is_open(name));
        line
    }

    /// What has been pushed out. A file gives way only to other files, and never to work that could not be written.
    pub fn surplus(&self, now: Moment) -> Vec<Version> {
        let (mut counts, mut attempts) = (BTreeMap::new(), BTreeSet::new());
        let is_surplus = |Version { name, stamp, .. }: &Version| {
            let count = counts
                .entry((name.holder, name.importance, stamp.is_some(), name.owner.clone()))
                .or_insert(0);
            *count += 1;
            if let (Holder::Student(attempt), Some(_)) = (name.holder, stamp) {
                if attempts.len() == Attempt::MOST_KEPT && !attempts.contains(&attempt) {
                    return true;
                }
                attempts.insert(attempt);
            }
            *count > name.importance.most_kept()
        };
        self.offered(now).into_iter().filter(is_surplus).collect()
    }

    fn is_as_it_was(&self, source: &Version) -> bool {
        source.stamp.is_none()
            || self.written.iter().any(|own| own.name == source.name && own.stamp == source.stamp)
    }
}
