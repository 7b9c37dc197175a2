//! Evenly spaced values: `1..10` or `0.2..0.3:0.025`.

use engine::Refusal;
use engine::number::{self, exact, shown};
use engine::settings::{Amount, Kind, Value};
use engine::words::quoted;
use std::fmt;

/// Few enough that every number of a range is a whole count of its last decimal place in an `f64`.
const MOST_DECIMALS: usize = 9;

/// It is counted in whole `1 / scale`s so that no rounding builds up.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Range {
    first: f64,
    step: f64,
    scale: f64,
    pub count: u64,
    /// A value of the sort that the range holds.
    sort: Value,
}

impl Range {
    pub(super) fn parse(key: &str, kind: Kind, from: &str, rest: &str) -> Result<Self, Refusal> {
        let refuse = |clause: String| Err(Refusal::about(key, format!("The range of {key} {clause}.")));
        if let Kind::Flag | Kind::Choice(_) = kind {
            let sentence =
                format!("{key} has no range; list its values with commas, from {}.", kind.allowed());
            return Err(Refusal::about(key, sentence));
        }
        if rest.starts_with('.') || rest.contains("..") {
            return refuse(format!(
                "is written as 1..10 or 1..10:3, not {}",
                quoted(&format!("{from}..{rest}"))
            ));
        }
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step.trim())));
        // One percent sign serves the whole range, as in 10..50%.
        let unit = if from.contains('%') || rest.contains('%') { "%" } else { "" };
        let end = |text: &str| kind.parse(key, &format!("{}{unit}", text.trim().trim_end_matches('%')));
        let (sort, last) = (end(from)?, end(to)?);
        let (Some(low), Some(high)) = (sort.number(), last.number()) else {
            return refuse(format!("must run between numbers, not from {sort} to {last}"));
        };
        if low > high {
            return refuse(format!("must go upwards, as {last}..{sort}, not {sort}..{last}"));
        }
        let is_whole = matches!(sort, Value::Whole(_) | Value::Amount(Amount::Count(_)));
        let step = match step.map(|text| (text, number::real(key, text.trim_end_matches('%')))) {
            None if low.fract() == 0.0 && high.fract() == 0.0 || low == high => 1.0,
            None => {
                return refuse(format!(
                    "needs a step, as in {sort}..{last}:{}",
                    number::rounded((high - low) / 4.0, 9)
                ));
            }
            Some((_, Ok(step))) if step > 0.0 && (step.fract() == 0.0 || !is_whole) => step,
            Some((text, _)) => {
                let allowed = if is_whole { "a whole number" } else { "a number" };
                return refuse(format!("needs {allowed} above 0 as its step, not {}", shown(text)));
            }
        };
        let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        let places = decimals(low).max(decimals(high)).max(decimals(step));
        if places > MOST_DECIMALS {
            return refuse(format!("may have at most {MOST_DECIMALS} decimals"));
        }
        let scale = 10_u64.pow(places as u32) as f64;
        let [first, last, step] = [low, high, step].map(|number| (number * scale).round());
        let count = ((last - first) / step) as u64 + 1;
        Ok(Self { first, step: if count > 1 { step } else { scale }, scale, count, sort })
    }

    pub(super) fn value(&self, index: u64) -> Value {
        let number = (self.first + index as f64 * self.step) / self.scale;
        match self.sort {
            Value::Whole(_) => Value::Whole(number as u32),
            Value::Amount(Amount::Count(_)) => Value::Amount(Amount::Count(number as u32)),
            Value::Amount(Amount::Percent(_)) => Value::Amount(Amount::Percent(number)),
            _ => Value::Real(number),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.value(0), self.value(self.count - 1))?;
        if self.step == self.scale { Ok(()) } else { write!(f, ":{}", exact(self.step / self.scale)) }
    }
}
