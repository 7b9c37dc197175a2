//! Finding the point of a unit cube at which some noisy misses are least.
//!
//! The first round is scattered. Each later one is bred from the best so far, and so follows any valley that they lie
//! along. Last, a plane is fitted to the misses round the best, which averages the noise away and shows how well each
//! coordinate is fixed.

use crate::descent::{Matrix, cost, curvature, dot, inverse, solve};
use engine::{Generator, Seed};

/// The last round reaches at least this far either way.
const LEAST_REACH: f64 = 0.06;
/// What is known of a coordinate beforehand: the inverse of the variance of a uniform one.
const PRIOR: f64 = 12.0;

/// A place in the cube.
pub type Place = Vec<f64>;

/// A search under way.
pub struct Homing {
    dimensions: usize,
    rounds_done: usize,
    /// Each place with its misses, the best first.
    tried: Vec<(Place, Vec<f64>)>,
    /// Those of the last round alone.
    last: Vec<(Place, Vec<f64>)>,
    generator: Generator,
}

/// What a search came to.
pub struct Home {
    /// The likeliest first. Each is worth trying again, since the plane may not hold.
    pub candidates: Vec<Place>,
    /// Half the width of each coordinate's 95% interval.
    pub margins: Vec<f64>,
}

impl Homing {
    pub fn new(dimensions: usize, seed: Seed) -> Self {
        Self {
            dimensions,
            rounds_done: 0,
            tried: Vec::new(),
            last: Vec::new(),
            generator: Generator::new(seed),
        }
    }

    pub fn rounds(&self) -> usize {
        if self.dimensions == 0 { 0 } else { 2 + 2 * self.dimensions }
    }

    pub fn rounds_done(&self) -> usize {
        self.rounds_done
    }

    fn size(&self) -> usize {
        16 + 12 * self.dimensions
    }

    fn elite(&self) -> &[(Place, Vec<f64>)] {
        &self.tried[..self.tried.len().min(self.size() / 3)]
    }

    fn centre(&self) -> Place {
        let elite = self.elite();
        (0..self.dimensions)
            .map(|axis| elite.iter().map(|(place, _)| place[axis]).sum::<f64>() / elite.len() as f64)
            .collect()
    }

    /// The places to try next, unless it is over.
    pub fn round(&mut self) -> Option<Vec<Place>> {
        let (size, dimensions, is_last) =
            (self.size(), self.dimensions, self.rounds_done + 1 == self.rounds());
        if self.rounds_done == self.rounds() {
            return None;
        } else if self.tried.is_empty() {
            // Each coordinate has one place in each of so many equal parts.
            let mut parts = vec![Vec::from_iter(0..size); dimensions];
            parts.iter_mut().for_each(|own| self.generator.shuffle(own));
            let place = |at: usize| {
                parts.iter().map(|own| (own[at] as f64 + self.generator.unit()) / size as f64).collect()
            };
            return Some((0..size).map(place).collect());
        }
        let (elite, centre) =
            (Vec::from_iter(self.elite().iter().map(|(place, _)| place.clone())), self.centre());
        let dice = &mut self.generator;
        let bred = |_| {
            let [parent, from, to] = [(); 3].map(|()| &elite[dice.index(elite.len())]);
            let (parent, reach) = if is_last { (&centre, LEAST_REACH) } else { (parent, 0.02) };
            // Now and then one coordinate is drawn afresh, so that one which does not matter stays spread out.
            let afresh = (!is_last && dice.chance(0.2)).then(|| dice.index(dimensions));
            let along = |axis: usize| match afresh == Some(axis) {
                true => dice.unit(),
                false => {
                    1.0 - (1.0
                        - (parent[axis] + 0.6 * (to[axis] - from[axis]) + dice.real(-reach..reach)).abs())
                    .abs()
                }
            };
            (0..dimensions).map(along).collect()
        };
        Some((0..if is_last { 2 * size } else { size }).map(bred).collect())
    }

