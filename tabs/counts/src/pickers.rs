//! The controls of a table's preview.

use egui::Ui;
use tables::counts::{Column, Filter, Options, Preview, ROW_NUMBER};
use ui::widgets::{self, menu};

/// With more columns than this, there are buttons to take all or none.
const SEVERAL: usize = 5;

pub fn show(ui: &mut Ui, preview: &Preview, options: &mut Options) {
    if let Some(sheet) = widgets::sheet_picker(ui, &preview.sheets) {
        *options = Options { sheet: Some(sheet), ..Options::default() };
    }
    if preview.columns.is_empty() {
        return;
    }
    series(ui, preview, options);
    ui.horizontal_wrapped(|ui| {
        time(ui, preview, options);
        groups(ui, preview, options);
    });
    if let Some(question) = &preview.questions.thousands {
        options.thousands = widgets::question(ui, question, options.thousands).or(options.thousands);
    }
    if let Some(question) = &preview.questions.dates {
        options.dates = widgets::question(ui, question, options.dates).or(options.dates);
    }
}

fn choice(preview: &Preview, place: usize) -> String {
    preview.columns[place].preview.choice.clone()
}

fn series(ui: &mut Ui, preview: &Preview, options: &mut Options) {
    let all = || 0..preview.columns.len();
    let could_be_counts = |place: &usize| {
        preview.columns[*place].has_numbers && !preview.time.contains(place) && preview.split != Some(*place)
    };
    ui.horizontal(|ui| {
        widgets::muted(ui, "Click the columns that hold the counts.");
        if all().filter(could_be_counts).count() > SEVERAL {
            widgets::from_right(ui, |ui| {
                if widgets::button(ui, "", "None", "Take no column, to start afresh").clicked() {
                    options.columns = Some(Vec::new());
                }
                if widgets::button(ui, "", "All", "Take every column of numbers").clicked() {
                    options.columns =
                        Some(all().filter(could_be_counts).map(|it| choice(preview, it)).collect());
                }
            });
        }
    });
    let samples: Vec<_> = preview.columns.iter().map(|column| column.preview.clone()).collect();
    let is_chosen = |place: usize| match &options.columns {
        None => preview.chosen.contains(&place),
        Some(columns) => columns.contains(&preview.columns[place].preview.choice),
    };
    if let Some(clicked) = widgets::column_picker(ui, &samples, is_chosen, &preview.time) {
        let places = all().filter(|&place| is_chosen(place) != (place == clicked));
        options.columns = Some(places.map(|place| choice(preview, place)).collect());
    }
}

fn time(ui: &mut Ui, preview: &Preview, options: &mut Options) {
    let entry = |places: &[usize]| {
        let labels: Vec<&str> = places.iter().map(|&place| &*preview.columns[place].preview.label).collect();
        let choices: Vec<String> = places.iter().map(|&place| choice(preview, place)).collect();
        (labels.join(" + "), Some(choices.join(",")))
    };
    let now = if preview.time.is_empty() { options.time.clone() } else { entry(&preview.time).1 };
    let several = (preview.time.len() > 1).then(|| entry(&preview.time));
    let single = (0..preview.columns.len()).filter(|&place| preview.columns[place].could_be_time);
    let choices = several.into_iter().chain(single.map(|place| entry(&[place])));
    let choices = choices.chain([("The row's number".to_owned(), Some(ROW_NUMBER.to_owned()))]);
    let undoing = options.time.is_some().then(|| ("As the headings say".to_owned(), None));
    if let Some(time) = menu(ui, "Time", now, choices.chain(undoing)) {
        options.columns.iter_mut().for_each(|columns| columns.retain(|column| Some(column) != time.as_ref()));
        options.time = time;
    }
}

/// The menus that split the rows, or keep only some.
fn groups(ui: &mut Ui, preview: &Preview, options: &mut Options) {
    let is_free = |place: &usize| !preview.time.contains(place) && !preview.chosen.contains(place);
    let sorts = |place: &usize| preview.columns[*place].values.len() > 1 || preview.split == Some(*place);
    let sorting = || (0..preview.columns.len()).filter(sorts).filter(|place| !preview.time.contains(place));
    if sorting().next().is_some() {
        let entry =
            |place: usize| (preview.columns[place].preview.label.clone(), Some(choice(preview, place)));
        // A model's runs are split unless something else is.
        let nothing =
            (preview.split.is_none() || options.split.is_some()).then(|| ("Nothing".to_owned(), None));
        let now = preview.split.map(|place| choice(preview, place));
        if let Some(split) = menu(ui, "Split by", now, nothing.into_iter().chain(sorting().map(entry))) {
            options.split = split;
        }
    }
    for place in sorting().filter(is_free) {
        let column = &preview.columns[place];
        let is_filtered = options.filters.iter().any(|filter| filter.column == column.preview.choice);
        if (has_labels(column) || preview.split == Some(place) || is_filtered) && !column.values.is_empty() {
            filter(ui, column, &mut options.filters);
        }
    }
}

/// Whether its cells are words, and not figures in some form that is no number.
fn has_labels(column: &Column) -> bool {
    let values = || column.values.iter().filter(|value| !tables::figures::is_missing(value));
    values().filter(|value| value.contains(char::is_alphabetic)).count() * 2 > values().count()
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
