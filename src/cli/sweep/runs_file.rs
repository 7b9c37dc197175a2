//! The table of runs on disk. It only ever grows by whole rows in order, so whatever a kill leaves is
//! the beginning of the finished table, and the rest can be added to it.

use crate::host::native::{DiskFile, is_special};
use engine::Digester;
use lab::{Definition, Plan, Row, Shard};
use std::fs::{self, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use tables::{File, FileError};

/// Far more than any cell below the header.
const LONGEST_CELL: u64 = 512;
const ADVICE: &str = "choose another --out, or delete it";

/// How much of a table is there.
#[derive(Default)]
pub struct Extent {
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
        let cells = |line: &[u8]| line.iter().filter(|&&byte| byte == b',').count() + 1;
        let (columns, rows) = (plan.cell_count(), shard.share_of(plan.runs()));
        let longest = expected.len() as u64 + LONGEST_CELL * columns as u64;
        for number in 1.. {
            line.clear();
            let length = table.by_ref().take(longest).read_until(b'\n', &mut line)?;
            let is_whole = line.ends_with(b"\n");
            // After a power cut, the part of a file that never reached the disk reads as zeros.
            let written =
                if is_whole { &line } else { line.split(|&byte| byte == 0).next().unwrap_or_default() };
            let agrees = written.iter().zip(expected.as_bytes()).all(|(a, b)| a == b);
            if length > 0
                && (!agrees || number > rows + 1 || (is_whole && number > 1 && cells(&line) != columns))
            {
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
    table: &'a DiskFile,
    file: fs::File,
    extent: Extent,
}

impl<'a> RunsFile<'a> {
    /// Checks that a table and its definition can be written.
    pub fn reserve(table: &DiskFile) -> Result<(), FileError> {
        if table.name() == "-" || is_special(&table.path) {
            return Err(FileError::content(
                table.name(),
                "cannot hold a sweep, which needs an ordinary file to resume from",
            ));
        }
        table.clone().reserve()?.with_ending(Definition::ENDING).reserve().map(drop)
    }

    /// Starts the `table`, or takes it up where it stopped. Any other file there is refused.
    pub fn open(table: &'a DiskFile, plan: &'a Plan, mut definition: Definition) -> Result<Self, FileError> {
        let failed = |error| FileError::writing(table.name(), &error);
        let mut file = fs::File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&table.path)
            .map_err(failed)?;
        // Some cluster file systems have no locks, which is no reason not to run.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::content(table.name(), "is being written by another sweep at this moment"));
        }
        let mut extent = Extent::default();
        if file.metadata().map_err(failed)?.len() == 0 {
            definition.write_beside(table)?;
        } else {
            definition = stored_definition(table, plan, &definition)?;
            extent = Extent::survey(&file, plan, definition.shard)
                .map_err(|error| FileError::reading(table.name(), &error))?;
            if let Some(line) = extent.stray_line {
                return Err(FileError::content(
                    table.name(),
                    format!("has been changed at line {line} since the sweep wrote it; {ADVICE}"),
                ));
            }
            if file.metadata().map_err(failed)?.len() > extent.bytes {
                file.set_len(extent.bytes).map_err(failed)?;
            }
            file.seek(SeekFrom::Start(extent.bytes)).map_err(failed)?;
        }
        let mut table = Self { plan, definition, table, file, extent };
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

    pub fn append_lines(&mut self, lines: &[u8], rows: u64) -> Result<(), FileError> {
        self.file.write_all(lines).map_err(|error| FileError::writing(self.table.name(), &error))?;
        self.extent.digester.bytes(lines);
        self.extent.rows += rows;
        Ok(())
    }

    /// Records that the table is complete, once it is safely on disk.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.file.sync_all().map_err(|error| FileError::writing(self.table.name(), &error))?;
        let digest = self.extent.digester.finish().to_string();
        match self.definition.finished.replace(digest.clone()) {
            None => self.definition.write_beside(self.table),
            Some(earlier) if earlier == digest => Ok(()),
            Some(_) => Err(FileError::content(
                self.table.name(),
                format!("has been changed since the sweep wrote it; {ADVICE}"),
            )),
        }
    }
}

/// The definition beside a table that holds something, if it is the `wanted` one.
fn stored_definition(table: &DiskFile, plan: &Plan, wanted: &Definition) -> Result<Definition, FileError> {
    let refuse = |clause: String| Err(FileError::content(table.name(), format!("{clause}; {ADVICE}")));
    let Some(stored) = Definition::beside(table)? else {
        return refuse(format!(
            "exists, with no {} to say which sweep it is",
            table.with_ending(Definition::ENDING).name()
        ));
    };
    let stored = stored.brought_up_to_date(plan.request().settings.defaults_of_its_world());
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
