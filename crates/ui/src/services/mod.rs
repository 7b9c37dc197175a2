//! What the shell lends to every tab: the host, the keeper, notices, file dialogs and background writing.

mod export;
mod loading;
mod notices;
mod saving;

pub use export::Export;

use crate::host::{Cores, Dialogs, FileQuestion, Host, Job};
use crate::keeper::{Keeper, News};
use crate::theme::BorrowedFonts;
use engine::Refusal;
use engine::settings::{FileKind, Lines};
use loading::Loading;
use notices::{Mood, Notices};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::task::Poll;
use tables::write::CsvStyle;
use tables::{File, FileError, Warnings};

/// Why a dialog is open.
enum Asking {
    Open(String),
    Load { purpose: String, title: String, kind: FileKind },
    Save(Export),
}

/// A file on its way out. It ends with none if it was cancelled.
struct Writing {
    name: String,
    job: Job<Option<Result<(), FileError>>>,
}

/// A tab's wish that the Lab repeat its run under other seeds.
pub struct Repeats {
    pub count: u64,
    /// The name of the column of which each run gets a line.
    pub column: String,
}

/// The shared services.
pub struct Services {
    pub host: Arc<dyn Host>,
    pub keeper: Keeper,
    /// How tables are written.
    pub csv_style: CsvStyle,
    /// For the shell to take.
    pub repeats_wanted: Option<Repeats>,
    /// Whether a newcomer's prompts were done or dismissed. The shell remembers it with the preferences.
    pub are_prompts_over: bool,
    notices: Notices,
    fonts: BorrowedFonts,
    dialogs: Box<dyn Dialogs>,
    asking: Option<Asking>,
    /// The last files that were chosen to be read, and for what.
    opened: Option<(String, Vec<Arc<dyn File>>)>,
    loading: Option<Loading>,
    loaded: Option<(String, Result<Lines, Refusal>)>,
    /// An export that would replace this file, if the user agrees.
    replacing: Option<(Export, Arc<dyn File>)>,
    writing: Vec<Writing>,
}

impl Services {
    pub fn new(host: Arc<dyn Host>, dialogs: Box<dyn Dialogs>) -> Self {
        Self {
            keeper: Keeper::new(&host),
            csv_style: host.locale().map(|locale| CsvStyle::of_locale(&locale)).unwrap_or_default(),
            host,
            repeats_wanted: None,
            are_prompts_over: false,
            notices: Notices::default(),
            fonts: BorrowedFonts::default(),
            dialogs,
            asking: None,
            opened: None,
            loading: None,
            loaded: None,
            replacing: None,
            writing: Vec::new(),
        }
    }

    /// Says something in passing.
    pub fn tell(&mut self, sentence: impl ToString) {
        self.notices.post(sentence.to_string(), Mood::Done, self.host.now());
    }

