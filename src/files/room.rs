//! Whether there is the memory to take a file in.
//!
//! A file within its limit can still need far more memory than it takes on disk, and an allocation
//! that fails half-way ends the program. So the whole amount is asked for first, and given back.

use super::FileError;
use crate::sim::core::words::grouped;
use std::path::Path;

/// Checks that about `bytes` could be had for reading the file at `path`.
pub fn check(path: &Path, bytes: u64) -> Result<(), FileError> {
    let mut trial = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing looks at may be optimised away, and taken as granted.
    std::hint::black_box(&trial);
    let clause = || format!("needs about {} MiB of memory to read, which is not free", grouped(bytes >> 20));
    if is_granted { Ok(()) } else { Err(FileError::content(path, clause())) }
}

/// The most that a parser makes of `text`: a few copies of it, and a record for each line, cell or
/// bracket.
pub fn for_parsing(text: &str) -> u64 {
    let items = text.bytes().filter(|byte| b"\n\t,;=[{".contains(byte)).count();
    10 * text.len() as u64 + 320 * items as u64
}
