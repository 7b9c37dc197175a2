//! What passes between the Class tab and the others.

use super::{Place, Shell};
use crate::built_in;
use engine::run::Memory;
use lessons_tab::class::{ClassTab, FILES, KeptClass};
use std::sync::Arc;
use tables::{File, FileError};
use worlds::{Launch, Scenes};

impl Shell {
    pub(super) fn is_for_marking(&self, file: &dyn File) -> bool {
        ClassTab::claims(file)
            || (self.current == Place::Class
                && (engine::save::is_save(file) || file.has_ending("toml") || worlds::is_table(file)))
    }

    /// Turns to the Class tab, and adds these files to it. One of them may be the lesson.
    pub(super) fn mark(&mut self, files: Vec<Arc<dyn File>>) {
        let class = self.lessons.class.get_or_insert_with(|| blank(self.scenes));
        class.add(files, self.lessons.last_written.clone(), &mut self.services);
        self.show(Place::Class);
    }

    pub(super) fn resume_class(&mut self, kept: KeptClass) {
        self.lessons.class.insert(blank(self.scenes)).restore(kept.into_marks(), &mut self.services);
        self.show(Place::Class);
    }

    /// Whether digits are the tab's own.
    pub(super) fn is_marking(&self) -> bool {
        self.current == Place::Class && self.lessons.class.as_ref().is_some_and(ClassTab::takes_digits)
    }

    /// Call it each frame, whichever tab is on show.
    pub(super) fn tend_class(&mut self, ctx: &egui::Context) {
        let files: Vec<_> = std::iter::from_fn(|| self.services.take_opened(FILES)).collect();
        if !files.is_empty() {
            self.mark(files);
            ctx.request_repaint();
        }
        let (Some(class), scenes) = (&mut self.lessons.class, self.scenes) else { return };
        if let Some(source) = class.tend(ctx, self.lessons.last_written.clone(), &mut self.services) {
            self.launch_later(&format!("Opening {}…", source.name), move || {
                let run = scenes.unpack(&source.save()?, Memory::REWINDABLE);
                run.map(Launch::paused).map_err(|clause| FileError::content(&source.name, clause))
            });
            ctx.request_repaint();
        }
    }
}

fn blank(scenes: Scenes) -> ClassTab {
    ClassTab::new(scenes, built_in::lessons().map(|own| own.text).collect())
}
