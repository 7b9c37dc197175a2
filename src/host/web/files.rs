//! Files in a browser: those that are picked, those that are downloaded, and those in its storage.

use super::messages::Said;
use super::storage;
use super::wire::say;
use parking_lot::Mutex;
use std::io::{self, Read};
use std::sync::Arc;
use std::task::Poll;
use tables::{File, FileError};
use ui::host::{Dialogs, FileQuestion};

/// The answer to the last question, once there is one.
static ANSWER: Mutex<Option<Vec<Arc<dyn File>>>> = Mutex::new(None);

/// Where a file is written to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Storage,
    Downloads,
}

/// A file to be written. One in storage can be read back.
pub struct Outgoing {
    name: String,
    destination: Destination,
}

impl Outgoing {
    pub fn file(name: &str, destination: Destination) -> Arc<dyn File> {
        Arc::new(Self { name: name.to_owned(), destination })
    }

    fn bytes(&self) -> Option<Arc<[u8]>> {
        storage::read(&self.name).filter(|_| self.destination == Destination::Storage)
    }
}

impl File for Outgoing {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn size(&self) -> Option<u64> {
        self.bytes().map(|bytes| bytes.len() as u64)
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(io::Cursor::new(self.bytes().ok_or(io::ErrorKind::NotFound)?)))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let name = &self.name;
        match self.destination {
            Destination::Downloads => say(&Said::Download { name }, bytes),
            Destination::Storage => storage::write(name, bytes),
        }
        Ok(())
    }

    fn named(&self, _: &str, name: &str) -> Arc<dyn File> {
        Self::file(name, self.destination)
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        Self::file(&format!("{}.{ending}", self.name), self.destination)
    }
}

/// The browser's picker. What is saved goes to its downloads, under the suggested name.
pub struct Picker;

impl Picker {
    pub fn answer_with(files: Vec<Arc<dyn File>>) {
        *ANSWER.lock() = Some(files);
    }
}

impl Dialogs for Picker {
    fn ask(&mut self, question: FileQuestion) {
        *ANSWER.lock() = None;
        match question {
            FileQuestion::Open { endings, many, .. } => {
                // A page cannot look beside a file, so a scenario's map or a table's definition is picked with it.
                let has_companions = ["toml", "sweep"].iter().any(|ending| endings.contains(ending));
                let companions: &[&str] = if has_companions { &["sweep", "map", "txt"] } else { &[] };
                say(
                    &Said::Pick { endings: &[endings, companions].concat(), many: many || has_companions },
                    &[],
                );
            }
            FileQuestion::Folder { .. } => say(&Said::PickFolder, &[]),
            FileQuestion::Save { suggested_name, .. } => {
                Self::answer_with(vec![Outgoing::file(suggested_name, Destination::Downloads)]);
            }
        }
    }

    fn answer(&mut self, _: &egui::Context) -> Poll<Vec<Arc<dyn File>>> {
        ANSWER.lock().take().map_or(Poll::Pending, Poll::Ready)
    }
}
