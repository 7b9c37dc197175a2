//! A file whose notes go to the window.

use parking_lot::Mutex;
use std::io::{self, Read};
use std::sync::Arc;
use tables::{File, FileError};

/// Notes that await the next frame. They may come from a job.
pub type Notes = Arc<Mutex<Vec<String>>>;

/// Any file, and all that it names in turn.
pub struct Noted {
    file: Arc<dyn File>,
    notes: Notes,
}

impl Noted {
    pub fn file(file: Arc<dyn File>, notes: &Notes) -> Arc<dyn File> {
        Arc::new(Self { file, notes: Arc::clone(notes) })
    }
}

impl File for Noted {
    fn name(&self) -> String {
        self.file.name()
    }

    fn size(&self) -> Option<u64> {
        self.file.size()
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        self.file.open()
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.write(bytes)
    }

    fn named(&self, key: &str, name: &str) -> Arc<dyn File> {
        Self::file(self.file.named(key, name), &self.notes)
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        Self::file(self.file.companion(ending), &self.notes)
    }

    fn note(&self, sentence: &str) {
        self.notes.lock().push(sentence.to_owned());
    }
}
