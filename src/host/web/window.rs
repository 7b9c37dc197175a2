//! The window in a canvas. The script asks for each frame, and only when one is wanted.

use super::files::Picker;
use super::input::Input;
use super::messages::{Heard, Said};
use super::reader::{self, Control};
use super::wire::{self, say};
use super::{browser, storage, workers};
use crate::host::screen::Screen;
use crate::shell::Shell;
use egui::os::OperatingSystem;
use egui::{CursorIcon, OutputCommand, PlatformOutput, vec2};
use engine::recipe::Recipe;
use parking_lot::Mutex;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tab::WorldTabs;
use tables::MemoryFile;
use ui::host::{Host, Moment};
use ui::services::Services;
use ui::theme;
use worlds::Launch;

thread_local! {
    static WINDOW: RefCell<Option<Window>> = const { RefCell::new(None) };
    /// What was heard before the first frame.
    static EARLY: RefCell<Vec<(Heard, Vec<u8>)>> = const { RefCell::new(Vec::new()) };
}

/// When the next frame is wanted, if ever.
static WANTED: Mutex<Option<Moment>> = Mutex::new(Some(Moment::ZERO));

/// The shell, with its canvas and the input that waits for it.
struct Window {
    shell: Shell,
    screen: Screen,
    input: Input,
    /// The screen's pixels to one of the browser's, which its zoom changes.
    ratio: f32,
    fills_screen: bool,
    /// Files that have yet to be called picked or dropped.
    arriving: BTreeMap<String, Vec<u8>>,
    /// As the screen reader has them.
    controls: Vec<Control>,
}

/// Sets the window up, and returns.
pub fn open(world_tabs: WorldTabs) {
    macroquad::Window::new("Wildgrid", async move {
        wire::tell_of_panics();
        WINDOW.set(Some(Window::new(world_tabs)));
        EARLY.take().into_iter().for_each(|(heard, body)| hear(heard, body));
        loop {
            WINDOW.with_borrow_mut(|window| window.as_mut().map(Window::frame));
            macroquad::window::next_frame().await;
        }
    });
}

pub fn has_input() -> bool {
    WINDOW.with_borrow(|window| window.as_ref().is_some_and(|window| window.input.is_waiting()))
}

pub fn frame_due() -> Option<Moment> {
    *WANTED.lock()
}

pub fn hear(heard: Heard, body: Vec<u8>) {
    match heard {
        Heard::Kept { name, stamp, age } => {
            storage::note_kept(name, &body, stamp, Duration::from_millis(age))
        }
        Heard::Removed { name } => storage::note_removed(&name),
        Heard::Stored { name, failure } => storage::note_outcome(&name, failure),
        Heard::Start(facts) => browser::start(facts, body),
        Heard::Report { task } => workers::take_report(task, body),
        Heard::Ended { task, fault } => workers::end(task, fault),
        heard => WINDOW.with_borrow_mut(|window| match window {
            Some(window) => window.hear(heard, body),
            None => EARLY.with_borrow_mut(|early| early.push((heard, body))),
        }),
    }
}

impl Window {
    fn new(world_tabs: WorldTabs) -> Self {
        let (host, screen) = (browser::get(), Screen::new().expect("WebGL takes the shaders"));
        theme::install(&screen.ctx);
        screen.ctx.set_os(OperatingSystem::from_user_agent(&host.facts.user_agent));
        screen.ctx.set_request_repaint_callback(|request| {
            let mut wanted = WANTED.lock();
            *wanted = wanted.iter().copied().chain(wire::now().checked_add(request.delay)).min();
        });
        let first = Launch::of_recipe(&world_tabs.scenes.0[0], &Recipe::default(), host.draw_seed());
        let services = Services::new(Arc::clone(host) as _, Box::new(Picker));
        let mut shell = Shell::new(world_tabs, first.expect("the defaults make a world"), services);
        // A page fills the screen only when it is asked to, each time.
        shell.preferences.full_screen = false;
        let (input, arriving, controls) = Default::default();
        Self { shell, screen, input, ratio: 1.0, fills_screen: false, arriving, controls }
    }

    fn hear(&mut self, heard: Heard, body: Vec<u8>) {
        match heard {
            Heard::Gesture(gesture) => self.input.add(gesture),
            Heard::Screen { width, height, ratio } => {
                (self.screen.size, self.ratio) = (vec2(width, height), ratio)
            }
            Heard::FullScreen { on } => (self.fills_screen, self.shell.preferences.full_screen) = (on, on),
            Heard::Link { packed } => {
                self.shell.services().clear_failures();
                if let Some(file) = self.shell.services().report(worlds::ALL.open_link(&packed)) {
                    self.shell.open_file(file);
                }
            }
            Heard::File { name } => drop(self.arriving.insert(name, body)),
            Heard::Picked => Picker::answer_with(MemoryFile::batch(std::mem::take(&mut self.arriving))),
            Heard::Dropped => {
                self.shell.open_files(MemoryFile::batch(std::mem::take(&mut self.arriving)));
            }
            Heard::Remark { sentence } => self.shell.services().remark(sentence),
            Heard::Describe => self.screen.ctx.enable_accesskit(),
            Heard::Listed => self.shell.services().keeper.look_again(),
            Heard::Leaving => self.shell.keep_all(),
            Heard::GraphicsRestored => self.screen.restore().expect("WebGL takes the shaders"),
            Heard::Kept { .. } | Heard::Removed { .. } | Heard::Stored { .. } => {}
            Heard::Start(_) | Heard::Report { .. } | Heard::Ended { .. } => {}
        }
    }

    fn frame(&mut self) {
        *WANTED.lock() = None;
        let scale = self.screen.fitting_scale(self.ratio * self.shell.preferences.zoom());
        let events = self.input.take(scale / self.ratio, self.screen.is_typing());
        let output = self.screen.frame(scale, events, |ui| self.shell.ui(ui));
        self.obey(&output, scale / self.ratio);
        let on = self.shell.preferences.full_screen;
        if std::mem::replace(&mut self.fills_screen, on) != on {
            say(&Said::FullScreen { on }, &[]);
        }
    }

    /// Passes on what egui asks of the browser, at `scale` of its pixels to a point.
    fn obey(&mut self, output: &PlatformOutput, scale: f32) {
        for command in &output.commands {
            if let OutputCommand::CopyText(text) = command {
                say(&Said::Copy { text }, &[]);
            }
        }
        let caret = output.ime.map(|ime| ime.cursor_rect * scale);
        let controls = output.accesskit_update.as_ref().map(|update| reader::controls(update, scale));
        let has_changed =
            controls.filter(|new| *new != self.controls).map(|new| self.controls = new).is_some();
        let drawn = Said::Drawn {
            cursor: cursor(output.cursor_icon),
            caret: caret.map(|caret| [caret.left(), caret.top(), caret.width(), caret.height()]),
            spoken: reader::spoken(&output.events),
            controls: has_changed.then_some(&self.controls),
        };
        say(&drawn, &[]);
    }
}

/// A pointer's shape by its name in CSS.
fn cursor(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::Crosshair => "crosshair",
        CursorIcon::Move | CursorIcon::AllScroll => "move",
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::ResizeHorizontal => "ew-resize",
        CursorIcon::ResizeVertical => "ns-resize",
        CursorIcon::ResizeNeSw => "nesw-resize",
        CursorIcon::ResizeNwSe => "nwse-resize",
        CursorIcon::Wait | CursorIcon::Progress => "progress",
        CursorIcon::Help => "help",
        CursorIcon::NotAllowed => "not-allowed",
        _ => "default",
    }
}
