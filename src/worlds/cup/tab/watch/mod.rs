//! The Match page: the line-ups, the pitch or the goal mouth, with a caption and buttons under it.

pub mod live;
mod penalty;
pub mod practice;
mod scoreboard;

use crate::worlds::cup::tab::line_ups;
use crate::worlds::cup::tab::parts;
use crate::worlds::cup::tab::showing::{Phase, Showing};
use crate::worlds::cup::tab::stage::{Cast, pitch};
use cup::{Answer, Command, Cup, Direction, Event};
use egui::{Rect, Ui, UiBuilder};
use engine::World;
use engine::run::Step;
use ui::services::Services;
use ui::session::Session;
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// A penalty is offered for retaking until this many events have followed it.
const RETAKE_WITHIN: usize = 3;

#[derive(Default)]
pub struct MatchPage {
    skip: Option<Skip>,
    /// Play was running when the user went back for a retake.
    resumes: bool,
}

/// A skip, which halts for the user's penalties and then goes on.
#[derive(Clone, Copy)]
struct Skip {
    /// How many matches will have ended when it is done.
    until: u32,
    /// The world and the furthest step that it has reached. Leaving either ends it.
    generation: u64,
    reached: Step,
}

impl MatchPage {
    pub fn skip_buttons(&mut self, ui: &mut Ui, session: &mut Session<Cup>) {
        let cup = session.run().snapshot();
        let can_skip = cup.has_started() && !cup.is_over();
        widgets::divider(ui);
        widgets::when(ui, can_skip, |ui| {
            let one = widgets::button(
                ui,
                icon::FAST_FORWARD,
                "Skip match",
                "Go to the end of this match, stopping for your penalties (N)",
            );
            let all = widgets::button(
                ui,
                icon::FLAG_CHECKERED,
                "Skip all",
                "Go to the results, stopping for your penalties",
            );
            if one.clicked() || (can_skip && keys::typed(ui.ctx(), 'n')) {
                self.begin_skip(session, cup.count().matches + 1);
            } else if all.clicked() {
                self.begin_skip(session, cup.teams().len() as u32 - 1);
            }
        });
    }

    fn begin_skip(&mut self, session: &mut Session<Cup>, until: u32) {
        session.stop();
        self.skip = Some(Skip { until, generation: session.generation(), reached: session.run().step() });
        session.driver.skip_while(move |cup| cup.count().matches < until);
    }

