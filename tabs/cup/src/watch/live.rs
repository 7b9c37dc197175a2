//! The side panel during a match: its statistics, and the commentary with the latest first.

use crate::parts::{self, left_of, right_of};
use crate::showing::Showing;
use crate::stage::{card_colour, figure};
use cup::statistics::{self, MatchStatistics};
use cup::{Cup, Event, Foul, Moment, Side, TeamId, commentary};
use egui::{Align2, Rect, Ui, vec2};
use ui::{theme, widgets};
use worlds::cup::picture::Kit;

pub fn ui(ui: &mut Ui, showing: &Showing) {
    let (cup, seen) = (&*showing.cup, showing.seen());
    let Some(first) = seen.first() else { return };
    figures(ui, cup, first.teams, &statistics::of_match(seen));
    ui.add_space(6.0);
    widgets::section(ui, "Commentary");
    ui.add_space(2.0);
    seen.iter().rev().for_each(|moment| remark(ui, cup, moment));
}

/// A match's statistics, under the names of its teams.
pub fn figures(ui: &mut Ui, cup: &Cup, teams: [TeamId; 2], statistics: &MatchStatistics) {
    let (heading, kits) = (parts::strip(ui, 22.0), Kit::for_match(cup, teams));
    let names = teams.map(|team| &cup.team(team).name);
    for (side, anchor) in [(Side::Home, left_of as fn(Rect, f32) -> _), (Side::Away, right_of)] {
        figure::shirt(ui.painter(), anchor(heading, 9.0).0, 17.0, kits[side]);
        let (font, room) = (theme::bold(13.0), heading.width() / 2.0 - 28.0);
        parts::text(ui.painter(), anchor(heading, 24.0), names[side], font, theme::colours().text, room);
    }
    parts::describe(ui, heading, &format!("Statistics {} to {}", names[Side::Home], names[Side::Away]));
    ui.spacing_mut().item_spacing.y = 2.0;
    statistics.iter().for_each(|&(label, values)| comparison(ui, label, values));
}

/// Two figures, with bars that grow outwards from the label between them.
fn comparison(ui: &mut Ui, label: &str, values: [u32; 2]) {
    let (rect, sum) = (parts::strip(ui, 17.0), (values[0] + values[1]).max(1) as f32);
    parts::describe(ui, rect, &format!("{label} {} to {}", values[0], values[1]));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let painter = ui.painter();
    parts::text(
        painter,
        (rect.center(), Align2::CENTER_CENTER),
        label,
        theme::regular(11.5),
        theme::colours().muted,
        84.0,
    );
    for (side, anchor, outwards) in
        [(Side::Home, left_of(rect, 0.0), -1.0), (Side::Away, right_of(rect, 0.0), 1.0)]
    {
        parts::text(
            painter,
            anchor,
            &values[side].to_string(),
            theme::bold(12.5),
            theme::colours().text,
            30.0,
        );
        let bar = |share: f32| {
            let length = share * (rect.width() / 2.0 - 70.0);
            Rect::from_two_pos(
                rect.center() + vec2(44.0 * outwards, -2.5),
                rect.center() + vec2((44.0 + length) * outwards, 2.5),
            )
        };
        painter.rect_filled(bar(1.0), 2, theme::colours().backdrop);
        let fill = if values[side] > values[side.other()] {
            theme::colours().mark
        } else {
            theme::colours().muted.gamma_multiply(0.6)
        };
        painter.rect_filled(bar(values[side] as f32 / sum), 2, fill);
    }
}

fn remark(ui: &mut Ui, cup: &Cup, moment: &Moment) {
    const MARGIN: f32 = 46.0;
    let (font, colour) = match moment.event {
        event if event.scorer().is_some() => (theme::bold(12.5), theme::colours().accent),
        event if commentary::is_highlight(&event) => (theme::regular(12.5), theme::colours().text),
        _ => (theme::regular(12.5), theme::colours().muted),
    };
    let words = commentary::describe(cup, moment);
    let galley = ui.painter().layout(words.clone(), font, colour, ui.available_width() - MARGIN);
    let rect = parts::strip(ui, galley.size().y + 4.0);
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        painter.text(
            rect.min + vec2(MARGIN - 9.0, 1.0),
            Align2::RIGHT_TOP,
            moment.clock,
            theme::bold(11.0),
            theme::colours().muted,
        );
        painter.galley(rect.min + vec2(MARGIN, 0.0), galley, colour);
        if let Event::Foul(Foul { card: Some(card), .. }) = moment.event {
            painter.rect_filled(
                Rect::from_min_size(rect.min + vec2(MARGIN - 18.0, 19.0), vec2(9.0, 12.0)),
                1.5,
                card_colour(card),
            );
        }
        parts::describe(ui, rect, &words);
    }
}
