//! Files in memory.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex};
use tables::{File, FileError};

/// A folder in memory. Its clones are the same folder.
#[derive(Clone, Default)]
pub struct Folder {
    files: Arc<Mutex<BTreeMap<String, Vec<u8>>>>,
}

impl Folder {
    pub fn with(self, name: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.lock().unwrap().insert(name.to_owned(), contents.into());
        self
    }

    /// The file of this name, which need not exist.
    pub fn file(&self, name: &str) -> Arc<dyn File> {
        Arc::new(Entry { folder: self.clone(), name: name.to_owned() })
    }
}

struct Entry {
    folder: Folder,
    name: String,
}

impl File for Entry {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn size(&self) -> Option<u64> {
        self.folder.files.lock().unwrap().get(&self.name).map(|bytes| bytes.len() as u64)
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        let bytes = self.folder.files.lock().unwrap().get(&self.name).cloned();
        Ok(Box::new(Cursor::new(bytes.ok_or(io::ErrorKind::NotFound)?)))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.folder.clone().with(&self.name, bytes);
        Ok(())
    }

    fn named(&self, _key: &str, name: &str) -> Arc<dyn File> {
        self.folder.file(name)
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        self.folder.file(&format!("{}.{ending}", self.name))
    }
}
