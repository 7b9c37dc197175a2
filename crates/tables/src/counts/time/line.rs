//! All the stamps of a table as numbers on one line, in one unit.

use super::{DateOrder, Day, Role, Stamp, Unit, digits};
use crate::Question;
use jiff::SignedDuration;
use jiff::civil::{Date, Time};
use std::collections::HashMap;

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
/// Dates with times of day are counted in hours up to this span, and in days beyond it.
const LONGEST_IN_HOURS: f64 = 4.0 * DAY;

/// The stamps, and what else bears on them.
pub struct Stamps<'a> {
    /// In the order of the file.
    pub all: Vec<Stamp>,
    /// For each, the series or group of series that it is in. Each group passes midnight by itself.
    pub groups: &'a [u32],
    pub role: Option<Role>,
    /// What the heading says that it counts.
    pub unit: Option<Unit>,
    pub order: Option<DateOrder>,
}

/// The times of a table, as numbers in one unit.
#[derive(Default)]
pub struct Line {
    /// One for each stamp.
    pub times: Vec<f64>,
    /// None if the cells were plain numbers.
    pub unit: Option<Unit>,
    /// The date that 0 stands for.
    pub from: Option<String>,
    /// Whether a time that went back was taken to have passed midnight or New Year.
    pub has_turned: bool,
}

/// Why there is no line. Each number is the place of a stamp.
#[derive(Clone, Copy)]
pub enum Trouble {
    /// It is not of the others' kind, or is no date in their order.
    Odd(usize),
    /// The user has yet to say in which order dates are.
    Order(usize),
}

/// A doubt about the order of dates, with the place of the stamp that shows it.
pub type Doubt = (usize, Vec<(String, DateOrder)>);

/// The question that goes with a [`Doubt`] about this `cell`.
pub fn question(cell: &str, (_, answers): Doubt) -> Question<DateOrder> {
    Question { about: cell.to_owned(), answers }
}

