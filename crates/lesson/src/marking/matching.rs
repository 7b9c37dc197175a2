//! Whether a file is work on the lesson that it is marked against.

use super::Work;
use crate::{Lesson, Student};
use engine::schedule::Event;
use engine::settings::Applies;
use std::collections::HashSet;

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
    pub(super) fn clause(self) -> Option<&'static str> {
        match self {
            Self::Same => None,
            Self::OtherLesson => Some("is from another lesson, or from a version with other questions"),
            Self::OtherWorld => Some("began from another world than the lesson's"),
            Self::OtherSeed => Some("does not have this student's seed"),
            Self::None => Some("has no lesson in it"),
        }
    }

    pub(super) fn of(lesson: &Lesson, work: &Work) -> Self {
        let Some(coursework) = &work.coursework else { return Self::None };
        let student: Option<Student> = coursework.student.as_ref().and_then(|name| name.parse().ok());
        let is_nameless = lesson.script.own_world && student.is_none();
        if !work.script.as_ref().is_some_and(|script| script.has_questions_of(&lesson.script)) {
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
    let planned: HashSet<&Event> = work.schedule.events().iter().collect();
    expected.is_same_world(&work.settings)
        && lesson.schedule.events().iter().all(|event| planned.contains(event))
}
