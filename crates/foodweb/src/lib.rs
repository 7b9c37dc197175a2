//! The food web: plants and animals of the user's own, who eat one another and inherit their traits.
//!
//! `settings` is the web as it is described, and `prepared` what a step needs of that. The world is cut
//! into bands of rows that threads can step apart. Each draw depends only on who draws (`chance`), so
//! neither the bands nor the order in memory have any bearing on a result.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod ages;
mod animal;
pub mod balance;
mod bookkeeping;
mod chance;
mod columns;
mod command;
mod diagnosis;
pub mod diet;
mod energy;
mod extinction;
mod field;
mod flora;
mod genes;
mod geometry;
mod herd;
mod land;
mod lanes;
mod look;
mod pedigree;
mod populate;
mod prepared;
mod rules;
mod settings;
mod sight;
mod standing;
mod state;
mod statistics;
mod step;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod traits;

pub use ages::AgeTable;
pub use animal::AnimalId;
pub use columns::Figure;
pub use command::{Brush, Population, Reply, Selection, Stroke, Template, WebCommand};
pub use diagnosis::Obstacle;
pub use extinction::{Cause, Extinction};
pub use field::{Catch, Entry, Finding, MOST_QUADRATS, MOST_SAMPLES, Net, Notebook, Placing, Plot, Sampling};
pub use genes::{Class, Cross, CrossResult, Genome};
pub use look::{Appearance, Look, MARK_SHAPES, StateMark, colours_on_offer};
pub use pedigree::Pedigree;
pub use settings::{
    ANY, AnimalSettings, Clause, DEAD, Distance, Edges, Encounter, Ground, GroundSettings, LONGEST_SIDE,
    LandSettings, Life, MARKS, MOST_ALLELES, MOST_ANIMALS, MOST_GENES, MOST_GROUNDS, MOST_GROUPS, MOST_RULES,
    MOST_SEASONS, MOST_SPECIES, MOST_STATES, Makeup, Meaning, Measure, Named, Order, Outcome, Phrase,
    PlantSettings, Recorded, Rule, RuleSettings, SEXES, Scope, Season, Sign, Species, SpeciesId, Subject,
    Test, WebSettings, free_among, opening_speed,
};
pub use state::WebState;
pub use statistics::{Flow, Spread};
pub use survey::{Cell, Individual, Reason, StateHeld};
pub use terrain::Terrain;
pub use traits::Trait;

use engine::cull::Remainder;
use engine::series::Columns;
use engine::settings::{Declared, Settings, Value};
use engine::typed::Form;
use engine::{Digest, Generator, Habitat, Refusal, Seed, World};
use fearless_simd::Level;
use flora::Roots;
use herd::Herd;
use land::Land;
use prepared::Prepared;
use rules::Rulebook;
use std::sync::Arc;

/// The living things of some rows, by species.
#[derive(Clone, Debug, Default)]
struct Band {
    herds: Vec<Herd>,
    roots: Vec<Roots>,
}

/// A food web, between two steps.
#[derive(Clone, Debug)]
pub struct FoodWeb {
    settings: Arc<WebSettings>,
    rulebook: Arc<Rulebook>,
    /// For the next step.
    prepared: Arc<Prepared>,
    generator: Generator,
    steps: u64,
    land: Land,
    /// Row by row, in the codes of `flora`.
    cells: Vec<u8>,
    /// The step at which each cell's plant came to stand. Empty unless a rule asks.
    sown: Vec<u32>,
    /// Empty unless While rules tell the cells of a plant apart.
    cell_guises: Vec<animal::GuiseId>,
    /// For each plant that is rare and that only rules bring, its cells, and perhaps some that it has lost.
    fronts: Vec<Option<Vec<u32>>>,
    bands: Vec<Band>,
    /// How many samples have been taken, each with chance of its own.
    samples: u64,
    notebook: Notebook,
    /// Someone who waits for one animal's birth.
    witness: Option<Arc<pedigree::Witness>>,
    /// The present row of the record.
    figures: Vec<u32>,
    /// For each eater and each food, the running mean of the meals in a step.
    meals: Vec<Vec<f32>>,
    /// For each species, what its culls have left over.
    remainders: Vec<Remainder>,
    /// The births and arrivals that the limit held back in the last step.
    held_back: u32,
    /// [`MOST_ANIMALS`], except in tests.
    limit: u32,
    /// The instruction set. No result depends on it.
    level: Level,
    /// Empty between steps, and kept only for its memory.
    crossings: Vec<step::Crossing>,
}

impl World for FoodWeb {
    const NAME: &'static str = "foodweb";
    const NOUN: &'static str = "food web";
    const RULES_VERSION: u32 = 1;
    const COMMANDS: &[Form] = command::typed::FORMS;

