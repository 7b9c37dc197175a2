//! The Practice page: a shoot-out that is the viewer's own.

use super::penalty;
use super::scoreboard;
use crate::worlds::cup::tab::showing;
use crate::worlds::cup::tab::stage::{Cast, timing};
use crate::worlds::cup::tab::watch;
use cup::{Cup, Practice, commentary};
use egui::Ui;
use std::sync::Arc;
use ui::widgets::{self, icon};

pub struct PracticePage {
    /// The cup as it was when practice began, for its teams.
    cup: Arc<Cup>,
    practice: Practice,
    /// When the last kick was taken, by egui's clock.
    kicked_at: f64,
}

impl PracticePage {
    pub fn new(cup: Arc<Cup>, seed: engine::Seed) -> Self {
        Self { practice: Practice::new(&cup, seed), cup, kicked_at: 0.0 }
    }

    /// Returns whether the user stays.
    pub fn ui(&mut self, ui: &mut Ui, host: &dyn ui::host::Host) -> bool {
        let (cup, game, now) = (Arc::clone(&self.cup), *self.practice.game(), ui.input(|input| input.time));
        let (cast, (stage, strip), last) =
            (Cast::new(&cup, &game), watch::split(ui), self.practice.kicks().last().copied());
        let progress =
            last.map_or(1.0, |kick| ((now - self.kicked_at) as f32 / timing::seconds(&kick.event)).min(1.0));
        let seen = showing::seen(self.practice.kicks(), progress).to_vec();

        let mut words = String::new();
        if let Some(duel) = game.duel().filter(|_| progress >= 1.0) {
            words = penalty::prompt(&cast, duel, Practice::USERS_SIDE);
            if let Some(direction) = penalty::ask(ui, stage, &cast, &game, Practice::USERS_SIDE, None) {
                self.practice.kick(direction);
                self.kicked_at = now;
                ui.ctx().request_repaint();
            }
        } else if let Some(kick) = &last {
            penalty::replay(ui, stage, &cast, kick, progress);
            if progress < 1.0 {
                ui.ctx().request_repaint();
            }
            words = commentary::anticipate(&cup, kick).unwrap_or_default();
            if seen.last() == Some(kick) {
                words = match self.practice.winner() {
                    Some(Practice::USERS_SIDE) => "You win the shoot-out!".to_owned(),
                    Some(_) => "The computer wins the shoot-out.".to_owned(),
                    None => commentary::describe(&cup, kick),
                };
            }
        }
        scoreboard::paint(ui, stage, &cast, &seen, "Practice", true);

        let mut stays = true;
        watch::caption_strip(ui, strip, &words, |ui| {
            stays = !widgets::button(ui, icon::ARROW_LEFT, "Back to the cup", "Nothing here has changed it")
                .clicked();
            if widgets::button(
                ui,
                icon::ARROWS_CLOCKWISE,
                "New shoot-out",
                "Start again, against another team",
            )
            .clicked()
            {
                *self = Self::new(Arc::clone(&cup), host.draw_seed());
            }
        });
        stays
    }
}
