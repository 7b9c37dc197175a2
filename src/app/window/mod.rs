//! The real window: macroquad's frame loop, with egui painted into it.

mod bridge;
mod display;
mod pacing;
#[cfg(feature = "internals")]
mod probe;

use super::shell::Shell;
use super::theme;
use crate::files::launch::Launch;
use crate::files::recovery;
use crate::picture::svg;
use bridge::Bridge;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{Icon, Platform};
use macroquad::{input, miniquad};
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
            frames(Shell::new(launch, recovery::usual_folder()), bridge).await;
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
        pacer.begin_frame();
        let dropped = input::get_dropped_files().into_iter().filter_map(|file| file.path);
        dropped.for_each(|path| shell.open_file(&path));
        bridge.frame(|ctx| {
            shell.ui(ctx);
            quitting = ctx.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Q));
            #[cfg(feature = "internals")]
            probe.report(ctx, &mut shell);
        });
        pacer.end_frame(quitting || bridge.has_input_waiting());
        macroquad::window::next_frame().await;
    }
    shell.close();
}

fn configuration() -> Conf {
    let [window_width, window_height] = OPENING_SIZE.map(|side| side as i32);
    let miniquad_conf = miniquad::conf::Conf {
        window_title: "Wildgrid".to_owned(),
        window_width,
        window_height,
        high_dpi: true,
        icon: Some(Icon { small: icon(16), medium: icon(32), big: icon(64) }),
        // A paused window must cost nothing, so frames are drawn only when asked for.
        platform: Platform { blocking_event_loop: true, linux_wm_class: "wildgrid", ..Platform::default() },
        ..Default::default()
    };
    let any_input = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        specific_key: None,
        touch: true,
    };
    Conf { miniquad_conf, update_on: Some(any_input), ..Conf::default() }
}

/// The icon as `side` × `side` pixels of straight RGBA.
fn icon<const BYTES: usize>(side: u32) -> [u8; BYTES] {
    let picture = svg::render(include_str!("../../../assets/icon.svg"), side);
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    let mut bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    std::array::from_fn(|_| bytes.next().unwrap_or(0))
}
