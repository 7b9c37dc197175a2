//! The table of marks.

use super::{HandIn, Pooled, Verdict, Work};
use crate::key::folded;
use crate::{Lesson, Question, Student};
use engine::settings::Applies;
use engine::words::counted;
use std::sync::Arc;
use tables::write::{CsvStyle, csv_line};

/// The columns that come before the questions'.
pub const HEADINGS: [&str; 9] =
    ["file", "student", "seed", "lesson", "replay", "steps", "changes", "same_as", "score"];

/// Whether a file is this student's work on this lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Same,
    OtherLesson,
    OtherWorld,
    OtherSeed,
    None,
}

impl Match {
    /// As in the table.
    pub fn word(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::OtherLesson | Self::OtherWorld | Self::OtherSeed => "other",
            Self::None => "none",
        }
    }

    /// What is amiss, to follow the file's name.
    fn clause(self) -> Option<&'static str> {
        match self {
            Self::Same => None,
            Self::OtherLesson => Some("is from another lesson, or another version of this one"),
            Self::OtherWorld => Some("began from another world than the lesson's"),
            Self::OtherSeed => Some("does not have this student's seed"),
            Self::None => Some("has no lesson in it"),
        }
    }

    fn of(lesson: &Lesson, work: &Work) -> Self {
        let Some(coursework) = &work.coursework else { return Self::None };
        let student: Option<Student> = coursework.student.as_ref().and_then(|name| name.parse().ok());
        let is_nameless = lesson.script.own_world && student.is_none();
        if !work.script.as_ref().is_some_and(|script| script.is_same_as(&lesson.script)) {
            Self::OtherLesson
        } else if !starts_as(lesson, work) {
            Self::OtherWorld
        } else if is_nameless || lesson.seed_for(student.as_ref()).is_some_and(|seed| seed != work.seed) {
            Self::OtherSeed
        } else {
            Self::Same
        }
    }
}

/// A setting that needs a new world may differ if a page offers it by name.
fn starts_as(lesson: &Lesson, work: &Work) -> bool {
    let mut expected = lesson.settings.clone();
    for key in lesson.script.pages.iter().filter_map(|page| page.show.as_ref()).flatten() {
        let is_free = expected.setting(key).is_ok_and(|setting| setting.applies == Applies::NewWorld);
        if let Some(value) =
            work.settings.get(key).filter(|value| is_free && expected.get(key).as_ref() != Some(value))
        {
            // A value that is refused leaves the two unequal.
            let _ = expected.set(key, value);
        }
    }
    expected == work.settings
        && lesson.schedule.events().iter().all(|event| work.schedule.events().contains(event))
}

/// One file's marks.
pub struct Row {
    pub hand_in: Arc<HandIn>,
    pub student: String,
    pub lesson: Match,
    /// The student's own commands, in the future that was saved.
    pub changes: Option<usize>,
    pub same_as: Option<String>,
    /// For each question, what was answered, and whether that is right if the lesson can tell.
    pub answers: Vec<(String, Option<bool>)>,
}

impl Row {
    fn new(lesson: &Lesson, hand_in: &Arc<HandIn>, all: &[Arc<HandIn>]) -> Self {
        let work = hand_in.work.as_ref();
        let coursework = work.and_then(|work| work.coursework.as_deref());
        let mark = |question: &Question| {
            let response = coursework.and_then(|own| own.answers.get(&question.id));
            let is_right = question.key.as_ref().zip(work).map(|(key, work)| {
                // Counts are believed only once a replay has borne them out.
                let futures = if hand_in.verdict == Verdict::Ok { &work.futures[..] } else { &[] };
                response.is_some_and(|response| key.admits(response, work.saved, futures))
            });
            (response.map(|response| plain(&response.text)).unwrap_or_default(), is_right)
        };
        let likeness = |own: &HandIn| own.work.as_ref().map(|work| work.likeness);
        let is_twin = |other: &&Arc<HandIn>| {
            !Arc::ptr_eq(other, hand_in) && work.is_some() && likeness(other) == likeness(hand_in)
        };
        Self {
            hand_in: Arc::clone(hand_in),
            student: coursework.and_then(|own| own.student.as_deref()).map(plain).unwrap_or_default(),
            lesson: work.map_or(Match::None, |work| Match::of(lesson, work)),
            changes: work
                .map(|work| work.commands - if work.schedule == lesson.schedule { work.planned } else { 0 }),
            same_as: all.iter().filter(is_twin).map(|twin| twin.source.name.clone()).min(),
            answers: lesson.script.questions().map(mark).collect(),
        }
    }

