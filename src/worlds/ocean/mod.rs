//! The ocean as users meet it: its tab and its picture.

mod picture;
mod scenario;
mod tab;

use crate::scene::{FirstSweep, Scene, Tab, TabLabel};
use engine::run::{Logged, Run};
use engine::settings::{Amount, AnySettings};
use ocean::{Ocean, OceanCommand, OceanSettings};
use ui::session::Opening;
use ui::widgets::icon;

impl Scene for Ocean {
    const LABEL: TabLabel =
        TabLabel { icon: icon::FISH, name: "Ocean", tip: "Fish and sharks on a torus: Wa-Tor", key: '2' };

    fn tab(opening: Opening<Self>) -> Box<dyn Tab> {
        Box::new(tab::OceanTab::new(opening))
    }

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        picture::portrait(self, longest_side)
    }

    fn map(&self) -> impl Iterator<Item = String> {
        self.map_rows()
    }

    fn scenario(run: &Run<Self>) -> OceanSettings {
        scenario::settings(run)
    }

    fn scenario_holds(entry: &Logged<OceanCommand>) -> bool {
        scenario::holds(entry)
    }

    /// In this ocean, survival falls from always to seldom within the first range on offer.
    fn panels() -> Vec<&'static str> {
        tab::PAGES.map(|(_, _, name, _)| name).into()
    }

    fn first_sweep() -> Option<FirstSweep> {
        let (fish, sharks) = (Amount::Percent(30.0), Amount::Percent(5.0));
        let ocean =
            OceanSettings { width: 80, height: 90, fish, sharks, fish_breed: 3, ..Default::default() };
        let (settings, keys) = (AnySettings::new::<Self>(ocean), ["starve", "fish_breed"]);
        Some(FirstSweep { name: "Fish and sharks", rank: 1, settings, keys, repeats: 25, steps: 500 })
    }
}
