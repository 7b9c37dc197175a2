//! What the viewer has chosen. None of it is part of the world.

pub use worlds::meadow::MeadowPage;

use meadow::{Animal, AnimalId, Meadow, Species};
use ui::session::Session;
use ui::sprites::Sprites;
use ui::stage::Drawer;
use worlds::meadow::picture::SHEETS;

/// What the pointer can hold, from the palette.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Animal(Species),
    Hedge,
    Erase,
}

/// The state that the bar, the pages and the view share.
pub struct Viewer {
    pub drawer: Drawer<MeadowPage>,
    pub selected: Option<AnimalId>,
    /// The selected animal has been picked up, and the next click puts it down.
    pub holding: bool,
    /// The camera keeps the selected animal in the middle.
    pub following: bool,
    pub radius: f64,
    pub tool: Option<Tool>,
    pub sprites: Sprites,
    generation: u64,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            drawer: Drawer::closed(MeadowPage::Animals),
            selected: None,
            holding: false,
            following: false,
            radius: 50.0,
            tool: None,
            sprites: Sprites::new(&SHEETS),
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

    /// Lets go of an animal that has died, and forgets one of another world.
    pub fn keep_up_with(&mut self, session: &Session<Meadow>) {
        if std::mem::replace(&mut self.generation, session.generation()) != session.generation() {
            self.select(None);
        }
        self.holding &= self.animal(session.world()).is_some();
    }
}
