//! A class with its teacher's marks, and all that goes back out: the table, the gradebook and the feedback.
//!
//! [`Marks`] holds only what the teacher decided. A [`Markbook`] lays that over a replayed class and its list.

mod feedback;
mod file;
mod filling;
mod grade;
mod marks;
mod piles;
mod queries;
mod table;

pub use feedback::Feedback;
pub use file::{ENDING, MarksFile};
pub use filling::Account;
pub use grade::{Grade, Graded, Standing};
pub use marks::{CommentId, LONGEST_COMMENT, Marks, Ruling};
pub use piles::{Pile, Section, Tally};
pub use queries::Query;
pub use table::HEADINGS;

use crate::marking::Class;
use crate::roll::{Claim, ClassList, Person};
use crate::text::folded;
use crate::{Points, Question};
use engine::words::counted;
use std::sync::Arc;

/// The marking of one class, as it stands. Rows and questions are given by their places.
#[derive(Clone)]
pub struct Markbook {
    pub class: Arc<Class>,
    pub list: Option<Arc<ClassList>>,
    marks: Marks,
    /// One for each row, if there is a list.
    claims: Arc<[Claim]>,
    /// One for each row.
    pub grades: Vec<Grade>,
}

impl Markbook {
    pub fn new(class: Arc<Class>, list: Option<Arc<ClassList>>, marks: Marks) -> Self {
        let files = class.rows.iter().map(|row| (&*row.student, &*row.hand_in.source.name));
        let claims = list.as_ref().map(|list| list.claims(files)).unwrap_or_default().into();
        let mut book = Self { class, list, marks, claims, grades: Vec::new() };
        book.grade();
        book
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Changes the marks, and all that follows from them.
    pub fn amend<T>(&mut self, change: impl FnOnce(&mut Marks) -> T) -> T {
        let outcome = change(&mut self.marks);
        self.grade();
        outcome
    }

    pub fn questions(&self) -> Vec<&Question> {
        self.class.lesson.script.questions().collect()
    }

    /// What the lesson says, or where it says nothing, what the teacher has said since.
    pub fn worth(&self, question: &Question) -> Points {
        question.points.or(self.marks.worth.get(&question.id).copied()).unwrap_or(question.usual_points())
    }

    pub fn out_of(&self) -> Points {
        self.class.lesson.script.questions().map(|question| self.worth(question)).sum()
    }

    pub fn people(&self) -> &[Person] {
        self.list.as_ref().map_or(&[], |list| &list.people)
    }

    /// As the list has it, or else as it was typed. For want of either it is the file's.
    pub fn name_of(&self, row: usize) -> &str {
        let own = &self.class.rows[row];
        match self.grades[row].person {
            Some(place) => &self.people()[place].label,
            None if own.student.is_empty() => tables::without_folder(&own.hand_in.source.name),
            None => &own.student,
        }
    }

    /// The rows, in order of [those names](Self::name_of).
    pub fn order(&self) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.grades.len()).collect();
        rows.sort_by_cached_key(|&row| crate::marking::name_order(self.name_of(row)));
        rows
    }

    /// Those on the list who have no file for sure.
    pub fn missing(&self) -> Vec<&Person> {
        let mut has_a_file = vec![false; self.people().len()];
        self.grades.iter().filter_map(|grade| grade.person).for_each(|place| has_a_file[place] = true);
        self.people().iter().zip(has_a_file).filter(|(_, has)| !has).map(|(person, _)| person).collect()
    }

    /// How many answers wait for the teacher.
    pub fn unmarked(&self) -> usize {
        self.grades.iter().map(Grade::unmarked).sum()
    }

    /// A sentence for each thing that the teacher should look into about one file.
    pub fn doubts(&self, row: usize) -> Vec<String> {
        let grade = &self.grades[row];
        match grade.standing {
            Standing::SetAside => Vec::new(),
            _ => self.class.rows[row]
                .doubts_but(!self.has_another_file(row), |question| grade.answers[question].is_by_hand),
        }
    }

    /// Those of them that are not about an answer.
    pub fn doubts_of_file(&self, row: usize) -> Vec<String> {
        self.class.rows[row].doubts_but(!self.has_another_file(row), |_| true)
    }

    /// Whether there is one under the same name that is neither set aside nor known to be somebody else's.
    pub fn has_another_file(&self, row: usize) -> bool {
        let (rows, own) = (&self.class.rows, self.grades[row].person);
        let is_one = |(other, grade): (usize, &Grade)| {
            (other != row && rows[other].same_student.is_some() && grade.standing != Standing::SetAside)
                && grade.person.zip(own).is_none_or(|(theirs, own)| theirs == own)
                && folded(&rows[other].student) == folded(&rows[row].student)
        };
        rows[row].same_student.is_some() && self.grades.iter().enumerate().any(is_one)
    }

    /// "30 files, of which 2 need a look. 5 answers to mark."
    pub fn summary(&self) -> String {
        let files = counted(self.grades.len() as u64, "file");
        let files = match (0..self.grades.len()).filter(|&row| !self.doubts(row).is_empty()).count() {
            0 if self.queries().is_empty() => format!("{files}, and nothing amiss."),
            0 => format!("{files}."),
            1 => format!("{files}, of which 1 needs a look."),
            some => format!("{files}, of which {some} need a look."),
        };
        let (unmarked, missing) = (self.unmarked(), self.missing().len());
        let unmarked = (unmarked > 0).then(|| format!(" {} to mark.", counted(unmarked as u64, "answer")));
        let missing = (missing > 0).then(|| format!(" {} missing.", counted(missing as u64, "student")));
        [Some(files), unmarked, missing].into_iter().flatten().collect()
    }
}
