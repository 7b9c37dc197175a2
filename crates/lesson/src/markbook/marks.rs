//! What the teacher decided. The fields' names are in stored files.

use crate::Points;
use crate::marking::Fingerprint;
use crate::roll::PersonId;
use crate::text::folded;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// In letters.
pub const LONGEST_COMMENT: usize = 1000;

/// Marks, comments and rulings. Each is tied to names and words, and none to a place, so files may come and go.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marks {
    #[serde(with = "as_list")]
    pub(super) given: BTreeMap<Subject, Given>,
    pub(super) comments: Vec<Comment>,
    /// Each question's ID, with the answers that are right for whoever gives them.
    pub(super) accepted: BTreeMap<String, BTreeSet<String>>,
    /// For the questions to which the lesson gives no points of their own.
    pub worth: BTreeMap<String, Points>,
    pub files: BTreeMap<Fingerprint, Ruling>,
    /// The gradebook's column.
    pub into: Option<String>,
}

/// One student's answer to one question.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subject {
    student: String,
    /// Which of them, where two on the list have that name.
    namesake: Option<PersonId>,
    question: String,
    answer: String,
}

/// What the teacher gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Given {
    pub points: Option<Points>,
    pub comment: Option<CommentId>,
}

/// A comment's place among the comments, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CommentId(usize);

/// Words for one question, which any number of its answers may be given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Comment {
    question: String,
    /// An empty one has been removed.
    text: String,
}

/// What the teacher said of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ruling {
    /// Whose it is.
    pub person: Option<PersonId>,
    /// True to mark it though it fails a check, and false to set it aside.
    pub counts: Option<bool>,
}

impl Subject {
    pub fn new(student: &str, namesake: Option<PersonId>, question: &str, answer: &str) -> Self {
        Self { student: folded(student), namesake, question: question.to_owned(), answer: gist(answer) }
    }
}

/// An answer without what makes no difference: spacing, a full stop at its end, and case. Case is kept where
/// there are only symbols, since `Aa` is not `AA`.
pub(super) fn gist(answer: &str) -> String {
    let composed = tables::text::composed(answer);
    let words: Vec<_> =
        composed.trim_end_matches(|c: char| c == '.' || c.is_whitespace()).split_whitespace().collect();
    let text = if words.is_empty() { answer.trim().to_owned() } else { words.join(" ") };
    if words.iter().all(|word| word.chars().count() <= 2) { text } else { text.to_lowercase() }
}

impl Marks {
    /// What was given before the list told namesakes apart stands for each of them.
    pub(super) fn given_to(&self, subject: &Subject) -> Given {
        let of_either = || self.given.get(&Subject { namesake: None, ..subject.clone() });
        self.given
            .get(subject)
            .or_else(|| subject.namesake.as_ref().and_then(|_| of_either()))
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn change(&mut self, subject: Subject, change: impl FnOnce(&mut Given)) {
        let mut given = self.given_to(&subject);
        change(&mut given);
        if given == Given::default() && subject.namesake.is_none() {
            self.given.remove(&subject);
        } else {
            self.given.insert(subject, given);
        }
    }

    pub(super) fn is_accepted(&self, question: &str, answer: &str) -> bool {
        self.accepted.get(question).is_some_and(|all| all.contains(&gist(answer)))
    }

    pub fn comment(&self, id: CommentId) -> &str {
        self.comments.get(id.0).map_or("", |comment| &comment.text)
    }

    /// Those that have been written for a question, oldest first.
    pub fn comments_on(&self, question: &str) -> Vec<(CommentId, &str)> {
        let own = self
            .comments
            .iter()
            .enumerate()
            .filter(|(_, own)| own.question == question && !own.text.is_empty());
        own.map(|(place, own)| (CommentId(place), &*own.text)).collect()
    }

    /// The comment with these words, which is added if it is new. There is none with no words.
    pub fn comment_saying(&mut self, question: &str, text: &str) -> Option<CommentId> {
        let comment = Comment { question: question.to_owned(), text: one_line(text) };
        if comment.text.is_empty() {
            return None;
        }
        Some(CommentId(self.comments.iter().position(|own| *own == comment).unwrap_or_else(|| {
            self.comments.push(comment);
            self.comments.len() - 1
        })))
    }

    /// For all who have it. With no words, it is removed.
    pub fn reword(&mut self, id: CommentId, text: &str) {
        self.comments.get_mut(id.0).into_iter().for_each(|comment| comment.text = one_line(text));
    }

    /// Makes those of a file as the window would have made them. The error is a clause about the file.
    pub(super) fn tidy(&mut self) -> Result<(), String> {
        self.comments.iter_mut().for_each(|comment| comment.text = one_line(&comment.text));
        self.accepted.values_mut().for_each(|all| *all = all.iter().map(|answer| gist(answer)).collect());
        match self.given.values().filter_map(|given| given.comment).find(|id| id.0 >= self.comments.len()) {
            Some(CommentId(place)) => Err(format!("gives comment {place}, which it does not have")),
            None => Ok(()),
        }
    }
}

fn one_line(text: &str) -> String {
    let letters = text.trim().chars().take(LONGEST_COMMENT);
    letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect::<String>().trim().to_owned()
}

/// JSON has only texts for keys.
mod as_list {
    use super::*;
    use serde::{Deserializer, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Entry {
        student: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        namesake: Option<PersonId>,
        question: String,
        answer: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        points: Option<Points>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        comment: Option<CommentId>,
    }

    pub fn serialize<S: Serializer>(given: &BTreeMap<Subject, Given>, sink: S) -> Result<S::Ok, S::Error> {
        sink.collect_seq(given.iter().map(|(subject, &Given { points, comment })| {
            let Subject { student, namesake, question, answer } = subject.clone();
            Entry { student, namesake, question, answer, points, comment }
        }))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(source: D) -> Result<BTreeMap<Subject, Given>, D::Error> {
        let pair = |Entry { student, namesake, question, answer, points, comment }| {
            (Subject::new(&student, namesake, &question, &answer), Given { points, comment })
        };
        Ok(Vec::deserialize(source)?.into_iter().map(pair).collect())
    }
}
