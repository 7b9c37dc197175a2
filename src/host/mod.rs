//! All that touches the outside: the window and its input, files, the clock, chance and threads.

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "a desktop's files are on disk"))]
pub mod memory;
#[cfg(not(target_family = "wasm"))]
pub mod native;
mod screen;
#[cfg(target_family = "wasm")]
pub mod web;
#[cfg(not(target_family = "wasm"))]
pub mod window;
