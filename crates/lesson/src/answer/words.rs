//! Judging an answer in words.

use super::tokens::{self, Kind};
use super::vocabulary::{ARTICLES, LEAD_INS, stem};
use super::{Doubt, Mark};
use crate::text::folded;

/// Signs that say nothing of their own.
const PUNCTUATION: &str = ".,;:!?¡¿…\"'“”„«»()[]*_-。、";

/// The mark for words that were typed, where the `right` ones are expected in reply to `ask`.
pub fn judge(given: &str, right: &str, ask: &str) -> Mark {
    if folded(given) == folded(right) {
        return Mark::Right;
    }
    let (given, right, ask) = (words_of(given), words_of(right), words_of(ask));
    let (core, wanted) = (without_articles(&given), without_articles(&right));
    if core.is_empty() || wanted.is_empty() {
        return Mark::Wrong;
    }
    if core.concat() == wanted.concat() {
        return Mark::Right;
    }
    // "It is called a cascade".
    let leads_in = |word: &String| is_article_of(word, &wanted[0]) || LEAD_INS.has(word);
    if given.strip_suffix(wanted).is_some_and(|before| before.iter().all(leads_in)) {
        return Mark::Right;
    }
    let is_telling = |word: &&String| !leads_in(word) || wanted.len() == 1;
    let is_alike = |own: &String| given.iter().any(|typed| is_a_slip(typed, own));
    let shares_a_word = wanted
        .iter()
        .filter(is_telling)
        .any(|own| is_alike(own) && (wanted.len() == 1 || !ask.contains(own)));
    let (core, wanted) = (core.concat(), wanted.concat());
    let overlaps = wanted.starts_with(&core) || (wanted.chars().count() > 4 && core.contains(&wanted));
    if shares_a_word || overlaps || is_a_slip(&core, &wanted) {
        Mark::NeedsLook(Doubt::NearlyTheWords)
    } else {
        Mark::Wrong
    }
}

/// The one among the `choices` that was `given`, though its case, accents or punctuation were mended since.
pub fn chosen<'a>(given: &str, choices: &'a [String]) -> Option<&'a String> {
    let mut alike = choices.iter().filter(|choice| words_of(choice).concat() == words_of(given).concat());
    let only = alike.next().filter(|_| alike.next().is_none());
    choices.iter().find(|choice| folded(choice) == folded(given)).or(only)
}

fn words_of(text: &str) -> Vec<String> {
    let tokens = tokens::of(text);
    let word = |(place, token): (usize, &tokens::Token)| {
        let is_before_digits = tokens.get(place + 1).is_some_and(|next| matches!(next.kind, Kind::Digits(_)));
        let is_a_minus = token.is_sign("-") && !token.is_attached && is_before_digits;
        match &token.kind {
            Kind::Word(text) | Kind::Digits(text) => Some(text.clone()),
            Kind::Sign(sign) if is_a_minus || !PUNCTUATION.contains(*sign) => Some(sign.to_string()),
            _ => None,
        }
    };
    tokens.iter().enumerate().filter_map(word).collect()
}

/// The "A" of "A, B" is none.
fn is_article_of(word: &str, noun: &str) -> bool {
    ARTICLES.has(word) && (word.len() > 1 || noun.len() > 1)
}

fn without_articles(words: &[String]) -> &[String] {
    match words {
        [first, noun, ..] if is_article_of(first, noun) => &words[1..],
        _ => words,
    }
}

/// Whether it may be a slip for the word, or its plural. "Decrease" is none for "increase", since it starts otherwise.
fn is_a_slip(typed: &str, word: &str) -> bool {
    let slips = [4, 7].iter().filter(|&&letters| word.chars().count() >= letters).count();
    let distance = || strsim::damerau_levenshtein(typed, word);
    let starts_alike = typed.chars().next() == word.chars().next();
    stem(typed) == stem(word)
        || (typed.len().abs_diff(word.len()) <= 8
            && distance() <= if starts_alike { slips } else { slips / 2 })
}
