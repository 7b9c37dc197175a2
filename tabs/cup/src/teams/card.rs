//! A team's card: its ratings, which can be changed during the set-up, and its players.

use super::ratings::{self, Marks};
use crate::parts::{self, left_of, right_of};
use crate::stage::figure;
use cup::{Command, Cup, Quality, Role, Shirt, Skill, Team, TeamId};
use egui::{Align2, Rect, Ui, UiBuilder, pos2, vec2};
use engine::words::capitalised;
use ui::theme;
use ui::widgets::{self, icon};
use worlds::cup::picture::Kit;

const HEIGHT: f32 = 184.0;
const ROW: f32 = 21.0;
const RATINGS_WIDTH: f32 = 172.0;
const WIDEST_RATINGS: f32 = 220.0;
/// The room for a rating's name.
const NAME_WIDTH: f32 = 77.0;
const PERFORMANCE: &str =
    "2 × reputation + speed × power + teamwork + star − injury, as the cup began and before weighting";

/// What a click on a card asks for.
pub enum Wish {
    Give(Command),
    Edit(TeamId),
    PlayAs(TeamId),
}

/// Without the players, it has only what the user can set and what comes of that.
pub fn ui(ui: &mut Ui, cup: &Cup, id: TeamId, is_users: bool, has_players: bool) -> Option<Wish> {
    let rect = parts::strip(ui, HEIGHT);
    // The next cards out of sight are laid out too, so that Tab can go on to them.
    if !ui.is_rect_visible(rect.expand(1.5 * HEIGHT)) {
        return None;
    }
    let team = cup.team(id);
    let outline = if is_users { egui::Stroke::new(1.5, theme::colours().accent) } else { egui::Stroke::NONE };
    ui.painter().rect(rect, parts::CARD_RADIUS, theme::colours().panel, outline, egui::StrokeKind::Inside);
    let (header, body) = rect.shrink2(vec2(12.0, 10.0)).split_top_bottom_at_y(rect.top() + 40.0);
    let width =
        if has_players { RATINGS_WIDTH } else { (0.55 * body.width()).clamp(RATINGS_WIDTH, WIDEST_RATINGS) };
    let (stars, rest) = body.with_min_y(body.top() + 8.0).split_left_right_at_x(body.left() + width);

    let from_header = heading(ui, header, cup, id, is_users);
    let rows = Quality::ALL.len() + usize::from(has_players);
    let row = Rect::from_min_size(stars.min, vec2(stars.width(), stars.height() / rows as f32));
    let rated = qualities(ui, row, cup, id);
    if has_players {
        injury_row(ui, stars.with_min_y(stars.bottom() - ROW), cup, id);
        squad(ui, rest.with_min_x(rest.left() + 16.0), team, cup.form(id).performance());
    } else {
        strength(ui, rest.with_min_x(rest.left() + 12.0), cup, id);
    }
    from_header.or(rated.map(Wish::Give))
}

fn heading(ui: &mut Ui, rect: Rect, cup: &Cup, id: TeamId, is_users: bool) -> Option<Wish> {
    let name = &cup.team(id).name;
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    let mut buttons = ui.new_child(UiBuilder::new().id_salt(("card", id.0)).max_rect(rect).layout(layout));
    let mut wish = None;
    if !cup.has_started() {
        let tip = "Change the team's name, players and skills";
        if widgets::icon_button(&mut buttons, icon::PENCIL_SIMPLE, &format!("Edit {name}"), tip).clicked() {
            wish = Some(Wish::Edit(id));
        }
    }
    if !cup.is_over() && (is_users || !cup.bracket().is_out(id)) {
        let (text, tip) = match is_users {
            true => ("Your team", "You take and save its penalties"),
            false => ("Play as", "Take and save this team's penalties yourself"),
        };
        let button = widgets::toggle(&mut buttons, is_users, icon::GAME_CONTROLLER, text, tip);
        button.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Play as {name}"))
        });
        if button.clicked() {
            wish = Some(Wish::PlayAs(id));
        }
    }
    figure::shirt(ui.painter(), rect.left_center() + vec2(14.0, 0.0), 28.0, Kit::of(cup, id));
    let room = buttons.min_rect().left() - rect.left() - 42.0;
    parts::text(ui.painter(), left_of(rect, 36.0), name, theme::bold(17.0), theme::colours().text, room);
    wish
}

/// A row for each, from the `first` down.
fn qualities(ui: &mut Ui, first: Rect, cup: &Cup, id: TeamId) -> Option<Command> {
    let (team, mut command) = (cup.team(id), None);
    let row = |index: usize| first.translate(vec2(0.0, index as f32 * first.height()));
    for (index, &quality) in Quality::ALL.iter().enumerate() {
        let is_entered = matches!(quality, Quality::Reputation | Quality::Star);
        let (style, colour) = if is_entered {
            (Marks::Stars, theme::colours().text)
        } else {
            (Marks::Pips, theme::colours().muted)
        };
        parts::text(
            ui.painter(),
            left_of(row(index), 0.0),
            &if quality == Quality::Star { "Star player".to_owned() } else { capitalised(quality.word()) },
            theme::regular(12.5),
            colour,
            80.0,
        );
        let area = row(index).with_min_x(first.left() + NAME_WIDTH + (first.width() - RATINGS_WIDTH) / 2.0);
        if cup.has_started() {
            ratings::marks(ui.painter(), area, team[quality], style);
        } else if let Some(rating) =
            ratings::rater(ui, area, &format!("{} {quality}", team.name), team[quality], style)
        {
            command = Some(Command::Rate { team: team.name.clone(), quality, rating });
        }
    }
    command
}

