//! Tests of the whole window, through all its tabs.

mod keyboard;
mod monkey;
