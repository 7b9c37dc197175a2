//! Carrying new names, and the loss of things, through all that mentions them.

use super::names::{FormerName, Named};
use super::own_keys::OwnKey;
use super::{Ground, Life, Makeup, Phrase, Rule, Season, Species, WebSettings};
use crate::Terrain;
use engine::Refusal;
use engine::settings::{CURVES, Value};
use std::collections::BTreeMap;

/// A name, with the sort of thing that its place in a setting calls for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Name<'a> {
    Species(&'a str),
    Rule(&'a str),
    /// A ground or a season.
    Surrounding(&'a str),
    /// A species, and one of its states or alleles.
    Own(&'a str, &'a str),
}

impl<'a> Name<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Species(text) | Self::Rule(text) | Self::Surrounding(text) | Self::Own(_, text)) = self;
        text
    }
}

/// Gives what each name is to be, or nothing if it is gone.
#[derive(Clone, Copy)]
pub(crate) struct Renaming<'a>(pub &'a dyn Fn(Name) -> Option<String>);

impl Renaming<'_> {
    /// `species` has its old name, here and below.
    pub fn condition(self, species: &str, text: &str) -> Option<String> {
        let own = |word| self.0(Name::Own(species, word));
        Some(match Phrase::parse(text) {
            Phrase::Word(word) => self.0(Name::Surrounding(&own(word)?))?,
            Phrase::Genotype(first, second) => format!("{}/{}", own(first)?, own(second)?),
            Phrase::Comparison(name, sign, number) => {
                format!("{} {sign} {number}", self.0(Name::Species(name))?)
            }
        })
    }

    /// One of a species' keys.
    pub fn field(self, species: &str, field: &str) -> Option<String> {
        let Some((list, member)) = field.split_once('.') else { return Some(field.to_owned()) };
        let member = match list {
            "eats" | "sips" => self.0(Name::Species(member))?,
            "start" => self.0(Name::Own(species, member))?,
            "generation_size" => self.0(Name::Surrounding(member))?,
            _ => member.to_owned(),
        };
        Some(format!("{list}.{member}"))
    }

    /// The value of a key of a species, or of a rule that is about `who` and meets `other`.
    pub fn value(self, [who, other]: [&str; 2], field: &str, value: &Value) -> Value {
        let name = |text: &String| match field.strip_prefix("set.").unwrap_or(field) {
            "eats" | "sips" | "overgrows" | "leaves" | "spares" | "who" | "meets" => {
                self.0(Name::Species(text))
            }
            "lives_on" | "moves_to" => self.0(Name::Surrounding(text)),
            "while" | "unless" => self.condition(who, text),
            "meets_while" => self.condition(other, text),
            // It is a state or a plant. An animal's state may have a species' name.
            "becomes" | "otherwise" => self.0(Name::Own(who, text)),
            _ => Some(text.clone()),
        };
        match value {
            Value::Names(names) => Value::Names(names.iter().filter_map(name).collect()),
            Value::Choice(text) if !text.is_empty() => Value::Choice(name(text).unwrap_or_default()),
            other => other.clone(),
        }
    }

    /// Nothing, if the rule cannot do without something that is gone.
    pub fn rule(self, rule: &Rule, is_about_a_plant: bool) -> Option<Rule> {
        let mut new = Rule::named(&self.0(Name::Rule(&rule.name))?);
        for (field, value) in rule.given() {
            let renamed = match (&*field, &value) {
                ("becomes" | "otherwise", Value::Choice(plant)) if is_about_a_plant => {
                    Value::Choice(self.0(Name::Species(plant)).unwrap_or_default())
                }
                _ => self.value([&rule.who, &rule.meets], &field, &value),
            };
            let is_lacking = match (&value, &renamed) {
                (Value::Names(old), Value::Names(new)) => new.len() < old.len(),
                (_, new) => *new == Value::Choice(String::new()),
            };
            if is_lacking
                && ["who", "while", "meets", "meets_while", "becomes", "moves_to"].contains(&&*field)
            {
                return None;
            }
            match field.split_once('.') {
                Some((verb, key)) => self
                    .field(&rule.who, key)
                    .into_iter()
                    .for_each(|key| new.store(&format!("{verb}.{key}"), renamed.clone())),
                None => new.store(&field, renamed),
            }
        }
        (new.is_while() == rule.is_while()).then_some(new)
    }

    fn species(self, old: &Species) -> Species {
        let (mut species, own) = (old.clone(), |word: &String| self.0(Name::Own(&old.name, word)));
        let grounds =
            |names: &[String]| names.iter().filter_map(|name| self.0(Name::Surrounding(name))).collect();
        match &mut species.life {
            Life::Plant(plant) => plant.lives_on = grounds(&plant.lives_on),
            Life::Animal(animal) => {
                animal.lives_on = grounds(&animal.lives_on);
                animal.sips = animal.sips.iter().filter_map(|name| self.0(Name::Species(name))).collect();
                if !animal.leaves.is_empty() {
                    animal.leaves = self.0(Name::Species(&animal.leaves)).unwrap_or_default();
                }
            }
        }
        let Makeup { states, genes, start, broods, .. } = &mut species.makeup;
        states
            .values_mut()
            .chain(genes.values_mut())
            .for_each(|words| *words = words.iter().filter_map(own).collect());
        *start = start.iter().filter_map(|(word, &share)| Some((own(word)?, share))).collect();
        *broods = broods
            .iter()
            .filter_map(|(ground, &young)| Some((self.0(Name::Surrounding(ground))?, young)))
            .collect();
        species.makeup.tidy();
        species.name = self.0(Name::Species(&old.name)).filter(|_| !old.removed).unwrap_or(species.name);
        species
    }
}

