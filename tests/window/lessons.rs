//! A student named on the command line, and a class's folder, picked or dropped as a file manager drops it.

use crate::Window;
use std::path::PathBuf;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

const LESSON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/lessons/grass.toml");

/// Makes a folder of two hand-ins.
fn class_in(window: &Window) -> PathBuf {
    let folder = window.folder().join("class 9é");
    std::fs::create_dir_all(folder.join("late")).unwrap();
    for (name, place) in [("Ann", ""), ("Bob", "late")] {
        let mut console = assert_cmd::Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        console.args(["console", "--scenario", LESSON, "--student", name]).current_dir(folder.join(place));
        console.write_stdin("save work.wildgrid").assert().success();
    }
    folder
}

/// Drops `list`, offering it only as `text/uri-list`, and returns once the window has said that it took it.
pub fn drop_on(window: &Window, list: &str) -> Result<(), Box<dyn std::error::Error>> {
    let (server, screen) = x11rb::connect(Some(window.display()))?;
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (root, source) = (server.setup().roots[screen].root, server.generate_id()?);
    server.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())?;
    server.set_selection_owner(source, atom("XdndSelection"), 0_u32)?;
    let target = server.query_pointer(root)?.reply()?.child;
    let send = |kind, data: [u32; 5]| {
        server.send_event(
            false,
            target,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, target, atom(kind), data),
        )?;
        server.flush()
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0])?;
    send("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")])?;
    loop {
        match server.wait_for_event()? {
            Event::ClientMessage(message) => {
                assert_eq!(message.data.as_data32()[..2], [target, 1], "the drop was refused");
                if message.type_ == atom("XdndFinished") {
                    return Ok(());
                }
                send("XdndDrop", [source, 0, 0, 0, 0])?;
            }
            Event::SelectionRequest(asked) => {
                let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
                assert_eq!(target, atom("text/uri-list"));
                server.change_property8(
                    PropMode::REPLACE,
                    requestor,
                    property,
                    AtomEnum::STRING,
                    list.as_bytes(),
                )?;
                let (response_type, time, selection) = (SELECTION_NOTIFY_EVENT, asked.time, asked.selection);
                let notice = SelectionNotifyEvent {
                    response_type,
                    sequence: 0,
                    time,
                    requestor,
                    selection,
                    target,
                    property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
                server.flush()?;
            }
            _ => {}
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_folder_that_is_dropped_on_a_resting_window_is_marked() {
    let window = Window::open(&["--paused"]);
    class_in(&window);
    window.at_rest();
    drop_on(&window, &format!("file://{}/class%209%C3%A9\r\n", window.folder().display())).unwrap();
    ["Run of Ann", "Run of Bob"].into_iter().for_each(|row| window.wait_to_see(row));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_folder_that_is_picked_is_marked() {
    let window = Window::open(&["--paused"]);
    class_in(&window);
    ["Explore", "Mark hand-ins", "Add a folder"].into_iter().for_each(|name| window.click(name));
    window.pick("class 9é");
    ["Run of Ann", "Run of Bob"].into_iter().for_each(|row| window.wait_to_see(row));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_student_who_is_named_gets_their_own_world_however_the_lesson_is_given() {
    let mut run = assert_cmd::Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    let ran = run
        .args(["run", "--scenario", LESSON, "--student", "Ann", "--steps", "0", "--json"])
        .output()
        .unwrap();
    let seed = serde_json::from_slice::<serde_json::Value>(&ran.stdout).unwrap()["seed"].clone();
    for lesson in [&["--scenario", LESSON][..], &[LESSON]] {
        let state = Window::open(&[lesson, &["--student", "Ann"]].concat()).at_rest();
        assert_eq!((&state["lesson"]["student"], &state["run"]["seed"]), (&"Ann".into(), &seed));
    }
}
