//! The keys of one species, without its name: `regrow`, `eats.sheep`, `states.health`, `start.sick`.

use super::fields::{ANIMALS, APPEARANCE, ENERGY, HEREDITY, MATING, START};
use super::{Life, Species, SpeciesId, WebSettings};
use engine::Refusal;
use engine::settings::{AUTO, Amount, Applies, Field, Kind, Percent, Section, Setting, Value};
use engine::words::{capitalised, quoted};

/// What a key stands for. The names in it need not exist.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OwnKey<'a> {
    /// One of the fixed settings.
    Field,
    /// What it eats or overgrows.
    Links,
    /// The energy of a meal of this food.
    Meal(&'a str),
    /// The same, of a plant that it sips.
    Sip(&'a str),
    /// The states of this group.
    States(&'a str),
    /// The alleles of this gene.
    Gene(&'a str),
    /// The share of this state or allele at the start.
    Start(&'a str),
    Mutation(&'a str),
    /// The young of a generation from the mothers on this ground.
    Brood(&'a str),
}

impl<'a> OwnKey<'a> {
    pub fn of(species: &Species, field: &'a str) -> Self {
        match field.split_once('.').filter(|_| !species.is_plant()) {
            Some(("eats", food)) => Self::Meal(food),
            Some(("sips", plant)) => Self::Sip(plant),
            Some(("states", group)) => Self::States(group),
            Some(("genes", gene)) => Self::Gene(gene),
            Some(("start", name)) => Self::Start(name),
            Some(("mutation", gene)) => Self::Mutation(gene),
            Some(("generation_size", ground)) => Self::Brood(ground),
            _ if field == species.verb() => Self::Links,
            _ => Self::Field,
        }
    }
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
}

impl WebSettings {
    /// The settings of one species, under their whole keys: its links, and then the common ones first.
    pub fn settings_of(&self, id: SpeciesId) -> Vec<Setting> {
        let Some(species) = self.species(id) else { return Vec::new() };
        let (makeup, foods) = (&species.makeup, self.linked_names(species));
        let meals = foods.iter().filter(|_| !species.is_plant()).map(|food| format!("eats.{food}"));
        let starts =
            makeup.states.values().flat_map(|states| states.iter().skip(1)).chain(makeup.all_alleles());
        let later = (makeup.states.keys().map(|group| format!("states.{group}")))
            .chain(makeup.genes.keys().map(|gene| format!("genes.{gene}")))
            .chain(starts.map(|name| format!("start.{name}")))
            .chain(makeup.genes.keys().map(|gene| format!("mutation.{gene}")))
            .chain(makeup.broods.keys().map(|ground| format!("generation_size.{ground}")));
        let described = |field: String| self.own_setting(id, &field).ok();
        let all = [species.verb().to_owned()].into_iter().chain(meals).filter_map(described);
        let all = all.chain(species.fields().describe().into_owned()).chain(later.filter_map(described));
        all.map(|own| Setting { key: format!("{}.{}", species.name, own.key).into(), ..own }).collect()
    }

    /// Those of a species' settings that a slider or a switch can show, section by section.
    pub fn numbers_of(&self, id: SpeciesId) -> Vec<Setting> {
        let mut numbers = self.settings_of(id);
        numbers.retain(|own| {
            let field = &own.key[self[id].name.len() + 1..];
            !own.kind.is_text()
                && !APPEARANCE.contains(&field)
                && !matches!(OwnKey::of(&self[id], field), OwnKey::Meal(_))
        });
        numbers.sort_by_key(|own| own.section.rank);
        numbers
    }

    /// The description of any key that a species could have, such as the meal of a link that is yet to be made.
    pub fn own_setting(&self, id: SpeciesId, field: &str) -> Result<Setting, Refusal> {
        let (species, makeup) = (&self[id], &self[id].makeup);
        let (label, help, kind, section) = match OwnKey::of(species, field) {
            OwnKey::Field => {
                let all = species.fields().describe();
                let what = if species.is_plant() { "plant setting" } else { "animal setting" };
                let unknown = || match field.split('.').next() {
                    Some("states" | "genes" | "start") if species.is_plant() => {
                        Refusal::new("A plant has no states or genes: a rule makes it become another plant.")
                    }
                    Some("states") => {
                        Refusal::new("Give each group a name, as in states.health = [\"well\", \"sick\"].")
                    }
                    Some("genes") => Refusal::new("Give each gene a name, as in genes.fur = [\"B\", \"b\"]."),
                    _ => {
                        Refusal::unknown(what, field, all.iter().map(|own| &*own.key).chain([species.verb()]))
                    }
                };
                return all.iter().find(|own| own.key == field).cloned().ok_or_else(unknown);
            }
            OwnKey::Links if species.is_plant() => (
                "Overgrows".to_owned(),
                "The plants whose cells it may spread into, besides bare ones.",
                Kind::Names,
                Section::MAIN,
            ),
            OwnKey::Links => {
                ("Eats".to_owned(), "The plants and animals that it eats.", Kind::Names, Section::MAIN)
            }
            OwnKey::Meal(food) | OwnKey::Sip(food) => {
                self.check_link(id, food)?;
                (format!("Meal of {food}"), "The energy of one meal.", ENERGY, Section::MAIN)
            }
            OwnKey::States(group) => (
                capitalised(group),
                "States of which it is in exactly one. It is born in the first.",
                Kind::Names,
                HEREDITY,
            ),
            OwnKey::Gene(gene) => (capitalised(gene), "The alleles of this gene.", Kind::Names, HEREDITY),
            OwnKey::Start(name) if makeup.allele(name).is_some() => {
                let help =
                    "Each copy's chance of being this allele, in those that start, arrive or are added.";
                (format!("{name} at the start"), help, Kind::Or(AUTO, &Kind::Percent), START)
            }
            OwnKey::Start(name) => match makeup.state(name) {
                Some((_, 1..)) => (
                    format!("{} at the start", capitalised(name)),
                    "The chance of this state in those that start, arrive or are added.",
                    Kind::Percent,
                    START,
                ),
                Some(_) => {
                    return Err(Refusal::new(format!(
                        "{} is first in its group, so it has what the others leave.",
                        quoted(name)
                    )));
                }
                None => {
                    return Err(unknown(
                        "state or allele",
                        name,
                        species,
                        makeup.all_states().chain(makeup.all_alleles()),
                    ));
                }
            },
            OwnKey::Mutation(gene) if makeup.genes.contains_key(gene) => (
                format!("Mutation of {gene}"),
                "The chance that a copy which is passed on turns into another allele.",
                Kind::Percent,
                HEREDITY,
            ),
            OwnKey::Mutation(gene) => return Err(unknown("gene", gene, species, makeup.genes.keys())),
            OwnKey::Brood(ground) => {
                self.open_terrain(ground)?;
                (
                    format!("Young on {ground}"),
                    "The young of a generation from the mothers on this ground.",
                    ANIMALS,
                    MATING,
                )
            }
        };
        let unit = match OwnKey::of(species, field) {
            OwnKey::Meal(_) | OwnKey::Sip(_) => "units of energy",
            OwnKey::Start(_) => "share of all",
            OwnKey::Mutation(_) => "chance per copy",
            OwnKey::Brood(_) => "per generation",
            _ => "",
        };
        Ok(Setting {
            key: field.to_owned().into(),
            label: label.into(),
            unit,
            help: help.into(),
            kind,
            applies: Applies::Live,
            section,
        })
    }

    /// `species` may be one that rules have altered, here and below.
    pub fn own_value(&self, species: &Species, field: &str) -> Option<Value> {
        let (makeup, share) = (&species.makeup, |percent: f64| Value::Amount(Amount::Percent(percent)));
        match OwnKey::of(species, field) {
            OwnKey::Field => species.fields().get(field),
            OwnKey::Links => Some(Value::Names(self.linked_names(species))),
            OwnKey::Meal(food) | OwnKey::Sip(food) => {
                species.links.get(&self.id_of(food)?).copied().map(Value::Real)
            }
            OwnKey::States(group) => makeup.states.get(group).cloned().map(Value::Names),
            OwnKey::Gene(gene) => makeup.genes.get(gene).cloned().map(Value::Names),
            OwnKey::Start(name) if makeup.allele(name).is_some() => {
                Some(makeup.start.get(name).map_or(None::<f64>.to_value(), |&own| share(own)))
            }
            OwnKey::Start(name) => {
                makeup.state(name).map(|_| share(makeup.start.get(name).copied().unwrap_or(0.0)))
            }
            OwnKey::Mutation(gene) => {
                makeup.genes.get(gene).map(|_| share(makeup.mutation.get(gene).copied().unwrap_or(0.0)))
            }
            OwnKey::Brood(ground) => makeup.broods.get(ground).copied().map(Value::Whole),
        }
    }

    /// The number in force, even where a setting is left to follow from others.
    pub(super) fn own_number(&self, species: &Species, field: &str) -> Option<f64> {
        match field {
            "start_energy" => Some(species.start_energy()),
            "generation_size" => species.animal().map(|own| own.generation_size.unwrap_or(own.count).into()),
            _ => self.own_value(species, field)?.number(),
        }
    }

    pub(super) fn store_own(&self, species: &mut Species, field: &str, value: Value) {
        let (key, number) = (OwnKey::of(species, field), value.number());
        let makeup = &mut species.makeup;
        match (key, value, &mut species.life) {
            (OwnKey::Field, value, Life::Plant(plant)) => {
                engine::settings::Declared::store(plant, field, value)
            }
            (OwnKey::Field, value, Life::Animal(animal)) => {
                engine::settings::Declared::store(&mut **animal, field, value);
                animal.leaves = self.name_or_none(&animal.leaves);
                if field == "generation_size" {
                    makeup.broods.clear();
                }
            }
            (OwnKey::Links, Value::Names(names), life) => {
                let link = |other: SpeciesId| {
                    let usual = if matches!(life, Life::Plant(_)) { 0.0 } else { self[other].usual_meal() };
                    (other, species.links.get(&other).copied().unwrap_or(usual))
                };
                species.links = names.iter().filter_map(|name| self.id_of(name)).map(link).collect();
                if let Life::Animal(animal) = life {
                    animal.sips.retain(|plant| names.contains(plant));
                }
            }
            (OwnKey::Meal(food) | OwnKey::Sip(food), _, Life::Animal(animal)) => {
                species.links.extend(self.id_of(food).zip(number));
                if key == OwnKey::Sip(food) && !animal.sips.iter().any(|own| own == food) {
                    animal.sips.push(food.to_owned());
                }
            }
            (OwnKey::States(list), Value::Names(names), _) => {
                _ = makeup.states.insert(list.to_owned(), names)
            }
            (OwnKey::Gene(list), Value::Names(names), _) => _ = makeup.genes.insert(list.to_owned(), names),
            (OwnKey::Start(name), ..) => {
                makeup.start.remove(name);
                let share = number.filter(|&share| share > 0.0 || makeup.allele(name).is_some());
                makeup.start.extend(share.map(|share| (name.to_owned(), share)));
            }
            (OwnKey::Mutation(gene), ..) => {
                makeup.mutation.remove(gene);
                makeup
                    .mutation
                    .extend(number.filter(|&chance| chance > 0.0).map(|chance| (gene.to_owned(), chance)));
            }
            (OwnKey::Brood(ground), Value::Whole(young), Life::Animal(animal)) => {
                makeup.broods.insert(ground.to_owned(), young);
                animal.generation_size = None;
            }
            _ => {}
        }
        makeup.tidy();
        // What it sips, it feeds on.
        for plant in
            species.animal().map(|own| own.sips.clone()).iter().flatten().filter_map(|name| self.id_of(name))
        {
            species.links.entry(plant).or_insert(self[plant].usual_meal());
        }
    }

    /// Gives a plant that is not alive no cover, unless it has been given one.
    pub(super) fn follow_living(&mut self, id: SpeciesId) {
        let has_usual_cover = self[id].has_default("cover");
        if let Life::Plant(plant) = &mut self.species[id.index()].life
            && has_usual_cover
            && !plant.living
        {
            plant.cover = Percent(0.0);
        }
    }

    fn linked_names(&self, species: &Species) -> Vec<String> {
        let linked = self.cast().filter(|(id, _)| species.links.contains_key(id));
        linked.map(|(_, other)| other.name.clone()).collect()
    }
}

/// Refuses a name that is none of a species' own.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    species: &Species,
    known: impl Iterator<Item = &'a String>,
) -> Refusal {
    let known: Vec<&str> = known.map(String::as_str).collect();
    if known.is_empty() {
        return Refusal::about(
            name,
            format!("There is no {what} {}, since the {} have none.", quoted(name), species.name),
        );
    }
    Refusal::unknown(what, name, known)
}
