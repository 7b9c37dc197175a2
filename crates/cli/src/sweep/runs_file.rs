//! One of a sweep's tables on disk. It only ever grows by whole lines in order, so whatever a kill leaves
//! is the beginning of the finished table, and the rest can be added to it.

use super::extent::Extent;
use super::finished::Finished;
use desktop::{DiskFile, is_special};
use lab::{Contents, Definition, Layout, Row, Shard};
use std::fs::{self, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use tables::{File, FileError};

/// A table that is being written, by this process alone.
pub struct RunsFile<'a> {
    layout: Layout<'a>,
    definition: Definition,
    table: &'a DiskFile,
    file: fs::File,
    extent: Extent,
    /// What the file said, if it is finished and has since been saved in another form. It is then left alone.
    restored: Option<Vec<u8>>,
}

impl<'a> RunsFile<'a> {
    /// Checks that a table and its definition can be written, and that any table there is this one.
    pub fn reserve(table: &DiskFile, layout: Layout) -> Result<(), FileError> {
        if table.name() == "-" || is_special(&table.path) {
            return Err(FileError::content(
                table.name(),
                "cannot hold a sweep, which needs an ordinary file to resume from",
            ));
        }
        table.clone().reserve()?.with_ending(Definition::ENDING).reserve()?;
        stored_definition(table, layout).map(drop)
    }

    /// Starts the `table`, or takes it up where it stopped and in the style that it has. Any other file
    /// there is refused. `series` is the way from it to its counts over time.
    pub fn open(table: &'a DiskFile, layout: Layout<'a>, series: Option<String>) -> Result<Self, FileError> {
        let failed = |error| FileError::writing(table.name(), &error);
        let mut options = fs::File::options();
        let file =
            options.read(true).write(true).create(true).truncate(false).open(&table.path).map_err(failed)?;
        // Some cluster file systems have no locks, which is no reason not to run.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(FileError::content(table.name(), "is being written by another sweep at this moment"));
        }
        let stored = stored_definition(table, layout)?;
        let mut definition = stored.clone().unwrap_or_else(|| Definition::of(layout));
        definition.series = series.or(definition.series);
        let layout = definition.layout(layout.plan);
        let mut opened = Self { layout, definition, table, file, extent: Extent::default(), restored: None };
        if stored.is_some() {
            opened.take_up()?;
        }
        if stored.as_ref() != Some(&opened.definition) {
            opened.definition.write_beside(table)?;
        }
        if opened.extent.bytes == 0 {
            opened.file.write_all(layout.style.mark_for(&layout.header())).map_err(failed)?;
            opened.append_lines(layout.header().as_bytes(), 0)?;
        }
        Ok(opened)
    }

    /// Finds the last whole run, and drops what follows it.
    fn take_up(&mut self) -> Result<(), FileError> {
        let (table, layout) = (self.table, self.layout);
        let extent =
            Extent::survey(&self.file, layout).map_err(|error| FileError::reading(table.name(), &error))?;
        let Definition { finished, rough, .. } = &self.definition;
        let is_altered =
            extent.runs == layout.runs() && finished.as_ref().is_some_and(|own| *own != extent.digest());
        if extent.stray_line.is_some() || is_altered {
            let restored =
                finished.as_ref().or(rough.as_ref()).and_then(|digest| layout.restore(table, digest));
            let line = extent.stray_line.map(|line| format!(" at line {line}")).unwrap_or_default();
            let changed =
                || refusal(table, layout, &format!("has been changed{line} since the sweep wrote it"));
            let restored = restored.ok_or_else(changed)?;
            // The runs after the first gap in a table from the window are done again, in their turn.
            if finished.is_some() {
                self.extent.add(&restored, layout.runs());
                self.restored = Some(restored);
                return Ok(());
            }
        }
        let failed = |error| FileError::writing(table.name(), &error);
        if self.file.metadata().map_err(failed)?.len() > extent.bytes {
            self.file.set_len(extent.bytes).map_err(failed)?;
        }
        self.file.seek(SeekFrom::Start(extent.bytes)).map_err(failed)?;
        (self.extent, self.definition.rough) = (extent, None);
        Ok(())
    }

    pub fn layout(&self) -> Layout<'a> {
        self.layout
    }

    /// How many whole runs it has.
    pub fn runs(&self) -> u64 {
        self.extent.runs
    }

    /// Adds those of these consecutive `rows` that it lacks.
    pub fn append(&mut self, rows: &[Row]) -> Result<(), FileError> {
        let new = &rows[rows.partition_point(|row| row.run < self.layout.shard.run(self.runs()))..];
        self.append_lines(&self.layout.lines(new), new.len() as u64)
    }

    pub fn append_lines(&mut self, lines: &[u8], runs: u64) -> Result<(), FileError> {
        self.file.write_all(lines).map_err(|error| FileError::writing(self.table.name(), &error))?;
        self.extent.add(lines, runs);
        Ok(())
    }

    /// Records that the table is complete, once it is safely on disk.
    pub fn finish(mut self) -> Result<Finished, FileError> {
        self.file.sync_all().map_err(|error| FileError::writing(self.table.name(), &error))?;
        match self.definition.finished.replace(self.extent.digest()) {
            None => self.definition.write_beside(self.table)?,
            Some(earlier) if earlier == self.extent.digest() => {}
            Some(_) => {
                return Err(refusal(self.table, self.layout, "has been changed since the sweep wrote it"));
            }
        }
        Ok(Finished { file: self.table.clone(), definition: self.definition, restored: self.restored })
    }
}

fn refusal(table: &DiskFile, layout: Layout, clause: &str) -> FileError {
    let flag = if layout.contents == Contents::Runs { "--out" } else { "--series" };
    FileError::content(table.name(), format!("{clause}; choose another {flag}, or delete it"))
}

/// The definition beside a table that holds something, which must be the one that the `layout` asks for.
fn stored_definition(table: &DiskFile, layout: Layout) -> Result<Option<Definition>, FileError> {
    if table.size().unwrap_or(0) == 0 {
        return Ok(None);
    }
    let refuse = |clause: String| Err(refusal(table, layout, &clause));
    let Some(stored) = Definition::beside(table)? else {
        let name = table.with_ending(Definition::ENDING).name();
        return refuse(format!("exists, with no {name} to say which sweep it is"));
    };
    let stored = stored.brought_up_to_date(layout.plan.request().settings.defaults_of_its_world());
    let wanted = Definition::of(layout);
    let part =
        |shard| if shard == Shard::WHOLE { "the whole sweep".to_owned() } else { format!("shard {shard}") };
    match stored.difference(&wanted) {
        Some(difference) => refuse(format!("belongs to another sweep ({difference})")),
        None if stored.shard != wanted.shard => {
            refuse(format!("holds {}, not {}", part(stored.shard), part(wanted.shard)))
        }
        None if stored.every != wanted.every => {
            refuse(format!("holds {}, not {}", stored.holds(), wanted.holds()))
        }
        None => Ok(Some(stored)),
    }
}
