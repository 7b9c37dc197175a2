//! Numbers in a table's cells, where the other cells can show what `1,200` means.

use crate::number::{could_be_thousands, exact};
use crate::table::Table;
use crate::{Reading, Refusal};

/// A number as one cell gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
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

impl Figure {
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
}

/// Whether a cell is empty or says that there is no figure.
pub fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 12] = ["", "na", "n/a", "n.a.", "#n/a", "nan", "null", "-", "–", "—", "?", "."];
    // Field notes say such things as "NA yet".
    let word = cell.split_once(' ').filter(|(word, _)| word.starts_with('N')).map_or(cell, |(word, _)| word);
    MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

/// What a table's cells have shown about its decimal mark.
#[derive(Clone, Debug)]
pub struct Decimals {
    separator: u8,
    has_points: bool,
    has_commas: bool,
    /// The first doubtful cell that was settled in a way that its writer may not expect, and how.
    settled: Option<(String, f64)>,
}

impl Decimals {
    pub fn of(table: &Table) -> Self {
        Self { separator: table.separator, has_points: false, has_commas: false, settled: None }
    }

    /// Takes in one cell. All are to be seen before any is settled.
    pub fn see(&mut self, figure: Figure) {
        self.has_points |= figure.mark == Mark::Decimal('.');
        self.has_commas |= figure.mark == Mark::Decimal(',');
    }

    /// The value of the `figure` in `cell`, under the heading `key`.
    pub fn settle(&mut self, key: &str, cell: &str, figure: Figure) -> Result<f64, Refusal> {
        let Mark::Doubtful(mark) = figure.mark else { return Ok(figure.value) };
        let usual = if self.separator == b';' { ',' } else { '.' };
        let value = match (self.has_points, self.has_commas, mark) {
            (true, false, '.') | (false, true, ',') => return Ok(figure.value),
            (true, false, _) | (false, true, _) => (figure.value * 1000.0).round(),
            _ if mark == usual && self.separator != b'\t' => return Ok(figure.value),
            _ if mark == usual => figure.value,
            _ => {
                let (large, small) = (cell.replace(mark, ""), format!("{cell}0"));
                return Err(Refusal::about(
                    key,
                    format!("{key} is ambiguous as {cell}: write {large}, or {small} for a decimal."),
                ));
            }
        };
        self.settled.get_or_insert_with(|| (cell.to_owned(), value));
        Ok(value)
    }

    pub fn explain(&self, reading: &mut Reading) {
        if let Some((cell, value)) = &self.settled {
            let how = if value.abs() < 1000.0 { "a decimal".to_owned() } else { exact(*value) };
            reading.add(format!("{cell} as {how}, and so on"));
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
            assert_eq!(Figure::parse(cell).map(|figure| figure.value), Some(1_234_567.5), "{cell}");
        }
        assert_eq!(Figure::parse("−1.200.000").map(|figure| figure.value), Some(-1_200_000.0));
        for cell in ["", ".", "-", "inf", "NaN", "1,2,3", "1.2.2024", "12 34", "0.78 (0.10)", "3b"] {
            assert_eq!(Figure::parse(cell), None, "{cell}");
        }
    }
}
