//! Dates that are written as plain numbers: `20240330`, `202312`, a spreadsheet's serial or a Unix time.

use super::stamp::calendar;
use super::{Day, Role, Stamp, Unit};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time, date};
use std::ops::Range;

const YEARS: Range<i16> = 1700..2200;
/// From 1927 to 2119, counted from a spreadsheet's day 0.
const SERIALS: Range<f64> = 10_000.0..80_000.0;
const DAY_ZERO: Date = date(1899, 12, 30);
/// From 2001 to 2096.
const UNIX_SECONDS: Range<f64> = 1e9..4e9;

/// One way of reading a number as a date.
type Form = fn(f64) -> Option<Stamp>;

/// The form of these `numbers` if they are dates, given the `role` and the `unit` of their heading. Under a heading
/// that does not say so, they all have to fit. Under "Date" most will do, so that a slip is refused on its line.
pub fn form_of(numbers: &[f64], role: Option<Role>, unit: Option<Unit>) -> Option<Form> {
    let forms: &[Form] = match (role, unit) {
        (Some(Role::Date), _) => &[year_first, year_and_month, serial, unix, year_last],
        (_, None) => &[year_first, year_and_month, unix],
        (_, Some(Unit::Day | Unit::Week | Unit::Month | Unit::Year)) => &[year_first, year_and_month],
        _ => &[],
    };
    let fits = |form: &Form| match role {
        Some(Role::Date) => {
            numbers.iter().filter(|&&number| form(number).is_some()).count() * 2 > numbers.len()
        }
        _ => numbers.iter().all(|&number| form(number).is_some()),
    };
    forms.iter().copied().find(fits)
}

fn digits(number: f64) -> Option<String> {
    (number.fract() == 0.0 && (1e4..1e14).contains(&number)).then(|| number.to_string())
}

fn of_moment(moment: DateTime) -> Stamp {
    let seconds = moment.time().duration_since(Time::midnight()).as_secs_f64();
    Stamp::Day(Day { seconds: Some(seconds), ..Day::sure(moment.date()) })
}

/// `20240330`, perhaps with hours and minutes, or those and seconds.
fn year_first(number: f64) -> Option<Stamp> {
    let digits = digits(number).filter(|digits| matches!(digits.len(), 8 | 10 | 12 | 14))?;
    let moment = DateTime::strptime("%Y%m%d%H%M%S", format!("{digits:0<14}")).ok()?;
    YEARS.contains(&moment.year()).then(|| of_moment(moment))
}

fn year_and_month(number: f64) -> Option<Stamp> {
    let first = Date::strptime("%Y%m%d", digits(number).filter(|digits| digits.len() == 6)? + "01").ok()?;
    YEARS.contains(&first.year()).then_some(Stamp::Month { year: Some(first.year()), month: first.month() })
}

/// `30032024` or `240330`, whose order is still to be settled. A spreadsheet drops a leading zero.
fn year_last(number: f64) -> Option<Stamp> {
    let digits = digits(number).filter(|digits| digits.len() <= 8)?;
    let digits = format!("{digits:0>width$}", width = digits.len().next_multiple_of(2));
    calendar(&format!("{}/{}/{}", &digits[..2], &digits[2..4], &digits[4..]))
}

fn after(start: Date, seconds: f64) -> Option<Stamp> {
    let length = SignedDuration::from_millis((seconds * 1000.0).round() as i64);
    start.to_datetime(Time::midnight()).checked_add(length).ok().map(of_moment)
}

fn serial(days: f64) -> Option<Stamp> {
    SERIALS.contains(&days).then(|| after(DAY_ZERO, (days * 86_400.0).round()))?
}

/// In seconds or milliseconds.
fn unix(number: f64) -> Option<Stamp> {
    after(date(1970, 1, 1), [number, number / 1000.0].into_iter().find(|it| UNIX_SECONDS.contains(it))?)
}
