//! Scenario files: flat TOML with a scene, perhaps a seed, and settings.

use super::{FileError, recipe, text};
use crate::sim::core::settings::{Amount, Applies, FileKind, Kind, Settings, Value};
use crate::sim::core::{Refusal, Scene, Seed, number};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use toml::Spanned;

/// A scenario as read, before its keys are checked against a world.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub scene: Option<Scene>,
    pub seed: Option<Seed>,
    path: PathBuf,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    line: usize,
    key: String,
    value: toml::Value,
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&text::read(path)?, path)
    }

    /// `path` is for messages, and for the paths within.
    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
        let table: BTreeMap<Spanned<String>, toml::Value> =
            toml::from_str(text).map_err(|error: toml::de::Error| {
                let cause = error.message().split_whitespace().collect::<Vec<_>>().join(" ");
                let sentence = format!("This is not a line like key = 3 or key = \"text\": {cause}.");
                FileError::at_line(path, error.span().map_or(1, |span| line_of(span.start)), sentence)
            })?;
        let mut scenario = Self { scene: None, seed: None, path: path.to_owned(), entries: Vec::new() };
        for (key, value) in table {
            let entry = Entry { line: line_of(key.span().start), key: key.into_inner(), value };
            let at_line = |refusal| FileError::at_line(path, entry.line, refusal);
            match entry.key.as_str() {
                "scene" => {
                    scenario.scene =
                        Some(entry.text().and_then(|text| Scene::parse("scene", &text)).map_err(at_line)?)
                }
                "seed" => scenario.seed = Some(entry.text().and_then(|text| text.parse()).map_err(at_line)?),
                _ => scenario.entries.push(entry),
            }
        }
        // A map sets the size, wherever it stands in the file.
        scenario.entries.sort_by_key(|entry| (entry.key == "map", entry.line));
        Ok(scenario)
    }

    pub(super) fn apply_to<S: Settings>(&self, scene: Scene, settings: &mut S) -> Result<(), FileError> {
        if let Some(own) = self.scene.filter(|&own| own != scene) {
            return Err(FileError::content(
                &self.path,
                format!("is a scenario for the {own}, not the {scene}"),
            ));
        }
        let folder = self.path.parent().unwrap_or(Path::new(""));
        for entry in &self.entries {
            entry
                .apply_to(settings, folder)
                .map_err(|error| FileError::at_line(&self.path, entry.line, error))?;
        }
        Ok(())
    }
}

impl Entry {
    fn apply_to<S: Settings>(&self, settings: &mut S, folder: &Path) -> Result<(), FileError> {
        match (&self.value, S::setting(&self.key)?.kind) {
            (toml::Value::Array(items), Kind::File(_)) => {
                let lines = items.iter().map(|item| item.as_str().map(str::to_owned)).collect::<Option<_>>();
                let not_text =
                    || Refusal::not_allowed(&self.key, "other values", "a file or a list of quoted lines");
                Ok(settings.set(&self.key, Value::Lines(lines.ok_or_else(not_text)?))?)
            }
            _ => recipe::set(settings, &self.key, &self.text()?, folder),
        }
    }

    /// The value as it would be typed after `--set`.
    fn text(&self) -> Result<String, Refusal> {
        match &self.value {
            toml::Value::String(text) => Ok(text.clone()),
            toml::Value::Integer(whole) => Ok(whole.to_string()),
            toml::Value::Float(real) => Ok(number::exact(*real)),
            toml::Value::Boolean(flag) => Ok(flag.to_string()),
            other => Err(Refusal::not_allowed(
                &self.key,
                format!("a whole {}", other.type_str()),
                "a single value",
            )),
        }
    }
}

/// A scenario that gives exactly `settings`, with each key's help and range as comments.
pub fn write<S: Settings>(scene: Scene, settings: &S, seed: Option<Seed>) -> String {
    let mut out = format!("# A Wildgrid scenario. Open it with: wildgrid FILE.toml\nscene = \"{scene}\"\n\n");
    out += "# The same seed gives the same run. Without one, a seed is drawn and shown.\n";
    out += &match seed {
        Some(Seed(seed)) if i64::try_from(seed).is_ok() => format!("seed = {seed}\n"),
        Some(seed) => format!("seed = \"{seed}\"\n"),
        None => "# seed = 1\n".to_owned(),
    };
    let string = |text: &str| toml::Value::from(text).to_string();
    for setting in S::TABLE {
        let key = setting.key;
        let line = match (setting.get)(settings) {
            Value::Lines(lines) if lines.is_empty() => {
                format!(
                    "# {key} = \"{key}.{}\"",
                    if setting.kind == Kind::File(FileKind::Teams) { "csv" } else { "txt" }
                )
            }
            Value::Lines(lines) => format!(
                "{key} = [\n{}]",
                lines.iter().map(|line| format!("  {},\n", string(line))).collect::<String>()
            ),
            value @ (Value::Choice(_) | Value::Amount(Amount::Percent(_))) => {
                format!("{key} = {}", string(&value.to_string()))
            }
            value => format!("{key} = {value}"),
        };
        let live = if setting.applies == Applies::Live { " It can change while the world runs." } else { "" };
        let _ = write!(out, "\n# {}\n# Allowed: {}.{live}\n{line}\n", setting.help(), setting.kind.allowed());
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::recipe::Recipe;
    use crate::sim::core::World;
    use crate::sim::meadow::Meadow;

    fn settings<W: World>(text: &str) -> Result<W::Settings, FileError> {
        Recipe { scenario: Some(Scenario::parse(text, Path::new("s.toml"))?), ..Recipe::default() }
            .settings::<W>()
    }

    fn presets_survive_being_written<W: World>() {
        for preset in W::Settings::PRESETS {
            let written = write(W::SCENE, &(preset.build)(), Some(Seed(u64::MAX)));
            assert_eq!(settings::<W>(&written), Ok((preset.build)()), "{}", preset.name);
        }
        assert_eq!((W::Settings::PRESETS[0].build)(), W::Settings::default());
    }

    #[test]
    fn every_preset_reads_back_as_written() {
        for &scene in Scene::ALL {
            crate::for_scene!(scene, W => presets_survive_being_written::<W>());
        }
    }

    #[test]
    fn a_fault_is_given_with_its_line() {
        let error = |text| settings::<Meadow>(text).unwrap_err().sentence;
        assert_eq!(error("\nszie = 3"), "s.toml, line 2: There is no setting \"szie\"; did you mean size?");
        assert_eq!(error("size = 1"), "s.toml, line 1: size must be a whole number from 2 to 1024, not 1.");
        assert!(
            error("cats = 1\ncat_speed = nan")
                .starts_with("s.toml, line 2: cat_speed must be a number from 0 to 4")
        );
        assert!(error("cats = 1\n\nscene = meadow").starts_with("s.toml, line 3: This is not a line like"));
        assert_eq!(error("scene = \"cup\""), "s.toml is a scenario for the cup, not the meadow.");
    }
}
