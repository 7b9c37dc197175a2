//! Keeping the world's lists and counts in step with its species.

use crate::animal::Animal;
use crate::flora::{self, Roots};
use crate::herd::Herd;
use crate::land::Land;
use crate::prepared::{Climate, Prepared};
use crate::rules::Rulebook;
use crate::{Band, Edges, Figure, FoodWeb, MOST_ANIMALS, SpeciesId, Terrain, WebSettings};
use engine::Generator;
use fearless_simd::Level;
use std::sync::Arc;

impl FoodWeb {
    /// A world with nothing in it.
    pub(crate) fn barren(settings: WebSettings, generator: Generator, land: Land) -> Self {
        let code = |cell| if land.terrain(cell) == Terrain::ROCK { flora::ROCK } else { flora::BARE };
        let (empty, rulebook) = (Arc::new(WebSettings::empty()), Arc::<Rulebook>::default());
        let mut world = Self {
            prepared: Arc::new(Prepared::new(&empty, &rulebook, Climate::default())),
            settings: empty,
            rulebook,
            sown: Vec::new(),
            samples: 0,
            notebook: Default::default(),
            cell_guises: Vec::new(),
            fronts: Vec::new(),
            witness: None,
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
        settings.note_run();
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
        for (meals, (eater, _)) in self.meals.iter_mut().zip(settings.ever()) {
            let foods = settings.foods(eater);
            let kept = |(food, _)| meals.get(SpeciesId::index(food)).filter(|_| foods.has(food));
            *meals = settings.ever().map(|food| kept(food).copied().unwrap_or(0.0)).collect();
        }
        self.land.wraps = settings.land.edges == Edges::Wrap;
        self.figures.resize(settings.column_count().max(1), 0);
        self.fronts.resize(ids, None);
        self.rulebook = Arc::new(Rulebook::new(&settings));
        self.sown
            .resize(if self.rulebook.reads_plants_ages { self.cells.len() } else { 0 }, self.steps as u32);
        self.sown.shrink_to_fit();
        self.settings = Arc::new(settings);
        self.prepare(self.climate());
    }

    /// The While rules that the season of the next step and the present counts allow.
    pub(crate) fn climate(&self) -> Climate {
        let allowed = self.rulebook.whiles.iter().map(|own| self.allows(&own.trigger, self.steps + 1));
        Climate(allowed.rfold(0, |bits, is_allowed| bits << 1 | u64::from(is_allowed)))
    }

    /// Works the species out afresh. The guises have then to be read, and the roots may be out of step.
    pub(crate) fn prepare(&mut self, climate: Climate) {
        self.prepared = Arc::new(Prepared::new(&self.settings, &self.rulebook, climate));
        for kind in &self.prepared.animals {
            self.bands
                .iter_mut()
                .for_each(|band| band.herds[kind.id.index()].keep_guises(kind.guises.is_some()));
        }
        let is_read_by_cell = self.prepared.plants.iter().any(|plant| plant.is_read_by_cell);
        self.cell_guises.resize(if is_read_by_cell { self.cells.len() } else { 0 }, Default::default());
    }

    /// Brings all that follows from the world up to date: the While rules for the next step, and the figures.
    pub(crate) fn take_stock(&mut self) {
        if self.prepared.has_more_to_do {
            let climate = self.climate();
            if climate != self.prepared.climate {
                let before = Arc::clone(&self.prepared);
                self.prepare(climate);
                Arc::clone(&self.prepared).plants.iter().for_each(|plant| self.reschedule(plant.id, &before));
            }
            self.read_all_guises();
            let rulebook = Arc::clone(&self.rulebook);
            crate::step::with_marks(|marks| self.take_records(&rulebook.records, marks));
        }
        self.take_means();
    }

    /// Does something that may change the cells in any way, and notes the plants that are new.
    pub(crate) fn watching_plants<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (!self.sown.is_empty()).then(|| self.cells.clone());
        let outcome = work(self);
        for ((sown, now), before) in self.sown.iter_mut().zip(&self.cells).zip(before.iter().flatten()) {
            *sown = if now == before { *sown } else { self.steps as u32 };
        }
        outcome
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
