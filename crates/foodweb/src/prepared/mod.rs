//! What follows from the settings, the season and the counts, worked out once for the steps to read.

mod animal;
mod guises;
mod plant;

pub(crate) use animal::{AnimalKind, Fate};
pub(crate) use guises::{Guises, Kind};
pub(crate) use plant::{Grower, PlantKind, either};

use crate::flora::Set;
use crate::rules::Rulebook;
use crate::{SpeciesId, Terrain, WebSettings};
use std::ops::Range;
use std::sync::Arc;

/// A table with a place for every species and every kind of cell.
pub(crate) type BySpecies<T> = [T; 64];

/// A bit for each While rule, by its place in the rulebook, that the season and the counts allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Climate(pub u64);

/// Every species as the steps need it, for as long as the climate stays the same.
#[derive(Debug)]
pub(crate) struct Prepared {
    pub climate: Climate,
    /// In the order of their turns.
    pub animals: Vec<AnimalKind>,
    /// For each turn of a step, the places among `animals` of the species that share it.
    pub turns: Vec<Range<usize>>,
    pub plants: Vec<PlantKind>,
    /// Each species' place among the animals or the plants.
    places: BySpecies<u8>,
    pub growers: Vec<Grower>,
    /// The plants that regrow on some ground.
    pub regrowing: Set,
    /// The animals of which any may be camouflaged.
    pub camouflaged: Set,
    /// The grounds that have a shade of their own.
    shades: Vec<(Terrain, f64)>,
    ground_shade: f64,
    /// The column of each species' count.
    pub first_columns: Vec<usize>,
    /// The same, of only the animals, removed ones included.
    pub animal_columns: Vec<usize>,
    /// Whether anything is to be done at the end of a step but to take the means.
    pub has_more_to_do: bool,
}

impl Prepared {
    pub fn new(web: &Arc<WebSettings>, book: &Rulebook, climate: Climate) -> Self {
        let (mut animals, mut turns, mut places) = (Vec::<AnimalKind>::new(), Vec::new(), [0; 64]);
        let plants: Vec<PlantKind> = web
            .group(true)
            .map(|(id, _)| PlantKind::new(Guises::new(web, book, climate, id), book))
            .collect();
        for turn in web.turns(web.land.order) {
            turns.push(animals.len()..animals.len() + turn.len());
            animals.extend(
                turn.into_iter().map(|id| AnimalKind::new(Guises::new(web, book, climate, id), &plants)),
            );
        }
        let ids =
            animals.iter().map(|own| own.id).enumerate().chain(plants.iter().map(|own| own.id).enumerate());
        ids.for_each(|(place, id)| places[id.index()] = place as u8);
        let first_columns: Vec<usize> = web.ever().map(|(id, _)| web.first_column(id)).collect();
        Self {
            climate,
            growers: plants.iter().filter_map(Grower::new).collect(),
            regrowing: plants.iter().filter(|own| own.longest_regrowth() > 0).map(|own| own.id).collect(),
            camouflaged: animals.iter().filter(|own| own.may_hide).map(|own| own.id).collect(),
            shades: web
                .own_grounds()
                .filter_map(|(terrain, own)| Some((terrain, own.settings.shade?)))
                .collect(),
            ground_shade: web.land.ground_shade,
            animal_columns: web
                .ever()
                .filter(|(_, own)| !own.is_plant())
                .map(|(id, _)| first_columns[id.index()])
                .collect(),
            has_more_to_do: !(book.whiles.is_empty() && book.records.is_empty())
                || animals.iter().any(|own| own.generation > 0),
            first_columns,
            animals,
            turns,
            plants,
            places,
        }
    }

    /// It must be an animal of the web.
    #[inline(always)]
    pub fn animal(&self, id: SpeciesId) -> &AnimalKind {
        &self.animals[usize::from(self.places[id.index()])]
    }

    /// None unless it is a plant of the web.
    #[inline(always)]
    pub fn plant(&self, id: SpeciesId) -> Option<&PlantKind> {
        self.plants.get(usize::from(self.places[id.index() % 64])).filter(|own| own.id == id)
    }

    /// The steps in which a plant regrows on a ground. 0 is never.
    #[inline]
    pub fn regrow(&self, plant: SpeciesId, terrain: Terrain) -> u32 {
        self.plant(plant).map_or(0, |own| own.bed(terrain).regrow)
    }

    #[inline]
    pub fn shade_of(&self, terrain: Terrain) -> f64 {
        self.shades.iter().find(|(own, _)| *own == terrain).map_or(self.ground_shade, |(_, shade)| *shade)
    }

    /// Whether a plant can come up where none is.
    pub fn sprouts(&self, plant: SpeciesId) -> bool {
        self.growers.iter().any(|grower| grower.id == plant && grower.sprout.is_possible())
    }
}
