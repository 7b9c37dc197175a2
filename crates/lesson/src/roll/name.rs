//! When two spellings are one name, and when they are only alike.

use crate::text::folded;
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// No more of a name's words are compared.
const MOST_WORDS: usize = 10;

/// A name's words, without case or punctuation.
#[derive(Clone, Debug, Default)]
pub struct Name {
    words: Vec<String>,
    /// The same without accents.
    bare: Vec<String>,
}

impl Name {
    pub fn of(text: &str) -> Self {
        let is_letter = |letter: &char| letter.is_alphanumeric() || is_combining_mark(*letter);
        let words = text.split(|letter: char| letter.is_whitespace() || ",;._-‐–・、，".contains(letter));
        let words = words.map(|word| folded(word).chars().filter(is_letter).take(60).collect::<String>());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).take(MOST_WORDS).collect();
        let bare = |word: &String| word.nfd().filter(|&letter| !is_combining_mark(letter)).collect();
        Self { bare: words.iter().map(bare).collect(), words }
    }

    /// What it has in common with the same name in another order, or with other spaces: two names are one if they
    /// share a form.
    pub fn forms(&self) -> BTreeSet<String> {
        forms(&self.words)
    }

    /// As [`Self::forms`], as a platform writes them in a file's name: without accents, or without their letters.
    pub fn slugs(&self) -> BTreeSet<String> {
        let ascii = |word: &String| word.nfc().filter(char::is_ascii).collect();
        let mut slugs = forms(&self.bare);
        slugs.extend(forms(&self.words.iter().map(ascii).collect::<Vec<_>>()));
        slugs
    }

    /// Whether it may be a slip for the other, or a short or a long form of it.
    pub fn is_near(&self, other: &Self) -> bool {
        let is_alike = |own: &String, other: &String| {
            let slips =
                usize::from(own.len().min(other.len()) > 2) + usize::from(own.len().min(other.len()) > 6);
            own.starts_with(other) || other.starts_with(own) || strsim::osa_distance(own, other) <= slips
        };
        let (short, long) = if self.bare.len() <= other.bare.len() { (self, other) } else { (other, self) };
        let is_within = short.bare.iter().all(|word| long.bare.iter().any(|own| is_alike(word, own)));
        let shares_a_word = short.bare.iter().any(|word| word.len() > 1 && long.bare.contains(word));
        let is_a_slip = || is_alike(&self.bare.concat(), &other.bare.concat());
        !short.bare.is_empty()
            && (shares_a_word || (is_within && short.bare.concat().len() > 2) || is_a_slip())
    }

    /// From 0 to 1, to put the likeliest first.
    pub fn likeness(&self, other: &Self) -> f64 {
        let best =
            |word: &String| other.bare.iter().map(|own| strsim::jaro_winkler(word, own)).fold(0.0, f64::max);
        self.bare.iter().map(best).sum::<f64>() / self.bare.len().max(1) as f64
    }
}

fn forms(words: &[String]) -> BTreeSet<String> {
    let turned = (0..words.len()).map(|first| [&words[first..], &words[..first]].concat().concat());
    turned.filter(|form| !form.is_empty()).collect()
}

/// "Ann Lee" for "Lee, Ann".
pub fn as_spoken(name: &str) -> String {
    let spoken = match name.split_once(',') {
        Some((last, first)) if !first.contains(',') => format!("{first} {last}"),
        _ => name.to_owned(),
    };
    spoken
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
