//! Sums over the world: traits and energy.

use crate::herd::Herd;
use crate::traits::MILLION;
use crate::{Figure, FoodWeb, SpeciesId, Trait};
use engine::series::Column;
use std::ops::RangeInclusive;

/// A trait over the living animals of a species.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub mean: f64,
    /// The standard deviation of the population itself, not of a sample.
    pub sd: f64,
    pub least: f64,
    pub most: f64,
}

/// What passes along one link, as a running mean over about the last 16 steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    pub food: SpeciesId,
    pub eater: SpeciesId,
    /// In a step.
    pub meals: f64,
    /// In a step.
    pub energy: f64,
}

impl FoodWeb {
    /// None if no animal of the species is alive.
    pub fn spread(&self, id: SpeciesId, which: Trait) -> Option<Spread> {
        let (mut count, mut sum, mut squares, mut least, mut most) = (0_u128, 0_u128, 0_u128, u32::MAX, 0);
        for value in self.herds(id).map(|animal| animal.millionths(which)) {
            (count, sum, squares) = (count + 1, sum + u128::from(value), squares + u128::from(value).pow(2));
            (least, most) = (least.min(value), most.max(value));
        }
        let (unit, each) = (f64::from(MILLION), count as f64 * f64::from(MILLION));
        (count > 0).then(|| Spread {
            mean: sum as f64 / each,
            sd: ((count * squares - sum * sum) as f64).sqrt() / each,
            least: f64::from(least) / unit,
            most: f64::from(most) / unit,
        })
    }

    /// Each trait that varies, of each species, with its spread unless none is alive.
    pub fn varying_traits(&self) -> impl Iterator<Item = (SpeciesId, Trait, Option<Spread>)> {
        let all = self.settings.cast().flat_map(|(id, species)| Trait::ALL.map(|which| (id, species, which)));
        all.filter(|(_, species, which)| species.varies(*which))
            .map(|(id, _, which)| (id, which, self.spread(id, which)))
    }

    /// How many animals fall in each of `bins` equal parts of `range`. The end bins take what is outside it.
    pub fn histogram(
        &self,
        id: SpeciesId,
        which: Trait,
        range: RangeInclusive<f64>,
        bins: usize,
    ) -> Vec<u32> {
        let (mut counts, scale) = (vec![0; bins], bins as f64 / (range.end() - range.start()));
        for animal in self.herds(id).filter(|_| bins > 0) {
            counts[(((animal.get(which) - range.start()) * scale) as usize).min(bins - 1)] += 1;
        }
        counts
    }

    /// One for each link from a food to an animal.
    pub fn flows(&self) -> Vec<Flow> {
        let links = self.prepared.animals.iter().flat_map(|kind| {
            let meal = move |food: SpeciesId| {
                let by_rule = || {
                    self.settings.rules_about(kind.id).find_map(|rule| {
                        rule.set.get(&format!("eats.{}", self.settings[food].name))?.number()
                    })
                };
                self.settings[kind.id]
                    .links
                    .get(&food)
                    .copied()
                    .or_else(by_rule)
                    .unwrap_or(self.settings[food].usual_meal())
            };
            kind.any_plants.and(kind.any_prey).iter().map(move |food| (food, kind.id, meal(food)))
        });
        let flow = |(food, eater, meal): (SpeciesId, SpeciesId, f64)| {
            let meals = f64::from(self.meals[eater.index()][food.index()]);
            Flow { food, eater, meals, energy: meals * meal }
        };
        links.map(flow).collect()
    }

    /// What its animals have stored. For a plant, what stands, at the best meal that any animal makes of it.
    pub fn energy(&self, id: SpeciesId) -> f64 {
        if self.settings.species(id).is_some_and(|species| species.is_plant()) {
            let meals = self.settings.cast().filter_map(|(_, eater)| eater.links.get(&id).copied());
            return f64::from(self.count(id)) * meals.fold(0.0, f64::max);
        }
        // In whole 65,536ths, since a sum of fractions would depend on its order.
        let parts = self.herds(id).map(|animal| u128::from((animal.energy * 65_536.0) as u64));
        parts.sum::<u128>() as f64 / 65_536.0
    }

    /// Brings the columns of means up to date.
    pub(crate) fn take_means(&mut self) {
        for first in &self.prepared.animal_columns {
            self.figures[first + Figure::Mean(Trait::ALL[0]).offset()..][..Trait::ALL.len()].fill(0);
        }
        for kind in &self.prepared.animals {
            let count = self.count(kind.id);
            for which in Trait::ALL.into_iter().filter(|_| count > 0) {
                let in_herd = |herd: &Herd| {
                    let column = herd.column(which.field());
                    (0..herd.len()).map(|place| u64::from(column.get(place))).sum::<u64>()
                };
                let sum = || self.bands.iter().map(|band| in_herd(&band.herds[kind.id.index()])).sum::<u64>();
                let mean = match kind.varies[which as usize] {
                    true => sum() as f64 / f64::from(count),
                    false => f64::from(kind.usual[which as usize]),
                };
                let column = self.prepared.first_columns[kind.id.index()] + Figure::Mean(which).offset();
                self.figures[column] = Column::mean_figure(mean * (1.0 / f64::from(MILLION)));
            }
        }
    }
}
