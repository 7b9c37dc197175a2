//! The host in a browser. Its other half is the script in `web/src`.

mod browser;
mod files;
mod input;
mod messages;
mod reader;
mod storage;
mod window;
mod wire;
mod workers;

pub use window::open;
