//! What one column of a table holds, and so what it could be.

use super::cell::Cell;
use super::time::{Stamp, month_named};
use crate::ColumnPreview;
use crate::figures::{Decimals, is_missing};

/// A column with more values than this is not offered for filtering.
const FEW_VALUES: usize = 50;
/// So many groups of rows are enough to show whether a column runs one way in each.
pub const GROUPS_FOLLOWED: usize = 100;

/// What one column holds in the rows that are kept.
#[derive(Clone, Default)]
pub struct Contents {
    pub numbers: usize,
    pub texts: usize,
    /// Cells that are a time by their form, and of those how many are of each kind.
    stamps: usize,
    days: usize,
    days_with_times: usize,
    with_years: usize,
    clocks: usize,
    fractions: usize,
    /// Whether it has a number such as 800, beside which 1.200 looks like thousands.
    pub has_hundreds: bool,
    pub least: f64,
    pub most: f64,
    rises: usize,
    falls: usize,
    /// The last value in each group of rows.
    last: Vec<Option<f64>>,
    /// How many cells differ from the one above.
    pub changes: usize,
    above: String,
    /// Its different values in all rows, kept or not, up to one more than [`FEW_VALUES`].
    pub values: Vec<String>,
    pub samples: Vec<String>,
}

impl Contents {
    fn is_mostly(&self, cells: usize) -> bool {
        cells > 0 && cells * 2 >= self.numbers + self.texts + self.stamps
    }

    pub fn has_numbers(&self) -> bool {
        self.is_mostly(self.numbers)
    }

    pub fn is_whole(&self) -> bool {
        self.has_numbers() && self.fractions == 0
    }

    pub fn could_be_time(&self) -> bool {
        self.is_mostly(self.numbers + self.stamps) || self.names_months()
    }

    /// Whether it has days, months or seasons with their years, which nothing but a time has.
    pub fn has_dates(&self) -> bool {
        self.is_mostly(self.with_years)
    }

    pub fn has_days(&self) -> bool {
        self.is_mostly(self.days)
    }

    pub fn has_times_of_day(&self) -> bool {
        self.days_with_times > 0
    }

    pub fn has_clocks(&self) -> bool {
        self.is_mostly(self.clocks)
    }

    pub fn names_months(&self) -> bool {
        let named = self.values.iter().filter(|value| month_named(value).is_some()).count();
        self.texts > self.numbers && named * 2 > self.values.iter().filter(|value| !is_missing(value)).count()
    }

    pub fn varies(&self) -> bool {
        self.changes > 0
    }

    /// Up or down. Times that were read off a graph may slip back now and then.
    pub fn runs_one_way(&self) -> bool {
        self.rises.max(self.falls) > self.rises.min(self.falls) * 20
    }

    /// Whether it is a time by its form, or is numbers that run one way.
    pub fn reads_as_time(&self) -> bool {
        self.could_be_time() && self.varies() && (!self.has_numbers() || self.runs_one_way())
    }

    pub fn looks_like_years(&self) -> bool {
        self.is_whole() && self.runs_one_way() && self.least >= 1700.0 && self.most < 2200.0
    }

    pub fn has_few_values(&self) -> bool {
        self.values.len() <= FEW_VALUES
    }

    /// Notes a cell for the pickers, whether or not its row is kept.
    pub fn see(&mut self, cell: &String) {
        if self.has_few_values() && !self.values.contains(cell) {
            self.values.push(cell.clone());
        }
        if self.samples.len() < ColumnPreview::SAMPLES {
            self.samples.push(cell.clone());
        }
    }

    /// Time starts again in each `group` of rows.
    pub fn take(&mut self, cell: Cell, text: &str, group: usize, decimals: &mut Decimals) {
        let value = match cell {
            Cell::Missing => return,
            Cell::Number(figure) => {
                decimals.see(figure);
                self.numbers += 1;
                self.fractions += usize::from(figure.value.fract() != 0.0);
                self.has_hundreds |= text.len() == 3 && figure.value >= 100.0;
                Some(figure.value)
            }
            Cell::Time(stamp) => self.take_stamp(stamp),
            Cell::Text => {
                self.texts += 1;
                None
            }
        };
        if let Some(value) = value {
            let range = if self.last.is_empty() { (value, value) } else { (self.least, self.most) };
            (self.least, self.most) = (range.0.min(value), range.1.max(value));
            self.last.resize(GROUPS_FOLLOWED, None);
            let last = self.last.get_mut(group).and_then(|last| last.replace(value)).unwrap_or(value);
            self.rises += usize::from(value > last);
            self.falls += usize::from(value < last);
        }
        self.take_text(text);
    }

    fn take_stamp(&mut self, stamp: Stamp) -> Option<f64> {
        self.stamps += 1;
        match stamp {
            Stamp::Day(day) => {
                self.days += 1;
                self.days_with_times += usize::from(day.seconds.is_some());
                self.with_years += usize::from(day.has_year);
            }
            Stamp::Month { .. } | Stamp::Season { .. } => self.with_years += 1,
            Stamp::Clock { seconds, .. } => {
                self.clocks += 1;
                return Some(seconds);
            }
            Stamp::Number(_) | Stamp::Span(..) => {}
        }
        None
    }

    fn take_text(&mut self, text: &str) {
        if self.above != text {
            self.changes += usize::from(!self.above.is_empty());
            text.clone_into(&mut self.above);
        }
    }
}
