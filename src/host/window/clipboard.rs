//! The system's clipboard. miniquad's own does nothing on a Mac.

#[cfg(target_os = "macos")]
use copypasta::{ClipboardContext, ClipboardProvider};

/// Its text, which is empty if it holds none.
pub fn read() -> String {
    #[cfg(target_os = "macos")]
    let text = ClipboardContext::new().and_then(|mut clipboard| clipboard.get_contents());
    #[cfg(not(target_os = "macos"))]
    let text = macroquad::miniquad::window::clipboard_get();
    text.unwrap_or_default()
}

pub fn write(text: &str) {
    #[cfg(target_os = "macos")]
    let _ = ClipboardContext::new().and_then(|mut clipboard| clipboard.set_contents(text.to_owned()));
    #[cfg(not(target_os = "macos"))]
    macroquad::miniquad::window::clipboard_set(text);
}
