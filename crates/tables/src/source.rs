//! What the readers of counts, names and teams read: a text file, pasted cells, or a sheet of a workbook.

use crate::table::plain;
use crate::words::{grouped, quoted, some_of};
use crate::workbook::{self, Sheet};
use crate::{Asker, File, FileError, Reading, text};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::sync::Arc;

/// How the names of such files end.
pub const ENDINGS: &[&str] = &["csv", "tsv", "tab", "dat", "txt", "json", "xlsx", "xlsm", "xls", "ods"];

/// The text of a file or of a paste. A preview keeps it, to read it again with other choices.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Every line ends with `\n` alone.
    pub text: String,
    pub(crate) encoding: &'static Encoding,
    /// None unless it is a workbook.
    sheets: Arc<[Sheet]>,
    /// Which of them `text` is.
    sheet: usize,
    is_sheet_chosen: bool,
}

/// A workbook's sheets, for a picker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheets {
    pub names: Vec<String>,
    pub chosen: usize,
}

impl Source {
    /// Reads a file of at most [`text::MOST_BYTES`], and of no more lines and cells than memory should hold.
    pub fn read(file: &dyn File) -> Result<Self, FileError> {
        let source = Self::read_up_to(file, text::MOST_BYTES)?;
        source.check_items().map(|()| source)
    }

    pub fn read_up_to(file: &dyn File, most_bytes: u64) -> Result<Self, FileError> {
        Self::of_bytes(&file.name(), &text::bytes_of(file, most_bytes)?)
    }

    /// A workbook opens on its first sheet that is not notes.
    pub fn of_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if !workbook::is_one(bytes) {
            return Self::of_encoded(name, bytes);
        }
        let sheets = workbook::sheets(bytes).map_err(|fault| FileError::content(name, fault.to_string()))?;
        let first = sheets.iter().position(|sheet| !sheet.is_notes()).unwrap_or(0);
        Ok(Self { sheets: sheets.into(), ..Self::of_text(name, "") }.turned_to(first, false))
    }

    pub(crate) fn of_encoded(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let (text, encoding) = text::decode(bytes).map_err(|clause| FileError::content(name, clause))?;
        Ok(Self { text, encoding, ..Self::of_text(name, "") })
    }

    /// Text that was pasted or typed.
    pub fn of_text(name: &str, text: &str) -> Self {
        let (name, text) = (name.to_owned(), text::tidy(text));
        Self { name, text, encoding: UTF_8, sheets: Arc::default(), sheet: 0, is_sheet_chosen: false }
    }

    /// Refuses a text with more lines, cells or values than memory should hold, since each becomes a record.
    pub fn check_items(&self) -> Result<(), FileError> {
        const MOST_ITEMS: u32 = 2_500_000;
        let mut ends = self.text.matches(['\n', '\t', ',', ';', '|', '=', '[', '{', '，', '、', '；']);
        let clause = || format!("has more than the limit of {} lines and cells", grouped(MOST_ITEMS));
        ends.nth(MOST_ITEMS as usize).map_or(Ok(()), |_| Err(FileError::content(&self.name, clause())))
    }

    pub fn sheets(&self) -> Sheets {
        Sheets { names: self.sheets.iter().map(|sheet| sheet.name.clone()).collect(), chosen: self.sheet }
    }

    /// The same file on the sheet with this name, or this number from 1. With none, it stays where it is.
    pub fn on_sheet(&self, choice: Option<&str>) -> Result<Cow<'_, Self>, FileError> {
        let Some(choice) = choice else { return Ok(Cow::Borrowed(self)) };
        let place = self.sheet_named(choice).or_else(|| {
            choice.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&place| place < self.sheets.len())
        });
        let clause = || match &self.sheets[..] {
            [] => "is not a workbook, so it has no sheets to choose from".to_owned(),
            all => {
                let names = some_of(all.iter().map(|sheet| &sheet.name), "and");
                format!("has no sheet {} with anything on show; it has {names}", quoted(choice))
            }
        };
        let place = place.ok_or_else(|| FileError::content(&self.name, clause()))?;
        Ok(Cow::Owned(self.turned_to(place, true)))
    }

    /// The sheet and the column that a `choice` means: `Pet`, or for a workbook also `Class 4` or `Class 4!Pet`.
    pub fn chosen<'a>(&self, choice: Option<&'a str>) -> Result<(Cow<'_, Self>, Option<&'a str>), FileError> {
        let (sheet, column) = match choice.filter(|_| !self.sheets.is_empty()) {
            Some(column) if self.has_heading(column) => (None, choice),
            Some(sheet)
                if self.sheet_named(sheet).is_some()
                    && sheet.parse::<usize>().is_err()
                    && !sheet.contains('!') =>
            {
                (choice, None)
            }
            Some(both) => {
                both.rsplit_once('!').map_or((None, choice), |(sheet, column)| (Some(sheet), Some(column)))
            }
            None => (None, choice),
        };
        Ok((self.on_sheet(sheet)?, column.filter(|column| sheet.is_none() || !column.is_empty())))
    }

    /// The sheets after this one, unless the user chose it.
    pub(crate) fn later_sheets(&self) -> impl Iterator<Item = Self> {
        let later = (self.sheet + 1..self.sheets.len()).filter(|_| !self.is_sheet_chosen);
        later.map(|place| self.turned_to(place, false))
    }

    /// The start of an account of how it was read.
    pub fn reading(&self, asker: Asker) -> Reading {
        let mut reading = Reading::of(&self.name);
        if self.encoding != UTF_8 {
            reading.add(format!("{} text", self.encoding.name()));
        }
        if self.sheets.len() > 1 && !self.is_sheet_chosen {
            let others = self.sheets.iter().enumerate().filter(|(place, _)| *place != self.sheet);
            let others: Vec<&str> = others.map(|(_, sheet)| &*sheet.name).collect();
            let (own, example) = (quoted(&self.sheets[self.sheet].name), asker.example("sheet", others[0]));
            reading.add(format!("sheet {own}, but you can choose {}{example}", some_of(others, "or")));
        }
        reading
    }

    fn has_heading(&self, name: &str) -> bool {
        self.text
            .lines()
            .take(crate::table::HEADER_WITHIN)
            .flat_map(|line| line.split('\t'))
            .any(|cell| cell == name)
    }

    fn sheet_named(&self, name: &str) -> Option<usize> {
        let exactly = self.sheets.iter().position(|sheet| sheet.name == name.trim());
        let name = Some(plain(name)).filter(|name| !name.is_empty());
        exactly.or_else(|| self.sheets.iter().position(|sheet| Some(plain(&sheet.name)) == name))
    }

    fn turned_to(&self, sheet: usize, is_sheet_chosen: bool) -> Self {
        let (name, text) = (self.name.clone(), self.sheets[sheet].text.clone());
        Self { name, text, encoding: UTF_8, sheets: Arc::clone(&self.sheets), sheet, is_sheet_chosen }
    }
}
