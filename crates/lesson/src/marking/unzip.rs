//! Finding the saves in a zip, and in the zips that students put theirs in.
//!
//! A zip says how large each file will be. So whatever would unpack to too much is refused before it is unpacked,
//! and no more of a file is taken than was said.

use super::sources::{MOST_BYTES, Place, as_another_archive, is_litter, read, too_large};
use super::{Gathered, HandInFile};
use engine::save;
use engine::words::grouped;
use std::io::{Cursor, Read};
use std::sync::Arc;
use tables::{File, FileError, has_ending};
use zip::ZipArchive;

/// No zip is larger together with the zips in it, nor are all its saves.
const MOST_ZIP_BYTES: u64 = 512 << 20;
/// The same for a zip within a zip, so that one student's cannot crowd the others out.
const MOST_INNER_BYTES: u64 = 128 << 20;
/// In a zip and the zips in it.
const MOST_ENTRIES: usize = 10_000;
/// How many zips may lie one in another, the outermost included.
const MOST_DEPTH: usize = 4;

type Archive = ZipArchive<Cursor<SharedBytes>>;

/// A zip's bytes, which its entries share. Making an `Arc<[u8]>` of them would take their memory twice.
#[derive(Clone)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// One file in a zip.
#[derive(Clone)]
pub struct Entry {
    archive: Archive,
    index: usize,
    /// What it claims to unpack to.
    size: u64,
}

impl Entry {
    pub fn unpack(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let locked =
            |_| FileError::content(name, "has a password, or is packed in a way that Wildgrid cannot unpack");
        let mut archive = self.archive.clone();
        read(name, archive.by_index(self.index).map_err(locked)?.take(self.size), self.size)
    }
}

/// What has been found so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    zip_bytes: u64,
    save_bytes: u64,
    entries: usize,
}

/// A limit that was passed.
#[derive(Clone, Copy)]
enum Excess {
    Bytes(u64),
    Entries,
    Depth,
}

impl Excess {
    fn in_file(self, name: &str) -> FileError {
        let clause = match self {
            Self::Bytes(most) => format!("unpacks to more than {} MB", most >> 20),
            Self::Entries => format!("has more than {} files", grouped(MOST_ENTRIES as u64)),
            Self::Depth => format!("has zips within zips more than {MOST_DEPTH} deep"),
        };
        FileError::content(name, clause)
    }
}

/// The saves in a zip, or why none can be had.
pub fn all_of(file: &dyn File) -> Result<Gathered, FileError> {
    let name = file.name();
    if file.size() > Some(MOST_ZIP_BYTES) {
        return Err(too_large(&name, MOST_ZIP_BYTES));
    }
    let bytes = read(&name, file.open().map_err(|error| FileError::reading(&name, &error))?, MOST_ZIP_BYTES)?;
    let mut search =
        Search { tally: Tally { zip_bytes: bytes.len() as u64, ..Tally::default() }, inner_from: None };
    search.open(&name, bytes, 1).map_err(|excess| excess.in_file(&name))
}

/// A search of one zip.
struct Search {
    tally: Tally,
    /// The tally before the zip that is being searched, of those that lie directly in the outermost.
    inner_from: Option<Tally>,
}

