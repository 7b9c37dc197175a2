//! The table of marks.

use super::{HandIn, Pooled, Row};
use crate::Lesson;
use crate::key::folded;
use engine::words::counted;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use tables::write::{CsvStyle, csv_line};

/// The columns that come before the questions'.
pub const HEADINGS: [&str; 9] =
    ["file", "student", "seed", "lesson", "replay", "steps", "changes", "same_as", "score"];
/// Those that come after them.
const LAST_HEADINGS: [&str; 2] = ["needs_look", "same_student"];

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
        let words = |name: &str| name.split_whitespace().map(folded).collect::<Vec<_>>();
        rows.sort_by_cached_key(|row| (row.student.is_empty(), words(&row.student)));
        Self { lesson, rows }
    }

    /// The highest score that there can be.
    pub fn out_of(&self) -> usize {
        self.lesson.script.questions().filter(|question| question.key.is_some()).count()
    }

    pub fn table(&self, style: CsvStyle) -> String {
        let questions =
            self.lesson.script.questions().flat_map(|own| [own.id.clone(), format!("{}_right", own.id)]);
        // A question keeps its ID, and no ID starts with an underscore.
        let last = LAST_HEADINGS.map(|heading| match self.lesson.script.question(heading) {
            Ok(_) => format!("_{heading}"),
            Err(_) => heading.to_owned(),
        });
        let headings: Vec<String> =
            HEADINGS.map(str::to_owned).into_iter().chain(questions).chain(last).collect();
        let lines =
            csv_line(&headings) + &self.rows.iter().map(|row| csv_line(row.cells())).collect::<String>();
        style.table(&lines, &(0..headings.len()).collect::<Vec<_>>()).into_owned()
    }

    /// "30 files, of which 2 need a look."
    pub fn summary(&self) -> String {
        let files = counted(self.rows.len() as u64, "file");
        match self.rows.iter().filter(|row| !row.doubts().is_empty()).count() {
            0 => format!("{files}, and nothing amiss."),
            1 => format!("{files}, of which 1 needs a look."),
            some => format!("{files}, of which {some} need a look."),
        }
    }

    pub fn pooled(&self) -> Pooled {
        Pooled::of(self)
    }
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
