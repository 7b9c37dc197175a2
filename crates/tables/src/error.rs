//! What can go wrong with a file, as one sentence that names it.

use crate::Refusal;
use crate::words::printable;
use std::fmt::Display;
use std::io;

/// A sentence for the user, and whether the fault lies in what they gave us.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct FileError {
    pub sentence: String,
    /// False when the machine failed us, as with a full disk.
    pub bad_input: bool,
}

impl FileError {
    /// "`file` `clause`."
    pub fn content(file: impl Display, clause: impl AsRef<str>) -> Self {
        Self::input(format!("{file} {}.", clause.as_ref()))
    }

    /// "`file`, line `line`: `sentence`"
    pub fn at_line(file: impl Display, line: usize, sentence: impl Display) -> Self {
        Self::input(format!("{file}, line {line}: {sentence}"))
    }

    pub fn reading(file: impl Display, error: &io::Error) -> Self {
        Self::input(format!("Cannot read {file}: {}.", cause(error)))
    }

    pub fn writing(file: impl Display, error: &io::Error) -> Self {
        Self { bad_input: false, ..Self::input(format!("Cannot write {file}: {}.", cause(error))) }
    }

    pub fn input(sentence: String) -> Self {
        Self { sentence: printable(&sentence), bad_input: true }
    }
}

impl From<Refusal> for FileError {
    fn from(refusal: Refusal) -> Self {
        Self::input(refusal.sentence)
    }
}

/// The system's reason in plain words, without its error number.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        kind @ (io::ErrorKind::PermissionDenied | io::ErrorKind::NotADirectory) => kind.to_string(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
