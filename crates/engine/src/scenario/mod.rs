//! Scenario files: TOML with a scene, perhaps a seed, and settings. A key in a table is a dotted key.

mod beside;
mod groups;
pub(crate) mod slips;

use crate::clashes::Given;
use crate::schedule::{Event, Schedule};
use crate::settings::{Amount, Applies, CURVES, FileKind, Kind, Lines, Setting, Value};
use crate::words::printable;
use crate::{AnySettings, Coursework, Notes, Refusal, Seed, number, recipe};
use std::sync::Arc;
use tables::{Asker, File, FileError, Warnings, text};
use toml::de::{DeTable, DeValue};

/// A scenario as read, before its keys are checked against a world.
#[derive(Clone)]
pub struct Scenario {
    pub seed: Option<Seed>,
    /// Its title, its unit of time, its real counts, and its own text if it has a lesson, which is left for others to read.
    pub notes: Notes,
    /// The line that names its preset, and the name.
    preset: Option<(usize, String)>,
    /// Each with the line of its command.
    events: Vec<(usize, Event)>,
    /// The line that names its world, and the name in small letters.
    scene: Option<(usize, String)>,
    file: Arc<dyn File>,
    entries: Vec<Entry>,
    /// About its own text. They are passed on when it is applied.
    warnings: Warnings,
}

/// One value of a scenario, and where it was written.
#[derive(Clone)]
struct Entry {
    line: usize,
    /// In the text. It tells the order of those on one line.
    offset: usize,
    key: String,
    /// The parts of the key, which may have dots of their own.
    path: Vec<String>,
    is_empty_table: bool,
    /// The value as it would be typed after `--set`.
    text: Result<String, Refusal>,
    /// The value, if it is a list of texts.
    lines: Option<Lines>,
}

impl Entry {
    /// Its value as a list of names.
    fn names(&self) -> Result<Vec<String>, Refusal> {
        match (&self.lines, self.is_empty_table) {
            (Some(names), _) => Ok(names.to_vec()),
            (None, true) => Ok(Vec::new()),
            (None, false) => Ok(crate::settings::split_names(&self.text.clone()?)),
        }
    }
}

impl Scenario {
    pub fn read(file: Arc<dyn File>) -> Result<Self, FileError> {
        let mut warnings = Warnings::default();
        let text = text::read(&*file, &mut warnings)?;
        Ok(Self { warnings, ..Self::parse(&text, file)? })
    }

