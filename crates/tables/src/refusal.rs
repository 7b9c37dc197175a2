//! Why a value or a command was turned down.

use super::words::{listed, nearest, printable, quoted};
use std::fmt::Display;

/// One plain sentence for the user, and the field that it is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct Refusal {
    /// The key of the setting or field at fault, so that a form can show the sentence beside it.
    pub key: Option<String>,
    pub sentence: String,
}

impl Refusal {
    pub fn new(sentence: impl Into<String>) -> Self {
        Self { key: None, sentence: printable(&sentence.into()) }
    }

    pub fn about(key: &str, sentence: impl Into<String>) -> Self {
        Self { key: Some(key.to_owned()), sentence: printable(&sentence.into()) }
    }

    /// "`key` must be `allowed`, not `value`."
    pub fn not_allowed(key: &str, value: impl Display, allowed: impl Display) -> Self {
        Self::about(key, format!("{key} must be {allowed}, not {value}."))
    }

    /// Refuses a word that is none of `known`, suggesting the nearest or else listing them.
    pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let advice = match nearest(word, &known) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("choose from {}.", listed(&known, "or")),
        };
        Self::about(word, format!("There is no {what} {}; {advice}", quoted(word)))
    }
}