    /// Takes the misses at those places of the last round that could be tried.
    pub fn learn(&mut self, results: Vec<(Place, Vec<f64>)>) {
        self.rounds_done += 1;
        self.tried.extend(results.iter().cloned());
        self.tried.sort_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1)));
        self.last = results;
    }

    /// None if no place could be tried.
    pub fn home(&self) -> Option<Home> {
        let (best, centre) = (self.tried.first()?.0.clone(), self.centre());
        let plane = self.by_plane(&centre);
        let (place, margins) = plane.unwrap_or_else(|| (centre.clone(), vec![0.5; self.dimensions]));
        Some(Home { candidates: vec![place, centre, best], margins })
    }

    /// Where a plane through the last round's misses comes nearest to none, with each weighed by its noise.
    fn by_plane(&self, centre: &[f64]) -> Option<(Place, Vec<f64>)> {
        // The worst are left out, since a run in which a species died out lies on no plane.
        let mut near: Vec<_> = self.last.iter().collect();
        near.sort_by(|a, b| cost(&a.1).total_cmp(&cost(&b.1)));
        let typical = cost(&near.get(near.len() / 2)?.1);
        near.retain(|(_, misses)| cost(misses) <= 6.0 * typical);
        let (axes, patterns) = (self.dimensions, near.first()?.1.len());
        let freedom = near.len().checked_sub(axes + 1).filter(|&left| left > patterns)? as f64;
        let offsets = |axis: usize| Vec::from_iter(near.iter().map(|(place, _)| place[axis] - centre[axis]));
        let design: Matrix = (0..axes).map(offsets).chain([vec![1.0; near.len()]]).collect();
        let (mut planes, mut residues) = (Matrix::new(), Matrix::new());
        for pattern in 0..patterns {
            let misses: Vec<f64> = near.iter().map(|(_, own)| own[pattern]).collect();
            let plane = solve(curvature(&design), design.iter().map(|own| dot(own, &misses)).collect());
            let fitted =
                |at: usize| design.iter().zip(&plane).map(|(own, slope)| own[at] * slope).sum::<f64>();
            residues.push(
                misses.iter().enumerate().map(|(at, miss)| (miss - fitted(at)) / freedom.sqrt()).collect(),
            );
            planes.push(plane);
        }
        let column = |axis: usize| Vec::from_iter(planes.iter().map(|plane| plane[axis]));
        // Where the model cannot give these patterns, its own noise says little of which matter.
        let (at_centre, mut noise) = (column(axes), curvature(&residues));
        let misfit = (cost(&self.elite()[0].1) / patterns as f64 - 0.5).max(0.0005);
        noise.iter_mut().enumerate().for_each(|(at, row)| row[at] = 1.02 * row[at] + misfit);
        let weighed: Matrix = (0..axes).map(|axis| solve(noise.clone(), column(axis))).collect();
        let mut known: Matrix =
            weighed.iter().map(|own| (0..axes).map(|axis| dot(own, &column(axis))).collect()).collect();
        known.iter_mut().enumerate().for_each(|(at, row)| row[at] += PRIOR);
        let shift = solve(known.clone(), weighed.iter().map(|own| -dot(own, &at_centre)).collect());
        let place: Place =
            centre.iter().zip(shift).map(|(own, shift)| (own + shift).clamp(0.0, 1.0)).collect();
        let covariance = inverse(&known);
        let margins: Vec<f64> =
            (0..axes).map(|axis| crate::share::Z * covariance[axis][axis].sqrt()).collect();
        place.iter().chain(&margins).all(|own| own.is_finite()).then_some((place, margins))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home_of(dimensions: usize, seed: u64, misses: impl Fn(&[f64]) -> [f64; 2]) -> Home {
        let (mut homing, mut noise) = (Homing::new(dimensions, Seed(seed)), Generator::new(Seed(!seed)));
        while let Some(places) = homing.round() {
            assert!(places.iter().flatten().all(|own| (0.0..=1.0).contains(own)));
            let noisy = |place: Place| {
                (place.clone(), misses(&place).map(|miss| miss + noise.real(-1.0..1.0)).into())
            };
            homing.learn(places.into_iter().map(noisy).collect());
        }
        homing.home().unwrap()
    }

    #[test]
    fn it_finds_the_point_and_knows_what_the_misses_cannot_fix() {
        for seed in 0..20 {
            let home = home_of(3, seed, |at| [40.0 * (at[0] - 0.3), 30.0 * (at[0] + at[1] * at[1] - 0.79)]);
            let (place, margins) = (&home.candidates[0], &home.margins);
            assert!((place[0] - 0.3).abs() < 0.02 && (place[1] - 0.7).abs() < 0.02, "{place:?}");
            assert!(margins[0] < 0.1 && margins[1] < 0.1 && margins[2] > 0.3, "{margins:?}");
            let valley = home_of(2, seed, |at| [40.0 * (at[0] - at[1]), 0.0]);
            assert!(valley.margins.iter().all(|&own| own > 0.25), "{:?}", valley.margins);
        }
    }
}
