//! One shard's table, checked against the digest that was taken when it was finished.

use crate::cli::sweep::runs_file::Extent;
use crate::host::native::DiskFile;
use engine::Digester;
use engine::words::grouped;
use lab::{Plan, Shard};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use tables::{File, cause, text};

/// A table whose bytes are known to be those that its shard wrote.
pub struct Part {
    pub path: PathBuf,
    /// Those bytes, if the file has since been saved in another form.
    restored: Option<String>,
}

impl Part {
    /// The error is a clause that follows the shard's name.
    pub fn check(table: &DiskFile, plan: &Plan, shard: Shard, digest: Option<&str>) -> Result<Self, String> {
        let extent = table.open().and_then(|file| Extent::survey(file, plan, shard));
        let extent = extent.map_err(|error| format!("cannot be read: {}", cause(&error)))?;
        let (rows, is_ours) = (shard.share_of(plan.runs()), extent.stray_line.is_none());
        let matches = |digester: &Digester| Some(digester.finish().to_string().as_str()) == digest;
        if is_ours && extent.rows == rows && matches(&extent.digester) {
            return Ok(Self { path: table.path.clone(), restored: None });
        }
        let restored = digest.and_then(|_| plan.restore_table(&text::read(table).ok()?, shard));
        if restored.as_ref().is_some_and(|table| matches(Digester::default().bytes(table.as_bytes()))) {
            Ok(Self { path: table.path.clone(), restored })
        } else if is_ours && (extent.rows < rows || digest.is_none()) {
            Err(format!("is unfinished, at {} of {} runs", grouped(extent.rows), grouped(rows)))
        } else if digest.is_none() {
            Err("is unfinished, and has been changed since it was written".to_owned())
        } else {
            Err("has been changed since it was written".to_owned())
        }
    }

    pub fn reader(&self, buffer: usize) -> Box<dyn BufRead + '_> {
        match &self.restored {
            Some(table) => Box::new(table.as_bytes()),
            None => Box::new(BufReader::with_capacity(buffer, Reopening { path: &self.path, offset: 0 })),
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
