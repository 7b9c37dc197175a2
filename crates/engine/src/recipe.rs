//! From what a user asks for (a preset, a scenario, single settings, a map) to a world's settings.

use crate::clashes::Given;
use crate::scenario::Scenario;
use crate::settings::{AnySettings, Kind, Lines, Settings, Value};
use crate::words::quoted;
use crate::{Refusal, Seed, World, named_file};
use std::sync::Arc;
use tables::{Asker, File, FileError};

/// The parts, of which later ones win.
#[derive(Clone, Default)]
pub struct Recipe {
    pub preset: Option<String>,
    pub scenario: Option<Scenario>,
    /// Each `KEY=VALUE`.
    pub assignments: Vec<String>,
    /// What the names of files in `assignments` start from. With none, they may name no file.
    pub here: Option<Arc<dyn File>>,
    pub seed: Option<Seed>,
    pub map: Option<Arc<dyn File>>,
}

impl Recipe {
    /// The seed that was asked for, if any.
    pub fn seed(&self) -> Option<Seed> {
        self.seed.or(self.scenario.as_ref().and_then(|scenario| scenario.seed))
    }

    /// The settings, with their files read, checked one by one and together.
    pub fn settings<W: World>(&self) -> Result<W::Settings, FileError> {
        let settings = self.over(AnySettings::defaults::<W>())?;
        settings.check()?;
        Ok(settings.of::<W>().clone())
    }

    /// A world's `defaults` with all this applied: each in range, but not yet checked together.
    pub fn over(&self, defaults: AnySettings) -> Result<AnySettings, FileError> {
        let mut settings =
            self.preset.as_deref().map(|name| defaults.preset(name)).transpose()?.unwrap_or(defaults);
        let mut given = Given::over(&*settings);
        if let Some(scenario) = &self.scenario {
            scenario.apply_to(&mut settings, &mut given)?;
        }
        for assignment in &self.assignments {
            let malformed =
                || Refusal::new(format!("A setting is given as KEY=VALUE, not {}.", quoted(assignment)));
            let (key, text) = split_assignment(&*settings, assignment).ok_or_else(malformed)?;
            set(&mut *settings, key, text, self.here.as_deref(), Asker::Setting { key, name: text })?;
            given.record(&*settings, key);
        }
        if let Some(file) = &self.map {
            let Ok(Kind::File(kind)) = settings.setting("map").map(|setting| setting.kind) else {
                return Err(Refusal::new(format!("The {} has no map.", settings.scene())).into());
            };
            settings.set("map", kind.read(&**file)?)?;
            given.record(&*settings, "map");
        }
        let scenario = self.scenario.as_ref().map(Scenario::file);
        given.settle(&mut settings, self.map.as_deref().or(scenario).or(self.here.as_deref()));
        Ok(settings)
    }
}

/// The key and the rest of `KEY=VALUE`. A key with a user's name in it may hold an equals sign itself.
pub fn split_assignment<'a>(settings: &dyn Settings, text: &'a str) -> Option<(&'a str, &'a str)> {
    let mut splits = text.match_indices('=').map(|(at, _)| (text[..at].trim(), &text[at + 1..]));
    splits.clone().find(|(key, _)| settings.get(key).is_some()).or(splits.next())
}

/// Sets one value from text. For a file setting the text is a name as `source` means it, or empty for none.
pub(crate) fn set(
    settings: &mut dyn Settings,
    key: &str,
    text: &str,
    source: Option<&dyn File>,
    asker: Asker,
) -> Result<(), FileError> {
    let value = match (settings.setting(key)?.kind, source) {
        (Kind::File(_), _) if text.trim().is_empty() => Value::Lines(Lines::default()),
        (Kind::File(kind), Some(source)) => named_file::read(kind, source, key, text, asker)?,
        (kind, _) => kind.parse(key, text)?,
    };
    Ok(settings.set(key, value)?)
}
