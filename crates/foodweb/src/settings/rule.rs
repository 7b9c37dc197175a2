//! A rule as it is written, and what While rules make of a species' settings.

use super::check::refused;
use super::own_keys::OwnKey;
use super::{RuleSettings, Species, SpeciesId, WebSettings};
use crate::Trait;
use crate::flora::Set;
use crate::traits::Alteration;
use engine::Refusal;
use engine::settings::{Applies, Declared, Kind, Setting, Settings, Unit, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MOST_RULES: usize = 64;
const FACTOR: Kind = Kind::Real(0.0, 1000.0);

/// One rule. It dereferences to its fixed settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub settings: RuleSettings,
    /// These two go by the keys of its subject, such as `speed` and `eats.grass`.
    pub set: BTreeMap<String, Value>,
    pub times: BTreeMap<String, f64>,
}

impl std::ops::Deref for Rule {
    type Target = RuleSettings;

    fn deref(&self) -> &RuleSettings {
        &self.settings
    }
}

impl std::ops::DerefMut for Rule {
    fn deref_mut(&mut self) -> &mut RuleSettings {
        &mut self.settings
    }
}

/// Whose a setting is, which decides by what conditions a rule can set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Individual,
    /// A bare cell's: by ground, season or count.
    Cell,
    /// By season or count.
    Species,
    /// No rule can set it.
    Fixed,
}

impl Rule {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Whether it changes settings for as long as it holds. Otherwise it is a When rule.
    pub fn is_while(&self) -> bool {
        !(self.set.is_empty() && self.times.is_empty() && self.spares.is_empty())
    }

    /// The keys that it sets or multiplies.
    pub fn altered_keys(&self) -> impl Iterator<Item = &str> {
        self.set.keys().chain(self.times.keys()).map(String::as_str)
    }

    /// Whether it changes what its subject eats.
    pub(crate) fn changes_diet(&self) -> bool {
        !self.spares.is_empty()
            || self.altered_keys().any(|key| key.starts_with("eats") || key.starts_with("sips"))
    }

    /// Of any kind. Where two rules set one key, the one with more wins.
    pub(crate) fn conditions(&self) -> usize {
        self.r#while.len() + self.unless.len() + self.meets_while.len() + usize::from(!self.meets.is_empty())
    }

    /// All of it that differs from a blank rule, by key.
    pub fn given(&self) -> Vec<(String, Value)> {
        let fixed = self.settings.changes().into_iter().map(|(key, value)| (key.into_owned(), value));
        let set = self.set.iter().map(|(key, value)| (format!("set.{key}"), value.clone()));
        let times = self.times.iter().map(|(key, &factor)| (format!("times.{key}"), Value::Real(factor)));
        fixed.chain(set).chain(times).collect()
    }

    pub(super) fn get(&self, field: &str) -> Option<Value> {
        match field.split_once('.') {
            Some(("set", key)) => self.set.get(key).cloned(),
            Some(("times", key)) => self.times.get(key).copied().map(Value::Real),
            _ => self.settings.get(field),
        }
    }

    pub(crate) fn store(&mut self, field: &str, value: Value) {
        match field.split_once('.') {
            Some(("set", key)) => _ = self.set.insert(key.to_owned(), value),
            Some(("times", key)) => self.times.extend(value.number().map(|factor| (key.to_owned(), factor))),
            _ => self.settings.store(field, value),
        }
    }
}

/// A species as some While rules make it.
pub(crate) struct Altered {
    /// Its traits are still the usual ones, since newcomers and the young go by those.
    pub species: Species,
    pub traits: [Alteration; 3],
}

impl WebSettings {
    /// The place of the rule with exactly this name.
    pub fn rule_named(&self, name: &str) -> Option<usize> {
        self.rules.iter().position(|rule| rule.name == name)
    }

