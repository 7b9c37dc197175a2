//! What can go wrong with a file, as one sentence that names it.

use crate::sim::core::Refusal;
use crate::sim::core::words::printable;
use std::io;
use std::path::Path;

/// A sentence for the user, and whether the fault lies in what they gave us.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{sentence}")]
pub struct FileError {
    pub sentence: String,
    /// False when the machine failed us, as with a full disk.
    pub bad_input: bool,
}

impl FileError {
    /// "`path` `clause`."
    pub fn content(path: &Path, clause: impl AsRef<str>) -> Self {
        Self::input(format!("{} {}.", path.display(), clause.as_ref()))
    }

    /// "`path`, line `line`: `sentence`"
    pub fn at_line(path: &Path, line: usize, sentence: impl std::fmt::Display) -> Self {
        Self::input(format!("{}, line {line}: {sentence}", path.display()))
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::input(format!("Cannot read {}: {}.", path.display(), cause(error)))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self {
            bad_input: false,
            ..Self::input(format!("Cannot write {}: {}.", path.display(), cause(error)))
        }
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
