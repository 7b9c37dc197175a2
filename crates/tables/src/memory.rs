//! Files that exist only in memory: those that a browser hands over, and what a link or a page holds.

use crate::{File, FileError, without_folder};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;

/// Bytes with a name. It can name only the files that came with it, and so none on the user's machine.
pub struct MemoryFile {
    name: String,
    batch: Arc<BTreeMap<String, Vec<u8>>>,
}

impl MemoryFile {
    pub fn alone(name: &str, bytes: Vec<u8>) -> Arc<dyn File> {
        Arc::new(Self { name: name.to_owned(), batch: Arc::new([(name.to_owned(), bytes)].into()) })
    }

    /// Files that came together, without those that only go with another: a scenario's map, or a sweep's definition.
    pub fn batch(files: BTreeMap<String, Vec<u8>>) -> Vec<Arc<dyn File>> {
        let batch = Arc::new(files);
        let file = |name: &String| Self { name: name.clone(), batch: Arc::clone(&batch) };
        let can_name = |name: &String| ["toml", "sweep"].iter().any(|ending| file(name).has_ending(ending));
        let texts: Vec<_> = batch
            .iter()
            .filter(|(name, _)| can_name(name))
            .map(|(_, bytes)| String::from_utf8_lossy(bytes))
            .collect();
        let is_named = |name: &str| {
            let quoted = ['"', '\''].map(|quote| format!("{}{quote}", without_folder(name)));
            let ends_value =
                |line: &str| !line.starts_with('#') && quoted.iter().any(|end| line.contains(end));
            texts.iter().flat_map(|text| text.lines()).any(ends_value)
        };
        let is_beside_table =
            |name: &str| name.strip_suffix(".sweep").is_some_and(|table| batch.contains_key(table));
        let leads = |name: &&String| !is_beside_table(name) && (can_name(name) || !is_named(name));
        batch.keys().filter(leads).map(|name| Arc::new(file(name)) as _).collect()
    }
}

impl File for MemoryFile {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn size(&self) -> Option<u64> {
        self.batch.get(&self.name).map(|bytes| bytes.len() as u64)
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let missing = || io::Error::other("it did not come with the file that names it");
        Ok(Box::new(&self.batch.get(&self.name).ok_or_else(missing)?[..]))
    }

    fn write(&self, _: &[u8]) -> Result<(), FileError> {
        Err(FileError::writing(&self.name, &io::Error::other("it is read-only")))
    }

    fn named(&self, _: &str, name: &str) -> Arc<dyn File> {
        let folder = &self.name[..self.name.len() - without_folder(&self.name).len()];
        // Files that were picked one by one have lost their folders.
        let name = Some(format!("{folder}{name}"))
            .filter(|name| self.batch.contains_key(name))
            .unwrap_or_else(|| format!("{folder}{}", without_folder(name)));
        Arc::new(Self { name, batch: Arc::clone(&self.batch) })
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        self.named("", &format!("{}.{ending}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_another_names_is_found_by_it_and_not_opened_by_itself() {
        let files = [
            ("reef.toml", "# names = \"cats.txt\"\nmap = \"maps/reef.txt\""),
            ("reef.txt", "..#"),
            ("cats.txt", "Tom"),
            ("runs.csv", ""),
            ("runs.csv.sweep", "x"),
        ];
        let batch = MemoryFile::batch(files.map(|(name, text)| (name.to_owned(), text.into())).into());
        assert_eq!(
            batch.iter().map(|file| file.name()).collect::<Vec<_>>(),
            ["cats.txt", "reef.toml", "runs.csv"]
        );
        assert_eq!(batch[1].named("map", "maps/reef.txt").size(), Some(3));
        assert_eq!(batch[2].companion("sweep").size(), Some(1));
    }
}
