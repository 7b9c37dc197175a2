//! What becomes of settings that a map contradicts.

use crate::AnySettings;
use crate::settings::{Settings, Value};
use crate::words::listed;
use tables::Warnings;

/// The values that the user gave, in order, the last for each key.
pub(crate) struct Given(Vec<(String, Value)>);

impl Given {
    /// Starts from a preset, whose map is as good as given.
    pub fn over(preset: &dyn Settings) -> Self {
        let mut given = Self(Vec::new());
        given.record(preset, "map");
        given
    }

    /// Takes the value that `key` has just been set to.
    pub fn record(&mut self, settings: &dyn Settings, key: &str) {
        self.0.retain(|(own, _)| own != key);
        self.0.extend(settings.get(key).map(|value| (key.to_owned(), value)));
    }

    /// Puts back each value that a map replaced and can live with, and warns of the rest.
    pub fn settle(self, settings: &mut AnySettings, warnings: &mut Warnings) {
        let is_map = |(key, value): &(String, Value)| {
            key == "map" && matches!(value, Value::Lines(rows) if !rows.is_empty())
        };
        let Some(place) = self.0.iter().position(is_map) else { return };
        let map = Some(&self.0[place].1);
        let mut clashes = Vec::new();
        let sentence = if settings.get("map").as_ref() == map {
            for (key, value) in &self.0[..place] {
                let Some(own) = settings.get(key).filter(|own| own != value) else { continue };
                let mut tried = settings.clone();
                if tried.set(key, value.clone()).is_ok() && tried.get("map").as_ref() == map {
                    *settings = tried;
                } else {
                    clashes.push(format!("{key} to {own} (not {value})"));
                }
            }
            format!("The map sets {}.", listed(&clashes, "and"))
        } else {
            for (key, value) in &self.0[place + 1..] {
                let mut tried = settings.clone();
                let both =
                    tried.set("map", self.0[place].1.clone()).and_then(|()| tried.set(key, value.clone()));
                if both.is_ok() && tried.get("map").as_ref() != map {
                    clashes.push(format!("{key}={value}"));
                }
            }
            format!("The map is not used, because of {}.", listed(&clashes, "and"))
        };
        warnings.extend((!clashes.is_empty()).then_some(sentence));
    }
}
