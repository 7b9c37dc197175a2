//! The food web as users meet it: its picture, and what a lesson can offer of it.

pub mod picture;

use crate::scene::{FirstSweep, Scene};

use engine::{AnySettings, World};
use foodweb::{FoodWeb, WebCommand};
use serde_json::{Map, Value, json};
use strum::{EnumString, IntoStaticStr};

/// The pages of the side panel. Lessons store these names, whatever the buttons say.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(const_into_str)]
pub enum Page {
    Web,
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
    const PANELS: &[&str] = &[
        Page::Web.into_str(),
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
        let symbols = |y| self.row(y, 0..self.width()).map(|cell| char::from(cell.terrain as u8)).collect();
        (0..self.height()).map(symbols)
    }

    /// The traits that vary. Those of a species that has died out have no mean.
    fn details(&self) -> Map<String, Value> {
        let mut traits = json!({});
        for (id, which, spread) in self.varying_traits() {
            let (mean, sd) = spread.map(|spread| (spread.mean, spread.sd)).unzip();
            traits[&self.settings()[id].name][which.word()] = json!({"mean": mean, "sd": sd});
        }
        Map::from_iter([("traits".to_owned(), traits)])
    }

    fn is_offered(command: &WebCommand, offer: lesson::Offer) -> bool {
        use Page::{History, Traits, Web, World};
        let panel = offer.panel();
        let is_of_a_trait =
            |key: &str| ["_mutation", "_cost", ".camouflage"].iter().any(|end| key.ends_with(end));
        match (command, panel) {
            // Between them, they can give nearly any command.
            (_, Some(Web | History)) | (WebCommand::Move { .. }, _) => true,
            (WebCommand::Tune { key, .. }, Some(Traits)) if is_of_a_trait(key) => true,
            (WebCommand::Tune { key, .. }, Some(World)) if !key.contains('.') => true,
            (WebCommand::Tune { key, .. }, _) => offer.shows(key),
            _ => false,
        }
    }

    fn first_sweep() -> Option<FirstSweep> {
        let (settings, keys) = (AnySettings::defaults::<Self>(), ["wolves.eats.sheep", "grass.regrow"]);
        Some(FirstSweep { name: "Wolves and sheep", rank: 3, settings, keys, repeats: 10, steps: 500 })
    }
}
