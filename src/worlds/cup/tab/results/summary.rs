//! One match in brief, for the results and the bracket.

use crate::worlds::cup::picture::Kit;
use crate::worlds::cup::tab::parts::{self, left_of, right_of};
use crate::worlds::cup::tab::stage::{card_colour, figure};
use cup::Cup;
use cup::report::{Deed, MatchReport};
use egui::{Rect, RichText, Ui, vec2};
use ui::{theme, widgets};

/// A match's score, scorers and cards.
pub fn ui(ui: &mut Ui, cup: &Cup, game: &MatchReport) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(&game.title).size(11.5).color(theme::colours().muted));
    ui.add(egui::Label::new(RichText::new(&game.score).font(theme::bold(14.5))).wrap());
    game.note.iter().for_each(|note| widgets::note(ui, note));
    ui.add_space(3.0);
    for incident in &game.incidents {
        let (row, team) = (parts::strip(ui, 18.0), &game.names[incident.side]);
        let words = format!("{} {} {} ({team})", incident.clock, incident.deed, incident.player);
        parts::describe(ui, row, &words).on_hover_text(words);
        if !ui.is_rect_visible(row) {
            continue;
        }
        let (painter, mark) = (ui.painter(), row.left_center() + vec2(50.0, 0.0));
        parts::text(
            painter,
            right_of(row, row.width() - 38.0),
            &incident.clock.to_string(),
            theme::regular(11.0),
            theme::colours().muted,
            44.0,
        );
        match incident.deed {
            Deed::Booked(card) => {
                _ = painter.rect_filled(Rect::from_center_size(mark, vec2(8.0, 12.0)), 1.5, card_colour(card))
            }
            Deed::Goal | Deed::PenaltyGoal => figure::ball(painter, mark, 6.0, 0.0),
        }
        let (name, colour) = match incident.deed {
            Deed::Goal => (incident.player.clone(), theme::colours().text),
            Deed::PenaltyGoal => (format!("{} (pen)", incident.player), theme::colours().text),
            Deed::Booked(card) if card.sends_off() => {
                (format!("{} (off)", incident.player), theme::colours().danger)
            }
            Deed::Booked(_) => (incident.player.clone(), theme::colours().muted),
        };
        parts::text(painter, left_of(row, 62.0), &name, theme::regular(12.5), colour, row.width() - 82.0);
        figure::shirt(painter, right_of(row, 8.0).0, 14.0, Kit::of(cup, game.teams[incident.side]));
    }
}
