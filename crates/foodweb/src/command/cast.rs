//! What commands do to the web as it is described: to its species, its links, its rules and its settings.

use super::WebCommand;
use crate::settings::Name;
use crate::{Life, Rule, Species, SpeciesId, WebSettings};
use engine::Refusal;
use engine::settings::{Declared, Field, Percent, Settings, Value};

engine::choice! {
    /// What a new species starts as.
    pub enum Template {
        Plant = "plant",
        Grazer = "grazer",
        Hunter = "hunter",
    }
}

impl Template {
    /// Its settings in this web. Its count goes with the area, so that it is felt in a world of any size.
    fn species(self, name: &str, web: &WebSettings) -> Species {
        let mut species = Species::new(name, self == Self::Plant);
        let cells = web.land.width * web.land.height;
        match &mut species.life {
            Life::Plant(plant) => (plant.cover, plant.regrow) = (web.cover_left(10.0), 30),
            Life::Animal(animal) if self == Self::Grazer => animal.count = (cells / 52).max(2),
            Life::Animal(animal) => {
                (animal.count, animal.birth_chance) = ((cells / 130).max(2), Percent(5.0))
            }
        }
        species
    }

    /// The settings that suit the web which it joins. A first plant covers half of the world, so that its grazers do
    /// not starve at once, and the animals start at about the numbers that such a plant can feed.
    pub fn suited_to(self, web: &WebSettings) -> Vec<(String, Value)> {
        let one_on = |cells: u32| ("count", Value::Whole((web.land.width * web.land.height / cells).max(2)));
        let (key, value) = match self {
            Self::Plant => ("cover", Percent((web.cover_left(100.0).0 / 2.0).floor()).to_value()),
            Self::Grazer => one_on(26),
            Self::Hunter => one_on(52),
        };
        vec![(key.to_owned(), value)]
    }

    /// The energy of a meal of the food that suits it, if it eats.
    pub fn usual_meal(self) -> Option<f64> {
        (self != Self::Plant).then(|| Species::new("", self == Self::Grazer).usual_meal())
    }

    /// Whether a species of this kind would take that one for its first food.
    pub fn eats(self, food: &Species) -> bool {
        self != Self::Plant && food.is_living() && food.is_plant() == (self == Self::Grazer)
    }
}

impl WebSettings {
    /// As much of the wanted cover as the other plants leave.
    fn cover_left(&self, wanted: f64) -> Percent {
        Percent(
            self.open_grounds()
                .map(|(terrain, _)| 100.0 - self.cover_on(terrain))
                .fold(wanted, f64::min)
                .max(0.0),
        )
    }

    /// The web as a command leaves it, if that changes the web. Its values have yet to be checked together.
    pub(crate) fn edited(&self, command: &WebCommand) -> Option<Result<Self, Refusal>> {
        let find = |name: &str| self.find(name);
        let edited = match command {
            WebCommand::Tune { key, value } => self.revised(key, value),
            WebCommand::AddSpecies { name, template, settings } => self.with_new(name, *template, settings),
            WebCommand::CopySpecies { species, name } => {
                find(species).and_then(|id| self.with_copy(id, name))
            }
            WebCommand::RenameSpecies { species, name } => {
                find(species).and_then(|_| self.renamed(species, name))
            }
            WebCommand::RemoveSpecies { species } => find(species).and_then(|_| self.without(species)),
            WebCommand::Rename { thing, name } => self.renamed(thing, name),
            WebCommand::Withdraw { thing } => self.without(thing),
            WebCommand::Set { settings } => self.clone().with_all("", settings),
            WebCommand::WriteRule { name, settings } => self.with_rule(name, settings),
            WebCommand::AddGround { name, settings } => {
                self.with_member("grounds", name).and_then(|web| web.with_all(&format!("{name}."), settings))
            }
            WebCommand::Link { food, eater } => self.with_link(food, eater, true),
            WebCommand::CutLink { food, eater } => self.with_link(food, eater, false),
            _ => return None,
        };
        Some(edited.map(|mut web| {
            web.note_run();
            web
        }))
    }

    fn with(&self, species: Species) -> Result<Self, Refusal> {
        let mut web = self.clone();
        web.species.push(species);
        web.check_names().map(|()| web)
    }

    pub(super) fn with_new(
        &self,
        name: &str,
        template: Template,
        own: &[(String, Value)],
    ) -> Result<Self, Refusal> {
        let mut species = template.species(name, self);
        if !own.iter().any(|(key, _)| key.starts_with("eats")) {
            let food = self.cast().find(|(_, food)| template.eats(food));
            species.links.extend(food.map(|(id, food)| (id, food.usual_meal())));
        }
        if let Life::Plant(plant) = &mut species.life
            && own.iter().any(|(key, value)| key == "living" && *value == Value::Flag(false))
        {
            (plant.cover, plant.regrow) = (Percent(0.0), 0);
        }
        self.with(species)?.with_all(&format!("{name}."), own)
    }

