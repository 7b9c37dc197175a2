//! Tests that need several parts of the program at once, in one process.

mod runs_file;
mod scenarios;
mod toy;
