//! The Class tab as the keeper has it: the files, to be marked again.

use super::ClassTab;
use tables::{File, MemoryFile};
use ui::keeper::Keeper;

use engine::cbor;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use ui::keeper::{Holder, Importance, Work};

/// What the keeper calls this kind of work.
pub const OWNER: &str = "class";

/// The hand-ins by name, and the teacher's own lesson if there was one. The fields' names are in stored files.
#[derive(Serialize, Deserialize)]
pub struct KeptClass {
    /// That of the lesson.
    pub title: String,
    files: Vec<(String, ByteBuf)>,
}

impl KeptClass {
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        cbor::read(&mut bytes).ok()
    }

    pub fn into_files(self) -> Vec<Arc<dyn File>> {
        self.files.into_iter().map(|(name, bytes)| MemoryFile::alone(&name, bytes.into_vec())).collect()
    }

    pub fn hand_ins(&self) -> u64 {
        self.files.iter().filter(|(_, bytes)| engine::save::starts_as_one(&bytes[..])).count() as u64
    }
}

impl ClassTab {
    pub fn keep(&self, keeper: &mut Keeper) {
        if self.hand_ins.is_empty() {
            return keeper.let_go(OWNER);
        }
        keeper.assign(OWNER, Holder::Teacher);
        let work = Work {
            owner: OWNER,
            ending: "cbor",
            id: self.id,
            importance: Importance::Changed,
            revision: self.markings,
        };
        keeper.note(work, false, || {
            let lesson = self.marked.as_ref().map(|marked| Arc::clone(&marked.class.lesson));
            let title = lesson.as_ref().map(|lesson| lesson.script.title.clone()).unwrap_or_default();
            let (lesson, hand_ins) =
                (lesson.filter(|lesson| lesson.script.has_answers()), self.hand_ins.clone());
            Arc::new(move || {
                let lesson = lesson
                    .iter()
                    .map(|own| (format!("{}.toml", own.script.file_stem()), own.text().into_bytes()));
                // One that cannot be read is kept empty, so that it still has its row.
                let saves = hand_ins
                    .iter()
                    .map(|own| (own.source.name.clone(), own.source.bytes().unwrap_or_default()));
                let files = lesson.chain(saves).map(|(name, bytes)| (name, bytes.into())).collect();
                Ok(cbor::to_bytes(&KeptClass { title: title.clone(), files }))
            })
        });
    }
}
