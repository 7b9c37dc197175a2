//! How a herd steers, goes forward and pays, eight animals at a time.

use super::Turn;
use crate::Trait;
use crate::animal::{Field, STRIDE_SHIFT};
use crate::energy;
use crate::geometry::{FINE, fine, headings};
use crate::herd::{Block, Herd};
use crate::lanes::{Eight, Ints, LANES, Marks, Mask, Reals, Spots, real, rounded, shifted_down};
use crate::prepared::AnimalKind;
use crate::sight::View;
use crate::terrain::Grounds;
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

/// How eight animals move and what that costs.
struct Habits<S: Simd> {
    /// In millionths.
    speed: Ints<S>,
    cost: Reals<S>,
    /// A share of a whole turn.
    turn: Reals<S>,
    rest: Ints<S>,
    /// None if they go on any.
    grounds: Option<[Grounds; LANES]>,
}

impl<S: Simd> Habits<S> {
    /// Of animals that are each of a kind of their own, and have these speeds and sights before any rule.
    #[inline(always)]
    fn of_each(simd: S, kinds: [&AnimalKind; LANES], traits: [Eight; 2]) -> Self {
        let (mut speeds, mut costs, mut turns, mut rests) =
            ([0; LANES], [0.0; LANES], [0.0; LANES], [0; LANES]);
        for (lane, kind) in kinds.iter().enumerate() {
            let [speed, sight] = [Trait::Speed, Trait::Sight]
                .map(|which| kind.traits[which as usize].of(which, traits[which as usize][lane] as u32));
            costs[lane] = kind.upkeep as f32 + speed as f32 * kind.costs[0] + sight as f32 * kind.costs[1];
            (speeds[lane], turns[lane], rests[lane]) = (speed as i32, kind.turning, kind.rest as i32);
        }
        Self {
            speed: Ints::load_array(simd, speeds),
            cost: Reals::load_array(simd, costs),
            turn: Reals::load_array(simd, turns),
            rest: Ints::load_array(simd, rests),
            grounds: kinds
                .iter()
                .any(|kind| kind.grounds != Grounds::ALL)
                .then(|| kinds.map(|kind| kind.grounds)),
        }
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
    /// `ALIKE` says that no rule and no ground sets them apart.
    #[inline(always)]
    pub(super) fn walk<S: Simd, const ALIKE: bool>(
        &self,
        simd: S,
        number: usize,
        herd: &mut Herd,
        views: &[View],
        leaving: &mut Marks,
    ) {
        let (kind, land) = (self.kind, self.land);
        let upkeep = kind.upkeep as f32;
        let (has_costs, rests) =
            (!ALIKE || kind.speed_cost > 0.0 || kind.sight_cost > 0.0, !ALIKE || kind.rest > 0);
        let coarse = if upkeep > 0.0 { upkeep * kind.coarse } else { f32::INFINITY };
        let (leaving, costs, turn, rest) =
            (leaving.open(herd.len()), kind.costs, kind.turning, kind.rest as i32);
        let (blocks, extras) = herd.parts();
        let (speeds, sights) = (extras.column(Field::Speed), extras.column(Field::Sight));
        for (index, (block, leaving)) in blocks.iter_mut().zip(leaving).enumerate() {
            block.fetch_all_ahead();
            let speed = speeds.load(simd, index);
            let Habits { speed, cost, turn, rest, grounds } = if ALIKE {
                let mut cost = Reals::splat(simd, upkeep);
                if has_costs {
                    cost += real(speed) * costs[0];
                    cost += real(sights.load(simd, index)) * costs[1];
                }
                Habits {
                    speed,
                    cost,
                    turn: Reals::splat(simd, turn),
                    rest: Ints::splat(simd, rest),
                    grounds: None,
                }
            } else {
                let kinds = extras.guises(index).map(
                    #[inline(always)]
                    |guise| kind.in_guise(guise),
                );
                Habits::of_each(simd, kinds, [speed.to_array(), sights.load(simd, index).to_array()])
            };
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
            let mut pose = self.wander(simd, block, still, speed, turn, grounds.as_ref());
            if let Some(view) = views.get(index) {
                pose = self.steer(simd, view, still, speed, pose, grounds.as_ref());
            }
            let mut busy = Ints::splat(simd, 0);
            if rests {
                busy = (block.load(simd, Field::Busy) - 1).min(rest).max(busy);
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
    fn wander<S: Simd>(
        &self,
        simd: S,
        block: &Block,
        still: Pose<S>,
        speed: Ints<S>,
        turn: Reals<S>,
        grounds: Option<&[Grounds; LANES]>,
    ) -> Pose<S> {
        let draws = self.keys.wander.draws(block.load(simd, Field::IdLow));
        let heading = still.gait + rounded(real((draws & 0xffff) - shifted_down(draws, 16)) * turn);
        let (end, is_free) =
            self.land.travels(simd, still.at, self.compass.ways(simd, heading, speed), grounds);
        let onward = Pose::new(end, heading, speed);
        if !self.land.has_obstacles() && grounds.is_none() {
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
        grounds: Option<&[Grounds; LANES]>,
    ) -> Pose<S> {
        let aims = view.aims(simd, still.at);
        let distance = aims.way.length_squared().sqrt();
        let arrives = !aims.flees & distance.simd_le(real(speed));
        let way = aims.way.or_else(arrives, aims.way.scaled(real(speed) / distance.max(1.0)));
        let heading = aims.way.is_zero().select(still.gait, headings(aims.way));
        let (end, is_free) = self.land.travels(simd, still.at, way, grounds);
        Pose::new(end, heading, arrives.select(rounded(distance), speed))
            .or_else(aims.sees & is_free, wandering)
    }
}
