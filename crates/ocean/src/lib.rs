//! Wa-Tor: fish and sharks on a torus, after A. K. Dewdney.
//!
//! A step takes the rows in a freshly shuffled order, and within a row the classes of columns in
//! another. `chance` draws those orders, `rule` is one animal's turn, `kernel` applies it to rows,
//! and `bands` and `step` share the rows among threads.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod bands;
mod cell;
mod chance;
mod command;
mod finish;
mod kernel;
mod lanes;
mod lattice;
mod life;
mod placement;
mod populate;
mod rule;
mod settings;
mod state;
mod step;
mod survey;
#[cfg(test)]
mod tests;
mod typed;

pub use cell::{Content, OLDEST, Occupant};
pub use command::{OceanCommand, Stroke};
pub use lattice::Place;
pub use settings::{Layout, OceanSettings, Order, SharkRule};
pub use state::OceanState;
pub use step::instruction_sets;
pub use survey::Mix;

use engine::cull::Remainder;
use engine::predation::Census;
use engine::series::Columns;
use engine::settings::{Settings, Value};
use engine::typed::Form;
use engine::{Digest, Digester, Generator, Habitat, Refusal, Seed, World};
use lattice::Lattice;

/// The plural names of prey and predators.
const SPECIES: [&str; 2] = ["fish", "sharks"];

/// The ocean, between two steps.
#[derive(Clone, Debug)]
pub struct Ocean {
    settings: OceanSettings,
    generator: Generator,
    lattice: Lattice,
    census: Census,
    reefs: u32,
    /// What the culls of each species have left over.
    remainders: [Remainder; 2],
}

impl Ocean {
    #[inline]
    pub fn count(&self) -> Census {
        self.census
    }

    /// An ocean with these cells, counted.
    fn assemble(settings: OceanSettings, generator: Generator, lattice: Lattice) -> Self {
        let mut ocean = Self {
            settings,
            generator,
            lattice,
            census: Census::default(),
            reefs: 0,
            remainders: Default::default(),
        };
        let mix: Mix = ocean.survey(0..ocean.width(), 0..ocean.height()).into_iter().sum();
        (ocean.census.prey, ocean.census.predators, ocean.reefs) = (mix.fish, mix.sharks, mix.reefs);
        ocean
    }
}

impl World for Ocean {
    const NAME: &'static str = "ocean";
    const RULES_VERSION: u32 = 1;
    const COMMANDS: &[Form] = typed::FORMS;

    type Settings = OceanSettings;
    type Command = OceanCommand;
    type Reply = ();
    type State = OceanState;

    fn new(settings: &OceanSettings, seed: Seed) -> Result<Self, Refusal> {
        settings.check_all()?;
        let mut generator = Generator::new(seed);
        let lattice = populate::populate(settings, &mut generator);
        Ok(Self::assemble(settings.clone(), generator, lattice))
    }

    fn settings(&self) -> &OceanSettings {
        &self.settings
    }

    /// They have the reef as it is now, and any animals of the map that are not under it.
    fn as_settings(&self) -> OceanSettings {
        let [water, reef] = [Content::Water, Content::Reef].map(|content| char::from(content.symbol()));
        let with_present_reef = |(y, now): (usize, String)| {
            let mapped = self.settings.map.get(y).into_iter().flat_map(|row| row.chars());
            let cell = |(now, then)| match (now == reef, then == reef) {
                (true, _) => reef,
                (false, true) => water,
                (false, false) => then,
            };
            now.chars().zip(mapped.chain(std::iter::repeat(water))).map(cell).collect::<String>()
        };
        let mut settings = self.settings.clone();
        if self.reefs > 0 || !settings.map.is_empty() {
            settings.map = self.map_rows().enumerate().map(with_present_reef).collect();
        }
        if settings.map_has_animals() {
            settings.follow("map");
        }
        settings
    }

    fn tune(key: &str, value: Value) -> OceanCommand {
        OceanCommand::Tune { key: key.to_owned(), value }
    }

    fn tuning(command: &OceanCommand) -> Option<(&str, &Value)> {
        if let OceanCommand::Tune { key, value } = command { Some((key, value)) } else { None }
    }

    fn typed(_: &OceanSettings, command: &OceanCommand) -> String {
        typed::write(command)
    }

    fn command(settings: &OceanSettings, words: &[&str]) -> Result<OceanCommand, Refusal> {
        typed::read(settings, words)
    }

    fn apply(&mut self, command: &OceanCommand) -> Result<(), Refusal> {
        match command {
            OceanCommand::Tune { key, value } => {
                self.settings.tuned(key, value).map(|tuned| self.settings = tuned)
            }
            OceanCommand::Cull { species, percent } => self.remove_share(*species, *percent),
            OceanCommand::Scatter { species, count } => self.scatter(*species, *count),
            OceanCommand::Paint(stroke) => self.paint(stroke),
        }
    }

    fn step(&mut self) {
        self.step_with(self.best_level());
    }

    fn is_settled(&self) -> bool {
        self.census.predators == 0 && (self.census.prey == 0 || self.census.prey == self.open_cells())
    }

    fn columns(_: &OceanSettings) -> Columns {
        Census::columns(SPECIES)
    }

    #[inline]
    fn figures(&self) -> impl AsRef<[u32]> {
        self.count().figures()
    }

    fn digest(&self) -> Digest {
        let mut digester = Digester::default();
        digester.value(&self.settings.digested()).value(&self.generator);
        let mut row = vec![[0; 2]; self.lattice.layout.width];
        for y in 0..self.lattice.height {
            row.iter_mut()
                .zip(self.lattice.row(y))
                .for_each(|(bytes, cell)| *bytes = [cell.head as u8, cell.tail as u8]);
            digester.bytes(row.as_flattened());
        }
        digester.finish()
    }

    fn bytes_held(&self) -> usize {
        size_of::<Self>() + self.lattice.bytes_held()
    }

    fn to_state(&self) -> OceanState {
        self.into()
    }

    fn from_state(state: OceanState) -> Result<Self, Refusal> {
        state.try_into()
    }
}

impl Habitat for Ocean {
    fn cull(species: usize, percent: u8) -> OceanCommand {
        OceanCommand::Cull { species, percent: percent.into() }
    }

    fn open_cells(&self) -> u32 {
        self.settings.cells() - self.reefs
    }
}
