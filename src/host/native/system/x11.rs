//! X11, where miniquad drops dead keys, so that ´ and e would type a bare e.

#![expect(unsafe_code, reason = "Xlib and GLX are C libraries, which miniquad loads at run time")]

use super::xdnd;
use crate::host::window::Bridge;
use libloading::Library;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::ffi::{c_int, c_uint, c_ulong, c_void};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub type Display = *mut c_void;
type WireEvent = [u8; 32];
/// Turns an event as the server sent it into Xlib's form, and says whether to keep it.
type Decoder = unsafe extern "C" fn(Display, *mut c_void, *const WireEvent) -> c_int;
type SetDecoder = unsafe extern "C" fn(Display, c_int, Decoder) -> Decoder;
type LookUp = unsafe extern "C" fn(Display, u8, c_uint, *mut c_uint, *mut c_ulong) -> c_int;

const KEY_PRESS: c_int = 2;
const CLIENT_MESSAGE: c_int = 33;

/// A key event, as the X protocol lays it out.
#[repr(C)]
#[derive(Clone, Copy)]
struct WireKey {
    _kind: u8,
    code: u8,
    _when_and_where: [u8; 26],
    modifiers: u16,
}

/// The presses that Xlib has read and miniquad has yet to report.
static PRESSES: Mutex<VecDeque<WireKey>> = Mutex::new(VecDeque::new());
static USUAL_DECODER: OnceLock<Decoder> = OnceLock::new();
static USUAL_MESSAGE_DECODER: OnceLock<Decoder> = OnceLock::new();

/// Xlib, and miniquad's own connection to the server, which lives as long as the frame loop. None if the window
/// draws through EGL, which does not tell its connection.
pub fn connection() -> Option<(Library, Display)> {
    // SAFETY: both libraries are loaded already, so nothing is initialised again, and the signature is GLX's.
    unsafe {
        let (gl, xlib) = (Library::new("libGL.so.1").ok()?, Library::new("libX11.so.6").ok()?);
        let display = gl.get::<unsafe extern "C" fn() -> Display>(b"glXGetCurrentDisplay").ok()?();
        (!display.is_null()).then_some((xlib, display))
    }
}

/// Takes over the open window. X11 gives no warning of logging out.
pub fn adopt(bridge: &mut Bridge, _on_logging_out: Box<dyn Fn()>) {
    if let Some(dead_keys) = dead_keys() {
        bridge.input.dead_keys = dead_keys;
    }
    take_over_drops(bridge.ctx());
}

fn take_over_drops(ctx: &egui::Context) -> Option<()> {
    let (xlib, display) = connection()?;
    xdnd::start(ctx.clone()).ok()?;
    // SAFETY: the signature is that of Xlib's headers, and the connection is open.
    unsafe {
        let set_decoder = *xlib.get::<SetDecoder>(b"XESetWireToEvent").ok()?;
        USUAL_MESSAGE_DECODER.get_or_init(|| set_decoder(display, CLIENT_MESSAGE, keep_drags));
    }
    Some(())
}

unsafe extern "C" fn keep_drags(display: Display, event: *mut c_void, wire: *const WireEvent) -> c_int {
    // SAFETY: Xlib passes a whole event of 32 bytes, and the usual decoder gets what it always gets.
    unsafe {
        let decode = USUAL_MESSAGE_DECODER.get().filter(|_| !xdnd::answer(&*wire));
        decode.map_or(0, |decode| decode(display, event, wire))
    }
}

/// Gives the accent of each key press in turn, if it was a dead key's.
fn dead_keys() -> Option<Box<dyn FnMut() -> Option<char>>> {
    let (xlib, display) = connection()?;
    // SAFETY: the signatures are those of Xlib's headers, and the connection is open.
    unsafe {
        xlib.get::<LookUp>(b"XkbLookupKeySym").ok()?;
        let set_decoder = *xlib.get::<SetDecoder>(b"XESetWireToEvent").ok()?;
        USUAL_DECODER.get_or_init(|| set_decoder(display, KEY_PRESS, note_press));
    }
    Some(Box::new(move || {
        let press = PRESSES.lock().pop_front()?;
        let (mut consumed, mut symbol) = (0, 0);
        // SAFETY: as above, and both pointers are to live numbers.
        unsafe {
            let look_up = xlib.get::<LookUp>(b"XkbLookupKeySym").ok()?;
            look_up(display, press.code, press.modifiers.into(), &raw mut consumed, &raw mut symbol);
        }
        accent_of(symbol)
    }))
}

unsafe extern "C" fn note_press(display: Display, event: *mut c_void, wire: *const WireEvent) -> c_int {
    // SAFETY: Xlib passes a whole event of 32 bytes, and the usual decoder gets what it always gets.
    unsafe {
        PRESSES.lock().push_back(wire.cast::<WireKey>().read_unaligned());
        USUAL_DECODER.get().map_or(0, |decode| decode(display, event, wire))
    }
}

/// The combining mark of a dead key's symbol.
fn accent_of(symbol: c_ulong) -> Option<char> {
    /// From `dead_grave` to `dead_horn`.
    const MARKS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\
        \u{328}\u{345}\u{3099}\u{309a}\u{323}\u{309}\u{31b}";
    MARKS.chars().nth(symbol.checked_sub(0xfe50)?.try_into().ok()?)
}

pub fn dropped_files() -> Vec<PathBuf> {
    [xdnd::take_dropped(), super::dropped_on_miniquad()].concat()
}

/// The desktop's portal has the dialogs, and asking where there is none looks like Cancel.
pub fn file_dialog() -> Option<rfd::FileDialog> {
    const PORTAL: &str = "dbus-1/services/org.freedesktop.portal.Desktop.service";
    std::env::var_os("XDG_CURRENT_DESKTOP")?;
    let listed = std::env::var_os("XDG_DATA_DIRS").unwrap_or_default();
    let mut folders = std::env::split_paths(&listed).chain([Path::new("/usr/share").to_owned()]);
    folders.any(|folder| folder.join(PORTAL).exists()).then(rfd::FileDialog::new)
}

/// A desktop keeps a program's stderr in its log.
pub fn leave_unseen_console() -> bool {
    false
}

/// Lets the window's thread go before this one. On Linux each thread has a niceness of its own.
pub fn give_way() {
    if cfg!(target_os = "linux") {
        // If it is refused, the buttons are only slower.
        let _ = rustix::process::nice(5);
    }
}

/// Has `ask` show its dialog while the window goes on drawing.
pub fn show_dialog(ask: Box<dyn FnOnce() + Send>) {
    std::thread::spawn(ask);
}
