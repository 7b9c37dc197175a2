//! The points of each file, from its automatic marks and the teacher's own.

use super::marks::{Given, Subject, gist};
use super::{CommentId, Markbook, Ruling};
use crate::roll::Claim;
use crate::{Mark, Points, Question};

/// Whether a file gets points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Counts,
    /// It fails a check, and the teacher has not said to mark it all the same.
    Doubtful,
    SetAside,
}

/// How one file stands.
#[derive(Clone, Debug)]
pub struct Grade {
    pub standing: Standing,
    /// Its owner's place on the list, once that is sure.
    pub person: Option<usize>,
    /// One for each question.
    pub answers: Vec<Graded>,
}

/// How one answer stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Graded {
    /// None while it waits for the teacher.
    pub points: Option<Points>,
    /// Whether the teacher gave them.
    pub is_by_hand: bool,
    pub is_accepted: bool,
    pub comment: Option<CommentId>,
}

impl Grade {
    pub fn counts(&self) -> bool {
        self.standing == Standing::Counts
    }

    /// Those so far.
    pub fn points(&self) -> Option<Points> {
        self.counts().then(|| self.answers.iter().filter_map(|answer| answer.points).sum())
    }

    pub fn unmarked(&self) -> usize {
        self.answers.iter().filter(|answer| self.counts() && answer.points.is_none()).count()
    }
}

impl Markbook {
    pub(super) fn grade(&mut self) {
        let questions = self.questions();
        let grade = |row: usize| {
            let (own, Ruling { person, counts }) = (&self.class.rows[row], self.ruling(row));
            let standing = match counts {
                Some(false) => Standing::SetAside,
                _ if own.is_sound() || (counts == Some(true) && own.could_be_marked()) => Standing::Counts,
                _ => Standing::Doubtful,
            };
            let claimed =
                if let Some(&Claim::Sure(place)) = self.claims.get(row) { Some(place) } else { None };
            // A ruling for somebody who is not on this list is asked for again.
            let person = person.map_or(claimed, |id| self.list.as_ref()?.place_of(&id));
            let person = person.filter(|_| standing != Standing::SetAside);
            let graded = |(place, question): (usize, &&Question)| self.graded(row, person, place, question);
            Grade { standing, person, answers: questions.iter().enumerate().map(graded).collect() }
        };
        self.grades = (0..self.class.rows.len()).map(grade).collect();
    }

    fn graded(&self, row: usize, person: Option<usize>, place: usize, question: &Question) -> Graded {
        let (answer, worth) = (&self.class.rows[row].answers[place], self.worth(question));
        let Given { points, comment } = self.marks.given_to(&self.subject(row, person, place));
        let is_accepted = self.marks.is_accepted(&question.id, &answer.text);
        // More than the question is now worth is asked for again.
        let own = points.map(|points| Some(points).filter(|&points| points <= worth));
        let automatic = match answer.mark {
            _ if is_accepted => Some(worth),
            Some(Mark::Right) => Some(worth),
            Some(Mark::Wrong) => Some(Points::ZERO),
            _ => (answer.text.is_empty() || worth == Points::ZERO).then_some(Points::ZERO),
        };
        Graded {
            points: own.unwrap_or(automatic),
            is_by_hand: own.map_or(is_accepted, |own| own.is_some()),
            is_accepted,
            comment: comment.filter(|&id| !self.marks.comment(id).is_empty()),
        }
    }

    fn subject(&self, row: usize, person: Option<usize>, question: usize) -> Subject {
        let (own, person) = (&self.class.rows[row], person.map(|place| &self.people()[place]));
        let namesake = person.filter(|person| person.has_namesake).map(|person| person.id.clone());
        Subject::new(&own.student, namesake, &own.answers[question].id, &own.answers[question].text)
    }

    pub fn ruling(&self, row: usize) -> Ruling {
        self.marks.files.get(&self.class.rows[row].hand_in.fingerprint).cloned().unwrap_or_default()
    }

    pub fn rule(&mut self, row: usize, change: impl FnOnce(&mut Ruling)) {
        let file = self.class.rows[row].hand_in.fingerprint.clone();
        self.amend(|marks| {
            change(marks.files.entry(file).or_default());
            marks.files.retain(|_, ruling| *ruling != Ruling::default());
        });
    }

    /// With none, the answers go back to their automatic marks.
    pub fn give(&mut self, rows: &[usize], question: usize, points: Option<Points>) {
        self.change(rows, question, |given| given.points = points);
    }

    pub fn attach(&mut self, rows: &[usize], question: usize, comment: Option<CommentId>) {
        self.change(rows, question, |given| given.comment = comment);
    }

    /// Makes this row's answer right for all who gave it or will, or takes that back.
    pub fn accept(&mut self, row: usize, question: usize, is_accepted: bool) {
        let answer = &self.class.rows[row].answers[question];
        let (id, words) = (answer.id.clone(), gist(&answer.text));
        let is_alike = |&row: &usize| gist(&self.class.rows[row].answers[question].text) == words;
        let alike: Vec<usize> = (0..self.grades.len()).filter(is_alike).collect();
        let accepted = self.marks.accepted.entry(id).or_default();
        _ = if is_accepted { accepted.insert(words) } else { accepted.remove(&words) };
        self.give(&alike, question, None);
    }

    fn change(&mut self, rows: &[usize], question: usize, change: impl Fn(&mut Given)) {
        let subjects: Vec<_> =
            rows.iter().map(|&row| self.subject(row, self.grades[row].person, question)).collect();
        self.amend(|marks| subjects.into_iter().for_each(|subject| marks.change(subject, &change)));
    }
}
