//! The browser's storage. It cannot be waited for, so this is a copy that the script keeps up to date, and a write
//! is only begun.

use super::messages::Said;
use super::wire::{now, say};
use parking_lot::Mutex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;
use tables::FileError;
use ui::host::{Moment, Stamp, Stored};

/// A file in storage, which was so old at that moment.
struct Kept {
    bytes: Arc<[u8]>,
    stamp: u64,
    age: Duration,
    at: Moment,
}

/// The writes to one file.
#[derive(Default)]
struct Writes {
    under_way: usize,
    /// Of the last that ended.
    failure: Option<Failure>,
}

/// Why the browser did not take a write.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    Full,
    Refused,
    Unanswered,
}

static KEPT: Mutex<BTreeMap<String, Kept>> = Mutex::new(BTreeMap::new());
static WRITES: Mutex<BTreeMap<String, Writes>> = Mutex::new(BTreeMap::new());

pub fn note_kept(name: String, bytes: &[u8], stamp: u64, age: Duration) {
    KEPT.lock().insert(name, Kept { bytes: bytes.into(), stamp, age, at: now() });
}

pub fn note_removed(name: &str) {
    KEPT.lock().remove(name);
}

pub fn note_outcome(name: &str, failure: Option<Failure>) {
    if let Some(writes) = WRITES.lock().get_mut(name) {
        *writes = Writes { under_way: writes.under_way.saturating_sub(1), failure };
    }
}

pub fn list() -> Vec<Stored> {
    let stored = |(name, kept): (&String, &Kept)| Stored {
        name: name.clone(),
        age: kept.age + (now() - kept.at),
        stamp: Stamp(kept.stamp.into()),
    };
    KEPT.lock().iter().map(stored).collect()
}

pub fn read(name: &str) -> Option<Arc<[u8]>> {
    KEPT.lock().get(name).map(|kept| Arc::clone(&kept.bytes))
}

pub fn write(name: &str, bytes: &[u8]) {
    WRITES.lock().entry(name.to_owned()).or_default().under_way += 1;
    say(&Said::Store { name }, bytes);
}

pub fn outcome(name: &str) -> Poll<Result<(), FileError>> {
    let sentence = match WRITES.lock().get(name) {
        Some(Writes { under_way: 1.., .. }) => return Poll::Pending,
        None | Some(Writes { failure: None, .. }) => return Poll::Ready(Ok(())),
        Some(Writes { failure: Some(Failure::Full), .. }) => "The browser's storage is full.",
        Some(Writes { failure: Some(Failure::Refused), .. }) => "The browser refuses to store it.",
        Some(Writes { failure: Some(Failure::Unanswered), .. }) => "The browser's storage does not answer.",
    };
    Poll::Ready(Err(FileError { sentence: sentence.to_owned(), bad_input: false }))
}

/// The script checks the stamp again, since another tab's write may not have been heard of yet.
pub fn discard(name: &str, stamp: Stamp) {
    let seen = KEPT.lock().get(name).map(|kept| kept.stamp);
    if let Some(stamp) = seen.filter(|&seen| Stamp(seen.into()) == stamp) {
        note_removed(name);
        say(&Said::Discard { name, stamp }, &[]);
    }
}
