//! A finished table, checked against the digest that was taken when its last row was written.

use super::extent::Extent;
use desktop::DiskFile;
use engine::words::grouped;
use lab::{Definition, Plan};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use tables::{File, FileError, cause};

/// A table whose bytes are known to be those that its sweep wrote.
pub struct Finished {
    pub file: DiskFile,
    pub definition: Definition,
    /// Those bytes, if the file has since been saved in another form.
    pub(super) restored: Option<Vec<u8>>,
}

impl Finished {
    /// The error is a clause that follows the table's name.
    pub fn check(file: &DiskFile, plan: &Plan, definition: &Definition) -> Result<Self, String> {
        let (layout, digest) = (definition.layout(plan), definition.finished.as_deref());
        let extent = file.open().and_then(|table| Extent::survey(table, layout));
        let extent = extent.map_err(|error| format!("cannot be read: {}", cause(&error)))?;
        let (runs, is_ours) = (layout.runs(), extent.stray_line.is_none() || definition.rough.is_some());
        let is_intact =
            extent.stray_line.is_none() && extent.runs == runs && Some(&*extent.digest()) == digest;
        let restored = digest.filter(|_| !is_intact).and_then(|digest| layout.restore(file, digest));
        if is_intact || restored.is_some() {
            Ok(Self { file: file.clone(), definition: definition.clone(), restored })
        } else if is_ours && (extent.runs < runs || digest.is_none()) {
            Err(format!("is unfinished, at {} of {} runs", grouped(extent.runs), grouped(runs)))
        } else if digest.is_none() {
            Err("is unfinished, and has been changed since it was written".to_owned())
        } else {
            Err("has been changed since it was written".to_owned())
        }
    }

    /// Reads it from below its header, with a `buffer` of so many bytes.
    pub fn lines(&self, buffer: usize) -> Result<Lines<'_>, FileError> {
        let reader: Box<dyn BufRead> = match &self.restored {
            Some(table) => Box::new(table.as_slice()),
            None => {
                Box::new(BufReader::with_capacity(buffer, Reopening { path: &self.file.path, offset: 0 }))
            }
        };
        let mut lines = Lines { reader, file: &self.file };
        lines.add_next(&mut Vec::new())?;
        Ok(lines)
    }
}

/// The lines of a table that are still to be read.
pub struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    file: &'a DiskFile,
}

impl Lines<'_> {
    /// Adds a line, with its end.
    pub fn add_next(&mut self, out: &mut Vec<u8>) -> Result<(), FileError> {
        match self.reader.read_until(b'\n', out) {
            Ok(0) => Err(FileError::content(self.file.name(), "was cut short while it was being read")),
            Ok(_) => Ok(()),
            Err(error) => Err(FileError::reading(self.file.name(), &error)),
        }
    }
}

/// Opens its file for each read, since there may be more shards than a process may have files open.
struct Reopening<'a> {
    path: &'a Path,
    offset: u64,
}

impl Read for Reopening<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = std::fs::File::open(self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&length| self.offset += length as u64)
    }
}
