//! The counts of a world that has just one prey and one predator. Other worlds have no use for this.

use crate::Rgb;
use crate::series::{Column, ColumnKind, Columns};
use serde::{Deserialize, Serialize};

/// Prey are light and predators darker, so that the two differ in grey as well.
pub const PREY: Rgb = Rgb(0xa4, 0xf0, 0x8c);
pub const PREDATOR: Rgb = Rgb(0xf0, 0x78, 0x1e);

/// The births and deaths of one step. Interventions are not among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Events {
    pub prey_born: u32,
    pub predators_born: u32,
    pub eaten: u32,
    pub starved: u32,
}

/// Both populations, and what happened in the step that led to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub prey: u32,
    pub predators: u32,
    pub events: Events,
}

impl Census {
    /// The columns for species with these plural names.
    pub fn columns([prey, predators]: [&str; 2]) -> Columns {
        let list = vec![
            Column::new(prey, PREY, ColumnKind::Population),
            Column::new(predators, PREDATOR, ColumnKind::Population),
            Column::new(format!("{prey}_born"), PREY, ColumnKind::Event),
            Column::new(format!("{predators}_born"), PREDATOR, ColumnKind::Event),
            Column::new("eaten", PREY, ColumnKind::Event),
            Column::new("starved", PREDATOR, ColumnKind::Event),
        ];
        Columns { list, pair: Some([0, 1]), ..Columns::default() }
    }

    /// How far each population moved from one row of figures to the next, beyond its births and deaths.
    pub(crate) fn unexplained(before: &[u32], after: &[u32]) -> Option<[i64; 2]> {
        let [before, after] =
            [before, after].map(|row| <[u32; 6]>::try_from(row).map(|row| row.map(i64::from)));
        let (before, [prey, predators, prey_born, predators_born, eaten, starved]) =
            (before.ok()?, after.ok()?);
        Some([prey - before[0] - prey_born + eaten, predators - before[1] - predators_born + starved])
    }

    /// In the order of [`Census::columns`].
    #[inline]
    pub fn figures(self) -> [u32; 6] {
        let Events { prey_born, predators_born, eaten, starved } = self.events;
        [self.prey, self.predators, prey_born, predators_born, eaten, starved]
    }
}
