//! Files that are dropped on an X11 window.
//!
//! File managers offer them as a list of URIs, which miniquad refuses, and it cannot take a folder. So the messages
//! of a drag are taken from it, and answered here through a connection of our own.

use parking_lot::Mutex;
use std::error::Error;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::OnceLock;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, SelectionNotifyEvent, Window,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::x11_utils::TryParse;
use x11rb::{COPY_FROM_PARENT, NONE};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndActionCopy, UTF8_STRING,
        UriList: b"text/uri-list",
    }
}

type Outcome<T> = Result<T, Box<dyn Error>>;

static TARGET: OnceLock<Target> = OnceLock::new();

/// What takes drops for the window.
struct Target {
    server: RustConnection,
    atoms: Atoms,
    /// An unseen window, to which the source hands the list.
    receiver: Window,
    /// The source and our own window, while the list is on its way.
    dropping: Mutex<Option<[Window; 2]>>,
    dropped: Mutex<Vec<PathBuf>>,
}

/// Begins to take drops, and has `ctx` draw a frame after each. If it fails, they are left to miniquad.
pub fn start(ctx: egui::Context) -> Outcome<()> {
    let (server, screen) = RustConnection::connect(None)?;
    let (atoms, receiver, root) =
        (Atoms::new(&server)?.reply()?, server.generate_id()?, server.setup().roots[screen].root);
    server
        .create_window(
            0,
            receiver,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            COPY_FROM_PARENT,
            &CreateWindowAux::new(),
        )?
        .check()?;
    let target = TARGET.get_or_init(|| Target {
        server,
        atoms,
        receiver,
        dropping: Mutex::default(),
        dropped: Mutex::default(),
    });
    std::thread::spawn(move || {
        while let Ok(event) = target.server.wait_for_event() {
            if let Event::SelectionNotify(notice) = event {
                // A source that has gone away drops nothing.
                let _ = target.receive(notice);
                ctx.request_repaint();
            }
        }
    });
    Ok(())
}

/// Answers a client message, as the server sent it, if it is part of a drag, and says whether it was.
pub fn answer(wire: &[u8]) -> bool {
    let Some((target, (message, _))) = TARGET.get().zip(ClientMessageEvent::try_parse(wire).ok()) else {
        return false;
    };
    let is_ours =
        [target.atoms.XdndEnter, target.atoms.XdndPosition, target.atoms.XdndDrop].contains(&message.type_);
    if is_ours {
        let _ = target.answer(message);
    }
    is_ours
}

/// What was dropped since the last call.
pub fn take_dropped() -> Vec<PathBuf> {
    TARGET.get().map(|target| std::mem::take(&mut *target.dropped.lock())).unwrap_or_default()
}

impl Target {
    fn answer(&self, message: ClientMessageEvent) -> Outcome<()> {
        let ([source, _, time, ..], atoms) = (message.data.as_data32(), &self.atoms);
        if message.type_ == atoms.XdndPosition {
            self.tell(source, atoms.XdndStatus, [message.window, 1, 0, 0, atoms.XdndActionCopy])?;
        } else if message.type_ == atoms.XdndDrop {
            *self.dropping.lock() = Some([source, message.window]);
            self.ask_for(atoms.UriList, time)?;
        }
        Ok(())
    }

    fn ask_for(&self, form: u32, time: u32) -> Outcome<()> {
        let selection = self.atoms.XdndSelection;
        self.server.convert_selection(self.receiver, selection, form, selection, time)?;
        Ok(self.server.flush()?)
    }

    fn receive(
        &self,
        SelectionNotifyEvent { target, property, time, .. }: SelectionNotifyEvent,
    ) -> Outcome<()> {
        let list = match property {
            NONE if target == self.atoms.UriList => return self.ask_for(self.atoms.UTF8_STRING, time),
            NONE => Vec::new(),
            _ => {
                self.server
                    .get_property(true, self.receiver, property, AtomEnum::ANY, 0, u32::MAX / 4)?
                    .reply()?
                    .value
            }
        };
        let paths = paths_in(&String::from_utf8_lossy(&list));
        let is_taken = !paths.is_empty();
        self.dropped.lock().extend(paths);
        let Some([source, window]) = self.dropping.lock().take() else { return Ok(()) };
        let action = if is_taken { self.atoms.XdndActionCopy } else { NONE };
        self.tell(source, self.atoms.XdndFinished, [window, is_taken.into(), action, 0, 0])
    }

    fn tell(&self, source: Window, kind: u32, data: [u32; 5]) -> Outcome<()> {
        self.server.send_event(
            false,
            source,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, source, kind, data),
        )?;
        Ok(self.server.flush()?)
    }
}

/// The files in a list of URIs, or of plain paths.
fn paths_in(list: &str) -> Vec<PathBuf> {
    let path = |line: &str| {
        let Some(uri) = line.strip_prefix("file:") else { return line.starts_with('/').then(|| line.into()) };
        let path = uri.strip_prefix("//").map_or(Some(uri), |host| Some(&host[host.find('/')?..]))?;
        Some(OsString::from_vec(percent_encoding::percent_decode_str(path).collect()).into())
    };
    list.trim_end_matches('\0').lines().filter_map(path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_desktops_way_of_naming_a_file_is_read() {
        let list = "# two\r\nfile:///a/Zo%C3%AB%20P\r\nfile://localhost/b\r\nfile:/c\r\nhttps://example.org/d\r\n/e 50%25\0";
        assert_eq!(paths_in(list), ["/a/Zoë P", "/b", "/c", "/e 50%25"].map(PathBuf::from));
    }
}