    /// None if the file could not be read at all.
    pub fn score(&self) -> Option<usize> {
        self.hand_in
            .work
            .as_ref()
            .map(|_| self.answers.iter().filter(|(_, right)| *right == Some(true)).count())
    }

    /// How far the saved future goes.
    pub fn steps(&self) -> Option<u64> {
        self.hand_in.work.as_ref().and_then(|work| Some(work.future(work.saved)?.end().0))
    }

    /// Whether it is a true run of this lesson's world.
    pub fn is_sound(&self) -> bool {
        self.lesson == Match::Same && self.hand_in.verdict == Verdict::Ok
    }

    /// A sentence for each thing that the teacher should look into.
    pub fn doubts(&self) -> Vec<String> {
        let HandIn { source, work, verdict } = &*self.hand_in;
        let twin =
            self.same_as.as_ref().map(|twin| format!("has the same seed, commands and answers as {twin}"));
        let clauses =
            self.lesson.clause().filter(|_| work.is_some()).map(str::to_owned).into_iter().chain(twin);
        let own = clauses.map(|clause| tables::FileError::content(&source.name, clause));
        verdict.reason().cloned().into_iter().chain(own).map(|error| error.sentence).collect()
    }

    fn cells(&self) -> Vec<String> {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let HandIn { source, work, verdict } = &*self.hand_in;
        let own = [
            plain(&source.name),
            self.student.clone(),
            cell(work.as_ref().map(|work| work.seed)),
            self.lesson.word().to_owned(),
            verdict.word().to_owned(),
            cell(self.steps()),
            cell(self.changes),
            cell(self.same_as.as_deref().map(plain)),
            cell(self.score()),
        ];
        let answers = self.answers.iter().flat_map(|(text, right)| [text.clone(), cell(right.map(u8::from))]);
        own.into_iter().chain(answers).collect()
    }
}

/// A student's text on one line and of a length that a cell can hold, whatever their file has.
fn plain(text: &str) -> String {
    let line = text.trim().chars().take(crate::LONGEST_ANSWER);
    line.map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// Every file, marked against one lesson.
pub struct Class {
    pub lesson: Arc<Lesson>,
    /// By student. Files with no name in them come last.
    pub rows: Vec<Row>,
}

impl Class {
    pub fn mark(lesson: Arc<Lesson>, hand_ins: &[Arc<HandIn>]) -> Self {
        let mut rows: Vec<Row> =
            hand_ins.iter().map(|hand_in| Row::new(&lesson, hand_in, hand_ins)).collect();
        let words = |name: &str| name.split_whitespace().map(folded).collect::<Vec<_>>();
        rows.sort_by_cached_key(|row| {
            (row.student.is_empty(), words(&row.student), row.hand_in.source.name.clone())
        });
        Self { lesson, rows }
    }

    /// The highest score that there can be.
    pub fn out_of(&self) -> usize {
        self.lesson.script.questions().filter(|question| question.key.is_some()).count()
    }

    pub fn table(&self, style: CsvStyle) -> String {
        let questions =
            self.lesson.script.questions().flat_map(|own| [own.id.clone(), format!("{}_right", own.id)]);
        let headings: Vec<String> = HEADINGS.map(str::to_owned).into_iter().chain(questions).collect();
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
