//! One question's answers, with those that are the same in one pile.

use super::marks::gist;
use super::{Graded, Markbook};
use crate::{Mark, Points};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Where a pile lies. It goes by the automatic mark, so that nothing moves while it is being marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    NeedsLook,
    /// The lesson has no answer.
    Written,
    Wrong,
    Right,
    Blank,
}

/// Answers that are the same, and have the same marks so far.
#[derive(Clone, Debug)]
pub struct Pile {
    pub section: Section,
    /// As the first of them has it.
    pub text: String,
    /// At least one.
    pub rows: Vec<usize>,
    pub graded: Graded,
}

/// How the class did on one question, in answers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub full: usize,
    pub part: usize,
    pub none: usize,
    pub unmarked: usize,
    /// The answers that earned nothing, each with how many gave it, commonest first. If the question is worth
    /// nothing, that is all of them.
    pub commonest: Vec<(String, usize)>,
}

impl Markbook {
    /// One answer by itself.
    pub fn pile_of(&self, row: usize, question: usize) -> Pile {
        let answer = &self.class.rows[row].answers[question];
        let section = match answer.mark {
            _ if answer.text.is_empty() => Section::Blank,
            Some(Mark::NeedsLook(_)) => Section::NeedsLook,
            Some(Mark::Wrong) => Section::Wrong,
            Some(Mark::Right) => Section::Right,
            None => Section::Written,
        };
        Pile {
            section,
            text: answer.text.clone(),
            rows: vec![row],
            graded: self.grades[row].answers[question],
        }
    }

    /// In order of section, and within one the commonest first.
    pub fn piles(&self, question: usize) -> Vec<Pile> {
        let mut alike: BTreeMap<(Section, String), BTreeMap<Graded, Vec<usize>>> = BTreeMap::new();
        for (row, grade) in self.grades.iter().enumerate().filter(|(_, grade)| grade.counts()) {
            let Pile { section, text, .. } = self.pile_of(row, question);
            let by_marks = alike.entry((section, gist(&text))).or_default();
            by_marks.entry(grade.answers[question]).or_default().push(row);
        }
        let mut alike: Vec<_> = alike.into_iter().collect();
        alike.sort_by_key(|((section, _), all)| {
            (*section, Reverse(all.values().map(Vec::len).sum::<usize>()))
        });
        let piles = alike.into_iter().flat_map(|((section, _), by_marks)| {
            let mut by_marks: Vec<_> = by_marks.into_iter().collect();
            by_marks.sort_by_key(|(_, rows)| rows[0]);
            by_marks.into_iter().map(move |(graded, rows)| Pile {
                section,
                text: self.class.rows[rows[0]].answers[question].text.clone(),
                rows,
                graded,
            })
        });
        piles.collect()
    }

    pub fn tally(&self, question: usize) -> Tally {
        let (worth, mut tally) = (self.worth(self.questions()[question]), Tally::default());
        let mut wrong: BTreeMap<String, (String, usize)> = BTreeMap::new();
        for Pile { text, rows, graded, .. } in self.piles(question) {
            *match graded.points {
                None => &mut tally.unmarked,
                Some(Points::ZERO) => &mut tally.none,
                Some(points) if points == worth => &mut tally.full,
                Some(_) => &mut tally.part,
            } += rows.len();
            if graded.points == Some(Points::ZERO) {
                wrong.entry(gist(&text)).or_insert((text, 0)).1 += rows.len();
            }
        }
        tally.commonest = wrong.into_values().collect();
        tally.commonest.sort_by_key(|&(_, count)| Reverse(count));
        tally
    }
}
