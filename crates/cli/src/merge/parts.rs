//! Joining the shards of a sweep into the tables that one machine would have written.

use super::gather::{self, Given, refusal};
use crate::sweep::finished::Finished;
use crate::sweep::runs_file::RunsFile;
use desktop::{Disk, DiskFile};
use lab::{Contents, Definition, Layout, Plan, Shard};
use std::collections::BTreeSet;
use tables::{File, FileError};
use worlds::Scenes;

/// What all the parts together may buffer.
const BUFFERED_BYTES: usize = 4 << 20;

/// Every shard of one sweep, each finished and unchanged.
pub struct Parts {
    plan: Plan,
    /// Each in the order of the shards. One of the two may be empty.
    tables: Vec<Finished>,
    series: Vec<Finished>,
    /// Whether counts over time were given that nobody asked for.
    pub has_unused_series: bool,
}

impl Parts {
    /// Checks these `files`, given in any order. A refusal names all that is wrong with them. If it is
    /// `with_series`, the counts over time that are not among them are looked for where their shard wrote them.
    pub fn gather(
        files: &[DiskFile],
        with_series: bool,
        disk: &Disk,
        scenes: Scenes,
    ) -> Result<Self, FileError> {
        let mut faults = Vec::new();
        let (tables, mut series): (Vec<_>, Vec<_>) = gather::likeliest_sweep(files, scenes, &mut faults)
            .into_iter()
            .partition(|given| given.definition.contents() == Contents::Runs);
        let has_unused_series = !with_series && !tables.is_empty() && !std::mem::take(&mut series).is_empty();
        let known: BTreeSet<u64> = series.iter().map(|given| given.definition.shard.index).collect();
        for table in
            tables.iter().filter(|table| with_series && !known.contains(&table.definition.shard.index))
        {
            series.extend(series_of(table, disk, scenes).map_err(|fault| faults.push(fault)));
        }
        let Some(Given { file, definition }) = series.first().or(tables.first()) else {
            return Err(refusal(&faults));
        };
        let damaged =
            |error| FileError::input(format!("In {}: {error}", file.with_ending(Definition::ENDING).name()));
        let request = scenes.find(&definition.scene).and_then(|scene| definition.request((scene.defaults)()));
        let plan = request.and_then(Plan::new).map_err(damaged)?;
        let missing = gather::missing(if tables.is_empty() { &series } else { &tables });
        let [tables, series] = [tables, series].map(|given| gather::check(&given, &plan, &mut faults));
        faults.extend(missing);
        if faults.is_empty() {
            Ok(Self { plan, tables, series, has_unused_series })
        } else {
            Err(refusal(&faults))
        }
    }

    /// That of the joined table of runs, or of the counts over time if there is nothing else.
    pub fn layout(&self) -> Layout<'_> {
        let first = self.tables.first().unwrap_or_else(|| &self.series[0]);
        Layout { shard: Shard::WHOLE, ..first.definition.layout(&self.plan) }
    }

    /// Fills a whole table, taking a run from each part in turn. Like a sweep, it resumes.
    pub fn merge_into(&self, out: &mut RunsFile) -> Result<(), FileError> {
        let (layout, done) = (out.layout(), out.runs());
        let parts = if layout.contents == Contents::Runs { &self.tables } else { &self.series };
        let buffer = (BUFFERED_BYTES / parts.len()).clamp(256, 1 << 16);
        let mut readers = parts.iter().map(|part| part.lines(buffer)).collect::<Result<Vec<_>, _>>()?;
        let (mut lines, mut runs) = (Vec::new(), 0);
        for (run, index) in (0..self.plan.runs()).zip((0..parts.len()).cycle()) {
            let start = lines.len();
            (0..layout.lines_a_run()).try_for_each(|_| readers[index].add_next(&mut lines))?;
            if run < done {
                lines.clear();
                continue;
            }
            lab::restyle(&mut lines[start..], parts[index].definition.style(), layout.style);
            runs += 1;
            if lines.len() >= 1 << 16 {
                out.append_lines(&lines, std::mem::take(&mut runs))?;
                lines.clear();
            }
        }
        out.append_lines(&lines, runs)
    }
}

/// The counts over time that a shard wrote with its `table`. The error is a fault in words.
fn series_of(table: &Given, disk: &Disk, scenes: Scenes) -> Result<Given, String> {
    let (shard, name) = (table.definition.shard, table.file.name());
    let way = table
        .definition
        .series
        .as_ref()
        .ok_or_else(|| format!("shard {shard} ({name}) was run without --series"))?;
    let series = Given::read(&disk.file("a part to merge", table.file.path.with_file_name(way)), scenes)?;
    let is_its_own = series.definition.contents() == Contents::Series && series.definition.shard == shard;
    let foreign = || (!is_its_own).then(|| format!("{} is not the series of {name}", series.file.name()));
    series.clash(table).or_else(foreign).map_or(Ok(()), Err)?;
    Ok(series)
}
