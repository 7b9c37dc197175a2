//! Lessons, played with no display.

mod built_in;
mod course;
mod desk;
mod editor;
mod files;
mod marking;
mod playing;
mod shared_computer;
pub mod window;
mod worksheet;

use engine::{Seed, typed};
use lesson::Lesson;
use lesson::markbook::{Markbook, Marks};
use lesson::marking::{Class, Gathered, gather};
use std::sync::Arc;
use tables::File;
use worlds::console::Listener;
use worlds::{ALL, AnyRun};

/// It has every key that a lesson can have.
const GRASS: &str = include_str!("../../../../tests/samples/lessons/grass.toml");

fn lesson(text: &str) -> Lesson {
    ALL.parse_lesson(text).unwrap()
}

fn begin(lesson: &Lesson, name: &str) -> Box<dyn AnyRun> {
    ALL.begin_lesson(lesson, Some(&name.parse().unwrap()), Seed(1)).unwrap()
}

/// Gives lines of the console.
fn obey(run: &mut dyn AnyRun, lines: &str) {
    for line in lines.lines() {
        let words = typed::words(line).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        run.obey(&words, &mut Listener::new(false, Seed(0)))
            .map(drop)
            .unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
}

/// What the run's table has in this column at this step.
fn figure(run: &dyn AnyRun, name: &str, step: u64) -> f64 {
    let series = run.series();
    let (place, column) = series.columns().tabled().find(|(_, column)| column.name == name).unwrap();
    let figure = series.at(engine::run::Step(step)).unwrap()[place];
    match column.kind {
        engine::series::ColumnKind::Mean => engine::series::Column::mean_of(figure).unwrap(),
        _ => figure.into(),
    }
}

fn mark(lesson: &Lesson, files: impl IntoIterator<Item = Arc<dyn File>>) -> Arc<Class> {
    let mut found = Gathered::default();
    files.into_iter().for_each(|file| gather(file, true, &mut found));
    let hand_ins: Vec<_> = found
        .sources
        .into_iter()
        .map(|source| Arc::new(ALL.examine(source).counting_at(&lesson.script.counted_steps()).finish()))
        .collect();
    Arc::new(Class::mark(Arc::new(lesson.clone()), &hand_ins))
}

/// Its table, with nothing marked by hand.
fn table(class: Arc<Class>) -> String {
    Markbook::new(class, None, Marks::default()).table(Default::default())
}
