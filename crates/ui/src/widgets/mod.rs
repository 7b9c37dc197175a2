//! The controls that every panel is made of. Each has a tooltip, and a name by which tests
//! and assistive tools know it.

mod bar;
mod dialog;
mod entry;
mod preview;
mod scroll;
mod setting;
mod text;

pub use crate::theme::icon;
pub use bar::{fixed, folding_button, group, is_cramped, is_row_empty, menu, menu_button, pop_up, switch};
pub use dialog::{dialog, stack_dialog};
pub use entry::{Entry, text_field, was_entered};
pub use preview::{Verdict, column_picker, file_preview, question, sheet_picker};
pub use scroll::{drop_down, scrolled, scrolling};
pub use setting::{
    FIELD_WIDTH, edit_value, label_width, options, presets, rail, row_label, row_label_with_unit,
    setting_label, setting_tip, slider, slim,
};
pub use text::{
    announce, bar_label, error, float_error, muted, note, one_line, readout, section, small_print,
};

use super::{keys, theme};
use egui::{Align2, Button, Rect, Response, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};

/// Gives a control its name and its tooltip, which shows while it is disabled or has the focus too.
pub fn named(response: Response, name: &str, tip: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    if is_tabbed_to(&response) {
        // `show_tooltip_text` would take the ID of the menu that the control may have open.
        egui::Tooltip::for_widget(&response).show(|ui| ui.label(tip));
    }
    response.on_hover_text(tip).on_disabled_hover_text(tip)
}

/// Whether a control has the focus while the user is at the keyboard, and so should explain itself.
pub fn is_tabbed_to(response: &Response) -> bool {
    response.has_focus() && !response.hovered() && keys::are_moving_the_focus(&response.ctx)
}

/// Keeps the arrow keys for the focused `control`; egui would move the focus with them.
pub fn hold_arrows(ctx: &egui::Context, control: egui::Id) {
    let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ctx.memory_mut(|memory| memory.set_focus_lock_filter(control, arrows));
}

/// Paints the ground of a control that has none at rest, with the outline that shows the focus.
pub fn highlight(ui: &Ui, control: &Response, radius: u8, ground: egui::Color32) {
    let outline = ui.style().interact(control).bg_stroke;
    ui.painter().rect(control.rect, radius, ground, outline, egui::StrokeKind::Inside);
}

/// What a panel, menu or dialog holds. It is boxed so that the code round it is not copied for each use.
type Contents<'a, T> = Box<dyn FnOnce(&mut Ui) -> T + 'a>;

/// An icon and a text, either of which may be empty.
pub fn caption(icon: &str, text: &str) -> String {
    [icon, text].join(if icon.is_empty() || text.is_empty() { "" } else { "  " })
}

pub fn button(ui: &mut Ui, icon: &str, text: &str, tip: &str) -> Response {
    named(ui.button(caption(icon, text)), text, tip)
}

/// The one action that a panel leads to.
pub fn primary_button(ui: &mut Ui, icon: &str, text: &str, tip: &str) -> Response {
    // It is gold in either theme.
    let theme::Theme { accent, on_accent, .. } = theme::Theme::DARK;
    let label = RichText::new(caption(icon, text)).font(theme::bold(13.5)).color(on_accent);
    let response = ui.add(Button::new(label).fill(accent));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6, (1.5, theme::colours().text), egui::StrokeKind::Outside);
    }
    named(response, text, tip)
}

/// A square button with only an icon, or a text of a character or two.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str, tip: &str) -> Response {
    icon_toggle(ui, false, icon, name, tip)
}

pub fn icon_toggle(ui: &mut Ui, on: bool, icon: &str, name: &str, tip: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 5.5);
    let response = lit(ui, icon.to_owned(), on);
    ui.spacing_mut().button_padding.x = padding;
    named(response, name, tip)
}

/// The side of a [`quiet_button`].
pub fn quiet_side() -> f32 {
    if theme::is_upright() { theme::control_height() } else { 20.0 }
}

/// A small icon with no ground, for the corner of a card.
pub fn quiet_button(ui: &mut Ui, on: bool, icon: &str, name: &str, tip: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(quiet_side()), Sense::click());
    if response.hovered() || response.has_focus() {
        highlight(ui, &response, 5, theme::colours().hovered);
    }
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon,
        theme::regular(8.0 + quiet_side() / 4.0),
        if on { theme::colours().accent } else { theme::colours().muted },
    );
    if on {
        underline(ui, rect);
    }
    named(response, name, tip)
}

