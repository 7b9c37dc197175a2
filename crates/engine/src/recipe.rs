//! From what a user asks for (a preset, a scenario, single settings, a map) to a world's settings.

use crate::clashes::Given;
use crate::moment::Step;
use crate::scenario::Scenario;
use crate::schedule::{Event, Misread, Schedule};
use crate::settings::{Kind, Lines, Settings, Value};
use crate::words::{listed, quoted};
use crate::{AnySettings, Notes, Refusal, Seed, World, named_file};
use std::sync::Arc;
use tables::{Asker, File, FileError, Warnings};

/// The parts, of which later ones win.
#[derive(Clone, Default)]
pub struct Recipe {
    pub preset: Option<String>,
    /// A world whose lists of names the preset takes over.
    pub names_from: Option<AnySettings>,
    pub scenario: Option<Scenario>,
    /// Each `KEY=VALUE`.
    pub assignments: Vec<String>,
    /// What the names of files in `assignments` start from. With none, they may name no file.
    pub here: Option<Arc<dyn File>>,
    pub seed: Option<Seed>,
    pub map: Option<Arc<dyn File>>,
    /// Commands to plan, after those of the scenario.
    pub planned: Vec<Event>,
    /// Likewise.
    pub formulas: Vec<crate::formula::NamedFormula>,
}

impl Recipe {
    /// The seed that was asked for, if any.
    pub fn seed(&self) -> Option<Seed> {
        self.seed.or(self.scenario.as_ref().and_then(|scenario| scenario.seed))
    }

    /// The title, the unit of time, formulas, and real counts.
    pub fn notes(&self) -> Notes {
        let mut notes = self.scenario.as_ref().map(|scenario| scenario.notes.clone()).unwrap_or_default();
        notes.add_formulas(&self.formulas);
        notes
    }

    /// Every planned command, checked against the `settings` that this recipe gave.
    pub fn schedule(&self, settings: &AnySettings) -> Result<Schedule, FileError> {
        let own = self.scenario.iter().flat_map(Scenario::events);
        let schedule = Schedule::new(own.chain(&self.planned).cloned().collect());
        let placed = |Misread { place, refusal }| match &self.scenario {
            Some(scenario) => scenario.at_event(place, refusal),
            None => refusal.into(),
        };
        settings.after(&schedule, Step(0)).map(|_| schedule).map_err(placed)
    }

    /// The settings, with their files read, checked one by one and together.
    pub fn settings<W: World>(&self, warnings: &mut Warnings) -> Result<W::Settings, FileError> {
        let settings = self.over(AnySettings::defaults::<W>(), warnings)?;
        settings.check()?;
        Ok(settings.of::<W>().clone())
    }

    /// A world's `defaults` with all this applied: each in range, but not yet checked together. A setting that
    /// was changed in vain gets a warning.
    pub fn over(&self, defaults: AnySettings, warnings: &mut Warnings) -> Result<AnySettings, FileError> {
        let (start, settings) = (self.start(defaults.clone())?, self.before_varying(defaults, warnings)?);
        let is_assigned = |key: &str| {
            self.assignments
                .iter()
                .any(|text| split_assignment(&*settings, text).is_some_and(|(own, _)| own == key))
        };
        let is_changed = |key: &str| start.get(key).is_some_and(|old| settings.get(key) != Some(old));
        let mut idle: Vec<_> = settings.describe().iter().map(|setting| setting.key.clone()).collect();
        idle.retain(|key| settings.is_idle(key) && (is_assigned(key) || is_changed(key)));
        warnings.extend(no_effect(&idle));
        Ok(settings)
    }

    /// As [`Recipe::over`], for a sweep: what it varies may yet give an idle setting its effect.
    pub fn before_varying(
        &self,
        defaults: AnySettings,
        warnings: &mut Warnings,
    ) -> Result<AnySettings, FileError> {
        let mut settings = self.start(defaults)?;
        let mut given = Given::over(&*settings);
        if let Some(scenario) = &self.scenario {
            scenario.apply_to(&mut settings, &mut given, warnings)?;
        }
        for assignment in &self.assignments {
            let malformed =
                || Refusal::new(format!("A setting is given as KEY=VALUE, not {}.", quoted(assignment)));
            let (key, text) = split_assignment(&*settings, assignment).ok_or_else(malformed)?;
            set(
                &mut *settings,
                key,
                text,
                self.here.as_deref(),
                Asker::Setting { key, name: text },
                warnings,
            )?;
            given.record(&*settings, key);
        }
        if let Some(file) = &self.map {
            let Ok(Kind::File(kind)) = settings.setting("map").map(|setting| setting.kind) else {
                return Err(Refusal::new(format!("The {} has no map.", settings.scene())).into());
            };
            settings.set("map", kind.read(&**file, warnings)?)?;
            given.record(&*settings, "map");
        }
        given.settle(&mut settings, warnings);
        Ok(settings)
    }

    fn start(&self, defaults: AnySettings) -> Result<AnySettings, Refusal> {
        let mut start =
            self.preset.as_deref().map(|name| defaults.preset(name)).transpose()?.unwrap_or(defaults);
        self.names_from.iter().for_each(|other| start.keep_names_of(&**other));
        Ok(start)
    }
}

/// The warning about settings that others leave with nothing to do, if there are any.
pub fn no_effect(keys: &[impl std::fmt::Display]) -> Option<String> {
    let verb = if keys.len() == 1 { "has" } else { "have" };
    (!keys.is_empty()).then(|| format!("With these settings, {} {verb} no effect.", listed(keys, "and")))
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
    warnings: &mut Warnings,
) -> Result<(), FileError> {
    let value = match (settings.setting(key)?.kind, source) {
        (Kind::File(_), _) if text.trim().is_empty() => Value::Lines(Lines::default()),
        (Kind::File(kind), Some(source)) => named_file::read(kind, source, key, text, asker, warnings)?,
        (kind, _) => kind.parse(key, text)?,
    };
    Ok(settings.set(key, value)?)
}
