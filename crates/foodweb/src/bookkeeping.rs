//! Keeping the world's lists and counts in step with its species.

use crate::animal::Animal;
use crate::flora::{self, Roots};
use crate::herd::Herd;
use crate::land::Land;
use crate::prepared::Prepared;
use crate::{Band, Edges, Figure, FoodWeb, MOST_ANIMALS, SpeciesId, Terrain, WebSettings};
use engine::Generator;
use fearless_simd::Level;
use std::sync::Arc;

impl FoodWeb {
    /// A world with nothing in it.
    pub(crate) fn barren(settings: WebSettings, generator: Generator, land: Land) -> Self {
        let code = |cell| if land.terrain(cell) == Terrain::Rock { flora::ROCK } else { flora::BARE };
        let mut world = Self {
            prepared: Arc::new(Prepared::new(&settings)),
            settings: Arc::new(WebSettings::empty()),
            generator,
            steps: 0,
            cells: (0..land.cells()).map(code).collect(),
            bands: vec![Band::default(); land.bands()],
            land,
            figures: Vec::new(),
            meals: Vec::new(),
            remainders: Vec::new(),
            held_back: 0,
            limit: MOST_ANIMALS,
            level: Level::new(),
            crossings: Vec::new(),
        };
        world.adopt(settings);
        world
    }

    /// Puts checked settings in force, with room for any new species.
    pub(crate) fn adopt(&mut self, mut settings: WebSettings) {
        settings.note_variation();
        let ids = settings.species.len();
        for band in &mut self.bands {
            band.herds.resize_with(ids, Herd::default);
            band.herds
                .iter_mut()
                .zip(&settings.species)
                .for_each(|(herd, species)| herd.lay_out_for(species));
            band.roots.resize_with(ids, Roots::default);
        }
        self.remainders.resize_with(ids, Default::default);
        self.meals.resize_with(ids, Vec::new);
        for (meals, eater) in self.meals.iter_mut().zip(&settings.species) {
            let kept =
                |(food, _)| meals.get(SpeciesId::index(food)).filter(|_| eater.links.contains_key(&food));
            *meals = settings.ever().map(|food| kept(food).copied().unwrap_or(0.0)).collect();
        }
        self.land.wraps = settings.land.edges == Edges::Wrap;
        self.prepared = Arc::new(Prepared::new(&settings));
        self.figures.resize(self.prepared.first_columns[ids].max(1), 0);
        self.settings = Arc::new(settings);
    }

    #[inline(always)]
    pub(crate) fn figure_mut(&mut self, id: SpeciesId, figure: Figure) -> &mut u32 {
        &mut self.figures[self.prepared.first_columns[id.index()] + figure.offset()]
    }

    /// Enters what happened to some animals, and changes their count to match.
    #[inline(always)]
    pub(crate) fn record(&mut self, id: SpeciesId, event: Figure, animals: u32) {
        let figure = self.figure_mut(id, event);
        *figure = figure.saturating_add(animals);
        match event {
            Figure::Born | Figure::Added => *self.figure_mut(id, Figure::Count) += animals,
            // It is a part of what was removed, which is recorded as well.
            Figure::Harvested => {}
            _ => *self.figure_mut(id, Figure::Count) -= animals,
        }
    }

    pub(crate) fn herds(&self, id: SpeciesId) -> impl Iterator<Item = Animal> {
        self.bands.iter().filter_map(move |band| band.herds.get(id.index())).flat_map(Herd::iter)
    }

    /// How many more animals there may be.
    pub(crate) fn room(&self) -> u32 {
        self.limit.saturating_sub(self.animal_count())
    }
}
