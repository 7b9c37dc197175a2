//! Lessons in the window: the student's panel, the teacher's editor, and the tab in which a class is marked.
//!
//! A lesson lives in the notes of a run, so whatever keeps the run keeps the lesson and its answers.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod class;
pub mod editor;
mod illustration;
mod own_counts;
mod parts;
mod printing;
mod student;

pub use own_counts::own_counts;
pub use printing::{PRINT_TIP, worksheet};
pub use student::Study;

use lesson::{Counts, Lesson, Student, Sweep};
use std::sync::Arc;
use ui::keeper::Entry;

/// What a panel asks of the shell.
pub enum Wish {
    /// Start the lesson under this name, with the answers so far.
    Begin(Student),
    /// Ask whether this work, which is under the name that was typed, is the user's.
    Claim(Entry, Student),
    NextStudent {
        removes_the_work: bool,
    },
    ShowWorld,
    Sweep(Sweep),
    Counts(Counts),
    Edit(Arc<Lesson>),
    Try(Arc<Lesson>),
    CopyLink(String),
    Mark,
    /// Go on with the world alone.
    Leave,
    Fold,
}
