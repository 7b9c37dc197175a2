//! Watches worlds being changed and replaced, so as to hold Resume to its promise.

use super::Sighting;
use crate::shell::Shell;
use engine::Seed;
use engine::run::Memory;
use engine::save::Save;
use std::collections::BTreeMap;
use ui::keeper::Importance;
use worlds::AnyRun;

/// What tells one changed world from another.
type Likeness = (Seed, Vec<String>);

fn likeness(run: &dyn AnyRun) -> Likeness {
    (run.seed(), run.changes())
}

/// What has been seen in one tab.
#[derive(Default)]
struct Record {
    /// The world on show, and whether the user has changed it.
    open: Option<(Sighting, bool)>,
    /// The changed worlds that gave way, oldest first. None for one that is owed no longer, since it came back.
    replaced: Vec<Option<Likeness>>,
}

impl Record {
    fn close(&mut self) {
        if let Some((last, true)) = self.open.take() {
            self.replaced.push((!last.is_seeking).then(|| likeness(&*last.run)));
        }
    }

    fn see(&mut self, now: Sighting) {
        let was_changed = match &self.open {
            Some((last, was_changed)) if last.id == now.id => {
                let (before, after) = (last.run.changes(), now.run.changes());
                *was_changed || (after.len() > before.len() && after.last() != last.opening.as_ref())
            }
            _ => {
                self.close();
                let arrived = Some(likeness(&*now.run));
                self.replaced.iter_mut().filter(|owed| **owed == arrived).for_each(|owed| *owed = None);
                false
            }
        };
        // The session's own word can only add to what is demanded of it.
        let is_changed = was_changed || now.importance == Some(Importance::Changed);
        self.open = Some((now, is_changed));
    }
}

#[derive(Default)]
pub struct Witness {
    tabs: BTreeMap<&'static str, Record>,
    /// What each kept file was found to hold. One that is open again is not listed, and is forgotten.
    read: BTreeMap<String, Likeness>,
    /// How often a replaced world has been looked for, and found.
    pub found: usize,
}

impl Witness {
    /// Call it after every frame.
    pub fn look(&mut self, shell: &mut Shell) {
        for session in shell.tabs.iter_mut().flatten().filter_map(|tab| tab.session()) {
            let sighting = Sighting::of(session);
            self.tabs.entry(sighting.run.scene()).or_default().see(sighting);
        }
        let listed: Vec<_> =
            shell.services.keeper.entries().iter().map(|entry| entry.name.to_string()).collect();
        self.read.retain(|name, _| listed.contains(name));
    }

    pub fn see_the_window_close(&mut self) {
        self.tabs.values_mut().for_each(Record::close);
    }

    /// Each of the latest changed worlds of each tab opens from Resume, with all its changes.
    pub fn check(&mut self, shell: &Shell) {
        for entry in
            shell.services.keeper.entries().iter().filter(|entry| self.tabs.contains_key(&*entry.name.owner))
        {
            self.read.entry(entry.name.to_string()).or_insert_with(|| {
                let save = Save::check(entry.bytes().unwrap()).unwrap();
                likeness(&*shell.scenes.unpack(&save, Memory::SERIES_ONLY).unwrap())
            });
        }
        for (scene, record) in &self.tabs {
            for owed in record.replaced.iter().rev().take(Importance::Changed.most_kept()).flatten() {
                let is_kept = self.read.iter().any(|(name, kept)| name.starts_with(scene) && kept == owed);
                assert!(is_kept, "a {scene} is lost: {owed:?}");
                self.found += 1;
            }
        }
    }
}
