//! What the viewer has chosen. None of it is part of the world.

use crate::worlds::meadow::picture::SHEETS;
use meadow::{Animal, AnimalId, Meadow};
use ui::session::Session;
use ui::sprites::Sprites;

/// The side panel's pages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MeadowPage {
    Animals,
    Inspect,
    Add,
    Nearby,
    Settings,
    History,
    Cycles,
}

/// The state that the bar, the pages and the view share.
pub struct Viewer {
    pub page: MeadowPage,
    pub selected: Option<AnimalId>,
    /// The selected animal has been picked up, and the next click puts it down.
    pub holding: bool,
    /// The camera keeps the selected animal in the middle.
    pub following: bool,
    pub radius: f64,
    /// The circle and those within it are marked.
    pub measuring: bool,
    /// The pointer plants and clears hedges.
    pub hedging: bool,
    pub sprites: Sprites,
    generation: u64,
}

impl Default for Viewer {
    fn default() -> Self {
        let (page, sprites) = (MeadowPage::Animals, Sprites::new(&SHEETS));
        Self {
            page,
            selected: None,
            holding: false,
            following: false,
            radius: 50.0,
            measuring: false,
            hedging: false,
            sprites,
            generation: 0,
        }
    }
}

impl Viewer {
    pub fn select(&mut self, id: Option<AnimalId>) {
        (self.selected, self.holding) = (id, false);
        self.following &= id.is_some();
    }

    /// The selected animal, while it lives.
    pub fn animal<'a>(&self, meadow: &'a Meadow) -> Option<&'a Animal> {
        meadow.animal(self.selected?).ok()
    }

    /// Those within the radius, nearest first.
    pub fn found<'a>(&self, meadow: &'a Meadow) -> Vec<(&'a Animal, f64)> {
        meadow.within(self.radius).unwrap_or_default()
    }

    /// Lets go of an animal that has died, and forgets one of another world.
    pub fn keep_up_with(&mut self, session: &Session<Meadow>) {
        if std::mem::replace(&mut self.generation, session.generation()) != session.generation() {
            self.select(None);
        }
        self.holding &= self.animal(session.world()).is_some();
    }
}
