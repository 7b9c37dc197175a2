//! The contract between a world and the `Run` that owns it.

use super::settings::{Settings, Value};
use super::{Census, Digest, Refusal, Seed, Tally};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};

crate::choice! {
    /// Which of the three worlds.
    pub enum Scene {
        Meadow = "meadow",
        Ocean = "ocean",
        Cup = "cup",
    }
}

/// A deterministic simulation: its settings, seed and commands fix every state it reaches.
pub trait World: Clone + Send + Sync + 'static {
    const SCENE: Scene;
    /// Raised whenever the same seed and commands would lead to another state.
    const RULES_VERSION: u32;

    type Settings: Settings;
    /// Something the user does to the world. It displays as a short phrase for the history,
    /// and its serialised names are part of the save format.
    type Command: Clone + Debug + Display + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What an accepted command reports back.
    type Reply;
    /// What is recorded about each step.
    type Count: Tally;
    /// The whole state as saves hold it, independent of the layout in memory.
    type State: PartialEq + Serialize + DeserializeOwned;

    fn new(settings: &Self::Settings, seed: Seed) -> Result<Self, Refusal>;

    /// The settings in force now, live changes included.
    fn settings(&self) -> &Self::Settings;

    /// The command that changes a live setting.
    fn tune(key: &str, value: Value) -> Self::Command;

    /// Carries a command out whole, or refuses it and changes nothing, the generator included.
    fn apply(&mut self, command: &Self::Command) -> Result<Self::Reply, Refusal>;

    /// False while the world waits for a command, or once it has come to an end.
    fn can_step(&self) -> bool {
        true
    }

    fn step(&mut self);

    fn count(&self) -> Self::Count;

    fn digest(&self) -> Digest;

    /// Roughly what one clone holds in memory, for the keyframe budget.
    fn bytes_held(&self) -> usize;

    fn to_state(&self) -> Self::State;

    /// Rebuilds a world from a save, which may hold anything: every invariant is checked.
    fn from_state(state: Self::State) -> Result<Self, Refusal>;
}

/// A world of prey and predators, which can be graphed, culled and swept.
pub trait Habitat: World<Count = Census> {
    /// The plural names of prey and predators, as in JSON and CSV.
    const SPECIES: [&'static str; 2];

    /// The command that removes `percent` of species 0 (prey) or 1 (predators).
    fn cull(species: usize, percent: u8) -> Self::Command;

    /// How many cells an animal can be in.
    fn open_cells(&self) -> u32;

    /// True only when further steps cannot change either count.
    fn is_settled(&self) -> bool;
}
