//! The rules of a toy world, whose species are named by a setting. Each takes from the next, round a ring.

use engine::series::{Column, ColumnKind, Columns};
use engine::settings::{self, Applies, Declared, FileKind, Kind, Preset, Setting, Settings, Value};
use engine::typed::{self, Form, Stocking};
use engine::{Digest, Digester, Generator, Habitat, Refusal, Rgb, Seed, World};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

const MOST: u32 = 10_000;

/// Each species' name, and how many of it there are at the start and are born in a step.
#[derive(Clone, Debug, PartialEq)]
pub struct RingSettings(Vec<(String, [u32; 2])>);

const FIELDS: [(&str, Applies); 2] = [("count", Applies::NewWorld), ("young.each", Applies::Live)];

impl Default for RingSettings {
    fn default() -> Self {
        Self(["rock", "=paper, \"A4\"", "はさみ"].map(|name| (name.to_owned(), [100, 3])).into())
    }
}

impl RingSettings {
    /// The species and the field that a dotted key stands for.
    fn place_of(&self, key: &str) -> Option<(usize, usize)> {
        let (name, field) = key.split_once('.')?;
        Some((
            self.0.iter().position(|(own, _)| own == name)?,
            FIELDS.iter().position(|(own, _)| *own == field)?,
        ))
    }
}

impl Declared for RingSettings {
    fn describe(&self) -> Cow<'static, [Setting]> {
        let setting = |key: String, kind, applies| Setting {
            label: key.clone().into(),
            section: engine::settings::Section::MAIN,
            key: key.into(),
            unit: "",
            help: "".into(),
            kind,
            applies,
        };
        let each = self
            .0
            .iter()
            .flat_map(|(name, _)| FIELDS.map(|(field, applies)| (format!("{name}.{field}"), applies)));
        let each = each.map(|(key, applies)| setting(key, Kind::Whole(0, MOST), applies));
        [setting("species".to_owned(), Kind::File(FileKind::Names), Applies::NewWorld)]
            .into_iter()
            .chain(each)
            .collect()
    }

    fn get(&self, key: &str) -> Option<Value> {
        let names = || Value::Lines(self.0.iter().map(|(name, _)| name.clone()).collect());
        self.place_of(key)
            .map(|(species, field)| Value::Whole(self.0[species].1[field]))
            .or((key == "species").then(names))
    }

    fn store(&mut self, key: &str, value: Value) {
        match (self.place_of(key), value) {
            (Some((species, field)), Value::Whole(number)) => self.0[species].1[field] = number,
            (None, Value::Lines(names)) => {
                self.0 = names.iter().map(|name| (name.clone(), [100, 3])).collect()
            }
            _ => {}
        }
    }
}

impl Settings for RingSettings {
    fn presets() -> &'static [Preset<Self>] {
        &[Preset { name: "three", about: "Three that take from one another.", build: Self::default }]
    }

    fn check(&self) -> Result<(), Refusal> {
        if self.0.is_empty() { Err(Refusal::about("species", "A ring needs a species.")) } else { Ok(()) }
    }
}

impl Serialize for RingSettings {
    fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        settings::serialize(self, out)
    }
}

impl<'de> Deserialize<'de> for RingSettings {
    fn deserialize<In: serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
        settings::deserialize(input)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Tune(String, Value),
    Cull(usize, u8),
}

impl std::fmt::Display for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Tune(key, value) => write!(f, "set {key} to {value}"),
            Self::Cull(species, percent) => write!(f, "cull {percent}% of species {species}"),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    settings: RingSettings,
    /// Each species' count, and last how many were taken in the latest step.
    figures: Vec<u32>,
    generator: Generator,
}

impl World for Ring {
    const NAME: &'static str = "ring";
    const RULES_VERSION: u32 = 1;
    const COMMANDS: &[Form] = &[typed::CULL, typed::TUNE];

    type Settings = RingSettings;
    type Command = Command;
    type Reply = ();
    type State = Self;

    fn new(settings: &RingSettings, seed: Seed) -> Result<Self, Refusal> {
        settings.check_all()?;
        let figures = settings.0.iter().map(|(_, [count, _])| *count).chain([0]).collect();
        Ok(Self { settings: settings.clone(), figures, generator: Generator::new(seed) })
    }

    fn settings(&self) -> &RingSettings {
        &self.settings
    }

    fn tune(key: &str, value: Value) -> Command {
        Command::Tune(key.to_owned(), value)
    }

    fn tuning(command: &Command) -> Option<(&str, &Value)> {
        if let Command::Tune(key, value) = command { Some((key, value)) } else { None }
    }

    fn typed(settings: &RingSettings, command: &Command) -> String {
        match command {
            Command::Tune(key, value) => typed::tune_line(key, value),
            Command::Cull(species, percent) => {
                format!("cull {} {percent}", typed::word(&settings.0[*species].0))
            }
        }
    }

    fn command(settings: &RingSettings, words: &[&str]) -> Result<Command, Refusal> {
        match typed::stocking(words)? {
            Some(Stocking::Cull(name, share)) => {
                Ok(Command::Cull(Self::columns(settings).population_named(&name)?, share.0 as u8))
            }
            _ => Self::read_tune(settings, words),
        }
    }

    fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Tune(ref key, ref value) => self.settings = self.settings.tuned(key, value)?,
            Command::Cull(species, percent) => {
                self.figures[species] -= self.figures[species] * u32::from(percent) / 100
            }
        }
        Ok(())
    }

    fn step(&mut self) {
        let species = self.settings.0.len();
        self.figures[species] = 0;
        for (own, (_, [_, young])) in self.settings.0.iter().enumerate() {
            let next = (own + 1) % species;
            let taken = self.generator.below(self.figures[own].min(self.figures[next]) / 8 + 1);
            self.figures[next] -= taken;
            self.figures[own] = (self.figures[own] + young.min(&self.figures[own])).min(MOST);
            self.figures[species] += taken;
        }
    }

    fn columns(settings: &RingSettings) -> Columns {
        let colours = [Rgb(250, 120, 120), Rgb(240, 240, 140), Rgb(120, 170, 250)].into_iter().cycle();
        let each = settings
            .0
            .iter()
            .zip(colours)
            .map(|((name, _), colour)| Column::new(name, colour, ColumnKind::Population));
        Columns {
            list: each.chain([Column::new("taken", Rgb(0, 0, 0), ColumnKind::Event)]).collect(),
            ..Columns::default()
        }
    }

    fn figures(&self) -> impl AsRef<[u32]> {
        &self.figures
    }

    fn digest(&self) -> Digest {
        Digester::default().value(self).finish()
    }

    fn bytes_held(&self) -> usize {
        size_of::<Self>()
    }

    fn to_state(&self) -> Self {
        self.clone()
    }

    fn from_state(state: Self) -> Result<Self, Refusal> {
        let is_sound = state.figures.len() == state.settings.0.len() + 1;
        if is_sound { Ok(state) } else { Err(Refusal::new("Its counts are not those of its species.")) }
    }
}

impl Habitat for Ring {
    fn cull(column: usize, percent: u8) -> Command {
        Command::Cull(column, percent)
    }

    fn open_cells(&self) -> u32 {
        MOST
    }
}
