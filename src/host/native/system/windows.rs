//! Windows, where some messages are handled before miniquad sees them.

#![expect(unsafe_code, reason = "the window and the console are only reached through the Windows API")]

use crate::host::window::{Bridge, OPENING_SIZE};
use raw_window_handle as raw;
use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;
use std::sync::LazyLock;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_OEM_MINUS, VK_OEM_PLUS};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumThreadWindows, GetClientRect, GetWindowRect, IsWindowVisible, SPI_GETWORKAREA, SWP_NOZORDER,
    SetWindowPos, SystemParametersInfoW, WM_DROPFILES, WM_ENDSESSION, WM_KEYDOWN, WM_KEYUP,
};

thread_local! {
    static WINDOW: Cell<HWND> = const { Cell::new(null_mut()) };
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
    static ON_LOGGING_OUT: OnceCell<Box<dyn Fn()>> = const { OnceCell::new() };
}

/// Takes over the open window.
pub fn adopt(bridge: &mut Bridge, on_logging_out: Box<dyn Fn()>) {
    unsafe extern "system" fn find(window: HWND, _: LPARAM) -> i32 {
        WINDOW.set(window);
        // SAFETY: it takes any handle.
        unsafe { i32::from(IsWindowVisible(window) == 0) }
    }
    leave_unseen_console();
    ON_LOGGING_OUT.with(|cell| drop(cell.set(on_logging_out)));
    // SAFETY: both callbacks have the signatures asked for, and the window is this thread's only visible one.
    unsafe {
        EnumThreadWindows(GetCurrentThreadId(), Some(find), 0);
        SetWindowSubclass(WINDOW.get(), Some(handle), 0, 0);
    }
    place(WINDOW.get(), bridge.scale());
}

/// miniquad counts the opening size in pixels. This gives the window as many points, or what the screen has.
fn place(window: HWND, scale: f32) {
    let [mut outer, mut inner, mut room] = [RECT::default(); 3];
    // SAFETY: each call fills the rectangle that it is given.
    let is_known = unsafe {
        GetWindowRect(window, &raw mut outer) != 0
            && GetClientRect(window, &raw mut inner) != 0
            && SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut room).cast(), 0) != 0
    };
    let size = |rect: RECT| [rect.right - rect.left, rect.bottom - rect.top];
    let [(x, width), (y, height)] = [(0, room.left), (1, room.top)].map(|(axis, start)| {
        let wanted = (OPENING_SIZE[axis] * scale) as i32 + size(outer)[axis] - size(inner)[axis];
        let length = wanted.min(size(room)[axis]);
        (start + (size(room)[axis] - length) / 2, length)
    });
    if is_known {
        // SAFETY: it takes only numbers and handles.
        unsafe { SetWindowPos(window, null_mut(), x, y, width, height, SWP_NOZORDER) };
    }
}

unsafe extern "system" fn handle(
    window: HWND,
    message: u32,
    first: WPARAM,
    mut second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    match message {
        // miniquad reads each file whole, aborts on a folder, and then tells nobody.
        WM_DROPFILES => {
            // SAFETY: with this message, the first parameter is a drop that is ours to finish.
            let paths = unsafe { paths_in(first as HDROP) };
            DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
            return 0;
        }
        WM_ENDSESSION if first != 0 => {
            ON_LOGGING_OUT.with(|cell| cell.get().into_iter().for_each(|save| save()))
        }
        // miniquad names a key by its place. Wherever + and − are, they are said to be where an American has them.
        WM_KEYDOWN | WM_KEYUP if matches!(first as u16, VK_OEM_MINUS | VK_OEM_PLUS) => {
            let place = if first as u16 == VK_OEM_MINUS { 0x0c } else { 0x0d };
            second = (second & !0x01ff_0000) | (place << 16);
        }
        _ => {}
    }
    // SAFETY: the message is passed on from the window's own procedure.
    unsafe { DefSubclassProc(window, message, first, second) }
}

unsafe fn paths_in(drop: HDROP) -> Vec<PathBuf> {
    // SAFETY: the caller vouches for the drop, and each buffer has the length that is stated.
    unsafe {
        let path = |place| {
            let mut name = vec![0; DragQueryFileW(drop, place, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(drop, place, name.as_mut_ptr(), name.len() as u32);
            OsString::from_wide(&name[..length as usize]).into()
        };
        let paths = (0..DragQueryFileW(drop, u32::MAX, null_mut(), 0)).map(path).collect();
        DragFinish(drop);
        paths
    }
}

pub fn dropped_files() -> Vec<PathBuf> {
    DROPPED.take()
}

/// It belongs to the window, and so stays in front of it.
pub fn file_dialog() -> Option<rfd::FileDialog> {
    let window = raw::Win32WindowHandle::new(std::num::NonZero::new(WINDOW.get() as isize)?);
    // SAFETY: the window outlives its dialogs.
    Some(rfd::FileDialog::new().set_parent(&Owner(unsafe { raw::WindowHandle::borrow_raw(window.into()) })))
}

/// The window, as the parent of a file dialog.
struct Owner(raw::WindowHandle<'static>);

impl raw::HasWindowHandle for Owner {
    fn window_handle(&self) -> Result<raw::WindowHandle<'_>, raw::HandleError> {
        Ok(self.0)
    }
}

impl raw::HasDisplayHandle for Owner {
    fn display_handle(&self) -> Result<raw::DisplayHandle<'_>, raw::HandleError> {
        Ok(raw::DisplayHandle::windows())
    }
}

/// A double-click opens a console just for us, which closes before it can be read. Says whether there was one.
pub fn leave_unseen_console() -> bool {
    static LEFT: LazyLock<bool> = LazyLock::new(|| {
        let mut processes = [0; 2];
        // SAFETY: the pointer and the length describe `processes`, and freeing the console takes no arguments.
        unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
    });
    *LEFT
}

/// Windows already favours a thread that has input.
pub fn give_way() {}

/// Has `ask` show its dialog while the window goes on drawing.
pub fn show_dialog(ask: Box<dyn FnOnce() + Send>) {
    std::thread::spawn(ask);
}
