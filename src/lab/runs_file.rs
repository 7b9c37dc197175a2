//! The table of runs on disk. It only ever grows by whole rows in order, so whatever a kill leaves is
//! the beginning of the finished table, and the rest can be added to it.

use super::{Definition, Plan, Row, Shard};
use crate::files::FileError;
use crate::files::output::Output;
use crate::sim::core::Digester;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Far more than any line that we write.
const LONGEST_LINE: u64 = 4096;
const ADVICE: &str = "choose another --out, or delete it";

/// How much of a table is there.
#[derive(Default)]
pub(super) struct Extent {
    pub rows: u64,
    /// Of the whole lines, the header included.
    bytes: u64,
    pub digester: Digester,
    /// The number of the first line that is not one of this sweep's.
    pub stray_line: Option<u64>,
}

impl Extent {
    /// Reads up to the end, a half-written line or a stray one.
    pub fn survey(table: impl Read, plan: &Plan, shard: Shard) -> io::Result<Self> {
        let (mut table, mut extent) = (BufReader::with_capacity(1 << 16, table), Self::default());
        let (mut line, mut expected) = (Vec::new(), plan.header());
        let commas = |line: &[u8]| line.iter().filter(|&&byte| byte == b',').count();
        let (columns, rows) = (commas(expected.as_bytes()), shard.share_of(plan.runs()));
        for number in 1.. {
            line.clear();
            let length = table.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let is_whole = line.ends_with(b"\n");
            // After a power cut, the part of a file that never reached the disk reads as zeros.
            let written =
                if is_whole { &line } else { line.split(|&byte| byte == 0).next().unwrap_or_default() };
            let agrees = written.iter().zip(expected.as_bytes()).all(|(a, b)| a == b);
            if length > 0 && (!agrees || number > rows + 1 || (is_whole && commas(&line) != columns)) {
                extent.stray_line = Some(number);
            }
            if !is_whole || extent.stray_line.is_some() {
                break;
            }
            (extent.rows, extent.bytes) = (number - 1, extent.bytes + length as u64);
            extent.digester.bytes(&line);
            expected.clear();
            plan.write_name(shard.run(extent.rows), &mut expected);
        }
        Ok(extent)
    }
}

/// A table that is being written, by this process alone.
pub struct RunsFile<'a> {
    plan: &'a Plan,
    definition: Definition,
    path: PathBuf,
    file: File,
    extent: Extent,
}

impl<'a> RunsFile<'a> {
    /// Checks that a table and its definition could be written at `path`.
    pub fn check_path(path: &Path) -> Result<(), FileError> {
        if path == Path::new("-") || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Err(FileError::content(
                path,
                "cannot hold a sweep, which needs an ordinary file to resume from",
            ));
        }
        Output::check(path)?;
        Output::check(&Definition::path_beside(path))
    }

    /// Starts the table at `path`, or takes it up where it stopped. Any other file there is refused.
    pub fn open(path: &Path, plan: &'a Plan, mut definition: Definition) -> Result<Self, FileError> {
        Self::check_path(path)?;
        let failed = |error| FileError::writing(path, &error);
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        // Some cluster file systems have no locks, which is no reason not to run.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::content(path, "is being written by another sweep at this moment"));
        }
        let mut extent = Extent::default();
        if file.metadata().map_err(failed)?.len() == 0 {
            definition.write_beside(path)?;
        } else {
            definition = stored_definition(path, &definition)?;
            extent = Extent::survey(&file, plan, definition.shard)
                .map_err(|error| FileError::reading(path, &error))?;
            if let Some(line) = extent.stray_line {
                return Err(FileError::content(
                    path,
                    format!("has been changed at line {line} since the sweep wrote it; {ADVICE}"),
                ));
            }
            if file.metadata().map_err(failed)?.len() > extent.bytes {
                file.set_len(extent.bytes).map_err(failed)?;
            }
            file.seek(SeekFrom::Start(extent.bytes)).map_err(failed)?;
        }
        let mut table = Self { plan, definition, path: path.to_owned(), file, extent };
        if table.extent.bytes == 0 {
            table.append_lines(plan.header().as_bytes(), 0)?;
        }
        Ok(table)
    }

    /// How many rows it has.
    pub fn rows(&self) -> u64 {
        self.extent.rows
    }

    pub fn append(&mut self, rows: &[Row]) -> Result<(), FileError> {
        let mut lines = String::new();
        rows.iter().for_each(|row| self.plan.write_row(row, &mut lines));
        self.append_lines(lines.as_bytes(), rows.len() as u64)
    }

    pub(super) fn append_lines(&mut self, lines: &[u8], rows: u64) -> Result<(), FileError> {
        self.file.write_all(lines).map_err(|error| FileError::writing(&self.path, &error))?;
        self.extent.digester.bytes(lines);
        self.extent.rows += rows;
        Ok(())
    }

    /// Records that the table is complete, once it is safely on disk.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.file.sync_all().map_err(|error| FileError::writing(&self.path, &error))?;
        let digest = self.extent.digester.finish().to_string();
        match self.definition.finished.replace(digest.clone()) {
            None => self.definition.write_beside(&self.path),
            Some(earlier) if earlier == digest => Ok(()),
            Some(_) => Err(FileError::content(
                &self.path,
                format!("has been changed since the sweep wrote it; {ADVICE}"),
            )),
        }
    }

    /// Writes a whole sweep's table at once, in place of whatever is at `path`.
    pub fn export(path: &Path, plan: &Plan, rows: &[Row]) -> Result<(), FileError> {
        Self::check_path(path)?;
        let mut lines = plan.header();
        rows.iter().for_each(|row| plan.write_row(row, &mut lines));
        Output::write_whole(path, lines.as_bytes())?;
        let mut definition = Definition::of(plan, Shard::WHOLE);
        if rows.len() as u64 == plan.runs() {
            definition.finished = Some(Digester::default().bytes(lines.as_bytes()).finish().to_string());
        }
        definition.write_beside(path)
    }
}

/// The definition beside a table that holds something, if it is the `wanted` one.
fn stored_definition(path: &Path, wanted: &Definition) -> Result<Definition, FileError> {
    let refuse = |clause: String| Err(FileError::content(path, format!("{clause}; {ADVICE}")));
    let Some(stored) = Definition::beside(path)? else {
        return refuse(format!(
            "exists, with no {} to say which sweep it is",
            Definition::path_beside(path).display()
        ));
    };
    match stored.difference(wanted) {
        Some(difference) => refuse(format!("belongs to another sweep ({difference})")),
        None if stored.shard == wanted.shard => Ok(stored),
        None => {
            let name = |shard| {
                if shard == Shard::WHOLE { "the whole sweep".to_owned() } else { format!("shard {shard}") }
            };
            refuse(format!("holds {}, not {}", name(stored.shard), name(wanted.shard)))
        }
    }
}
