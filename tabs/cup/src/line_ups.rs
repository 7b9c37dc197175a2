//! Who plays in the present match, and under what conditions.

use super::parts::{self, left_of};
use super::stage::Cast;
use super::stage::figure::{self, Stance};
use super::teams::ratings::{self, Marks};
use cup::{Cup, Match, Moment, Shirt, Side, Skill, Weather, report};
use egui::{Align2, Rect, Ui, pos2, vec2};
use ui::theme;
use ui::widgets::{self, icon};

const CONDITIONS_HEIGHT: f32 = 102.0;

/// With less height than this the page scrolls.
const LEAST_HEIGHT: f32 = 400.0;

pub fn ui(ui: &mut Ui, cup: &Cup) {
    let height = ui.available_height().max(LEAST_HEIGHT);
    widgets::scrolling(ui, "line-ups", |ui| {
        let room = parts::strip(ui, height);
        paint(ui, room.shrink2(vec2(12.0, 4.0)), cup);
    });
}

fn paint(ui: &mut Ui, room: Rect, cup: &Cup) {
    let (Some(tie), Some(game)) = (cup.bracket().current(), cup.bracket().game()) else { return };
    let Some(start) = cup.log_of(tie).first() else { return };
    let room = Rect::from_center_size(room.center(), room.size().min(vec2(1100.0, 600.0)));
    let (title, rest) = room.split_top_bottom_at_y(room.top() + 0.09 * room.height());
    let (teams, conditions) = rest.split_top_bottom_at_y(rest.bottom() - CONDITIONS_HEIGHT);
    let words = cup.bracket().title(tie);
    ui.painter().text(
        title.center() - vec2(0.0, 4.0),
        Align2::CENTER_CENTER,
        &words,
        theme::bold(22.0),
        theme::colours().accent,
    );
    parts::describe(ui, title, &words);

    let (cast, teams) = (Cast::new(cup, game), teams.with_max_y(teams.bottom() - parts::GAP));
    for side in Side::BOTH {
        let card = column(teams, side as usize, 2);
        ui.painter().rect_filled(card, parts::CARD_RADIUS, theme::colours().panel);
        let (heading, players) = card.shrink(12.0).split_top_bottom_at_y(card.top() + 52.0);
        figure::shirt(ui.painter(), heading.left_center() + vec2(18.0, 0.0), 34.0, cast.kits[side]);
        let (upper, lower) = heading.split_top_bottom_at_fraction(0.58);
        parts::text(
            ui.painter(),
            left_of(upper, 48.0),
            &cast.teams[side].name,
            theme::bold(19.0),
            theme::colours().text,
            heading.width() - 48.0,
        );
        let is_users = cup.users_side() == Some(side);
        let note = format!(
            "Performance {}{}",
            cup.form(start.teams[side]).performance(),
            if is_users { "  ·  your team" } else { "" }
        );
        parts::text(
            ui.painter(),
            left_of(lower, 48.0),
            &note,
            theme::regular(12.0),
            if is_users { theme::colours().accent } else { theme::colours().muted },
            260.0,
        );
        for shirt in Shirt::ALL {
            let height = (players.height() - 6.0) / 4.0;
            let row = Rect::from_min_size(
                players.min + vec2(0.0, 6.0 + height * shirt.index() as f32),
                vec2(players.width(), height),
            );
            player(ui, row, &cast, start, side, shirt);
        }
    }
    facts(ui, conditions, cup, game);
}

/// One of `count` equal columns.
fn column(rect: Rect, index: usize, count: usize) -> Rect {
    let width = (rect.width() + parts::GAP) / count as f32;
    Rect::from_min_size(rect.min + vec2(width * index as f32, 0.0), vec2(width - parts::GAP, rect.height()))
}

fn player(ui: &mut Ui, row: Rect, cast: &Cast<'_>, start: &Moment, side: Side, shirt: Shirt) {
    let (line_up, player) = (start.line_ups[side], &cast.teams[side].players[shirt.index()]);
    let (role, role_colour) = match (line_up.playing.has(shirt), shirt == line_up.keeper) {
        (false, _) => ("banned", theme::colours().danger),
        (true, true) => ("keeper", theme::colours().muted),
        (true, false) => ("field", theme::colours().muted),
    };
    let mut painter = ui.painter().clone();
    painter.hline(row.x_range(), row.top(), (1.0, theme::colours().line));
    let height = (0.8 * row.height()).min(70.0);
    let text = row.with_min_x(row.left() + 0.8 * height + 8.0);
    let (upper, lower) =
        Rect::from_center_size(text.center(), vec2(text.width(), 50.0)).split_top_bottom_at_fraction(0.44);
    let name = parts::text(
        &painter,
        left_of(upper, 0.0),
        &player.person.name,
        theme::bold(14.0),
        theme::colours().text,
        upper.width() - 56.0,
    );
    parts::text(&painter, left_of(upper, name.width() + 8.0), role, theme::regular(11.5), role_colour, 50.0);
    if !line_up.playing.has(shirt) {
        painter.set_opacity(0.35);
    }
    let feet = pos2(row.left() + 0.36 * height, row.center().y + 0.5 * height);
    figure::person(&painter, feet, height, &cast.player(side, shirt, line_up), Stance::default());
    let mut words = format!("{}, {role}", player.person.name);
    for (index, &skill) in Skill::ALL.iter().enumerate() {
        let (label, pips) = column(lower, index, 4).split_top_bottom_at_fraction(0.6);
        parts::text(
            &painter,
            left_of(label, 1.0),
            &format!("{skill} {}", player.skills[skill]),
            theme::regular(10.5),
            theme::colours().muted,
            label.width() + 10.0,
        );
        ratings::marks(&painter, pips, player.skills[skill], Marks::Pips);
        words += &format!(", {skill} {}", player.skills[skill]);
    }
    parts::describe(ui, row, &words);
}

fn facts(ui: &mut Ui, rect: Rect, cup: &Cup, game: &Match) {
    let sky = match game.conditions.weather {
        Weather::Clear => icon::SUN,
        Weather::Rain => icon::CLOUD_RAIN,
        Weather::Wind => icon::WIND,
        Weather::Heat => icon::THERMOMETER_HOT,
        Weather::Snow => icon::SNOWFLAKE,
    };
    let icons = [icon::CARDS, icon::MAP_PIN, sky, icon::USERS_THREE, icon::HOUSE];
    for (index, ((label, fact, effect), icon)) in
        report::conditions(cup, game).into_iter().zip(icons).enumerate()
    {
        let (tile, painter) = (column(rect, index, icons.len()), ui.painter());
        let inside = tile.shrink2(vec2(10.0, 8.0));
        painter.rect_filled(tile, parts::CARD_RADIUS, theme::colours().panel);
        let line = |down: f32| (inside.min + vec2(0.0, down), Align2::LEFT_TOP);
        parts::text(
            painter,
            line(0.0),
            &format!("{icon}  {}", label.to_uppercase()),
            theme::bold(10.5),
            theme::colours().mark,
            inside.width(),
        );
        let size = if inside.width() < 130.0 { 12.5 } else { 14.0 };
        parts::text(
            painter,
            line(18.0),
            &fact,
            theme::bold(size),
            theme::colours().text,
            inside.width() + 6.0,
        );
        painter.galley(
            line(40.0).0,
            painter.layout(
                effect.clone(),
                theme::regular(11.5),
                theme::colours().muted,
                inside.width() + 4.0,
            ),
            theme::colours().muted,
        );
        parts::describe(ui, tile, &format!("{label}: {fact} ({effect})"));
    }
}
