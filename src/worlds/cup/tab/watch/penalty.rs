//! The goal mouth with the user's part in it, for the cup and for practice alike.

use super::scoreboard;
use crate::worlds::cup::tab::stage::Cast;
use crate::worlds::cup::tab::stage::goal_mouth::{GoalMouth, Penalty};
use cup::{Direction, Duel, Event, Match, Moment, Side};
use egui::{Align2, Key, Rect, Sense, Ui, vec2};
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// Acts out the penalty of `moment`.
pub fn replay(ui: &Ui, stage: Rect, cast: &Cast<'_>, moment: &Moment, progress: f32) {
    if let Event::Penalty(kick) = moment.event {
        let penalty = Penalty {
            side: kick.side,
            taker: kick.taker,
            line_ups: moment.line_ups,
            kick: Some((kick, progress)),
        };
        GoalMouth::fitting(stage).paint(&ui.painter_at(stage), cast, &penalty);
        scoreboard::headline(&ui.painter_at(stage), stage, 0.92, &moment.event, progress);
    }
}

/// "Your kick: ..." or "Your save: ...".
pub fn prompt(cast: &Cast<'_>, duel: Duel, users_side: Side) -> String {
    let taker = cast.teams[duel.side].player_name(duel.taker);
    let keeper = cast.teams[duel.side.other()].player_name(duel.keeper);
    match duel.side == users_side {
        true => format!("Your kick: {taker} against {keeper}."),
        false => format!("Your save: {keeper} against {taker}."),
    }
}

/// Shows the waiting penalty, and returns the user's direction once they pick one.
/// `earlier` is the one that they picked before rewinding.
pub fn ask(
    ui: &mut Ui,
    stage: Rect,
    cast: &Cast<'_>,
    game: &Match,
    users_side: Side,
    earlier: Option<Direction>,
) -> Option<Direction> {
    let (duel, mouth, painter) = (game.duel()?, GoalMouth::fitting(stage), ui.painter_at(stage));
    let line_ups = game.squads.map(|squad| squad.line_up);
    mouth.paint(&painter, cast, &Penalty { side: duel.side, taker: duel.taker, line_ups, kick: None });

    let (verb, mark) =
        if duel.side == users_side { ("Shoot", icon::CROSSHAIR) } else { ("Dive", icon::HAND) };
    let shortcuts = [('A', Key::ArrowLeft), ('S', Key::ArrowUp), ('D', Key::ArrowRight)];
    let mut picked = None;
    for (&direction, (letter, arrow)) in Direction::ALL.iter().zip(shortcuts) {
        let (third, name) = (mouth.third(direction).shrink(7.0), format!("{verb} {direction}"));
        let response = ui.interact(third, ui.id().with(direction.word()), Sense::click());
        let lit = response.hovered() || response.has_focus();
        let colour = if lit { theme::colours().accent } else { theme::colours().over_art };
        painter.rect(
            third,
            8,
            colour.gamma_multiply(if lit { 0.2 } else { 0.04 }),
            (1.5, colour.gamma_multiply(0.6)),
            egui::StrokeKind::Inside,
        );
        if lit || direction != Direction::Centre {
            painter.text(
                third.center() + vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                mark,
                theme::regular(38.0),
                colour.gamma_multiply(0.85),
            );
        }
        let again = if earlier == Some(direction) { ", as before" } else { "" };
        let label = painter.layout_no_wrap(format!("{name}{again}  ({letter})"), theme::bold(12.5), colour);
        let tag = Align2::CENTER_TOP
            .anchor_size(third.center_top() + vec2(0.0, 4.0), label.size() + vec2(16.0, 4.0));
        painter.rect_filled(tag, 9, theme::colours().backdrop.gamma_multiply(0.9));
        painter.galley(tag.min + vec2(8.0, 2.0), label, colour);

        let response = widgets::named(response, &name, "The computer chooses without seeing this");
        let clicked = response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
        if clicked || keys::typed(ui.ctx(), letter) || keys::pressed(ui.ctx(), arrow) {
            picked = Some(direction);
        }
    }
    picked
}