/// What the ratings come to, as one large figure.
fn strength(ui: &mut Ui, rect: Rect, cup: &Cup, id: TeamId) {
    let (form, colours) = (cup.form(id), theme::colours());
    let injury = match form.injury.get() {
        0 => "no injuries".to_owned(),
        cost => format!("injuries cost {cost}"),
    };
    for (down, words, font, colour) in [
        (-36.0, "Performance", theme::regular(13.0), colours.muted),
        (-4.0, &form.performance().to_string(), theme::bold(36.0), colours.accent),
        (28.0, &injury, theme::regular(12.5), colours.muted),
    ] {
        let at = (rect.center() + vec2(0.0, down), Align2::CENTER_CENTER);
        parts::text(ui.painter(), at, words, font, colour, rect.width());
    }
    let words = format!("{} performance {}", cup.team(id).name, form.performance());
    parts::describe(ui, rect, &words).on_hover_text(PERFORMANCE);
}

fn injury_row(ui: &Ui, rect: Rect, cup: &Cup, id: TeamId) {
    let injury = cup.bracket().injury(id).get();
    let (words, colour) = match injury - cup.form(id).injury.get() {
        0 if injury == 0 => ("none".to_owned(), theme::colours().muted),
        0 => (injury.to_string(), theme::colours().danger),
        knocks => (format!("{injury} ({knocks} in play)"), theme::colours().danger),
    };
    parts::text(
        ui.painter(),
        left_of(rect, 0.0),
        "Injury",
        theme::regular(12.5),
        theme::colours().muted,
        80.0,
    );
    parts::text(ui.painter(), left_of(rect, rect.width() - 93.0), &words, theme::regular(12.5), colour, 95.0);
}

/// The players, with their skills where there is room, and the team's performance under them.
fn squad(ui: &mut Ui, rect: Rect, team: &Team, performance: f64) {
    const COLUMN: f32 = 27.0;
    let skills = if rect.width() > 220.0 { Skill::ALL } else { &[] };
    let row =
        |index: usize| Rect::from_min_size(rect.min + vec2(0.0, index as f32 * ROW), vec2(rect.width(), ROW));
    let column =
        |index: usize, y: f32| (pos2(rect.right() - COLUMN * (3.5 - index as f32), y), Align2::CENTER_CENTER);
    let painter = ui.painter().clone();
    painter.vline(rect.left() - 8.0, rect.y_range(), (1.0, theme::colours().line));
    parts::text(
        &painter,
        left_of(row(0), 0.0),
        "PLAYERS",
        theme::regular(10.0),
        theme::colours().muted,
        80.0,
    );
    for (index, &skill) in skills.iter().enumerate() {
        parts::text(
            &painter,
            column(index, row(0).center().y),
            &skill.word()[..3].to_uppercase(),
            theme::regular(10.0),
            theme::colours().muted,
            COLUMN,
        );
    }
    for shirt in Shirt::ALL {
        let (line, player) = (row(1 + shirt.index()), &team.players[shirt.index()]);
        let mark =
            if shirt.role() == Role::Keeper { icon::HAND.to_owned() } else { shirt.number().to_string() };
        parts::text(
            &painter,
            (left_of(line, 6.0).0, Align2::CENTER_CENTER),
            &mark,
            theme::regular(11.0),
            theme::colours().muted,
            20.0,
        );
        let room = line.width() - 18.0 - COLUMN * skills.len() as f32;
        parts::text(
            &painter,
            left_of(line, 18.0),
            &player.person.name,
            theme::regular(12.5),
            theme::colours().text,
            room,
        );
        for (index, &skill) in skills.iter().enumerate() {
            let colour =
                if player.skills[skill].get() > 3 { theme::colours().text } else { theme::colours().muted };
            parts::text(
                &painter,
                column(index, line.center().y),
                &player.skills[skill].to_string(),
                theme::regular(12.5),
                colour,
                COLUMN,
            );
        }
        let all: Vec<String> =
            Skill::ALL.iter().map(|&skill| format!("{skill} {}", player.skills[skill])).collect();
        let words = format!("{}, {}: {}", player.person.name, shirt.role(), all.join(", "));
        parts::describe(ui, line, &words).on_hover_text(words);
    }
    parts::text(
        &painter,
        left_of(row(5), 0.0),
        "Performance",
        theme::regular(12.5),
        theme::colours().muted,
        100.0,
    );
    parts::text(
        &painter,
        right_of(row(5), 6.0),
        &performance.to_string(),
        theme::bold(16.0),
        theme::colours().accent,
        60.0,
    );
    parts::describe(ui, row(5), &format!("{} performance {performance}", team.name))
        .on_hover_text(PERFORMANCE);
}