    type Settings = WebSettings;
    type Command = WebCommand;
    type Reply = Reply;
    type State = WebState;

    fn new(settings: &WebSettings, seed: Seed) -> Result<Self, Refusal> {
        settings.check_all()?;
        let mut settings = settings.clone();
        settings.forget_run();
        let terrain = settings.land.map.iter().flat_map(|row| row.bytes().map(Terrain));
        let land = Land::new(&settings.land, terrain.collect());
        let mut world = Self::barren(settings, Generator::new(seed), land);
        world.populate();
        Ok(world)
    }

    fn settings(&self) -> &WebSettings {
        &self.settings
    }

    fn as_settings(&self) -> WebSettings {
        self.settings_with_terrain()
    }

    fn tune(key: &str, value: Value) -> WebCommand {
        WebCommand::Tune { key: key.to_owned(), value }
    }

    fn tuning(command: &WebCommand) -> Option<(&str, &Value)> {
        if let WebCommand::Tune { key, value } = command { Some((key, value)) } else { None }
    }

    fn edited(settings: &WebSettings, command: &WebCommand) -> Option<Result<WebSettings, Refusal>> {
        settings.edited(command)
    }

    fn typed(settings: &WebSettings, command: &WebCommand) -> String {
        command::typed::write(settings, command)
    }

    fn renamed(settings: &WebSettings, words: &[&str]) -> Option<String> {
        let (plain, meant) = (settings.without_former_names()?, Self::command(settings, words).ok()?);
        (Self::command(&plain, words).as_ref() != Ok(&meant)).then(|| Self::typed(settings, &meant))
    }

    fn command(settings: &WebSettings, words: &[&str]) -> Result<WebCommand, Refusal> {
        command::typed::read(settings, words)
    }

    fn apply(&mut self, command: &WebCommand) -> Result<Reply, Refusal> {
        self.fronts.fill(None);
        let reply = self.watching_plants(|world| world.carry_out(command))?;
        self.take_stock();
        Ok(reply)
    }

    fn follow_curves(&mut self, values: Vec<(String, Value)>) {
        let mut web = WebSettings::clone(&self.settings);
        values.into_iter().for_each(|(key, value)| web.store(&key, value));
        self.change_to(web);
        self.take_stock();
    }

    fn is_a_sample(command: &WebCommand) -> bool {
        matches!(command, WebCommand::Sample(_))
    }

    fn sampled(&self, number: u32, name: &str) -> Option<f64> {
        self.notebook.figure(&self.settings, number as usize, name).map(f64::from)
    }

    fn step(&mut self) {
        self.take_step();
    }

    fn is_settled(&self) -> bool {
        let Prepared { animals, growers, .. } = &*self.prepared;
        let is_spent = |trigger: &rules::Trigger| {
            self.count(trigger.who) == 0
                || trigger.meeting.iter().any(|meeting| self.count(meeting.species) == 0)
        };
        self.animal_count() == 0
            && self.rulebook.whiles.is_empty()
            && self.rulebook.whens.iter().all(|when| is_spent(&when.trigger))
            && animals.iter().all(|animal| animal.arrivals == 0.0)
            && growers.iter().all(|grower| !grower.sprout.is_possible() && self.count(grower.id) == 0)
            && self.bands.iter().all(|band| band.roots.iter().all(Roots::is_empty))
    }

    fn is_dormant(&self, column: usize) -> bool {
        let has_roots = |id: SpeciesId| self.bands.iter().any(|band| !band.roots[id.index()].is_empty());
        self.settings
            .counted_in(column)
            .is_some_and(|id| self.prepared.sprouts(id) || has_roots(id) || self.rulebook.revivable.has(id))
    }

    fn columns(settings: &WebSettings) -> Columns {
        settings.columns()
    }

    #[inline]
    fn figures(&self) -> impl AsRef<[u32]> {
        &self.figures
    }

    fn digest(&self) -> Digest {
        state::digest(self)
    }

    fn bytes_held(&self) -> usize {
        size_of::<Self>() + self.animal_bytes() + self.cell_bytes()
    }

    fn to_state(&self) -> WebState {
        self.into()
    }

    fn from_state(state: WebState) -> Result<Self, Refusal> {
        state.try_into()
    }
}

impl Habitat for FoodWeb {
    fn cull(column: usize, percent: u8) -> WebCommand {
        WebCommand::Cull {
            species: Population::Column(column),
            percent: percent.into(),
            only: Selection::default(),
        }
    }

    fn open_cells(&self) -> u32 {
        self.land.open_cells()
    }
}