impl WebSettings {
    /// A whole key. Its owner is looked up by its name as that is now, or else as the renaming makes it.
    pub(crate) fn renamed_key(&self, renaming: Renaming, key: &str) -> Option<String> {
        let Some((owner, rest)) = key.split_once('.') else { return Some(key.to_owned()) };
        let sorts = [Name::Species(owner), Name::Rule(owner), Name::Surrounding(owner)];
        let named =
            self.named(owner).or_else(|| sorts.into_iter().find_map(|name| self.named(&renaming.0(name)?)));
        Some(match (named, rest.split_once('.')) {
            (Some(Named::Species(_)), _) => {
                format!("{}.{}", renaming.0(sorts[0])?, renaming.field(owner, rest)?)
            }
            (Some(Named::Rule(place)), Some((verb, field))) => {
                format!("{}.{verb}.{}", renaming.0(sorts[1])?, renaming.field(&self.rules[place].who, field)?)
            }
            (Some(Named::Rule(_)), None) => format!("{}.{rest}", renaming.0(sorts[1])?),
            (Some(_), _) => format!("{}.{rest}", renaming.0(sorts[2])?),
            _ if owner == "seasons" => format!("{owner}.{}", renaming.0(Name::Surrounding(rest))?),
            _ if key.starts_with(CURVES) => format!("{CURVES}{}", self.renamed_key(renaming, rest)?),
            _ => key.to_owned(),
        })
    }

    /// The web with each name as `new` gives it. What has none is gone, except that a species is left to the caller.
    pub(crate) fn rewritten(&self, new: &dyn Fn(Name) -> Option<String>) -> Self {
        let (renaming, mut web) = (Renaming(new), self.clone());
        web.species = self.species.iter().map(|species| renaming.species(species)).collect();
        let is_a_plant = |name: &str| self.id_of(name).is_some_and(|id| self[id].is_plant());
        web.rules = self.rules.iter().filter_map(|rule| renaming.rule(rule, is_a_plant(&rule.who))).collect();
        // A gene that has lost its last allele has no mutation to set.
        for place in (0..web.rules.len()).rev() {
            let (was_while, who) = (web.rules[place].is_while(), web.id_of(&web.rules[place].who));
            let Some(species) = who.map(|id| web[id].clone()) else { continue };
            let is_there = |key: &String| !matches!(OwnKey::of(&species, key), OwnKey::Mutation(gene) if !species.makeup.genes.contains_key(gene));
            web.rules[place].set.retain(|key, _| is_there(key));
            web.rules[place].times.retain(|key, _| is_there(key));
            if was_while && !web.rules[place].is_while() {
                web.rules.remove(place);
            }
        }
        web.grounds.clear();
        for (terrain, ground) in self.own_grounds() {
            let mut settings = ground.settings.clone();
            match new(Name::Surrounding(&ground.name)) {
                Some(name) => {
                    settings.symbol = terrain.symbol().into();
                    web.grounds.push(Ground { name, settings });
                }
                None => web.redraw(terrain, Terrain::GROUND),
            }
        }
        web.seasons = self
            .seasons
            .iter()
            .filter_map(|own| Some(Season { name: new(Name::Surrounding(&own.name))?, ..*own }))
            .collect();
        let curves = self
            .curves
            .0
            .iter()
            .filter_map(|(key, curve)| Some((self.renamed_key(renaming, key)?, curve.clone())));
        web.curves.0 = BTreeMap::from_iter(curves);
        web.drop_idle_curves();
        web.notes.ledger.iter_mut().for_each(|entry| entry.what.rename(self, renaming));
        web
    }

