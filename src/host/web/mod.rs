//! The host in a browser. Its other half is the script in `web/src`.

mod browser;
mod crew;
mod files;
mod input;
mod messages;
mod reader;
mod storage;
mod window;
mod wire;

pub use window::open;
