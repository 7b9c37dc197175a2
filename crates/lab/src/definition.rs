//! The file beside a table of runs that says which sweep it is of.

use super::{Contents, Layout, Plan, Request, Shard, Variation};
use engine::schedule::Schedule;
use engine::settings::{self, Value};
use engine::words::{counted, quoted};
use engine::{AnySettings, Refusal, Seed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::Arc;
use tables::write::CsvStyle;
use tables::{File, FileError, text};

/// Raised whenever an older program would misread a definition.
const FORMAT: u32 = 3;
/// The last that a release before 0.3 wrote.
const LAST_OLD_FORMAT: u32 = 2;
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    together: Vec<Vec<String>>,
    /// The planned commands, as `--at` takes them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    at: Vec<String>,
    repeats: u64,
    steps: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    settle: u64,
    fit: bool,
    /// As `--formula` takes them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    formulas: Vec<String>,
    /// Only a table of counts over time has it.
    pub every: Option<NonZeroU64>,
    #[serde(default, skip_serializing_if = "is_default")]
    semicolons: bool,
    pub shard: Shard,
    /// For a table of runs, the way from its folder to its counts over time.
    pub series: Option<String>,
    /// The table's digest, once its last row is written.
    pub finished: Option<String>,
    /// The digest of a table that the window wrote part of the way through, with gaps between its runs.
    pub rough: Option<String>,
    settings: BTreeMap<String, Stored>,
    /// The keys whose former values make no difference to its runs.
    #[serde(skip)]
    moot: Vec<&'static str>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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

    pub fn of(Layout { plan, contents, shard, style }: Layout) -> Self {
        let Request {
            settings,
            schedule,
            variations,
            together,
            repeats,
            steps,
            settle,
            seed,
            fit,
            formulas,
            every,
            has_old_rules,
        } = plan.request().clone();
        let (every, semicolons) =
            (every.filter(|_| contents == Contents::Series), style == CsvStyle::Semicolon);
        Self {
            format: if has_old_rules { LAST_OLD_FORMAT } else { FORMAT },
            scene: settings.scene().to_owned(),
            rules: settings.rules_version(),
            seed: seed.to_string(),
            vary: variations.iter().map(ToString::to_string).collect(),
            together,
            at: schedule.events().iter().map(ToString::to_string).collect(),
            repeats,
            steps,
            settle,
            fit,
            formulas: formulas.iter().map(ToString::to_string).collect(),
            every,
            semicolons,
            shard,
            series: None,
            finished: None,
            rough: None,
            settings: stored(&settings),
            moot: Vec::new(),
        }
    }

    /// The table that is meant by `file`, which may be the definition beside it.
    pub fn table_of(file: &Arc<dyn File>) -> Arc<dyn File> {
        let name = file.name();
        let table = tables::without_folder(&name).rsplit_once('.');
        table
            .filter(|_| file.has_ending(Self::ENDING))
            .map_or_else(|| Arc::clone(file), |(name, _)| file.named("", name))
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
            toml::from_str(&text::read_up_to(&*file, MOST_BYTES, &mut Default::default())?)
                .map_err(|_| damaged("it is not TOML"))?;
        if entries
            .get("format")
            .and_then(toml::Value::as_integer)
            .is_some_and(|own| !(1..=FORMAT.into()).contains(&own))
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

    pub fn contents(&self) -> Contents {
        if self.every.is_some() { Contents::Series } else { Contents::Runs }
    }

    /// Its table's contents in words.
    pub fn holds(&self) -> String {
        let series = |every: NonZeroU64| format!("counts every {}", counted(every.get(), "step"));
        self.every.map_or_else(|| "a row for each run".to_owned(), series)
    }

    pub fn style(&self) -> CsvStyle {
        if self.semicolons { CsvStyle::Semicolon } else { CsvStyle::Comma }
    }

    /// That of its table. The `plan` must be its own.
    pub fn layout<'a>(&self, plan: &'a Plan) -> Layout<'a> {
        Layout { plan, contents: self.contents(), shard: self.shard, style: self.style() }
    }

    pub fn seed(&self) -> Result<Seed, Refusal> {
        self.seed.parse()
    }

    /// The sweep that it describes, over the `defaults` of its world, with each part checked on its own.
    pub fn request(&self, defaults: AnySettings) -> Result<Request, Refusal> {
        let settings = self.settings(defaults)?;
        let variations =
            self.vary.iter().map(|text| Variation::parse(&*settings, text)).collect::<Result<_, _>>()?;
        if self.rules != settings.rules_version() {
            return Err(Refusal::new(format!("It was run under other rules of the {}.", settings.scene())));
        }
        let schedule = Schedule::new(self.at.iter().map(|text| text.parse()).collect::<Result<_, _>>()?);
        let Self { repeats, steps, settle, fit, every, .. } = *self;
        Ok(Request {
            settings,
            schedule,
            variations,
            together: self.together.clone(),
            repeats,
            steps,
            settle,
            seed: self.seed()?,
            formulas: self.formulas.iter().map(|own| own.parse()).collect::<Result<_, _>>()?,
            fit,
            every,
            has_old_rules: self.has_old_rules(),
        })
    }

    fn has_old_rules(&self) -> bool {
        self.format <= LAST_OLD_FORMAT
    }

    /// If an earlier release began it, makes a `request` to go on with it keep that release's rules. Says whether
    /// they make a difference.
    pub fn pass_on_rules(&self, request: &mut Request) -> Result<bool, Refusal> {
        request.has_old_rules = self.has_old_rules();
        let own = self.clone().brought_up_to_date(request.settings.defaults_of_its_world());
        let former = request.settings.former_values().iter().filter(|_| self.has_old_rules());
        former.clone().try_for_each(|(key, text)| request.settings.set_text(key, text))?;
        Ok(former.count() > own.moot.len())
    }

    /// Names the settings that have been added to its world since it was written, with the values that it ran by.
    pub fn brought_up_to_date(mut self, defaults: AnySettings) -> Self {
        if let Ok(settings) = self.settings(defaults) {
            self.settings = stored(&settings);
            let former = settings.former_values().iter().map(|(key, _)| *key);
            self.moot = former
                .filter(|key| self.has_old_rules() && self.at.is_empty() && !settings.has_effect(key))
                .collect();
        }
        self
    }

    fn settings(&self, mut settings: AnySettings) -> Result<AnySettings, Refusal> {
        settings::restore(&mut *settings, self.settings.clone(), |setting, stored| match stored {
            Stored::Text(text) => setting.kind.parse(&setting.key, &text),
            Stored::Lines(names) if matches!(setting.kind, settings::Kind::Names) => Ok(Value::Names(names)),
            Stored::Lines(lines) => Ok(Value::Lines(lines.into())),
        })?;
        Ok(settings)
    }

    /// The first way in which this sweep is not `wanted`, such as "seed 7, not 8". Which of its
    /// tables each describes, and in what style, does not count.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
        let all = |texts: &[String], between| {
            if texts.is_empty() { "nothing".to_owned() } else { texts.join(between) }
        };
        let facts = |sweep: &Self| {
            [
                ("scene", sweep.scene.to_string()),
                ("rules version", sweep.rules.to_string()),
                ("--vary", all(&sweep.vary, " ")),
                (
                    "--together",
                    all(&sweep.together.iter().map(|keys| keys.join(",")).collect::<Vec<_>>(), " "),
                ),
                ("--at", all(&sweep.at, "; ")),
                ("--repeats", sweep.repeats.to_string()),
                ("--steps", sweep.steps.to_string()),
                ("--settle", sweep.settle.to_string()),
                (
                    "--formula",
                    if sweep.formulas.is_empty() { "none".to_owned() } else { sweep.formulas.join("; ") },
                ),
                ("--fit", if sweep.fit { "on" } else { "off" }.to_owned()),
                ("seed", sweep.seed.clone()),
            ]
        };
        if let Some(((name, own), (_, other))) =
            facts(self).into_iter().zip(facts(wanted)).find(|(a, b)| a != b)
        {
            return Some(format!("{name} {own}, not {other}"));
        }
        let is_moot = |key: &str| self.moot.iter().chain(&wanted.moot).any(|own| *own == key);
        let mut keys = self.settings.keys().chain(wanted.settings.keys()).filter(|key| !is_moot(key));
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
        // As text, such a name would read as two, or as none.
        Value::Names(names)
            if names.iter().any(|name| name.contains(',') || name.eq_ignore_ascii_case("none")) =>
        {
            Stored::Lines(names)
        }
        value => Stored::Text(value.to_string()),
    };
    settings.values().into_iter().map(|(setting, value)| (setting.key.into_owned(), store(value))).collect()
}
