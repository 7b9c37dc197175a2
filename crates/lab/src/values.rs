//! A setting and the values that it takes in a sweep: `2,3,5`, `1..10` or `0.2..0.3:0.025`.

use engine::Refusal;
use engine::number::{self, exact, shown};
use engine::recipe::split_assignment;
use engine::settings::{Amount, Kind, Settings, Value};
use engine::words::quoted;
use std::collections::BTreeSet;
use std::fmt;

/// Few enough that every number of a range is a whole count of its last decimal place in an `f64`.
const MOST_DECIMALS: usize = 9;

/// One `KEY=VALUES`, with each value in the setting's own range.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub key: String,
    pub label: String,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    List(Vec<Value>),
    Range(Range),
}

/// Evenly spaced values, counted in whole `1 / scale`s so that no rounding builds up.
#[derive(Clone, Debug, PartialEq)]
struct Range {
    first: f64,
    step: f64,
    scale: f64,
    count: u64,
    /// A value of the sort that the range holds.
    sort: Value,
}

impl Variation {
    /// Reads `KEY=VALUES`.
    pub fn parse(settings: &dyn Settings, text: &str) -> Result<Self, Refusal> {
        let malformed = || {
            Refusal::new(format!(
                "What to vary is given as KEY=VALUES, such as starve=1..10, not {}.",
                quoted(text)
            ))
        };
        let (key, values) = split_assignment(settings, text).ok_or_else(malformed)?;
        let setting = settings.setting(key)?;
        let (key, kind) = (&*setting.key, setting.kind);
        if let Kind::File(_) = kind {
            return Err(Refusal::about(key, format!("{key} is {}, which cannot be varied.", kind.allowed())));
        }
        let values = match values.split_once("..") {
            Some((from, rest)) => Values::Range(Range::parse(key, kind, from, rest)?),
            None => Values::List(list(key, kind, values)?),
        };
        let variation = Self { key: key.to_owned(), label: setting.label.to_string(), values };
        if let Kind::OneOf(_) = kind {
            variation.values().try_for_each(|value| kind.check(key, &value))?;
        }
        Ok(variation)
    }

    /// How many values there are: at least one.
    pub fn count(&self) -> u64 {
        match &self.values {
            Values::List(values) => values.len() as u64,
            Values::Range(range) => range.count,
        }
    }

    pub fn value(&self, index: u64) -> Value {
        match &self.values {
            Values::List(values) => values[index as usize].clone(),
            Values::Range(range) => range.value(index),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.count()).map(|index| self.value(index))
    }

    /// The values as numbers, if they are numbers of one unit.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let unit = is_share(&self.value(0));
        self.values().map(|value| magnitude(&value).filter(|_| is_share(&value) == unit)).collect()
    }
}

/// In a form that [`Variation::parse`] reads back.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}=", self.key)?;
        match &self.values {
            Values::List(values) => {
                f.write_str(&values.iter().map(Value::to_string).collect::<Vec<_>>().join(","))
            }
            Values::Range(range) => {
                write!(f, "{}..{}", range.value(0), range.value(range.count - 1))?;
                if range.step == range.scale {
                    Ok(())
                } else {
                    write!(f, ":{}", exact(range.step / range.scale))
                }
            }
        }
    }
}

fn list(key: &str, kind: Kind, text: &str) -> Result<Vec<Value>, Refusal> {
    // Those who write decimal commas separate their values with semicolons.
    let items = text.split(if text.contains(';') { ';' } else { ',' }).map(str::trim);
    let (mut values, mut seen) = (Vec::new(), BTreeSet::new());
    for item in items {
        if let [b'0', b'0'..=b'9', ..] = item.as_bytes()
            && !values.is_empty()
        {
            let advice = "write thousands in digits alone, and decimals with a point";
            return Err(Refusal::about(
                key,
                format!("{key} is ambiguous as {}: {advice}.", shown(text.trim())),
            ));
        }
        let value = kind.parse(key, item)?;
        if !seen.insert(value.to_string()) {
            return Err(Refusal::about(key, format!("{key} is given the value {value} twice.")));
        }
        values.push(value);
    }
    Ok(values)
}

impl Range {
    fn parse(key: &str, kind: Kind, from: &str, rest: &str) -> Result<Self, Refusal> {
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
        let [low, high] = [&sort, &last].map(|value| magnitude(value).unwrap_or_default());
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

    fn value(&self, index: u64) -> Value {
        let number = (self.first + index as f64 * self.step) / self.scale;
        match self.sort {
            Value::Whole(_) => Value::Whole(number as u32),
            Value::Amount(Amount::Count(_)) => Value::Amount(Amount::Count(number as u32)),
            Value::Amount(Amount::Percent(_)) => Value::Amount(Amount::Percent(number)),
            _ => Value::Real(number),
        }
    }
}

fn magnitude(value: &Value) -> Option<f64> {
    match *value {
        Value::Whole(number) | Value::Amount(Amount::Count(number)) => Some(number.into()),
        Value::Real(number) | Value::Amount(Amount::Percent(number)) => Some(number),
        _ => None,
    }
}

fn is_share(value: &Value) -> bool {
    matches!(value, Value::Amount(Amount::Percent(_)))
}
