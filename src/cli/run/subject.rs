//! What `run` needs to know of each world to report on it.

use crate::picture::{Portrait, chart};
use crate::run::Run;
use crate::sim::core::{Census, Habitat, World};
use crate::sim::cup::Cup;
use crate::sim::meadow::Meadow;
use crate::sim::ocean::Ocean;

/// A world that `run` can report on. One with no species has no census, map or chart.
pub trait Subject: World + Portrait {
    const SPECIES: Option<[&'static str; 2]> = None;
    /// The names of the two figures in its count.
    const COUNTED: [&'static str; 2];

    fn census(&self) -> Option<Census> {
        None
    }

    fn map(&self) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    fn chart(_run: &Run<Self>) -> Option<String> {
        None
    }
}

macro_rules! habitat_subjects {
    ($($world:ty),+) => {$(
        impl Subject for $world {
            const SPECIES: Option<[&'static str; 2]> = Some(Self::COUNTED);
            const COUNTED: [&'static str; 2] = <Self as Habitat>::SPECIES;

            fn census(&self) -> Option<Census> {
                Some(self.count())
            }

            fn map(&self) -> impl Iterator<Item = String> {
                self.map_rows()
            }

            fn chart(run: &Run<Self>) -> Option<String> {
                Some(chart::population(run))
            }
        }
    )+};
}

habitat_subjects!(Meadow, Ocean);

impl Subject for Cup {
    const COUNTED: [&'static str; 2] = ["goals", "matches"];
}