    /// `file` is for messages, and for the files that the text names.
    pub fn parse(text: &str, file: Arc<dyn File>) -> Result<Self, FileError> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
        let table = DeTable::parse(text).map_err(|error| {
            let line = error.span().map_or(1, |span| line_of(span.start));
            let before = text.lines().take(line);
            let place = match before.filter(|line| line.trim().starts_with("[[lesson.pages]]")).count() {
                0 => file.name(),
                page => format!("{}, page {page}", file.name()),
            };
            FileError::at_line(place, line, slips::explain(text, line, error.message()))
        })?;
        let (all, at_line) = (entries(table.get_ref(), &[], &line_of), |(line, refusal)| {
            FileError::at_line(file.name(), line, refusal)
        });
        let mut notes = beside::notes(&all).map_err(at_line)?;
        let observed = all.iter().find(|entry| entry.key == "observed.series").map(|entry| entry.line);
        notes.observed = observed.map(|line| beside::observed(text, line)).transpose().map_err(at_line)?;
        if table.get_ref().contains_key("lesson") {
            notes.coursework = Some(Arc::new(Coursework { lesson: text.into(), ..Coursework::default() }));
        }
        let preset =
            beside::text_of(&all, "preset").map_err(at_line)?.map(|(line, name)| (line, name.to_owned()));
        let events = table.get_ref().get("events").map(|list| beside::events(list, &line_of));
        let events = events.transpose().map_err(at_line)?.unwrap_or_default();
        let mut scenario = Self {
            scene: None,
            seed: None,
            notes,
            preset,
            events,
            file,
            entries: Vec::new(),
            warnings: Warnings::default(),
        };
        let is_a_formula = beside::formulas_among(&all);
        for entry in all.into_iter().filter(|entry| !is_a_formula(entry)) {
            let at_line = |refusal| FileError::at_line(scenario.file.name(), entry.line, refusal);
            match entry.key.as_str() {
                "scene" => {
                    scenario.scene = Some((entry.line, entry.text.map_err(at_line)?.trim().to_lowercase()))
                }
                "seed" => scenario.seed = Some(entry.text.and_then(|text| text.parse()).map_err(at_line)?),
                key if beside::KEYS.contains(&key) || entry.path[0] == "lesson" => {}
                _ if observed.is_some() && entry.path[0] == "observed" => {}
                key if ["scene", "seed"]
                    .iter()
                    .chain(&beside::KEYS)
                    .any(|own| *own == key.to_lowercase()) =>
                {
                    return Err(at_line(slips::capitals(key)));
                }
                _ => scenario.entries.push(entry),
            }
        }
        scenario.entries.sort_by_key(|entry| entry.offset);
        Ok(scenario)
    }

    /// The world that it is for, if it says, as `find` knows it by name.
    pub fn scene<T>(&self, find: impl Fn(&str) -> Result<T, Refusal>) -> Result<Option<T>, FileError> {
        let found = |(line, name): &(usize, String)| {
            find(name).map_err(|refusal| FileError::at_line(self.file.name(), *line, refusal))
        };
        self.scene.as_ref().map(found).transpose()
    }

    pub fn sets(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    pub fn file(&self) -> &dyn File {
        &*self.file
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().map(|(_, event)| event)
    }

    /// The refusal of the event with this place in a plan that begins with its own.
    pub(crate) fn at_event(&self, place: usize, refusal: Refusal) -> FileError {
        match self.events.get(place) {
            Some((line, _)) => FileError::at_line(self.file.name(), *line, refusal),
            None => refusal.into(),
        }
    }

    pub(crate) fn apply_to(
        &self,
        settings: &mut AnySettings,
        given: &mut Given,
        warnings: &mut Warnings,
    ) -> Result<(), FileError> {
        warnings.extend(self.warnings.clone());
        if let Some((_, own)) = self.scene.as_ref().filter(|(_, own)| own != settings.scene()) {
            let clause = format!("is a scenario for the {own}, not the {}", settings.scene());
            return Err(FileError::content(self.file.name(), clause));
        }
        let at_line = |(line, refusal)| FileError::at_line(self.file.name(), line, refusal);
        if let Some((line, name)) = &self.preset {
            *settings = settings.preset(name).map_err(|refusal| at_line((*line, refusal)))?;
            *given = Given::over(&**settings);
        }
        let mut entries = groups::enrol(&self.entries, &mut **settings).map_err(at_line)?;
        entries.retain(|entry| !(entry.is_empty_table && entry.key == "curves"));
        entries.sort_by_cached_key(|entry| settings.precedence(&entry.key));
        for entry @ Entry { line, key, text, lines, .. } in &entries {
            let asker = Asker::Scenario { key, name: text.as_deref().unwrap_or_default() };
            let mut apply = || match (settings.setting(key)?.kind, lines) {
                (Kind::File(_), Some(lines)) => Ok(settings.set(key, Value::Lines(lines.clone()))?),
                (Kind::Names, _) => Ok(settings.set(key, Value::Names(entry.names()?))?),
                _ => recipe::set(&mut **settings, key, &text.clone()?, Some(&*self.file), asker, warnings),
            };
            apply().map_err(|error| FileError::at_line(self.file.name(), *line, error))?;
            given.record(&**settings, key);
        }
        Ok(())
    }
}

/// Every value in `table` and in the tables within it, under its dotted key.
fn entries(table: &DeTable, within: &[String], line_of: &dyn Fn(usize) -> usize) -> Vec<Entry> {
    let each = table.iter().flat_map(|(key, value)| {
        let (offset, line, value) = (key.span().start, line_of(key.span().start), value.get_ref());
        let path = [within, &[key.get_ref().to_string()]].concat();
        let curve = (within.first().is_some_and(|first| first == "curves")).then(|| curve(value)).flatten();
        if let Some(inner) = value.as_table().filter(|inner| !inner.is_empty() && curve.is_none()) {
            return entries(inner, &path, line_of);
        }
        let texts = |items: &[toml::Spanned<DeValue>]| {
            items.iter().map(|item| item.get_ref().as_str().map(str::to_owned)).collect()
        };
        let (key, lines) = (path.join("."), value.as_array().and_then(|items| texts(items)));
        let text = curve.map_or_else(|| typed(&key, value), Ok);
        vec![Entry { line, offset, text, lines, is_empty_table: value.is_table(), key, path }]
    });
    each.collect()
}

/// A curve as it would be typed, if the value has the shape of one.
fn curve(value: &DeValue) -> Option<String> {
    let point = |point: &toml::Spanned<DeValue>| match &point.get_ref().as_array()?[..] {
        [step, value] => Some(format!(
            "{}:{} ",
            typed("", step.get_ref()).ok()?,
            typed("", value.get_ref()).ok()?.replace(' ', "")
        )),
        _ => None,
    };
    let points = |list: &DeValue| list.as_array()?.iter().map(point).collect::<Option<String>>();
    let Some(table) = value.as_table() else { return points(value) };
    let repeats = table.get("repeat").map_or(Some(false), |flag| flag.get_ref().as_bool())?;
    let has_no_others = table.len() == 1 + usize::from(table.contains_key("repeat"));
    Some(
        points(table.get("points").filter(|_| has_no_others)?.get_ref())?
            + if repeats { "repeat" } else { "" },
    )
}

