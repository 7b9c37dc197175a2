//! Choosing a colour.

use crate::art;
use crate::viewer::TabContext;
use egui::{Popup, Sense, Ui, Vec2};
use engine::settings::{AUTO, Field, Settings, Value};
use engine::{Rgb, World};
use ui::theme;
use ui::widgets::{self, FIELD_WIDTH};

/// Twelve pictures to a row, if the window has room.
const MENU_WIDTH: f32 = 12.0 * 39.0;

/// Rows of buttons in a menu, which closes when `add` says that one was chosen.
pub fn grid(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> bool) {
    ui.set_width(MENU_WIDTH.min(ui.content_rect().width() - 48.0));
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    if ui.horizontal_wrapped(add).inner {
        ui.close();
    }
}

/// The row of the colour with this key: a swatch of the one in force that offers others, and a field for any.
pub fn colour_row(ui: &mut Ui, key: &str, own: Rgb, context: &mut TabContext) {
    let Ok(setting) = context.session.world().settings().setting(key) else { return };
    context.session.edit_setting(ui, &setting, |ui, value, entry, tip| {
        let mut chosen = None;
        let size = egui::vec2(
            ui.available_width() - FIELD_WIDTH - ui.spacing().item_spacing.x,
            theme::control_height(),
        );
        Popup::menu(&swatch(ui, own, size, "Choose a colour")).show(|ui| {
            grid(ui, |ui| {
                for colour in foodweb::colours_on_offer() {
                    if swatch(ui, colour, Vec2::splat(36.0), &format!("Colour {colour}")).clicked() {
                        chosen = Some(colour.to_value());
                    }
                }
                if widgets::button(ui, "", "Automatic", "The colour that goes with its picture").clicked() {
                    chosen = Some(Value::Choice(AUTO.to_owned()));
                }
                chosen.is_some()
            });
        });
        let typed = entry.show_setting(ui, &setting, value, tip);
        typed.or(chosen.map(Ok))
    });
}

fn swatch(ui: &mut Ui, colour: Rgb, size: Vec2, name: &str) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size.max(Vec2::splat(20.0)), Sense::click());
    art::tile(ui, &response, false);
    ui.painter().rect_filled(rect.shrink(5.0), 4, theme::colour(colour));
    widgets::named(response, name, name)
}
