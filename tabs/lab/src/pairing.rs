//! A sweep's runs and its counts over time are two tables. Here each finds the other.

use lab::{Contents, Definition};
use parking_lot::Mutex;
use std::sync::Arc;
use tables::{File, FileError, without_folder};

const MOST_REMEMBERED: usize = 8;

/// What the suggested name of a table ends with, before `.csv`.
pub fn word_for(contents: Contents) -> &'static str {
    match contents {
        Contents::Runs => "runs",
        Contents::Series => "series",
    }
}

/// A table of runs, and the one with its counts over time if that has been found.
type Pair = (Arc<dyn File>, Option<Arc<dyn File>>);

/// The tables that were last opened or exported, the latest first. Its clones share them.
#[derive(Clone, Default)]
pub struct Tables(Arc<Mutex<Vec<Arc<dyn File>>>>);

impl Tables {
    /// One pair for each sweep among these tables.
    pub fn pair(&self, tables: Vec<Arc<dyn File>>) -> Vec<Pair> {
        tables.iter().for_each(|table| self.remember(table));
        let mut pairs: Vec<Pair> = Vec::new();
        for pair in tables.into_iter().map(|table| self.pair_of(table)) {
            if pairs.iter().all(|(runs, _)| runs.name() != pair.0.name()) {
                pairs.push(pair);
            }
        }
        pairs
    }

    /// Notes a table that has just been written. Once both are in one folder, the definition of the runs names the
    /// counts, as it does after `wildgrid sweep`.
    pub fn exported(&self, file: &dyn File) -> Result<(), FileError> {
        let table = file.named("", without_folder(&file.name()));
        self.remember(&table);
        let (runs, Some(series)) = self.pair_of(table) else { return Ok(()) };
        let name = without_folder(&series.name()).to_owned();
        match Definition::beside(&*runs)?.filter(|_| runs.named("", &name).name() == series.name()) {
            Some(mut definition) => {
                definition.series = Some(name);
                definition.write_beside(&*runs)
            }
            None => Ok(()),
        }
    }

    fn remember(&self, table: &Arc<dyn File>) {
        let mut known = self.0.lock();
        known.insert(0, Arc::clone(table));
        known.truncate(MOST_REMEMBERED);
    }

    /// A table with no partner is taken for one of runs, and is refused when it is opened if it is not.
    fn pair_of(&self, table: Arc<dyn File>) -> Pair {
        let definition_of = |file: &dyn File| Definition::beside(file).ok().flatten();
        let Some(own) = definition_of(&*table) else { return (table, None) };
        let wanted = if own.contents() == Contents::Runs { Contents::Series } else { Contents::Runs };
        let name = table.name();
        let named = own.series.as_ref().map(|series| table.named("", series));
        let beside = (without_folder(&name).rsplit_once(word_for(own.contents())))
            .map(|(before, after)| table.named("", &format!("{before}{}{after}", word_for(wanted))));
        let is_partner = |other: &Arc<dyn File>| {
            definition_of(&**other)
                .is_some_and(|other| other.contents() == wanted && other.difference(&own).is_none())
        };
        let known = self.0.lock().clone();
        match named.into_iter().chain(known).chain(beside).find(is_partner) {
            Some(runs) if wanted == Contents::Runs => (runs, Some(table)),
            series => (table, series),
        }
    }
}
