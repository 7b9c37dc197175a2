//! The web as dotted keys: `width`, `plants`, `grass.regrow`, `wolves.eats`, `wolves.eats.sheep`.

use super::fields::{APPEARANCE, ENERGY};
use super::{Life, Species, SpeciesId, WebSettings};
use engine::settings::{Applies, Declared, Kind, Section, Setting, Value};
use engine::words::capitalised;
use std::borrow::Cow;

pub(super) const GROUPS: [&str; 2] = ["plants", "animals"];

/// What a key stands for.
pub(super) enum Key<'a> {
    Land,
    /// The names of the plants, or of the animals.
    Group {
        plants: bool,
    },
    Field(SpeciesId, &'a str),
    /// What a species eats or overgrows.
    Links(SpeciesId),
    /// The energy of a meal of the food with this name, which need not exist.
    Meal(SpeciesId, &'a str),
}

impl Species {
    /// The key of its links.
    pub(crate) fn verb(&self) -> &'static str {
        if self.is_plant() { "overgrows" } else { "eats" }
    }

    /// What a new link to this food is worth until the user says.
    pub(crate) fn usual_meal(&self) -> f64 {
        if self.is_plant() { 4.0 } else { 20.0 }
    }

    fn links_setting(&self) -> Setting {
        let help = match self.life {
            Life::Plant(_) => "The plants whose cells it may spread into, besides bare ones.",
            Life::Animal(_) => "The plants and animals that it eats.",
        };
        let (key, label) = (format!("{}.{}", self.name, self.verb()).into(), capitalised(self.verb()).into());
        Setting {
            key,
            label,
            help: help.into(),
            kind: Kind::Names,
            applies: Applies::Live,
            section: Section::MAIN,
        }
    }

    pub(super) fn meal_setting(&self, food: &str) -> Setting {
        let (key, label) = (format!("{}.eats.{food}", self.name).into(), format!("Meal of {food}").into());
        Setting {
            key,
            label,
            help: "The energy of one meal.".into(),
            kind: ENERGY,
            applies: Applies::Live,
            section: Section::MAIN,
        }
    }
}

impl WebSettings {
    /// The settings of one species, under their whole keys: its links, and then the common ones first.
    pub fn settings_of(&self, id: SpeciesId) -> Vec<Setting> {
        let Some(species) = self.species(id) else { return Vec::new() };
        let foods = self.linked_names(species).into_iter().filter(|_| !species.is_plant());
        let own = species.fields().describe().into_owned().into_iter();
        let own = own.map(|field| Setting { key: format!("{}.{}", species.name, field.key).into(), ..field });
        [species.links_setting()]
            .into_iter()
            .chain(foods.map(|food| species.meal_setting(&food)))
            .chain(own)
            .collect()
    }

    /// Those of a species' own settings that are numbers, section by section.
    pub fn numbers_of(&self, id: SpeciesId) -> Vec<Setting> {
        let mut numbers = self.settings_of(id);
        numbers.retain(
            |own| matches!(self.key(&own.key), Some(Key::Field(_, field)) if !APPEARANCE.contains(&field)),
        );
        numbers.sort_by_key(|own| own.section.rank);
        numbers
    }

    pub(super) fn key<'a>(&self, key: &'a str) -> Option<Key<'a>> {
        let Some((name, rest)) = key.split_once('.') else {
            return Some(if GROUPS.contains(&key) {
                Key::Group { plants: key == GROUPS[0] }
            } else {
                Key::Land
            });
        };
        let id = self.id_of(name)?;
        Some(match rest.strip_prefix("eats.") {
            Some(food) if !self[id].is_plant() => Key::Meal(id, food),
            _ if rest == self[id].verb() => Key::Links(id),
            _ => Key::Field(id, rest),
        })
    }

    fn linked_names(&self, species: &Species) -> Vec<String> {
        let linked = self.cast().filter(|(id, _)| species.links.contains_key(id));
        linked.map(|(_, other)| other.name.clone()).collect()
    }

    /// Makes these the plants, or the animals. One that was there already keeps its settings.
    fn store_group(&mut self, plants: bool, names: &[String]) {
        let kept = |(id, species): (SpeciesId, &Species)| (Some(id), species.clone());
        let named = names.iter().map(|name| {
            let old = self.group(plants).find(|(_, species)| species.name == *name);
            old.map_or_else(|| (None, Species::new(name, plants)), kept)
        });
        let mut cast: Vec<_> = self.group(!plants).map(kept).chain(named).collect();
        cast.sort_by_key(|(_, species)| !species.is_plant());
        self.recast(cast);
    }

    fn store_links(&mut self, id: SpeciesId, names: &[String]) {
        let link = |other: SpeciesId| {
            let usual = if self[id].is_plant() { 0.0 } else { self[other].usual_meal() };
            (other, self[id].links.get(&other).copied().unwrap_or(usual))
        };
        let links = names.iter().filter_map(|name| self.id_of(name)).map(link).collect();
        self.species[id.index()].links = links;
    }
}

impl Declared for WebSettings {
    fn describe(&self) -> Cow<'static, [Setting]> {
        let groups = GROUPS.map(|group| Setting {
            key: group.into(),
            label: capitalised(group).into(),
            help: format!("The names of the {group}, in their order.").into(),
            kind: Kind::Names,
            applies: Applies::NewWorld,
            section: Section::MAIN,
        });
        let species = self.cast().flat_map(|(id, _)| self.settings_of(id));
        self.land.describe().iter().cloned().chain(groups).chain(species).collect()
    }

    fn get(&self, key: &str) -> Option<Value> {
        match self.key(key)? {
            Key::Land => self.land.get(key),
            Key::Group { plants } => {
                Some(Value::Names(self.group(plants).map(|(_, species)| species.name.clone()).collect()))
            }
            Key::Field(id, field) => self[id].fields().get(field),
            Key::Links(id) => Some(Value::Names(self.linked_names(&self[id]))),
            Key::Meal(id, food) => self[id].links.get(&self.id_of(food)?).copied().map(Value::Real),
        }
    }

    fn store(&mut self, key: &str, value: Value) {
        match (self.key(key), value) {
            (Some(Key::Land), value) => self.land.store(key, value),
            (Some(Key::Group { plants }), Value::Names(names)) => self.store_group(plants, &names),
            (Some(Key::Field(id, field)), value) => match &mut self.species[id.index()].life {
                Life::Plant(plant) => plant.store(field, value),
                Life::Animal(animal) => animal.store(field, value),
            },
            (Some(Key::Links(id)), Value::Names(names)) => self.store_links(id, &names),
            (Some(Key::Meal(id, food)), Value::Real(meal)) => {
                let link = self.id_of(food).map(|food| (food, meal));
                self.species[id.index()].links.extend(link);
            }
            _ => {}
        }
    }
}
