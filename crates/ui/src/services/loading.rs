//! Reading the file for a setting, with a preview if that was not plain.

use super::Services;
use crate::host::{Derived, Host};
use crate::widgets::{self, Verdict};
use engine::Refusal;
use engine::settings::{FileKind, Lines};
use std::sync::Arc;
use std::task::Poll;
use tables::{Asker, File, FileError, Preview, Source, names};

/// How a file reads with a choice of sheet and column.
type Reader = Arc<dyn Fn(Option<&str>) -> Result<Preview, FileError> + Send + Sync>;

/// A file that has been picked, and has yet to be used or given up.
pub struct Loading {
    pub purpose: String,
    title: String,
    kind: FileKind,
    name: String,
    read: Reader,
    /// The user's choices, once they have made them.
    sheet: Option<String>,
    column: Option<String>,
    preview: Derived<Option<String>, Result<Preview, FileError>>,
}

impl Services {
    /// How a table reads as this `kind` of file, unless that is no table.
    pub fn preview_of(kind: FileKind, source: &Source, choice: Option<&str>) -> Option<Preview> {
        match kind {
            FileKind::Names => Some(names::preview(source, choice, Asker::Window)),
            FileKind::Table(_, preview) => Some(preview(source, choice)),
            FileKind::Map(_) => None,
        }
    }

    /// As [`Services::ask_to_load`], for a table that is at hand.
    pub fn load(&mut self, purpose: &str, title: &str, kind: FileKind, source: Arc<Source>) {
        let name = source.name.clone();
        let read = move |choice: Option<&str>| {
            Self::preview_of(kind, &source, choice)
                .ok_or_else(|| FileError::content(&source.name, "is no map"))
        };
        self.loading = Some(Loading::of(purpose.to_owned(), title.to_owned(), kind, name, Arc::new(read)));
    }
}

impl Loading {
    pub fn new(purpose: String, title: String, kind: FileKind, file: Arc<dyn File>) -> Self {
        Self::of(purpose, title, kind, file.name(), Arc::new(move |choice| kind.preview(&*file, choice)))
    }

    fn of(purpose: String, title: String, kind: FileKind, name: String, read: Reader) -> Self {
        Self { purpose, title, kind, name, read, sheet: None, column: None, preview: Derived::default() }
    }

    /// What to say while it is being read.
    pub fn wait(&self) -> Option<String> {
        self.preview.is_behind().then(|| format!("Reading {}…", self.name))
    }

    /// As a scenario would give it after the file's name: `Class 4!Pet`.
    fn choice(&self) -> Option<String> {
        let on_sheet = |sheet| format!("{sheet}!{}", self.column.as_deref().unwrap_or_default());
        self.sheet.as_ref().map(on_sheet).or(self.column.clone())
    }

    /// Ends with what the file holds or why it is refused, or with none if the user gave up.
    pub fn ui(&mut self, ctx: &egui::Context, host: &dyn Host) -> Poll<Option<Result<Lines, Refusal>>> {
        let choice = self.choice();
        self.preview.keep_up(ctx, host, choice.clone(), || {
            let (read, choice) = (Arc::clone(&self.read), choice.clone());
            move || read(choice.as_deref())
        });
        let refused = |error: &FileError| Refusal::new(error.sentence.clone());
        let preview = match self.preview.latest() {
            Some(Ok(preview)) => preview,
            Some(Err(error)) => return Poll::Ready(Some(Err(refused(error)))),
            None if self.preview.is_behind() => return Poll::Pending,
            None => {
                return Poll::Ready(Some(Err(refused(&FileError::content(&self.name, "could not be read")))));
            }
        };
        let lines = || preview.lines.as_deref().map(Lines::from).map_err(refused);
        let has_choices =
            !preview.columns.is_empty() || preview.question.is_some() || preview.sheets.names.len() > 1;
        let is_settled = if preview.lines.is_ok() { preview.reading.note().is_none() } else { !has_choices };
        if is_settled && choice.is_none() {
            return Poll::Ready(Some(lines()));
        }
        let outcome = preview.lines.as_ref().map(|_| &*preview.summary).map_err(|error| &*error.sentence);
        let pick = |ui: &mut egui::Ui| {
            if let Some(sheet) = widgets::sheet_picker(ui, &preview.sheets) {
                (self.sheet, self.column) = (Some(sheet), None);
            }
            self.column = choose(ui, preview, self.kind, self.column.as_deref()).or(self.column.take());
        };
        match widgets::file_preview(ctx, &self.title, preview.reading.note(), outcome, pick) {
            Some(Verdict::Use) if !self.preview.is_behind() => Poll::Ready(Some(lines())),
            Some(Verdict::Cancel) => Poll::Ready(None),
            _ => Poll::Pending,
        }
    }
}

/// The columns, and the choice that a click on one makes.
fn choose(ui: &mut egui::Ui, preview: &Preview, kind: FileKind, now: Option<&str>) -> Option<String> {
    if let Some(question) = &preview.question {
        let now = question.answers.iter().map(|(_, answer)| *answer).find(|answer| now == Some(answer));
        return widgets::question(ui, question, now).map(str::to_owned);
    }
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
            choice = widgets::from_right(ui, all).clicked().then(|| names::EVERY_CELL.to_owned());
        }
    });
    let picked = widgets::column_picker(
        ui,
        &preview.columns,
        |column| takes_all || preview.chosen == Some(column),
        &[],
    );
    picked.map(|column| preview.columns[column].choice.clone()).or(choice)
}
