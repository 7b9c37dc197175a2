//! Recovery saves: written in the background as the worlds change, and offered next time.

use crate::app::session::AnySession;
use crate::files::FileError;
use crate::files::recovery::{Kept, Shelf};
use crate::run::AnyRun;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often a running world is handed to the writer.
const HAND_OVER: Duration = Duration::from_secs(1);
/// The writer rests at least this long between saves, and so many times what a save took.
const LEAST_REST: Duration = Duration::from_secs(3);
const REST_RATIO: u32 = 30;

/// The window's end of the writer.
pub struct Recovery {
    offered: Vec<Kept>,
    writer: Option<(Sender<AnyRun>, JoinHandle<()>)>,
    failures: Receiver<FileError>,
    /// For each tab, the revision last handed over, and when.
    noted: BTreeMap<usize, (u64, Instant)>,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let ((runs, inbox), (complaints, failures)) = (channel(), channel());
        let shelf = folder.map(Shelf::new);
        let offered = shelf.as_ref().map(Shelf::earlier).unwrap_or_default();
        let writer = shelf.map(|shelf| (runs, std::thread::spawn(move || write(&shelf, &inbox, complaints))));
        Self { offered, writer, failures, noted: BTreeMap::new() }
    }

    pub fn offered(&self) -> &[Kept] {
        &self.offered
    }

    pub fn withdraw(&mut self, which: impl Fn(&Kept) -> bool) {
        self.offered.retain(|kept| !which(kept));
    }

    /// Hands a tab's run over if it has changed. A running one waits its turn unless `at_once`.
    pub fn note(&mut self, slot: usize, session: &dyn AnySession, at_once: bool) {
        let due = self.noted.get(&slot).is_none_or(|&(revision, at)| {
            revision != session.revision() && (at_once || !session.is_busy() || at.elapsed() >= HAND_OVER)
        });
        if let Some((runs, _)) = self.writer.as_ref().filter(|_| due && session.is_touched()) {
            self.noted.insert(slot, (session.revision(), Instant::now()));
            let _ = runs.send(session.snapshot());
        }
    }

    /// The tab has another run now, whose revisions start again.
    pub fn forget(&mut self, slot: usize) {
        self.noted.remove(&slot);
    }

    /// The first failure to write, once.
    pub fn take_failure(&mut self) -> Result<(), String> {
        self.failures
            .try_recv()
            .map_or(Ok(()), |error| Err(format!("No recovery save is being kept. {error}")))
    }

    /// Writes what is still waiting.
    pub fn close(&mut self) {
        if let Some((runs, thread)) = self.writer.take() {
            drop(runs);
            let _ = thread.join();
        }
    }
}

/// The writer's life: it keeps only the newest run of each scene, and saves after each rest.
fn write(shelf: &Shelf, inbox: &Receiver<AnyRun>, complaints: Sender<FileError>) {
    let (mut complaints, mut rested_at) = (Some(complaints), Instant::now() + LEAST_REST);
    while let Ok(first) = inbox.recv() {
        let mut newest = BTreeMap::from([(first.scene(), first)]);
        let ended = loop {
            match inbox.recv_timeout(rested_at.saturating_duration_since(Instant::now())) {
                Ok(run) => drop(newest.insert(run.scene(), run)),
                Err(error) => break error == RecvTimeoutError::Disconnected,
            }
        };
        let began = Instant::now();
        for error in newest.values().filter_map(|run| shelf.keep(run).err()) {
            let _ = complaints.take().map(|complaints| complaints.send(error));
        }
        rested_at = Instant::now() + LEAST_REST.max(began.elapsed() * REST_RATIO);
        if ended {
            return;
        }
    }
}
