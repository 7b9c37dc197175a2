//! Units of time, and the words for them.

use serde::{Deserialize, Serialize};

/// What a table's time counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Year,
    Step,
    Generation,
}

/// Each unit's words, its own first, and its abbreviations, which may mean other things too.
const WORDS: [(Unit, &str, &str); 9] = [
    (Unit::Second, "second sekunde sekunden seconde segundo", "s sec secs"),
    (Unit::Minute, "minute minuten minuto", "m min mins"),
    (Unit::Hour, "hour stunde stunden heure hora ore uur", "h hr hrs std"),
    (Unit::Day, "day doy tag tage jour día dia giorno giorni dag dagen день 日", "d"),
    (Unit::Week, "week woche wochen semaine semana settimana", "wk wks"),
    (Unit::Month, "month monat monate mois mes meses mês mese maand месяц 月", "mo"),
    (Unit::Year, "year yr jahr jahre année annee año ano anno jaar år rok vuosi год 年", "y"),
    (Unit::Step, "step tick timestep schritt", ""),
    (Unit::Generation, "generation génération generación", "gen"),
];

/// Whether `word`, in lower case, is in the `list` or is the plural of one that is.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    !word.is_empty() && list.split(' ').any(|own| own == word || word.strip_suffix('s') == Some(own))
}

impl Unit {
    /// The unit of a word in lower case, such as "days" or "jahr".
    pub(super) fn spelled(word: &str) -> Option<Self> {
        WORDS.iter().find(|(_, words, _)| is_among(words, word)).map(|(unit, ..)| *unit)
    }

    /// The unit that a word or an abbreviation names, in any case.
    pub fn named(word: &str) -> Option<Self> {
        let word = word.trim().trim_end_matches('.').to_lowercase();
        let short =
            WORDS.iter().find(|(_, _, short)| !word.is_empty() && short.split(' ').any(|own| own == word));
        Self::spelled(&word).or(short.map(|(unit, ..)| *unit))
    }

    /// "day".
    pub fn word(self) -> &'static str {
        WORDS[self as usize].1.split(' ').next().unwrap_or_default()
    }

    /// "days".
    pub fn plural(self) -> String {
        format!("{}s", self.word())
    }

    /// None for a step or a generation. A month and a year have their mean lengths.
    pub fn seconds(self) -> Option<f64> {
        [1.0, 60.0, 3600.0, 86_400.0, 604_800.0, 2_629_800.0, 31_557_600.0].get(self as usize).copied()
    }
}
