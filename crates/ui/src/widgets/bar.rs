//! The parts of a bar that reflows: groups that wrap whole, and what is one click away.

use super::{icon, named};
use crate::theme;
use egui::{Align, Layout, Popup, PopupCloseBehavior, Response, Ui, vec2};

/// Between groups, with a line down the middle.
const GAP: f32 = 10.0;

/// Whether the window is so narrow that buttons with a well-known icon should drop their words.
pub fn is_cramped(ui: &Ui) -> bool {
    ui.content_rect().width() < 900.0 && theme::room() != theme::Room::Tablet
}

/// Controls that stay together in a wrapping row, with a line between them and those before.
pub fn group<T>(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let id = ui.id().with((name, "group"));
    // A row must know a group's width before laying it out, so it goes by the last frame's.
    let known = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0);
    if !is_row_empty(ui) {
        if GAP + known > ui.available_size_before_wrap().x {
            ui.end_row();
        } else {
            let (x, top) =
                (ui.cursor().left() + (GAP - ui.spacing().item_spacing.x) / 2.0, ui.cursor().top());
            ui.painter().vline(
                x,
                top + 3.0..=top + theme::control_height() - 3.0,
                (1.0, theme::colours().hovered),
            );
            ui.add_space(GAP);
        }
    }
    let room = vec2(ui.available_size_before_wrap().x, theme::control_height());
    let row = egui::UiBuilder::new().id(id).max_rect(egui::Rect::from_min_size(ui.cursor().min, room));
    let mut inside = ui.new_child(row.layout(Layout::left_to_right(Align::Center)));
    inside.spacing_mut().item_spacing.x = 4.0;
    let (result, width) = (add(&mut inside), inside.min_rect().width());
    ui.allocate_space(vec2(width.min(room.x), room.y));
    if (width - known).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, width));
        ui.request_repaint();
    }
    result
}

/// Whether nothing is in a wrapping row yet.
pub fn is_row_empty(ui: &Ui) -> bool {
    ui.cursor().left() <= ui.max_rect().left() + 0.5
}

/// One control stretched to `width`, so that its neighbours stay put when its words change.
pub fn fixed<T>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> T) -> T {
    let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
    let stretched = ui.allocate_ui_with_layout(vec2(width, theme::control_height()), layout, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui)
    });
    stretched.inner
}

/// A button that says that it opens something. Give it to [`pop_up`].
pub fn menu_button(ui: &mut Ui, text: impl Into<egui::RichText>, name: &str, tip: &str) -> Response {
    let caret = egui::RichText::new(icon::CARET_UP).font(theme::regular(10.0)).color(theme::colours().muted);
    named(ui.add(egui::Button::new((text.into(), caret))), name, tip)
}

/// A card that `button` opens. It stays until Esc or a click outside it.
pub fn pop_up<T>(button: &Response, add: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let popup =
        Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let popup = popup.align(egui::RectAlign::TOP_START).gap(6.0).width(280.0);
    popup.show(Box::new(add) as super::Contents<T>).map(|shown| shown.inner)
}

/// A box to tick, with its label.
pub fn switch(ui: &mut Ui, on: &mut bool, name: &str, tip: &str) -> Response {
    let before = ui.visuals().widgets.clone();
    let looks = &mut ui.visuals_mut().widgets;
    (looks.inactive.bg_fill, looks.inactive.bg_stroke) =
        (theme::colours().backdrop, (1.0, theme::colours().edge).into());
    [&mut looks.inactive, &mut looks.hovered, &mut looks.active]
        .into_iter()
        .for_each(|look| look.corner_radius = 3.into());
    let response = ui.checkbox(on, name);
    ui.visuals_mut().widgets = before;
    named(response, name, tip)
}

/// A labelled menu, and what was chosen from it.
pub fn menu<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    now: T,
    choices: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let (choices, mut chosen): (Vec<_>, _) = (choices.into_iter().collect(), None);
    let shown =
        choices.iter().find(|(_, value)| *value == now).map_or("Choose", |(label, _)| label).to_owned();
    group(ui, name, |ui| {
        super::muted(ui, name);
        let menu =
            super::drop_down(ui, egui::ComboBox::from_id_salt(name).selected_text(shown).truncate(), |ui| {
                let clicked = choices
                    .into_iter()
                    .filter(|(label, value)| ui.selectable_label(*value == now, label).clicked());
                chosen = clicked.last().map(|(_, value)| value);
            });
        named(menu, name, "Choose from the list");
    });
    chosen
}

/// A button that drops its words where there is no room for them.
pub fn folding_button(ui: &mut Ui, has_room: bool, icon: &str, name: &str, tip: &str) -> Response {
    if has_room {
        super::button(ui, icon, name, tip)
    } else {
        super::icon_button(ui, icon, name, &format!("{name}: {tip}"))
    }
}
