//! Tests of the whole window, through all its tabs.

mod files;
mod graph;
mod keeping;
mod keyboard;
mod monkey;
mod room;
mod timeline;
