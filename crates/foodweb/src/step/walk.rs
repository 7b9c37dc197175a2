//! How a herd steers, goes forward and pays, eight animals at a time.

use super::Turn;
use crate::animal::{Field, STRIDE_SHIFT};
use crate::energy;
use crate::geometry::{FINE, fine, headings};
use crate::herd::{Block, Herd};
use crate::lanes::{Eight, Ints, LANES, Marks, Mask, Reals, Spots, real, rounded, shifted_down};
use crate::sight::View;
use crate::traits::MILLION;
use fearless_simd::prelude::*;

/// Where eight animals are, and their [`Field::Gait`].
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
        let (kind, land) = (self.kind, self.land);
        let upkeep = kind.upkeep as f32;
        let (has_costs, rests) = (kind.speed_cost > 0.0 || kind.sight_cost > 0.0, kind.rest > 0);
        let for_a_millionth = |cost: f64| if has_costs { (cost / f64::from(MILLION)) as f32 } else { 0.0 };
        let costs = [for_a_millionth(kind.speed_cost), for_a_millionth(kind.sight_cost)];
        let coarse = if upkeep > 0.0 { upkeep * kind.coarse } else { f32::INFINITY };
        let (leaving, turn) = (leaving.open(herd.len()), (kind.turn / 360.0) as f32);
        let (blocks, extras) = herd.parts();
        let (speeds, sights) = (extras.column(Field::Speed), extras.column(Field::Sight));
        for (index, (block, leaving)) in blocks.iter_mut().zip(leaving).enumerate() {
            block.fetch_all_ahead();
            let (speed, mut cost) = (speeds.load(simd, index), Reals::splat(simd, upkeep));
            if has_costs {
                cost += real(speed) * costs[0];
                cost += real(sights.load(simd, index)) * costs[1];
            }
            let energy = block.load(simd, Field::Energy).bitcast::<Reals<S>>();
            let coarse = if has_costs { cost * kind.coarse } else { Reals::splat(simd, coarse) };
            let mut left = energy - cost;
            let is_coarse = energy.simd_gt(coarse);
            if is_coarse.any_true() {
                let [age, salt] = [Field::Age, Field::IdLow].map(|word| block.load(simd, word).to_array());
                let exactly = paid_exactly(energy.to_array(), cost.to_array(), age, salt);
                left = is_coarse.select(Reals::load_array(simd, exactly), left);
            }
            block.store(Field::Energy, left.bitcast());
            block.store(Field::Age, block.load(simd, Field::Age) + 1);

            let still = Pose { at: block.spots(simd), gait: block.load(simd, Field::Gait) & 0xffff };
            let speed = fine(speed);
            let mut pose = self.wander(simd, block, still, speed, turn);
            if let Some(view) = views.get(index) {
                pose = self.steer(simd, view, still, speed, pose);
            }
            let mut busy = Ints::splat(simd, 0);
            if rests {
                busy = (block.load(simd, Field::Busy) - 1).max(busy);
                pose = still.or_else(busy.simd_gt(0), pose);
            }
            block.store(Field::Busy, busy);
            block.store(Field::X, pose.at.x);
            block.store(Field::Y, pose.at.y);
            block.store(Field::Gait, pose.gait);
            *leaving = !(pose.at.y >> (FINE + land.band_shift)).simd_eq(number as i32).to_bitmask() as u8;
        }
    }

    /// One whose way is barred stays where it is, and turns back. `turn` is a share of a whole turn.
    #[inline(always)]
    fn wander<S: Simd>(&self, simd: S, block: &Block, still: Pose<S>, speed: Ints<S>, turn: f32) -> Pose<S> {
        let draws = self.keys.wander.draws(block.load(simd, Field::IdLow));
        let heading = still.gait + rounded(real((draws & 0xffff) - shifted_down(draws, 16)) * turn);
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
