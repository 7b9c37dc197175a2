//! The preview of a table, in which its time and its series are picked.

use chart::Observations;
use egui::Ui;
use engine::words::counted;
use std::sync::Arc;
use std::task::Poll;
use tables::counts::{self, Column, Filter, Options, Preview};
use tables::{Asker, File, FileError, Source};
use ui::host::Derived;
use ui::services::Services;
use ui::widgets::{self, Verdict, menu};

/// Where a table comes from.
#[derive(Clone)]
pub enum Origin {
    File(Arc<dyn File>),
    Text(Arc<Source>),
}

/// A table, and the choices so far.
pub struct Chooser {
    origin: Origin,
    options: Options,
    /// Whether the user is to see it before it is used.
    asks: bool,
    read: Derived<Options, Result<(Arc<Source>, Preview), FileError>>,
}

impl Chooser {
    pub fn new(origin: Origin) -> Self {
        Self { origin, options: Options::default(), asks: true, read: Derived::default() }
    }

    pub fn unasked(self) -> Self {
        Self { asks: false, ..self }
    }

    /// The same table with the same choices, to change them.
    pub fn again(&self) -> Self {
        Self { options: self.options.clone(), ..Self::new(self.origin.clone()) }
    }

    pub fn is_busy(&self) -> bool {
        self.read.is_behind()
    }

    /// Ends with the series that were chosen, or with none if the table was refused or given up.
    pub fn ui(&mut self, ctx: &egui::Context, services: &mut Services) -> Poll<Option<Observations>> {
        self.read.keep_up(ctx, &*services.host, self.options.clone(), || {
            let (origin, options) = (self.origin.clone(), self.options.clone());
            move || {
                let source = match origin {
                    Origin::File(file) => Arc::new(Source::read_up_to(&*file, counts::MOST_BYTES)?),
                    Origin::Text(source) => source,
                };
                let preview = counts::preview(&source, &options, Asker::Window);
                Ok((source, preview))
            }
        });
        let (source, preview) = match self.read.latest() {
            None if self.is_busy() && services.show_wait("Reading the table…".to_owned()).is_continue() => {
                return Poll::Pending;
            }
            None => return Poll::Ready(None),
            Some(Err(error)) => return Poll::Ready(services.report(Err(error))),
            Some(Ok((_, Preview { columns, counts: Err(error), .. }))) if columns.is_empty() => {
                return Poll::Ready(services.report(Err(error)));
            }
            Some(Ok(read)) => read,
        };
        self.origin = Origin::Text(Arc::clone(source));
        let chosen = || {
            let name = if self.asks { tables::without_folder(&source.name) } else { &source.name };
            preview.counts.clone().ok().map(|counts| Observations::new(name.to_owned(), counts))
        };
        if !self.asks && preview.counts.is_ok() {
            return Poll::Ready(chosen());
        }
        let summary = preview.counts.as_ref().map(|counts| {
            let points = counts.series.iter().map(|series| series.points.len() as u64).sum::<u64>();
            let names = engine::words::some_of(counts.series.iter().map(|series| &series.name), "and");
            format!("{} of {names}.", counted(points, "count"))
        });
        let outcome = summary.as_deref().map_err(|error| &*error.sentence);
        let pick = |ui: &mut Ui| pickers(ui, preview, &mut self.options);
        match widgets::file_preview(ctx, "Open a table of counts", preview.reading.note(), outcome, pick) {
            Some(Verdict::Use) if !self.read.is_behind() => Poll::Ready(chosen()),
            Some(Verdict::Cancel) => Poll::Ready(None),
            _ => Poll::Pending,
        }
    }
}

fn pickers(ui: &mut Ui, preview: &Preview, options: &mut Options) {
    let choice = |place: usize| preview.columns[place].preview.choice.clone();
    widgets::muted(ui, "Click the columns that hold the counts.");
    let samples: Vec<_> = preview.columns.iter().map(|column| column.preview.clone()).collect();
    let is_chosen = |place: usize| match options.columns.is_empty() {
        true => preview.chosen.contains(&place),
        false => options.columns.contains(&choice(place)),
    };
    if let Some(clicked) = widgets::column_picker(ui, &samples, is_chosen) {
        let places = (0..samples.len()).filter(|&place| is_chosen(place) != (place == clicked));
        options.columns = places.map(choice).collect();
    }
    ui.horizontal_wrapped(|ui| {
        let each = |is_offered: fn(&Column) -> bool| {
            let columns = preview.columns.iter().filter(move |column| is_offered(column));
            columns.map(|column| (column.preview.label.clone(), Some(column.preview.choice.clone())))
        };
        let time = preview.time.map(choice).or(options.time.clone());
        if let Some(time) = menu(ui, "Time", time, each(|column| column.has_numbers)) {
            options.columns.retain(|column| Some(column) != time.as_ref());
            options.time = time;
        }
        let sorts = |column: &Column| column.values.len() > 1;
        if preview.columns.iter().any(sorts) {
            let splits = [("Nothing".to_owned(), None)].into_iter().chain(each(sorts));
            options.split =
                menu(ui, "Split by", options.split.clone(), splits).unwrap_or(options.split.take());
        }
        let is_a_label = |&(place, column): &(usize, &Column)| {
            sorts(column)
                && preview.time != Some(place)
                && !preview.chosen.contains(&place)
                && !column.has_numbers
        };
        for (_, column) in preview.columns.iter().enumerate().filter(is_a_label) {
            filter(ui, column, &mut options.filters);
        }
    });
}

/// A menu that keeps only the rows with one value in this column.
fn filter(ui: &mut Ui, column: &Column, filters: &mut Vec<Filter>) {
    let is_own = |filter: &Filter| filter.column == column.preview.choice;
    let now = filters.iter().find(|filter| is_own(filter)).map(|filter| filter.value.clone());
    let values = column.values.iter().map(|value| (value.clone(), Some(value.clone())));
    if let Some(value) =
        menu(ui, &column.preview.label, now, [("All".to_owned(), None)].into_iter().chain(values))
    {
        filters.retain(|filter| !is_own(filter));
        filters.extend(value.map(|value| Filter { column: column.preview.choice.clone(), value }));
    }
}
