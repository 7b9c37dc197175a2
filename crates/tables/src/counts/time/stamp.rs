//! One cell that holds a date, a time of day or a length of time.

use super::Unit;
use crate::Refusal;
use crate::figures::CellNumber;
use crate::words::quoted;
use jiff::SignedDuration;
use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// No date or time is written in more bytes.
const LONGEST: usize = 60;

/// In English, German, French, Spanish, Italian, Portuguese and Dutch. Three letters or more stand for one.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// How a date of three numbers is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
    Ymd,
}

impl DateOrder {
    pub const ALL: [Self; 3] = [Self::Dmy, Self::Mdy, Self::Ymd];

    /// What `--dates` calls it.
    pub fn word(self) -> &'static str {
        ["dmy", "mdy", "ymd"][self as usize]
    }
}

impl FromStr for DateOrder {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let meant = Self::ALL.into_iter().find(|order| order.word().eq_ignore_ascii_case(text.trim()));
        meant.ok_or_else(|| Refusal::not_allowed("dates", quoted(text), "dmy, mdy or ymd"))
    }
}

/// What one cell says of the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stamp {
    Number(f64),
    /// `600s`, `Day 3`.
    Span(f64, Unit),
    /// `0:30:00`, `8:15 PM`. Without its seconds, it is taken for hours and minutes so far.
    Clock {
        seconds: f64,
        has_seconds: bool,
    },
    Day(Day),
    Month {
        year: Option<i16>,
        month: i8,
    },
    /// `2014/15`. One such as `2001-02` could be a month too.
    Season {
        year: i16,
        month: Option<i8>,
    },
}

/// A date, with any time of day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Day {
    /// As read in each [`DateOrder`].
    pub dates: [Option<Date>; 3],
    /// Without one, the dates are in [`Day::SOME_LEAP_YEAR`].
    pub has_year: bool,
    /// Since midnight, less any offset from UTC.
    pub seconds: Option<f64>,
}

impl Day {
    pub const SOME_LEAP_YEAR: i16 = 2000;

    /// One that is the same in every order.
    pub fn sure(date: Date) -> Self {
        Self { dates: [Some(date); 3], has_year: true, seconds: None }
    }
}

/// The number of a month, from its name.
pub fn month_named(word: &str) -> Option<i8> {
    let word = Some(word.trim_end_matches('.').to_lowercase()).filter(|word| word.chars().count() >= 3)?;
    let mut months =
        (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(|name| name.starts_with(&word)));
    months.next().filter(|_| months.next().is_none()).map(|(month, _)| month)
}

pub fn first_month_of(quarter: i16) -> Option<i8> {
    (1..=4).contains(&quarter).then(|| 3 * quarter as i8 - 2)
}