fn typed(key: &str, value: &DeValue) -> Result<String, Refusal> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| whole.to_string(), |whole| whole.to_string()),
        // Whether 2.000 is ambiguous depends on the setting, so it is left as it was written.
        DeValue::Float(real) if number::could_be_thousands(real.as_str(), '.') => real.to_string(),
        DeValue::Float(real) => number::exact(real.as_str().parse().unwrap_or(f64::NAN)),
        _ if key.starts_with(CURVES) => {
            let allowed =
                "such as [[0, 1], [500, 9]], or { points = [[0, 1], [50, 9], [100, 1]], repeat = true }";
            return Err(Refusal::about(key, format!("{key} must be a curve, {allowed}.")));
        }
        other => {
            let allowed = "a single value, or for a file a list of quoted lines";
            return Err(Refusal::not_allowed(key, format!("this {}", other.type_str()), allowed));
        }
    })
}

/// A scenario that gives exactly `settings`, with each key's help and range as comments. Settings that
/// have groups are too many for that, and give only what differs from the defaults.
pub fn write(settings: &AnySettings, seed: Option<Seed>) -> String {
    write_with(settings, seed, &Notes::default(), &Schedule::default())
}

/// As [`write()`], with a title, a unit of time, a plan and real counts.
pub fn write_with(settings: &AnySettings, seed: Option<Seed>, notes: &Notes, schedule: &Schedule) -> String {
    let lines = if settings.groups().is_empty() { every_key(settings) } else { groups::write(settings) };
    heading(settings.scene(), seed, notes)
        + &lines
        + &beside::write_formulas(notes)
        + &beside::write_events(schedule)
        + &beside::write_observed(notes)
}

/// As [`write()`], but with every key even if the settings have groups.
pub fn write_in_full(settings: &AnySettings, seed: Option<Seed>) -> String {
    heading(settings.scene(), seed, &Notes::default()) + &every_key(settings)
}

/// A scenario that we wrote, without its comments, which would make a link several times as long.
pub fn without_help(scenario: &str) -> String {
    scenario.parse::<toml::Table>().map_or_else(|_| scenario.to_owned(), |table| table.to_string())
}

fn every_key(settings: &AnySettings) -> String {
    let own = groups::without_lists(settings.values())
        .into_iter()
        .filter(|(setting, _)| !groups::holds(settings, &setting.key));
    let own: String = own.map(|(setting, value)| explained(&setting, &setting.key, &value)).collect();
    own + &groups::write_members_in_full(settings)
}

fn heading(scene: &str, seed: Option<Seed>, notes: &Notes) -> String {
    let notes = beside::write_notes(notes);
    let mut out =
        format!("# A Wildgrid scenario. Open it with: wildgrid FILE.toml\nscene = \"{scene}\"\n{notes}\n");
    out += "# The same seed gives the same run. Without one, a seed is drawn and shown.\n";
    out += &match seed {
        Some(Seed(seed)) if i64::try_from(seed).is_ok() => format!("seed = {seed}\n"),
        Some(seed) => format!("seed = \"{seed}\"\n"),
        None => "# seed = 1\n".to_owned(),
    };
    out
}

/// A setting's line under the `key` that it has in its table, after its help and range.
fn explained(Setting { help, kind, applies, .. }: &Setting, key: &str, value: &Value) -> String {
    let key = key.split('.').map(written_key).collect::<Vec<_>>().join(".");
    let line = match value {
        Value::Lines(lines) if lines.is_empty() => {
            let ending = if matches!(kind, Kind::File(FileKind::Table(..))) { "csv" } else { "txt" };
            format!("# {key} = \"{key}.{ending}\"")
        }
        value => format!("{key} = {}", written(value)),
    };
    let live = if *applies == Applies::Live { " It can change while the world runs." } else { "" };
    format!("\n# {}\n# Allowed: {}.{live}\n{line}\n", printable(help), kind.allowed())
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// A key in TOML, which has fewer ways of quoting than a value has.
fn written_key(key: &str) -> String {
    let line = toml::Table::from_iter([(key.to_owned(), 0.into())]).to_string();
    line.trim_end().trim_end_matches(" = 0").to_owned()
}

/// A value in TOML.
fn written(value: &Value) -> String {
    match value {
        Value::Lines(lines) => {
            format!("[\n{}]", lines.iter().map(|line| format!("  {},\n", string(line))).collect::<String>())
        }
        Value::Names(names) => toml::Value::from(names.clone()).to_string(),
        Value::Curve(curve) => {
            let value = |number| {
                if curve.is_percent { string(&curve.written(number)) } else { curve.written(number) }
            };
            let points = Vec::from_iter(
                curve.points.iter().map(|&(step, number)| format!("[{step}, {}]", value(number))),
            );
            let points = format!("[{}]", points.join(", "));
            if curve.repeats { format!("{{ points = {points}, repeat = true }}") } else { points }
        }
        Value::Choice(_) | Value::Amount(Amount::Percent(_)) => string(&value.to_string()),
        _ => value.to_string(),
    }
}
