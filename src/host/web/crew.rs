//! Web Workers, which the script starts and ends for each errand.

use super::messages::Said;
use super::wire::say;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Poll;
use ui::host::{Crew, Post, Routine};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ErrandId(u32);

/// What has come back from an errand.
#[derive(Default)]
struct Arrived {
    reports: Vec<Vec<u8>>,
    ending: Option<Result<(), String>>,
}

/// The errands that someone still waits for.
static ERRANDS: Mutex<BTreeMap<ErrandId, Arrived>> = Mutex::new(BTreeMap::new());

pub fn take_report(errand: ErrandId, report: Vec<u8>) {
    ERRANDS.lock().entry(errand).and_modify(|arrived| arrived.reports.push(report));
}

pub fn end(errand: ErrandId, fault: Option<String>) {
    ERRANDS.lock().entry(errand).and_modify(|arrived| arrived.ending = Some(fault.map_or(Ok(()), Err)));
}

/// The page's Web Workers, by their number.
pub struct Workers(pub usize);

impl Crew for Workers {
    fn size(&self) -> usize {
        self.0
    }

    fn send(&self, routine: Routine, brief: Vec<u8>, mut parts: Vec<Vec<u8>>) -> Box<dyn Post> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let errand = ErrandId(NEXT.fetch_add(1, Ordering::Relaxed));
        ERRANDS.lock().insert(errand, Arrived::default());
        parts.insert(0, brief);
        let lengths = parts.iter().map(Vec::len).collect();
        say(&Said::Send { errand, routine: routine as usize, lengths }, &parts.concat());
        Box::new(Pigeonhole(errand))
    }
}

struct Pigeonhole(ErrandId);

impl Post for Pigeonhole {
    fn take(&mut self) -> (Vec<Vec<u8>>, Poll<Result<(), String>>) {
        let mut errands = ERRANDS.lock();
        let arrived = errands.entry(self.0).or_default();
        (std::mem::take(&mut arrived.reports), arrived.ending.clone().map_or(Poll::Pending, Poll::Ready))
    }
}

impl Drop for Pigeonhole {
    fn drop(&mut self) {
        ERRANDS.lock().remove(&self.0);
        say(&Said::Recall { errand: self.0 }, &[]);
    }
}
