//! The file beside a table of runs that says which sweep it is of.

use super::{Base, Plan, Request, Shard};
use crate::files::output::Output;
use crate::files::recipe::Recipe;
use crate::files::{FileError, text};
use crate::sim::core::settings::{Settings, Value};
use crate::sim::core::words::quoted;
use crate::sim::core::{Refusal, Scene, Seed, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Raised whenever the same sweep would give another table, other than by a world's rules.
const FORMAT: u32 = 1;
const ENDING: &str = "sweep";
/// Room for the largest map.
const MOST_BYTES: u64 = 512 << 20;

/// All that decides a table's bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    format: u32,
    scene: Scene,
    rules: u32,
    /// As text, since TOML's numbers stop at 2^63.
    seed: String,
    vary: Vec<String>,
    repeats: u64,
    steps: u64,
    fit: bool,
    pub(super) shard: Shard,
    /// The table's digest, once its last row is written.
    pub(super) finished: Option<String>,
    settings: BTreeMap<String, Stored>,
}

/// A setting as it is typed, or the contents of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Text(String),
    Lines(Vec<String>),
}

impl Definition {
    pub fn of(plan: &Plan, shard: Shard) -> Self {
        let Request { ref base, ref variations, repeats, steps, seed, fit } = *plan.request();
        let store = |(key, value): (&str, Value)| match value {
            Value::Lines(lines) => (key.to_owned(), Stored::Lines(lines.to_vec())),
            value => (key.to_owned(), Stored::Text(value.to_string())),
        };
        Self {
            format: FORMAT,
            scene: base.scene(),
            rules: crate::with_base!(base, _, W => W::RULES_VERSION),
            seed: seed.to_string(),
            vary: variations.iter().map(ToString::to_string).collect(),
            repeats,
            steps,
            fit,
            shard,
            finished: None,
            settings: base.values().into_iter().map(store).collect(),
        }
    }

    /// Where the definition of `table` is kept: `runs.csv.sweep` for `runs.csv`.
    pub fn path_beside(table: &Path) -> PathBuf {
        table.with_added_extension(ENDING)
    }

    pub(super) fn is_named_as_one(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending == ENDING)
    }

    /// The definition beside `table`, if there is one.
    pub fn beside(table: &Path) -> Result<Option<Self>, FileError> {
        let path = Self::path_beside(table);
        if !path.exists() {
            return Ok(None);
        }
        let damaged =
            |cause: &str| FileError::content(&path, format!("is not the definition of a sweep: {cause}"));
        let entries: toml::Table = toml::from_str(&text::read_to_parse(&path, MOST_BYTES)?)
            .map_err(|_| damaged("it is not TOML"))?;
        if entries
            .get("format")
            .and_then(toml::Value::as_integer)
            .is_some_and(|format| format != i64::from(FORMAT))
        {
            return Err(FileError::content(&path, "was written by another version of Wildgrid"));
        }
        entries.try_into().map(Some).map_err(|error| damaged(error.message().trim_end_matches('.')))
    }

    pub(super) fn write_beside(&self, table: &Path) -> Result<(), FileError> {
        let path = Self::path_beside(table);
        let body =
            toml::to_string_pretty(self).map_err(|error| FileError::content(&path, error.to_string()))?;
        let note = "# The sweep in the table of the same name. Keep the two together, to resume or to merge.";
        Output::write_whole(&path, format!("{note}\n{body}").as_bytes())
    }

    pub fn seed(&self) -> Result<Seed, Refusal> {
        self.seed.parse()
    }

    pub(super) fn plan(&self) -> Result<Plan, FileError> {
        Ok(Plan::new(self.request()?)?)
    }

    /// The sweep that it describes, with each part checked on its own.
    pub fn request(&self) -> Result<Request, FileError> {
        let mut base = Base::of_recipe(self.scene, &Recipe::default())?;
        crate::with_base!(&mut base, settings => self.restore(settings))?;
        let variations = self.vary.iter().map(|text| base.variation(text)).collect::<Result<_, _>>()?;
        let (repeats, steps, fit) = (self.repeats, self.steps, self.fit);
        Ok(Request { base, variations, repeats, steps, seed: self.seed()?, fit })
    }

    fn restore<S: Settings>(&self, settings: &mut S) -> Result<(), Refusal> {
        for (key, stored) in &self.settings {
            let setting = S::setting(key)?;
            let value = match stored {
                Stored::Text(text) => setting.kind.parse(key, text)?,
                Stored::Lines(lines) => Value::Lines(lines.as_slice().into()),
            };
            (setting.store)(settings, value);
        }
        settings.check_all()
    }

    /// The first way in which this sweep is not `wanted`, such as "seed 7, not 8". Shards do not count.
    pub(super) fn difference(&self, wanted: &Self) -> Option<String> {
        let facts = |sweep: &Self| {
            [
                ("scene", sweep.scene.to_string()),
                ("rules version", sweep.rules.to_string()),
                ("--vary", if sweep.vary.is_empty() { "nothing".to_owned() } else { sweep.vary.join(" ") }),
                ("--repeats", sweep.repeats.to_string()),
                ("--steps", sweep.steps.to_string()),
                ("--fit", if sweep.fit { "on" } else { "off" }.to_owned()),
                ("seed", sweep.seed.clone()),
            ]
        };
        if let Some(((name, own), (_, other))) =
            facts(self).into_iter().zip(facts(wanted)).find(|(a, b)| a != b)
        {
            return Some(format!("{name} {own}, not {other}"));
        }
        let mut keys = self.settings.keys().chain(wanted.settings.keys());
        let key = keys.find(|key| self.settings.get(*key) != wanted.settings.get(*key))?;
        Some(match (self.settings.get(key), wanted.settings.get(key)) {
            (Some(Stored::Text(own)), Some(Stored::Text(other))) => format!("{key} {own}, not {other}"),
            _ => format!("another {}", quoted(key)),
        })
    }
}