    /// Shows a failure that has no field to stand beside, and passes a success on.
    pub fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|failure| self.notices.post(failure.to_string(), Mood::Failure, self.host.now())).ok()
    }

    /// Says something that needs reading, such as how a file was taken.
    pub fn remark(&mut self, sentence: String) {
        self.notices.post(sentence, Mood::Remark, self.host.now());
    }

    /// Shows a failure until it is dismissed, with a button that leads to `save`.
    pub fn offer_to_save(&mut self, sentence: String, save: Export) {
        self.notices.post(sentence, Mood::Fault(save), self.host.now());
    }

    /// Call it in each frame of a wait. It breaks once the user has pressed Cancel.
    pub fn show_wait(&mut self, sentence: String) -> ControlFlow<()> {
        self.notices.wait(sentence)
    }

    /// Call it in each frame for which a question stands. It ends with whether the `button` was pressed.
    pub fn show_offer(&mut self, sentence: String, button: &'static str) -> Poll<bool> {
        self.notices.offer(sentence, button)
    }

    /// Takes down the failures that the user has seen, since they have gone on to something else.
    pub fn clear_failures(&mut self) {
        self.notices.clear_failures();
    }

    /// Takes down every passing notice, for somebody else's turn at the window.
    pub fn clear_notices(&mut self) {
        self.notices.clear();
    }

    pub fn warn(&mut self, warnings: Warnings) {
        warnings.into_iter().for_each(|sentence| self.remark(sentence));
    }

    /// Asks for a file to read. The answer comes from [`Services::take_opened`] with the same `purpose`.
    pub fn ask_to_open(&mut self, purpose: &str, title: &str, endings: &'static [&'static str]) {
        self.dialogs.ask(FileQuestion::Open { title, endings, many: false });
        self.asking = Some(Asking::Open(purpose.to_owned()));
    }

    /// As [`Services::ask_to_open`], for any number of files, which are then taken one by one.
    pub fn ask_to_open_many(&mut self, purpose: &str, title: &str, endings: &'static [&'static str]) {
        self.dialogs.ask(FileQuestion::Open { title, endings, many: true });
        self.asking = Some(Asking::Open(purpose.to_owned()));
    }

    /// As [`Services::ask_to_open_many`], for all the files in a folder.
    pub fn ask_for_folder(&mut self, purpose: &str, title: &str) {
        self.dialogs.ask(FileQuestion::Folder { title });
        self.asking = Some(Asking::Open(purpose.to_owned()));
    }

    pub fn take_opened(&mut self, purpose: &str) -> Option<Arc<dyn File>> {
        self.opened.as_mut().filter(|(asked, _)| asked == purpose)?.1.pop()
    }

    /// Asks for a file of this kind, reads it, and lets the user check whatever was not plain. The answer comes
    /// from [`Services::take_loaded`] with the same `purpose`.
    pub fn ask_to_load(&mut self, purpose: &str, title: &str, kind: FileKind) {
        let endings: &[&str] = match kind {
            FileKind::Names | FileKind::Table(..) => tables::ENDINGS,
            FileKind::Map(_) => &["txt", "map"],
        };
        self.ask_to_open(purpose, title, endings);
        self.asking = Some(Asking::Load { purpose: purpose.to_owned(), title: title.to_owned(), kind });
    }

    pub fn take_loaded(&mut self, purpose: &str) -> Option<Result<Lines, Refusal>> {
        self.loaded.take_if(|(asked, _)| asked == purpose).map(|(_, lines)| lines)
    }

    /// Asks where to write, writes, and says how it went.
    pub fn export(&mut self, export: Export) {
        self.dialogs.ask(FileQuestion::Save { title: export.label, suggested_name: &export.file_name });
        self.asking = Some(Asking::Save(export));
    }

    pub fn has_dialog(&self) -> bool {
        self.asking.is_some()
    }

    /// Whether a file is being read or written.
    pub fn is_busy(&self) -> bool {
        !self.writing.is_empty()
            || self.fonts.is_busy()
            || self.loading.as_ref().is_some_and(|loading| loading.wait().is_some())
    }

    /// Draws the dialog and the notices over everything else.
    pub fn ui(&mut self, ctx: &egui::Context) {
        if self.has_dialog() {
            crate::widgets::stack_dialog(ctx, "file dialog".into());
        }
        if let Some(Poll::Ready(answer)) = self.has_dialog().then(|| self.dialogs.answer(ctx)) {
            ctx.request_repaint();
            if let Some(asking) = self.asking.take() {
                self.take_answer(asking, answer);
            }
        }
        self.go_on_loading(ctx);
        if let Some((export, file)) = self.replacing.take() {
            match saving::may_replace(ctx, &file.name()) {
                Some(true) => self.write(export, file),
                Some(false) => self.export(export),
                None => self.replacing = Some((export, file)),
            }
        }
        for writing in std::mem::take(&mut self.writing) {
            match writing.job.take_outcome() {
                Some(outcome) => self.conclude(&writing.name, outcome),
                None => self.writing.push(writing),
            }
        }
        self.keeper.take_news(ctx).into_iter().for_each(|news| self.pass_on(news));
        let lacking = self.fonts.tend(ctx, &self.host);
        lacking.into_iter().for_each(|note| self.remark(note));
        let under_way =
            self.writing.first().map(|writing| (format!("Writing {}…", writing.name), &writing.job));
        if let Some(save) = self.notices.ui(ctx, self.host.now(), under_way) {
            self.export(save);
        }
    }

    /// Finishes the files that take only a moment and gives up the others, before the program ends.
    pub fn close(&mut self) {
        for Writing { name, job } in std::mem::take(&mut self.writing) {
            self.conclude(&name, job.finish(&*self.host));
        }
        self.keeper.close();
    }

    fn pass_on(&mut self, news: News) {
        let (sentence, mood) = match news {
            News::PutAway(owner) => {
                (format!("The {owner} that you changed is kept under Resume."), Mood::Done)
            }
            News::Failing(cause) => (
                format!("Your work is not being kept. {cause} Wildgrid keeps trying; to be safe, use Save."),
                Mood::Failure,
            ),
            News::Recovered => ("Your work is being kept again.".to_owned(), Mood::Done),
            News::Fault(fault) => {
                (format!("Your work is no longer being kept ({fault}); save it yourself."), Mood::Failure)
            }
        };
        self.notices.post(sentence, mood, self.host.now());
    }

    fn take_answer(&mut self, asking: Asking, files: Vec<Arc<dyn File>>) {
        let Some(file) = files.first().cloned() else { return };
        match asking {
            Asking::Open(purpose) => self.opened = Some((purpose, files)),
            Asking::Load { purpose, title, kind } => {
                self.loading = Some(Loading::new(purpose, title, kind, file))
            }
            Asking::Save(export) => match saving::with_ending(&*file, &export.file_name) {
                Some(completed) if completed.size().is_some() => self.replacing = Some((export, completed)),
                completed => self.write(export, completed.unwrap_or(file)),
            },
        }
    }

    fn go_on_loading(&mut self, ctx: &egui::Context) {
        let Some(mut loading) = self.loading.take() else { return };
        if let Poll::Ready(lines) = loading.ui(ctx, &*self.host) {
            self.loaded = lines.map(|lines| (loading.purpose, lines));
            ctx.request_repaint();
        } else if loading.wait().is_none_or(|sentence| self.show_wait(sentence).is_continue()) {
            self.loading = Some(loading);
        }
    }

    fn write(&mut self, mut export: Export, file: Arc<dyn File>) {
        let (name, style, host) = (file.name(), self.csv_style, Arc::clone(&self.host));
        let job = Job::start(&*self.host, Cores::One, move |progress| {
            (export.write)(&*file, style, &*host, progress)
        });
        self.writing.push(Writing { name, job });
    }

    fn conclude(&mut self, name: &str, outcome: Result<Option<Result<(), FileError>>, String>) {
        let failed = |fault| Some(Err(FileError::content(name, format!("could not be finished: {fault}"))));
        if outcome.unwrap_or_else(failed).and_then(|written| self.report(written)).is_some() {
            self.tell(format!("Wrote {name}"));
        }
    }
}