impl Search {
    fn open(&mut self, name: &str, mut bytes: Vec<u8>, depth: usize) -> Result<Gathered, Excess> {
        let (mut found, mut zips) = (Gathered::default(), Vec::new());
        if claims_a_vast_list(&bytes) {
            return Err(Excess::Entries);
        }
        bytes.shrink_to_fit();
        let Ok(mut archive) = Archive::new(Cursor::new(SharedBytes(bytes.into()))) else {
            found.take_in(name, Err(FileError::content(name, "is damaged, or is not a zip")));
            return Ok(found);
        };
        self.count(Tally { entries: archive.len(), ..Tally::default() })?;
        for index in 0..archive.len() {
            let about = archive.by_index_raw(index).ok();
            let about = about
                .and_then(|own| Some((format!("{name}/{}", own.name().ok()?), own.size(), own.is_dir())));
            let Some((path, size, is_folder)) = about else {
                let name = format!("{name}/file {}", index + 1);
                found.take_in(&name, Err(FileError::content(&name, "is damaged")));
                continue;
            };
            let entry = Entry { archive: archive.clone(), index, size };
            if is_folder || is_litter(&path) {
                continue;
            } else if has_ending(&path, "zip") {
                zips.push((path, entry));
            } else if let Some(error) = as_another_archive(&path) {
                found.take_in(&path, Err(error));
            } else if !has_ending(&path, save::EXTENSION)
                && !archive.by_index(index).is_ok_and(save::starts_as_one)
            {
                found.passed_over.push(path);
            } else if size > MOST_BYTES {
                found.take_in(&path, Err(too_large(&path, MOST_BYTES)));
            } else {
                self.count(Tally { save_bytes: size, ..Tally::default() })?;
                found.sources.push(HandInFile { name: path, place: Place::Zipped(entry) });
            }
        }
        // If the room runs out, it is the largest that go without.
        zips.sort_by_key(|(_, entry)| entry.size);
        for (path, entry) in zips {
            let within = match depth {
                1 => self.open_apart(&path, &entry),
                _ => Ok(self.open_within(&path, &entry, depth + 1)?),
            };
            found.take_in(&path, within);
        }
        Ok(found)
    }

    /// Opens a zip that lies directly in the outermost. If it is too much, that spoils no other.
    fn open_apart(&mut self, name: &str, entry: &Entry) -> Result<Gathered, FileError> {
        let before = *self.inner_from.insert(self.tally);
        let found = self.open_within(name, entry, 2);
        if found.is_err() {
            // The zips that were unpacked still count, or there would be no end to the work.
            self.tally = Tally { zip_bytes: self.tally.zip_bytes, ..before };
        }
        found.map_err(|excess| excess.in_file(name))
    }

    fn open_within(&mut self, name: &str, entry: &Entry, depth: usize) -> Result<Gathered, Excess> {
        if depth > MOST_DEPTH {
            return Err(Excess::Depth);
        }
        self.count(Tally { zip_bytes: entry.size, ..Tally::default() })?;
        entry.unpack(name).map(|bytes| self.open(name, bytes, depth)).unwrap_or_else(|error| {
            let mut found = Gathered::default();
            found.take_in(name, Err(error));
            Ok(found)
        })
    }

    /// Adds `more` to the tally, unless that would pass a limit.
    fn count(&mut self, more: Tally) -> Result<(), Excess> {
        let sum = Tally {
            zip_bytes: self.tally.zip_bytes.saturating_add(more.zip_bytes),
            save_bytes: self.tally.save_bytes + more.save_bytes,
            entries: self.tally.entries + more.entries,
        };
        let limits = self.inner_from.map(|from| (from, MOST_INNER_BYTES));
        for (from, most) in limits.into_iter().chain([(Tally::default(), MOST_ZIP_BYTES)]) {
            if (sum.zip_bytes - from.zip_bytes).max(sum.save_bytes - from.save_bytes) > most {
                return Err(Excess::Bytes(most));
            }
        }
        if sum.entries > MOST_ENTRIES {
            return Err(Excess::Entries);
        }
        self.tally = sum;
        Ok(())
    }
}

/// Whether a zip's last record counts more files than the older form of it can. Merely listing millions of
/// them, as opening it does, would take gigabytes.
fn claims_a_vast_list(bytes: &[u8]) -> bool {
    let end = &bytes[bytes.len().saturating_sub(1 << 17)..];
    let count = |record: &[u8]| u64::from_le_bytes(std::array::from_fn(|place| record[32 + place]));
    end.windows(40).any(|record| record.starts_with(b"PK\x06\x06") && count(record) > u16::MAX.into())
}
