//! The file beside a table of runs that says which sweep it is of.

use super::{Plan, Request, Row, Shard, Variation};
use engine::settings::{self, AnySettings, Value};
use engine::words::quoted;
use engine::{Digester, Refusal, Seed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tables::{File, FileError, text};

/// Raised whenever the same sweep would give another table, other than by a world's rules.
const FORMAT: u32 = 1;
/// Room for the largest map.
const MOST_BYTES: u64 = 512 << 20;

/// All that decides a table's bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    format: u32,
    pub scene: String,
    rules: u32,
    /// As text, since TOML's numbers stop at 2^63.
    seed: String,
    vary: Vec<String>,
    repeats: u64,
    steps: u64,
    fit: bool,
    pub shard: Shard,
    /// The table's digest, once its last row is written.
    pub finished: Option<String>,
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
    /// It is kept beside its table, as `runs.csv.sweep` for `runs.csv`.
    pub const ENDING: &str = "sweep";

    pub fn of(plan: &Plan, shard: Shard) -> Self {
        let Request { ref settings, ref variations, repeats, steps, seed, fit } = *plan.request();
        Self {
            format: FORMAT,
            scene: settings.scene().to_owned(),
            rules: settings.rules_version(),
            seed: seed.to_string(),
            vary: variations.iter().map(ToString::to_string).collect(),
            repeats,
            steps,
            fit,
            shard,
            finished: None,
            settings: stored(settings),
        }
    }

    /// The definition beside `table`, if there is one.
    pub fn beside(table: &dyn File) -> Result<Option<Self>, FileError> {
        let file = table.companion(Self::ENDING);
        if file.size().is_none() {
            return Ok(None);
        }
        let damaged = |cause: &str| {
            FileError::content(file.name(), format!("is not the definition of a sweep: {cause}"))
        };
        let entries: toml::Table =
            toml::from_str(&text::read_up_to(&*file, MOST_BYTES)?).map_err(|_| damaged("it is not TOML"))?;
        if entries.get("format").and_then(toml::Value::as_integer).is_some_and(|own| own != i64::from(FORMAT))
        {
            return Err(FileError::content(file.name(), "was written by another version of Wildgrid"));
        }
        entries.try_into().map(Some).map_err(|error| damaged(error.message().trim_end_matches('.')))
    }

    pub fn write_beside(&self, table: &dyn File) -> Result<(), FileError> {
        let file = table.companion(Self::ENDING);
        let body = toml::to_string_pretty(self)
            .map_err(|error| FileError::content(file.name(), error.to_string()))?;
        let note = "# The sweep in the table of the same name. Keep the two together, to resume or to merge.";
        file.write(format!("{note}\n{body}").as_bytes())
    }

    /// Writes the `rows` of a whole sweep as its `table`, and its definition beside that.
    pub fn export(plan: &Plan, rows: &[Row], table: &dyn File) -> Result<(), FileError> {
        let (mut lines, mut definition) = (plan.header(), Self::of(plan, Shard::WHOLE));
        rows.iter().for_each(|row| plan.write_row(row, &mut lines));
        table.write(lines.as_bytes())?;
        if rows.len() as u64 == plan.runs() {
            definition.finished = Some(Digester::default().bytes(lines.as_bytes()).finish().to_string());
        }
        definition.write_beside(table)
    }

    pub fn seed(&self) -> Result<Seed, Refusal> {
        self.seed.parse()
    }

    /// The sweep that it describes, over the `defaults` of its world, with each part checked on its own.
    pub fn request(&self, defaults: AnySettings) -> Result<Request, Refusal> {
        let settings = self.settings(defaults)?;
        let variations =
            self.vary.iter().map(|text| Variation::parse(&*settings, text)).collect::<Result<_, _>>()?;
        let (repeats, steps, fit) = (self.repeats, self.steps, self.fit);
        Ok(Request { settings, variations, repeats, steps, seed: self.seed()?, fit })
    }

    /// Names the settings that have been added to its world since it was written, with their `defaults`.
    pub fn brought_up_to_date(mut self, defaults: AnySettings) -> Self {
        if let Ok(settings) = self.settings(defaults) {
            self.settings = stored(&settings);
        }
        self
    }

    fn settings(&self, mut settings: AnySettings) -> Result<AnySettings, Refusal> {
        settings::restore(&mut *settings, self.settings.clone(), |setting, stored| match stored {
            Stored::Text(text) => setting.kind.parse(&setting.key, &text),
            Stored::Lines(lines) => Ok(Value::Lines(lines.into())),
        })?;
        Ok(settings)
    }

    /// The first way in which this sweep is not `wanted`, such as "seed 7, not 8". Shards do not count.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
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

fn stored(settings: &AnySettings) -> BTreeMap<String, Stored> {
    let store = |value| match value {
        Value::Lines(lines) => Stored::Lines(lines.to_vec()),
        value => Stored::Text(value.to_string()),
    };
    settings.values().into_iter().map(|(setting, value)| (setting.key.into_owned(), store(value))).collect()
}
