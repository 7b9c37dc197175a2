//! The real window under Xvfb, driven by real clicks and keys from xdotool.
//!
//! These need both programs, so they are ignored unless asked for:
//! `cargo test --test window -- --ignored --test-threads 1`.

mod cup;
mod driver;
#[cfg(target_os = "linux")]
mod dropping;
mod foodweb;
mod history;
mod lab;
mod meadow;
mod ocean;

pub use driver::Window;