impl Stamps<'_> {
    /// It leaves a `doubt` even if the user has settled it, so that they can think again.
    pub fn line(mut self, doubt: &mut Option<Doubt>) -> Result<Line, Trouble> {
        if let Ok(numbers) =
            self.each(|stamp| if let Stamp::Number(number) = stamp { Some(number) } else { None })
        {
            let Some(form) = digits::form_of(&numbers, self.role, self.unit) else {
                return Ok(Line { times: numbers, ..Line::default() });
            };
            let dated = |(place, number)| form(number).ok_or(Trouble::Odd(place));
            self.all = numbers.into_iter().enumerate().map(dated).collect::<Result<_, _>>()?;
        }
        let has = |is_meant: fn(&Stamp) -> bool| self.all.iter().any(is_meant);
        match self.all.iter().find(|stamp| !matches!(stamp, Stamp::Number(_))) {
            Some(Stamp::Day(_)) => self.days(doubt),
            Some(Stamp::Clock { .. }) => self.clocks(),
            Some(Stamp::Span(..)) => self.spans(),
            _ if has(|stamp| matches!(stamp, Stamp::Month { .. })) => self.months(),
            _ => self.seasons(),
        }
    }

    fn each<T>(&self, read: impl Fn(Stamp) -> Option<T>) -> Result<Vec<T>, Trouble> {
        self.all.iter().enumerate().map(|(place, &stamp)| read(stamp).ok_or(Trouble::Odd(place))).collect()
    }

    fn seasons(&self) -> Result<Line, Trouble> {
        let times = self.each(|stamp| match stamp {
            Stamp::Season { year, .. } => Some(year.into()),
            Stamp::Number(year) if year >= 1000.0 => Some(year),
            _ => None,
        });
        Ok(Line { times: times?, unit: Some(Unit::Year), ..Line::default() })
    }

    /// In the smallest of their units.
    fn spans(&self) -> Result<Line, Trouble> {
        let units = || {
            self.all
                .iter()
                .filter_map(|stamp| if let Stamp::Span(_, unit) = stamp { Some(*unit) } else { None })
        };
        let unit = units().min();
        let bare = self.unit.or(unit.filter(|_| unit == units().max()));
        let converted = |number: f64, own: Option<Unit>| match number {
            _ if own == unit || number == 0.0 => Some(number),
            _ => Some(number * own?.seconds()? / unit?.seconds()?),
        };
        let times = self.each(|stamp| {
            match stamp {
                Stamp::Span(number, own) => converted(number, Some(own)),
                Stamp::Number(number) => converted(number, bare),
                _ => None,
            }
            .filter(|time| time.is_finite())
        });
        Ok(Line { times: times?, unit, ..Line::default() })
    }

    fn clocks(&self) -> Result<Line, Trouble> {
        let stated = self.unit.filter(|unit| *unit <= Unit::Hour);
        let is_in_minutes = stated.is_some_and(|unit| unit < Unit::Hour);
        let mut seconds = self.each(|stamp| match stamp {
            Stamp::Clock { seconds, has_seconds: false } if is_in_minutes => Some(seconds / 60.0),
            Stamp::Clock { seconds, .. } => Some(seconds),
            Stamp::Number(0.0) => Some(0.0),
            _ => None,
        })?;
        let turns = self.turns(&seconds, DAY).filter(|_| seconds.iter().all(|it| (0.0..DAY).contains(it)));
        seconds
            .iter_mut()
            .zip(turns.iter().flatten())
            .for_each(|(time, turns)| *time += DAY * f64::from(*turns));
        let unit = stated.unwrap_or(unit_for(seconds.iter().copied().fold(0.0, f64::max)).min(Unit::Hour));
        Ok(Line { has_turned: turns.is_some(), ..in_unit(seconds, 0.0, unit) })
    }

    fn months(&self) -> Result<Line, Trouble> {
        let has_years = self.all.iter().any(|stamp| matches!(stamp, Stamp::Month { year: Some(_), .. }));
        let mut months = self.each(|stamp| match stamp {
            Stamp::Month { year: Some(year), month } | Stamp::Season { year, month: Some(month) } => {
                Some(f64::from(year) * 12.0 + f64::from(month - 1))
            }
            Stamp::Month { year: None, month } if !has_years => Some(month.into()),
            _ => None,
        })?;
        let turns = self.turns(&months, 12.0).filter(|_| !has_years);
        months
            .iter_mut()
            .zip(turns.iter().flatten())
            .for_each(|(time, turns)| *time += 12.0 * f64::from(*turns));
        let first = if has_years { least(&months) } else { 0.0 };
        Ok(Line {
            times: months.iter().map(|month| month - first).collect(),
            unit: Some(Unit::Month),
            from: has_years.then(|| format!("{}-{:02}", first as i64 / 12, first as i64 % 12 + 1)),
            has_turned: turns.is_some(),
        })
    }

    fn days(&self, doubt: &mut Option<Doubt>) -> Result<Line, Trouble> {
        let has_years = self.all.iter().any(|stamp| matches!(stamp, Stamp::Day(day) if day.has_year));
        let days = self.each(|stamp| match stamp {
            Stamp::Day(day) if day.has_year == has_years => Some(day),
            _ => None,
        })?;
        let mut dates = self.dates(&days, doubt)?;
        let has_turned = !has_years && self.give_years(&mut dates)?;
        let seconds = |(date, day): (&Date, &Day)| day_number(*date) * DAY + day.seconds.unwrap_or(0.0);
        let seconds: Vec<f64> = dates.iter().zip(&days).map(seconds).collect();
        let (first, last) = (least(&seconds), seconds.iter().copied().fold(f64::MIN, f64::max));
        let is_daily = seconds.iter().all(|time| (time - first) % DAY == 0.0);
        let start =
            Date::ZERO.to_datetime(Time::midnight()).saturating_add(SignedDuration::from_secs(first as i64));
        let format = match (has_years, start.time() == Time::midnight()) {
            (true, true) => "%F",
            (true, false) => "%F %R",
            (false, true) => "%-d %B",
            (false, false) => "%-d %B %R",
        };
        let line = in_unit(seconds, first, if is_daily { Unit::Day } else { unit_for(last - first) });
        Ok(Line { from: Some(start.strftime(format).to_string()), has_turned, ..line })
    }

    /// The dates in the one order that fits them all, or in the order that the user gave.
    fn dates(&self, days: &[Day], doubt: &mut Option<Doubt>) -> Result<Vec<Date>, Trouble> {
        let in_order = |order: DateOrder| {
            let date = |(place, day): (usize, &Day)| day.dates[order as usize].ok_or(place);
            days.iter().enumerate().map(date).collect::<Result<Vec<Date>, usize>>()
        };
        let span = |dates: &[Date]| {
            dates.iter().max().zip(dates.iter().min()).map(|(last, first)| last.duration_since(*first))
        };
        let (mut readings, mut furthest) = (Vec::<(DateOrder, Vec<Date>)>::new(), 0);
        for order in DateOrder::ALL {
            match in_order(order) {
                Err(place) => furthest = furthest.max(place),
                Ok(dates) if readings.iter().any(|(_, other)| *other == dates) => {}
                // Nearly any 30/03/24 could be in 2030. That is worth asking only if it brings the dates closer.
                Ok(dates)
                    if order == DateOrder::Ymd
                        && readings.iter().any(|(_, other)| span(other) <= span(&dates)) => {}
                Ok(dates) => readings.push((order, dates)),
            }
        }
        if let [(DateOrder::Ymd, dates)] | [(_, dates), _, ..] = &readings[..] {
            let differs = |&place: &usize| readings.iter().any(|(_, other)| other[place] != dates[place]);
            let place = (0..days.len()).find(differs).unwrap_or(0);
            let format = if days[place].has_year { "%-d %B %Y" } else { "%-d %B" };
            let answer =
                |(order, dates): &(DateOrder, Vec<Date>)| (dates[place].strftime(format).to_string(), *order);
            *doubt = Some((place, readings.iter().map(answer).collect()));
        }
        match (self.order, doubt.as_ref()) {
            (Some(order), _) => in_order(order).map_err(Trouble::Odd),
            (None, Some((place, _))) => Err(Trouble::Order(*place)),
            (None, None) => readings.pop().map(|(_, dates)| dates).ok_or(Trouble::Odd(furthest)),
        }
    }

    /// Moves dates with no year into years that follow one another, and tells whether there are several.
    /// None is a leap year, unless 29 February is among them.
    fn give_years(&self, dates: &mut [Date]) -> Result<bool, Trouble> {
        let days: Vec<f64> = dates.iter().map(|date| date.day_of_year().into()).collect();
        let turns = self.turns(&days, 366.0);
        let turns_at = |place: usize| turns.as_ref().map_or(0, |turns| turns[place]);
        let leap_day = dates.iter().position(|date| (date.month(), date.day()) == (2, 29));
        let year = leap_day
            .map_or(Day::SOME_LEAP_YEAR + 1, |place| Day::SOME_LEAP_YEAR.saturating_sub(turns_at(place)));
        for (place, date) in dates.iter_mut().enumerate() {
            let moved = Date::new(year.saturating_add(turns_at(place)), date.month(), date.day());
            *date = moved.map_err(|_| Trouble::Odd(place))?;
        }
        Ok(turns.is_some())
    }

    /// For times that come round after a `period`, how often each has done so: whenever that is the shorter way
    /// from the time before. None if none has.
    fn turns(&self, times: &[f64], period: f64) -> Option<Vec<i16>> {
        let steps = || times.windows(2).zip(self.groups.windows(2)).filter(|(_, own)| own[0] == own[1]);
        let falls = steps().filter(|(pair, _)| pair[1] < pair[0]).count();
        let is_newest_first = falls > steps().filter(|(pair, _)| pair[1] > pair[0]).count();
        let mut groups = HashMap::new();
        let turn = |(&time, group): (&f64, &u32)| {
            let (last, turns) = groups.entry(*group).or_insert((time, 0_i16));
            let step = time - std::mem::replace(last, time);
            // A long wait is no turn, unless the others go backwards.
            let is_against = if is_newest_first && falls > 1 { step > 0.0 } else { step < 0.0 };
            if is_against && step.abs() >= period / 2.0 {
                *turns = turns.saturating_sub(step.signum() as i16);
            }
            *turns
        };
        Some(times.iter().zip(self.groups).map(turn).collect::<Vec<_>>())
            .filter(|all| all.iter().any(|&turns| turns != 0))
    }
}

fn least(numbers: &[f64]) -> f64 {
    numbers.iter().copied().fold(f64::INFINITY, f64::min)
}

fn day_number(date: Date) -> f64 {
    (date.duration_since(Date::ZERO).as_hours() / 24) as f64
}

/// The unit that suits a `span` of so many seconds.
fn unit_for(span: f64) -> Unit {
    match span {
        ..HOUR => Unit::Minute,
        ..=LONGEST_IN_HOURS => Unit::Hour,
        _ => Unit::Day,
    }
}

fn in_unit(mut seconds: Vec<f64>, first: f64, unit: Unit) -> Line {
    // A date's count of seconds is large enough to blur its thousandths.
    let since = |time: f64| ((time - first) * 1000.0).round() / 1000.0;
    seconds.iter_mut().for_each(|time| *time = since(*time) / unit.seconds().unwrap_or(1.0));
    Line { times: seconds, unit: Some(unit), ..Line::default() }
}
