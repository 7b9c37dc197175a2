//! Why a line of a scenario is not TOML, and how to spell it.

use crate::words::single_spaced;
use crate::{Refusal, number};
use toml::de::DeTable;

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

pub(crate) const BACKSLASH: &str = "A backslash means something else between double quotes";

/// The sentence for line `number` of `text`, on which the parser gave up with `message`.
pub(crate) fn explain(text: &str, number: usize, message: &str) -> String {
    let line = text.lines().nth(number - 1).unwrap_or_default().trim();
    let fallback = || {
        let cause = single_spaced(message);
        format!("This is not a line like key = 3 or key = \"text\": {cause}.")
    };
    if line.len() > 300 { fallback() } else { slip(line, message).unwrap_or_else(fallback) }
}

/// The refusal of a key that is right but for its capitals.
pub(crate) fn capitals(key: &str) -> Refusal {
    Refusal::about(key, format!("Keys are in small letters; write {} for {key}.", key.to_lowercase()))
}

fn slip(line: &str, message: &str) -> Option<String> {
    let is_toml = |line: &str| DeTable::parse(line).is_ok();
    if message.contains("duplicate key") {
        return Some(format!("{} is given twice; remove one.", line.split('=').next()?.trim()));
    }
    let Some((key, value)) = line
        .split_once('=')
        .or(line.split_once(':'))
        .filter(|(key, _)| !key.contains(CURLY_QUOTES) && !key.starts_with('"'))
    else {
        return if line.contains(CURLY_QUOTES) {
            Some(format!("Quotation marks must be straight; write {}", line.replace(CURLY_QUOTES, "\"")))
        } else if line.contains('\\') && line.starts_with('"') {
            Some(format!("{BACKSLASH}; write {}", line.replace('\\', "\\\\")))
        } else if line.starts_with("```") {
            Some("This is the fence round a block of code; remove both of its lines.".to_owned())
        } else {
            line.strip_prefix("//").map(|rest| format!("A comment starts with #; write #{rest}"))
        };
    };
    let (key, value) = (key.trim(), value.split(" #").next()?.trim());
    if value.is_empty() {
        return Some(format!("{key} has no value; give one after the =, or remove the line."));
    }
    if let Some(refusal) = number::ambiguity(key, value).filter(|_| value.contains(',')) {
        return Some(refusal.sentence);
    }
    let (right, cause) = respelled(value);
    let (key, cause) = match key.contains(' ') {
        true => (key.replace(' ', "_"), cause.or(Some("A key has no spaces"))),
        false => (key.to_owned(), cause),
    };
    let cause = cause.or((!line.contains('=')).then_some("A key is followed by =, not by a colon"))?;
    let right = format!("{} = {right}", key.to_lowercase());
    (is_toml(&right) || is_toml(&format!("{right}]"))).then(|| format!("{cause}; write {right}"))
}

/// A value as TOML would have it, and the first thing that was wrong with it.
fn respelled(value: &str) -> (String, Option<&'static str>) {
    let (mut text, mut first) = (value.to_owned(), None);
    for (cause, mend) in MENDS {
        if DeTable::parse(&format!("key = {text}")).is_ok() {
            break;
        }
        if let Some(mended) = mend(&text).filter(|mended| *mended != text) {
            (text, first) = (mended, first.or(Some(cause)));
        }
    }
    (text, first)
}

/// Respells a value, if it has this slip.
type Mend = fn(&str) -> Option<String>;

/// The usual slips, in the order in which they are tried.
const MENDS: [(&str, Mend); 8] = [
    ("Quotation marks must be straight", |text| Some(text.replace(CURLY_QUOTES, "\""))),
    ("A line has no comma or semicolon at its end", |text| {
        Some(text.trim_end_matches([',', ';']).to_owned())
    }),
    (BACKSLASH, |text| text.starts_with('"').then(|| text.replace("\\\\", "/").replace('\\', "/"))),
    ("Decimals take a point", |text| text.contains(',').then(|| as_number(&text.replace(',', ".")))?),
    ("A number has no spaces or leading zeros, and a digit on each side of its point", as_number),
    ("true and false are in small letters", |text| {
        text.to_lowercase().parse().ok().map(|flag: bool| flag.to_string())
    }),
    ("The closing quotation mark is missing", |text| {
        (text.starts_with('"') && text.matches('"').count() == 1).then(|| format!("{text}\""))
    }),
    ("Text and shares go in quotation marks", |text| {
        let inner = text.trim_end_matches('"').replace('\\', "/");
        (!text.starts_with(['"', '\'', '[', '{'])).then(|| format!("\"{inner}\""))
    }),
];

fn as_number(text: &str) -> Option<String> {
    text.replace(' ', "")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .map(number::exact)
}
