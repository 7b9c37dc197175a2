//! The ending's scenes in the stadium: the user's fate, the champions and the awards.

use super::podium;
use crate::parts;
use crate::stage::figure::{self, Stance};
use crate::stage::is_low;
use crate::stage::stadium::{self, Mood};
use cup::report::{Fate, MatchReport, Report};
use cup::{Conditions, Cup, TeamId, Weather};
use egui::emath::remap_clamp;
use egui::{Align, Color32, FontId, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};
use engine::words::capitalised;
use ui::theme;
use ui::widgets::{self, icon};
use worlds::cup::picture::Kit;

/// A scene moves for so many seconds, and then rests.
pub const SECONDS: f32 = 4.0;

/// One scene of a cup that is over, `age` seconds after it began.
pub struct Ending<'a> {
    pub cup: &'a Cup,
    pub report: &'a Report,
    pub stage: Rect,
    pub age: f32,
}

impl Ending<'_> {
    pub fn fate(&self, ui: &mut Ui, fate: Fate) {
        let (name, count) = (&self.cup.team(fate.team).name, self.cup.teams().len());
        let headline =
            if fate.out_in.is_none() { "You won the cup!".to_owned() } else { capitalised(&fate.outcome()) };
        let last = self.report.matches.iter().rfind(|game| game.teams.contains(&fate.team));
        let penalties = match fate.kicks.tried + fate.saves.tried {
            0 => "No penalty came your way.".to_owned(),
            _ => format!(
                "Your penalties: scored {} of {}, saved {} of {}.",
                fate.kicks.made, fate.kicks.tried, fate.saves.made, fate.saves.tried
            ),
        };
        let lines: Vec<String> = last.map(MatchReport::headline).into_iter().chain([penalties]).collect();
        self.team_photo(
            ui,
            fate.team,
            &format!("{name}, your team: place {} of {count}", fate.place),
            &headline,
            &lines,
        );
    }

    pub fn champion(&self, ui: &mut Ui) {
        let team = self.report.champion;
        let theirs = self.report.matches.iter().rev().filter(|game| game.teams.contains(&team));
        let headline = format!("{} win the cup", self.cup.team(team).name);
        self.team_photo(
            ui,
            team,
            "The champions",
            &headline,
            &theirs.take(2).map(MatchReport::headline).collect::<Vec<_>>(),
        );
    }

    pub fn awards(&self, ui: &mut Ui) {
        self.paint_stadium(ui, self.report.champion, Mood::Watching);
        let [_, goals, scorer, best] = &self.report.honours;
        let awards = [
            (icon::SNEAKER_MOVE, scorer, &self.report.top_scorers[..]),
            (icon::MEDAL, best, std::slice::from_ref(&self.report.most_valuable)),
            (icon::SOCCER_BALL, goals, &[]),
        ];
        let height = (0.3 * self.stage.height()).min(170.0);
        let mut turn = 0.0;
        centred(ui, self.stage, 820.0, "awards", |ui| {
            parts::tiles(ui, &awards, 180.0, 3, |ui, &(mark, (label, text), players)| {
                ui.multiply_opacity(remap_clamp(self.age, turn..=turn + 0.4, 0.0..=1.0));
                turn += 0.8;
                parts::card(ui, |ui| {
                    ui.vertical_centered(|ui| {
                        line(ui, &widgets::caption(mark, label), theme::bold(15.0), theme::colours().accent);
                        let floor = parts::strip(ui, height);
                        let shown = &players[..players.len().min(3)];
                        let tall = (0.78 * height).min(floor.width() / (0.85 * shown.len() as f32));
                        for (place, player) in shown.iter().enumerate() {
                            let across = (place as f32 - (shown.len() - 1) as f32 / 2.0) * 0.8 * tall;
                            let feet = floor.center_bottom() + vec2(across, -0.08 * height);
                            let stance = Stance { arms: 1.0, ..Stance::default() };
                            podium::paint_player(
                                ui.painter(),
                                (feet, 0.0),
                                tall,
                                self.cup,
                                (player.team, player.shirt),
                                stance,
                            );
                        }
                        if players.is_empty() {
                            figure::ball(ui.painter(), floor.center(), 0.3 * height, 0.3);
                        }
                        let font = if players.is_empty() { theme::bold(26.0) } else { theme::regular(14.0) };
                        line(ui, text, font, theme::colours().text);
                    });
                });
            });
        });
    }

    /// The final's ground, filled with one team's fans.
    pub fn paint_stadium(&self, ui: &Ui, fans: TeamId, mood: Mood) {
        let ground = self.cup.bracket().game().map_or(Conditions::MILD, |game| game.conditions);
        let horizon = (self.stage.top() + 0.6 * self.stage.height(), 0.34 * self.stage.height());
        let (painter, kits) = (ui.painter_at(self.stage), [Kit::of(self.cup, fans); 2]);
        stadium::from_the_grass(&painter, self.stage, horizon, &ground, kits, (mood, self.age));
    }

    /// A team on the grass, with a plaque above it, or on a low stage beside it.
    fn team_photo(&self, ui: &mut Ui, team: TeamId, title: &str, headline: &str, lines: &[String]) {
        let (stage, has_won) = (self.stage, team == self.report.champion);
        self.paint_stadium(ui, team, if has_won { Mood::Jubilant } else { Mood::Watching });
        let (plaque, photo) = match is_low(stage) {
            true => stage.split_left_right_at_fraction(0.54),
            false => stage.split_top_bottom_at_fraction(0.46),
        };
        let painter = ui.painter_at(stage);
        podium::paint_team(
            &painter,
            photo.shrink2(vec2(8.0, 0.12 * photo.height())),
            self.cup,
            team,
            self.age,
        );
        match has_won {
            true => stadium::confetti(&painter, stage, Kit::of(self.cup, team), self.age),
            false => stadium::weather(&painter, stage, Weather::Rain, self.age),
        }
        centred(ui, plaque, 540.0, "plaque", |ui| {
            parts::card(ui, |ui| {
                ui.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    line(ui, title, theme::regular(14.0), theme::colours().muted);
                    line(
                        ui,
                        headline,
                        theme::bold(if is_low(stage) { 22.0 } else { 36.0 }),
                        theme::colours().accent,
                    );
                    lines.iter().for_each(|text| line(ui, text, theme::regular(14.5), theme::colours().text));
                });
            });
        });
    }
}

pub fn line(ui: &mut Ui, text: &str, font: FontId, colour: Color32) {
    ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).wrap());
}

/// Contents of at most `width` in the middle of `rect`, which scroll if they are too tall for it.
pub fn centred(ui: &mut Ui, rect: Rect, width: f32, name: &str, add: impl FnOnce(&mut Ui)) {
    let id = ui.id().with((name, "height"));
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let inside = rect.shrink(8.0);
    let room =
        Rect::from_center_size(inside.center(), vec2(width, height + 1.0).min(inside.size()).max(Vec2::ZERO));
    let room = room.with_max_y(inside.bottom());
    let mut child =
        ui.new_child(UiBuilder::new().id_salt(name).max_rect(room).layout(Layout::top_down(Align::Min)));
    let taken = widgets::scrolling(&mut child, name, |ui| ui.scope(add).response.rect.height());
    if (taken - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, taken));
        ui.ctx().request_repaint();
    }
}
