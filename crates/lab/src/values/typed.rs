//! Values as they are typed, where a comma may separate two of them or mark decimals.

use super::{Piece, Range};
use engine::Refusal;
use engine::number::{self, shown};
use engine::settings::Kind;
use engine::words::quoted;

pub(super) fn pieces(key: &str, kind: Kind, text: &str) -> Result<Vec<Piece>, Refusal> {
    let text = text.trim();
    // Those who write decimal commas separate their values with semicolons.
    if text.contains(';') {
        return text.split(';').map(|item| piece(key, kind, item)).collect();
    }
    let listed = text.split(',').enumerate().map(|(place, item)| match item.trim().as_bytes() {
        [b'0', b'0'..=b'9', ..] if place > 0 => {
            Err(ambiguous(key, text, "write thousands in digits alone, and decimals with a point"))
        }
        _ => piece(key, kind, item),
    });
    let listed: Result<Vec<Piece>, Refusal> = listed.collect();
    if !text.contains(',') || has_a_point(text) {
        return listed;
    }
    let (with_points, apart) = (text.replace(',', "."), text.replace(',', ";"));
    match (listed, piece(key, kind, &with_points)) {
        (Err(refusal), _) if text.split(',').any(|item| item.trim().is_empty()) => Err(refusal),
        (Err(_), Ok(Piece::Range(_))) => Ok(vec![piece(key, kind, text)?]),
        (Ok(_), Ok(Piece::Range(_))) if could_be_decimals(text) => {
            Err(ambiguous(key, text, &format!("write {with_points} for one range, or {apart} for a list")))
        }
        (Err(_), Ok(Piece::One(value))) if value.to_string().contains('.') => {
            let advice = format!("write {value} for one value; in a list, each must be {}", kind.allowed());
            Err(ambiguous(key, text, &advice))
        }
        (Err(refusal), _) if kind.parse(key, &text.replace(',', "")).is_ok() => {
            Err(number::ambiguity(key, text).unwrap_or(refusal))
        }
        (listed, _) => listed,
    }
}

/// Whether a number in the text has a decimal point, which shows that its commas are none.
pub(super) fn has_a_point(text: &str) -> bool {
    text.replace("..", "").contains('.')
}

/// Nobody ends decimals on a zero, as `5,10..30:5` would.
fn could_be_decimals(text: &str) -> bool {
    let digits = |rest: &str| rest.chars().take_while(char::is_ascii_digit).last();
    text.split(',').skip(1).all(|rest| digits(rest) != Some('0'))
}

fn ambiguous(key: &str, text: &str, advice: &str) -> Refusal {
    Refusal::about(key, format!("{key} is ambiguous as {}: {advice}.", shown(text)))
}

fn piece(key: &str, kind: Kind, item: &str) -> Result<Piece, Refusal> {
    match item.split_once("..") {
        Some((from, rest)) => Range::parse(key, kind, from, rest).map(Piece::Range),
        None => kind
            .parse(key, item)
            .map(Piece::One)
            .map_err(|refusal| mistyped_range(key, item).unwrap_or(refusal)),
    }
}

/// The right spelling of `1-5` and its like.
fn mistyped_range(key: &str, item: &str) -> Option<Refusal> {
    let is_number = |text: &str| number::real(key, text.trim().trim_end_matches('%')).is_ok();
    let (from, to) = ["-", "–", "—", "…", ":", "to"].into_iter().find_map(|mark| {
        let (from, to) = item.split_once(mark)?;
        (is_number(from) && to.split(':').all(is_number)).then_some((from.trim(), to.trim()))
    })?;
    Some(Refusal::about(
        key,
        format!("The range of {key} is written as {from}..{to}, not {}.", quoted(item.trim())),
    ))
}
