//! Copies of the world along the way, from which any step can be replayed quickly.

use super::branch::Serial;
use super::{Branch, Step};
use crate::{Refusal, Seed, World};
use std::sync::Arc;

/// Steps between fresh keyframes.
const INTERVAL: u64 = 32;
/// A world above this size is copied into fresh pages of memory, which costs as much as several
/// steps, so it gets only every third keyframe. That keeps recording to a few percent.
const LARGE_BYTES: usize = 256 << 10;

/// More would save little time, and every clone of a run copies the list.
const MOST: usize = 512;

/// A world, and exactly where in history it stands.
#[derive(Clone)]
pub struct Keyframe<W: World> {
    pub world: Arc<W>,
    /// The settings that it was made from.
    pub start: Arc<W::Settings>,
    pub step: Step,
    /// How many commands have been applied, and the last of them.
    pub applied: usize,
    pub past: Option<Serial>,
}

impl<W: World> Keyframe<W> {
    pub fn at_start(start: Arc<W::Settings>, seed: Seed) -> Result<Self, Refusal> {
        Ok(Self {
            world: Arc::new(crate::stepping::begin::<W>(&start, seed)?),
            start,
            step: Step(0),
            applied: 0,
            past: None,
        })
    }

    /// Whether this is a step at which to keep a copy.
    pub fn is_due(&self) -> bool {
        let is_small = || self.world.bytes_held() <= LARGE_BYTES;
        self.step.0.is_multiple_of(3 * INTERVAL) || (self.step.0.is_multiple_of(INTERVAL) && is_small())
    }

    /// Records that one more command has been applied.
    pub fn note(&mut self, serial: Serial) {
        self.applied += 1;
        self.past = Some(serial);
    }

    /// Whether the branch passes through this very state.
    pub fn lies_on(&self, branch: &Branch<W>) -> bool {
        self.step <= branch.end()
            && branch.past(self.applied) == self.past
            && branch.log.get(self.applied).is_none_or(|next| next.step >= self.step)
    }
}

/// The keyframes of all branches, in order of step, each with its size.
#[derive(Clone)]
pub struct Keyframes<W: World> {
    frames: Vec<(Keyframe<W>, usize)>,
}

impl<W: World> Default for Keyframes<W> {
    fn default() -> Self {
        Self { frames: Vec::new() }
    }
}

impl<W: World> Keyframes<W> {
    pub fn bytes_held(&self) -> usize {
        self.frames.iter().map(|(_, bytes)| bytes).sum()
    }

    /// Keeps `now`, first thinning the others to leave it `room`.
    pub fn keep(&mut self, now: &Keyframe<W>, branch: &Branch<W>, room: usize) {
        let known = self.frames.iter().any(|(frame, _)| frame.step == now.step && frame.past == now.past);
        let bytes = now.world.bytes_held();
        if known {
            return;
        }
        let wanted = if bytes <= room { bytes } else { 0 };
        while !self.frames.is_empty() && (self.frames.len() >= MOST || self.bytes_held() + wanted > room) {
            self.frames.remove(self.least_missed(now.step, branch));
        }
        if bytes <= room {
            let place = self.frames.partition_point(|(frame, _)| frame.step <= now.step);
            self.frames.insert(place, (now.clone(), bytes));
        }
    }

    /// The latest keyframe on `branch` that is not after `step`.
    pub fn before(&self, step: Step, branch: &Branch<W>) -> Option<&Keyframe<W>> {
        let frames = self.frames.iter().map(|(frame, _)| frame);
        frames
            .filter(|frame| frame.step <= step && frame.lies_on(branch))
            .max_by_key(|frame| (frame.step, frame.applied))
    }

    /// Drops the keyframes that no branch passes through any more.
    pub fn prune(&mut self, branches: &[Arc<Branch<W>>]) {
        self.frames.retain(|(frame, _)| branches.iter().any(|branch| frame.lies_on(branch)));
    }

    /// The keyframe whose loss leaves the smallest gap for its distance from `now`, so that
    /// they thin out with age. Those of other branches count for less.
    fn least_missed(&self, now: Step, branch: &Branch<W>) -> usize {
        let mut worth = vec![0.0_f64; self.frames.len()];
        for (on_branch, weight) in [(true, 1.0), (false, 0.25)] {
            let chain: Vec<usize> = (0..self.frames.len())
                .filter(|&index| self.frames[index].0.lies_on(branch) == on_branch)
                .collect();
            let step_of = |link: usize| chain.get(link).map(|&index| self.frames[index].0.step.0);
            for (link, &index) in chain.iter().enumerate() {
                let step = self.frames[index].0.step.0;
                let before = link.checked_sub(1).and_then(step_of).unwrap_or(0);
                let after = step_of(link + 1).unwrap_or(step.max(branch.end().0) + INTERVAL);
                worth[index] =
                    weight * (after - before) as f64 / ((step.abs_diff(now.0) + INTERVAL) as f64).sqrt();
            }
        }
        (0..worth.len()).min_by(|&a, &b| worth[a].total_cmp(&worth[b])).unwrap_or(0)
    }
}
