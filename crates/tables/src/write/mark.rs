//! The byte-order mark, without which Excel garbles whatever is not ASCII.

use crate::{File, FileError};
use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A table as a file for a spreadsheet: after a byte-order mark, unless it is all ASCII. It is never for stdout.
pub fn for_spreadsheet(table: &[u8]) -> Cow<'_, [u8]> {
    if table.is_ascii() || table.starts_with(BYTE_ORDER_MARK) {
        table.into()
    } else {
        [BYTE_ORDER_MARK, table].concat().into()
    }
}

/// A file in which whatever is written goes [`for_spreadsheet`]. The files beside it are left as they are.
pub struct SpreadsheetFile<'a>(pub &'a dyn File);

impl File for SpreadsheetFile<'_> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn size(&self) -> Option<u64> {
        self.0.size()
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        self.0.open()
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.0.write(&for_spreadsheet(bytes))
    }

    fn named(&self, key: &str, name: &str) -> Arc<dyn File> {
        self.0.named(key, name)
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        self.0.companion(ending)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::write::CsvStyle;

    #[test]
    fn only_a_table_that_needs_the_mark_gets_it_and_only_once() {
        assert_eq!(*for_spreadsheet(b"Sean,1\n"), *b"Sean,1\n");
        let marked = for_spreadsheet("Seán,1\n".as_bytes());
        assert_eq!(*marked, *"\u{feff}Seán,1\n".as_bytes());
        assert_eq!(for_spreadsheet(&marked), marked);
        assert_eq!(CsvStyle::Semicolon.mark_for("step;Füchse"), BYTE_ORDER_MARK);
        assert_eq!([CsvStyle::Semicolon.mark_for("step;fox"), CsvStyle::Comma.mark_for("Füchse")], [b""; 2]);
    }
}
