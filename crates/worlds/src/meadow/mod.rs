//! The meadow as users meet it: its picture, its console, and what a lesson can offer of it.

mod console;
pub mod picture;

use crate::scene::console::{Answer, Listener};
use crate::scene::{FirstSweep, Scene};
use engine::typed::Form;
use engine::{AnySettings, Refusal, World};
use meadow::{Command, Meadow, Reply};
use serde_json::{Map, Value};
use strum::{EnumString, IntoStaticStr};

/// The pages of the side panel. Lessons store these names, whatever the buttons say.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(const_into_str)]
pub enum MeadowPage {
    Animals,
    Inspect,
    Operations,
    Settings,
    History,
    Cycles,
    /// These two have no button of their own: Operations leads to them.
    Add,
    Nearby,
}

impl Scene for Meadow {
    const TITLE: &str = "Meadow";
    const PANELS: &[&str] = &[
        MeadowPage::Animals.into_str(),
        MeadowPage::Inspect.into_str(),
        MeadowPage::Operations.into_str(),
        MeadowPage::Settings.into_str(),
        MeadowPage::History.into_str(),
        MeadowPage::Cycles.into_str(),
        MeadowPage::Nearby.into_str(),
    ];
    const STARTS_RUNNING: bool = true;
    const QUESTIONS: &[Form] = console::QUESTIONS;

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        picture::portrait(self, longest_side)
    }

    fn map(&self) -> impl Iterator<Item = String> {
        self.map_rows()
    }

    /// Its two counts are at the top level as well.
    fn step_fields(&self) -> Map<String, Value> {
        let (columns, row) = (Self::columns(self.settings()), self.figures());
        columns.counts().map(|(place, column)| (column.name.clone(), row.as_ref()[place].into())).collect()
    }

    fn answer(&self, words: &[&str], listener: &mut Listener) -> Result<Option<Answer>, Refusal> {
        console::answer(self, words, listener)
    }

    fn report(&self, reply: Reply, listener: &Listener) -> Option<Answer> {
        console::report(self, reply, listener)
    }

    fn is_offered(command: &Command, offer: lesson::Offer) -> bool {
        use MeadowPage::{History, Inspect, Operations, Settings};
        let panel = offer.panel();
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
