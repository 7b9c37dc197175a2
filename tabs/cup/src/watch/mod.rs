//! The Match page: the line-ups, the pitch or the goal mouth, with a caption and buttons under it.

pub mod live;
mod penalty;
pub mod practice;
mod scoreboard;
pub mod skip;

pub use penalty::prompt;

use crate::showing::Showing;
use crate::stage::{Cast, pitch};
use crate::{line_ups, strip};
use cup::{Answer, Command, Cup, Direction, Event};
use egui::{Rect, Ui, UiBuilder};
use engine::run::Step;
use penalty::PenaltyView;
use skip::{Goal, Skipper};
use ui::services::Services;
use ui::session::Session;
use ui::theme;
use ui::widgets::{self, icon};

/// A penalty is offered for retaking until this many events have followed it.
const RETAKE_WITHIN: usize = 3;

/// The page's own state.
#[derive(Default)]
pub struct MatchPage {
    pub skipper: Skipper,
    /// Play was running when the user went back for a retake.
    resumes: bool,
    goal_mouth: PenaltyView,
    /// The waiting penalty at which play was last seen running. If it runs no more, Stop was pressed.
    ran_at: Option<Step>,
}

impl MatchPage {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        showing: &Showing,
        session: &mut Session<Cup>,
        services: &mut Services,
    ) {
        let (cup, progress) = (&*showing.cup, showing.progress);
        let (Some(game), Some(last)) = (cup.bracket().game(), showing.moments().last()) else { return };
        let (cast, (stage, strip)) = (Cast::new(cup, game), strip::split(ui));
        if let Event::LineUps { .. } = last.event {
            line_ups::ui(&mut ui.new_child(UiBuilder::new().max_rect(stage)), cup);
            return self.before_kick_off(ui, strip, showing, session);
        }
        let (waiting, mut words, mut answer) = (showing.waiting_penalty(), showing.caption(), None);
        if self.crowd_moves(waiting.is_some(), session) {
            self.goal_mouth.let_time_pass(ui);
        }
        if let Some((duel, side)) = waiting {
            let earlier =
                if let Some(Answer::Go(direction)) = cup.choices().penalty { Some(direction) } else { None };
            answer = self.goal_mouth.ask(ui, stage, &cast, game, side, earlier).map(Some);
            words = prompt(&cast, duel, side);
        } else if let Event::Penalty(_) = last.event {
            self.goal_mouth.replay(ui, stage, &cast, last, progress);
        } else {
            pitch::paint(&ui.painter_at(stage), stage, &cast, showing.moments(), progress);
            scoreboard::headline(&ui.painter_at(stage), stage, 0.4, &last.event, progress);
        }
        if let Some((verdict, side)) = game.verdict.zip(cup.users_side()).filter(|_| !cup.is_over()) {
            words += if verdict.winner == side { " Well played!" } else { " Your cup is over." };
        }
        let caption = format!("{}  ·  {}", cup.bracket().title(last.tie), scoreboard::clock(last, progress));
        scoreboard::paint(ui, stage, &cast, showing.seen(), &caption, last.shootout.is_some());

        strip::show(ui, strip, &words, |ui| {
            if waiting.is_some() {
                let tip = "Leave this and all later penalties to the computer";
                if widgets::button(ui, icon::EYE, "Only watch", tip).clicked() {
                    services.report(session.apply(Command::Play(None)));
                }
                let tip = "Leave this penalty to the computer";
                if widgets::button(ui, icon::DICE_THREE, "Computer picks", tip).clicked() {
                    answer = Some(None);
                }
            } else if game.verdict.is_some() && !cup.is_over() && !session.driver.is_running() {
                let next =
                    widgets::primary_button(ui, icon::PLAY, "Next match", "Go on with the cup (Space)");
                if next.clicked() {
                    session.start();
                }
            }
            self.shortcut(ui, showing, session);
            self.retake_button(ui, showing, session);
        });
        if let Some(direction) = answer {
            self.take(direction, session, services);
        }
    }

    /// The crowd moves while a penalty waits, however play came to it, unless Stop is pressed there.
    fn crowd_moves(&mut self, is_waiting: bool, session: &Session<Cup>) -> bool {
        let (step, is_running) = (session.run().step(), session.driver.is_running());
        if is_running || !is_waiting {
            self.ran_at = is_waiting.then_some(step);
        }
        is_waiting && (is_running || self.ran_at != Some(step))
    }

    fn before_kick_off(&mut self, ui: &mut Ui, strip: Rect, showing: &Showing, session: &mut Session<Cup>) {
        let running = session.driver.is_running();
        if running {
            let so_far = strip.left()..=egui::lerp(strip.x_range(), showing.progress);
            ui.painter().hline(so_far, strip.top(), (2.0, theme::colours().accent));
        }
        let words =
            if running { "The teams are coming out. Press Stop to read on." } else { "The teams are ready." };
        strip::show(ui, strip, words, |ui| {
            if widgets::primary_button(ui, icon::SOCCER_BALL, "Kick off", "Start the match now").clicked() {
                session.step();
                session.start();
            }
            self.shortcut(ui, showing, session);
        });
    }

    /// Offers a player the way past matches that are not theirs.
    fn shortcut(&mut self, ui: &mut Ui, showing: &Showing, session: &mut Session<Cup>) {
        let cup = &*showing.cup;
        let Some(team) = cup.choices().team.filter(|_| !cup.is_over()) else { return };
        let (goal, name, tip) = match cup.bracket().is_out(team) {
            true => (Goal::End, "To the ending", "Skip the matches that are left"),
            false if Goal::UsersMatch.is_reached(cup) => return,
            false => (Goal::UsersMatch, "To your match", "Skip the matches before your next one"),
        };
        if widgets::button(ui, icon::FAST_FORWARD, name, tip).clicked() {
            self.skipper.begin(session, goal);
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
