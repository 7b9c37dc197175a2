//! The food web as users meet it: its picture, and what a lesson can offer of it.

pub mod field;
pub mod picture;
mod report;

use crate::scene::console::{Answer, Listener};
use crate::scene::{FirstSweep, Scene};

use engine::typed::Form;
use engine::{AnySettings, Refusal};
use foodweb::{FoodWeb, Reply, WebCommand};
use serde_json::{Map, Value};
use strum::{EnumString, IntoStaticStr};

/// The pages of the side panel. Lessons store these names, whatever the buttons say.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(const_into_str)]
pub enum Page {
    Web,
    Rules,
    Genes,
    Field,
    Traits,
    Energy,
    Cycles,
    World,
    History,
    /// It has no button: picking an animal opens it.
    Animal,
}

impl Scene for FoodWeb {
    const TITLE: &str = "Food web";
    const QUESTIONS: &[Form] =
        &[("notebook [FILE]", "Every sample so far, with the estimates; or write them as CSV")];
    const PANELS: &[&str] = &[
        Page::Web.into_str(),
        Page::Rules.into_str(),
        Page::Genes.into_str(),
        Page::Field.into_str(),
        Page::Traits.into_str(),
        Page::Energy.into_str(),
        Page::Cycles.into_str(),
        Page::World.into_str(),
        Page::History.into_str(),
    ];

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        picture::portrait(self, longest_side)
    }

    fn map(&self) -> impl Iterator<Item = String> {
        let symbols = |y| self.row(y, 0..self.width()).map(|cell| cell.terrain.symbol()).collect();
        (0..self.height()).map(symbols)
    }

    fn details(&self) -> Map<String, Value> {
        [("traits".to_owned(), report::traits(self))].into_iter().chain(report::makeup(self)).collect()
    }

    fn step_fields(&self) -> Map<String, Value> {
        report::makeup(self)
    }

    fn notebook(&self) -> Option<String> {
        Some(field::csv(self))
    }

    fn answer(&self, words: &[&str], listener: &mut Listener) -> Result<Option<Answer>, Refusal> {
        Ok((words == ["notebook"]).then(|| field::report::notebook(self, listener)))
    }

    fn report(&self, reply: Reply, listener: &Listener) -> Option<Answer> {
        match reply {
            Reply::Done => None,
            Reply::Crossed(result) => Some(report::cross(&result, listener)),
            Reply::Sampled(entry) => Some(field::report::entry(self, &entry, listener)),
        }
    }

    fn is_offered(command: &WebCommand, offer: lesson::Offer) -> bool {
        use Page::{Field, Genes, History, Rules, Traits, Web, World};
        let panel = offer.panel();
        let is_of_a_trait =
            |key: &str| ["_mutation", "_cost", ".camouflage"].iter().any(|end| key.ends_with(end));
        match (command, panel) {
            // Between them, they can give nearly any command.
            (_, Some(Web | Rules | History))
            | (WebCommand::Move { .. }, _)
            | (WebCommand::Sample(_), Some(Field)) => true,
            (WebCommand::Tune { key, .. }, Some(Traits)) if is_of_a_trait(key) => true,
            (WebCommand::Tune { key, .. }, Some(Genes))
                if key.contains(".mutation.") || key.contains(".start.") || key == "ground_shade" =>
            {
                true
            }
            (WebCommand::Tune { key, .. }, Some(World)) if !key.contains('.') => true,
            (WebCommand::Tune { key, .. }, _) => offer.shows(key),
            _ => false,
        }
    }

    fn is_its_table(source: &tables::Source) -> bool {
        foodweb::diet::is_one(source)
    }

    fn first_sweep() -> Option<FirstSweep> {
        let (settings, keys) = (AnySettings::defaults::<Self>(), ["wolves.eats.sheep", "grass.regrow"]);
        Some(FirstSweep { name: "Wolves and sheep", rank: 3, settings, keys, repeats: 10, steps: 500 })
    }
}
