//! A file that the user can have written.

use crate::host::{Host, Progress, Turn};

use tables::write::{CsvStyle, SpreadsheetFile};
use tables::{File, FileError};

/// One turn of writing. It ends with none if it was cancelled.
type Writer =
    Box<dyn FnMut(&dyn File, CsvStyle, &dyn Host, &Progress) -> Turn<Option<Result<(), FileError>>> + Send>;

/// An entry of the Export menu. The writing is done in the background.
pub struct Export {
    pub label: &'static str,
    pub tip: &'static str,
    /// The name to suggest. Its ending is added to a name that has none.
    pub file_name: String,
    pub write: Writer,
    /// Whether it may give away true counts that are hidden.
    pub has_counts: bool,
}

impl Export {
    /// One that is written in a single turn.
    pub fn new(
        label: &'static str,
        tip: &'static str,
        file_name: String,
        write: impl Fn(&dyn File) -> Result<(), FileError> + Send + 'static,
    ) -> Self {
        Self::in_turns(label, tip, file_name, move |file, _, _, _| Turn::Done(Some(write(file))))
    }

    /// One that may take many turns. It ends with none if it was cancelled.
    pub fn in_turns(
        label: &'static str,
        tip: &'static str,
        file_name: String,
        write: impl FnMut(&dyn File, CsvStyle, &dyn Host, &Progress) -> Turn<Option<Result<(), FileError>>>
        + Send
        + 'static,
    ) -> Self {
        Self { label, tip, file_name, has_counts: true, write: Box::new(write) }
    }

    /// The same, as one that is still offered while the true counts are hidden.
    pub fn without_counts(self) -> Self {
        Self { has_counts: false, ..self }
    }

    /// A table, in the style that the user has chosen.
    pub fn styled(
        label: &'static str,
        tip: &'static str,
        file_name: String,
        write: impl Fn(&dyn File, CsvStyle) -> Result<(), FileError> + Send + 'static,
    ) -> Self {
        Self::in_turns(label, tip, file_name, move |file, style, _, _| {
            Turn::Done(Some(write(&SpreadsheetFile(file), style)))
        })
    }
}
