//! Columns that together make one time: `Day,Month,Year`, `Date,Time`, `day,hour`.

use super::stamp::first_month_of;
use super::{Day, Role, Stamp, TimeHeading, Unit, month_named};
use crate::counts::contents::Contents;
use jiff::civil::{Date, ISOWeekDate, Weekday};

/// What one column adds to the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// It is the time by itself.
    Whole,
    Date,
    Clock,
    Quarter,
    Counts(Unit),
}

/// Columns and their parts, the largest first.
pub type Parts = Vec<(usize, Part)>;

/// A column that could be a part.
pub struct Candidate<'a> {
    pub column: usize,
    pub heading: Option<TimeHeading>,
    pub contents: &'a Contents,
}

/// Each unit that counts up to a larger one, with that one and how many make it.
const WITHIN: [(Unit, Unit, f64); 4] = [
    (Unit::Day, Unit::Week, 7.0),
    (Unit::Hour, Unit::Day, 24.0),
    (Unit::Minute, Unit::Hour, 60.0),
    (Unit::Second, Unit::Minute, 60.0),
];

/// Looks among columns for the parts of a time.
struct Finder<'a>(&'a [Candidate<'a>]);

/// The `candidates` that make one time, if several do.
pub fn among(candidates: &[Candidate]) -> Option<Parts> {
    let finder = Finder(candidates);
    let mut parts = finder.date().or_else(|| finder.calendar()).or_else(|| finder.count())?;
    finder.add_smaller(&mut parts);
    while parts.pop_if(|(own, _)| !own.contents.varies()).is_some() {}
    (parts.len() > 1).then(|| parts.iter().map(|(own, part)| (own.column, *part)).collect())
}

type Found<'a> = Vec<(&'a Candidate<'a>, Part)>;

impl<'a> Finder<'a> {
    fn counting(&self, unit: Unit, fits: impl Fn(&Candidate) -> bool) -> Option<(&'a Candidate<'a>, Part)> {
        let is_meant =
            |own: &&Candidate| own.heading.is_some_and(|it| it.role == Role::Counts(unit)) && fits(own);
        self.0.iter().find(is_meant).map(|own| (own, Part::Counts(unit)))
    }

    /// A column of whole numbers that starts again after `most`, and does not count on from the start.
    fn up_to(&self, unit: Unit, most: f64) -> Option<(&'a Candidate<'a>, Part)> {
        self.counting(unit, |own @ Candidate { contents, .. }| {
            // Under a sure heading, a number beyond the range is a slip, and is refused on its line.
            let is_beyond = contents.most > most || contents.least < 1.0;
            let counts_on = is_beyond && (contents.runs_one_way() || !is_sure(own));
            (contents.is_whole() && !counts_on) || (unit == Unit::Month && contents.names_months())
        })
    }

    fn year(&self) -> Option<(&'a Candidate<'a>, Part)> {
        self.counting(Unit::Year, |own| own.contents.is_whole())
    }

    fn date(&self) -> Option<Found<'a>> {
        let dated = || self.0.iter().filter(|own| own.contents.has_days());
        let date = dated()
            .find(|own| own.heading.is_some())
            .or_else(|| dated().find(|own| own.contents.has_dates()))?;
        let year = self.year().filter(|_| !date.contents.has_dates());
        Some(year.into_iter().chain([(date, Part::Date)]).collect())
    }

    fn calendar(&self) -> Option<Found<'a>> {
        if let Some(month) = self.up_to(Unit::Month, 12.0) {
            let parts: Found =
                [self.year(), Some(month), self.up_to(Unit::Day, 31.0)].into_iter().flatten().collect();
            return Some(parts).filter(|parts| parts.len() > 1);
        }
        let is_quarters = |own: &&Candidate| {
            own.heading.is_some_and(|it| it.role == Role::Quarter) && own.contents.is_whole()
        };
        if let Some((year, quarter)) = self.year().zip(self.0.iter().find(is_quarters)) {
            return Some(vec![year, (quarter, Part::Quarter)]);
        }
        let year = self.year().filter(|(own, _)| own.contents.varies() && own.contents.least >= 1000.0)?;
        let mut smaller = [(Unit::Week, 53.0), (Unit::Day, 366.0)]
            .into_iter()
            .filter_map(|(unit, most)| self.up_to(unit, most));
        Some(vec![year, smaller.rfind(|(own, _)| is_sure(own))?])
    }

    /// A count of weeks, days, hours or minutes from the start.
    fn count(&self) -> Option<Found<'a>> {
        let fits = |own: &Candidate| own.contents.is_whole() && own.contents.varies();
        let each = WITHIN.iter().filter_map(|(_, unit, _)| self.counting(*unit, fits)).map(|part| vec![part]);
        each.into_iter().find(|parts| self.smaller(parts).is_some())
    }

    fn smaller(&self, parts: &Found) -> Option<(&'a Candidate<'a>, Part)> {
        let (last, larger) = match *parts.last()? {
            (last, Part::Date) if !last.contents.has_times_of_day() => (last, Unit::Day),
            (_, Part::Counts(Unit::Week)) if parts.len() > 1 => return None,
            (last, Part::Counts(unit)) => (last, unit),
            _ => return None,
        };
        let is_a_clock = |own: &&Candidate| {
            own.contents.has_clocks() && (own.heading.is_some() || own.column.abs_diff(last.column) == 1)
        };
        let clock =
            self.0.iter().find(is_a_clock).filter(|own| larger == Unit::Day && own.contents.most < 86_400.0);
        let (unit, _, most) = *WITHIN.iter().find(|(_, own, _)| *own == larger)?;
        clock.map(|own| (own, Part::Clock)).or_else(|| {
            self.counting(unit, |own @ Candidate { contents, .. }| {
                let is_within = contents.most < most || (contents.most == most && !contents.runs_one_way());
                contents.has_numbers()
                    && contents.least >= 0.0
                    && is_within
                    && (is_sure(own) || parts.len() > 1)
            })
        })
    }

    fn add_smaller(&self, parts: &mut Found<'a>) {
        while let Some(part) = self.smaller(parts) {
            parts.push(part);
        }
    }
}

