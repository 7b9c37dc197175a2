//! Curves: settings that follow a line through time.

use super::{Amount, Applies, Kind, Setting, Value};
use crate::Refusal;
use crate::number::{exact, whole};
use crate::words::{grouped, quoted};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// What goes before a setting's key in that of its curve.
pub const CURVES: &str = "curves.";
pub const MOST_POINTS: usize = 1000;
const REPEAT: &str = "repeat";

/// What sort of number a setting holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Whole,
    Real,
    Percent,
}

/// The numbers that a setting may hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub least: f64,
    pub most: f64,
    pub unit: Unit,
}

impl Span {
    /// The allowed value that is nearest to a number.
    pub fn value(self, number: f64) -> Value {
        let number = number.clamp(self.least, self.most);
        match self.unit {
            Unit::Whole => Value::Whole(number.round() as u32),
            Unit::Real => Value::Real(number),
            Unit::Percent => Value::Amount(Amount::Percent(number)),
        }
    }

    /// The kind of a point's value. That of a whole number need not be whole.
    fn kind(self) -> Kind {
        if self.unit == Unit::Percent { Kind::Percent } else { Kind::Real(self.least, self.most) }
    }
}

/// Straight lines between points, level before the first and after the last. With no points, it is no curve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// Each a step and a value, in the order of their steps.
    pub points: Vec<(u32, f64)>,
    /// Whether it starts again after its last point.
    pub repeats: bool,
    /// Whether its values are written with a % sign.
    pub is_percent: bool,
}

impl Curve {
    pub fn at(&self, step: u64) -> Option<f64> {
        let period = u64::from(self.points.last()?.0);
        let step = if self.repeats && step > period && period > 0 { (step - 1) % period + 1 } else { step };
        let next = self.points.partition_point(|&(own, _)| u64::from(own) <= step);
        let (from, value) = self.points[next.saturating_sub(1)];
        Some(match self.points.get(next).filter(|_| next > 0) {
            Some(&(to, later)) => {
                value + (later - value) * (step - u64::from(from)) as f64 / f64::from(to - from)
            }
            None => value,
        })
    }

    /// Its lowest value, and its highest.
    pub fn extremes(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|pick| self.points.iter().map(|point| point.1).reduce(pick).unwrap_or(0.0))
    }

    /// Reads `0:20 50:60 repeat`, or `[[0, 20], [50, 60]]` as a scenario has it.
    pub(super) fn parse(key: &str, text: &str, span: Span) -> Result<Self, Refusal> {
        let is_bracketed = text.starts_with('[');
        let is_gap =
            |mark: char| mark.is_whitespace() || ":;[]\"".contains(mark) || (is_bracketed && mark == ',');
        let mut words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
        words.pop_if(|last| last.eq_ignore_ascii_case("none"));
        let repeats = words.pop_if(|last| last.eq_ignore_ascii_case(REPEAT)).is_some();
        let (pairs, []) = words.as_chunks() else {
            return Err(Refusal::not_allowed(key, quoted(text), Kind::Curve(span).allowed()));
        };
        check_length(key, pairs.len())?;
        let point = |[step, value]: &[&str; 2]| {
            let step = whole(&format!("A step of {key}"), step, 0..=u32::MAX)?;
            Ok((step, span.kind().parse(key, value.trim_end_matches(','))?.number().unwrap_or_default()))
        };
        let points = pairs.iter().map(point).collect::<Result<_, Refusal>>()?;
        Ok(Self { points, repeats, is_percent: span.unit == Unit::Percent })
    }

    pub(super) fn check(&self, key: &str, span: Span) -> Result<(), Refusal> {
        check_length(key, self.points.len())?;
        if let Some([(first, _), (next, _)]) = self.points.array_windows().find(|[a, b]| a.0 >= b.0) {
            return Err(Refusal::about(
                key,
                format!("The steps of {key} must rise, but {next} follows {first}."),
            ));
        }
        let is_percent = self.is_percent;
        self.points.iter().try_for_each(|&(_, value)| {
            span.kind().check(
                key,
                &if is_percent { Value::Amount(Amount::Percent(value)) } else { Value::Real(value) },
            )
        })
    }

    /// A point's value, as it is typed.
    pub fn written(&self, value: f64) -> String {
        exact(value) + if self.is_percent { "%" } else { "" }
    }
}

