//! Tests that need several parts of the program at once, in one process.

pub mod course;
mod scenarios;
mod toy;
