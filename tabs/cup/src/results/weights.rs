//! The scene in which the hidden weights are turned over, one team after another.

use super::scenes::{self, Ending, SECONDS};
use crate::parts::{self, left_of, right_of};
use crate::stage::stadium::Mood;
use crate::stage::{figure, is_low};
use cup::{Cup, TeamId, Weight};
use egui::emath::{easing, remap_clamp};
use egui::{Align2, Rect, Ui, lerp, vec2};
use engine::number::rounded;
use ui::theme;
use worlds::cup::picture::Kit;

/// How long one weight takes to turn over and move its bar.
const TURN: f32 = 0.9;
/// The teams after so many are turned over together.
const MOST_TURNS: usize = 8;

impl Ending<'_> {
    pub fn weights(&self, ui: &mut Ui) {
        let (cup, own, is_low) = (self.cup, self.cup.choices().team, is_low(self.stage));
        self.paint_stadium(ui, self.report.champion, Mood::Expectant);
        let mut teams: Vec<TeamId> = self.report.ranking.rows.iter().filter_map(|row| row[1].team).collect();
        teams.sort_by_key(|&team| Some(team) != own);
        let most = teams.iter().flat_map(|&team| performances(cup, team)).fold(1.0, f64::max);
        let pause = (SECONDS - TURN) / teams.len().min(MOST_TURNS) as f32;
        scenes::centred(ui, self.stage, 660.0, "weights", |ui| {
            parts::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let title = theme::bold(if is_low { 16.0 } else { 26.0 });
                scenes::line(ui, &self.report.weights.title, title, theme::colours().accent);
                let meaning = format!(
                    "All along, each team's {} was multiplied by this. The bar is its performance.",
                    cup.factor()
                );
                scenes::line(ui, &meaning, theme::regular(13.0), theme::colours().muted);
                for (place, &team) in teams.iter().enumerate() {
                    let start = pause * (place.min(MOST_TURNS - 1) as f32 + 0.7);
                    let turned = remap_clamp(self.age, start..=start + TURN, 0.0..=1.0);
                    let rect = parts::strip(ui, if is_low || teams.len() > MOST_TURNS { 26.0 } else { 44.0 });
                    row(ui, rect, cup, team, turned, most);
                }
            });
        });
    }
}

/// Before weighting and after.
fn performances(cup: &Cup, team: TeamId) -> [f64; 2] {
    [cup.form(team).performance(), cup.known_form(team).performance()]
}

/// `turned` goes from 0, face down, to 1; a bar of full length stands for a performance of `most`.
fn row(ui: &mut Ui, rect: Rect, cup: &Cup, team: TeamId, turned: f32, most: f64) {
    let (colours, name, [before, after]) = (theme::colours(), &cup.team(team).name, performances(cup, team));
    let weight = cup.weight(team).unwrap_or(Weight::NONE);
    let (is_face_up, is_own) = (turned > 0.2, cup.choices().team == Some(team));
    let figure = if is_face_up { format!("× {:.2}", weight.value()) } else { "?".to_owned() };
    let change = match is_face_up {
        true => format!("{before} → {}", rounded(after, 2)),
        false => before.to_string(),
    };
    parts::describe(ui, rect, &format!("{name} weight {figure}, performance {change}"));
    let painter = ui.painter();
    if is_own {
        painter.rect_filled(rect, 6, colours.accent_dim);
    }
    let (who, rest) = rect.split_left_right_at_fraction(0.3);
    figure::shirt(painter, left_of(who, 18.0).0, 0.62 * rect.height(), Kit::of(cup, team));
    let label = if is_own { format!("{name} (you)") } else { name.clone() };
    parts::text(painter, left_of(who, 38.0), &label, theme::bold(14.5), colours.text, who.width() - 40.0);

    let tone = if weight < Weight::NONE { colours.danger } else { colours.success };
    let flip = (remap_clamp(turned, 0.0..=0.4, -1.0..=1.0)).abs();
    let card =
        Rect::from_center_size(left_of(rest, 38.0).0, vec2(68.0 * flip, (rect.height() - 4.0).min(30.0)));
    painter.rect_filled(card, 6, if is_face_up { colours.backdrop } else { colours.accent });
    let ink = if is_face_up { tone } else { colours.on_accent };
    painter.with_clip_rect(card).text(card.center(), Align2::CENTER_CENTER, figure, theme::bold(15.0), ink);

    let now = lerp(before..=after, f64::from(easing::cubic_out(remap_clamp(turned, 0.3..=1.0, 0.0..=1.0))));
    let track = Rect::from_x_y_ranges(
        rest.left() + 84.0..=rest.right() - 100.0,
        rect.center().y - 5.0..=rect.center().y + 5.0,
    );
    let along = |performance: f64| lerp(track.x_range(), (performance / most).max(0.0) as f32);
    painter.rect_filled(track, 3, colours.backdrop);
    painter.rect_filled(track.with_max_x(along(now.max(before))), 3, tone);
    painter.rect_filled(track.with_max_x(along(now.min(before))), 3, colours.muted);
    parts::text(painter, right_of(rect, 8.0), &change, theme::regular(13.5), colours.text, 92.0);
}
