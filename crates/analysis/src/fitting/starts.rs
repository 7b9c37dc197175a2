//! Where the search begins, taken from the counts alone.

use super::model::Kind;
use super::search::Guess;
use super::{Comparison, Model};
use engine::{Generator, Seed};

/// For each parameter, so many guesses are drawn, and so many of the best are kept.
const DRAWN: usize = 60;
const KEPT: usize = 4;

impl Comparison {
    /// Some rough guesses, the most promising first. There is always one.
    pub(super) fn starts(&self) -> Vec<Guess> {
        let (mut chance, parameters) = (Generator::new(Seed(0)), self.model.parameters().len());
        if self.model == Model::LotkaVolterra {
            return self.ranked(self.orbits());
        }
        let drawn =
            (0..DRAWN * parameters).map(|_| self.kinds().map(|kind| self.draw(kind, &mut chance)).collect());
        let mut starts = self.ranked(drawn);
        starts.truncate(KEPT * parameters);
        starts
    }

    /// One part of a guess, from the range in which it shapes the curve.
    fn draw(&self, kind: Kind, chance: &mut Generator) -> f64 {
        match kind {
            Kind::Trend => chance.real(-10.0..10.0),
            Kind::Rate | Kind::RateFrom(_) => chance.real(0.0..5.0),
            Kind::Capacity(_) => chance.real(-0.7..0.7),
            Kind::Crowding(_) => chance.real(0.0..1.5),
            Kind::Start(series) if chance.chance(0.7) => {
                libm::log(self.tracks[series].earliest / self.tracks[series].highest)
            }
            Kind::Start(_) => chance.real(-8.0..0.0),
        }
    }
}
