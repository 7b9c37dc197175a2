//! The forms in which typed texts are kept, compared and tabled.

use unicode_normalization::UnicodeNormalization;

/// A text as a lesson holds it. Two lessons are the same only if all who make one agree on this.
pub fn tidied(text: &str) -> String {
    tables::text::tidy(text).trim().to_owned()
}

/// A text without what differs between two typings of it: case, spaces, and how accents were entered.
/// Students' seeds and stored marks depend on it.
pub(crate) fn folded(text: &str) -> String {
    let plain = tables::text::tidy(text)
        .nfkd()
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .collect::<String>();
    let small: String =
        plain.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase).collect();
    // A Turkish İ has left its dot behind, and phones curl an apostrophe.
    small.replace("i\u{307}", "i").replace(['’', '‘'], "'")
}

/// A student's text on one line and of a length that a cell can hold, whatever their file has.
pub(crate) fn as_cell(text: &str) -> String {
    let line = text.trim().chars().take(crate::LONGEST_ANSWER);
    line.map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
