//! Finding the saves among files.

use super::unzip::{self, Entry};
use engine::save::{self, Save};
use engine::words::{counted, some_of};
use std::io::Read;
use std::sync::Arc;
use tables::{File, FileError, MemoryFile, has_ending, without_folder};

/// No hand-in is larger, packed or unpacked.
pub(crate) const MOST_BYTES: u64 = 64 << 20;
const MOST_HELD: u64 = 8 << 20;

/// A file that gets a row.
#[derive(Clone)]
pub struct HandInFile {
    pub name: String,
    pub(super) place: Place,
}

/// Where a hand-in's bytes are, or why there are none.
#[derive(Clone)]
pub(super) enum Place {
    File(Arc<dyn File>),
    Zipped(Entry),
    Refused(FileError),
}

/// What was found.
#[derive(Default)]
pub struct Gathered {
    pub sources: Vec<HandInFile>,
    /// The names of the files that are no saves.
    pub passed_over: Vec<String>,
}

impl Gathered {
    /// Adds a file that has had a row before, and so gets one again whatever it is.
    pub fn add_kept(&mut self, file: Arc<dyn File>) {
        self.sources.push(HandInFile { name: file.name(), place: Place::File(file) });
    }

    /// Adds what the file of this `name` holds, or else a row that says why that cannot be had.
    pub(super) fn take_in(&mut self, name: &str, found: Result<Self, FileError>) {
        match found {
            Ok(mut found) => {
                self.sources.append(&mut found.sources);
                self.passed_over.append(&mut found.passed_over);
            }
            Err(error) => {
                self.sources.push(HandInFile { name: name.to_owned(), place: Place::Refused(error) })
            }
        }
    }
}

/// What to say of the files that were [passed over](Gathered::passed_over), if there are any.
pub fn tell_passed_over(names: &[String]) -> Option<String> {
    let count = counted(names.len() as u64, "other file");
    (!names.is_empty()).then(|| format!("Passed over {count}: {}.", some_of(names, "and")))
}

pub fn is_zip(file: &dyn File) -> bool {
    file.has_ending("zip")
}

/// The saves that `file` is or holds. One that was not `named` by the user, but only lay in their folder, is
/// passed over if it is neither a save nor a zip.
pub fn gather(file: Arc<dyn File>, named: bool, into: &mut Gathered) {
    let name = file.name();
    if is_zip(&*file) {
        into.take_in(&name, unzip::all_of(&*file));
    } else if let Some(error) = as_another_archive(&name) {
        into.take_in(&name, Err(error));
    } else if named || (!is_litter(&name) && save::is_save(&*file)) {
        into.sources.push(HandInFile { name, place: Place::File(file) });
    } else if !is_litter(&name) {
        into.passed_over.push(name);
    }
}

/// What a system leaves beside the files that it copies.
pub(super) fn is_litter(path: &str) -> bool {
    let name = without_folder(path);
    name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The refusal of an archive that is no zip. It may well hold somebody's work, so it is not passed over.
pub(super) fn as_another_archive(path: &str) -> Option<FileError> {
    let is_one = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"].iter().any(|ending| has_ending(path, ending));
    (is_one && !is_litter(path))
        .then(|| FileError::content(path, "is an archive that is not a zip; unpack it first"))
}

impl HandInFile {
    /// With its bytes in memory unless they are many, so that marking outlasts the file's being moved.
    pub(super) fn held(self) -> Self {
        match &self.place {
            Place::File(file) if file.size().is_none_or(|size| size <= MOST_HELD) => {
                let place = self
                    .bytes()
                    .map_or_else(Place::Refused, |bytes| Place::File(MemoryFile::alone(&self.name, bytes)));
                Self { place, ..self }
            }
            _ => self,
        }
    }

    /// Reads it afresh.
    pub fn bytes(&self) -> Result<Vec<u8>, FileError> {
        let name = &self.name;
        match &self.place {
            Place::Refused(error) => Err(error.clone()),
            Place::File(file) if file.size() > Some(MOST_BYTES) => Err(too_large(name, MOST_BYTES)),
            Place::File(file) => {
                read(name, file.open().map_err(|error| FileError::reading(name, &error))?, MOST_BYTES)
            }
            Place::Zipped(entry) => entry.unpack(name),
        }
    }

    /// It is whole, and small enough to unpack.
    pub fn save(&self) -> Result<Save, FileError> {
        let save = Save::check(self.bytes()?).map_err(|clause| FileError::content(&self.name, clause))?;
        if save.plain_bytes() > MOST_BYTES { Err(too_large(&self.name, MOST_BYTES)) } else { Ok(save) }
    }
}

pub(super) fn read(name: &str, source: impl Read, most: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes).map_err(|error| FileError::reading(name, &error))?;
    if bytes.len() as u64 > most { Err(too_large(name, most)) } else { Ok(bytes) }
}

pub(super) fn too_large(name: &str, most: u64) -> FileError {
    FileError::content(name, format!("is too large to mark: it holds more than {} MB", most >> 20))
}
