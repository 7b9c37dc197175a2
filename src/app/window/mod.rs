//! The real window: macroquad's frame loop, with egui painted into it.

mod bridge;
mod display;
mod pacing;
#[cfg(feature = "internals")]
mod probe;
mod queue;

use super::shell::Shell;
use super::theme;
use crate::files::folders::Folders;
use crate::files::launch::Launch;
use crate::picture::svg;
use bridge::Bridge;
use macroquad::input;
use macroquad::miniquad::conf::{Conf, Icon, Platform};
use pacing::Pacer;

/// The window's size when it opens, in points.
const OPENING_SIZE: [f32; 2] = [1280.0, 800.0];

/// Opens the window and returns when it is closed, or says in one sentence why it cannot.
pub fn open(launch: Launch) -> Result<(), String> {
    let scale = display::asked_scale()?;
    display::guarded(|opened| {
        macroquad::Window::from_config(configuration(), async move {
            let bridge = Bridge::new(scale);
            opened();
            frames(Shell::new(launch, Folders::usual()), bridge).await;
        });
    })
}

async fn frames(mut shell: Shell, mut bridge: Bridge) {
    theme::install(bridge.ctx());
    let mut pacer = Pacer::new(bridge.ctx());
    #[cfg(feature = "internals")]
    let mut probe = probe::Probe::new(bridge.ctx());
    input::prevent_quit();
    let mut quitting = false;
    while !quitting && !input::is_quit_requested() {
        let has_input = bridge.collect();
        let dropped: Vec<_> = input::get_dropped_files().into_iter().filter_map(|file| file.path).collect();
        pacer.wait(has_input || !dropped.is_empty());
        dropped.iter().for_each(|path| shell.open_file(path));
        bridge.frame(|ctx| {
            shell.ui(ctx);
            quitting = ctx.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Q));
            #[cfg(feature = "internals")]
            probe.report(ctx, &mut shell);
        });
        macroquad::window::next_frame().await;
    }
    shell.close();
}

fn configuration() -> Conf {
    let [window_width, window_height] = OPENING_SIZE.map(|side| side as i32);
    Conf {
        window_title: "Wildgrid".to_owned(),
        window_width,
        window_height,
        high_dpi: true,
        icon: Some(Icon { small: icon(16), medium: icon(32), big: icon(64) }),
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
