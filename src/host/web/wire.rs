//! All the functions by which the program and its script in `web/src` call each other.

#![expect(unsafe_code, reason = "WebAssembly's imports and exports are declared as foreign functions")]

use super::messages::Said;
use super::{browser, window};
use parking_lot::Mutex;
use std::time::Duration;
use ui::host::{Moment, Routine};

/// Where the script leaves what it has for us.
static INBOX: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn wildgrid_now() -> f64;
    /// It only reads, and has copied both before it returns.
    safe fn wildgrid_say(head: *const u8, head_length: usize, body: *const u8, body_length: usize);
}

pub fn now() -> Moment {
    Duration::from_secs_f64(wildgrid_now() / 1000.0)
}

pub fn say(said: &Said, body: &[u8]) {
    let head = serde_json::to_vec(said).expect("a message is plain data");
    wildgrid_say(head.as_ptr(), head.len(), body.as_ptr(), body.len());
}

/// A panic cannot be caught here, so the script is told its cause before the program traps.
pub fn tell_of_panics() {
    std::panic::set_hook(Box::new(|panic| {
        say(&Said::Fault { cause: panic.payload_as_str().unwrap_or("no reason was given") }, &[]);
    }));
}

/// Makes room for so many bytes, and says where.
#[unsafe(no_mangle)]
extern "C" fn wildgrid_inbox(length: usize) -> *mut u8 {
    let mut inbox = INBOX.lock();
    *inbox = vec![0; length];
    inbox.as_mut_ptr()
}

/// The inbox holds a message's head, and then its body.
#[unsafe(no_mangle)]
extern "C" fn wildgrid_hear(head_length: usize) {
    let mut bytes = std::mem::take(&mut *INBOX.lock());
    // Text from a browser may hold half of a character, which is no text at all.
    if let Ok(heard) = serde_json::from_slice(&bytes[..head_length]) {
        bytes.drain(..head_length);
        window::hear(heard, bytes);
    }
}

/// Does a slice of background work, and gives the milliseconds until there is more.
#[unsafe(no_mangle)]
extern "C" fn wildgrid_work() -> f64 {
    milliseconds_until(browser::get().work())
}

/// The milliseconds until a frame is wanted. It is below 0 while there is input to be seen.
#[unsafe(no_mangle)]
extern "C" fn wildgrid_frame_due() -> f64 {
    if window::has_input() { -1.0 } else { milliseconds_until(window::frame_due()) }
}

/// In a worker, the inbox holds a task's brief, and then one of its parts.
#[unsafe(no_mangle)]
#[expect(improper_ctypes_definitions, reason = "the script only passes the routine's number along")]
extern "C" fn wildgrid_labour(routine: Routine, brief_length: usize) {
    tell_of_panics();
    let bytes = std::mem::take(&mut *INBOX.lock());
    let (brief, part) = bytes.split_at(brief_length);
    if let Err(cause) = routine(brief, part, &mut |report| say(&Said::Report, &report)) {
        say(&Said::Fault { cause: &cause }, &[]);
    }
}

fn milliseconds_until(moment: Option<Moment>) -> f64 {
    moment.map_or(f64::INFINITY, |moment| moment.saturating_sub(now()).as_secs_f64() * 1000.0)
}
