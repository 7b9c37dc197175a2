//! A table on its way to the Counts tab: read in the background, and shown in a preview with the choices so far.

use super::other_uses::{self, Answer, Use};
use super::pickers;
use super::progress::Progress;
use chart::Observations;
use engine::words::{counted, some_of};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::Poll;
use tables::counts::{self, Options, Preview};
use tables::{Asker, File, FileError, Source};
use ui::host::Derived;
use ui::services::Services;
use ui::widgets::{self, Verdict};
use worlds::Scenes;

/// Where a table comes from.
#[derive(Clone)]
pub enum Origin {
    File(Arc<dyn File>),
    Text(Arc<Source>),
}

/// What becomes of a table.
pub enum Chosen {
    Counts(Observations),
    Other(Use, Arc<Source>),
}

/// A table as it reads with some options.
struct Read {
    source: Arc<Source>,
    preview: Preview,
    other_uses: Vec<Use>,
}

/// A table, and the choices so far.
pub struct Chooser {
    origin: Origin,
    /// Tells it from every other table in this program.
    table: u64,
    options: Options,
    /// What had been fitted to it, if it is not new.
    progress: Option<Progress>,
    /// Whether the user is to see it before it is used.
    asks: bool,
    /// Whether it is known to be counts, and not some other list.
    is_counts: bool,
    read: Derived<Options, Result<Read, FileError>>,
}

impl Chooser {
    pub fn new(origin: Origin) -> Self {
        static TABLES: AtomicU64 = AtomicU64::new(0);
        let (table, (options, progress, read)) = (TABLES.fetch_add(1, Ordering::Relaxed), Default::default());
        Self { origin, table, options, progress, asks: true, is_counts: false, read }
    }

    pub fn unasked(self) -> Self {
        Self { asks: false, is_counts: true, ..self }
    }

    pub fn going_on(self, options: Options, progress: Progress) -> Self {
        Self { options, progress: Some(progress), is_counts: true, ..self }
    }

    /// The same table with the same choices, to change them.
    pub fn again(&self, progress: Progress) -> Self {
        Self { table: self.table, ..Self::new(self.origin.clone()).going_on(self.options.clone(), progress) }
    }

    pub fn table(&self) -> u64 {
        self.table
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.progress.as_ref()
    }

    /// None until it has been read.
    pub fn source(&self) -> Option<Arc<Source>> {
        if let Origin::Text(source) = &self.origin { Some(Arc::clone(source)) } else { None }
    }

    pub fn is_busy(&self) -> bool {
        self.read.is_behind()
    }

    fn keep_up(&mut self, ctx: &egui::Context, scenes: Scenes, services: &Services) {
        self.read.keep_up(ctx, &*services.host, self.options.clone(), || {
            let (origin, options, is_counts) = (self.origin.clone(), self.options.clone(), self.is_counts);
            move || {
                let source = match origin {
                    Origin::File(file) => Arc::new(Source::read_up_to(&*file, counts::MOST_BYTES)?),
                    Origin::Text(source) => source,
                };
                let preview = counts::preview(&source, &options, Asker::Window);
                let other_uses =
                    if is_counts { Vec::new() } else { other_uses::of(scenes, &source, &preview) };
                Ok(Read { source, preview, other_uses })
            }
        });
    }

    /// Ends with what was chosen, or with none if the table was refused or given up.
    pub fn ui(
        &mut self,
        ctx: &egui::Context,
        scenes: Scenes,
        services: &mut Services,
    ) -> Poll<Option<Chosen>> {
        self.keep_up(ctx, scenes, services);
        let Read { source, preview, other_uses } = match self.read.latest() {
            None if self.is_busy() && services.show_wait("Reading the table…".to_owned()).is_continue() => {
                return Poll::Pending;
            }
            None => return Poll::Ready(None),
            Some(Err(error)) => return Poll::Ready(services.report(Err(error))),
            Some(Ok(read)) => read,
        };
        self.origin = Origin::Text(Arc::clone(source));
        let name = if self.asks { tables::without_folder(&source.name) } else { &source.name };
        if !self.is_counts && !other_uses.is_empty() {
            match other_uses::ask(ctx, name, other_uses, !preview.columns.is_empty()) {
                Some(Answer::Other(other)) => {
                    return Poll::Ready(Some(Chosen::Other(other, Arc::clone(source))));
                }
                Some(Answer::Nothing) => return Poll::Ready(None),
                Some(Answer::Counts) => ctx.request_repaint(),
                None => return Poll::Pending,
            }
        }
        self.is_counts = true;
        let (is_blank, sheets) =
            (preview.columns.is_empty() && self.options == Options::default(), &preview.sheets);
        let is_taken = match &preview.counts {
            Err(error) if is_blank => return Poll::Ready(services.report(Err(error))),
            Ok(_) if !self.asks => true,
            counts => {
                let summary = counts.as_ref().map(summary);
                let outcome = summary.as_deref().map_err(|error| &*error.sentence);
                let (before, title) = (self.options.clone(), "Open a table of counts");
                let pick = |ui: &mut egui::Ui| pickers::show(ui, preview, &mut self.options);
                match widgets::file_preview(ctx, title, preview.reading.note(), outcome, pick) {
                    Some(Verdict::Cancel) => return Poll::Ready(None),
                    verdict => verdict.is_some() && !self.read.is_behind() && self.options == before,
                }
            }
        };
        let Some(counts) = preview.counts.as_ref().ok().filter(|_| is_taken) else { return Poll::Pending };
        // So that it is known without looking through the workbook again.
        self.options.sheet = sheets.names.get(sheets.chosen).cloned();
        Poll::Ready(Some(Chosen::Counts(Observations::new(name.to_owned(), counts.clone()))))
    }
}

/// `42 counts of "Hare" and "Lynx".`
fn summary(counts: &counts::Counts) -> String {
    let points = counts.series.iter().map(|series| series.points.len() as u64).sum::<u64>();
    format!(
        "{} of {}.",
        counted(points, "count"),
        some_of(counts.series.iter().map(|series| &series.name), "and")
    )
}
