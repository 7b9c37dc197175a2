//! The window. Input becomes commands, and drawing only reads.
//!
//! macroquad owns the window and the frame loop. All that is seen is laid out and painted
//! through egui, so everything but `window` runs in tests with no display.

mod camera;
mod chart;
mod cup;
mod cycles;
mod desk;
mod driver;
mod exports;
mod graph;
mod keys;
mod lab;
mod meadow;
mod ocean;
mod session;
mod shell;
mod sprites;
mod tab;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;

pub use window::open;
