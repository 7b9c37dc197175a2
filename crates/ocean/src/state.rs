//! The ocean as saves hold it.

use super::cell::{Cell, MOST_ENERGY, OLDEST};
use super::lattice::Lattice;
use super::settings::LONGEST_FAST;
use super::{Content, Occupant, Ocean, OceanSettings, SharkRule};
use engine::cull::Remainder;
use engine::predation::Events;
use engine::settings::Settings;
use engine::{Generator, Refusal};
use serde::{Deserialize, Serialize};

/// Every list runs row by row from the top left, and owes nothing to the layout in memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OceanState {
    pub(super) settings: OceanSettings,
    pub(super) generator: Generator,
    /// What happened in the last step.
    pub(super) events: Events,
    /// Each cell's map character.
    #[serde(with = "serde_bytes")]
    pub(super) cells: Vec<u8>,
    /// The age of each fish, and of each shark under the timer rule.
    #[serde(with = "serde_bytes")]
    pub(super) ages: Vec<u8>,
    /// Each shark's hunger, or its energy in two bytes with the low one first.
    #[serde(with = "serde_bytes")]
    pub(super) reserves: Vec<u8>,
    #[serde(default)]
    pub(super) remainders: [Remainder; 2],
}

impl From<&Ocean> for OceanState {
    fn from(ocean: &Ocean) -> Self {
        let mut cells = Vec::with_capacity(ocean.settings.cells() as usize);
        let mut ages = Vec::with_capacity((ocean.census.prey + ocean.census.predators) as usize);
        let mut reserves = Vec::new();
        for cell in (0..ocean.lattice.height).flat_map(|y| ocean.lattice.row(y)) {
            cells.push(cell.content().symbol());
            match cell.unpack(ocean.settings.shark_rule) {
                Occupant::Water | Occupant::Reef => {}
                Occupant::Fish { age } => ages.push(age),
                Occupant::TimerShark { age, hunger } => {
                    ages.push(age);
                    reserves.push(hunger);
                }
                Occupant::EnergyShark { energy } => reserves.extend(energy.to_le_bytes()),
            }
        }
        let (settings, generator) = (ocean.settings.clone(), ocean.generator.clone());
        Self {
            settings,
            generator,
            events: ocean.census.events,
            cells,
            ages,
            reserves,
            remainders: ocean.remainders,
        }
    }
}

impl TryFrom<OceanState> for Ocean {
    type Error = Refusal;

    fn try_from(state: OceanState) -> Result<Self, Refusal> {
        let OceanState { settings, generator, events, cells, ages, reserves, remainders } = state;
        let damaged = |fault: &str| Refusal::new(format!("The saved ocean {fault}."));
        settings.check_all()?;
        if !generator.is_sound() {
            return Err(damaged("has a random generator that is stuck at zero"));
        }
        if cells.len() != settings.cells() as usize {
            return Err(damaged("has more or fewer cells than its size says"));
        }
        let width = settings.width as usize;
        let mut animals = Animals { ages: ages.into_iter(), reserves: reserves.into_iter() };
        let mut sound = true;
        let lattice = Lattice::from_fn(width, settings.height as usize, |x, y| {
            let content = Content::from_symbol(cells[y * width + x]);
            let occupant = content.and_then(|content| animals.next(content, settings.shark_rule));
            sound &= occupant.is_some();
            occupant.map_or(Cell::WATER, Cell::from)
        });
        if !sound || animals.ages.len() + animals.reserves.len() > 0 {
            return Err(damaged("holds a cell or an animal that cannot exist"));
        }
        let mut ocean = Self::assemble(settings, generator, lattice);
        (ocean.census.events, ocean.remainders) = (events, remainders);
        Ok(ocean)
    }
}

/// The saved details of the animals that are still to be placed.
struct Animals {
    ages: std::vec::IntoIter<u8>,
    reserves: std::vec::IntoIter<u8>,
}

impl Animals {
    /// The next cell's occupant, unless its details are missing or out of range.
    fn next(&mut self, content: Content, rule: SharkRule) -> Option<Occupant> {
        let mut age = || self.ages.next().filter(|&age| age <= OLDEST);
        match (content, rule) {
            (Content::Water, _) => Some(Occupant::Water),
            (Content::Reef, _) => Some(Occupant::Reef),
            (Content::Fish, _) => Some(Occupant::Fish { age: age()? }),
            (Content::Shark, SharkRule::Timer) => {
                let hunger = self.reserves.next().filter(|&hunger| hunger < LONGEST_FAST)?;
                Some(Occupant::TimerShark { age: age()?, hunger })
            }
            (Content::Shark, SharkRule::Energy) => {
                let energy = u16::from_le_bytes([self.reserves.next()?, self.reserves.next()?]);
                (1..=MOST_ENERGY).contains(&energy).then_some(Occupant::EnergyShark { energy })
            }
        }
    }
}
