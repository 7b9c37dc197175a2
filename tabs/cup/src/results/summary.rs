//! One match in brief, for the results and the bracket.

use crate::parts::{self, left_of, right_of};
use crate::stage::{card_colour, figure};
use crate::watch::live;
use cup::report::{Deed, MatchReport};
use cup::{Cup, Finish};
use egui::{Align2, Rect, RichText, Ui, vec2};
use ui::theme;
use ui::widgets::{self, icon};
use worlds::cup::picture::Kit;

/// A match's score, scorers, cards, penalties and statistics.
pub fn ui(ui: &mut Ui, cup: &Cup, game: &MatchReport) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(&game.title).font(theme::regular(11.5)).color(theme::colours().muted));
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
        let time = match incident.deed {
            Deed::Penalty { in_shootout: true, .. } => "pens".to_owned(),
            _ => incident.clock.to_string(),
        };
        parts::text(
            painter,
            right_of(row, row.width() - 38.0),
            &time,
            theme::regular(11.0),
            theme::colours().muted,
            44.0,
        );
        match incident.deed {
            Deed::Booked(card) => {
                _ = painter.rect_filled(Rect::from_center_size(mark, vec2(8.0, 12.0)), 1.5, card_colour(card))
            }
            Deed::Goal | Deed::Penalty { finish: Finish::Goal, .. } => figure::ball(painter, mark, 6.0, 0.0),
            Deed::Penalty { .. } => {
                _ = painter.text(
                    mark,
                    Align2::CENTER_CENTER,
                    icon::X,
                    theme::bold(12.0),
                    theme::colours().danger,
                )
            }
        }
        let (aside, colour) = match incident.deed {
            Deed::Goal => (String::new(), theme::colours().text),
            Deed::Penalty { in_shootout: true, .. } => (String::new(), theme::colours().muted),
            Deed::Penalty { finish: Finish::Goal, .. } => (" (penalty)".to_owned(), theme::colours().text),
            Deed::Penalty { .. } => (format!(" ({})", incident.deed), theme::colours().muted),
            Deed::Booked(card) if card.sends_off() => (" (off)".to_owned(), theme::colours().danger),
            Deed::Booked(_) => (String::new(), theme::colours().muted),
        };
        let name = incident.player.clone() + &aside;
        parts::text(painter, left_of(row, 62.0), &name, theme::regular(12.5), colour, row.width() - 82.0);
        figure::shirt(painter, right_of(row, 8.0).0, 14.0, Kit::of(cup, game.teams[incident.side]));
    }
    ui.add_space(6.0);
    live::figures(ui, cup, game.teams, &game.statistics);
}