    /// Whether any rule goes by marks, or gives them. Otherwise they have no bearing on a run.
    pub(crate) fn reads_marks(&self) -> bool {
        let mut words = self.rules.iter().flat_map(|rule| {
            [&rule.r#while, &rule.unless, &rule.meets_while]
                .into_iter()
                .flatten()
                .chain([&rule.becomes, &rule.otherwise])
        });
        words.any(|word| crate::MARKS.contains(&word.trim()))
    }

    /// The rules about a species that are switched on.
    pub fn rules_about(&self, id: SpeciesId) -> impl Iterator<Item = &Rule> + Clone {
        self.rules.iter().filter(move |rule| rule.on && rule.who == self[id].name)
    }

    pub fn scope(&self, id: SpeciesId, field: &str) -> Scope {
        match (OwnKey::of(&self[id], field), field) {
            (OwnKey::States(_) | OwnKey::Gene(_), _)
            | (_, "count" | "cover" | "eats" | "parents" | "copies" | "living") => Scope::Fixed,
            (OwnKey::Start(_) | OwnKey::Brood(_), _) => Scope::Species,
            (_, "limit" | "arrivals" | "generation" | "generation_size" | "start_energy" | "start_age") => {
                Scope::Species
            }
            (_, "speed_variety" | "sight_variety" | "shade_variety") => Scope::Species,
            (_, "lives_on") if self[id].is_plant() => Scope::Species,
            (_, "sprout" | "regrow") => Scope::Cell,
            _ => Scope::Individual,
        }
    }

    /// The description of one of a rule's keys, which is given without the rule's name.
    pub fn rule_setting(&self, rule: &Rule, field: &str) -> Result<Setting, Refusal> {
        let key = format!("{}.{field}", rule.name);
        let about = |cause: Refusal| refused(&key, cause);
        let Some((verb @ ("set" | "times"), altered)) = field.split_once('.') else {
            let all = rule.settings.describe();
            let found = all
                .iter()
                .find(|own| own.key == field)
                .map(|own| Setting { key: key.clone().into(), ..own.clone() });
            let known = all.iter().map(|own| &*own.key).chain(["set", "times"]);
            return found.ok_or_else(|| {
                about(match field {
                    "set" | "times" => {
                        Refusal::new(format!("Give it a table, such as {field} = {{ upkeep = 2 }}."))
                    }
                    _ => Refusal::unknown("key of a rule", field, known),
                })
            });
        };
        let id = self.subject_of(rule)?;
        let own = self.own_setting(id, altered).map_err(about)?;
        if own.applies == Applies::NewWorld || self.scope(id, altered) == Scope::Fixed {
            return Err(refused(&key, format!("No rule can change {altered}.")));
        } else if verb == "set" {
            return Ok(Setting { key: key.into(), ..own });
        } else if own.kind.span().is_none() {
            return Err(refused(&key, format!("Only a number can be multiplied, and {altered} is not one.")));
        }
        let (label, help) =
            (format!("{}, times", own.label).into(), format!("The factor for {altered}.").into());
        Ok(Setting { key: key.into(), label, unit: "1 is no change", help, kind: FACTOR, ..own })
    }

    pub(crate) fn subject_of(&self, rule: &Rule) -> Result<SpeciesId, Refusal> {
        let key = format!("{}.who", rule.name);
        if rule.who.is_empty() {
            return Err(Refusal::about(
                &key,
                format!("{key} must say which plant or animal the rule is about."),
            ));
        }
        self.find(&rule.who).map_err(|cause| refused(&key, cause))
    }

    pub(super) fn settings_of_rule(&self, rule: &Rule) -> Vec<Setting> {
        let fixed = rule.settings.describe().iter().map(|own| own.key.to_string()).collect::<Vec<_>>();
        let altered = rule.given().into_iter().map(|(field, _)| field).filter(|field| field.contains('.'));
        fixed.into_iter().chain(altered).filter_map(|field| self.rule_setting(rule, &field).ok()).collect()
    }

    /// The species as it is while these rules hold, which come with the strongest last.
    pub(crate) fn altered<'a>(
        &self,
        id: SpeciesId,
        rules: impl Iterator<Item = &'a Rule> + Clone,
    ) -> Altered {
        let (mut species, mut traits) = (self[id].clone(), [Alteration::NONE; 3]);
        let trait_of = |key: &str| Trait::ALL.into_iter().find(|which| which.word() == key);
        for (key, value) in rules.clone().flat_map(|rule| &rule.set) {
            match trait_of(key) {
                Some(which) => traits[which as usize].set = value.number().map(|number| which.held(number)),
                None => self.store_own(&mut species, key, value.clone()),
            }
        }
        for (key, factor) in rules.clone().flat_map(|rule| &rule.times) {
            let span = self.own_setting(id, key).ok().and_then(|setting| setting.kind.span());
            if let Some(which) = trait_of(key) {
                traits[which as usize].times *= factor;
            } else if let Some((span, number)) = span.zip(self.own_number(&species, key)) {
                // For a whole number, 0 means never or none, which is not what a small factor asks for.
                let least = if span.unit == Unit::Whole && number * factor > 0.0 { 1.0 } else { 0.0 };
                self.store_own(&mut species, key, span.value((number * factor).max(least)));
            }
        }
        for food in rules.flat_map(|rule| &rule.spares).filter_map(|name| self.id_of(name)) {
            species.links.remove(&food);
        }
        Altered { species, traits }
    }

    /// All that an animal eats, or that some rule lets it eat.
    pub(crate) fn foods(&self, id: SpeciesId) -> Set {
        let (species, mut foods) = (&self[id], Set::from_iter(self[id].links.keys().copied()));
        for (key, value) in self.rules_about(id).flat_map(|rule| &rule.set) {
            let names = match (OwnKey::of(species, key), value) {
                (OwnKey::Meal(food) | OwnKey::Sip(food), _) => vec![food],
                (_, Value::Names(names)) if key == "sips" => names.iter().map(String::as_str).collect(),
                _ => continue,
            };
            foods = foods.and(names.into_iter().filter_map(|name| self.id_of(name)).collect());
        }
        foods
    }
}
