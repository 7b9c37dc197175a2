//! Recovery saves: written in the background as the worlds change, and offered next time.
//!
//! Each window writes files of its own, so two at once never overwrite each other, and opening
//! Wildgrid again does not replace what it has yet to offer.

use crate::scene::{AnyRun, AnySession, Scenes};
use engine::save;
use engine::words::counted;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tables::FileError;
use ui::host::{Cores, Host, Job, Moment, Turn};

/// How often a running world is handed to the writer.
const HAND_OVER: Duration = Duration::from_secs(1);
/// The writer rests at least this long between saves, and so many times what a save took.
const LEAST_REST: Duration = Duration::from_secs(3);
const REST_RATIO: u32 = 30;
/// So many saves of each scene are kept from earlier windows.
const KEPT_A_SCENE: usize = 3;

/// A recovery save from an earlier window.
#[derive(Clone)]
pub struct EarlierSave {
    pub name: String,
    tab: &'static str,
    age: Duration,
}

impl EarlierSave {
    /// "Ocean, 5 minutes ago".
    pub fn describe(&self) -> String {
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
        let unit = units.into_iter().find(|&(seconds, _)| self.age.as_secs() >= seconds);
        let age =
            unit.map_or("moments".to_owned(), |(seconds, name)| counted(self.age.as_secs() / seconds, name));
        format!("{}, {age} ago", self.tab)
    }
}

/// What passes between the window and the writer.
#[derive(Default)]
struct Outbox {
    /// The newest run of each scene.
    runs: BTreeMap<&'static str, Box<dyn AnyRun>>,
    failure: Option<FileError>,
}

/// The window's end of the writer.
pub struct Recovery {
    host: Arc<dyn Host>,
    offered: Vec<EarlierSave>,
    outbox: Arc<Mutex<Outbox>>,
    writer: Option<Job<()>>,
    has_complained: bool,
    /// For each tab, the revision last handed over, and when.
    noted: BTreeMap<usize, (u64, Moment)>,
}

impl Recovery {
    pub fn new(host: &Arc<dyn Host>, scenes: Scenes) -> Self {
        let (outbox, offered) = (Arc::default(), earlier(&**host, scenes));
        let writer = Some(start_writer(Arc::clone(host), Arc::clone(&outbox)));
        Self {
            host: Arc::clone(host),
            offered,
            outbox,
            writer,
            has_complained: false,
            noted: BTreeMap::new(),
        }
    }

    pub fn offered(&self) -> &[EarlierSave] {
        &self.offered
    }

    pub fn withdraw(&mut self, which: impl Fn(&EarlierSave) -> bool) {
        self.offered.retain(|save| !which(save));
    }

    /// Hands a tab's run over if it has changed. A running one waits its turn unless `at_once`.
    pub fn note(&mut self, slot: usize, session: &dyn AnySession, at_once: bool) {
        let now = self.host.now();
        let due = self.noted.get(&slot).is_none_or(|&(revision, at)| {
            revision != session.revision() && (at_once || !session.is_busy() || now >= at + HAND_OVER)
        });
        if due && session.is_touched() {
            self.noted.insert(slot, (session.revision(), now));
            let run = session.snapshot();
            self.outbox.lock().runs.insert(run.scene(), run);
            self.writer.iter().for_each(Job::wake);
        }
    }

    /// The tab has another run now, whose revisions start again.
    pub fn forget(&mut self, slot: usize) {
        self.noted.remove(&slot);
    }

    /// The first failure to write, once.
    pub fn take_failure(&mut self) -> Result<(), String> {
        let failure =
            self.outbox.lock().failure.take().filter(|_| !std::mem::replace(&mut self.has_complained, true));
        failure.map_or(Ok(()), |error| Err(format!("No recovery save is being kept. {error}")))
    }

    /// Writes what is still waiting.
    pub fn close(&mut self) {
        self.writer.take().map(|writer| writer.finish(&*self.host));
    }
}

/// The writer saves what is in the `outbox` after each rest, and once more when it is cancelled.
fn start_writer(host: Arc<dyn Host>, outbox: Arc<Mutex<Outbox>>) -> Job<()> {
    let (window, mut rested_at) = (host.draw_seed().0 << 32 | host.draw_seed().0, host.now() + LEAST_REST);
    Job::start(&*host.clone(), Cores::One, move |progress| {
        let (began, is_last) = (host.now(), progress.is_cancelled());
        if began < rested_at && !is_last {
            return Turn::Rest(Some(rested_at));
        }
        let runs = std::mem::take(&mut outbox.lock().runs);
        for (scene, run) in runs {
            let file = host.store(&format!("{scene}-{window:016x}.{}", save::EXTENSION));
            let failure = file.and_then(|file| run.save(&*file).err());
            outbox.lock().failure = failure;
            rested_at = host.now() + LEAST_REST.max((host.now() - began) * REST_RATIO);
        }
        if is_last { Turn::Done(()) } else { Turn::Rest(None) }
    })
}

/// The saves of earlier windows, newest first. Older ones than these are deleted.
fn earlier(host: &dyn Host, scenes: Scenes) -> Vec<EarlierSave> {
    let (mut stored, mut found) = (host.stored(), Vec::<EarlierSave>::new());
    stored.sort_by_key(|&(_, age)| age);
    for (name, age) in stored {
        let parts = name.strip_suffix(".wildgrid").and_then(|stem| stem.split_once('-'));
        let Some(Ok(scene)) =
            parts.filter(|(_, window)| window.len() == 16).map(|(scene, _)| scenes.find(scene))
        else {
            continue;
        };
        if found.iter().filter(|save| save.tab == scene.label.name).count() < KEPT_A_SCENE {
            found.push(EarlierSave { name, tab: scene.label.name, age });
        } else {
            host.discard(&name);
        }
    }
    found
}