/// A button that stays lit while `on`.
pub fn toggle(ui: &mut Ui, on: bool, icon: &str, text: &str, tip: &str) -> Response {
    named(lit(ui, caption(icon, text), on), text, tip)
}

fn lit(ui: &mut Ui, caption: String, on: bool) -> Response {
    let button = if on {
        Button::new(RichText::new(caption).color(theme::colours().accent)).fill(theme::colours().accent_dim)
    } else {
        Button::new(caption)
    };
    let response = ui.add(button.min_size(egui::Vec2::splat(theme::control_height())));
    if on {
        underline(ui, response.rect);
    }
    tell_lit(&response, on);
    response
}

/// Lets a screen reader know what the colour shows.
fn tell_lit(response: &Response, on: bool) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_toggled(on.into()));
}

/// Marks what is chosen by a shape, since in grey the accent is no brighter than plain text.
fn underline(ui: &Ui, control: Rect) {
    let line = control.shrink2(vec2(5.0, 0.0)).with_min_y(control.bottom() - 2.0);
    ui.painter().rect_filled(line, 1, theme::colours().accent);
}

/// A bar that shows how far some work has got, and Cancel. It breaks once that is pressed.
pub fn progress(ui: &mut Ui, doing: &str, share: Option<f32>) -> std::ops::ControlFlow<()> {
    let share = share.unwrap_or(0.0);
    let row = ui.horizontal(|ui| {
        let is_cancelled = button(ui, icon::X, "Cancel", "Stop, and leave the world as it is").clicked();
        let bar = egui::ProgressBar::new(share).fill(theme::colours().accent_dim).corner_radius(6);
        ui.add(
            bar.text(RichText::new(format!("{doing}… {:.0}%", 100.0 * share)).color(theme::colours().text)),
        );
        is_cancelled
    });
    ui.request_repaint_after(std::time::Duration::from_millis(50));
    if row.inner { std::ops::ControlFlow::Break(()) } else { std::ops::ControlFlow::Continue(()) }
}

/// Runs `add` with its controls disabled unless `enabled`.
pub fn when<T>(ui: &mut Ui, enabled: bool, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_enabled_ui(enabled, add).inner
}

/// A row of pages for a side panel, each an (icon, name, tooltip).
pub fn pages<P: Copy + PartialEq>(ui: &mut Ui, current: &mut P, pages: &[(P, &str, &str, &str)]) {
    let needed = |name: &str| {
        ui.painter().layout_no_wrap(name.to_owned(), theme::regular(10.5), egui::Color32::WHITE).size().x
    };
    let widths: Vec<f32> = pages.iter().map(|&(_, _, name, _)| needed(name)).collect();
    let spare = (ui.available_width() - widths.iter().sum::<f32>()) / pages.len() as f32;
    let (spare, overflows) =
        if theme::is_upright() { (spare.max(14.0), spare < 14.0) } else { (spare, false) };
    let height = if theme::is_upright() { 46.0 } else { 42.0 };
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (&(page, icon, name, tip), width) in pages.iter().zip(widths) {
            let (rect, response) = ui.allocate_exact_size(vec2(width + spare, height), Sense::click());
            let colour = if page == *current { theme::colours().accent } else { theme::colours().muted };
            if page == *current || response.hovered() || response.has_focus() {
                highlight(ui, &response, 7, theme::colours().raised);
            }
            ui.painter().text(
                rect.center_top() + vec2(0.0, 14.0),
                Align2::CENTER_CENTER,
                icon,
                theme::regular(16.0),
                colour,
            );
            ui.painter().text(
                rect.center_top() + vec2(0.0, 32.0),
                Align2::CENTER_CENTER,
                name,
                theme::regular(10.5),
                colour,
            );
            if page == *current {
                underline(ui, rect);
            }
            tell_lit(&response, page == *current);
            if named(response, name, tip).clicked() {
                *current = page;
            }
        }
    };
    match overflows {
        true => scrolled(ui, "pages", egui::ScrollArea::horizontal(), |area, ui| {
            area.show(ui, |ui| _ = ui.horizontal(row))
        }),
        false => _ = ui.horizontal(row),
    }
    ui.add_space(2.0);
}

/// The upright line between groups in a bar.
pub fn divider(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 20.0), Sense::hover());
    ui.painter().vline(rect.center().x, rect.y_range(), (1.0, theme::colours().hovered));
}

/// The rest of a row, filled from its right-hand end.
pub fn from_right<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner
}
