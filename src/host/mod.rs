//! All that touches the outside: the window and its input, files, the clock, chance and threads.

#[cfg(not(target_family = "wasm"))]
pub mod native;
mod screen;
#[cfg(target_family = "wasm")]
pub mod web;
#[cfg(not(target_family = "wasm"))]
pub mod window;
