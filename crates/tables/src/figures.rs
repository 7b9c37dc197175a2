//! Numbers in a table's cells, where the other cells can show what `1,200` means.

use crate::Reading;
use crate::number::{could_be_thousands, exact};
use crate::table::Table;

/// A number as one cell gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellNumber {
    /// With a doubtful mark taken for a decimal one.
    pub value: f64,
    mark: Mark,
}

/// What a cell shows about the table's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Nothing,
    Decimal(char),
    /// This one could group thousands instead.
    Doubtful(char),
}

impl CellNumber {
    /// Reads `12`, `3,5`, `4e3`, `1 200` or `1.200,5`.
    pub fn parse(cell: &str) -> Option<Self> {
        let finite = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        if let Some(mark) = ['.', ','].into_iter().find(|&mark| could_be_thousands(cell, mark)) {
            return Some(Self {
                value: finite(&cell.replace(',', ".").replace('−', "-"))?,
                mark: Mark::Doubtful(mark),
            });
        }
        if let Some(value) = finite(cell) {
            return Some(Self {
                value,
                mark: if cell.contains('.') { Mark::Decimal('.') } else { Mark::Nothing },
            });
        }
        if let Some(narrow) = narrowed(cell) {
            return Self::parse(&narrow);
        }
        if !cell.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let cell = cell.replace('−', "-");
        ['.', ','].into_iter().find_map(|mark| {
            let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, ""));
            let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{2009}', '\'', '’']).collect();
            let is_grouped = groups[0].trim_start_matches('-').len() <= 3
                && groups[1..].iter().all(|group| group.len() == 3);
            let value = finite(&format!("{}.{fraction}", groups.concat()))
                .filter(|_| groups.len() == 1 || is_grouped)?;
            Some(Self {
                value,
                mark: if cell.contains(['.', ',']) { Mark::Decimal(mark) } else { Mark::Nothing },
            })
        })
    }

    /// Its value, unless it has a mark that could group thousands.
    pub fn sure_value(self) -> Option<f64> {
        (!matches!(self.mark, Mark::Doubtful(_))).then_some(self.value)
    }
}

/// The cell in ASCII, if it has digits that were typed at full width.
fn narrowed(cell: &str) -> Option<String> {
    let narrow = |wide: char| match wide {
        '！'..='～' => char::from_u32(wide as u32 - ('！' as u32 - '!' as u32)).unwrap_or(wide),
        _ => wide,
    };
    cell.contains(|character| ('０'..='９').contains(&character)).then(|| cell.chars().map(narrow).collect())
}

/// Whether a cell is empty or says that there is no figure.
pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 12] = ["", "na", "n/a", "n.a.", "#n/a", "nan", "null", "-", "–", "—", "?", "."];
    // Field notes say such things as "NA yet".
    let word = cell.split_once(' ').filter(|(word, _)| word.starts_with('N')).map_or(cell, |(word, _)| word);
    MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// A cell such as `1,200` that nothing in its table settles, and its two meanings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub cell: String,
    pub large: String,
    pub small: String,
}

/// What a table's cells have shown about its decimal mark.
#[derive(Clone, Debug)]
pub struct Decimals {
    /// The user's answer to any [`Doubt`].
    pub groups_thousands: Option<bool>,
    separator: u8,
    has_points: bool,
    has_commas: bool,
    /// The first doubtful cell that other cells settled in a way that its writer may not expect, and how.
    settled: Option<(String, f64)>,
    doubt: Option<Doubt>,
}

impl Decimals {
    pub fn of(table: &Table) -> Self {
        let (groups_thousands, has_points, has_commas, settled, doubt) = Default::default();
        Self { groups_thousands, separator: table.separator, has_points, has_commas, settled, doubt }
    }

    /// Takes in one cell. All are to be seen before any is settled.
    pub fn see(&mut self, figure: CellNumber) {
        self.has_points |= figure.mark == Mark::Decimal('.');
        self.has_commas |= figure.mark == Mark::Decimal(',');
    }

    /// The value of the `figure` in `cell`, which `is_beside_hundreds` if its column has numbers such as 800.
    pub fn settle(&mut self, cell: &str, figure: CellNumber, is_beside_hundreds: bool) -> Result<f64, Doubt> {
        let Mark::Doubtful(mark) = figure.mark else { return Ok(figure.value) };
        let large = (figure.value * 1000.0).round();
        match (self.has_points, self.has_commas, mark) {
            (true, false, '.') | (false, true, ',') => Ok(figure.value),
            (true, false, _) | (false, true, _) => {
                self.settled.get_or_insert_with(|| (cell.to_owned(), large));
                Ok(large)
            }
            // Where commas part the cells, a point is all that is left for decimals.
            (.., '.') if self.separator == b',' && !is_beside_hundreds => Ok(figure.value),
            _ => {
                let doubt =
                    || Doubt { cell: cell.to_owned(), large: exact(large), small: exact(figure.value) };
                self.doubt.get_or_insert_with(doubt);
                self.groups_thousands
                    .map(|groups| if groups { large } else { figure.value })
                    .ok_or_else(doubt)
            }
        }
    }

    /// The first that was met, answered or not.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.doubt.as_ref()
    }

    pub fn explain(&self, reading: &mut Reading) {
        if let Some((cell, value)) = &self.settled {
            reading.add(format!("{cell} as {}, and so on", exact(*value)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_of_a_number_is_read() {
        for cell in [
            "1234567.5",
            "1234567,5",
            "1,234,567.5",
            "1.234.567,5",
            "1 234 567,5",
            "1'234'567.5",
            "1,2345675e6",
        ] {
            assert_eq!(CellNumber::parse(cell).map(|figure| figure.value), Some(1_234_567.5), "{cell}");
        }
        assert_eq!(CellNumber::parse("−1.200.000").map(|figure| figure.value), Some(-1_200_000.0));
        for cell in ["", ".", "-", "inf", "NaN", "1,2,3", "1.2.2024", "12 34", "0.78 (0.10)", "3b"] {
            assert_eq!(CellNumber::parse(cell), None, "{cell}");
        }
    }
}
