//! The Bracket page.

use super::parts::{self, left_of, right_of};
use super::results::{podium, summary};
use super::showing::Showing;
use super::stage::figure;
use cup::TieId;
use cup::report::MatchReport;
use egui::{Align2, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};
use ui::{theme, widgets};
use worlds::cup::picture::Kit;
use worlds::cup::picture::layout::{BOX, Layout, TieBox};

pub fn ui(ui: &mut Ui, showing: &Showing) {
    let cup = &*showing.cup;
    let (layout, room) = (Layout::of(cup), ui.available_size() - Vec2::splat(14.0));
    // Below this scale the names could not be read, so a large bracket scrolls instead.
    let scale = (room / Vec2::from(layout.size)).min_elem().clamp(0.8, 1.7);
    let size = Vec2::from(layout.size) * scale;
    let draw = |ui: &mut Ui| {
        let (canvas, _) = ui.allocate_exact_size(size.max(room), Sense::hover());
        let corner = canvas.center() - size / 2.0;
        let place = |at: [f32; 2]| -> Pos2 { corner + Vec2::from(at) * scale };
        let painter = ui.painter().clone();
        for (at, name) in &layout.headings {
            painter.text(
                place(*at),
                Align2::CENTER_CENTER,
                name.to_uppercase(),
                theme::bold((10.0 * scale).round().max(10.0)),
                theme::colours().muted,
            );
        }
        for tie in &layout.boxes {
            let colour = if tie.slots.iter().any(|slot| slot.won) {
                theme::colours().muted
            } else {
                theme::colours().hovered
            };
            painter.line(tie.link.iter().map(|&at| place(at)).collect(), Stroke::new(1.5, colour));
        }
        let trophy = Align2::CENTER_BOTTOM.anchor_size(place(layout.trophy), Vec2::splat(68.0 * scale));
        podium::paint_trophy(&painter, trophy);
        if let Some(champion) = cup.bracket().champion() {
            let under = (place(layout.trophy) + vec2(0.0, (BOX[1] + 30.0) * scale), Align2::CENTER_CENTER);
            parts::text(
                &painter,
                under,
                &cup.team(champion).name,
                theme::bold((17.0 * scale).round()),
                theme::colours().accent,
                BOX[0] * scale,
            );
        }
        for tie in &layout.boxes {
            let rect = Rect::from_center_size(place(tie.centre), Vec2::from(BOX) * scale);
            tie_box(ui, rect, showing, tie, scale);
            if cup.bracket().current() == Some(tie.id) && is_new(ui, tie.id) {
                ui.scroll_to_rect(rect, Some(egui::Align::Center));
            }
        }
    };
    widgets::scrolled(ui, "bracket", egui::ScrollArea::both().auto_shrink(false), |area, ui| {
        area.show(ui, draw)
    });
}

/// True once for each match, so that the view follows play but the user can scroll away.
fn is_new(ui: &Ui, tie: TieId) -> bool {
    ui.data_mut(|data| data.get_temp_mut_or(ui.id().with("followed"), None).replace(tie)) != Some(tie)
}

fn tie_box(ui: &mut Ui, rect: Rect, showing: &Showing, tie: &TieBox, scale: f32) {
    let cup = &*showing.cup;
    let is_on = cup.bracket().current() == Some(tie.id) && !cup.is_over();
    let (painter, size) = (ui.painter(), (12.5 * scale).round().max(11.0));
    let outline = if is_on {
        Stroke::new(1.5, theme::colours().accent)
    } else {
        Stroke::new(1.0, theme::colours().line)
    };
    painter.rect(rect, 6.0 * scale, theme::colours().raised, outline, egui::StrokeKind::Inside);
    let (upper, lower) = rect.shrink(2.0 * scale).split_top_bottom_at_fraction(0.5);
    let mut words = cup.bracket().title(tie.id) + ":";
    for (slot, row) in tie.slots.iter().zip([upper, lower]) {
        let Some(team) = slot.team else {
            parts::text(
                painter,
                left_of(row, 24.0 * scale),
                "…",
                theme::regular(size),
                theme::colours().muted,
                40.0,
            );
            continue;
        };
        let font = if slot.won { theme::bold(size) } else { theme::regular(size) };
        let colour = match showing.own_team == Some(team) {
            true => theme::colours().accent,
            false if slot.lost => theme::colours().muted,
            false => theme::colours().text,
        };
        figure::shirt(painter, left_of(row, 12.0 * scale).0, 15.0 * scale, Kit::of(cup, team));
        let score =
            parts::text(painter, right_of(row, 5.0 * scale), &slot.score, font.clone(), colour, row.width());
        parts::text(
            painter,
            left_of(row, 24.0 * scale),
            &cup.team(team).name,
            font,
            colour,
            row.width() - score.width() - 32.0 * scale,
        );
        words += &format!(" {} {}", cup.team(team).name, slot.score);
    }
    let response = parts::describe(ui, rect, &words);
    if let Some(game) = &cup.bracket().ties()[tie.id.0].game {
        response.on_hover_ui(|ui| {
            ui.set_width(280.0);
            summary::ui(ui, cup, &MatchReport::new(cup, tie.id, game));
        });
    }
}
