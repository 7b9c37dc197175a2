//! What both the command line and the window need of a computer: files on disk, the clock, chance and stderr.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

#![cfg(not(target_family = "wasm"))]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the door to the outside")]

mod disk;
mod output;

pub use disk::{Disk, DiskFile, files_within};
pub use output::{Output, is_special};

use engine::Seed;
use std::fs;
use std::io::{self, Write};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use tables::File;

/// The time since it was first asked for.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// A seed for a run that was given none.
pub fn draw_seed() -> Seed {
    Seed(rand::random_range(0..Seed::DRAWN_BELOW))
}

/// The web page that came with the program: beside it, or among a Mac application's resources.
pub fn page_beside() -> Option<Arc<dyn File>> {
    let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
    let places = ["", "../Resources"].map(|folder| program.with_file_name(folder).join(worlds::share::PAGE));
    places.into_iter().find(|place| place.is_file()).map(DiskFile::alone)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
