//! Keeping users' text from being run as a formula.
//!
//! A spreadsheet that expects another separator than ours ignores our quotes and cuts a cell wherever it holds
//! that separator or a line end. So each piece that it could cut off is guarded, and not only the first.

use std::borrow::Cow;

/// The characters with which a formula begins. Spreadsheets in East Asia take the full-width ones too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const CUTS: [char; 5] = [',', ';', '\t', '\n', '\r'];

/// The cell with an apostrophe before each piece that could be a formula.
pub(super) fn guarded(cell: &str) -> Cow<'_, str> {
    if cell.parse().is_ok_and(f64::is_finite) {
        return cell.into();
    }
    with_formulas(cell, |formula| format!("'{formula}"))
}

/// A cell as it was before [`csv_line`](super::csv_line) guarded it.
pub fn without_guards(cell: &str) -> Cow<'_, str> {
    with_formulas(cell, |formula| formula.strip_prefix('\'').unwrap_or(formula).to_owned())
}

fn with_formulas(cell: &str, change: impl Fn(&str) -> String) -> Cow<'_, str> {
    if !cell.contains(FORMULA_STARTS) {
        return cell.into();
    }
    let changed = |piece: &str| {
        let (spaces, words) = piece.split_at(piece.len() - piece.trim_start().len());
        let is_formula = words.trim_start_matches(['\'', '"', ' ']).starts_with(FORMULA_STARTS);
        if is_formula { spaces.to_owned() + &change(words) } else { piece.to_owned() }
    };
    cell.split_inclusive(CUTS).map(changed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write::{CsvStyle, csv_line};

    const RISKY: [&str; 12] = [
        "=1+1",
        "x;=1+1;",
        "x,+A1,",
        "x\t@SUM(A1)",
        "a\n-1+1\r=2",
        "＝1+1",
        "x;＋1",
        " =1+1",
        "x;\"=1+1\";",
        "x;-1,5+A1",
        "'=1;''=2",
        "-inf",
    ];

    #[test]
    fn no_separator_cuts_a_formula_out_of_a_cell() {
        for style in [CsvStyle::Comma, CsvStyle::Semicolon] {
            let table = style.table(&csv_line(RISKY), &[]).into_owned();
            for separator in [',', ';', '\t'] {
                let mut cells = table.split([separator, '\n', '\r']);
                let formula = cells.find(|it| it.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS));
                assert_eq!(formula, None, "{style} cut at {separator:?}");
            }
        }
    }

    #[test]
    fn guarding_is_undone_exactly_and_leaves_the_rest_alone() {
        RISKY.iter().for_each(|cell| assert_eq!(without_guards(&guarded(cell)), *cell));
        for cell in ["-2.5", "'tis", "a-b; c=d", "Smith, Jr", ""] {
            assert_eq!([guarded(cell), without_guards(cell)], [cell; 2]);
        }
    }
}
