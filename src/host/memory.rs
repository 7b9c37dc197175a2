//! Files that exist only in memory: those that a browser hands over, and what a link or a page holds.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::sync::Arc;
use tables::{File, FileError};

/// Bytes with a name. It can name only the files that came with it, and so none on the user's machine.
pub struct MemoryFile {
    name: String,
    batch: Arc<BTreeMap<String, Vec<u8>>>,
}

impl MemoryFile {
    pub fn alone(name: &str, bytes: Vec<u8>) -> Arc<dyn File> {
        Arc::new(Self { name: name.to_owned(), batch: Arc::new([(name.to_owned(), bytes)].into()) })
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
        // Files that come together have lost their folders.
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_owned();
        Arc::new(Self { name, batch: Arc::clone(&self.batch) })
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        self.named("", &format!("{}.{ending}", self.name))
    }

    fn note(&self, _: &str) {}
}
