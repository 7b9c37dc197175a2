//! The tab that shows each world.

use crate::{Tab, TabLabel};
use engine::World;
use engine::run::Run;
use std::any::Any;
use std::sync::Arc;
use ui::host::Host;
use ui::session::Opening;
use worlds::{Launch, Scene, Scenes};

/// A tab that has a run of one kind of world.
pub trait WorldTab: Tab + 'static {
    type World: Scene;
    const LABEL: TabLabel;

    fn new(opening: Opening<Self::World>) -> Self;
}

/// A [`WorldTab`] with its type erased.
pub struct AnyWorldTab {
    scene: &'static str,
    label: TabLabel,
    open: fn(Launch, Arc<dyn Host>) -> Box<dyn Tab>,
}

impl AnyWorldTab {
    pub const fn of<T: WorldTab>() -> Self {
        Self {
            scene: T::World::NAME,
            label: T::LABEL,
            open: |Launch { run, running, seed_locked, .. }, host| {
                let run =
                    (run as Box<dyn Any>).downcast::<Run<T::World>>().expect("it was found by its scene");
                Box::new(T::new(Opening { run: *run, host, running, seed_locked }))
            },
        }
    }
}

/// The worlds that a program has, and a tab for each.
#[derive(Clone, Copy)]
pub struct WorldTabs {
    pub scenes: Scenes,
    pub tabs: &'static [AnyWorldTab],
}

impl WorldTabs {
    pub fn label(self, scene: &str) -> TabLabel {
        self.of(scene).label
    }

    pub fn open(self, launch: Launch, host: Arc<dyn Host>) -> Box<dyn Tab> {
        (self.of(launch.run.scene()).open)(launch, host)
    }

    fn of(self, scene: &str) -> &'static AnyWorldTab {
        self.tabs.iter().find(|tab| tab.scene == scene).expect("every scene has a tab")
    }
}
