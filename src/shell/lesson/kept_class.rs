//! The Class tab as the keeper has it: the files, to be marked again.

use crate::host::memory::MemoryFile;
use crate::shell::Shell;
use crate::shell::kept::Kind;
use engine::cbor;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use ui::keeper::{Holder, Work, WorkId, Worth};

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

    pub fn hand_ins(&self) -> u64 {
        self.files.iter().filter(|(_, bytes)| engine::save::starts_as_one(&bytes[..])).count() as u64
    }
}

impl Shell {
    pub(in crate::shell) fn keep_class(&mut self) {
        let (owner, keeper) = (Kind::Class.owner(self.scenes), &mut self.services.keeper);
        let Some((class, revision)) =
            self.lessons.class.as_ref().and_then(|own| Some((own, own.revision()?)))
        else {
            return keeper.let_go(owner);
        };
        keeper.assign(owner, Holder::Teacher);
        let work = Work { owner, ending: "cbor", id: class.work_id(), worth: Worth::Changed, revision };
        keeper.note(work, false, || {
            let (title, files) = (class.title(), class.files());
            Arc::new(move || {
                let files = files().into_iter().map(|(name, bytes)| (name, bytes.into())).collect();
                Ok(cbor::to_bytes(&KeptClass { title: title.clone(), files }))
            })
        });
    }

    /// Marks a class again, in place of any that is open.
    pub(in crate::shell) fn take_class(&mut self, kept: KeptClass) -> Option<WorkId> {
        self.lessons.class = None;
        self.mark(
            kept.files.into_iter().map(|(name, bytes)| MemoryFile::alone(&name, bytes.into_vec())).collect(),
        );
        self.lessons.class.as_ref().map(|class| class.work_id())
    }
}
