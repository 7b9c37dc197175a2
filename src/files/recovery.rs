//! The folder of recovery saves.
//!
//! Each window writes files of its own, so two at once never overwrite each other, and opening
//! Wildgrid again does not replace what it has yet to offer.

use super::{FileError, save};
use crate::run::AnyRun;
use crate::sim::core::Scene;
use crate::sim::core::words::{capitalised, counted};
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// So many saves of each scene are kept from earlier windows.
const KEPT_A_SCENE: usize = 3;
/// A temporary file this old was left by a window that was killed while writing.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A recovery save from an earlier window.
#[derive(Clone, Debug)]
pub struct Kept {
    pub path: PathBuf,
    scene: Scene,
    age: Duration,
}

impl Kept {
    /// "Ocean, 5 minutes ago".
    pub fn describe(&self) -> String {
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
        let unit = units.into_iter().find(|&(seconds, _)| self.age.as_secs() >= seconds);
        let age =
            unit.map_or("moments".to_owned(), |(seconds, name)| counted(self.age.as_secs() / seconds, name));
        format!("{}, {age} ago", capitalised(self.scene.word()))
    }
}

/// The folder, and this window's name within it.
pub struct Shelf {
    folder: PathBuf,
    window: u64,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, window: rand::random() }
    }

    pub fn keep(&self, run: &AnyRun) -> Result<(), FileError> {
        fs::create_dir_all(&self.folder).map_err(|error| FileError::writing(&self.folder, &error))?;
        let path = self.folder.join(format!("{}-{:016x}.{}", run.scene(), self.window, save::EXTENSION));
        crate::with_run!(run, run => save::write(run, &path))
    }

    /// The saves of earlier windows, newest first. Older ones than these are deleted.
    pub fn earlier(&self) -> Vec<Kept> {
        let mut found = Vec::new();
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let modified =
                entry.metadata().and_then(|about| about.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
            let age = modified.elapsed().unwrap_or_default();
            let ours = name.strip_suffix(".wildgrid").and_then(|stem| stem.split_once('-'));
            match ours.filter(|(_, window)| window.len() == 16).map(|(scene, _)| Scene::parse("", scene)) {
                Some(Ok(scene)) => found.push(Kept { path, scene, age }),
                _ if name.starts_with(".wildgrid-") && age > ABANDONED_AFTER => drop(fs::remove_file(path)),
                _ => {}
            }
        }
        found.sort_by_key(|kept| kept.age);
        let mut seen = [0; Scene::ALL.len()];
        found.retain(|kept| {
            seen[kept.scene as usize] += 1;
            let stays = seen[kept.scene as usize] <= KEPT_A_SCENE;
            if !stays {
                let _ = fs::remove_file(&kept.path);
            }
            stays
        });
        found
    }
}
