//! How a herd steers, goes forward and pays, eight animals at a time.

use super::Turn;
use crate::animal::{STRIDE_SHIFT, Word};
use crate::energy;
use crate::geometry::{FINE, fine, headings};
use crate::herd::{Block, Herd};
use crate::lanes::{Eight, Ints, LANES, Marks, Mask, Reals, Spots, real, rounded, shifted_down};
use crate::sight::View;
use fearless_simd::prelude::*;

/// Where eight animals are, and their [`Word::Gait`].
#[derive(Clone, Copy)]
struct Pose<S: Simd> {
    at: Spots<S>,
    gait: Ints<S>,
}

impl<S: Simd> Pose<S> {
    #[inline(always)]
    fn new(at: Spots<S>, heading: Ints<S>, stride: Ints<S>) -> Self {
        Self { at, gait: heading & 0xffff | stride >> STRIDE_SHIFT << 16 }
    }

    #[inline(always)]
    fn or_else(self, mask: Mask<S>, other: Self) -> Self {
        Self { at: self.at.or_else(mask, other.at), gait: mask.select(self.gait, other.gait) }
    }
}

#[cold]
fn paid_exactly(energy: [f32; LANES], cost: [f32; LANES], age: Eight, salt: Eight) -> [f32; LANES] {
    std::array::from_fn(|lane| {
        energy::changed(energy[lane], -cost[lane], age[lane] as u32, salt[lane] as u32)
    })
}

impl Turn<'_> {
    /// Moves the herd of a band, and marks those who leave it. `views` is empty if they do not look about.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(
        &self,
        simd: S,
        number: usize,
        herd: &mut Herd,
        views: &[View],
        leaving: &mut Marks,
    ) {
        let (rule, land) = (self.rule, self.land);
        let (has_costs, rests) = (rule.costs != [0.0; 2], rule.busy > 1);
        let coarse = if rule.upkeep > 0.0 { rule.upkeep * rule.coarse } else { f32::INFINITY };
        let leaving = leaving.open(herd.len());
        for (index, (block, leaving)) in herd.blocks_mut().iter_mut().zip(leaving).enumerate() {
            block.fetch_all_ahead();
            let mut cost = Reals::splat(simd, rule.upkeep);
            if has_costs {
                cost += real(block.load(simd, Word::Speed)) * rule.costs[0];
                cost += real(block.load(simd, Word::Sight)) * rule.costs[1];
            }
            let energy = block.load(simd, Word::Energy).bitcast::<Reals<S>>();
            let coarse = if has_costs { cost * rule.coarse } else { Reals::splat(simd, coarse) };
            let mut left = energy - cost;
            let is_coarse = energy.simd_gt(coarse);
            if is_coarse.any_true() {
                let [age, salt] = [Word::Age, Word::IdLow].map(|word| block.load(simd, word).to_array());
                let exactly = paid_exactly(energy.to_array(), cost.to_array(), age, salt);
                left = is_coarse.select(Reals::load_array(simd, exactly), left);
            }
            block.store(Word::Energy, left.bitcast());
            block.store(Word::Age, block.load(simd, Word::Age) + 1);

            let still = Pose { at: block.spots(simd), gait: block.load(simd, Word::Gait) & 0xffff };
            let speed = fine(block.load(simd, Word::Speed));
            let mut pose = self.wander(simd, block, still, speed);
            if let Some(view) = views.get(index) {
                pose = self.steer(simd, view, still, speed, pose);
            }
            let rest = block.load(simd, Word::Rest);
            if rests {
                let resting = (rest & 0xffff).simd_gt(1);
                block.store(Word::Rest, resting.select(rest - 1, rest & !0xffff));
                pose = still.or_else(resting, pose);
            } else {
                block.store(Word::Rest, rest & !0xffff);
            }
            block.store(Word::X, pose.at.x);
            block.store(Word::Y, pose.at.y);
            block.store(Word::Gait, pose.gait);
            *leaving = !(pose.at.y >> (FINE + land.band_shift)).simd_eq(number as i32).to_bitmask() as u8;
        }
    }

    /// One whose way is barred stays where it is, and turns back.
    #[inline(always)]
    fn wander<S: Simd>(&self, simd: S, block: &Block, still: Pose<S>, speed: Ints<S>) -> Pose<S> {
        let draws = self.keys.wander.draws(block.load(simd, Word::IdLow));
        let heading = still.gait + rounded(real((draws & 0xffff) - shifted_down(draws, 16)) * self.rule.turn);
        let (end, is_free) = self.land.travels(simd, still.at, self.compass.ways(simd, heading, speed));
        let onward = Pose::new(end, heading, speed);
        if !self.land.has_obstacles() {
            return onward;
        }
        onward.or_else(is_free, Pose { at: still.at, gait: (heading + (1 << 15)) & 0xffff })
    }

    /// Goes from danger or towards food. One whose way is barred goes `wandering` like one that sees
    /// nothing, instead of pressing against the rock until it starves.
    #[inline(always)]
    fn steer<S: Simd>(
        &self,
        simd: S,
        view: &View,
        still: Pose<S>,
        speed: Ints<S>,
        wandering: Pose<S>,
    ) -> Pose<S> {
        let aims = view.aims(simd, still.at);
        let distance = aims.way.length_squared().sqrt();
        let arrives = !aims.flees & distance.simd_le(real(speed));
        let way = aims.way.or_else(arrives, aims.way.scaled(real(speed) / distance.max(1.0)));
        let heading = aims.way.is_zero().select(still.gait, headings(aims.way));
        let (end, is_free) = self.land.travels(simd, still.at, way);
        Pose::new(end, heading, arrives.select(rounded(distance), speed))
            .or_else(aims.sees & is_free, wandering)
    }
}
