//! The Class tab as the keeper has it: the files, to be replayed again, and the teacher's marks.

use super::ClassTab;
use lesson::markbook::MarksFile;
use tables::MemoryFile;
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
    #[serde(default)]
    list: Option<(String, ByteBuf)>,
    /// As JSON.
    #[serde(default)]
    marks: String,
}

impl KeptClass {
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        cbor::read(&mut bytes).ok()
    }

    pub fn into_marks(self) -> MarksFile {
        let file = |(name, bytes): (String, ByteBuf)| MemoryFile::alone(&name, bytes.into_vec());
        let (lessons, hand_ins): (Vec<_>, _) =
            self.files.into_iter().partition(|(name, _)| name.ends_with(".toml"));
        MarksFile {
            lesson: lessons.first().map(|(_, bytes)| String::from_utf8_lossy(bytes).into()),
            list: self.list.map(file),
            hand_ins: hand_ins.into_iter().map(file).collect(),
            marks: serde_json::from_str(&self.marks).unwrap_or_default(),
        }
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
            revision: self.markings + self.desk.as_ref().map_or(0, |desk| desk.changes),
        };
        keeper.note(work, false, || {
            let lesson = self.desk.as_ref().map(|desk| Arc::clone(&desk.book.class.lesson));
            let (list, marks) = (self.list.clone(), self.marks().clone());
            let title = lesson.as_ref().map(|lesson| lesson.script.title.clone()).unwrap_or_default();
            let (lesson, hand_ins) = (
                lesson.filter(|lesson| lesson.script.has_answers() || self.chosen.is_some()),
                self.hand_ins.clone(),
            );
            Arc::new(move || {
                let lesson = lesson
                    .iter()
                    .map(|own| (format!("{}.toml", own.script.file_stem()), own.text().into_bytes()));
                // One that cannot be read is kept empty, so that it still has its row.
                let saves = hand_ins
                    .iter()
                    .map(|own| (own.source.name.clone(), own.source.bytes().unwrap_or_default()));
                let files = lesson.chain(saves).map(|(name, bytes)| (name, bytes.into())).collect();
                let list = list.as_ref().map(|list| (list.name.clone(), list.bytes.to_vec().into()));
                let marks = serde_json::to_string(&marks)?;
                Ok(cbor::to_bytes(&KeptClass { title: title.clone(), files, list, marks }))
            })
        });
    }
}
