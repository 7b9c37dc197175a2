//! A file, wherever the host keeps it.

use crate::FileError;
use std::io::{self, Read};
use std::sync::Arc;

/// Bytes with a name, which need not exist yet. Only the host knows where they are.
pub trait File: Send + Sync {
    /// What messages call it.
    fn name(&self) -> String;

    /// Its length, unless it is missing or is a stream that can be read only once.
    fn size(&self) -> Option<u64>;

    fn open(&self) -> io::Result<Box<dyn Read + '_>>;

    /// Replaces it. The old contents stay whole until the new ones are.
    fn write(&self, bytes: &[u8]) -> Result<(), FileError>;

    /// The file that this one means when it gives `name` for the setting `key`.
    fn named(&self, key: &str, name: &str) -> Arc<dyn File>;

    /// The file beside it with one more ending: `runs.csv.sweep` for `runs.csv`.
    fn companion(&self, ending: &str) -> Arc<dyn File>;

    /// Whether its name ends in a full stop and `ending`, in any case.
    fn has_ending(&self, ending: &str) -> bool {
        has_ending(&self.name(), ending)
    }
}

/// The last part of a path, from any system.
pub fn without_folder(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// As [`File::has_ending`], for a path alone.
pub fn has_ending(path: &str, ending: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(ending))
}
