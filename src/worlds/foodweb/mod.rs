//! The food web as users meet it: its tab and its picture.

mod picture;
mod tab;

use crate::scene::{FirstSweep, Scene, Tab, TabLabel};
use engine::World;
use engine::settings::AnySettings;
use foodweb::{FoodWeb, WebCommand};
use serde_json::{Map, Value, json};
use ui::session::Opening;
use ui::widgets::icon;

impl Scene for FoodWeb {
    const LABEL: TabLabel = TabLabel {
        icon: icon::PAW_PRINT,
        name: "Food web",
        tip: "Your own plants and animals: who eats whom, and how they evolve",
        key: '5',
    };

    fn tab(opening: Opening<Self>) -> Box<dyn Tab> {
        Box::new(tab::WebTab::new(opening))
    }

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

    fn panels() -> Vec<&'static str> {
        tab::PAGES.map(|(_, _, name, _)| name).into()
    }

    fn is_offered(command: &WebCommand, offer: lesson::Offer) -> bool {
        use tab::Page::{History, Traits, Web, World};
        let panel = offer.panel_among(tab::PAGES.map(|(page, _, name, _)| (page, name)));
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
