//! Reading the file for a setting, with a preview if that was not plain.

use crate::host::{Derived, Host};
use crate::widgets::{self, Verdict};
use engine::Refusal;
use engine::settings::{FileKind, Lines};
use std::sync::Arc;
use std::task::Poll;
use tables::{File, FileError, Preview};

/// A file that has been picked, and has yet to be used or given up.
pub struct Loading {
    pub purpose: String,
    title: String,
    kind: FileKind,
    file: Arc<dyn File>,
    /// The user's choice, once they have made one.
    column: Option<String>,
    preview: Derived<Option<String>, Result<Preview, FileError>>,
}

impl Loading {
    pub fn new(purpose: String, title: String, kind: FileKind, file: Arc<dyn File>) -> Self {
        Self { purpose, title, kind, file, column: None, preview: Derived::default() }
    }

    /// What to say while it is being read.
    pub fn wait(&self) -> Option<String> {
        self.preview.is_behind().then(|| format!("Reading {}…", self.file.name()))
    }

    /// Ends with what the file holds or why it is refused, or with none if the user gave up.
    pub fn ui(&mut self, ctx: &egui::Context, host: &dyn Host) -> Poll<Option<Result<Lines, Refusal>>> {
        self.preview.keep_up(ctx, host, self.column.clone(), || {
            let (kind, file, column) = (self.kind, Arc::clone(&self.file), self.column.clone());
            move || kind.preview(&*file, column.as_deref())
        });
        let refused = |error: &FileError| Refusal::new(error.sentence.clone());
        let preview = match self.preview.latest() {
            Some(Ok(preview)) => preview,
            Some(Err(error)) => return Poll::Ready(Some(Err(refused(error)))),
            None if self.preview.is_behind() => return Poll::Pending,
            None => {
                return Poll::Ready(Some(Err(refused(&FileError::content(
                    self.file.name(),
                    "could not be read",
                )))));
            }
        };
        let lines = || preview.lines.as_deref().map(Lines::from).map_err(refused);
        let is_settled =
            if preview.lines.is_ok() { preview.reading.note().is_none() } else { preview.columns.is_empty() };
        if is_settled && self.column.is_none() {
            return Poll::Ready(Some(lines()));
        }
        let outcome = preview.lines.as_ref().map(|_| &*preview.summary).map_err(|error| &*error.sentence);
        let pick = |ui: &mut egui::Ui| self.column = choose(ui, preview, self.kind).or(self.column.take());
        match widgets::file_preview(ctx, &self.title, preview.reading.note(), outcome, pick) {
            Some(Verdict::Use) if !self.preview.is_behind() => Poll::Ready(Some(lines())),
            Some(Verdict::Cancel) => Poll::Ready(None),
            _ => Poll::Pending,
        }
    }
}

/// The columns, and the choice that a click on one makes.
fn choose(ui: &mut egui::Ui, preview: &Preview, kind: FileKind) -> Option<String> {
    if preview.columns.is_empty() {
        return None;
    }
    let takes_all = preview.chosen.is_none() && preview.lines.is_ok();
    let mut choice = None;
    ui.horizontal(|ui| {
        widgets::muted(ui, "Click the column that holds the names.");
        if matches!(kind, FileKind::Names) {
            let all = |ui: &mut egui::Ui| {
                widgets::toggle(ui, takes_all, "", "Every cell", "Take each cell as a name")
            };
            choice = widgets::from_right(ui, all).clicked().then(|| tables::names::EVERY_CELL.to_owned());
        }
    });
    let picked =
        widgets::column_picker(ui, &preview.columns, |column| takes_all || preview.chosen == Some(column));
    picked.map(|column| preview.columns[column].choice.clone()).or(choice)
}
