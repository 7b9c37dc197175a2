//! The goal mouth with the user's part in it, for the cup and for practice alike.

use super::scoreboard;
use crate::stage::goal_mouth::{GoalMouth, Penalty};
use crate::stage::{Cast, is_low};
use cup::{Direction, Duel, Event, Match, Moment, Side};
use egui::{Align2, Key, Painter, Rect, Sense, Ui, vec2};
use engine::words::capitalised;
use std::time::Duration;
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// A waiting scene is drawn this often: enough for a crowd, and cheap without a graphics card.
const WAITING_FRAME: Duration = Duration::from_millis(40);

/// The goal mouth, with the clock by which its crowd and weather move while the user decides.
#[derive(Default)]
pub struct PenaltyView {
    waited: f32,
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

impl PenaltyView {
    /// Keeps the crowd and the weather moving, for this frame and the next.
    pub fn let_time_pass(&mut self, ui: &Ui) {
        self.waited += ui.input(|input| input.unstable_dt).min(0.1);
        ui.ctx().request_repaint_after(WAITING_FRAME);
    }

    /// Acts out the penalty of `moment`.
    pub fn replay(&self, ui: &Ui, stage: Rect, cast: &Cast<'_>, moment: &Moment, progress: f32) {
        if let Event::Penalty(kick) = moment.event {
            let penalty = Penalty {
                side: kick.side,
                taker: kick.taker,
                line_ups: moment.line_ups,
                kick: Some((kick, progress)),
                waited: self.waited,
            };
            GoalMouth::fitting(stage).paint(&ui.painter_at(stage), cast, &penalty);
            scoreboard::headline(&ui.painter_at(stage), stage, 0.9, &moment.event, progress);
        }
    }

    /// Shows the waiting penalty, and returns the user's direction once they pick one.
    /// `earlier` is the one that they picked before rewinding.
    pub fn ask(
        &self,
        ui: &mut Ui,
        stage: Rect,
        cast: &Cast<'_>,
        game: &Match,
        users_side: Side,
        earlier: Option<Direction>,
    ) -> Option<Direction> {
        let (duel, mouth, painter) = (game.duel()?, GoalMouth::fitting(stage), ui.painter_at(stage));
        let line_ups = game.squads.map(|squad| squad.line_up);
        mouth.paint(
            &painter,
            cast,
            &Penalty { side: duel.side, taker: duel.taker, line_ups, kick: None, waited: self.waited },
        );
        cue(&painter, stage, duel.side == users_side);

        let (verb, mark) =
            if duel.side == users_side { ("Shoot", icon::CROSSHAIR) } else { ("Dive", icon::HAND) };
        let shortcuts = [('A', Key::ArrowLeft), ('S', Key::ArrowUp), ('D', Key::ArrowRight)];
        let mut picked = None;
        for (&direction, (letter, arrow)) in Direction::ALL.iter().zip(shortcuts) {
            let (third, name) = (
                mouth.third(direction).shrink(if is_low(stage) { 3.0 } else { 7.0 }),
                format!("{verb} {direction}"),
            );
            let response = ui.interact(third, ui.id().with(direction.word()), Sense::click());
            let lit = response.hovered() || response.has_focus();
            let colour = theme::colours().over_art;
            painter.rect(
                third,
                8,
                colour.gamma_multiply(if lit { 0.2 } else { 0.04 }),
                (1.5, colour.gamma_multiply(0.6)),
                egui::StrokeKind::Inside,
            );
            if lit || direction != Direction::Centre {
                painter.text(
                    third.center() + vec2(0.0, 10.0),
                    Align2::CENTER_CENTER,
                    mark,
                    theme::regular((0.4 * third.height()).round().clamp(10.0, 38.0)),
                    colour.gamma_multiply(0.85),
                );
            }
            let again = if earlier == Some(direction) { ", as before" } else { "" };
            let (ink, ground) = match lit {
                true => (theme::colours().on_accent, theme::colours().accent),
                false => (theme::colours().text, theme::colours().backdrop.gamma_multiply(0.9)),
            };
            let words = match third.width() < 130.0 {
                true => format!("{}  {letter}", capitalised(direction.word())),
                false => format!("{name}{again}  ({letter})"),
            };
            let label = painter.layout_no_wrap(words, theme::bold(12.5), ink);
            let tag = Align2::CENTER_TOP
                .anchor_size(third.center_top() + vec2(0.0, 4.0), label.size() + vec2(16.0, 4.0));
            painter.rect_filled(tag, 9, ground);
            painter.galley(tag.min + vec2(8.0, 2.0), label, ink);

            let response = widgets::named(response, &name, "The computer chooses without seeing this");
            let clicked = response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
            if clicked || keys::typed(ui.ctx(), letter) || keys::pressed(ui.ctx(), arrow) {
                picked = Some(direction);
            }
        }
        picked
    }
}

/// Says, where the eye falls, that the game waits for the user and for what.
fn cue(painter: &Painter, stage: Rect, is_kick: bool) {
    let words =
        if is_kick { "Your kick! Pick where to shoot" } else { "You are in goal! Pick where to dive" };
    let (size, align) =
        if is_low(stage) { (13.0, Align2::RIGHT_BOTTOM) } else { (20.0, Align2::CENTER_BOTTOM) };
    let galley = painter.layout_no_wrap(words.to_owned(), theme::bold(size), theme::colours().on_accent);
    let band = align.align_size_within_rect(galley.size() + vec2(1.6, 0.5) * size, stage.shrink(0.6 * size));
    painter.rect_filled(band, band.height() / 2.0, theme::colours().accent);
    painter.galley(band.center() - galley.size() / 2.0, galley, theme::colours().on_accent);
}
