//! Numbers as people type them.

use super::Refusal;
use super::words::{grouped, quoted};
use std::ops::RangeInclusive;

/// A finite number with a decimal point or comma.
///
/// `1,000` is refused: it is a thousand to some readers and one to others.
pub fn real(key: &str, text: &str) -> Result<f64, Refusal> {
    let text = text.trim();
    if let Some(refusal) = ambiguity(key, text).filter(|_| text.contains(',')) {
        return Err(refusal);
    }
    let number = text.replace(',', ".").replace('−', "-").parse::<f64>().ok();
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| Refusal::not_allowed(key, shown(text), "a number"))
}

/// A whole number in `range`. A spreadsheet's `3.0` passes; `3.000` might be 3000 and does not.
pub fn whole(key: &str, text: &str, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
    let text = text.trim();
    let bounds = f64::from(*range.start())..=f64::from(*range.end());
    match real(key, text) {
        Ok(number) if number.fract() == 0.0 && bounds.contains(&number) && !could_be_thousands(text, '.') => {
            Ok(number as u32)
        }
        _ => Err(ambiguity(key, text)
            .unwrap_or_else(|| Refusal::not_allowed(key, shown(text), describe_whole(&range)))),
    }
}

/// The refusal for a number such as `2.000` or `1,125%`, whose mark may or may not group thousands.
pub fn ambiguity(key: &str, text: &str) -> Option<Refusal> {
    let (digits, unit) = text.strip_suffix('%').map_or((text, ""), |share| (share.trim_end(), "%"));
    let mark = [',', '.'].into_iter().find(|&mark| could_be_thousands(digits, mark))?;
    let (large, small) = (digits.replace(mark, ""), digits.replace(mark, "."));
    let small = small.trim_end_matches('0').trim_end_matches('.');
    let choice = if small == digits { String::new() } else { format!(" or {small}{unit}") };
    let advice = if choice.is_empty() { " if the point groups thousands" } else { &choice };
    Some(Refusal::about(key, format!("{key} is ambiguous as {text}: write {large}{unit}{advice}.")))
}

/// "a whole number from 2 to 1024".
pub fn describe_whole(range: &RangeInclusive<u32>) -> String {
    let write = |number: u32| if number < 100_000 { number.to_string() } else { grouped(number) };
    format!("a whole number from {} to {}", write(*range.start()), write(*range.end()))
}

/// What was typed, for a message: bare if it looks like a number, and otherwise quoted.
pub fn shown(text: &str) -> String {
    match text {
        "" => "empty".to_owned(),
        _ if text.len() <= 24 && text.chars().all(|c| c.is_ascii_digit() || "+-.,%".contains(c)) => {
            text.to_owned()
        }
        _ => quoted(text),
    }
}

/// A number in the fewest digits that identify it, with an exponent only at the extremes.
pub fn exact(number: f64) -> String {
    if number == 0.0 || (1e-6..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// A number rounded to at most `places` decimals, without trailing zeros.
pub fn rounded(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// Whether `separator` might group thousands in this number, as in 1,500.
pub fn could_be_thousands(text: &str, separator: char) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['+', '-', '−']).split_once(separator).is_some_and(|(head, tail)| {
        (1..=3).contains(&head.len())
            && !head.starts_with('0')
            && tail.len() == 3
            && digits(head)
            && digits(tail)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_comma_is_a_decimal_point() {
        assert_eq!(real("x", " -2,5 "), Ok(-2.5));
        assert_eq!(real("x", "0,125"), Ok(0.125));
        assert_eq!(whole("n", "3,0", 1..=5), Ok(3));
    }

    #[test]
    fn what_could_be_thousands_is_never_guessed() {
        assert_eq!(real("x", "1,500").unwrap_err().sentence, "x is ambiguous as 1,500: write 1500 or 1.5.");
        let refusal = |text| whole("n", text, 0..=9999).unwrap_err().sentence;
        assert_eq!(refusal("2,000"), "n is ambiguous as 2,000: write 2000 or 2.");
        assert_eq!(refusal("2.000"), "n is ambiguous as 2.000: write 2000 or 2.");
        assert_eq!(refusal("2.125"), "n is ambiguous as 2.125: write 2125 if the point groups thousands.");
    }

    #[test]
    fn nan_infinity_and_words_are_refused() {
        for text in ["NaN", "inf", "-infinity", "1e999", "", "ten"] {
            assert!(real("x", text).is_err(), "{text}");
        }
        let sentence = whole("size", "1.5", 2..=1024).unwrap_err().sentence;
        assert_eq!(sentence, "size must be a whole number from 2 to 1024, not 1.5.");
    }

    #[test]
    fn rounding_drops_idle_zeros() {
        assert_eq!(
            [rounded(2.50, 2), rounded(100.0, 2), rounded(-0.001, 2), rounded(100.0, 0)],
            ["2.5", "100", "0", "100"]
        );
    }
}
