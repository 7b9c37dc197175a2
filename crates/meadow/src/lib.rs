//! The meadow: named cats and snakes with positions in three dimensions, on a square grid.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod animal;
mod arrival;
mod behaviour;
mod body;
mod cat;
mod cells;
mod command;
mod details;
mod ecology;
mod filing;
mod grid;
mod happenings;
mod hedges;
#[cfg(any(test, feature = "invariants"))]
pub mod invariants;
mod name_list;
mod names;
mod operations;
mod position;
mod query;
mod senses;
mod settings;
mod shares;
mod sight;
mod snake;
mod state;
mod step;
mod typed;

pub use animal::{Animal, AnimalId};
pub use behaviour::Behaviour;
pub use body::{Body, Measure, Species};
pub use command::{Command, Reply};
pub use details::{Details, Property};
pub use grid::{CellId, Grid};
pub use happenings::{Happening, STEPS_REMEMBERED};
pub use position::{Offset, Position, coordinate};
pub use query::shuffled;
pub use settings::{MOST_ANIMALS, MeadowSettings};
pub use tables::names::{LONGEST_NAME, check_name};

use cells::Cells;
use engine::cull::Remainder;
use engine::predation::{Census, Events};
use engine::series::Columns;
use engine::settings::{Settings, Value};
use engine::{Digest, Generator, Habitat, Refusal, Seed, World};
use filing::Filing;
use happenings::Happenings;
use hedges::Hedges;
use names::Registry;

/// The plural names of prey and predators.
const SPECIES: [&str; 2] = ["snakes", "cats"];

/// The meadow's whole state.
#[derive(Clone)]
pub struct Meadow {
    settings: MeadowSettings,
    generator: Generator,
    /// The living, in order of ID with no gaps, so that an ID is found by bisection.
    animals: Vec<Animal>,
    next_id: AnimalId,
    /// Derived from `animals`, and brought up to date by whatever changes them.
    filing: Filing,
    /// How many of each species, also derived.
    population: [u32; 2],
    hedges: Hedges,
    names: Registry,
    events: Events,
    happenings: Happenings,
    /// What the culls of each species have left over.
    remainders: [Remainder; 2],
}

impl World for Meadow {
    const NAME: &'static str = "meadow";
    const RULES_VERSION: u32 = 1;
    const COMMANDS: &[engine::typed::Form] = typed::COMMANDS;

    type Settings = MeadowSettings;
    type Command = Command;
    type Reply = Reply;
    type State = state::State;

    fn new(settings: &MeadowSettings, seed: Seed) -> Result<Self, Refusal> {
        settings.check_all()?;
        let mut generator = Generator::new(seed);
        let mut meadow = Self {
            names: Registry::new(settings, Seed(generator.bits())),
            settings: settings.clone(),
            generator,
            animals: Vec::with_capacity((settings.cats + settings.snakes) as usize),
            next_id: AnimalId(1),
            filing: Filing::default(),
            population: [0; 2],
            hedges: Hedges::from_map(&settings.map),
            events: Events::default(),
            happenings: Happenings::default(),
            remainders: Default::default(),
        };
        meadow.populate();
        Ok(meadow)
    }

    fn settings(&self) -> &MeadowSettings {
        &self.settings
    }

    /// They have the hedges as they are now.
    fn as_settings(&self) -> MeadowSettings {
        let map = self.hedges().next().into_iter().flat_map(|_| self.map_rows());
        MeadowSettings { map: map.collect(), ..self.settings.clone() }
    }

    fn tune(key: &str, value: Value) -> Command {
        Command::Tune { key: key.to_owned(), value }
    }

    fn tuning(command: &Command) -> Option<(&str, &Value)> {
        if let Command::Tune { key, value } = command { Some((key, value)) } else { None }
    }

    fn edited(settings: &MeadowSettings, command: &Command) -> Option<Result<MeadowSettings, Refusal>> {
        match command {
            Command::Resize { size } => Some(settings.revised("size", &Value::Whole(*size))),
            _ => Self::tuning(command).map(|(key, value)| settings.revised(key, value)),
        }
    }

    fn typed(_: &MeadowSettings, command: &Command) -> String {
        typed::line(command)
    }

    fn command(settings: &MeadowSettings, words: &[&str]) -> Result<Command, Refusal> {
        typed::command(settings, words)
    }

    fn apply(&mut self, command: &Command) -> Result<Reply, Refusal> {
        self.carry_out(command)
    }

    fn wording(&self, command: &Command) -> Option<String> {
        Some(command.phrase(self.animal(command.subject()?).ok()?.name()))
    }

    fn step(&mut self) {
        self.take_step();
    }

    fn is_settled(&self) -> bool {
        !self.settings.ecology || self.animals.is_empty()
    }

    fn columns(_: &MeadowSettings) -> Columns {
        Census::columns(SPECIES)
    }

    #[inline]
    fn figures(&self) -> impl AsRef<[u32]> {
        self.count().figures()
    }

    fn digest(&self) -> Digest {
        self.hash()
    }

    fn bytes_held(&self) -> usize {
        // Beside itself, an animal has a name and the name's entry.
        let each = size_of::<Animal>() + 64;
        size_of::<Self>()
            + self.animals.len() * each
            + Cells::most_bytes(self.animals.len(), self.grid())
            + self.hedges.len() * 8
    }

    fn to_state(&self) -> state::State {
        self.into()
    }

    fn from_state(state: state::State) -> Result<Self, Refusal> {
        state.try_into()
    }
}

impl Habitat for Meadow {
    fn cull(species: usize, percent: u8) -> Command {
        Command::Cull { species: Species::ALL[species], percent: percent.into() }
    }

    fn open_cells(&self) -> u32 {
        self.grid().cell_count() - self.hedges.len() as u32
    }
}

impl Meadow {
    #[inline]
    pub fn count(&self) -> Census {
        let [prey, predators] = self.population;
        Census { prey, predators, events: self.events }
    }

    /// Sorts every animal into its cell again, after many have moved.
    fn refile(&mut self) {
        self.filing = Cells::of(&self.animals, self.grid()).into();
    }

    fn cells(&self) -> &Cells {
        self.filing.cells(&self.animals, self.grid())
    }
}

#[cfg(test)]
mod tests;