fn check_length(key: &str, points: usize) -> Result<(), Refusal> {
    let [most, own] = [MOST_POINTS, points].map(|points| grouped(points as u64));
    let refusal = || Refusal::about(key, format!("{key} may have {most} points, not {own}."));
    (points <= MOST_POINTS).then_some(()).ok_or_else(refusal)
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = self.points.iter().map(|&(step, value)| format!("{step}:{}", self.written(value)));
        let words: Vec<String> = points.chain(self.repeats.then(|| REPEAT.to_owned())).collect();
        if self.points.is_empty() { f.write_str("none") } else { f.write_str(&words.join(" ")) }
    }
}

/// A world's curves, by the keys that they drive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curves(pub BTreeMap<String, Curve>);

impl Curves {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `key` is the curve's own, here and in [`Curves::store`].
    pub fn get(&self, key: &str) -> Option<Value> {
        self.0.get(key.strip_prefix(CURVES)?).cloned().map(Value::Curve)
    }

    pub fn store(&mut self, key: &str, value: Value) {
        match (key.strip_prefix(CURVES), value) {
            (Some(driven), Value::Curve(curve)) if curve.points.is_empty() => _ = self.0.remove(driven),
            (Some(driven), Value::Curve(curve)) => _ = self.0.insert(driven.to_owned(), curve),
            _ => {}
        }
    }

    /// The description of each curve, given those of the other settings.
    pub fn describe(&self, others: &[Setting]) -> Vec<Setting> {
        let driven = others.iter().filter(|setting| self.0.contains_key(&*setting.key));
        driven.filter_map(|setting| setting.curve().ok()).collect()
    }
}

impl Setting {
    /// The setting that holds this one's curve.
    pub fn curve(&self) -> Result<Self, Refusal> {
        let key = format!("{CURVES}{}", self.key);
        let Some(span) = self.kind.span().filter(|_| self.applies == Applies::Live) else {
            let sentence =
                format!("{key}: only a number that can change while the world runs may have a curve.");
            return Err(Refusal::about(&key, sentence));
        };
        let help = format!("The line that {} follows through time.", self.key).into();
        Ok(Self { key: key.into(), help, kind: Kind::Curve(span), ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(kind: Kind, text: &str) -> Result<Curve, Refusal> {
        match Kind::Curve(kind.span().unwrap()).parse("curves.x", text)? {
            Value::Curve(curve) => Ok(curve),
            other => panic!("{other}"),
        }
    }

    #[test]
    fn a_curve_is_level_outside_its_points_unless_it_repeats() {
        let at = |text, steps: [u64; 5]| {
            steps.map(|step| curve(Kind::Whole(0, 99), text).unwrap().at(step).unwrap())
        };
        assert_eq!(at("10:2 20:4,5", [0, 10, 14, 20, 99]), [2.0, 2.0, 3.0, 4.5, 4.5]);
        assert_eq!(
            at("[[0, 20], [50, 60], [100, 20]] repeat", [25, 100, 125, 150, 300]),
            [40.0, 20.0, 40.0, 60.0, 20.0]
        );
        assert_eq!(at("0:7 repeat", [0, 1, 2, 3, 4]), [7.0; 5]);
    }

    #[test]
    fn a_curve_reads_back_as_it_is_shown_and_a_slip_is_named() {
        for text in ["0:1% 9:50% repeat", "none"] {
            assert_eq!(curve(Kind::Percent, text).unwrap().to_string(), text);
        }
        let too_many: String = (0..=MOST_POINTS).map(|step| format!("{step}:0 ")).collect();
        for (text, cause) in [
            ("5:1% 5:2%", "must rise"),
            ("0:5", "% sign"),
            ("0:1% 4", "such as"),
            (&too_many, "1,000 points"),
        ] {
            assert!(curve(Kind::Percent, text).unwrap_err().sentence.contains(cause), "{text}");
        }
    }
}
