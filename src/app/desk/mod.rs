//! What the shell lends to every tab: notices, file dialogs, background writing, and a way to
//! open a run.

mod dialog;
mod notices;

use crate::files::FileError;
use crate::files::launch::Launch;
use dialog::Dialog;
use notices::Notices;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

type Writer = Box<dyn FnOnce(&Path) -> Result<(), FileError> + Send>;

/// A file that the user can have written. The writing is done off the drawing thread.
pub struct Export {
    pub label: &'static str,
    pub tip: &'static str,
    /// The name to suggest. Its ending is added to a name that has none.
    pub file_name: String,
    pub write: Writer,
}

impl Export {
    pub fn new(
        label: &'static str,
        tip: &'static str,
        file_name: String,
        write: impl FnOnce(&Path) -> Result<(), FileError> + Send + 'static,
    ) -> Self {
        Self { label, tip, file_name, write: Box::new(write) }
    }
}

/// A file on its way to disk.
struct Writing {
    path: PathBuf,
    thread: JoinHandle<Result<(), FileError>>,
}

/// The shared services.
#[derive(Default)]
pub struct Desk {
    /// Where the cup's results go, to be tried in turn.
    pub results_folders: Vec<PathBuf>,
    notices: Notices,
    dialog: Dialog,
    writing: Vec<Writing>,
    launch: Option<Launch>,
}

impl Desk {
    pub fn new(results_folders: Vec<PathBuf>) -> Self {
        Self { results_folders, ..Self::default() }
    }

    /// Says something in passing.
    pub fn tell(&mut self, sentence: impl ToString) {
        self.notices.post(sentence.to_string(), false);
    }

    /// Shows a failure that has no field to stand beside, and passes a success on.
    pub fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|failure| self.notices.post(failure.to_string(), true)).ok()
    }

    /// Asks for a file to read. The answer comes from [`Desk::take_opened`] with the same `purpose`.
    pub fn ask_to_open(&mut self, purpose: &'static str, title: &str) {
        self.dialog.open(purpose, title);
    }

    pub fn take_opened(&mut self, purpose: &str) -> Option<PathBuf> {
        self.dialog.take_opened(purpose)
    }

    /// Asks where to write, writes, and says how it went.
    pub fn export(&mut self, export: Export) {
        self.dialog.save(export);
    }

    /// Shows a run in its scene's tab, in place of the one there.
    pub fn watch(&mut self, launch: Launch) {
        self.launch = Some(launch);
    }

    pub(super) fn take_launch(&mut self) -> Option<Launch> {
        self.launch.take()
    }

    pub(super) fn has_dialog(&self) -> bool {
        self.dialog.is_open()
    }

    #[cfg(test)]
    pub(super) fn dismiss_dialog(&mut self) {
        self.dialog = Dialog::default();
    }

    pub(super) fn is_writing(&self) -> bool {
        !self.writing.is_empty()
    }

    /// Draws the dialog and the notices over everything else.
    pub(super) fn ui(&mut self, ctx: &egui::Context) {
        if let Some((path, write)) = self.dialog.ui(ctx) {
            let target = path.clone();
            self.writing.push(Writing { path, thread: std::thread::spawn(move || write(&target)) });
        }
        while let Some(index) = self.writing.iter().position(|writing| writing.thread.is_finished()) {
            let writing = self.writing.remove(index);
            self.finish(writing);
        }
        let under_way = self.writing.first().map(|writing| format!("Writing {}…", writing.path.display()));
        self.notices.ui(ctx, under_way);
    }

    /// Waits for files that are still being written, before the program ends.
    pub(super) fn close(&mut self) {
        std::mem::take(&mut self.writing).into_iter().for_each(|writing| self.finish(writing));
    }

    fn finish(&mut self, Writing { path, thread }: Writing) {
        let outcome =
            thread.join().unwrap_or_else(|_| Err(FileError::content(&path, "could not be finished")));
        if self.report(outcome).is_some() {
            self.tell(format!("Wrote {}", path.display()));
        }
    }
}
