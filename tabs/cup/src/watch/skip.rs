//! Skipping ahead. A skip halts for the user's penalties and then goes on.

use cup::Cup;
use egui::Ui;
use engine::World;
use engine::run::Step;
use ui::keys;
use ui::session::Session;
use ui::widgets::{self, icon};

/// Where a skip ends.
#[derive(Clone, Copy)]
pub enum Goal {
    /// When so many matches have ended.
    Matches(u32),
    /// At the line-ups of the user's next match.
    UsersMatch,
    End,
}

impl Goal {
    pub fn is_reached(self, cup: &Cup) -> bool {
        let is_live = || cup.bracket().game().is_some_and(|game| game.verdict.is_none());
        cup.is_over()
            || match self {
                Self::Matches(count) => cup.count().matches >= count,
                Self::UsersMatch => cup.users_side().is_some() && is_live(),
                Self::End => false,
            }
    }
}

/// A skip that has yet to reach its goal.
#[derive(Clone, Copy)]
struct Skip {
    goal: Goal,
    /// The world and the furthest step that it has reached. Leaving either ends it.
    generation: u64,
    reached: Step,
}

/// The buttons that skip, and the skip that is under way.
#[derive(Default)]
pub struct Skipper(Option<Skip>);

impl Skipper {
    pub fn buttons(&mut self, ui: &mut Ui, session: &mut Session<Cup>) {
        let cup = session.run().snapshot();
        let can_skip = cup.has_started() && !cup.is_over();
        widgets::divider(ui);
        let has_room = ui.available_width() > 220.0 && ui::theme::room() != ui::theme::Room::Phone;
        let button = |ui: &mut Ui, icon, name, tip| {
            widgets::when(ui, can_skip, |ui| widgets::folding_button(ui, has_room, icon, name, tip)).clicked()
        };
        let tip = "Skip to the end of this match, stopping for your penalties (N)";
        if button(ui, icon::FAST_FORWARD, "Skip match", tip) || (can_skip && keys::typed(ui.ctx(), 'n')) {
            self.begin(session, Goal::Matches(cup.count().matches + 1));
        }
        if button(ui, icon::FLAG_CHECKERED, "Skip all", "Skip to the results, stopping for your penalties") {
            self.begin(session, Goal::End);
        }
    }

    pub fn begin(&mut self, session: &mut Session<Cup>, goal: Goal) {
        session.stop();
        self.0 = Some(Skip { goal, generation: session.generation(), reached: session.run().step() });
        session.driver.skip_while(move |cup| !goal.is_reached(cup));
    }

    /// Takes a skip up again once the penalty that halted it has been shown.
    pub fn go_on(&mut self, session: &mut Session<Cup>) {
        let (Some(skip), None) = (self.0, session.driver.skipping()) else { return };
        let (cup, step) = (session.world(), session.run().step());
        let was_left =
            skip.generation != session.generation() || step < skip.reached || session.driver.is_running();
        if was_left || skip.goal.is_reached(cup) {
            self.0 = None;
        } else if cup.can_step() && session.driver.blend() >= 1.0 {
            self.begin(session, skip.goal);
        } else {
            self.0 = Some(Skip { reached: step, ..skip });
        }
    }
}
