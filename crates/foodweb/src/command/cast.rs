//! What commands do to the web as it is described: to its species, its links and its settings.

use super::WebCommand;
use crate::{Life, Species, SpeciesId, WebSettings};
use engine::Refusal;
use engine::settings::{Percent, Settings, Value};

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

    /// The energy of a meal of the food that suits it, if it eats.
    pub fn usual_meal(self) -> Option<f64> {
        (self != Self::Plant).then(|| Species::new("", self == Self::Grazer).usual_meal())
    }

    /// Whether a species of this kind would take that one for its first food.
    pub fn eats(self, food: &Species) -> bool {
        self != Self::Plant && food.is_plant() == (self == Self::Grazer)
    }
}

impl WebSettings {
    /// As much of the wanted cover as the other plants leave.
    fn cover_left(&self, wanted: f64) -> Percent {
        Percent(wanted.min(100.0 - self.total_cover()).max(0.0))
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
                find(species).and_then(|id| self.with_name(id, name))
            }
            WebCommand::RemoveSpecies { species } => find(species).map(|id| self.without(id)),
            WebCommand::Link { food, eater } => self.with_link(food, eater, true),
            WebCommand::CutLink { food, eater } => self.with_link(food, eater, false),
            _ => return None,
        };
        Some(edited.map(|mut web| {
            web.note_variation();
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
        let mut web = self.with(species)?;
        own.iter().try_for_each(|(key, value)| web.set(&format!("{name}.{key}"), value.clone()))?;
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
        }
        Ok(web)
    }

    fn with_name(&self, id: SpeciesId, name: &str) -> Result<Self, Refusal> {
        let mut web = self.clone();
        web.rename(id, name);
        web.check_names().map(|()| web)
    }

    fn without(&self, id: SpeciesId) -> Self {
        let mut web = self.clone();
        web.species.iter_mut().for_each(|species| species.links.retain(|&other, _| other != id));
        let species = &mut web.species[id.index()];
        species.removed = true;
        species.links.clear();
        web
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
