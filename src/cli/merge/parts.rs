//! Joining the shards of a sweep into the table that one machine would have written.

use super::part::Part;
use crate::cli::sweep::runs_file::RunsFile;
use crate::host::native::DiskFile;
use crate::scene::Scenes;
use engine::words::{grouped, listed};
use lab::{Definition, Plan, Shard};
use std::collections::BTreeMap;
use tables::{File, FileError};

/// What all the parts together may buffer.
const BUFFERED_BYTES: usize = 4 << 20;
/// A refusal names this many faults, and counts the rest.
const MOST_NAMED: usize = 20;

/// Every shard of one sweep, each finished and unchanged.
pub struct Parts {
    plan: Plan,
    definition: Definition,
    /// In the order of their shards.
    parts: Vec<Part>,
}

impl Parts {
    /// Checks these `files`, given in any order. A refusal names all that is wrong with them.
    pub fn gather(files: &[DiskFile], scenes: Scenes) -> Result<Self, FileError> {
        let mut faults = Vec::new();
        let mut sweeps = sort_into_sweeps(files, scenes, &mut faults).into_iter();
        let Some(Sweep { mut definition, tables }) = sweeps.next() else { return Err(refusal(&faults)) };
        let count = definition.shard.count;
        for other in sweeps {
            let what = match other.definition.difference(&definition) {
                Some(difference) => format!("is from another sweep ({difference})"),
                None => format!("is one of {} shards, not of {count}", other.definition.shard.count),
            };
            faults.extend(other.tables.iter().map(|table| format!("{} {what}", table.file.name())));
        }
        let damaged = |error| {
            FileError::input(format!("In {}: {error}", tables[0].file.with_ending(Definition::ENDING).name()))
        };
        let request = scenes.find(&definition.scene).and_then(|scene| definition.request((scene.defaults)()));
        let plan = request.and_then(Plan::new).map_err(damaged)?;
        let (mut seen, mut parts) = (BTreeMap::<u64, &DiskFile>::new(), BTreeMap::new());
        for Table { file, shard, digest } in &tables {
            if let Some(twin) = seen.insert(shard.index, file) {
                faults.push(format!("{} and {} are both shard {shard}", twin.name(), file.name()));
                continue;
            }
            match Part::check(file, &plan, *shard, digest.as_deref()) {
                Ok(part) => drop(parts.insert(shard.index, part)),
                Err(clause) => faults.push(format!("shard {shard} ({}) {clause}", file.name())),
            }
        }
        faults.extend(missing(
            &(0..count).filter(|index| !seen.contains_key(index)).collect::<Vec<_>>(),
            count,
        ));
        if !faults.is_empty() {
            return Err(refusal(&faults));
        }
        (definition.shard, definition.finished) = (Shard::WHOLE, None);
        Ok(Self { plan, definition, parts: parts.into_values().collect() })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Writes the whole table, taking a row from each part in turn. Like a sweep, it resumes.
    pub fn merge_into(&self, out: &DiskFile) -> Result<(), FileError> {
        let mut table = RunsFile::open(out, &self.plan, self.definition.clone())?;
        let buffer = (BUFFERED_BYTES / self.parts.len()).clamp(256, 1 << 16);
        let mut readers: Vec<_> = self.parts.iter().map(|part| part.reader(buffer)).collect();
        let (mut lines, mut rows) = (Vec::new(), 0);
        // The first line of each is its header.
        let unwanted = self.parts.len() as u64 + table.rows();
        for (line, index) in
            (0..self.parts.len() as u64 + self.plan.runs()).zip((0..self.parts.len()).cycle())
        {
            let path = self.parts[index].path.display();
            if readers[index]
                .read_until(b'\n', &mut lines)
                .map_err(|error| FileError::reading(&path, &error))?
                == 0
            {
                return Err(FileError::content(path, "was cut short during the merge"));
            }
            rows += 1;
            if line < unwanted || lines.len() >= 1 << 16 {
                if line >= unwanted {
                    table.append_lines(&lines, rows)?;
                }
                lines.clear();
                rows = 0;
            }
        }
        table.append_lines(&lines, rows)?;
        table.finish()
    }
}

/// The tables that share a definition and a number of shards.
struct Sweep<'a> {
    definition: Definition,
    tables: Vec<Table<'a>>,
}

struct Table<'a> {
    file: &'a DiskFile,
    shard: Shard,
    digest: Option<String>,
}

/// The sweep with the most tables comes first, as the one that the user means.
fn sort_into_sweeps<'a>(files: &'a [DiskFile], scenes: Scenes, faults: &mut Vec<String>) -> Vec<Sweep<'a>> {
    let mut sweeps: Vec<Sweep> = Vec::new();
    // A pattern such as parts/* brings the definitions along with their tables.
    let is_companion = |file: &DiskFile| {
        file.has_ending(Definition::ENDING)
            && files.iter().any(|table| table.path == file.path.with_extension(""))
    };
    for file in files.iter().filter(|file| !is_companion(file)) {
        let definition = match Definition::beside(file) {
            _ if file.size().is_none() => Err(format!("there is no file {}", file.name())),
            Ok(Some(definition)) => Ok(match scenes.find(&definition.scene) {
                Ok(scene) => definition.brought_up_to_date((scene.defaults)()),
                Err(_) => definition,
            }),
            Ok(None) => Err(format!(
                "{} has no {} beside it",
                file.name(),
                file.with_ending(Definition::ENDING).name()
            )),
            Err(error) => Err(error.sentence.trim_end_matches('.').to_owned()),
        };
        let Ok(definition) = definition.map_err(|fault| faults.push(fault)) else { continue };
        let table = Table { file, shard: definition.shard, digest: definition.finished.clone() };
        let is_its_own = |sweep: &&mut Sweep| {
            sweep.definition.shard.count == table.shard.count
                && sweep.definition.difference(&definition).is_none()
        };
        match sweeps.iter_mut().find(is_its_own) {
            Some(sweep) => sweep.tables.push(table),
            None => sweeps.push(Sweep { definition, tables: vec![table] }),
        }
    }
    sweeps.sort_by_key(|sweep| std::cmp::Reverse(sweep.tables.len()));
    sweeps
}

/// "shards 1/8 and 3/8 to 6/8 are missing".
fn missing(indices: &[u64], count: u64) -> Option<String> {
    let name = |index| Shard { index, count }.to_string();
    let stretches = indices.chunk_by(|a, b| a + 1 == *b).flat_map(|stretch| match *stretch {
        [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
        _ => stretch.iter().copied().map(name).collect(),
    });
    match indices {
        [] => None,
        [only] => Some(format!("shard {} is missing", name(*only))),
        _ => Some(format!("shards {} are missing", listed(&stretches.collect::<Vec<_>>(), "and"))),
    }
}

fn refusal(faults: &[String]) -> FileError {
    let (named, others) = faults.split_at(faults.len().min(MOST_NAMED));
    let more = if others.is_empty() {
        String::new()
    } else {
        format!("; and {} more", grouped(others.len() as u64))
    };
    FileError::input(format!("Cannot merge: {}{more}.", named.join("; ")))
}
