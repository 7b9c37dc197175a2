//! The cup's teams file.

use super::FileError;
use crate::sim::core::settings::Lines;
use std::path::Path;

/// Reads a teams file into the lines that the cup's `teams` setting holds.
pub fn read(path: &Path) -> Result<Lines, FileError> {
    Err(FileError::content(path, "cannot be read as teams yet"))
}
