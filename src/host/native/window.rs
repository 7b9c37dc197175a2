//! The real window: macroquad's frame loop, with egui painted into it.

use super::dialog::Dialog;
use super::pacing::Pacer;
use super::{Desktop, DiskFile, display, system};
use crate::host::window::{Bridge, OPENING_SIZE};
use crate::shell::Shell;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use picture::svg;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use tab::WorldTabs;
use ui::services::Services;
use ui::theme;
use worlds::Launch;

/// Opens the window and returns when it is closed, or says in one sentence why it cannot.
pub fn open(
    world_tabs: WorldTabs,
    launch: Launch,
    file: Option<Arc<dyn tables::File>>,
) -> Result<(), String> {
    let scale = display::asked_scale()?;
    display::guarded(|opened| {
        macroquad::Window::from_config(configuration(), async move {
            // `guarded` makes a sentence of this.
            let bridge = Bridge::new(scale).expect("OpenGL takes the shaders");
            opened();
            let services = Services::new(Arc::new(Desktop::new()), Box::new(Dialog::default()));
            let mut shell = Shell::new(world_tabs, launch, services);
            file.into_iter().for_each(|file| shell.open_file(file));
            frames(shell, bridge).await;
        });
    })
}

async fn frames(shell: Shell, mut bridge: Bridge) {
    theme::install(bridge.ctx());
    let shell = Rc::new(RefCell::new(shell));
    let while_open = Rc::downgrade(&shell);
    // After its warning the system may end the program, with no time for another frame.
    let save_and_go = move || {
        if let Some(Ok(mut shell)) = while_open.upgrade().as_deref().map(RefCell::try_borrow_mut) {
            shell.close();
            macroquad::miniquad::window::order_quit();
        }
    };
    system::adopt(&mut bridge, Box::new(save_and_go));
    let mut pacer = Pacer::new(bridge.ctx());
    #[cfg(feature = "internals")]
    let mut probe = super::probe::Probe::new(bridge.ctx());
    prevent_quit();
    let mut quitting = false;
    while !quitting && !is_quit_requested() {
        {
            let shell = &mut *shell.borrow_mut();
            let (has_input, dropped) = (bridge.collect(), system::dropped_files());
            pacer.wait(has_input || !dropped.is_empty());
            let within =
                dropped.into_iter().flat_map(|path| desktop::files_within(&path).unwrap_or(vec![path]));
            shell.open_files(within.map(DiskFile::alone).collect());
            bridge.frame(shell.preferences.zoom(), |ui| {
                shell.ui(ui);
                quitting |= ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Q));
                #[cfg(feature = "internals")]
                probe.report(ui, shell);
            });
            bridge.fill_screen(shell.preferences.full_screen);
        }
        macroquad::window::next_frame().await;
    }
    shell.borrow_mut().close();
}

fn configuration() -> Conf {
    let [window_width, window_height] = OPENING_SIZE.map(|side| side as i32);
    Conf {
        window_title: "Wildgrid".to_owned(),
        window_width,
        window_height,
        high_dpi: true,
        // The Dock would show this in place of the application's own, which is sharper.
        icon: (!cfg!(target_os = "macos")).then(|| Icon { small: icon(16), medium: icon(32), big: icon(64) }),
        platform: Platform { linux_wm_class: "wildgrid", ..Platform::default() },
        ..Conf::default()
    }
}

/// The icon as `side` × `side` pixels of straight RGBA.
fn icon<const BYTES: usize>(side: u32) -> [u8; BYTES] {
    let picture = svg::render(include_str!("../../../assets/icon.svg"), side);
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    let mut bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    std::array::from_fn(|_| bytes.next().unwrap_or(0))
}
