//! Finding the meals in a running world: each is nudged up while its eater is scarce, and down while it is plentiful.

use super::draft::Draft;
use crate::{FoodWeb, WebCommand};
use engine::{Seed, World};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicBool, Ordering};

const NUDGES: u32 = 100;
const STEPS_A_NUDGE: u32 = 25;
/// The part by which a dial turns for a species at 1/e of its aim: at the first nudge, and from halfway on.
const STRENGTHS: [f64; 2] = [0.09, 0.025];
/// A species is topped up to this share of its aim, so that it is still there when its meals are right.
const RESCUED_AT: f64 = 0.25;
/// No dial is turned by more than e to this power.
const FARTHEST: f64 = 5.0;

/// For each dial, the power of e by which it was turned, on average over the later nudges.
#[derive(Clone, Serialize, Deserialize)]
pub struct Nudged(pub(super) Vec<f64>);

pub(super) fn nudge(draft: &Draft, seed: Seed, cancelled: &AtomicBool) -> Option<Nudged> {
    let (mut powers, mut late) = (vec![0.0; draft.dials.len()], vec![0.0; draft.dials.len()]);
    let Ok(mut world) = FoodWeb::new(&draft.web, seed) else { return Some(Nudged(late)) };
    for nudge in 0..NUDGES {
        for _ in 0..STEPS_A_NUDGE {
            (!cancelled.load(Ordering::Relaxed)).then_some(())?;
            let next = engine::run::Step(world.steps + 1);
            engine::step_to(&mut world, next);
        }
        let settled = (2.0 * f64::from(nudge) / f64::from(NUDGES)).min(1.0);
        let strength = STRENGTHS[0] + (STRENGTHS[1] - STRENGTHS[0]) * settled;
        for ((dial, power), late) in draft.dials.iter().zip(&mut powers).zip(&mut late) {
            let (count, least) = (world.count(dial.species), (dial.aim * RESCUED_AT).ceil() as u32);
            let shortfall = libm::log(dial.aim / f64::from(count.max(1))).clamp(-2.0, 2.0);
            *power = (*power + strength * shortfall).clamp(-FARTHEST, FARTHEST);
            *late += if settled == 1.0 { *power / f64::from(NUDGES / 2) } else { 0.0 };
            if count < least && !draft.web[dial.species].is_plant() {
                let species = draft.web[dial.species].name.clone();
                // Where they have nowhere to stand, the proof will show it.
                _ = world.apply(&WebCommand::Add { species, count: least - count, such: Vec::new() });
            }
        }
        world.follow_curves(draft.turned(&powers));
    }
    Some(Nudged(late))
}
