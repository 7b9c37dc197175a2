//! Trying a web on fresh seeds, with no help.

use crate::{Extinction, Figure, FoodWeb, SpeciesId, WebSettings};
use engine::run::{Memory, Run};
use engine::{Seed, World};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicBool, Ordering};

pub const SEEDS_TRIED: u32 = 20;
pub const STEPS_TRIED: u32 = 2000;
/// How crowded the animals are is looked at once in so many steps.
const CROWDS_COUNTED_EVERY: u32 = 100;
const MOST_CROWDED: f64 = 1.0 / 3.0;

/// What became of one species in one seed.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Fortune {
    mean: f64,
    least: u32,
    deaths: f64,
    /// Those by age, chance, crowding or a rule, which the record does not tell apart.
    unexplained: f64,
    /// How many crowding would kill, as they stand between the steps.
    crowded: f64,
    /// The sentence that tells of its end.
    end: Option<String>,
}

/// One seed's run, by ID.
#[derive(Clone, Serialize, Deserialize)]
pub struct Course(Vec<Fortune>);

impl Course {
    pub(super) fn of(web: &WebSettings, seed: Seed, cancelled: &AtomicBool) -> Option<Self> {
        let mut all = vec![Fortune { least: u32::MAX, ..Fortune::default() }; web.species.len()];
        let mut run = match Run::<FoodWeb>::new(web.clone(), seed, Memory::SERIES_ONLY) {
            Ok(run) => run,
            Err(refusal) => {
                return Some(Self(vec![
                    Fortune { end: Some(refusal.sentence), ..Fortune::default() };
                    all.len()
                ]));
            }
        };
        let cast: Vec<SpeciesId> = web.cast().map(|(id, _)| id).collect();
        for step in 1..=STEPS_TRIED {
            (!cancelled.load(Ordering::Relaxed)).then(|| run.advance())?;
            let world = run.world();
            for &id in &cast {
                let (own, count) = (&mut all[id.index()], world.count(id));
                (own.mean, own.least) =
                    (own.mean + f64::from(count) / f64::from(STEPS_TRIED), own.least.min(count));
                if !web[id].is_plant() {
                    let figure = |which: Figure| {
                        f64::from(world.figures[world.prepared.first_columns[id.index()] + which.offset()])
                    };
                    own.deaths += [Figure::Eaten, Figure::Starved, Figure::Died, Figure::Removed]
                        .map(figure)
                        .iter()
                        .sum::<f64>();
                    own.unexplained += figure(Figure::Died);
                    if step % CROWDS_COUNTED_EVERY == 0 {
                        own.crowded += world.crowded(id) * f64::from(CROWDS_COUNTED_EVERY);
                    }
                }
            }
        }
        Extinction::all(&run)
            .into_iter()
            .for_each(|end| all[end.species.index()].end = Some(end.to_string()));
        for (id, own) in web.group(false).filter(|&(id, _)| run.world().count(id) == 0) {
            all[id.index()].end.get_or_insert_with(|| format!("There were no {} at the end.", own.name));
        }
        Some(Self(all))
    }
}

impl FoodWeb {
    /// How many of a species would die of crowding where they stand.
    fn crowded(&self, id: SpeciesId) -> f64 {
        let spared = 1.0 - self.settings()[id].animal().map_or(0.0, |own| own.crowding.0 / 100.0);
        let mut cells: Vec<usize> = self.herds(id).map(|animal| self.land.cell_of(animal.at())).collect();
        cells.sort_unstable();
        let crowds =
            cells.chunk_by(|a, b| a == b).map(|crowd| crowd.len() as f64).filter(|&crowd| crowd > 1.0);
        crowds.map(|crowd| crowd * (1.0 - libm::pow(spared, crowd - 1.0))).sum()
    }
}

/// All the seeds that one draft was tried on.
#[derive(Default)]
pub(super) struct Proof {
    courses: Vec<Course>,
    animals: Vec<SpeciesId>,
}

impl Proof {
    pub fn new(web: &WebSettings, courses: Vec<Course>) -> Self {
        Self { courses, animals: web.group(false).map(|(id, _)| id).collect() }
    }

    fn fortunes(&self, id: SpeciesId) -> impl Iterator<Item = &Fortune> {
        self.courses.iter().map(move |course| &course.0[id.index()])
    }

    pub fn lasting(&self) -> u32 {
        self.courses.iter().filter(|course| course.0.iter().all(|own| own.end.is_none())).count() as u32
    }

    /// The better of two has more.
    pub fn merit(&self) -> (bool, u32) {
        (self.lasting() + 1 >= SEEDS_TRIED && self.crowded_out().next().is_none(), self.lasting())
    }

    pub fn mean(&self, id: SpeciesId) -> f64 {
        self.fortunes(id).map(|own| own.mean).sum::<f64>() / self.courses.len().max(1) as f64
    }

    pub fn losses(&self, id: SpeciesId) -> impl Iterator<Item = &str> {
        self.fortunes(id).filter_map(|own| own.end.as_deref())
    }

    /// Whether it was ever down to a handful.
    pub fn is_frail(&self, id: SpeciesId) -> bool {
        self.fortunes(id).any(|own| own.least < 4)
    }

    /// The share of its deaths that crowding caused. That is exact unless it also dies by age, chance or a rule.
    pub fn crowded(&self, id: SpeciesId) -> f64 {
        let sum = |figure: fn(&Fortune) -> f64| self.fortunes(id).map(figure).sum::<f64>();
        // Those who were most crowded have just died, so the crowds between two steps are too small.
        sum(|own| own.unexplained).min(2.0 * sum(|own| own.crowded)) / sum(|own| own.deaths).max(1.0)
    }

    /// The animals of which crowding kills too many.
    pub fn crowded_out(&self) -> impl Iterator<Item = SpeciesId> {
        self.animals.iter().copied().filter(|&id| self.crowded(id) > MOST_CROWDED)
    }
}
