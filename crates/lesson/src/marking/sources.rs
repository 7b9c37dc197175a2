//! Finding the saves among files and in zips.

use engine::save::{self, Save};
use engine::words::{counted, grouped, some_of};
use std::io::{Cursor, Read};
use std::sync::Arc;
use tables::{File, FileError, without_folder};
use zip::ZipArchive;

/// No hand-in is larger, packed or unpacked.
const MOST_BYTES: u64 = 64 << 20;
/// No zip is larger, nor are all its saves together.
const MOST_ZIP_BYTES: u64 = 512 << 20;
const MOST_ENTRIES: usize = 10_000;

type Archive = ZipArchive<Cursor<SharedBytes>>;

/// A zip's bytes, which its entries share. Making an `Arc<[u8]>` of them would take their memory twice.
#[derive(Clone)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file that gets a row.
#[derive(Clone)]
pub struct HandInFile {
    pub name: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    File(Arc<dyn File>),
    Zipped(Archive, usize),
    Refused(FileError),
}

/// What was found.
#[derive(Default)]
pub struct Gathered {
    pub sources: Vec<HandInFile>,
    /// The names of the files that are no saves.
    pub passed_over: Vec<String>,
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
        if let Err(error) = unzip(&*file, into) {
            into.sources.push(HandInFile { name, place: Place::Refused(error) });
        }
    } else if named || (!is_litter(&name) && save::is_save(&*file)) {
        into.sources.push(HandInFile { name, place: Place::File(file) });
    } else if !is_litter(&name) {
        into.passed_over.push(name);
    }
}

/// What a system leaves beside the files that it copies.
fn is_litter(path: &str) -> bool {
    let name = without_folder(path);
    name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

fn unzip(file: &dyn File, into: &mut Gathered) -> Result<(), FileError> {
    let name = file.name();
    let damaged = |_| FileError::content(&name, "is damaged, or is not a zip");
    if file.size() > Some(MOST_ZIP_BYTES) {
        return Err(too_large(&name, MOST_ZIP_BYTES));
    }
    let source = file.open().map_err(|error| FileError::reading(&name, &error))?;
    let mut archive = Archive::new(Cursor::new(SharedBytes(read(&name, source, MOST_ZIP_BYTES)?.into())))
        .map_err(damaged)?;
    if archive.len() > MOST_ENTRIES {
        return Err(FileError::content(
            &name,
            format!("has more than {} files", grouped(MOST_ENTRIES as u64)),
        ));
    }
    let (mut found, mut total) = (Gathered::default(), 0);
    for index in 0..archive.len() {
        let about = archive
            .by_index_raw(index)
            .ok()
            .and_then(|entry| Some((format!("{name}/{}", entry.name().ok()?), entry.size(), entry.is_dir())));
        let Some((path, size, is_folder)) = about else {
            let name = format!("{name}/file {}", index + 1);
            let place = Place::Refused(FileError::content(&name, "is damaged"));
            found.sources.push(HandInFile { name, place });
            continue;
        };
        if is_folder || is_litter(&path) {
            continue;
        }
        let is_save = path.to_lowercase().ends_with(&format!(".{}", save::EXTENSION))
            || archive.by_index(index).is_ok_and(save::starts_as_one);
        if !is_save {
            found.passed_over.push(path);
        } else if size > MOST_BYTES {
            found
                .sources
                .push(HandInFile { place: Place::Refused(too_large(&path, MOST_BYTES)), name: path });
        } else {
            total += size;
            found.sources.push(HandInFile { name: path, place: Place::Zipped(archive.clone(), index) });
        }
    }
    if total > MOST_ZIP_BYTES {
        return Err(FileError::content(&name, format!("unpacks to more than {} MB", MOST_ZIP_BYTES >> 20)));
    }
    into.sources.append(&mut found.sources);
    into.passed_over.append(&mut found.passed_over);
    Ok(())
}

impl HandInFile {
    /// Reads it afresh. It is whole, and small enough to unpack.
    pub fn save(&self) -> Result<Save, FileError> {
        let name = &self.name;
        let bytes = match &self.place {
            Place::Refused(error) => return Err(error.clone()),
            Place::File(file) if file.size() > Some(MOST_BYTES) => return Err(too_large(name, MOST_BYTES)),
            Place::File(file) => {
                read(name, file.open().map_err(|error| FileError::reading(name, &error))?, MOST_BYTES)?
            }
            Place::Zipped(archive, index) => {
                let mut archive = archive.clone();
                let locked = |_| {
                    FileError::content(
                        name,
                        "has a password, or is packed in a way that Wildgrid cannot unpack",
                    )
                };
                let entry = archive.by_index(*index).map_err(locked)?;
                // An entry may lie about its size.
                let size = entry.size();
                read(name, entry.take(size), MOST_BYTES)?
            }
        };
        let save = Save::check(bytes).map_err(|clause| FileError::content(name, clause))?;
        if save.plain_bytes() > MOST_BYTES { Err(too_large(name, MOST_BYTES)) } else { Ok(save) }
    }
}

fn read(name: &str, source: impl Read, most: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes).map_err(|error| FileError::reading(name, &error))?;
    if bytes.len() as u64 > most { Err(too_large(name, most)) } else { Ok(bytes) }
}

fn too_large(name: &str, most: u64) -> FileError {
    FileError::content(name, format!("is too large to mark: it holds more than {} MB", most >> 20))
}