fn is_sure(own: &Candidate) -> bool {
    own.heading.is_some_and(|heading| heading.is_sure)
}

/// One time from the stamp of each part. None if they make no date.
pub fn joined(stamps: &[(Part, Stamp)]) -> Option<Stamp> {
    let (mut year, mut month, mut day, mut seconds) = (None, None, None::<Day>, None::<f64>);
    let is_calendar = matches!(stamps.first()?.0, Part::Date | Part::Counts(Unit::Year | Unit::Month));
    for &(part, stamp) in stamps {
        match (part, stamp) {
            (Part::Whole, _) => return Some(stamp),
            (Part::Date, Stamp::Day(own)) => day = Some(in_year(own, year)),
            (Part::Clock, Stamp::Clock { seconds: own, .. }) => *seconds.get_or_insert(0.0) += own,
            (Part::Quarter, Stamp::Number(quarter)) => month = Some(first_month_of(quarter as i16)?),
            (Part::Counts(Unit::Month), Stamp::Month { year: None, month: own }) => month = Some(own),
            (Part::Counts(unit), Stamp::Number(number)) if is_calendar && unit >= Unit::Day => {
                let number = i16::try_from(number as i64).ok()?;
                match unit {
                    Unit::Year => year = Some(number),
                    Unit::Month => {
                        month = Some(i8::try_from(number).ok().filter(|it| (1..=12).contains(it))?)
                    }
                    _ => {
                        day = Some(Day {
                            has_year: year.is_some(),
                            ..Day::sure(date(year, month, unit, number)?)
                        })
                    }
                }
            }
            (Part::Counts(unit), Stamp::Number(number)) => {
                *seconds.get_or_insert(0.0) += number * unit.seconds()?
            }
            _ => return None,
        }
    }
    match (stamps[0].0, day) {
        _ if seconds.is_some_and(|seconds| !seconds.is_finite()) => None,
        (_, Some(day)) => Some(Stamp::Day(Day { seconds: seconds.or(day.seconds), ..day })),
        (Part::Counts(unit), None) if !is_calendar => Some(Stamp::Span(seconds? / unit.seconds()?, unit)),
        _ => Some(Stamp::Month { year, month: month? }),
    }
}

/// The day of a month, or the day or the week of a year.
fn date(year: Option<i16>, month: Option<i8>, unit: Unit, number: i16) -> Option<Date> {
    let year = year.unwrap_or(Day::SOME_LEAP_YEAR);
    match (month, unit) {
        (Some(month), _) => Date::new(year, month, number.try_into().ok()?).ok(),
        (None, Unit::Week) => {
            // Counted on from the first, since not everyone's year has ISO's number of weeks.
            let first = ISOWeekDate::new(year, 1, Weekday::Monday).ok()?.date();
            let weeks = jiff::SignedDuration::from_hours(7 * 24 * (i64::from(number) - 1));
            first.checked_add(weeks).ok().filter(|_| (0..=53).contains(&number))
        }
        (None, _) => Date::new(year, 1, 1).ok()?.with().day_of_year(number).build().ok(),
    }
}

fn in_year(day: Day, year: Option<i16>) -> Day {
    let Some(year) = year.filter(|_| !day.has_year) else { return day };
    let dates = day.dates.map(|date| Date::new(year, date?.month(), date?.day()).ok());
    Day { dates, has_year: true, ..day }
}

/// A cell that is only a month's name.
pub fn bare_month(cell: &str) -> Option<Stamp> {
    month_named(cell).map(|month| Stamp::Month { year: None, month })
}
