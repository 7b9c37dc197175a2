//! How old a species' animals are, and how long they last.

use crate::{FoodWeb, SpeciesId};
use engine::run::{Run, Step};

const CLASSES: u32 = 16;
/// Deaths are counted over up to so many of the last steps, as far as these turns and cells allow.
const MOST_STEPS: u64 = 100;
const MOST_TURNS: u64 = 300_000;
const MOST_CELL_STEPS: u64 = 20_000_000;

/// A species by classes of age, from the youngest up.
#[derive(Clone, Debug, PartialEq)]
pub struct AgeTable {
    /// The steps that each class spans.
    pub span: u32,
    /// The females and the males in each. Without sexes, only their sum means anything.
    pub counts: Vec<[u32; 2]>,
    /// The share of newborns that would outlive each class at the death rates of the last steps, as far as there was
    /// anyone of that age to tell by.
    pub surviving: Vec<f64>,
}

impl AgeTable {
    /// At the run's present step. The deaths are found by replay.
    pub fn of(run: &Run<FoodWeb>, id: SpeciesId) -> Self {
        let (world, mut run) = (run.world(), run.clone());
        let span = world.herds(id).map(|animal| animal.age).max().unwrap_or(0) / CLASSES + 1;
        let (class, mut counts) = (|age: u32| (age / span) as usize, vec![[0; 2]; CLASSES as usize]);
        world.herds(id).for_each(|animal| counts[class(animal.age)][animal.sex()] += 1);

        let steps = (MOST_TURNS / u64::from(world.animal_count().max(1)))
            .min(MOST_CELL_STEPS / world.cells.len() as u64);
        let first = Step(world.steps.saturating_sub(steps.min(MOST_STEPS))).max(run.earliest());
        let living = |world: &FoodWeb| {
            let herds = world.settings.species(id).into_iter().flat_map(|_| world.herds(id));
            let mut all: Vec<_> = herds.map(|animal| (animal.id(), animal.age)).collect();
            all.sort_unstable();
            all
        };
        // For each class, the steps that were begun in it, and how many of those ended in death.
        let (mut risks, mut before) = (vec![[0_u32; 2]; counts.len()], Vec::<(u64, u32)>::new());
        for step in (first.0..=world.steps).filter(|_| first.0 < world.steps) {
            let target = run.head_for(Step(step));
            run.advance_to(target);
            let now = living(run.world());
            for (id, age) in before {
                if let Some([begun, deaths]) = risks.get_mut(class(age)) {
                    *begun += 1;
                    *deaths += u32::from(now.binary_search_by_key(&id, |own| own.0).is_err());
                }
            }
            before = now;
        }
        let surviving =
            risks.into_iter().take_while(|[begun, _]| *begun > 0).scan(1.0, |share, [begun, deaths]| {
                *share *= libm::pow(1.0 - f64::from(deaths) / f64::from(begun), span.into());
                Some(*share)
            });
        Self { span, counts, surviving: surviving.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::WebSettings;
    use engine::Seed;
    use engine::run::Memory;
    use engine::settings::Settings;

    #[test]
    fn a_steady_risk_gives_a_curve_that_halves_evenly_and_a_lifespan_one_that_drops_at_its_end() {
        let table = |own: &str| {
            let mut web = WebSettings::default();
            let all = "wolves.count=0 sheep.count=2000 sheep.upkeep=0 sheep.limit=2000 sheep.birth_chance=20% sheep.start_age=63";
            for (key, text) in all.split(' ').chain([own]).filter_map(|pair| pair.split_once('=')) {
                web.set_text(key, text).unwrap();
            }
            let mut run = Run::<FoodWeb>::new(web, Seed(1), Memory::REWINDABLE).unwrap();
            run.advance_to(Step(150));
            let (id, table) = run.settings().find("sheep").map(|id| (id, AgeTable::of(&run, id))).unwrap();
            assert_eq!(table.counts.iter().flatten().sum::<u32>(), run.world().count(id));
            table
        };
        let steady = table("sheep.death_chance=2%");
        for (class, share) in (1..).zip(&steady.surviving[..8]) {
            assert!((share - 0.98_f64.powi(class * steady.span as i32)).abs() < 0.03, "{steady:?}");
        }
        let timed = table("sheep.lifespan=64");
        assert!(timed.surviving[14] == 1.0 && timed.surviving[15] < 0.5, "{timed:?}");
    }
}
