//! One shard's table, checked against the digest that was taken when it was finished.

use crate::files::table::{self, Table};
use crate::files::{cause, text};
use crate::lab::runs_file::Extent;
use crate::lab::{Plan, Row, Shard};
use crate::sim::core::Digester;
use crate::sim::core::words::grouped;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// A table whose bytes are known to be those that its shard wrote.
pub struct Part {
    pub path: PathBuf,
    /// Those bytes, if the file has since been saved in another form.
    restored: Option<String>,
}

impl Part {
    /// The error is a clause that follows the shard's name.
    pub fn check(path: &Path, plan: &Plan, shard: Shard, digest: Option<&str>) -> Result<Self, String> {
        let extent = File::open(path).and_then(|file| Extent::survey(file, plan, shard));
        let extent = extent.map_err(|error| format!("cannot be read: {}", cause(&error)))?;
        let (rows, is_ours) = (shard.share_of(plan.runs()), extent.stray_line.is_none());
        let matches = |digester: &Digester| Some(digester.finish().to_string().as_str()) == digest;
        if is_ours && extent.rows == rows && matches(&extent.digester) {
            return Ok(Self { path: path.to_owned(), restored: None });
        }
        let restored = digest.and_then(|_| restore(path, plan, shard));
        if restored.as_ref().is_some_and(|table| matches(Digester::default().bytes(table.as_bytes()))) {
            Ok(Self { path: path.to_owned(), restored })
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

/// The table as we would write it, from one that went through a spreadsheet or another system.
/// Its digest then shows whether every figure came through.
fn restore(path: &Path, plan: &Plan, shard: Shard) -> Option<String> {
    let text = text::read(path).ok()?;
    let table =
        Table::find(&text, |row| ["run", "seed"].iter().all(|name| !row.columns_headed(name).is_empty()))?;
    let column = |name: &str| table.header.columns_headed(name).first().copied();
    let figures: Vec<usize> = plan.figure_columns().iter().map(|name| column(name)).collect::<Option<_>>()?;
    let numbering = column("run")?;
    let read = |row: table::Row| {
        let run = row.cell(numbering).replace(',', ".").parse::<f64>().ok()? as u64;
        Some((run, figures.iter().map(|&column| row.cell(column).replace(',', ".")).collect::<Vec<_>>()))
    };
    let (cells, mut lines) = (table.rows().filter_map(read).collect::<BTreeMap<_, _>>(), plan.header());
    for run in (0..shard.share_of(plan.runs())).map(|row| shard.run(row)) {
        plan.write_row(&Row::of_figures(run, cells.get(&run.0)?.iter().map(String::as_str))?, &mut lines);
    }
    Some(lines)
}

/// Opens its file for each read, since there may be more shards than a process may have files open.
struct Reopening<'a> {
    path: &'a Path,
    offset: u64,
}

impl Read for Reopening<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&length| self.offset += length as u64)
    }
}
