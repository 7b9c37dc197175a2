//! The choices that suit the window to a room: its theme, its size and whether it fills the screen.

use egui::{Context, Key, Modifiers, Ui};
use serde_json::{Value, json};
use std::io::Read;
use ui::host::Host;
use ui::services::Services;
use ui::theme::{self, Theme};
use ui::widgets::{self, icon};

/// The sizes on offer, in per cent.
const SCALES: [u64; 8] = [75, 90, 100, 110, 125, 150, 175, 200];

/// How the user likes the window. Its host sees to the scale and the full screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preferences {
    is_light: bool,
    /// One of [`SCALES`].
    scale: u64,
    pub full_screen: bool,
    /// A newcomer's prompts were done or dismissed.
    are_prompts_over: bool,
}

impl Preferences {
    /// Those of last time. Whatever is missing or makes no sense is as it is at first.
    pub fn recall(host: &dyn Host) -> Self {
        let read = |file: &dyn tables::File| serde_json::from_reader(file.open().ok()?.take(4096)).ok();
        let kept: Value = host.preferences().and_then(|file| read(&*file)).unwrap_or_default();
        Self {
            is_light: kept["theme"] == "light",
            scale: kept["scale"].as_u64().filter(|scale| SCALES.contains(scale)).unwrap_or(100),
            full_screen: kept["full_screen"] == true,
            are_prompts_over: kept["prompts_over"] == true,
        }
    }

    /// How many times its usual size everything is to be drawn.
    pub fn zoom(self) -> f32 {
        self.scale as f32 / 100.0
    }

    /// Obeys the keys, which work while typing too, and puts the theme in force.
    pub(super) fn begin_frame(&mut self, ctx: &Context, services: &mut Services) {
        let pressed = |held, key| ctx.input_mut(|input| input.consume_key(held, key));
        let mut new = *self;
        if pressed(Modifiers::COMMAND, Key::Plus) || pressed(Modifiers::COMMAND, Key::Equals) {
            new.scale = self.larger().unwrap_or(self.scale);
        } else if pressed(Modifiers::COMMAND, Key::Minus) {
            new.scale = self.smaller().unwrap_or(self.scale);
        } else if pressed(Modifiers::COMMAND, Key::Num0) {
            new.scale = 100;
        }
        new.full_screen ^= pressed(Modifiers::NONE, Key::F11);
        new.are_prompts_over |= services.are_prompts_over;
        services.are_prompts_over = new.are_prompts_over;
        if new.scale != self.scale {
            services.tell(format!("Size {}%", new.scale));
        }
        self.change_to(new, ctx, services);
        let theme = if self.is_light { &Theme::LIGHT } else { &Theme::DARK };
        if theme::colours() != theme {
            theme::switch_to(ctx, theme);
            // This frame's controls were handed the old colours already.
            ctx.request_discard("the theme has changed");
        }
    }

    /// The rows of a menu.
    pub(super) fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        let mut new = *self;
        ui.horizontal(|ui| {
            for (is_light, icon, name, tip) in [
                (false, icon::MOON, "Dark", "Light text on a dark ground"),
                (true, icon::SUN, "Light", "Dark text on a light ground, for a projector or a bright room"),
            ] {
                if widgets::toggle(ui, self.is_light == is_light, icon, name, tip).clicked() {
                    new.is_light = is_light;
                }
            }
        });
        ui.horizontal(|ui| {
            let mut offer = |ui: &mut Ui, scale: Option<u64>, icon, name, tip| {
                let button =
                    widgets::when(ui, scale.is_some(), |ui| widgets::icon_button(ui, icon, name, tip));
                new.scale = scale.filter(|_| button.clicked()).unwrap_or(new.scale);
            };
            widgets::muted(ui, "Size");
            offer(ui, self.smaller(), icon::MINUS, "Smaller text", "Draw everything smaller (Ctrl and -)");
            widgets::readout(ui, 48.0, format!("{}%", self.scale));
            offer(ui, self.larger(), icon::PLUS, "Larger text", "Draw everything larger (Ctrl and +)");
        });
        if self.scale > 100
            && theme::LEAST_ROOMS.iter().all(|&least| (ui.content_rect().size() / least).min_elem() < 1.04)
        {
            widgets::note(ui, "This window has no room for anything larger.");
        }
        let tip = "Fill the screen, or go back to a window (F11)";
        new.full_screen ^=
            widgets::toggle(ui, self.full_screen, icon::ARROWS_OUT, "Full screen", tip).clicked();
        self.change_to(new, ui, services);
    }

    fn larger(self) -> Option<u64> {
        SCALES.into_iter().find(|&scale| scale > self.scale)
    }

    fn smaller(self) -> Option<u64> {
        SCALES.into_iter().rfind(|&scale| scale < self.scale)
    }

    fn change_to(&mut self, new: Self, ctx: &Context, services: &mut Services) {
        if std::mem::replace(self, new) == new {
            return;
        }
        ctx.request_repaint();
        let theme = if new.is_light { "light" } else { "dark" };
        let kept = json!({"theme": theme, "scale": new.scale, "full_screen": new.full_screen, "prompts_over": new.are_prompts_over});
        if let Some(file) = services.host.preferences() {
            let written = file.write(format!("{kept}\n").as_bytes());
            services.report(written.map_err(|error| format!("This choice will not be remembered. {error}")));
        }
    }
}
