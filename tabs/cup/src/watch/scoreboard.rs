//! What is laid over the stage: the score and clock, a shoot-out's kicks, and headlines.

use crate::parts::{self, left_of, right_of};
use crate::stage::{Cast, card_colour, figure, is_low, timing};
use cup::{Card, Clock, Event, Finish, Foul, KICKS_EACH, Moment, Period, Side};
use egui::emath::{easing, remap_clamp};
use egui::{Align2, Painter, Pos2, Rect, Stroke, Ui, vec2};
use ui::theme;

/// The most kicks that a side's row shows; earlier ones scroll away.
const KICKS_SHOWN: usize = 8;

/// Paints the board at the top of `stage`. `seen` are the events whose outcome is known.
pub fn paint(ui: &mut Ui, stage: Rect, cast: &Cast<'_>, seen: &[Moment], caption: &str, in_shootout: bool) {
    let goals = seen.last().map_or([0; 2], |moment| moment.goals);
    let kicks = seen.last().and_then(|moment| moment.shootout).map_or([0; 2], |shootout| shootout.scored);
    let [home, away] = if in_shootout { kicks } else { goals };
    let scale = if is_low(stage) { 0.68 } else { 1.0 };
    let board = Rect::from_center_size(
        stage.center_top() + vec2(0.0, if is_low(stage) { 16.0 } else { 29.0 }),
        vec2((stage.width() - 20.0).min(440.0 * scale), 38.0 * scale),
    );
    let painter = ui.painter_at(stage);

    // The caption hangs under the board, or on a low stage takes the corner beside it.
    let room = if is_low(stage) { board.left() - stage.left() - 26.0 } else { board.width() };
    let words =
        painter.layout(caption.to_owned(), theme::regular(12.0), theme::colours().text, room.max(60.0));
    let tab = match is_low(stage) {
        true => Rect::from_min_size(stage.min + vec2(4.0, 5.0), words.size() + vec2(16.0, 6.0)),
        false => Align2::CENTER_TOP
            .anchor_size(board.center_bottom() - vec2(0.0, 8.0), words.size() + vec2(24.0, 14.0)),
    };
    painter.rect_filled(tab, 8, theme::colours().raised);
    let place = Align2::CENTER_BOTTOM.anchor_size(tab.center_bottom() - vec2(0.0, 3.0), words.size());
    painter.galley(place.min, words, theme::colours().text);
    painter.rect(
        board,
        10,
        theme::colours().backdrop,
        (1.0, theme::colours().hovered),
        egui::StrokeKind::Inside,
    );
    let score = Rect::from_center_size(board.center(), vec2(84.0, 30.0) * scale);
    painter.rect_filled(score, 7, theme::colours().accent);
    painter.text(
        score.center(),
        Align2::CENTER_CENTER,
        format!("{home} – {away}"),
        theme::bold((21.0 * scale).round()),
        theme::colours().on_accent,
    );

    for (side, anchor, inwards) in
        [(Side::Home, left_of as fn(Rect, f32) -> _, 1.0), (Side::Away, right_of, -1.0)]
    {
        figure::shirt(&painter, anchor(board, 22.0 * scale).0, 24.0 * scale, cast.kits[side]);
        let reds = seen.iter().filter(|moment| {
            matches!(moment.event, Event::Foul(Foul { side: by, card: Some(card), .. }) if by == side && card.sends_off())
        });
        let (reds, room) = (reds.count(), board.width() / 2.0 - 88.0 * scale);
        parts::text(
            &painter,
            anchor(board, 42.0 * scale),
            &cast.teams[side].name,
            theme::bold(if is_low(stage) { 12.5 } else { 16.0 }),
            theme::colours().text,
            room - 12.0 * reds as f32,
        );
        for red in 0..reds {
            let centre = board.center() - vec2(inwards * (52.0 * scale + 12.0 * red as f32), 0.0);
            painter.rect_filled(Rect::from_center_size(centre, vec2(9.0, 13.0)), 1.5, card_colour(Card::Red));
        }
        if in_shootout {
            let edge = anchor(board, if is_low(stage) { -40.0 } else { 4.0 }).0
                + vec2(0.0, board.height() / 2.0 + 13.0);
            shootout_row(&painter, edge, side, seen);
        }
    }
    let [home_name, away_name] = cast.teams.map(|team| &team.name);
    parts::describe(ui, board, &format!("Score: {home_name} {home}-{away} {away_name}, {caption}"));
}

