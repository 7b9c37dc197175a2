//! What each system needs of the window beyond what miniquad does. Each has the same functions.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod own;
#[cfg(not(any(windows, target_os = "macos")))]
mod xdnd;

#[cfg(target_os = "linux")]
pub use own::{Display, connection};
pub use own::{adopt, dropped_files, file_dialog, give_way, show_dialog};

/// Shows a failure in a message box, if the program was started where nobody sees its stderr.
pub fn alert(sentence: &str) {
    if own::leave_unseen_console() {
        let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        message.set_title("Wildgrid").set_description(sentence).show();
    }
}

/// What miniquad says was dropped on the window since the last frame.
#[cfg(not(windows))]
fn dropped_on_miniquad() -> Vec<std::path::PathBuf> {
    macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
}
