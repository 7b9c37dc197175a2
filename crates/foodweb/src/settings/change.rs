//! Setting a value by its key, with the checks that need the rest of the web.

use super::fields::{APPEARANCE, FORMER_VALUES};
use super::keys::{GROUPS, Key};
use super::{LONGEST_SIDE, Order, Species, WebSettings, presets};
use engine::Refusal;
use engine::settings::{Declared, FormerValue, Lines, Preset, Setting, Settings, Value};

impl Settings for WebSettings {
    fn presets() -> &'static [Preset<Self>] {
        presets::ALL
    }

    fn check(&self) -> Result<(), Refusal> {
        self.check_web()
    }

    /// The names go first, since the keys are made of them.
    fn check_all(&self) -> Result<(), Refusal> {
        self.check_names()?;
        self.values().iter().try_for_each(|(setting, value)| setting.kind.check(&setting.key, value))?;
        self.check()
    }

    fn groups(&self) -> &'static [&'static str] {
        &GROUPS
    }

    fn former_values(&self) -> &'static [FormerValue] {
        FORMER_VALUES
    }

    fn revise(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        let map = self.land.map.clone();
        self.set(key, value)?;
        if matches!(key, "width" | "height") {
            self.land.map = engine::map::resized(&map, [self.land.width, self.land.height]);
        }
        Ok(())
    }

    fn forget_run(&mut self) {
        self.recast(self.cast().map(|(id, species)| (Some(id), species.clone())).collect());
    }

    /// Besides those described, there is a meal for every link that could be made.
    fn setting(&self, key: &str) -> Result<Setting, Refusal> {
        let (what, all) = match (self.key(key), key.split_once('.')) {
            (Some(Key::Meal(id, food)), _) => {
                return self.check_link(key, id, food).map(|()| self[id].meal_setting(food));
            }
            (_, Some((name, _))) => {
                let id =
                    self.find(name).map_err(|refusal| Refusal::about(key, format!("{key}: {refusal}")))?;
                (if self[id].is_plant() { "plant setting" } else { "animal setting" }, self.settings_of(id))
            }
            (_, None) => {
                ("setting", self.describe().iter().filter(|own| !own.key.contains('.')).cloned().collect())
            }
        };
        let found = all.iter().find(|setting| setting.key == key).cloned();
        found.ok_or_else(|| unknown(what, key, &all))
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        self.setting(key)?.kind.check(key, &value)?;
        match (self.key(key), &value) {
            (Some(Key::Group { plants }), Value::Names(names)) => {
                let others = self.group(!plants).map(|(_, species)| &*species.name);
                super::check::names(&others.chain(names.iter().map(String::as_str)).collect::<Vec<_>>())?;
            }
            (Some(Key::Links(id)), Value::Names(names)) => {
                names.iter().try_for_each(|name| self.check_link(key, id, name))?;
            }
            _ => {}
        }
        self.store(key, value);
        self.follow(key);
        Ok(())
    }

    fn follow(&mut self, key: &str) {
        let land = &mut self.land;
        match (key, land.map.first()) {
            ("width" | "height", _) => land.map = Lines::default(),
            ("map", Some(row)) => {
                // Kept in range, so that `check` is the one to refuse a map, as a map.
                [land.width, land.height] =
                    [row.len(), land.map.len()].map(|side| side.clamp(1, LONGEST_SIDE as usize) as u32);
            }
            _ => {}
        }
    }

    fn has_effect(&self, key: &str) -> bool {
        let hides = |id| self.species(id).and_then(Species::animal).is_some_and(|own| own.camouflage.0 > 0.0);
        !self.is_idle(key)
            && match self.key(key) {
                Some(Key::Land) if key == "order" => self.turns(self.land.order) != self.turns(Order::Levels),
                Some(Key::Land) => !self.has_former_value(key),
                // The other keys name the species and their foods.
                Some(Key::Group { .. }) => false,
                Some(Key::Field(_, field)) if APPEARANCE.contains(&field) => false,
                Some(Key::Links(id)) => self[id].is_plant() && !self[id].links.is_empty(),
                Some(Key::Field(id, "shade")) => hides(id),
                Some(Key::Field(_, "count" | "cover" | "birth_chance" | "upkeep" | "speed" | "turn")) => true,
                Some(Key::Field(id, field)) => !self[id].has_default(field),
                _ => true,
            }
    }

    fn is_idle(&self, key: &str) -> bool {
        let hides = |species: &Species| species.animal().is_some_and(|animal| animal.camouflage.0 > 0.0);
        match self.key(key) {
            Some(Key::Land) => key == "ground_shade" && !self.cast().any(|(_, species)| hides(species)),
            Some(Key::Links(id)) => self[id].plant().is_some_and(|plant| plant.spread.0 == 0.0),
            Some(Key::Field(id, "camouflage")) => {
                self.cast().all(|(_, other)| !other.links.contains_key(&id))
            }
            _ => false,
        }
    }
}

/// Refuses a key that is none of `all`. Only what follows the species' name is compared, or a long name
/// would make any key look like a slip for any other.
fn unknown(what: &str, key: &str, all: &[Setting]) -> Refusal {
    let Some((name, field)) = key.split_once('.') else {
        return Refusal::unknown(what, key, all.iter().map(|setting| &*setting.key));
    };
    let fields = all.iter().filter_map(|setting| setting.key.get(name.len() + 1..));
    Refusal::about(key, format!("{key}: {}", Refusal::unknown(what, field, fields)))
}
