//! macOS, which gives up logging out if a program puts off quitting, as ours does in order to save.

use crate::host::window::Bridge;
use objc2_app_kit::{NSWorkspace, NSWorkspaceWillPowerOffNotification};
use objc2_foundation::NSRunLoop;
use std::path::PathBuf;

/// Takes over the open window. The warning of logging out comes before the request to quit, which is then granted.
#[expect(unsafe_code, reason = "notifications are only reached through Cocoa")]
pub fn adopt(_: &mut Bridge, on_logging_out: Box<dyn Fn()>) {
    let block = block2::RcBlock::new(move |_| on_logging_out());
    let centre = NSWorkspace::sharedWorkspace().notificationCenter();
    // SAFETY: with no queue, the block runs on the thread that posts, which for this notification is the main one.
    let observer = unsafe {
        centre.addObserverForName_object_queue_usingBlock(
            Some(NSWorkspaceWillPowerOffNotification),
            None,
            None,
            &block,
        )
    };
    // It observes until the program ends.
    std::mem::forget(observer);
}

pub fn dropped_files() -> Vec<PathBuf> {
    super::dropped_on_miniquad()
}

pub fn file_dialog() -> Option<rfd::FileDialog> {
    Some(rfd::FileDialog::new())
}

/// Whether the Finder started the program, which it does through the first process.
pub fn leave_unseen_console() -> bool {
    std::os::unix::process::parent_id() == 1
}

/// The main thread already goes before the others.
pub fn give_way() {}

/// Has `ask` show its dialog once this frame is over. It must be on the main thread, and it runs an event loop of
/// its own, which within a frame could begin another.
#[expect(unsafe_code, reason = "the run loop is only reached through Cocoa")]
pub fn show_dialog(ask: Box<dyn FnOnce() + Send>) {
    let ask = std::cell::Cell::new(Some(ask));
    let block = block2::RcBlock::new(move || ask.take().into_iter().for_each(|ask| ask()));
    // SAFETY: this is the main thread, which is also where the block will run.
    unsafe { NSRunLoop::mainRunLoop().performBlock(&block) }
}
