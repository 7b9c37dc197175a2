//! The `.wildmarks` file: the marks with all that they are about, as JSON. `docs/saves.md` describes it.

use super::{Markbook, Marks};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tables::{File, FileError, MemoryFile, Warnings, text};

pub const ENDING: &str = "wildmarks";
/// The format that is written, and the newest that is read.
const FORMAT: u64 = 1;
const MOST_BYTES: u64 = 512 << 20;

/// What one holds.
#[derive(Default)]
pub struct MarksFile {
    /// The text of the lesson's file.
    pub lesson: Option<String>,
    pub list: Option<Arc<dyn File>>,
    pub hand_ins: Vec<Arc<dyn File>>,
    pub marks: Marks,
}

/// It is read first, so that a later format is not taken for damage.
#[derive(Deserialize)]
struct Version {
    wildmarks: Option<u64>,
}

/// The file's JSON.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stored {
    wildmarks: u64,
    marks: Marks,
    lesson: Option<String>,
    list: Option<Enclosure>,
    hand_ins: Vec<Enclosure>,
}

/// A file within it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Enclosure {
    name: String,
    base64: String,
}

impl MarksFile {
    pub fn read(file: &dyn File) -> Result<Self, FileError> {
        let (name, text) = (file.name(), text::read_up_to(file, MOST_BYTES, &mut Warnings::default())?);
        let refused = |clause: &str| FileError::content(&name, clause);
        let damaged = |error: serde_json::Error| match error.is_eof() {
            true => refused("is cut off"),
            false => refused(&format!("is damaged: {}", error.to_string().replace(". at line", " at line"))),
        };
        let foreign = || refused("is not a file of Wildgrid's marks");
        text.trim_start().starts_with('{').then_some(()).ok_or_else(foreign)?;
        match serde_json::from_str::<Version>(&text).map_err(damaged)?.wildmarks {
            None | Some(0) => return Err(foreign()),
            Some(1..=FORMAT) => {}
            Some(later) => {
                return Err(refused(&format!(
                    "is in format {later}, from a newer Wildgrid; this one reads up to {FORMAT}"
                )));
            }
        }
        let Stored { mut marks, lesson, list, hand_ins, .. } =
            serde_json::from_str(&text).map_err(damaged)?;
        marks.tidy().map_err(|clause| refused(&clause))?;
        let unpack = |Enclosure { name, base64 }| match STANDARD.decode(base64) {
            Ok(bytes) => Ok(MemoryFile::alone(&name, bytes)),
            Err(_) => Err(refused(&format!("is damaged where it holds {name}"))),
        };
        let hand_ins = hand_ins.into_iter().map(unpack).collect::<Result<_, _>>()?;
        Ok(Self { lesson, list: list.map(unpack).transpose()?, hand_ins, marks })
    }

    /// A file in it that cannot be read is kept empty, so that it still has its row.
    pub fn write(&self, file: &dyn File) -> Result<(), FileError> {
        let enclose = |own: &Arc<dyn File>| Enclosure {
            name: own.name(),
            base64: STANDARD.encode(text::bytes_of(&**own, MOST_BYTES).unwrap_or_default()),
        };
        let stored = Stored {
            wildmarks: FORMAT,
            marks: self.marks.clone(),
            lesson: self.lesson.clone(),
            list: self.list.as_ref().map(enclose),
            hand_ins: self.hand_ins.iter().map(enclose).collect(),
        };
        let text = serde_json::to_string_pretty(&stored).expect("its keys are all text") + "\n";
        if text.len() as u64 > MOST_BYTES {
            let clause = format!(
                "would be larger than the limit of {} MiB; mark fewer files at once",
                MOST_BYTES >> 20
            );
            return Err(FileError::content(file.name(), clause));
        }
        file.write(text.as_bytes())
    }
}

impl Markbook {
    pub fn file(&self) -> MarksFile {
        let sources = self.class.rows.iter().map(|row| &row.hand_in.source);
        MarksFile {
            lesson: Some(self.class.lesson.text()),
            list: self.list.as_ref().map(|list| MemoryFile::alone(&list.name, list.bytes.to_vec())),
            hand_ins: sources
                .map(|own| MemoryFile::alone(&own.name, own.bytes().unwrap_or_default()))
                .collect(),
            marks: self.marks.clone(),
        }
    }
}
