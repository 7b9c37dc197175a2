//! A student's name, and their answers.

use crate::text::folded;
use crate::{Question, Script};
use engine::words::{grouped, quoted, single_spaced, some_of};
use engine::{Digester, Refusal, Seed};
use std::fmt;
use std::str::FromStr;

const LONGEST_NAME: usize = 100;
/// In letters.
pub const LONGEST_ANSWER: usize = 2000;

/// A name as it was typed, on one line. Two are equal if they differ only in case and spacing.
#[derive(Clone, Debug)]
pub struct Student(String);

impl Student {
    /// Their own seed, in a lesson that has this one.
    pub fn seed(&self, lesson: Seed) -> Seed {
        let digest =
            Digester::default().bytes(&lesson.0.to_le_bytes()).bytes(folded(&self.0).as_bytes()).finish();
        Seed(digest.bits() % Seed::DRAWN_BELOW)
    }

    /// "ann-lee", for the name of a file.
    pub fn file_stem(&self) -> String {
        file_stem(&self.0, "student")
    }
}

impl PartialEq for Student {
    fn eq(&self, other: &Self) -> bool {
        folded(&self.0) == folded(&other.0)
    }
}

impl FromStr for Student {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = single_spaced(&tables::text::tidy(text));
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            let given = if name.is_empty() { "empty".to_owned() } else { quoted(&name) };
            return Err(Refusal::not_allowed(
                "A name",
                given,
                format!("plain text of up to {LONGEST_NAME} letters"),
            ));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) fn file_stem(text: &str, otherwise: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(36).collect();
    if stem.is_empty() { otherwise.to_owned() } else { stem.trim_end_matches('-').to_owned() }
}

impl Script {
    /// "who-keeps-the-grass-green", for the name of a file.
    pub fn file_stem(&self) -> String {
        file_stem(&self.title, "lesson")
    }

    /// The question with this ID, in any case.
    pub fn question(&self, id: &str) -> Result<&Question, Refusal> {
        let unknown = || match self.questions().next() {
            Some(_) => Refusal::unknown("question", id, self.questions().map(|question| &*question.id)),
            None => Refusal::new("This lesson has no questions."),
        };
        self.questions().find(|question| folded(&question.id) == folded(id)).ok_or_else(unknown)
    }
}

impl Question {
    /// An answer as it is kept: a choice is spelt as the lesson spells it.
    pub fn accept(&self, text: &str) -> Result<String, Refusal> {
        if text.chars().count() > LONGEST_ANSWER {
            return Err(Refusal::new(format!(
                "An answer may have up to {} letters.",
                grouped(LONGEST_ANSWER as u64)
            )));
        }
        if self.choices.is_empty() {
            return Ok(text.trim().to_owned());
        }
        let chosen = self.choices.iter().find(|choice| folded(choice) == folded(text));
        chosen
            .cloned()
            .ok_or_else(|| Refusal::not_allowed("The answer", quoted(text), some_of(&self.choices, "or")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seed(name: &str) -> Seed {
        name.parse::<Student>().unwrap().seed(Seed(12))
    }

    #[test]
    fn a_seed_follows_the_name_but_not_its_case_or_spacing() {
        for (name, same) in [
            ("Ann Lee", "  aNN\u{a0} lee "),
            ("Ann Lee", "annlee"),
            ("Zoë O'Neil", "ZOE\u{308} O’NEIL"),
            ("Weiß", "WEISS"),
            ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
            ("İrem Işık", "irem ışık"),
        ] {
            assert_eq!(seed(name), seed(same), "{name}");
        }
        assert_ne!(seed("Ann Lee"), seed("Ann Lea"));
        assert_ne!(seed("Ann Lee"), "Ann Lee".parse::<Student>().unwrap().seed(Seed(13)));
        assert!(" \t".parse::<Student>().is_err());
    }
}
