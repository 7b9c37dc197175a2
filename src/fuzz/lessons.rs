//! Lessons, and what a class hands in.

use super::accepted;
use lesson::markbook::{Markbook, Marks};
use lesson::marking::{Class, Gathered, gather};
use std::sync::{Arc, LazyLock};
use tables::MemoryFile;
use worlds::ALL;

/// A lesson reads back as it was written, and is the same lesson once its answers are out.
pub fn lessons(bytes: &[u8]) {
    let Some(own) =
        accepted(ALL.read_lesson(MemoryFile::alone("lesson.toml", bytes.to_vec()), &mut Default::default()))
    else {
        return;
    };
    let [again, handed] = [own.text(), own.hand_out()].map(|text| ALL.parse_lesson(&text).unwrap());
    assert_eq!(again.script, own.script);
    assert!(handed.script.is_same_as(&own.script) && !handed.script.has_answers());
    assert!(handed.settings == own.settings && handed.seed == own.seed);
}

/// As a zip or as a save, anything gets rows of one line each, and a chart. As an answer, it gets a mark.
pub fn hand_ins(bytes: &[u8]) {
    static LESSON: LazyLock<Arc<lesson::Lesson>> = LazyLock::new(|| {
        Arc::new(ALL.parse_lesson(include_str!("../../tests/samples/lessons/grass.toml")).unwrap())
    });
    let mut found = Gathered::default();
    for name in ["class.zip", "ann.wildgrid"] {
        gather(MemoryFile::alone(name, bytes.to_vec()), true, &mut found);
    }
    let hand_ins: Vec<_> =
        found.sources.into_iter().map(|source| Arc::new(ALL.examine(source).finish())).collect();
    let class = Class::mark(Arc::clone(&LESSON), &hand_ins);
    let book = Markbook::new(Arc::new(class), None, Marks::default());
    let class = &book.class;
    assert_eq!(book.table(Default::default()).lines().count(), hand_ins.len() + 1);
    class.rows.iter().flat_map(|row| row.doubts()).for_each(|doubt| _ = accepted(Err::<(), _>(doubt)));
    assert!(!class.pooled().svg().contains("NaN"));
    let marker = lesson::Marker {
        script: &LESSON.script,
        plan: &LESSON.schedule,
        evidence: None,
        answers: &Default::default(),
    };
    let response =
        engine::Response { text: String::from_utf8_lossy(bytes).into(), future: engine::run::BranchId(1) };
    for question in LESSON.script.questions() {
        assert_eq!(marker.mark(question, Some(&response)).is_some(), question.key.is_some());
    }
}
