//! The contract between a world and the `Run` that owns it.

use crate::series::Columns;
use crate::settings::{CURVES, Declared, Settings, Value};
use crate::typed::{self, Form};
use crate::{Digest, Refusal, Seed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};

/// A deterministic simulation: its settings, seed and commands fix every state it reaches.
pub trait World: Clone + Send + Sync + 'static {
    /// Its word on the command line and in files: up to eight small ASCII letters.
    const NAME: &'static str;
    /// What sentences call it.
    const NOUN: &'static str = Self::NAME;
    /// Raised whenever the same seed and commands would lead to another state.
    const RULES_VERSION: u32;
    /// The commands that can be typed at it, or planned.
    const COMMANDS: &'static [Form] = &[typed::TUNE];

    type Settings: Settings + Clone + Default + PartialEq + Serialize + DeserializeOwned;
    /// Something the user does to the world. It displays as a short phrase for the history,
    /// and its serialised names are part of the save format.
    type Command: Clone + Debug + Display + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What an accepted command reports back.
    type Reply;
    /// The whole state as saves hold it, independent of the layout in memory.
    type State: PartialEq + Serialize + DeserializeOwned;

    fn new(settings: &Self::Settings, seed: Seed) -> Result<Self, Refusal>;

    /// The settings in force now, live changes included.
    fn settings(&self) -> &Self::Settings;

    /// The settings for a new world like this one, with whatever of it they can hold besides.
    fn as_settings(&self) -> Self::Settings {
        self.settings().clone()
    }

    /// The command that changes a live setting.
    fn tune(key: &str, value: Value) -> Self::Command;

    /// The key and the value of a command that [`World::tune`] made.
    fn tuning(command: &Self::Command) -> Option<(&str, &Value)>;

    /// The settings as a command leaves them, if it is about settings. They have yet to be checked together.
    fn edited(settings: &Self::Settings, command: &Self::Command) -> Option<Result<Self::Settings, Refusal>> {
        Self::tuning(command).map(|(key, value)| settings.revised(key, value))
    }

    /// The line that [`World::command`] reads as this very command.
    fn typed(settings: &Self::Settings, command: &Self::Command) -> String;

    /// A typed command with today's names in it, if it has any that were changed since.
    fn renamed(_settings: &Self::Settings, _words: &[&str]) -> Option<String> {
        None
    }

    /// Whether a planned command makes sense in another run than the one that it was given in.
    fn suits_any_run(_command: &Self::Command) -> bool {
        true
    }

    /// Reads one of [`World::COMMANDS`] from its [words](typed::words).
    fn command(settings: &Self::Settings, words: &[&str]) -> Result<Self::Command, Refusal> {
        Self::read_tune(settings, words)
    }

    /// Reads `tune`, and refuses any other line as a misuse of the world's commands.
    fn read_tune(settings: &Self::Settings, words: &[&str]) -> Result<Self::Command, Refusal> {
        let (key, text) = typed::tuning(words)
            .ok_or_else(|| typed::misuse(words.first().unwrap_or(&""), Self::COMMANDS))?;
        Ok(Self::tune(key, settings.live_setting(key)?.kind.parse(key, &text)?))
    }

    /// Carries a command out whole, or refuses it and changes nothing, the generator included.
    fn apply(&mut self, command: &Self::Command) -> Result<Self::Reply, Refusal>;

    /// Takes these values, which its curves call for, and keeps the curves.
    fn follow_curves(&mut self, values: Vec<(String, Value)>) {
        for (key, value) in values {
            let own = format!("{CURVES}{key}");
            // A change ends the curve, so that is put back. Both are in range, since the curve was checked.
            let curve = self.settings().get(&own).map(|curve| Self::tune(&own, curve));
            [Self::tune(&key, value)].into_iter().chain(curve).for_each(|command| _ = self.apply(&command));
        }
    }

    /// Better words for a command that is about to be given than it has itself, such as names for numbers.
    fn wording(&self, _command: &Self::Command) -> Option<String> {
        None
    }

    /// Whether a command only looks at the world, and notes what it sees.
    fn is_a_sample(_command: &Self::Command) -> bool {
        false
    }

    /// The figure with this name in the sample with this number, from 1.
    fn sampled(&self, _number: u32, _name: &str) -> Option<f64> {
        None
    }

    /// False while the world waits for a command, or once it has come to an end.
    fn can_step(&self) -> bool {
        true
    }

    fn step(&mut self);

    /// True only when further steps cannot change any population, so that a sweep may stop early.
    fn is_settled(&self) -> bool {
        false
    }

    /// Whether the population in this column can come back by itself from a count of 0, as a plant does from its
    /// roots.
    fn is_dormant(&self, _column: usize) -> bool {
        false
    }

    /// What is recorded about each step under these settings. A command may rename columns, or add
    /// some at the end.
    fn columns(settings: &Self::Settings) -> Columns;

    /// The present figure of each column.
    fn figures(&self) -> impl AsRef<[u32]>;

    fn digest(&self) -> Digest;

    /// Roughly what one clone holds in memory, for the keyframe budget.
    fn bytes_held(&self) -> usize;

    fn to_state(&self) -> Self::State;

    /// Rebuilds a world from a save, which may hold anything: every invariant is checked.
    fn from_state(state: Self::State) -> Result<Self, Refusal>;
}

/// A world whose populations live on cells, and can be culled.
pub trait Habitat: World {
    /// The command that removes `percent` of the population in this column.
    fn cull(column: usize, percent: u8) -> Self::Command;

    /// How many cells an animal can be in.
    fn open_cells(&self) -> u32;
}
