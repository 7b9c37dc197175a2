//! The meadow as users meet it: its tab, its picture and its console.

mod console;
mod picture;
mod tab;

use crate::scene::console::{Answer, Listener};
use crate::scene::{FirstSweep, Scene, Tab, TabLabel};
use engine::Refusal;
use engine::settings::AnySettings;
use engine::typed::Form;
use meadow::{Command, Meadow, Reply};
use ui::session::Opening;
use ui::widgets::icon;

impl Scene for Meadow {
    const LABEL: TabLabel = TabLabel {
        icon: icon::CAT,
        name: "Meadow",
        tip: "Named cats and snakes that you can click, move and query",
        key: '1',
    };
    const STARTS_RUNNING: bool = true;
    const QUESTIONS: &[Form] = console::QUESTIONS;
    const REPEATS_COUNTS: bool = true;

    fn tab(opening: Opening<Self>) -> Box<dyn Tab> {
        Box::new(tab::MeadowTab::new(opening))
    }

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        picture::portrait(self, longest_side)
    }

    fn map(&self) -> impl Iterator<Item = String> {
        self.map_rows()
    }

    #[cfg(test)]
    fn check_invariants(&self) {
        meadow::invariants::check_invariants(self);
    }

    fn answer(&self, words: &[&str], listener: &mut Listener) -> Result<Option<Answer>, Refusal> {
        console::answer(self, words, listener)
    }

    fn report(&self, reply: Reply, listener: &Listener) -> Option<Answer> {
        console::report(self, reply, listener)
    }

    fn panels() -> Vec<&'static str> {
        tab::for_lessons().into_iter().map(|(_, _, name, _)| name).collect()
    }

    fn is_offered(command: &Command, offer: lesson::Offer) -> bool {
        use tab::MeadowPage::{History, Inspect, Operations, Settings};
        let panel = offer.panel_among(tab::for_lessons().into_iter().map(|(page, _, name, _)| (page, name)));
        match (command, panel) {
            // Between them, they can give nearly any command.
            (_, Some(History | Operations)) => true,
            (Command::Place { .. } | Command::Move { .. } | Command::Route { .. }, _) => true,
            (Command::Set { .. } | Command::Remove { .. }, Some(Inspect)) => true,
            (Command::Tune { key, .. }, _) => panel == Some(Settings) || offer.shows(key),
            _ => false,
        }
    }

    fn first_sweep() -> Option<FirstSweep> {
        let (settings, keys) = (AnySettings::defaults::<Self>(), ["cat_speed", "snake_breed"]);
        Some(FirstSweep { name: "Cats and snakes", rank: 2, settings, keys, repeats: 10, steps: 2000 })
    }
}
