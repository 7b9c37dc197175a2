//! A page for each student. It is made from their own row alone, and names no file, since a path may have
//! other names in it.

use super::{Graded, Markbook};
use crate::html::{document, with_bold};
use crate::marking::Pooled;
use crate::student::file_stem;
use crate::{Points, Question};
use chart::escape;
use engine::words::{counted, printable, quoted};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// One student's page.
pub struct Feedback {
    pub row: usize,
    /// No other has it.
    pub file_name: String,
}

impl Markbook {
    /// One for each file that counts.
    pub fn feedback(&self) -> Vec<Feedback> {
        let mut taken = BTreeSet::new();
        let page = |row: usize| {
            let stem = file_stem(self.name_of(row), "student");
            let names = (1..).map(|turn| if turn == 1 { stem.clone() } else { format!("{stem}-{turn}") });
            let stem =
                names.into_iter().find(|name| taken.insert(crate::text::folded(name))).unwrap_or_default();
            Feedback { row, file_name: format!("{stem}-feedback.html") }
        };
        (0..self.grades.len()).filter(|&row| self.grades[row].counts()).map(page).collect()
    }

    /// A whole page round one [`Self::article`], or round many.
    pub fn document(&self, articles: &str) -> String {
        document(&self.class.lesson.script.title, include_str!("feedback.css"), articles)
    }

    /// One student's answers, marks, comments and graph.
    pub fn article(&self, row: usize) -> String {
        let (own, grade, lesson) = (&self.class.rows[row], &self.grades[row], &self.class.lesson);
        let name = grade.person.map_or(&own.student, |place| &self.people()[place].label);
        let total = match (grade.points(), grade.unmarked()) {
            (Some(points), 0) if self.out_of() > Points::ZERO => format!("{points} / {}", self.out_of()),
            (_, 0) => String::new(),
            _ => "Not all marked".to_owned(),
        };
        let mut html = format!(
            "<article>\n<header><div><h1 dir=\"auto\">{}</h1><p dir=\"auto\">{}</p></div><p class=\"total\">{total}</p></header>\n",
            escape(name),
            escape(&lesson.script.title),
        );
        for (place, question) in lesson.script.questions().enumerate() {
            html += &self.section(row, place, question);
        }
        if let Some(svg) = Pooled::of_one(&self.class, row).small_svg() {
            let _ = writeln!(html, "<figure><h2>Your run (simulated counts)</h2>\n{svg}</figure>");
        }
        html + "</article>\n"
    }

    fn section(&self, row: usize, place: usize, question: &Question) -> String {
        let (answer, worth) = (&self.class.rows[row].answers[place], self.worth(question));
        let Graded { points, comment, .. } = self.grades[row].answers[place];
        let earned = match points {
            _ if worth == Points::ZERO => String::new(),
            Some(points) => format!("{points} / {worth}"),
            None => format!("? / {worth}"),
        };
        let missed = answer.expected.as_ref().filter(|_| points.is_some_and(|points| points < worth));
        let paragraphs = [
            ("ask", with_bold(&question.ask)),
            ("points", earned),
            (
                "answer",
                if answer.text.is_empty() { "<i>No answer</i>".to_owned() } else { escape(&answer.text) },
            ),
            ("comment", comment.map(|id| escape(self.marks.comment(id))).unwrap_or_default()),
            ("aside", missed.map(|right| format!("Expected: {}", escape(right))).unwrap_or_default()),
            (
                "aside",
                if question.guide.is_empty() {
                    String::new()
                } else {
                    format!("A good answer: {}", with_bold(&question.guide))
                },
            ),
        ];
        let shown = paragraphs.iter().filter(|(_, html)| !html.is_empty());
        let shown = shown.map(|(class, html)| format!("<p class=\"{class}\" dir=\"auto\">{html}</p>"));
        format!("<section>{}</section>\n", shown.collect::<String>())
    }

    /// A sentence for each comment that has one student's name in it, and is on another's page.
    pub fn indiscretions(&self) -> Vec<String> {
        let words = |text: &str| -> BTreeSet<String> {
            let words = text.split(|letter: char| !letter.is_alphabetic());
            words.filter(|word| word.chars().count() > 2).map(engine::words::capitalised).collect()
        };
        let names = (0..self.grades.len()).map(|row| &*self.class.rows[row].student);
        let names: BTreeSet<String> =
            names.chain(self.people().iter().map(|own| &*own.name)).flat_map(words).collect();
        let mut strangers: BTreeMap<(&str, &str), u64> = BTreeMap::new();
        for (row, grade) in self.grades.iter().enumerate().filter(|(_, grade)| grade.counts()) {
            let own = words(&format!("{} {}", self.class.rows[row].student, self.name_of(row)));
            for text in grade.answers.iter().filter_map(|answer| Some(self.marks.comment(answer.comment?))) {
                let mut said = text.split(|letter: char| !letter.is_alphabetic());
                let name = said.find(|word| names.contains(*word) && !own.contains(*word));
                name.into_iter().for_each(|name| *strangers.entry((text, name)).or_default() += 1);
            }
        }
        let sentence = |((text, name), pages)| {
            let pages = counted(pages, "other student");
            printable(&format!("The comment {} seems to name {name}, and goes to {pages}.", quoted(text)))
        };
        strangers.into_iter().map(sentence).collect()
    }
}
