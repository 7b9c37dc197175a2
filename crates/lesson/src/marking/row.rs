//! One file's marks.

use super::{HandIn, Match, Verdict};
use crate::text::as_cell;
use crate::{Lesson, Mark, Marker, Question};
use engine::words::quoted;
use std::sync::Arc;
use tables::FileError;

/// One file's marks.
pub struct Row {
    pub hand_in: Arc<HandIn>,
    pub student: String,
    pub lesson: Match,
    /// The student's own commands, in the future that was saved.
    pub changes: Option<usize>,
    /// Another file with the same work. It is somebody else's, if any is.
    pub same_as: Option<String>,
    /// Whether that file is somebody else's.
    pub has_twin: bool,
    /// Another file under the same name.
    pub same_student: Option<String>,
    /// Whether another of the student's files stands for them on the chart.
    pub is_spare: bool,
    /// One for each question.
    pub answers: Vec<Answer>,
}

/// What a student made of one question.
pub struct Answer {
    pub id: String,
    pub text: String,
    /// None if the question is not scored.
    pub mark: Option<Mark>,
    /// What would have been right for this student.
    pub expected: Option<String>,
}

impl Row {
    /// As if it were the only file.
    pub(super) fn alone(lesson: &Lesson, hand_in: &Arc<HandIn>) -> Self {
        let work = hand_in.work.as_ref();
        let coursework = work.and_then(|work| work.coursework.as_deref());
        // Counts are believed only once a replay has borne them out.
        let evidence = work.filter(|_| hand_in.verdict == Verdict::Ok).map(|work| &work.evidence);
        let none = Default::default();
        let marker = Marker {
            script: &lesson.script,
            plan: &lesson.schedule,
            evidence,
            answers: coursework.map_or(&none, |own| &own.answers),
        };
        let answer = |question: &Question| {
            let response = coursework.and_then(|own| own.answers.get(&question.id));
            Answer {
                id: question.id.clone(),
                text: response.map(|response| as_cell(&response.text)).unwrap_or_default(),
                mark: work.and_then(|_| marker.mark(question, response)),
                expected: marker.expected(question),
            }
        };
        Self {
            hand_in: Arc::clone(hand_in),
            student: coursework.and_then(|own| own.student.as_deref()).map(as_cell).unwrap_or_default(),
            lesson: work.map_or(Match::None, |work| Match::of(lesson, work)),
            changes: work
                .map(|work| work.commands - if work.schedule == lesson.schedule { work.planned } else { 0 }),
            same_as: None,
            has_twin: false,
            same_student: None,
            is_spare: false,
            answers: lesson.script.questions().map(answer).collect(),
        }
    }

    /// None if the file does not replay, or is work on something else.
    pub fn score(&self) -> Option<usize> {
        let counts = self.hand_in.verdict == Verdict::Ok && matches!(self.lesson, Match::Same | Match::None);
        counts.then(|| self.answers.iter().filter(|answer| answer.mark == Some(Mark::Right)).count())
    }

    /// How far the saved future goes.
    pub fn steps(&self) -> Option<u64> {
        Some(self.hand_in.work.as_ref()?.series()?.end().0)
    }

    /// Whether it is a true run of this lesson's world.
    pub fn is_sound(&self) -> bool {
        self.lesson == Match::Same && self.hand_in.verdict == Verdict::Ok
    }

    /// Whether it has answers to this lesson's questions, whatever else is amiss.
    pub fn could_be_marked(&self) -> bool {
        !matches!(self.lesson, Match::None | Match::OtherLesson)
    }

    /// A sentence for each thing that the teacher should look into.
    pub fn doubts(&self) -> Vec<String> {
        self.doubts_but(false, |_| false)
    }

    /// The same, without the other file under this name if that `is_told_apart`, and without the answers whose place
    /// `is_settled`.
    pub(crate) fn doubts_but(&self, is_told_apart: bool, is_settled: impl Fn(usize) -> bool) -> Vec<String> {
        let HandIn { source, work, verdict, .. } = &*self.hand_in;
        let twin = self.same_as.as_ref().filter(|_| self.has_twin);
        let clauses = [
            self.lesson.clause().filter(|_| work.is_some()).map(str::to_owned),
            twin.map(|twin| format!("has the same seed, commands and answers as {twin}")),
            self.same_student
                .as_ref()
                .filter(|_| !is_told_apart)
                .map(|other| format!("is under the same name as {other}")),
        ];
        let answers = self.answers.iter().enumerate().filter(|&(place, _)| !is_settled(place));
        let answers = answers.filter_map(|(_, Answer { id, text, mark, .. })| {
            Some(format!("needs a look at {id}: {} {}", quoted(text), mark.and_then(Mark::doubt)?))
        });
        let own = clauses
            .into_iter()
            .flatten()
            .chain(answers)
            .map(|clause| FileError::content(&source.name, clause));
        verdict.reason().cloned().into_iter().chain(own).map(|error| error.sentence).collect()
    }
}
