//! A class's files, each with its automatic marks.

use super::{HandIn, Pooled, Row};
use crate::Lesson;
use crate::text::folded;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Every file, marked against one lesson.
pub struct Class {
    pub lesson: Arc<Lesson>,
    /// By student. Files with no name in them come last.
    pub rows: Vec<Row>,
}

impl Class {
    pub fn mark(lesson: Arc<Lesson>, hand_ins: &[Arc<HandIn>]) -> Self {
        let mut rows: Vec<Row> = hand_ins.iter().map(|hand_in| Row::alone(&lesson, hand_in)).collect();
        rows.sort_by(|a, b| a.hand_in.source.name.cmp(&b.hand_in.source.name));
        note_twins(&mut rows);
        note_same_students(&mut rows);
        rows.sort_by_cached_key(|row| name_order(&row.student));
        Self { lesson, rows }
    }

    pub fn pooled(&self) -> Pooled {
        Pooled::of(self)
    }
}

/// What students are sorted by.
pub(crate) fn name_order(name: &str) -> (bool, Vec<String>) {
    (name.is_empty(), name.split_whitespace().map(folded).collect())
}

/// The places of the rows that share a key with another, in groups.
fn groups<Key: Ord>(rows: &[Row], key: impl Fn(&Row) -> Option<Key>) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    for (place, key) in rows.iter().enumerate().filter_map(|(place, row)| Some((place, key(row)?))) {
        groups.entry(key).or_default().push(place);
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}

/// Who a row is of, whatever the case and the spacing.
fn person(row: &Row) -> Option<String> {
    (!row.student.is_empty()).then(|| folded(&row.student))
}

fn note_twins(rows: &mut [Row]) {
    for group in groups(rows, |row| Some(row.hand_in.work.as_ref()?.likeness.bits())) {
        let people: Vec<_> = group.iter().map(|&place| (place, person(&rows[place]))).collect();
        for (place, who) in &people {
            let mut others = people.iter().filter(|(other, _)| other != place);
            let stranger = others.clone().find(|(_, other)| who.is_none() || other != who);
            rows[*place].has_twin = stranger.is_some();
            rows[*place].same_as =
                stranger.or(others.next()).map(|&(other, _)| rows[other].hand_in.source.name.clone());
        }
    }
}

/// Of a student's files, the one that replays and goes furthest stands for them.
fn note_same_students(rows: &mut [Row]) {
    for mut group in groups(rows, person) {
        group.sort_by_key(|&place| {
            let row = &rows[place];
            Reverse((
                row.is_sound(),
                row.answers.iter().filter(|answer| !answer.text.is_empty()).count(),
                row.steps(),
            ))
        });
        for &place in &group {
            let is_spare = place != group[0];
            let other = rows[group[usize::from(!is_spare)]].hand_in.source.name.clone();
            (rows[place].is_spare, rows[place].same_student) = (is_spare, Some(other));
        }
    }
}