    /// Drops the curves whose settings are gone.
    pub(crate) fn drop_idle_curves(&mut self) {
        let mut curves = std::mem::take(&mut self.curves);
        curves.0.retain(|key, _| engine::settings::Declared::get(self, key).is_some());
        self.curves = curves;
    }

    /// What a user means by `NAME`, or by `SPECIES.NAME` for a state or an allele.
    pub(crate) fn thing<'a>(&self, path: &'a str) -> Result<Name<'a>, Refusal> {
        let Some((species, word)) = path.split_once('.') else {
            return match self.named(path) {
                Some(Named::Species(_)) => Ok(Name::Species(path)),
                Some(Named::Rule(_)) => Ok(Name::Rule(path)),
                Some(_) => Ok(Name::Surrounding(path)),
                None => self.find(path).map(|_| Name::Species(path)),
            };
        };
        let species_itself = &self[self.find(species)?];
        let known = species_itself.makeup.all_states().chain(species_itself.makeup.all_alleles());
        match known.clone().any(|own| own == word) {
            true => Ok(Name::Own(species, word)),
            false => Err(super::own_keys::unknown("state or allele", word, species_itself, known)),
        }
    }

    /// The web in which one thing has another name, and is still found by the old one.
    pub(crate) fn with_name(&self, thing: Name, name: &str) -> Self {
        let mut web =
            self.rewritten(&|other| Some(if other == thing { name } else { other.text() }.to_owned()));
        let owner = if let Name::Own(species, _) = thing { Some(species.to_owned()) } else { None };
        let (old, former) = (thing.text(), &mut web.notes.former_names);
        former.retain(|own| own.owner != owner || ![old, name].iter().any(|other| own.old == *other));
        for own in former.iter_mut() {
            if own.owner == owner && own.now == old {
                name.clone_into(&mut own.now);
            } else if own.owner.as_deref().is_some_and(|species| thing == Name::Species(species)) {
                own.owner = Some(name.to_owned());
            }
        }
        former.push(FormerName { owner, old: old.to_owned(), now: name.to_owned() });
        web
    }

    /// A copy whose names, looks and colours, which never change a run, are all as they would be in any other.
    pub(crate) fn anonymous(&self) -> Self {
        let number = |name: Name| match (name, self.named(name.text())) {
            (Name::Own(species, word), _) => {
                let makeup = &self[self.id_of(species)?].makeup;
                Some(format!(
                    "own {}",
                    makeup.all_states().chain(makeup.all_alleles()).position(|own| own == word)?
                ))
            }
            (Name::Species(_), Some(Named::Species(id))) => Some(format!("species {}", id.index())),
            (Name::Rule(name), _) => {
                Some(format!("rule {:02}", self.rules.iter().filter(|other| *other.name < *name).count()))
            }
            (Name::Surrounding(_), Some(Named::Ground(place))) => Some(format!("ground {place}")),
            (Name::Surrounding(_), Some(Named::Season(place))) => Some(format!("season {place}")),
            _ => None,
        };
        let mut web = self.rewritten(&|name| Some(number(name).unwrap_or_else(|| name.text().to_owned())));
        web.rules.sort_by(|a, b| a.name.cmp(&b.name));
        web.rules.iter_mut().for_each(|rule| rule.set.retain(|key, _| !super::APPEARANCE.contains(&&**key)));
        web.grounds.iter_mut().for_each(|ground| ground.settings.colour = None);
        web
    }
}
