//! Setting a value by its key, with the checks that need the rest of the web.

use super::check::refused;
use super::fields::{APPEARANCE, FORMER_VALUES};
use super::keys::{GROUPS, Key, List, season_setting};
use super::own_keys::OwnKey;
use super::renaming::Renaming;
use super::{LONGEST_SIDE, Order, Species, WebSettings, presets};
use crate::Terrain;
use engine::Refusal;
use engine::settings::{Declared, FormerValue, Group, Lines, Precedence, Preset, Setting, Settings, Value};

impl Settings for WebSettings {
    fn presets() -> &'static [Preset<Self>] {
        presets::ALL
    }

    fn check(&self) -> Result<(), Refusal> {
        self.check_web()?;
        self.check_curves()
    }

    /// The names go first, since the keys are made of them.
    fn check_all(&self) -> Result<(), Refusal> {
        self.check_names()?;
        self.values().iter().try_for_each(|(setting, value)| setting.kind.check(&setting.key, value))?;
        self.check()
    }

    fn groups(&self) -> &'static [Group] {
        &GROUPS
    }

    fn precedence(&self, key: &str) -> Precedence {
        match self.key(key) {
            Some(Key::Species(id, field)) => match OwnKey::of(&self[id], field) {
                OwnKey::Links | OwnKey::States(_) | OwnKey::Gene(_) => Precedence::Early,
                _ if field == "living" => Precedence::Early,
                _ => Precedence::Usual,
            },
            Some(Key::Rule(_, "who")) => Precedence::Early,
            Some(Key::Curve(_)) => Precedence::Late,
            _ if key == "map" => Precedence::Late,
            _ => Precedence::Usual,
        }
    }

    fn present_key(&self, key: &str) -> String {
        self.renamed_key(Renaming(&|name| Some(self.present_name(name))), key).unwrap_or_default()
    }

    fn former_values(&self) -> &'static [FormerValue] {
        FORMER_VALUES
    }

    fn revise(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        let (map, before) =
            (self.land.map.clone(), Vec::from_iter(self.own_grounds().map(|(terrain, _)| terrain)));
        self.set(key, value)?;
        match self.key(key) {
            Some(Key::Land) if matches!(key, "width" | "height") => {
                self.land.map = engine::map::resized(&map, [self.land.width, self.land.height]);
            }
            Some(Key::Ground(place, "symbol")) => {
                self.check_symbols()?;
                let now = self.own_grounds().nth(place).map_or(Terrain::GROUND, |(terrain, _)| terrain);
                self.redraw(before[place], now);
            }
            _ => {}
        }
        Ok(())
    }

    fn forget_run(&mut self) {
        self.recast(self.cast().map(|(id, species)| (Some(id), species.clone())).collect());
    }

    /// Besides those described, there are the keys that would bring something into being: a link, a state, a season.
    fn setting(&self, key: &str) -> Result<Setting, Refusal> {
        let about = |cause: Refusal| refused(key, cause);
        let among = |all: Vec<Setting>| all.into_iter().find(|own| own.key == key);
        match self.key(key) {
            Some(Key::Land) => among(self.land_settings()).ok_or_else(|| {
                let land = self.land.describe();
                Refusal::unknown(
                    "setting",
                    key,
                    land.iter().map(|own| &*own.key).chain(List::WORDS.iter().copied()),
                )
            }),
            Some(Key::List(list)) => Ok(list.setting()),
            Some(Key::Season(name)) => Ok(season_setting(name)),
            Some(Key::Curve(driven)) if matches!(self.key(driven), Some(Key::Curve(_))) => {
                Err(refused(key, "A curve cannot have a curve."))
            }
            Some(Key::Curve(driven)) if self.get(driven).is_none() => {
                self.setting(driven).and_then(|_| Err(refused(key, format!("Give {driven} a value first."))))
            }
            Some(Key::Curve(driven)) => self.setting(driven)?.curve(),
            Some(Key::Species(id, field)) => self
                .own_setting(id, field)
                .map(|own| Setting { key: key.to_owned().into(), ..own })
                .map_err(about),
            Some(Key::Rule(place, field)) => self.rule_setting(&self.rules[place], field),
            Some(Key::Ground(place, field)) => among(self.settings_of_ground(&self.grounds[place]))
                .ok_or_else(|| {
                    about(Refusal::unknown(
                        "key of a ground",
                        field,
                        self.grounds[place].settings.describe().iter().map(|own| &*own.key),
                    ))
                }),
            None => {
                let name = key.split('.').next().unwrap_or_default();
                Err(about(match self.find(name) {
                    Err(refusal) if self.rules.is_empty() && self.grounds.is_empty() => refusal,
                    _ => Refusal::unknown(
                        "species, rule or ground",
                        name,
                        self.all_named().map(|(own, _)| own),
                    ),
                }))
            }
        }
    }

    fn set(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        self.setting(key)?.kind.check(key, &value)?;
        match (self.key(key), &value) {
            (Some(Key::List(list)), Value::Names(names)) => self.check_list(list, names)?,
            (Some(Key::Season(name)), _) if self.get(key).is_none() => {
                self.check_list(List::Seasons, &[self.list(List::Seasons), vec![name.to_owned()]].concat())?;
            }
            (Some(Key::Species(id, field)), Value::Names(names)) => match OwnKey::of(&self[id], field) {
                OwnKey::Links => {
                    names
                        .iter()
                        .try_for_each(|name| self.check_link(id, name))
                        .map_err(|cause| refused(key, cause))?;
                }
                OwnKey::States(_) | OwnKey::Gene(_) => {
                    let mut species = self[id].clone();
                    self.store_own(&mut species, field, value.clone());
                    self.check_own_names(&species)?;
                }
                _ => {}
            },
            _ => {}
        }
        self.store(key, value);
        self.follow(key);
        if self.has_curves() {
            self.curves.0.remove(key);
            self.drop_idle_curves();
        }
        Ok(())
    }

    fn follow(&mut self, key: &str) {
        if let Some(Key::Species(id, "living")) = self.key(key) {
            self.follow_living(id);
        }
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
                Some(Key::Land) => !self.has_former_value(key) && key != "count_by_ground",
                // The other keys name the species and their foods.
                Some(Key::List(_)) => false,
                Some(Key::Species(_, field)) if APPEARANCE.contains(&field) => false,
                Some(Key::Species(id, "shade")) => hides(id),
                Some(Key::Species(_, "count" | "cover" | "birth_chance" | "upkeep" | "speed" | "turn")) => {
                    true
                }
                Some(Key::Species(id, field)) => match OwnKey::of(&self[id], field) {
                    OwnKey::Field => !self[id].has_default(field),
                    OwnKey::Links => self[id].is_plant() && !self[id].links.is_empty(),
                    OwnKey::Start(name) => self[id].makeup.start.contains_key(name),
                    OwnKey::Mutation(gene) => self[id].makeup.mutation.contains_key(gene),
                    _ => true,
                },
                Some(Key::Rule(place, field)) => {
                    let rule = &self.rules[place];
                    (rule.on || field == "on") && rule.given().iter().any(|(own, _)| own == field)
                }
                Some(Key::Ground(place, field)) => {
                    field == "shade" && self.grounds[place].settings.shade.is_some()
                }
                _ => true,
            }
    }

    fn is_idle(&self, key: &str) -> bool {
        let is_ruled =
            |id, field| self.rules_about(id).any(|rule| rule.altered_keys().any(|own| own == field));
        let is_driven = |id: super::SpeciesId, field| {
            is_ruled(id, field) || self.curves.0.contains_key(&format!("{}.{field}", self[id].name))
        };
        let hides = |(id, species): (_, &Species)| {
            species.animal().is_some_and(|own| own.camouflage.0 > 0.0 || is_driven(id, "camouflage"))
        };
        match self.key(key) {
            Some(Key::Land) => key == "ground_shade" && !self.cast().any(hides),
            Some(Key::Species(id, "overgrows")) => {
                self[id].plant().is_some_and(|plant| plant.spread.0 == 0.0) && !is_driven(id, "spread")
            }
            Some(Key::Species(id, "camouflage")) => self.cast().all(|(other, _)| !self.foods(other).has(id)),
            _ => false,
        }
    }
}
