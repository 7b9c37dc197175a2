//! The ocean as users meet it: its picture, and what a lesson can offer of it.

pub mod picture;

use crate::scene::{FirstSweep, Scene};

use engine::AnySettings;
use engine::run::{Run, Step};
use engine::settings::{Amount, Settings};
use ocean::{Content, Ocean, OceanCommand, OceanSettings, Stroke};
use strum::{EnumString, IntoStaticStr};

/// The pages of the side panel. Lessons store these names, whatever the buttons say.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(const_into_str)]
pub enum OceanPage {
    Settings,
    History,
    Cycles,
}

impl Scene for Ocean {
    const TITLE: &str = "Ocean";
    const PANELS: &[&str] =
        &[OceanPage::Settings.into_str(), OceanPage::History.into_str(), OceanPage::Cycles.into_str()];

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        picture::portrait(self, longest_side)
    }

    fn map(&self) -> impl Iterator<Item = String> {
        self.map_rows()
    }

    /// If the user painted any animal at step 0, every run starts with the animals where they were then.
    fn for_the_lab(run: &Run<Self>) -> OceanSettings {
        let mut settings = run.settings_for_another();
        let mut at_start = run.branch().since_start().iter().take_while(|entry| entry.step == Step(0));
        let is_animal = |stroke: &Stroke| matches!(stroke.content, Content::Fish | Content::Shark);
        if at_start.any(|entry| {
            !entry.planned && matches!(&entry.command, OceanCommand::Paint(stroke) if is_animal(stroke))
        }) {
            let mut rewound = run.clone();
            rewound.head_for(Step(0));
            settings.map = rewound.world().map_rows().collect();
            settings.follow("map");
        }
        settings
    }

    fn is_offered(command: &OceanCommand, offer: lesson::Offer) -> bool {
        let panel = offer.panel();
        match (command, panel) {
            // It has the plan, which can give any command.
            (_, Some(OceanPage::History)) => true,
            (OceanCommand::Tune { key, .. }, _) => panel == Some(OceanPage::Settings) || offer.shows(key),
            _ => false,
        }
    }

    /// In this ocean, survival falls from always to seldom within the first range on offer.
    fn first_sweep() -> Option<FirstSweep> {
        let (fish, sharks) = (Amount::Percent(30.0), Amount::Percent(5.0));
        let ocean =
            OceanSettings { width: 80, height: 90, fish, sharks, fish_breed: 3, ..Default::default() };
        let (settings, keys) = (AnySettings::new::<Self>(ocean), ["starve", "fish_breed"]);
        Some(FirstSweep { name: "Fish and sharks", rank: 1, settings, keys, repeats: 25, steps: 500 })
    }
}