impl Stamp {
    /// Reads any cell but a plain number or the bare name of a month.
    pub fn parse(cell: &str) -> Option<Self> {
        if cell.len() > LONGEST || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let Some(colon) = cell.find(':') else { return calendar(cell).or_else(|| span(cell)) };
        let (date, clock) = cell.split_at(cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
        if matches!(date, "" | "-") {
            // A stopwatch writes 01:30.5 for a minute and a half.
            if clock.matches(':').count() == 1
                && clock.split_once('.').is_some_and(|(_, it)| it.parse::<u32>().is_ok())
            {
                let (minutes, seconds) = clock.split_once(':')?;
                return Self::parse(&format!("{date}0:{minutes:0>2}:{seconds}"));
            }
            let has_seconds = clock.matches(':').count() > 1;
            let length = format!("{cell}{}", if has_seconds { "" } else { ":00" }).parse::<SignedDuration>();
            let seconds = length.ok().map(|length| length.as_secs_f64()).or_else(|| time_of_day(cell))?;
            return Some(Self::Clock { seconds, has_seconds });
        }
        match calendar(date.trim_end_matches(['T', ' ', ',']))? {
            Self::Day(day) => Some(Self::Day(Day { seconds: Some(time_of_day(clock)?), ..day })),
            _ => None,
        }
    }
}

/// The seconds since midnight, in UTC if an offset follows.
fn time_of_day(text: &str) -> Option<f64> {
    let text = text.replace(',', ".").replace(".m.", "m").replace(' ', "").to_uppercase();
    let text = ["Z", "UTC", "GMT"].iter().fold(&*text, |text, zone| text.trim_end_matches(zone));
    let has_offset = text.contains(['+', '-']);
    let (clock, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let formats = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f%p", "%I:%M%p"];
    let time = formats.iter().find_map(|format| Time::strptime(format, clock).ok())?;
    let read_offset = |format: &&str| BrokenDownTime::parse(format, offset).ok()?.offset();
    let offset = if has_offset { ["%:::z", "%z"].iter().find_map(read_offset)?.seconds() } else { 0 };
    Some(time.duration_since(Time::midnight()).as_secs_f64() - f64::from(offset))
}

/// `600s`, `1,5 h`, `Day 3` or `1h 30min`.
fn span(cell: &str) -> Option<Stamp> {
    let (start, end) = (
        cell.trim_start_matches(char::is_alphabetic),
        cell.trim_end_matches(|c: char| c.is_alphabetic() || c == '.'),
    );
    let plain = |number: &str, word: &str| {
        Some(Stamp::Span(
            CellNumber::parse(number.trim_matches([' ', '_']))?.sure_value()?,
            Unit::named(word)?,
        ))
    };
    let before = &cell[..cell.len() - start.len()];
    // "D3" may be a day, but "H3" and "S3" are wells and sites.
    let leading = || plain(start, before).filter(|_| before.len() > 1);
    plain(end, &cell[end.len()..]).or_else(leading).or_else(|| {
        let length = cell.parse::<SignedDuration>().ok().filter(|_| before.is_empty())?;
        Some(Stamp::Span(length.as_secs_f64() / 60.0, Unit::Minute))
    })
}

/// A date, a month or a season, with no time of day.
pub(super) fn calendar(text: &str) -> Option<Stamp> {
    // A weekday in any language may stand before a comma.
    let after_weekday =
        text.split_once(", ").filter(|(word, _)| word.trim_end_matches('.').chars().all(char::is_alphabetic));
    if let Some(day @ Stamp::Day(_)) = after_weekday.and_then(|(_, date)| calendar(date)) {
        return Some(day);
    }
    let (shape, fields) = fields(text)?;
    let joined = fields.join(" ");
    let date = |format: &str| Date::strptime(format, &joined).ok();
    let yearless = |format: &str| Date::strptime(format, format!("{joined} {}", Day::SOME_LEAP_YEAR)).ok();
    let day = |dates: [Option<Date>; 3], has_year| {
        dates.iter().any(Option::is_some).then_some(Stamp::Day(Day { dates, has_year, seconds: None }))
    };
    let month = |format: &str| {
        let date = Date::strptime(format, format!("{joined} 1")).ok()?;
        Some(Stamp::Month { year: Some(date.year()), month: date.month() })
    };
    match &*shape {
        "Ynn" | "Ybn" => day([date("%Y %m %d"); 3], true),
        "nbY" => day([date("%d %m %Y"); 3], true),
        "bnY" => day([date("%m %d %Y"); 3], true),
        "nbn" => day([date("%d %m %y"); 3], true),
        "bnn" => day([date("%m %d %y"); 3], true),
        "nnY" => day([date("%d %m %Y"), date("%m %d %Y"), None], true),
        "nnn" if !text.contains(' ') => day(["%d %m %y", "%m %d %y", "%y %m %d"].map(date), true),
        "nn" if !text.contains(' ') => day([yearless("%d %m %Y"), yearless("%m %d %Y"), None], false),
        "nb" => day([yearless("%d %m %Y"); 3], false),
        // A spreadsheet writes March 2024 as Mar-24.
        "bn" if text.contains(['-', '\'']) => month("%m %y %d"),
        "bn" => day([yearless("%m %d %Y"); 3], false),
        "Yqn" | "qnY" => {
            let [year, quarter] =
                if shape == "Yqn" { [0, 2] } else { [2, 1] }.map(|at| fields[at].parse::<i16>().ok());
            Some(Stamp::Month { year, month: first_month_of(quarter?)? })
        }
        "Ywn" => day([Date::strptime("%G w %V %u", format!("{joined} 1")).ok(); 3], true),
        "bY" => month("%m %Y %d"),
        "Yb" => month("%Y %m %d"),
        "nY" if !text.contains(' ') => month("%m %Y %d"),
        "Yn" | "YY" if !text.trim_end().contains(' ') || text.contains(['/', '-', '–']) => {
            let (year, second) = (fields[0].parse::<i16>().ok()?, fields[1].parse::<i16>().ok()?);
            if second == year + 1 || (fields[1].len() == 2 && second == (year + 1) % 100) {
                Some(Stamp::Season { year, month: (1..=12).contains(&second).then_some(second as i8) })
            } else {
                month("%Y %m %d")
            }
        }
        _ => None,
    }
}

/// The numbers in a date, with a month's name as its number, and a letter for each: `Y` for four digits, `n` for
/// one or two, `b` for a month that was named, and `q` or `w` before a quarter or a week.
fn fields(text: &str) -> Option<(String, Vec<String>)> {
    let text = text.to_lowercase();
    let (mut shape, mut fields) = (String::new(), Vec::new());
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let class = |character: char| (character.is_ascii_digit(), character.is_lowercase());
        let word;
        (word, rest) = rest.split_at(rest.find(|own| class(own) != class(first)).unwrap_or(rest.len()));
        let (letter, field) = match (first.is_ascii_digit(), word.len()) {
            (true, 1 | 2) => ('n', word.to_owned()),
            (true, 4) => ('Y', word.to_owned()),
            (true, _) => return None,
            _ if word == "q" || word == "w" => (first, word.to_owned()),
            _ if is_filler(word) => continue,
            _ => ('b', month_named(word)?.to_string()),
        };
        shape.push(letter);
        fields.push(field);
    }
    Some((shape, fields))
}

/// Whether a word only stands between the fields of a date.
fn is_filler(word: &str) -> bool {
    word.chars().all(|c| " -–/.,'年月日".contains(c))
        || ["st", "nd", "rd", "th", "er", "of", "de", "at"].contains(&word)
        || (word.len() >= 3 && WEEKDAYS.split(' ').any(|day| day.starts_with(word)))
}
