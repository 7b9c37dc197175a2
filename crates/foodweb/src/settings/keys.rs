//! The web as dotted keys: `width`, `plants`, `grass.regrow`, `infection.chance`, `seasons.winter`.

use super::fields::LONGEST_WAIT;
use super::names::Named;
use super::renaming::Name;
use super::{Ground, Rule, Season, Species, SpeciesId, WebSettings};
use engine::settings::{Applies, CURVES, Curves, Declared, FileKind, Group, Kind, Section, Setting, Value};
use engine::words::capitalised;
use std::borrow::Cow;

pub(super) const GROUPS: [Group; 4] = [
    Group { key: "plants", is_replaced: true },
    Group { key: "animals", is_replaced: true },
    Group { key: "grounds", is_replaced: false },
    Group { key: "rules", is_replaced: false },
];
const USUAL_SEASON: u32 = 50;

engine::choice! {
    /// A list of names.
    pub enum List {
        Plants = "plants",
        Animals = "animals",
        Grounds = "grounds",
        Rules = "rules",
        Seasons = "seasons",
    }
}

/// What a key stands for.
#[derive(Clone, Copy)]
pub(super) enum Key<'a> {
    Land,
    List(List),
    /// The steps of the season with this name, which need not exist.
    Season(&'a str),
    /// The curve of this key.
    Curve(&'a str),
    /// These three have what follows the name.
    Species(SpeciesId, &'a str),
    Rule(usize, &'a str),
    Ground(usize, &'a str),
}

impl List {
    pub(super) fn setting(self) -> Setting {
        Setting {
            key: self.word().into(),
            label: capitalised(self.word()).into(),
            unit: "",
            help: format!("The names of the {self}, in their order.").into(),
            kind: Kind::Names,
            applies: if self == Self::Seasons { Applies::Live } else { Applies::NewWorld },
            section: Section::MAIN,
        }
    }
}

pub(super) fn season_setting(name: &str) -> Setting {
    let (key, label, help) =
        (format!("seasons.{name}").into(), capitalised(name).into(), "The steps that it lasts.".into());
    Setting {
        key,
        label,
        unit: "steps",
        help,
        kind: Kind::Whole(1, LONGEST_WAIT),
        applies: Applies::Live,
        section: Section::MAIN,
    }
}

impl WebSettings {
    pub(super) fn key<'a>(&self, key: &'a str) -> Option<Key<'a>> {
        let Some((name, rest)) = key.split_once('.') else {
            return Some(
                List::ALL.iter().find(|list| list.word() == key).map_or(Key::Land, |&list| Key::List(list)),
            );
        };
        match self.named(name) {
            Some(Named::Species(id)) => Some(Key::Species(id, rest)),
            Some(Named::Rule(place)) => Some(Key::Rule(place, rest)),
            Some(Named::Ground(place)) => Some(Key::Ground(place, rest)),
            _ if name == List::Seasons.word() => Some(Key::Season(rest)),
            _ => key.strip_prefix(CURVES).map(Key::Curve),
        }
    }

    /// Those of the place itself. A stray symbol in a map is best refused as the file is read, where that can be told.
    pub(super) fn land_settings(&self) -> Vec<Setting> {
        let narrowed = |own: &Setting| match own.kind {
            Kind::File(_) if self.grounds.is_empty() => {
                Setting { kind: Kind::File(FileKind::Map(".#+")), ..own.clone() }
            }
            _ => own.clone(),
        };
        self.land.describe().iter().map(narrowed).collect()
    }

    pub fn settings_of_ground(&self, ground: &Ground) -> Vec<Setting> {
        let own = ground.settings.describe().into_owned().into_iter();
        own.map(|own| Setting { key: format!("{}.{}", ground.name, own.key).into(), ..own }).collect()
    }

    pub(super) fn list(&self, list: List) -> Vec<String> {
        match list {
            List::Plants | List::Animals => {
                self.group(list == List::Plants).map(|(_, own)| own.name.clone()).collect()
            }
            List::Grounds => self.grounds.iter().map(|own| own.name.clone()).collect(),
            List::Rules => self.rules.iter().map(|own| own.name.clone()).collect(),
            List::Seasons => self.seasons.iter().map(|own| own.name.clone()).collect(),
        }
    }

    /// Makes these the members. One that was there already keeps its settings, and one that goes takes with it
    /// whatever cannot do without it.
    fn store_list(&mut self, list: List, names: &[String]) {
        let gone: Vec<String> = self.list(list).into_iter().filter(|name| !names.contains(name)).collect();
        if !gone.is_empty() {
            *self = self.rewritten(&|name| {
                let is_of_the_list = matches!(
                    (name, list),
                    (Name::Species(_), List::Plants | List::Animals)
                        | (Name::Rule(_), List::Rules)
                        | (Name::Surrounding(_), List::Grounds | List::Seasons)
                );
                (!is_of_the_list || !gone.iter().any(|own| own == name.text()))
                    .then(|| name.text().to_owned())
            });
        }
        fn kept<T: Clone>(
            names: &[String],
            old: &[T],
            name: fn(&T) -> &String,
            new: fn(String) -> T,
        ) -> Vec<T> {
            let one = |wanted: &String| {
                old.iter().find(|own| name(own) == wanted).map_or_else(|| new(wanted.clone()), T::clone)
            };
            names.iter().map(one).collect()
        }
        match list {
            List::Plants | List::Animals => self.store_cast(list == List::Plants, names),
            List::Grounds => {
                self.grounds = kept(
                    names,
                    &self.grounds,
                    |own| &own.name,
                    |name| Ground { name, settings: Default::default() },
                )
            }
            List::Rules => self.rules = kept(names, &self.rules, |own| &own.name, |name| Rule::named(&name)),
            List::Seasons => {
                self.seasons =
                    kept(names, &self.seasons, |own| &own.name, |name| Season { name, steps: USUAL_SEASON })
            }
        }
    }

    fn store_cast(&mut self, plants: bool, names: &[String]) {
        let kept = |(id, species): (SpeciesId, &Species)| (Some(id), species.clone());
        let named = names.iter().map(|name| {
            let old = self.group(plants).find(|(_, species)| species.name == *name);
            old.map_or_else(|| (None, Species::new(name, plants)), kept)
        });
        let mut cast: Vec<_> = self.group(!plants).map(kept).chain(named).collect();
        cast.sort_by_key(|(_, species)| !species.is_plant());
        self.recast(cast);
    }
}

impl Declared for WebSettings {
    /// The grounds come first, since they decide what the map may hold.
    fn describe(&self) -> Cow<'static, [Setting]> {
        let mut all = vec![List::Grounds.setting()];
        all.extend(self.land_settings());
        all.extend([List::Plants, List::Animals, List::Rules, List::Seasons].map(List::setting));
        all.extend(self.seasons.iter().map(|season| season_setting(&season.name)));
        all.extend(self.cast().flat_map(|(id, _)| self.settings_of(id)));
        all.extend(self.grounds.iter().flat_map(|ground| self.settings_of_ground(ground)));
        all.extend(self.rules.iter().flat_map(|rule| self.settings_of_rule(rule)));
        all.extend(self.curves.describe(&all));
        all.into()
    }

    fn get(&self, key: &str) -> Option<Value> {
        match self.key(key)? {
            Key::Land => self.land.get(key),
            Key::List(list) => Some(Value::Names(self.list(list))),
            Key::Season(name) => {
                self.seasons.iter().find(|own| own.name == name).map(|own| Value::Whole(own.steps))
            }
            Key::Curve(_) => self.curves.get(key),
            Key::Species(id, field) => self.own_value(&self[id], field),
            Key::Rule(place, field) => self.rules[place].get(field),
            Key::Ground(place, field) => self.grounds[place].settings.get(field),
        }
    }

    fn store(&mut self, key: &str, value: Value) {
        match (self.key(key), value) {
            (Some(Key::Land), value) => self.land.store(key, value),
            (Some(Key::List(list)), Value::Names(names)) => self.store_list(list, &names),
            (Some(Key::Season(name)), Value::Whole(steps)) => {
                match self.seasons.iter_mut().find(|own| own.name == name) {
                    Some(season) => season.steps = steps,
                    None => self.seasons.push(Season { name: name.to_owned(), steps }),
                }
            }
            (Some(Key::Curve(_)), value) => self.curves.store(key, value),
            (Some(Key::Species(id, field)), value) => {
                let mut species = self[id].clone();
                self.store_own(&mut species, field, value);
                self.species[id.index()] = species;
            }
            (Some(Key::Rule(place, field)), Value::Choice(name)) if !field.contains('.') => {
                let name = self.name_or_none(&name);
                self.rules[place].store(field, Value::Choice(name));
            }
            (Some(Key::Rule(place, field)), value) => self.rules[place].store(field, value),
            (Some(Key::Ground(place, field)), value) => self.grounds[place].settings.store(field, value),
            _ => {}
        }
    }

    fn curves(&self) -> Option<&Curves> {
        Some(&self.curves)
    }
}
