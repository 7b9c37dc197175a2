//! Tables on their way out: for a spreadsheet, or for a terminal.

mod formulas;
mod mark;
mod regions;
mod style;
mod workbook;

pub use formulas::without_guards;
pub use mark::{BYTE_ORDER_MARK, SpreadsheetFile, for_spreadsheet};
pub use style::CsvStyle;
use unicode_width::UnicodeWidthStr;
pub use workbook::{Cell, Zip, workbook};

/// One line of CSV, with its end. Whatever the cells hold, a spreadsheet takes none for a formula.
pub fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let cells = cells.into_iter().map(|cell| formulas::guarded(cell.as_ref()).into_owned());
    writer.write_record(cells).expect("memory takes any row");
    String::from_utf8(writer.into_inner().expect("memory needs no flushing")).expect("the cells were text")
}

/// Pads the cells so that the columns line up in any script, on the right where `is_figure`.
pub fn align(rows: &mut [Vec<String>], is_figure: impl Fn(usize) -> bool) {
    for column in 0..rows.first().map_or(0, Vec::len) {
        let widest = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        for cell in rows.iter_mut().map(|row| &mut row[column]) {
            let padding = " ".repeat(widest - cell.width());
            cell.insert_str(if is_figure(column) { 0 } else { cell.len() }, &padding);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        assert_eq!(csv_line(["=1+1", "-2.5", "a, \"b\"", "", "兔"]), "'=1+1,-2.5,\"a, \"\"b\"\"\",,兔\n");
        assert_eq!(["'=1+1", "'tis"].map(without_guards), ["=1+1", "'tis"]);
    }

    #[test]
    fn wide_characters_take_two_columns() {
        let mut rows = [["小白", "7"], ["Tom", "12"]].map(|row| row.map(str::to_owned).to_vec());
        align(&mut rows, |column| column == 1);
        assert_eq!(rows, [["小白", " 7"], ["Tom ", "12"]]);
    }
}