    /// With these values, whose keys all follow a `prefix`.
    fn with_all(mut self, prefix: &str, values: &[(String, Value)]) -> Result<Self, Refusal> {
        let mut values: Vec<_> =
            values.iter().map(|(key, value)| (format!("{prefix}{key}"), value)).collect();
        values.sort_by_cached_key(|(key, _)| self.precedence(key));
        values.into_iter().try_for_each(|(key, value)| self.revise(&key, value.clone()))?;
        Ok(self)
    }

    /// With one more name in a list.
    pub(super) fn with_member(&self, list: &str, name: &str) -> Result<Self, Refusal> {
        let Some(Value::Names(names)) = self.get(list) else { return Ok(self.clone()) };
        self.revised(list, &Value::Names([names, vec![name.to_owned()]].concat()))
    }

    /// A curve of the rule goes on unless its setting is given another value.
    pub(super) fn with_rule(&self, name: &str, own: &[(String, Value)]) -> Result<Self, Refusal> {
        let mut web =
            if self.rule_named(name).is_some() { self.clone() } else { self.with_member("rules", name)? };
        let mut curves = std::mem::take(&mut web.curves);
        web.rules.iter_mut().filter(|rule| rule.name == name).for_each(|rule| *rule = Rule::named(name));
        let mut web = web.with_all(&format!("{name}."), own)?;
        curves.0.retain(|key, _| web.get(key) == self.get(key));
        web.curves = curves;
        Ok(web)
    }

    fn with_copy(&self, original: SpeciesId, name: &str) -> Result<Self, Refusal> {
        let mut copy = self[original].copy(name);
        // Twins in one colour could not be told apart.
        match &mut copy.life {
            Life::Plant(plant) => (plant.cover, plant.colour) = (self.cover_left(plant.cover.0), None),
            Life::Animal(animal) => animal.colour = None,
        }
        let (mut web, id) = (self.with(copy)?, SpeciesId(self.species.len() as u8));
        for species in &mut web.species {
            species.links.extend(species.links.get(&original).map(|&meal| (id, meal)));
            if let Life::Animal(animal) = &mut species.life
                && animal.sips.contains(&self[original].name)
            {
                animal.sips.push(name.to_owned());
            }
        }
        // A twin follows the same rules, among its own kind.
        let as_twin = |other: Name| {
            Some(if other == Name::Species(&self[original].name) { name } else { other.text() }.to_owned())
        };
        for rule in self.rules.iter().filter(|rule| rule.who == self[original].name) {
            let twin = crate::settings::Renaming(&as_twin).rule(rule, self[original].is_plant());
            web.rules.extend(twin.map(|twin| Rule { name: web.free_name(&rule.name), ..twin }));
        }
        Ok(web)
    }

    fn renamed(&self, thing: &str, name: &str) -> Result<Self, Refusal> {
        let web = self.with_name(self.thing(thing)?, name);
        web.check_names().map(|()| web)
    }

    fn without(&self, thing: &str) -> Result<Self, Refusal> {
        // A whole group of states, or a gene, goes by its own name.
        let members =
            thing.split_once('.').filter(|_| self.thing(thing).is_err()).and_then(|(species, list)| {
                let makeup = &self[self.id_of(species)?].makeup;
                Some(
                    makeup
                        .states
                        .get(list)
                        .or(makeup.genes.get(list))?
                        .iter()
                        .map(|word| Name::Own(species, word))
                        .collect(),
                )
            });
        let gone: Vec<Name> = members.map_or_else(|| self.thing(thing).map(|one| vec![one]), Ok)?;
        let mut web = self.rewritten(&|name| (!gone.contains(&name)).then(|| name.text().to_owned()));
        if let Some(id) = self.id_of(thing) {
            web.species.iter_mut().for_each(|species| species.links.retain(|&other, _| other != id));
            let species = &mut web.species[id.index()];
            species.removed = true;
            species.links.clear();
        }
        // A plant that has lost its only ground does not take the others from the plants that are there.
        for (old, new) in self.species.iter().zip(&mut web.species) {
            if let Life::Plant(plant) = &mut new.life
                && plant.lives_on.is_empty()
                && !old.lives_on().is_empty()
            {
                (plant.cover, plant.regrow) = (Percent(0.0), 0);
            }
        }
        web.species.iter_mut().for_each(|species| species.makeup.share_out_the_rest());
        Ok(web)
    }

    fn with_link(&self, name: &str, eater: &str, is_wanted: bool) -> Result<Self, Refusal> {
        let (food, species) = (self.find(name)?, &self[self.find(eater)?]);
        if species.links.contains_key(&food) == is_wanted {
            let how_many = if is_wanted { "already a" } else { "no" };
            return Err(Refusal::new(format!("There is {how_many} link from {name} to {eater}.")));
        }
        let kept = species.links.keys().copied().filter(|&other| other != food);
        let names = kept.chain(is_wanted.then_some(food)).map(|other| self[other].name.clone());
        self.revised(&format!("{eater}.{}", species.verb()), &Value::Names(names.collect()))
    }
}
