//! One piece of kept work, as a row with its picture.

use super::card::Cards;
use crate::shell::keeping::Role;
use egui::{Align2, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use engine::words::counted;
use std::time::Duration;
use tab::TabLabel;
use ui::keeper::Entry;
use ui::theme;
use ui::widgets::{self, icon};

pub const HEIGHT: f32 = 76.0;
const PICTURE: egui::Vec2 = vec2(96.0, 64.0);
const MARGIN: f32 = 6.0;

/// Until its card is known, a spinner stands in for the picture. With a `tip` it is a button, even then.
pub fn show(ui: &mut Ui, entry: &Entry, tab: TabLabel, cards: &Cards, tip: Option<&str>) -> Response {
    let (colours, card) = (theme::colours(), cards.of(entry));
    let sense = if tip.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), sense);
    let is_lit = tip.is_some() && response.hovered();
    widgets::highlight(ui, &response, 8, if is_lit { colours.hovered } else { colours.raised });
    let frame = Rect::from_min_size(rect.min + vec2(MARGIN, MARGIN), PICTURE);
    ui.painter().rect_filled(frame, 5, colours.backdrop);
    let lines = match card {
        Some(Ok(card)) => {
            if let Some(picture) = &card.picture {
                let size = picture.size_vec2() * (PICTURE / picture.size_vec2()).min_elem();
                egui::Image::new(picture)
                    .corner_radius(4)
                    .paint_at(ui, Rect::from_center_size(frame.center(), size));
            } else {
                let mark = match cards.role_of(entry) {
                    Role::Teacher => icon::KEY,
                    Role::Student if card.role == Role::Student => icon::STUDENT,
                    _ => tab.icon,
                };
                ui.painter().text(
                    frame.center(),
                    Align2::CENTER_CENTER,
                    mark,
                    theme::regular(28.0),
                    colours.muted,
                );
            }
            card.lines.iter().zip([colours.text, colours.muted]).collect()
        }
        Some(Err(sentence)) => vec![(sentence, colours.danger)],
        None => {
            egui::Spinner::new().paint_at(ui, Rect::from_center_size(frame.center(), vec2(20.0, 20.0)));
            Vec::new()
        }
    };
    let heading = card.and_then(|card| card.as_ref().ok()?.heading.as_deref());
    let title = format!("{}, {} ago", heading.unwrap_or(tab.name), rounded_down(entry.age));
    let (mut corner, width) = (frame.right_top() + vec2(12.0, 2.0), rect.right() - frame.right() - 24.0);
    let heading = widgets::one_line(ui.painter(), title.clone(), theme::bold(14.0), colours.text, width);
    ui.painter().galley(corner, heading, colours.text);
    for (place, &(text, colour)) in lines.iter().enumerate() {
        corner.y += 20.5;
        let line = widgets::one_line(ui.painter(), text.clone(), theme::regular(13.0), colour, width);
        // It is only painted, so that a click on it is a click on the row.
        let label =
            ui.interact(line.rect.translate(corner.to_vec2()), response.id.with(place), Sense::hover());
        label.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
        ui.painter().galley(corner, line, colour);
    }
    let Some(tip) = tip else {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &title));
        return response;
    };
    widgets::named(response, &title, tip)
}

/// "5 minutes".
pub fn rounded_down(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds);
    unit.map_or("moments".to_owned(), |(seconds, name)| counted(age.as_secs() / seconds, name))
}
