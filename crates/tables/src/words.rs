//! Small helpers for the sentences that users read.

use std::fmt::Display;

/// The user's text in quotes, cut short and escaped so that a message stays one readable line.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = printable(&text.chars().take(LONGEST).collect::<String>());
    let cut = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}

/// The text with its control characters spelled out, so that what comes from a file can neither
/// break a line nor steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The text on one line, with one space between its words and none round them.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// "a, b or c", with `joiner` before the last.
pub fn listed(items: &[impl Display], joiner: &str) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {joiner} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Users' texts in quotes, as [`listed`], with the rest of a long list only counted.
pub fn some_of(texts: impl IntoIterator<Item = impl AsRef<str>>, joiner: &str) -> String {
    const MOST: usize = 6;
    let mut texts = texts.into_iter();
    let mut shown: Vec<String> = texts.by_ref().take(MOST).map(|text| quoted(text.as_ref())).collect();
    shown.extend(Some(texts.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    listed(&shown, joiner)
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let start_of = |text: &str| text.chars().take(64).collect::<String>().to_lowercase();
    let word = start_of(word);
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&word, &start_of(other));
    let best = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= 0.5).then_some(best)
}

/// A whole number with commas between the thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 cat", "1,200 cats": for nouns whose plural adds an s.
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_its_word_and_nonsense_finds_none() {
        assert_eq!(nearest("szie", &["cats", "size"]), Some("size"));
        assert_eq!(nearest("qqqqq", &["cats", "size"]), None);
    }

    #[test]
    fn quoted_text_stays_on_one_short_line() {
        assert_eq!(quoted("a\nb"), r#""a\nb""#);
        assert_eq!(quoted(&"x".repeat(999)).chars().count(), 43);
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(grouped(1_234_567_u32), "1,234,567");
        assert_eq!(counted(1_u32, "cat"), "1 cat");
        assert_eq!(listed(&[5, 8, 10], "or"), "5, 8 or 10");
    }
}
