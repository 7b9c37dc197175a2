//! The right answer to a question, and whether a student gave it.

use engine::number::{exact, real};
use engine::run::{Branch, BranchId, Change, Run, Step};
use engine::series::{Column, ColumnKind, Columns, Series, figure};
use engine::{Refusal, Response, World};
use std::fmt;
use std::str::FromStr;
use unicode_normalization::UnicodeNormalization;

/// What counts as right.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    /// In any case and spacing.
    Text(String),
    Value {
        value: f64,
        within: Tolerance,
    },
    /// A figure from the student's own run.
    Count {
        column: String,
        step: Step,
        within: Tolerance,
    },
}

/// How far off a number may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    Amount(f64),
    /// Of the right answer.
    Percent(f64),
}

impl Tolerance {
    pub const EXACT: Self = Self::Amount(0.0);

    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        let (Self::Amount(size) | Self::Percent(size)) = self;
        if size >= 0.0 { Ok(self) } else { Err(Refusal::not_allowed("within", self, "0 or more")) }
    }

    fn admits(self, right: f64, given: f64) -> bool {
        let leeway = match self {
            Self::Amount(amount) => amount,
            Self::Percent(percent) => right.abs() * percent / 100.0,
        };
        // Decimals are inexact in binary, and an answer on the very edge is right.
        (given - right).abs() <= leeway + right.abs() * 1e-12
    }
}

impl FromStr for Tolerance {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.trim().strip_suffix('%') {
            Some(share) => Self::Percent(real("within", share)?),
            None => Self::Amount(real("within", text)?),
        }
        .checked()
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Amount(amount) => f.write_str(&exact(amount)),
            Self::Percent(percent) => write!(f, "{}%", exact(percent)),
        }
    }
}

/// The counts of one line of a run's history.
pub struct Future {
    pub id: BranchId,
    pub series: Series,
    /// What commands did to the populations.
    changes: Vec<(Step, Change)>,
}

impl Future {
    pub fn all_of<W: World>(run: &Run<W>) -> Vec<Self> {
        let future = |branch: &Branch<W>| {
            let changes =
                branch.log.iter().flat_map(|entry| entry.changes.iter().map(|change| (entry.step, *change)));
            Self { id: branch.id, series: branch.series.clone(), changes: changes.collect() }
        };
        run.branches().map(future).collect()
    }

    /// A figure as it was before the commands of its step and after them, since either may have been read.
    fn figures(&self, column: &str, step: Step) -> Option<[f64; 2]> {
        let place = column_named(self.series.columns(), column).ok()?;
        let figure = figure(self.series.at(step)?, place);
        if self.series.columns().list[place].kind == ColumnKind::Mean {
            return Column::mean_of(figure).map(|mean| [mean; 2]);
        }
        let changes = self.changes.iter().filter(|(at, change)| *at == step && change.column == place);
        Some([f64::from(figure) - changes.map(|(_, change)| change.by as f64).sum::<f64>(), figure.into()])
    }
}

impl Key {
    /// A count may be that of the `present` future, or of the one that was on show when the answer was given:
    /// trying something else afterwards costs no mark.
    pub fn admits(&self, response: &Response, present: BranchId, futures: &[Future]) -> bool {
        let is_near = |right, within: &Tolerance| {
            readings(&response.text).into_iter().any(|given| within.admits(right, given))
        };
        match self {
            Self::Text(right) => folded(right) == folded(&response.text),
            Self::Value { value, within } => is_near(*value, within),
            Self::Count { column, step, within } => {
                let seen = futures.iter().filter(|future| [present, response.future].contains(&future.id));
                seen.filter_map(|future| future.figures(column, *step))
                    .flatten()
                    .any(|right| is_near(right, within))
            }
        }
    }
}

/// The place of a column of the run's table.
pub(crate) fn column_named(columns: &Columns, name: &str) -> Result<usize, Refusal> {
    let found =
        columns.tabled().find(|(_, column)| folded(&column.name) == folded(name)).map(|(place, _)| place);
    let unknown = || Refusal::unknown("count", name, columns.tabled().map(|(_, column)| &*column.name));
    found.or(columns.population_named(name).ok()).ok_or_else(unknown)
}

/// A text without what differs between two typings of it: case, spaces, and how accents were entered.
pub(crate) fn folded(text: &str) -> String {
    let plain = tables::text::tidy(text)
        .nfkd()
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .collect::<String>();
    let small: String =
        plain.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase).collect();
    // A Turkish İ has left its dot behind, and phones curl an apostrophe.
    small.replace("i\u{307}", "i").replace(['’', '‘'], "'")
}

/// What the one number in an answer such as "about 1,200 sheep" may mean. A mark before three digits is read
/// both ways, since the program shows counts with commas and many students write decimals with them.
fn readings(answer: &str) -> Vec<f64> {
    let text: String =
        answer.nfkc().map(|letter| if matches!(letter, '−' | '–') { '-' } else { letter }).collect();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let Some((first, last)) = text.find(is_digit).zip(text.rfind(is_digit)) else { return Vec::new() };
    let before = &text[..first];
    let bare = before.strip_suffix(['.', ',']).filter(|rest| !rest.ends_with(char::is_alphabetic));
    let sign = if bare.unwrap_or(before).ends_with('-') { -1.0 } else { 1.0 };
    let digits = format!("{}{}", if bare.is_some() { "0." } else { "" }, &text[first..=last]);
    let ungrouped = |whole: &str| {
        let mut groups = whole.split([',', '.', ' ', '\'', '’']);
        let leads = groups.next().is_some_and(|first| first.len() <= 3 && !first.starts_with('0'));
        (leads && groups.all(|group| group.len() == 3)).then(|| whole.replace([',', '.', ' ', '\'', '’'], ""))
    };
    let with_decimals = digits
        .rsplit_once(['.', ','])
        .and_then(|(whole, part)| Some(format!("{}.{part}", ungrouped(whole)?)));
    let spellings = [Some(digits.replace(',', ".")), ungrouped(&digits), with_decimals];
    spellings
        .into_iter()
        .flatten()
        .filter_map(|spelling| spelling.parse().ok())
        .map(|size: f64| sign * size)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_found_however_it_is_typed() {
        for (typed, meant) in [
            ("160", 160.0),
            ("about 160 sheep.", 160.0),
            ("approx.160", 160.0),
            ("1,200", 1200.0),
            ("1 200", 1200.0),
            ("1.200,5", 1200.5),
            ("0,25", 0.25),
            (".5", 0.5),
            ("−7", -7.0),
            ("–7", -7.0),
            ("１６０", 160.0),
        ] {
            assert!(readings(typed).contains(&meant), "{typed}: {:?}", readings(typed));
        }
        for hedged in ["many", "100 or 200", "100-200", "10 20"] {
            assert_eq!(readings(hedged), [0.0; 0], "{hedged}");
        }
        assert!(!readings("0,250").contains(&250.0));
    }

    #[test]
    fn the_edge_of_a_tolerance_is_within_it() {
        let share: Tolerance = "5%".parse().unwrap();
        assert!(share.admits(160.0, 168.0) && share.admits(160.0, 152.0) && !share.admits(160.0, 169.0));
        assert!(Tolerance::Amount(0.1).admits(0.7, 0.8) && !Tolerance::EXACT.admits(3.0, 3.01));
    }
}
