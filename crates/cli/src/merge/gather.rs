//! Sorting the files that were given into sweeps and shards, and saying what is wrong with them.

use crate::sweep::finished::Finished;
use desktop::DiskFile;
use engine::words::{grouped, listed};
use lab::{Definition, Plan, Shard};
use std::collections::BTreeMap;
use tables::{File, FileError};
use worlds::Scenes;

/// A refusal names this many faults, and counts the rest.
const MOST_NAMED: usize = 20;

/// A file that says it is a shard's table.
pub struct Given {
    pub file: DiskFile,
    pub definition: Definition,
}

impl Given {
    /// The error is a fault in words.
    pub fn read(file: &DiskFile, scenes: Scenes) -> Result<Self, String> {
        let definition = match Definition::beside(file) {
            _ if file.size().is_none() => return Err(format!("there is no file {}", file.name())),
            Ok(Some(definition)) => match scenes.find(&definition.scene) {
                Ok(scene) => definition.brought_up_to_date((scene.defaults)()),
                Err(_) => definition,
            },
            Ok(None) => {
                return Err(format!(
                    "{} has no {} beside it",
                    file.name(),
                    file.with_ending(Definition::ENDING).name()
                ));
            }
            Err(error) => return Err(error.sentence.trim_end_matches('.').to_owned()),
        };
        Ok(Self { file: file.clone(), definition })
    }

    /// The fault, if it is not of the same sweep as `other` or was not shared out in the same way.
    pub fn clash(&self, other: &Self) -> Option<String> {
        let (own, other, name) = (&self.definition, &other.definition, self.file.name());
        let counts = [own.shard.count, other.shard.count];
        match own.difference(other) {
            Some(difference) => Some(format!("{name} is from another sweep ({difference})")),
            None => (counts[0] != counts[1])
                .then(|| format!("{name} is one of {} shards, not of {}", counts[0], counts[1])),
        }
    }
}

/// The tables of the sweep that has the most of them, as the one that the user means.
pub fn likeliest_sweep(files: &[DiskFile], scenes: Scenes, faults: &mut Vec<String>) -> Vec<Given> {
    let mut sweeps: Vec<Vec<Given>> = Vec::new();
    // A pattern such as parts/* brings the definitions along with their tables.
    let is_companion = |file: &DiskFile| {
        file.has_ending(Definition::ENDING)
            && files.iter().any(|table| table.path == file.path.with_extension(""))
    };
    for file in files.iter().filter(|file| !is_companion(file)) {
        let Ok(given) = Given::read(file, scenes).map_err(|fault| faults.push(fault)) else { continue };
        match sweeps.iter_mut().find(|sweep| given.clash(&sweep[0]).is_none()) {
            Some(sweep) => sweep.push(given),
            None => sweeps.push(vec![given]),
        }
    }
    sweeps.sort_by_key(|sweep| std::cmp::Reverse(sweep.len()));
    let mut sweeps = sweeps.into_iter();
    let meant = sweeps.next().unwrap_or_default();
    faults.extend(sweeps.flatten().filter_map(|other| other.clash(&meant[0])));
    meant
}

/// Those of the `tables` that are finished and unchanged, in the order of their shards.
pub fn check(tables: &[Given], plan: &Plan, faults: &mut Vec<String>) -> Vec<Finished> {
    let (mut seen, mut parts) = (BTreeMap::<u64, &DiskFile>::new(), BTreeMap::new());
    for Given { file, definition } in tables {
        let (shard, first) = (definition.shard, &tables[0].definition);
        let checked = match seen.insert(shard.index, file) {
            Some(twin) => Err(format!("{} and {} are both shard {shard}", twin.name(), file.name())),
            None if definition.every != first.every => {
                Err(format!("{} holds {}, not {}", file.name(), definition.holds(), first.holds()))
            }
            None => Finished::check(file, plan, definition)
                .map_err(|clause| format!("shard {shard} ({}) {clause}", file.name())),
        };
        parts.extend(checked.map(|part| (shard.index, part)).map_err(|fault| faults.push(fault)));
    }
    parts.into_values().collect()
}

/// "shards 1/8 and 3/8 to 6/8 are missing".
pub fn missing(tables: &[Given]) -> Option<String> {
    let count = tables.first()?.definition.shard.count;
    let mut is_missing = vec![true; count as usize];
    tables.iter().for_each(|table| is_missing[table.definition.shard.index as usize] = false);
    let indices: &[u64] = &(0..count).filter(|&index| is_missing[index as usize]).collect::<Vec<_>>();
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

pub fn refusal(faults: &[String]) -> FileError {
    let (named, others) = faults.split_at(faults.len().min(MOST_NAMED));
    let more = if others.is_empty() {
        String::new()
    } else {
        format!("; and {} more", grouped(others.len() as u64))
    };
    FileError::input(format!("Cannot merge: {}{more}.", named.join("; ")))
}
