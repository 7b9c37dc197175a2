//! A setting and the values that it takes in a sweep: `2,3,5`, `0.2..0.3:0.025` or `1..3,8,20`.

mod range;
mod typed;

use engine::Refusal;
use engine::recipe::split_assignment;
use engine::settings::{Amount, Kind, Settings, Value};
use engine::words::quoted;
use range::Range;
use std::fmt;

/// One `KEY=VALUES`, with each value in the setting's own range.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub key: String,
    /// The setting's name in the window, with its owner's, and what its number counts.
    pub label: String,
    pub unit: &'static str,
    /// Each with the number of values up to its end.
    pieces: Vec<(Piece, u64)>,
}

/// What stands between two commas.
#[derive(Clone, Debug, PartialEq)]
enum Piece {
    One(Value),
    Range(Range),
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
        Self::of(settings, key, |kind| typed::pieces(key, kind, values))
    }

    /// A range whose ends and step were typed apart, so that a comma in them is a decimal one.
    pub fn range(
        settings: &dyn Settings,
        key: &str,
        [from, to, step]: &[String; 3],
    ) -> Result<Self, Refusal> {
        Self::of(settings, key, |kind| {
            Ok(vec![Piece::Range(Range::parse(key, kind, from, &format!("{to}:{step}"))?)])
        })
    }

    fn of(
        settings: &dyn Settings,
        key: &str,
        read: impl FnOnce(Kind) -> Result<Vec<Piece>, Refusal>,
    ) -> Result<Self, Refusal> {
        let setting = settings.setting(key).map_err(|unknown| not_a_setting(key).unwrap_or(unknown))?;
        if setting.kind.is_text() {
            let what = match setting.kind {
                Kind::Names => "a list of names",
                Kind::Name => "a name",
                Kind::Curve(_) => "a curve",
                file => &file.allowed(),
            };
            return Err(Refusal::about(key, format!("{key} is {what}, which cannot be varied.")));
        }
        let pieces = read(setting.kind)?.into_iter().scan(0_u64, |end, piece| {
            *end = end.saturating_add(if let Piece::Range(range) = &piece { range.count } else { 1 });
            Some((piece, *end))
        });
        let variation = Self {
            key: key.to_owned(),
            label: setting.full_label(),
            unit: setting.unit,
            pieces: pieces.collect(),
        };
        if let Kind::OneOf(_) = setting.kind {
            variation.values().try_for_each(|value| setting.kind.check(key, &value))?;
        }
        Ok(variation)
    }

    /// How many values there are: at least one.
    pub fn count(&self) -> u64 {
        self.pieces.last().map_or(0, |&(_, end)| end)
    }

    pub fn value(&self, index: u64) -> Value {
        match &self.pieces[self.pieces.partition_point(|&(_, end)| end <= index)] {
            (Piece::One(value), _) => value.clone(),
            (Piece::Range(range), end) => range.value(index + range.count - end),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.count()).map(|index| self.value(index))
    }

    /// The values alone, in a form that reads back.
    pub fn typed(&self) -> String {
        let texts: Vec<String> = self.pieces.iter().map(|(piece, _)| piece.to_string()).collect();
        let has_decimals = matches!(self.value(0), Value::Real(_) | Value::Amount(Amount::Percent(_)));
        // 1..4:1,5 could go in steps of one and a half.
        let could_mislead = has_decimals && texts.iter().any(|text| text.contains(':'));
        texts.join(if could_mislead && !texts.iter().any(|text| typed::has_a_point(text)) {
            ";"
        } else {
            ","
        })
    }
}

/// In a form that [`Variation::parse`] reads back.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.typed())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(value) => value.fmt(f),
            Self::Range(range) => range.fmt(f),
        }
    }
}

/// The way to what people try to vary, but a sweep has flags for.
fn not_a_setting(key: &str) -> Option<Refusal> {
    let way = match key.to_lowercase().as_str() {
        "seed" | "seeds" => "every run has a seed of its own, so give the number of seeds as --repeats",
        "step" | "steps" => "give the most as --steps, and --series for the counts on the way",
        _ => return None,
    };
    Some(Refusal::about(key, format!("{key} cannot be varied: {way}.")))
}

/// The values as numbers, if they are numbers of one unit.
pub(crate) fn numbers<'a>(values: impl Iterator<Item = &'a Value>) -> Option<Vec<f64>> {
    let (is_share, mut unit) = (|value: &Value| matches!(value, Value::Amount(Amount::Percent(_))), None);
    values
        .map(|value| value.number().filter(|_| *unit.get_or_insert(is_share(value)) == is_share(value)))
        .collect()
}
