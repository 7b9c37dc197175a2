//! Tests that need several parts of the program at once, in one process.

mod scenarios;
mod toy;
