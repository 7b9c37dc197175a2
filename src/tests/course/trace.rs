//! A food web's run, read as its graph and its Field page show it.

use engine::formula::{Formula, Vocabulary};
use engine::run::{Run, Step};
use foodweb::{FoodWeb, Placing};
use std::any::Any;
use std::ops::RangeInclusive;
use worlds::AnyRun;
use worlds::foodweb::field::Survey;

/// A `line` is the name of one of the run's own formulas, a column, or any formula.
#[derive(Clone, Copy)]
pub struct Trace<'a>(pub &'a dyn AnyRun);

impl<'a> Trace<'a> {
    /// Where it has no value, that is not a number.
    pub fn over(self, line: &str, steps: RangeInclusive<u64>) -> Vec<f64> {
        let (series, named) = (self.0.series(), self.0.notes().formulas.iter().find(|own| own.name == line));
        let formula =
            Formula::new(named.map_or(line, |own| &own.text), &Vocabulary::of(series.columns())).unwrap();
        let value = |step| formula.value_of_figures(series.columns(), series.at(Step(step)).unwrap());
        steps.map(|step| value(step).unwrap_or(f64::NAN)).collect()
    }

    pub fn at(self, line: &str, step: u64) -> f64 {
        self.over(line, step..=step)[0]
    }

    pub fn last(self, line: &str) -> f64 {
        self.at(line, self.0.step().0)
    }

    pub fn mean(self, line: &str, steps: RangeInclusive<u64>) -> f64 {
        let all = self.over(line, steps);
        all.iter().sum::<f64>() / all.len() as f64
    }

    pub fn most(self, line: &str, steps: RangeInclusive<u64>) -> f64 {
        self.over(line, steps).into_iter().fold(f64::MIN, f64::max)
    }

    pub fn least(self, line: &str, steps: RangeInclusive<u64>) -> f64 {
        self.over(line, steps).into_iter().fold(f64::MAX, f64::min)
    }

    pub fn peak_step(self, line: &str, steps: RangeInclusive<u64>) -> f64 {
        let all = steps.clone().zip(self.over(line, steps));
        all.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0 as f64
    }

    /// How many of these species have died out by that step.
    pub fn lost(self, species: &[&str], step: u64) -> f64 {
        species.iter().filter(|name| self.at(name, step) == 0.0).count() as f64
    }

    pub fn run(self) -> &'a Run<FoodWeb> {
        (self.0 as &dyn Any).downcast_ref().unwrap()
    }

    /// The share of a species' newborns that reach about this age, by its survivorship curve.
    pub fn survivorship(self, species: &str) -> impl Fn(u32) -> f64 + use<> {
        let table = foodweb::AgeTable::of(self.run(), self.id(species));
        move |age| table.surviving.get((age / table.span) as usize - 1).copied().unwrap_or(0.0)
    }

    /// The notebook's estimate from the quadrats that were placed so, over the truth.
    pub fn estimate(self, placing: Placing, species: &str) -> f64 {
        let guess = self.survey(placing).guesses().find(|own| own.species == self.id(species)).unwrap();
        guess.estimate.value / f64::from(guess.truth)
    }

    /// Where a species lies along the transect on average, from 0 at its start to 1 at its end.
    pub fn place_on_the_transect(self, species: &str) -> f64 {
        let counts: Vec<f64> = self.survey(Placing::Line).counts(self.id(species)).collect();
        let weighted: f64 = counts.iter().enumerate().map(|(place, count)| place as f64 * count).sum();
        weighted / counts.iter().sum::<f64>() / (counts.len() - 1) as f64
    }

    pub fn id(self, species: &str) -> foodweb::SpeciesId {
        engine::World::settings(self.run().world()).find(species).unwrap()
    }

    /// The energy that a species takes in, as the pyramid has it.
    pub fn intake(self, species: &str) -> f64 {
        let flows = self.run().world().flows();
        flows.iter().filter(|flow| flow.eater == self.id(species)).map(|flow| flow.energy).sum()
    }

    fn survey(self, placing: Placing) -> Survey<'a> {
        Survey::latest(self.run().world()).into_iter().find(|own| own.placing == placing).unwrap()
    }
}
