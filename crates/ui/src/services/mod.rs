//! What the shell lends to every tab: the host, notices, file dialogs and background writing.

mod export;
mod notices;

pub use export::Export;

use crate::host::{Cores, Dialogs, FileQuestion, Host, Job};
use notices::Notices;
use std::sync::Arc;
use std::task::Poll;
use tables::{File, FileError};

/// Why a dialog is open.
enum Asking {
    Open(String),
    Save(Export),
}

/// A file on its way out. It ends with none if it was cancelled.
struct Writing {
    name: String,
    job: Job<Option<Result<(), FileError>>>,
}

/// The shared services.
pub struct Services {
    pub host: Arc<dyn Host>,
    notices: Notices,
    dialogs: Box<dyn Dialogs>,
    asking: Option<Asking>,
    /// The last file that was chosen to be read, and for what.
    opened: Option<(String, Arc<dyn File>)>,
    writing: Vec<Writing>,
}

impl Services {
    pub fn new(host: Arc<dyn Host>, dialogs: Box<dyn Dialogs>) -> Self {
        Self { host, notices: Notices::default(), dialogs, asking: None, opened: None, writing: Vec::new() }
    }

    /// Says something in passing.
    pub fn tell(&mut self, sentence: impl ToString) {
        self.notices.post(sentence.to_string(), false, self.host.now());
    }

    /// Shows a failure that has no field to stand beside, and passes a success on.
    pub fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|failure| self.notices.post(failure.to_string(), true, self.host.now())).ok()
    }

    /// Asks for a file to read. The answer comes from [`Services::take_opened`] with the same `purpose`.
    pub fn ask_to_open(&mut self, purpose: &str, title: &str) {
        self.dialogs.ask(FileQuestion::Open { title });
        self.asking = Some(Asking::Open(purpose.to_owned()));
    }

    pub fn take_opened(&mut self, purpose: &str) -> Option<Arc<dyn File>> {
        self.opened.take_if(|(asked, _)| asked == purpose).map(|(_, file)| file)
    }

    /// Asks where to write, writes, and says how it went.
    pub fn export(&mut self, export: Export) {
        self.dialogs.ask(FileQuestion::Save { title: export.label, suggested_name: &export.file_name });
        self.asking = Some(Asking::Save(export));
    }

    pub fn has_dialog(&self) -> bool {
        self.asking.is_some()
    }

    pub fn is_writing(&self) -> bool {
        !self.writing.is_empty()
    }

    /// Draws the dialog and the notices over everything else.
    pub fn ui(&mut self, ctx: &egui::Context) {
        if let Some(Poll::Ready(answer)) = self.has_dialog().then(|| self.dialogs.answer(ctx)) {
            ctx.request_repaint();
            match self.asking.take().zip(answer) {
                Some((Asking::Open(purpose), file)) => self.opened = Some((purpose, file)),
                Some((Asking::Save(mut export), file)) => self.writing.push(Writing {
                    name: file.name(),
                    job: Job::start(&*self.host, Cores::One, move |progress| {
                        (export.write)(&*file, progress)
                    }),
                }),
                None => {}
            }
        }
        for writing in std::mem::take(&mut self.writing) {
            match writing.job.take_outcome() {
                Some(outcome) => self.conclude(&writing.name, outcome),
                None => self.writing.push(writing),
            }
        }
        let under_way =
            self.writing.first().map(|writing| (format!("Writing {}…", writing.name), &writing.job));
        self.notices.ui(ctx, self.host.now(), under_way);
    }

    /// Finishes the files that take only a moment and gives up the others, before the program ends.
    pub fn close(&mut self) {
        for Writing { name, job } in std::mem::take(&mut self.writing) {
            self.conclude(&name, job.finish(&*self.host));
        }
    }

    fn conclude(&mut self, name: &str, outcome: Result<Option<Result<(), FileError>>, String>) {
        let failed = |fault| Some(Err(FileError::content(name, format!("could not be finished: {fault}"))));
        if outcome.unwrap_or_else(failed).and_then(|written| self.report(written)).is_some() {
            self.tell(format!("Wrote {name}"));
        }
    }
}
