//! What a heading says about time.

use super::Unit;
use super::unit::is_among;

const DATES: &str = "date datetime timestamp datum fecha дата 日付 日期";
const TIMES: &str =
    "time timepoint elapsed season zeit uhrzeit saison temps tiempo tempo tijd время 時間 时间";
/// After a word for time, these leave it one: "Days since start", but not "Day visitors".
const GOES_ON: &str = "of in since after from post and no nr num number index point stamp start end ending ad ce \
    bp utc gmt local de der du seit nach";
/// Before a word for time, these make it a rate: "Eggs per day".
const RATES: &str = "per a each every last previous pro par por";
/// These are also an animal's tag, a diameter, the one after the first, and ore.
const DOUBTFUL: [&str; 6] = ["tag", "tags", "dia", "second", "ore", "ticks"];

/// What sort of time a heading names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Date,
    /// A time in no stated unit.
    Time,
    Counts(Unit),
    Quarter,
}

/// A heading such as "Year", "time (days)", "t" or "Sampling date".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeHeading {
    pub role: Role,
    /// False if it could also stand over something else, as "Doubling time" or "Ticks" could.
    pub is_sure: bool,
}

/// In lower case, with "SampleDate" as two.
fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut is_after_small) = (String::new(), false);
    for character in text.chars().take(200) {
        spaced.extend((is_after_small && character.is_uppercase()).then_some(' '));
        spaced.extend(if character.is_alphanumeric() { character } else { ' ' }.to_lowercase());
        is_after_small = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn role(word: &str) -> Option<Role> {
    match word {
        _ if is_among(DATES, word) => Some(Role::Date),
        _ if is_among(TIMES, word) => Some(Role::Time),
        _ => Unit::spelled(word).map(Role::Counts),
    }
}

impl TimeHeading {
    pub fn of(heading: &str) -> Option<Self> {
        let (name, words) = heading
            .split(['(', '[', '（'])
            .map(|name| (name, words(name)))
            .find(|(_, words)| !words.is_empty())?;
        let (first, last) = (&*words[0], &*words[words.len() - 1]);
        let opening = role(first).or((first == "t").then_some(Role::Time));
        let goes_on = |word: &String| match opening {
            _ if Unit::named(word).is_some() => true,
            _ if first == "t" => false,
            Some(Role::Time | Role::Date) if word.parse::<u8>().is_ok() => true,
            _ => is_among(GOES_ON, word) || role(word).is_some() || word.ends_with("ed"),
        };
        if let Some(role) = opening.filter(|_| words.get(1).is_none_or(goes_on)) {
            return Some(Self { role, is_sure: !DOUBTFUL.contains(&first) });
        }
        let is_a_rate = name.contains('/') || words.iter().any(|word| is_among(RATES, word));
        role(last).filter(|_| !is_a_rate).map(|role| Self { role, is_sure: false })
    }

    /// As [`Self::of`], with the headings that mean a time only beside the other parts of a date.
    pub fn of_part(heading: &str) -> Option<Self> {
        let role = match &*heading.to_lowercase() {
            "yyyy" | "yy" => Role::Counts(Unit::Year),
            "quarter" | "qtr" | "quartal" => Role::Quarter,
            "mm" | "mo" | "mon" | "mth" => Role::Counts(Unit::Month),
            "dd" | "dy" => Role::Counts(Unit::Day),
            "hh" | "hr" => Role::Counts(Unit::Hour),
            _ => return Self::of(heading),
        };
        Some(Self { role, is_sure: false })
    }

    pub fn is_sure_in(heading: &str) -> bool {
        Self::of(heading).is_some_and(|heading| heading.is_sure)
    }
}

/// The unit that a time's heading names: "Year", "Time (h)", "age_days".
pub fn unit_of(heading: &str) -> Option<Unit> {
    let words = words(heading);
    // A lone "y" or "m" is as likely to be a variable.
    let named = words.iter().filter(|word| words.len() > 1 || word.len() > 1 || *word == "h");
    words
        .iter()
        .find_map(|word| Unit::spelled(word))
        .or_else(|| named.filter_map(|word| Unit::named(word)).next_back())
}
