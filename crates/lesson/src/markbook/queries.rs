//! What must be settled before a file's points can go to somebody.

use super::Markbook;
use crate::roll::{Claim, Puzzle};
use engine::words::{listed, printable, quoted};
use std::collections::BTreeMap;

/// A question for the teacher. People are given by their place on the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    Whose {
        row: usize,
        puzzle: Puzzle,
        candidates: Vec<usize>,
    },
    /// One person has files with different answers.
    Which {
        person: usize,
        rows: Vec<usize>,
    },
}

impl Markbook {
    pub fn queries(&self) -> Vec<Query> {
        let whose = self.claims.iter().enumerate().filter_map(|(row, claim)| {
            let grade = &self.grades[row];
            let (puzzle, candidates) = match claim {
                _ if grade.person.is_some() || grade.standing == super::Standing::SetAside => return None,
                Claim::Open(puzzle, candidates) => (*puzzle, candidates.clone()),
                Claim::Sure(place) => (Puzzle::NearName, vec![*place]),
            };
            Some(Query::Whose { row, puzzle, candidates })
        });
        let differ = |rows: &[usize]| {
            let texts = |row: usize| self.class.rows[row].answers.iter().map(|answer| &answer.text);
            rows.iter().any(|&row| {
                !texts(row).eq(texts(rows[0])) || self.grades[row].points() != self.grades[rows[0]].points()
            })
        };
        let which = self.files_by_person().into_iter().filter(|(_, rows)| differ(rows));
        whose.chain(which.map(|(person, rows)| Query::Which { person, rows })).collect()
    }

    /// The rows that count, of each who has any.
    pub(super) fn files_by_person(&self) -> BTreeMap<usize, Vec<usize>> {
        let mut files: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (row, grade) in self.grades.iter().enumerate().filter(|(_, grade)| grade.counts()) {
            grade.person.into_iter().for_each(|person| files.entry(person).or_default().push(row));
        }
        files
    }

    /// The query as a sentence. `file` gives what to call a file.
    pub fn ask(&self, query: &Query, file: fn(&str) -> &str) -> String {
        let name = |row: usize| file(&self.class.rows[row].hand_in.source.name);
        printable(&match query {
            Query::Whose { row, puzzle, candidates } => {
                let labels: Vec<_> = candidates.iter().map(|&place| &self.people()[place].label).collect();
                let (file, labels) = (name(*row), listed(&labels, "or"));
                let typed = match &*self.class.rows[*row].student {
                    "" => "has no name in it".to_owned(),
                    typed => format!("has the name {}", quoted(typed)),
                };
                match puzzle {
                    Puzzle::Namesakes => format!("{file} {typed}, and could be from {labels}. Whose is it?"),
                    Puzzle::NearName => format!("{file} {typed}, which is not on the list. Is it {labels}?"),
                    Puzzle::TwoNames => {
                        format!("{file} {typed}, but came from somebody else. Is it {labels}?")
                    }
                    Puzzle::NotListed => format!("{file} {typed}, and fits nobody on the list. Whose is it?"),
                }
            }
            Query::Which { person, rows } => {
                let files = listed(&rows.iter().map(|&row| name(row)).collect::<Vec<_>>(), "and");
                format!(
                    "{} has handed in {files}, which differ. Which one counts?",
                    self.people()[*person].label
                )
            }
        })
    }
}
