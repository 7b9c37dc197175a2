//! The food web's tests, and the tiny scenes that they share.

mod agreement;
mod balancing;
mod commands;
mod eating;
mod fairness;
mod field;
mod genes;
mod grounds;
mod history;
mod known;
mod known_genes;
mod known_rules;
mod life;
mod moving;
mod plain;
mod plants;
mod presets;
mod properties;
mod random_rules;
mod reading;
mod rule_slips;
mod saves;
mod scenarios;
mod sight;
mod when_rules;
mod while_rules;

use crate::animal::Animal;
use crate::geometry::{CELL, Heading, Spot};
use crate::settings::presets::web;
use crate::*;
use engine::settings::{Settings, Value};
use engine::{Generator, Seed, World};

/// An animal that neither pays, turns nor breeds, with none at the start. `NAME` stands for its name.
const STILL: &str = "NAME.count=0 NAME.upkeep=0 NAME.turn=0 NAME.birth_chance=0 NAME.speed=0";

/// Bare `grass`, and `sheep` and `wolves` that are [`STILL`] and eat nothing, on 9×9 cells, with these changes.
fn scene_settings(changes: &str) -> WebSettings {
    let [sheep, wolves] = ["sheep", "wolves"].map(|name| STILL.replace("NAME", name));
    web(&format!(
        "width=9 height=9 plants=grass animals=sheep,wolves grass.cover=0 {sheep} {wolves} {changes}"
    ))
}

fn scene(changes: &str) -> FoodWeb {
    seeded(changes, 1)
}

fn seeded(changes: &str, seed: u64) -> FoodWeb {
    FoodWeb::new(&scene_settings(changes), Seed(seed)).unwrap()
}

/// A preset with these changes.
fn preset(name: &str, changes: &str) -> WebSettings {
    let mut settings = (WebSettings::presets().iter().find(|preset| preset.name == name).unwrap().build)();
    for (key, text) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        settings.set_text(key, text).unwrap();
    }
    settings
}

/// Takes steps in the fast world and in a plain copy of it, and holds them to the same outcome.
#[track_caller]
fn step_both(world: &mut FoodWeb, steps: u32) -> &mut FoodWeb {
    let mut plain = plain::Plain::of(world);
    for _ in 0..steps {
        world.step();
        plain.step();
        plain.assert_is(&plain::Plain::of(world), &format!("step {}", world.steps));
    }
    world
}

/// What `measure` gives for each of so many seeds.
fn over_seeds<T: Send>(seeds: u64, measure: impl Fn(u64) -> T + Sync) -> Vec<T> {
    use rayon::prelude::*;
    (0..seeds).into_par_iter().map(&measure).collect()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    sum / count
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

impl FoodWeb {
    fn id(&self, name: &str) -> SpeciesId {
        self.settings.find(name).unwrap()
    }

    fn counted(&self, name: &str) -> u32 {
        self.count(self.id(name))
    }

    fn figure(&self, name: &str, figure: Figure) -> u32 {
        self.figures[self.settings.column(self.id(name), figure).unwrap()]
    }

    fn all(&self, name: &str) -> Vec<Individual> {
        self.animals_in(0..u32::MAX, 0..u32::MAX).filter(|one| one.species == self.id(name)).collect()
    }

    fn the(&self, id: AnimalId) -> Individual {
        self.animal(id, 0).unwrap()
    }

    fn mean_of(&self, name: &str, which: Trait) -> f64 {
        self.spread(self.id(name), which).map_or(f64::NAN, |spread| spread.mean)
    }

    /// Puts down an animal with 10 energy that faces right.
    fn put(&mut self, name: &str, [x, y]: [f64; 2]) -> AnimalId {
        let (species, id) = (self.id(name), self.generator.bits());
        let at = Spot { x: (x * f64::from(CELL)) as i32, y: (y * f64::from(CELL)) as i32 };
        let mut animal = Animal { energy: 10.0, ..Animal::new(id, at, Heading(0)) };
        for which in Trait::ALL {
            animal.set(which, which.heredity(self.settings[species].animal().unwrap()).usual);
        }
        for group in 0..self.settings[species].makeup.states.len() {
            animal
                .stand(group, crate::standing::Standing::new(0, crate::standing::Origin::Start, self.steps));
        }
        self.settle(species, animal);
        self.record(species, Figure::Added, 1);
        self.take_stock();
        AnimalId(id)
    }

    fn brush(&mut self, brush: Brush, from: [u32; 2], to: [u32; 2]) {
        self.apply(&WebCommand::Paint(Stroke { brush, from, to, radius: 0 })).unwrap();
    }

    fn plant(&mut self, name: &str, cell: [u32; 2]) {
        self.brush(Brush::Species(name.to_owned()), cell, cell);
    }

    fn set(&mut self, key: &str, text: &str) {
        let value = self.settings.setting(key).unwrap().kind.parse(key, text).unwrap();
        self.apply(&Self::tune(key, value)).unwrap();
    }

    fn obey(&mut self, line: &str) -> Result<Reply, engine::Refusal> {
        let command = engine::schedule::Event::once(engine::run::Step(0), line.to_owned())
            .read::<Self>(&self.settings)?;
        self.apply(&command)
    }

    /// Gives typed commands, with a semicolon or a new line after each.
    #[track_caller]
    fn told(&mut self, lines: &str) -> &mut Self {
        for line in lines.split([';', '\n']).filter(|line| !line.trim().is_empty()) {
            self.obey(line).unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
        }
        self
    }

    /// The present number under a heading of the table.
    #[track_caller]
    fn under(&self, heading: &str) -> f64 {
        let columns = self.settings.columns();
        let (place, column) =
            columns.tabled().find(|(_, own)| own.name == heading).unwrap_or_else(|| panic!("no {heading}"));
        column.kind.number(self.figures[place]).unwrap_or(f64::NAN)
    }

    /// Puts an animal down as [`FoodWeb::put`] does, in a state.
    fn put_as(&mut self, name: &str, state: &str, at: [f64; 2]) -> AnimalId {
        let (id, species) = (self.put(name, at), self.id(name));
        let ((group, state), (band, _, place)) = (
            self.settings[species].makeup.state(state).unwrap(),
            self.locate(id, 0..self.bands.len()).unwrap(),
        );
        let standing = crate::standing::Standing::new(state, crate::standing::Origin::Start, self.steps);
        self.bands[band].herds[species.index()].set_word(
            place,
            crate::standing::Standing::FIELDS[group],
            standing.0,
        );
        self.take_stock();
        id
    }

    /// The states of an animal, with spaces between them; or "dead".
    fn state_of(&self, id: AnimalId) -> String {
        let states = self
            .animal(id, 0)
            .map(|one| Vec::from_iter(self.states_of(&one).into_iter().map(|own| own.state)).join(" "));
        states.unwrap_or(DEAD.to_owned())
    }

    fn run(&mut self, steps: u32) -> &mut Self {
        (0..steps).for_each(|_| self.step());
        self
    }

    /// Something's value after each of the next steps.
    fn trace<T>(&mut self, steps: u32, read: impl Fn(&Self) -> T) -> Vec<T> {
        (0..steps).map(|_| read(self.run(1))).collect()
    }
}
