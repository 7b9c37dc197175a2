//! The real window under Xvfb, driven by real clicks and keys from xdotool.
//!
//! These need both programs, so they are ignored unless asked for:
//! `cargo test --features internals --test window -- --ignored --test-threads 1`.

mod cup;
mod driver;
mod foodweb;
mod history;
mod lab;
#[cfg(target_os = "linux")]
mod lessons;
#[cfg(target_os = "linux")]
mod marking;
mod meadow;
mod ocean;
mod rules;

pub use driver::{Window, on_screen};
