//! The system's clipboard. miniquad's own does nothing on a Mac, and GNOME cannot read it.

use arboard::Clipboard;
use parking_lot::Mutex;

/// It is kept, because on X11 what was copied lasts only as long as its owner.
static CLIPBOARD: Mutex<Option<Clipboard>> = Mutex::new(None);

fn with<T>(work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
    let mut clipboard = CLIPBOARD.lock();
    if clipboard.is_none() {
        *clipboard = Clipboard::new().ok();
    }
    work(clipboard.as_mut()?).ok()
}

/// Its text, which is empty if it holds none.
pub fn read() -> String {
    with(Clipboard::get_text).unwrap_or_default()
}

pub fn write(text: &str) {
    with(|clipboard| clipboard.set_text(text));
}
