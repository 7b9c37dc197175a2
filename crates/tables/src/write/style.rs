//! The two kinds of CSV that spreadsheets expect, by the region that they are set to.

use crate::Refusal;
use crate::words::quoted;
use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// How cells are separated and decimals marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CsvStyle {
    /// `step,mean` and `1,0.625`.
    #[default]
    Comma,
    /// `step;mean` and `1;0,625`.
    Semicolon,
}

impl CsvStyle {
    /// What spreadsheets expect in a locale such as `de-CH`.
    pub fn of_locale(locale: &str) -> Self {
        if super::regions::has_decimal_comma(locale) { Self::Semicolon } else { Self::Comma }
    }

    /// What a command writes first in a file of this style, whose only text is its `headings`. Semicolons are
    /// for a spreadsheet, which needs a byte-order mark. Commas may be for a script, which does better without.
    pub fn mark_for(self, headings: &str) -> &'static [u8] {
        if self == Self::Semicolon && !headings.is_ascii() { super::BYTE_ORDER_MARK } else { &[] }
    }

    /// A line of headings from [`csv_line`](super::csv_line), in this style. All of it is text.
    pub fn headings(self, line: &str) -> Cow<'_, str> {
        self.restyled(line, |_, _| true)
    }

    /// Whole rows of our CSV in this style. The cells in `text_columns`, counted from 0, are users'
    /// text, and keep their points even if they look like numbers.
    pub fn rows<'a>(self, lines: &'a str, text_columns: &[usize]) -> Cow<'a, str> {
        self.restyled(lines, |_, column| text_columns.contains(&column))
    }

    /// As [`Self::rows`], for a whole table with its headings.
    pub fn table<'a>(self, lines: &'a str, text_columns: &[usize]) -> Cow<'a, str> {
        self.restyled(lines, |row, column| row == 0 || text_columns.contains(&column))
    }

    fn restyled(self, lines: &str, is_text: impl Fn(usize, usize) -> bool) -> Cow<'_, str> {
        if self == Self::Comma {
            return lines.into();
        }
        let mark = if lines.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(lines.as_bytes());
        let mut writer =
            csv::WriterBuilder::new().delimiter(b';').flexible(true).from_writer(Vec::from(mark));
        for (row, record) in reader.into_records().map_while(Result::ok).enumerate() {
            let cells = record.iter().enumerate().map(|(column, cell)| {
                let is_number = !is_text(row, column) && cell.trim_end_matches('%').parse::<f64>().is_ok();
                if is_number { cell.replace('.', ",") } else { cell.to_owned() }
            });
            writer.write_record(cells).expect("memory takes any row");
        }
        String::from_utf8(writer.into_inner().expect("memory needs no flushing")).expect("it was text").into()
    }
}

impl FromStr for CsvStyle {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let is_meant = |style: &Self| style.to_string().eq_ignore_ascii_case(text.trim());
        let refusal = || Refusal::not_allowed("csv-style", quoted(text), "comma or semicolon");
        [Self::Comma, Self::Semicolon].into_iter().find(is_meant).ok_or_else(refusal)
    }
}

impl fmt::Display for CsvStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Comma { "comma" } else { "semicolon" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write::csv_line;

    #[test]
    fn only_numbers_get_decimal_commas() {
        let ours = csv_line(["name", "0.5", "share", "remark"])
            + &csv_line(["2.5", "-0.625", "12.5%", "St. Ives; a, \"b\"\n1.5"])
            + &csv_line(["=1.5", "1.5e-7", "", "v1.2.3"]);
        let theirs =
            "name;0.5;share;remark\n2.5;-0,625;12,5%;\"St. Ives; a, \"\"b\"\"\n1.5\"\n'=1.5;1,5e-7;;v1.2.3\n";
        assert_eq!(CsvStyle::Semicolon.table(&ours, &[0]), theirs);
        assert_eq!(CsvStyle::Comma.table(&ours, &[0]), ours);
        assert_eq!(CsvStyle::Semicolon.headings("\u{feff}a,1.5\n"), "\u{feff}a;1.5\n");
        assert_eq!(CsvStyle::Semicolon.rows("1.5,2\n", &[]), "1,5;2\n");
    }

    #[test]
    fn a_region_with_a_decimal_comma_gets_semicolons() {
        for locale in "de-DE fr pt-BR en-ZA en-DE fr-CA sr-Latn-RS de_AT.UTF-8 de-u-co-phonebk".split(' ') {
            assert_eq!(CsvStyle::of_locale(locale), CsvStyle::Semicolon, "{locale}");
        }
        for locale in "en-GB de-CH de_CH.UTF-8 it-ch es-MX es-419 es-US en-CA de-US zh-Hans-CN C ".split(' ')
        {
            assert_eq!(CsvStyle::of_locale(locale), CsvStyle::Comma, "{locale}");
        }
    }

    #[test]
    fn a_style_is_known_by_its_word() {
        assert_eq!(" Semicolon".parse(), Ok(CsvStyle::Semicolon));
        assert!("tab".parse::<CsvStyle>().unwrap_err().sentence.contains("comma or semicolon"));
    }
}
