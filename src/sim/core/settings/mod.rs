//! Settings, each declared once. Sliders, `--set`, scenarios, sweeps, saves and the
//! reference all read the same table.

mod declare;
mod kind;
mod value;

pub(crate) use declare::{choice, settings};
pub use kind::{FileKind, Kind};
pub use value::{Amount, Field, Lines, Value};

use super::Refusal;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

/// When a change to a setting takes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applies {
    /// At once, as a command.
    Live,
    /// In the next new world.
    NewWorld,
}

/// One row of a world's table of settings.
pub struct Setting<S> {
    pub key: &'static str,
    /// Its short name in the window.
    pub label: &'static str,
    /// The field's doc comment; read it through [`Setting::help`].
    pub doc: &'static str,
    pub kind: Kind,
    pub applies: Applies,
    pub get: fn(&S) -> Value,
    /// Stores a value unchecked; [`Settings::set`] is the checked way.
    pub store: fn(&mut S, Value),
}

impl<S> Setting<S> {
    pub fn help(&self) -> &'static str {
        self.doc.trim()
    }
}

/// A named starting point.
pub struct Preset<S> {
    pub name: &'static str,
    pub about: &'static str,
    pub build: fn() -> S,
}

/// The table that [`settings!`](crate::settings) writes.
pub trait Declared:
    Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    const TABLE: &'static [Setting<Self>];
}

/// A world's settings: the table, the presets and the checks across settings.
pub trait Settings: Declared {
    /// The first is the defaults.
    const PRESETS: &'static [Preset<Self>];

    /// Checks what no single setting can: that they all fit together.
    fn check(&self) -> Result<(), Refusal>;

    /// Brings other settings into line after `key` was set, as a map does with the size.
    fn follow(&mut self, _key: &str) {}

    /// Whether other settings leave this one with nothing to do, so that forms can dim it.
    fn is_idle(&self, _key: &str) -> bool {
        false
    }

    fn setting(key: &str) -> Result<&'static Setting<Self>, Refusal> {
        let found = Self::TABLE.iter().find(|setting| setting.key == key);
        found.ok_or_else(|| Refusal::unknown("setting", key, Self::TABLE.iter().map(|setting| setting.key)))
    }

    fn preset(name: &str) -> Result<Self, Refusal> {
        let found = Self::PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()));
        let unknown = || Refusal::unknown("preset", name, Self::PRESETS.iter().map(|preset| preset.name));
        found.map(|preset| (preset.build)()).ok_or_else(unknown)
    }

    /// Sets one value if it is in its own range. Call [`Settings::check`] after the last.
    fn set(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        let setting = Self::setting(key)?;
        setting.kind.check(key, &value)?;
        (setting.store)(self, value);
        self.follow(key);
        Ok(())
    }

    /// Sets one value as a person typed it.
    fn set_text(&mut self, key: &str, text: &str) -> Result<(), Refusal> {
        self.set(key, Self::setting(key)?.kind.parse(key, text)?)
    }

    /// Checks every value's range, and then that they fit together.
    fn check_all(&self) -> Result<(), Refusal> {
        for setting in Self::TABLE {
            setting.kind.check(setting.key, &(setting.get)(self))?;
        }
        self.check()
    }

    /// A copy with one live setting changed, for a world that is under way.
    fn tuned(&self, key: &str, value: &Value) -> Result<Self, Refusal> {
        if Self::setting(key)?.applies == Applies::NewWorld {
            return Err(Refusal::about(key, format!("{key} can only be set for a new world.")));
        }
        let mut tuned = self.clone();
        tuned.set(key, value.clone())?;
        tuned.check()?;
        Ok(tuned)
    }

    /// The values that differ from the defaults. Digests take these, so that adding a
    /// setting leaves every digest as it was.
    fn changes(&self) -> Vec<(&'static str, Value)> {
        let defaults = Self::default();
        let changed = Self::TABLE.iter().filter(|setting| (setting.get)(self) != (setting.get)(&defaults));
        changed.map(|setting| (setting.key, (setting.get)(self))).collect()
    }
}

/// Writes settings for a save, as a map from key to value.
pub fn serialize<S: Settings, Out: serde::Serializer>(settings: &S, out: Out) -> Result<Out::Ok, Out::Error> {
    out.collect_map(S::TABLE.iter().map(|setting| (setting.key, (setting.get)(settings))))
}

/// Reads settings from a save, with every check. A key added since then takes its default.
pub fn deserialize<'de, S: Settings, In: serde::Deserializer<'de>>(input: In) -> Result<S, In::Error> {
    let values: std::collections::BTreeMap<String, Value> = serde::Deserialize::deserialize(input)?;
    let build = || -> Result<S, Refusal> {
        let mut settings = S::default();
        for (key, value) in values {
            let setting = S::setting(&key)?;
            setting.kind.check(&key, &value)?;
            (setting.store)(&mut settings, value);
        }
        settings.check()?;
        Ok(settings)
    };
    build().map_err(serde::de::Error::custom)
}