/// A tick for each kick scored and a cross for each missed, growing inwards from `edge`.
fn shootout_row(painter: &Painter, edge: Pos2, side: Side, seen: &[Moment]) {
    let mut kicks: Vec<Option<bool>> = Vec::new();
    for moment in seen {
        match moment.event {
            Event::Penalty(kick) if kick.in_shootout && kick.side == side => {
                kicks.push(Some(kick.finish == Finish::Goal))
            }
            _ => {}
        }
    }
    kicks.resize(kicks.len().max(KICKS_EACH as usize), None);
    let shown = &kicks[kicks.len().saturating_sub(KICKS_SHOWN)..];
    let align = [Align2::LEFT_CENTER, Align2::RIGHT_CENTER][side];
    let row = align.anchor_size(edge, vec2(15.0 * shown.len() as f32 + 6.0, 20.0));
    painter.rect_filled(row, 10, theme::colours().backdrop);
    for (index, kick) in shown.iter().enumerate() {
        let at = |x: f32, y: f32| row.left_center() + vec2(10.5 + 15.0 * index as f32 + x, y);
        match kick {
            None => _ = painter.circle_stroke(at(0.0, 0.0), 4.0, (1.0, theme::colours().muted)),
            Some(true) => {
                _ = painter.line(
                    vec![at(-4.5, 0.0), at(-1.5, 3.5), at(4.5, -4.0)],
                    Stroke::new(2.2, theme::colours().success),
                )
            }
            Some(false) => [-4.0, 4.0].into_iter().for_each(|y| {
                _ = painter.line_segment([at(-4.0, y), at(4.0, -y)], (2.2, theme::colours().danger))
            }),
        }
    }
}

/// The time, which runs on while an attack is acted out.
pub fn clock(moment: &Moment, progress: f32) -> String {
    match moment.event {
        Event::End(_) => "full time".to_owned(),
        Event::Break { ended, .. } if ended != Period::SecondExtra => format!("{}'", ended.minutes().1),
        _ if moment.shootout.is_some() => format!("penalties after {}-{}", moment.goals[0], moment.goals[1]),
        Event::Attack(attack) => {
            let still_to_play = (f32::from(attack.seconds) * (1.0 - progress)) as u32;
            Clock { seconds: moment.clock.seconds - still_to_play, ..moment.clock }.to_string()
        }
        _ => moment.clock.to_string(),
    }
}

/// The event's headline, which swells up at its climax, `down` the stage from 0 to 1.
pub fn headline(painter: &Painter, stage: Rect, down: f32, event: &Event, progress: f32) {
    let since = (progress - timing::climax(event)) * timing::seconds(event);
    let Some(words) = timing::headline(event).filter(|_| since > 0.0) else { return };
    let grown = easing::cubic_out(remap_clamp(since, 0.0..=0.25, 0.0..=1.0));
    let colour = if timing::is_goal(event) { theme::colours().accent } else { theme::colours().text };
    let size = if is_low(stage) { 20.0 } else { 34.0 };
    let galley = painter.layout_no_wrap(words.to_owned(), theme::bold(size), colour);
    let band = Rect::from_center_size(
        stage.lerp_inside(vec2(0.5, down)),
        vec2((galley.size().x + 2.0 * size) * grown, 1.5 * size),
    );
    painter.rect(
        band,
        12,
        theme::colours().backdrop.gamma_multiply(0.88),
        (1.5, colour),
        egui::StrokeKind::Inside,
    );
    painter.with_clip_rect(band).galley(band.center() - galley.size() / 2.0, galley, colour);
}
