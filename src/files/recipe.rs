//! From what a user asks for (a preset, a scenario, single settings, a map) to a world's settings.

use super::scenario::Scenario;
use super::{FileError, map, names, teams};
use crate::sim::core::settings::{FileKind, Kind, Lines, Settings, Value};
use crate::sim::core::words::quoted;
use crate::sim::core::{Refusal, Scene, Seed, World};
use std::path::{Path, PathBuf};

/// The parts, of which later ones win.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub preset: Option<String>,
    pub scenario: Option<Scenario>,
    /// Each `KEY=VALUE`.
    pub assignments: Vec<String>,
    pub seed: Option<Seed>,
    pub map: Option<PathBuf>,
}

impl Recipe {
    /// The scene that the scenario names, if any.
    pub fn scene(&self) -> Option<Scene> {
        self.scenario.as_ref()?.scene
    }

    /// The seed that was asked for, if any.
    pub fn seed(&self) -> Option<Seed> {
        self.seed.or(self.scenario.as_ref().and_then(|scenario| scenario.seed))
    }

    /// The settings, with their files read, checked one by one and together.
    pub fn settings<W: World>(&self) -> Result<W::Settings, FileError> {
        let settings = self.unchecked_settings::<W>()?;
        settings.check()?;
        Ok(settings)
    }

    /// The settings, each in range but not yet checked together, for a caller with more to set.
    pub fn unchecked_settings<W: World>(&self) -> Result<W::Settings, FileError> {
        let mut settings =
            self.preset.as_deref().map_or_else(|| Ok(W::Settings::default()), W::Settings::preset)?;
        if let Some(scenario) = &self.scenario {
            scenario.apply_to(W::SCENE, &mut settings)?;
        }
        for assignment in &self.assignments {
            let malformed =
                || Refusal::new(format!("A setting is given as KEY=VALUE, not {}.", quoted(assignment)));
            let (key, text) = assignment.split_once('=').ok_or_else(malformed)?;
            set(&mut settings, key.trim(), text, Path::new(""))?;
        }
        if let Some(path) = &self.map {
            let no_map = |_| Refusal::new(format!("The {} has no map.", W::SCENE));
            let value = read_file(W::Settings::setting("map").map_err(no_map)?.kind, path)?;
            settings.set("map", value)?;
        }
        Ok(settings)
    }
}

/// A seed for a run that was given none.
pub fn draw_seed() -> Seed {
    Seed(rand::random_range(0..Seed::DRAWN_BELOW))
}

/// Sets one value from text. For a file setting the text is a path from `folder`, or empty for none.
pub(super) fn set<S: Settings>(
    settings: &mut S,
    key: &str,
    text: &str,
    folder: &Path,
) -> Result<(), FileError> {
    let value = match S::setting(key)?.kind {
        Kind::File(_) if text.trim().is_empty() => Value::Lines(Lines::default()),
        kind @ Kind::File(_) => read_file(kind, &folder.join(text.trim()))?,
        kind => kind.parse(key, text)?,
    };
    Ok(settings.set(key, value)?)
}

/// The contents of a file as the value of a setting of this kind.
pub fn read_file(kind: Kind, path: &Path) -> Result<Value, FileError> {
    Ok(Value::Lines(match kind {
        Kind::File(FileKind::Names) => names::read(path, None)?.into(),
        Kind::File(FileKind::Map(alphabet)) => map::read(path, alphabet)?,
        Kind::File(FileKind::Teams) => teams::read(path)?,
        _ => return Err(FileError::content(path, format!("cannot stand for {}", kind.allowed()))),
    }))
}
