//! What the program and its script tell each other. A message may have a body of bytes too.

use super::input::Gesture;
use super::reader::Control;
use super::storage::Failure;
use super::workers::TaskId;
use serde::{Deserialize, Serialize};

/// Left, top, width and height, in the browser's pixels.
pub type Place = [f32; 4];

/// From the program. `web/src/types.d.ts` has the same list.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Said<'a> {
    /// After each frame. The controls come only to a screen reader that has asked, and only when they change.
    Drawn {
        cursor: &'a str,
        caret: Option<Place>,
        spoken: Vec<String>,
        controls: Option<&'a [Control]>,
    },
    Copy {
        text: &'a str,
    },
    FullScreen {
        on: bool,
    },
    Pick {
        endings: &'a [&'a str],
        many: bool,
    },
    PickFolder,
    Download {
        name: &'a str,
    },
    /// Each is answered with [`Heard::Stored`].
    Store {
        name: &'a str,
    },
    Discard {
        name: &'a str,
        stamp: u64,
    },
    /// The storage is to outlast the browser's own tidying.
    Persist,
    /// The body is the brief and then each part, with these lengths.
    Send {
        task: TaskId,
        routine: usize,
        lengths: Vec<usize>,
    },
    Recall {
        task: TaskId,
    },
    /// From a worker.
    Report,
    Fault {
        cause: &'a str,
    },
}

/// From the script.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Heard {
    /// A file in storage, so many milliseconds old. The first come before the start.
    Kept {
        name: String,
        stamp: u64,
        age: u64,
    },
    /// A file has left the storage.
    Removed {
        name: String,
    },
    /// A write has ended.
    Stored {
        name: String,
        failure: Option<Failure>,
    },
    /// All changes to the storage so far have been told.
    Listed,
    /// The body is the page itself.
    Start(Facts),
    /// The canvas in the screen's pixels, and how many of them make one of the browser's.
    Screen {
        width: f32,
        height: f32,
        ratio: f32,
    },
    FullScreen {
        on: bool,
    },
    /// The address's fragment, or what the page holds.
    Link {
        packed: String,
    },
    /// One of the files that are then said to be picked or dropped.
    File {
        name: String,
    },
    Picked,
    Dropped,
    Remark {
        sentence: String,
    },
    /// A screen reader asks for the controls.
    Describe,
    /// The page is hidden, and may be closed.
    Leaving,
    /// The canvas has graphics again, and nothing that it had before.
    GraphicsRestored,
    Report {
        task: TaskId,
    },
    Ended {
        task: TaskId,
        fault: Option<String>,
    },
    #[serde(untagged)]
    Gesture(Gesture),
}

/// What the script has found out about the browser.
#[derive(Deserialize)]
pub struct Facts {
    pub entropy: u64,
    pub locale: String,
    pub user_agent: String,
    pub address: Option<String>,
    pub workers: usize,
    pub has_storage: bool,
}
