//! Files on disk, and the one guard that keeps a command from writing over a file that it reads.

use super::output::{Output, is_same_file, is_stream};
use parking_lot::Mutex;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tables::{File, FileError};

/// The files that one command has read or is to write, each with what it is to the command. Its clones share them.
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Vec<(String, PathBuf)>>>);

impl Disk {
    /// `role` is the flag or the key that named it.
    pub fn file(&self, role: &str, path: impl Into<PathBuf>) -> DiskFile {
        DiskFile { path: path.into(), role: role.to_owned(), disk: self.clone() }
    }
}

/// A path. However it came to be named, reading it makes it known to the guard.
#[derive(Clone)]
pub struct DiskFile {
    pub path: PathBuf,
    role: String,
    disk: Disk,
}

impl DiskFile {
    /// A file that is no part of a command, as those of the window are.
    pub fn alone(path: impl Into<PathBuf>) -> Arc<dyn File> {
        Arc::new(Disk::default().file("", path))
    }

    pub fn with_ending(&self, ending: &str) -> Self {
        self.disk
            .file(&format!("the .{ending} file of {}", self.role), self.path.with_added_extension(ending))
    }

    /// Checks, before the work starts, that it can be written and is none of the command's other files.
    pub fn reserve(self) -> Result<Self, FileError> {
        self.guard()?;
        Output::check(&self.path)?;
        Ok(self)
    }

    /// Starts writing it, a piece at a time.
    pub fn create(&self) -> Result<Output, FileError> {
        self.guard()?;
        Output::create(&self.path)
    }

    /// Refuses it if it is part of Wildgrid, or has another role and did not have this one first. A device or a pipe
    /// may be shared.
    pub fn guard(&self) -> Result<(), FileError> {
        if own_files().any(|own| is_same_file(&own, &self.path)) {
            return Err(FileError::content(
                self.name(),
                "is part of Wildgrid itself; choose another name or folder",
            ));
        }
        let first = self.disk.0.lock().iter().find(|(_, path)| is_same_file(path, &self.path)).cloned();
        let is_input =
            is_stream(&self.path, same_file::Handle::stdin).then(|| "the standard input".to_owned());
        self.register();
        match first.map(|(role, _)| role).or(is_input) {
            Some(other) if other != self.role && (self.path.is_file() || !self.path.exists()) => {
                Err(FileError::content(self.name(), format!("cannot be both {other} and {}", self.role)))
            }
            _ => Ok(()),
        }
    }

    /// Makes it known to the guard.
    pub fn register(&self) {
        let (mut known, entry) = (self.disk.0.lock(), (self.role.clone(), self.path.clone()));
        if known.last() != Some(&entry) {
            known.push(entry);
        }
    }
}

impl File for DiskFile {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn size(&self) -> Option<u64> {
        self.path.metadata().ok().filter(std::fs::Metadata::is_file).map(|found| found.len())
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        self.register();
        // Windows would say that permission is denied.
        if self.path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(Box::new(std::fs::File::open(&self.path)?))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let mut output = self.create()?;
        output.write_all(bytes).map_err(|error| FileError::writing(self.name(), &error))?;
        output.finish()
    }

    fn named(&self, key: &str, name: &str) -> Arc<dyn File> {
        Arc::new(self.disk.file(key, self.path.parent().unwrap_or(Path::new("")).join(name)))
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        Arc::new(self.with_ending(ending))
    }
}

/// The program, and the page that came with it.
fn own_files() -> impl Iterator<Item = PathBuf> {
    std::env::current_exe().into_iter().chain(super::page_beside().map(|page| page.name().into()))
}

/// The path itself, or for a folder all the files in it and in its folders, in order. Links to folders are not
/// followed, since they may lead in a circle.
pub fn files_within(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() || entry.path().is_file() {
            files.append(&mut files_within(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}