    pub fn go_on_skipping(&mut self, session: &mut Session<Cup>) {
        let (Some(skip), None) = (self.skip, session.driver.skipping()) else { return };
        let (cup, step) = (session.world(), session.run().step());
        let was_left =
            skip.generation != session.generation() || step < skip.reached || session.driver.is_running();
        if was_left || cup.count().matches >= skip.until {
            self.skip = None;
        } else if cup.can_step() && session.driver.blend() >= 1.0 {
            self.begin_skip(session, skip.until);
        } else {
            self.skip = Some(Skip { reached: step, ..skip });
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        showing: &Showing,
        session: &mut Session<Cup>,
        services: &mut Services,
    ) {
        let (cup, progress) = (&*showing.cup, showing.progress);
        let (Some(game), Some(last)) = (cup.bracket().game(), showing.moments().last()) else { return };
        let (cast, (stage, strip)) = (Cast::new(cup, game), split(ui));
        if let Event::LineUps { .. } = last.event {
            line_ups::ui(&mut ui.new_child(UiBuilder::new().max_rect(stage)), cup);
            return before_kick_off(ui, strip, session, progress);
        }
        let mut words = showing.caption();
        let waiting = cup.users_duel().zip(cup.users_side()).filter(|_| showing.phase() == Phase::Penalty);
        let mut answer = None;
        if let Some((duel, side)) = waiting {
            let earlier =
                if let Some(Answer::Go(direction)) = cup.choices().penalty { Some(direction) } else { None };
            answer = penalty::ask(ui, stage, &cast, game, side, earlier).map(Some);
            words = penalty::prompt(&cast, duel, side);
        } else if let Event::Penalty(_) = last.event {
            penalty::replay(ui, stage, &cast, last, progress);
        } else {
            pitch::paint(&ui.painter_at(stage), stage, &cast, showing.moments(), progress);
            scoreboard::headline(&ui.painter_at(stage), stage, 0.4, &last.event, progress);
        }
        let caption = format!("{}  ·  {}", cup.bracket().title(last.tie), scoreboard::clock(last, progress));
        let in_shootout = last.shootout.is_some();
        scoreboard::paint(ui, stage, &cast, showing.seen(), &caption, in_shootout);

        caption_strip(ui, strip, &words, |ui| {
            if waiting.is_some() {
                if widgets::button(
                    ui,
                    icon::EYE,
                    "Only watch",
                    "Leave this and all later penalties to the computer",
                )
                .clicked()
                {
                    services.report(session.apply(Command::Play(None)));
                }
                if widgets::button(
                    ui,
                    icon::DICE_THREE,
                    "Computer picks",
                    "Leave this penalty to the computer",
                )
                .clicked()
                {
                    answer = Some(None);
                }
            } else if game.verdict.is_some() && !cup.is_over() && !session.driver.is_running() {
                let next =
                    widgets::primary_button(ui, icon::PLAY, "Next match", "Go on with the cup (Space)");
                if next.clicked() {
                    session.start();
                }
            }
            self.retake_button(ui, showing, session);
        });
        if let Some(direction) = answer {
            self.take(direction, session, services);
        }
    }

    fn take(&mut self, direction: Option<Direction>, session: &mut Session<Cup>, services: &mut Services) {
        if services.report(session.apply(Command::Penalty(direction))).is_none() {
            return;
        }
        if std::mem::take(&mut self.resumes) {
            session.start();
        } else if !session.driver.is_running() {
            session.step();
        }
    }

    fn retake_button(&mut self, ui: &mut Ui, showing: &Showing, session: &mut Session<Cup>) {
        let (unseen, cup) = (showing.moments().len() - showing.seen().len(), &showing.cup);
        let mut recent = showing.seen().iter().rev().take(1 + RETAKE_WITHIN);
        let events_since = recent.position(|moment| matches!(moment.event, Event::Penalty(_)));
        let Some(since) = events_since.filter(|_| cup.users_side().is_some()) else { return };
        let tip = "Go back to just before the last penalty. The first attempt stays in the history";
        if widgets::button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Retake", tip).clicked() {
            self.resumes |= session.driver.is_running();
            session.seek(Step((cup.log().len() - unseen - since - 1) as u64));
        }
    }
}

/// The page's room, as the stage and the strip under it.
pub fn split(ui: &Ui) -> (Rect, Rect) {
    let room = ui.available_rect_before_wrap();
    room.split_top_bottom_at_y(room.bottom() - 46.0)
}

/// Words on the left, and buttons that are added from the right.
pub fn caption_strip(ui: &mut Ui, strip: Rect, words: &str, buttons: impl FnOnce(&mut Ui)) {
    let inside = strip.shrink2(egui::vec2(14.0, 0.0));
    let mut row = ui.new_child(
        UiBuilder::new().max_rect(inside).layout(egui::Layout::right_to_left(egui::Align::Center)),
    );
    buttons(&mut row);
    let room = inside.with_max_x(row.min_rect().left() - 10.0);
    let galley =
        ui.painter().layout(words.to_owned(), theme::regular(14.5), theme::colours().text, room.width());
    ui.painter_at(room).galley(
        room.left_center() - egui::vec2(0.0, galley.size().y.min(room.height()) / 2.0),
        galley,
        theme::colours().text,
    );
    parts::describe(ui, room, words);
}

fn before_kick_off(ui: &mut Ui, strip: Rect, session: &mut Session<Cup>, progress: f32) {
    let running = session.driver.is_running();
    if running {
        ui.painter().hline(
            strip.left()..=egui::lerp(strip.x_range(), progress),
            strip.top(),
            (2.0, theme::colours().accent),
        );
    }
    let words =
        if running { "The teams are coming out. Press Stop to read on." } else { "The teams are ready." };
    caption_strip(ui, strip, words, |ui| {
        if widgets::primary_button(ui, icon::SOCCER_BALL, "Kick off", "Start the match now").clicked() {
            session.step();
            session.start();
        }
    });
}
