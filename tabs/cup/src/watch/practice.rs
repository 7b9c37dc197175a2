//! A shoot-out that is the viewer's own: the warm-up before a cup, or practice at any time.

use super::penalty::{self, PenaltyView};
use super::scoreboard;
use crate::showing::{self, Showing};
use crate::stage::{Cast, timing};
use crate::strip;
use cup::{Command, Cup, Practice, commentary};
use egui::Ui;
use engine::World;
use std::sync::Arc;
use ui::host::Host;
use ui::widgets::{self, icon};

/// The shoot-out so far.
pub struct PracticePage {
    /// A copy of the cup as it was when practice began, for its teams.
    cup: Arc<Cup>,
    practice: Practice,
    goal_mouth: PenaltyView,
    /// When the last kick was taken, by egui's clock.
    kicked_at: f64,
}

impl PracticePage {
    pub fn new(showing: &Showing, host: &dyn Host) -> Self {
        let mut cup = Cup::clone(&showing.cup);
        let team = showing.own_team.map(|id| cup.team(id).name.clone());
        cup.apply(&Command::Play(team)).expect("the team is one of the cup's");
        let practice = Practice::new(&cup, host.draw_seed());
        Self { cup: Arc::new(cup), practice, goal_mouth: PenaltyView::default(), kicked_at: 0.0 }
    }

    /// Returns whether the user stays.
    pub fn ui(&mut self, ui: &mut Ui, host: &dyn Host, is_warm_up: bool) -> bool {
        let (cup, game, now) = (Arc::clone(&self.cup), *self.practice.game(), ui.input(|input| input.time));
        let (cast, (stage, strip), last) =
            (Cast::new(&cup, &game), strip::split(ui), self.practice.kicks().last().copied());
        let progress =
            last.map_or(1.0, |kick| ((now - self.kicked_at) as f32 / timing::seconds(&kick.event)).min(1.0));
        let seen = showing::seen(self.practice.kicks(), progress).to_vec();
        let winner = self.practice.winner().filter(|_| seen.len() == self.practice.kicks().len());

        let mut words = String::new();
        if let Some(duel) = game.duel().filter(|_| progress >= 1.0) {
            words = penalty::prompt(&cast, duel, Practice::USERS_SIDE);
            if is_warm_up && last.is_none() {
                words = format!("First a warm-up, which does not count. {words}");
            }
            self.goal_mouth.let_time_pass(ui);
            if let Some(direction) = self.goal_mouth.ask(ui, stage, &cast, &game, Practice::USERS_SIDE, None)
            {
                self.practice.kick(direction);
                self.kicked_at = now;
            }
        } else if let Some(kick) = &last {
            self.goal_mouth.replay(ui, stage, &cast, kick, progress);
            if progress < 1.0 {
                ui.ctx().request_repaint();
            }
            words = match winner {
                Some(Practice::USERS_SIDE) => "You win the shoot-out!".to_owned(),
                Some(_) => "The computer wins the shoot-out.".to_owned(),
                None if seen.last() == Some(kick) => commentary::describe(&cup, kick),
                None => commentary::anticipate(&cup, kick).unwrap_or_default(),
            };
        }
        scoreboard::paint(ui, stage, &cast, &seen, if is_warm_up { "Warm-up" } else { "Practice" }, true);

        let mut stays = true;
        strip::show(ui, strip, &words, |ui| {
            let onwards = "Go to the first match (Space)";
            let leave = match (is_warm_up, winner) {
                (true, None) => widgets::button(ui, icon::SKIP_FORWARD, "Skip the warm-up", onwards),
                (true, Some(_)) => widgets::primary_button(ui, icon::PLAY, "To the first match", onwards),
                (false, _) => {
                    widgets::button(ui, icon::ARROW_LEFT, "Back to the cup", "Nothing here has changed it")
                }
            };
            stays = !leave.clicked();
            let tip = "Start again, against another team";
            if (!is_warm_up || winner.is_some())
                && widgets::button(ui, icon::ARROWS_CLOCKWISE, "New shoot-out", tip).clicked()
            {
                self.practice = Practice::new(&cup, host.draw_seed());
            }
        });
        stays
    }
}
