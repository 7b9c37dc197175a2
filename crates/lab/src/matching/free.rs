//! A setting that a match may change, and how far.

use engine::Refusal;
use engine::number::exact;
use engine::settings::{Settings, Span, Unit};
use engine::words::quoted;
use serde::{Deserialize, Serialize};

pub const MOST_FREE: usize = 6;

/// A setting, and the range in which its value is looked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Free {
    pub key: String,
    pub range: [f64; 2],
    is_percent: bool,
}

/// The numbers that a setting can hold: for an amount, a count or a share as it `is_percent` or not.
fn span_of(settings: &dyn Settings, key: &str, is_percent: bool) -> Result<Span, Refusal> {
    match settings.setting(key)?.kind {
        engine::settings::Kind::Amount(_) if is_percent => {
            Ok(Span { least: 0.0, most: 100.0, unit: Unit::Percent })
        }
        engine::settings::Kind::Amount(most) => Ok(Span { least: 0.0, most: most.into(), unit: Unit::Whole }),
        kind => kind
            .span()
            .ok_or_else(|| Refusal::about(key, format!("{key} is not a number, so it cannot be matched."))),
    }
}

impl Free {
    /// Reads `LOW..HIGH`, each as a value of that setting is written.
    pub fn parse(settings: &dyn Settings, key: &str, range: &str) -> Result<Self, Refusal> {
        let malformed =
            || Refusal::not_allowed(key, quoted(range), "a range such as 10..40, with the lower end first");
        let ((low, high), is_percent) = (range.split_once("..").ok_or_else(malformed)?, range.contains('%'));
        let kind = span_of(settings, key, is_percent).and(settings.setting(key))?.kind;
        let end = |text: &str| {
            let text = format!("{}{}", text.trim().trim_end_matches('%'), if is_percent { "%" } else { "" });
            kind.parse(key, &text)?.number().ok_or_else(malformed)
        };
        let range = Some([end(low)?, end(high)?]).filter(|[low, high]| low < high).ok_or_else(malformed)?;
        Ok(Self {
            key: key.to_owned(),
            range,
            is_percent: span_of(settings, key, is_percent)?.unit == Unit::Percent,
        })
    }

    /// From a third of a setting's present value to three times that. None if it is 0, or no number.
    pub fn round(settings: &dyn Settings, key: &str) -> Option<Self> {
        let value = settings.get(key)?;
        let (now, is_percent) = (value.number()?, value.to_string().ends_with('%'));
        let span = span_of(settings, key, is_percent).ok()?;
        let [low, high] =
            [now / 3.0, now * 3.0].map(|end| span.value(analysis::significant(end, 2)).number());
        Some(Self { key: key.to_owned(), range: [low?, high?], is_percent }).filter(|_| low < high)
    }

    pub(super) fn check_all(all: &[Self], settings: &dyn Settings) -> Result<(), Refusal> {
        if all.len() > MOST_FREE {
            return Err(Refusal::new(format!(
                "A match tunes {MOST_FREE} settings at most, not {}.",
                all.len()
            )));
        }
        for (place, Self { key, is_percent, .. }) in all.iter().enumerate() {
            span_of(settings, key, *is_percent)?;
            if all[..place].iter().any(|other| other.key == *key) {
                return Err(Refusal::about(key, format!("{key} is freed twice.")));
            }
        }
        Ok(())
    }

    /// The number at a share of its range. Doubling counts alike all along, unless the range starts at 0.
    pub(super) fn at(&self, share: f64) -> f64 {
        let ([low, high], share) = (self.range, share.clamp(0.0, 1.0));
        let number = if low > 0.0 { low * libm::pow(high / low, share) } else { low + (high - low) * share };
        analysis::significant(number, 3).clamp(low, high)
    }

    pub(super) fn put(&self, settings: &mut dyn Settings, share: f64) -> Result<(), Refusal> {
        let value = span_of(settings, &self.key, self.is_percent)?.value(self.at(share));
        let kind = settings.setting(&self.key)?.kind;
        settings.set(&self.key, kind.parse(&self.key, &value.to_string())?)
    }

    /// One of its numbers as it is typed.
    pub fn written(&self, number: f64) -> String {
        exact(number) + if self.is_percent { "%" } else { "" }
    }

    /// Its range as [`Free::parse`] takes it.
    pub fn written_range(&self) -> String {
        self.range.map(|end| self.written(end)).join("..")
    }
}
