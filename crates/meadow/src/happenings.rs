//! What the latest steps did to single animals, for whoever watches.

use super::{AnimalId, Meadow};
use std::collections::VecDeque;

/// Happenings are remembered for so many steps.
pub const STEPS_REMEMBERED: u64 = 12;

/// Something that a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Born(AnimalId),
    Caught { snake: AnimalId, cat: AnimalId },
    Starved(AnimalId),
}

/// The latest happenings. They have no bearing on a run, so neither saves nor digests have them.
#[derive(Clone, Default)]
pub(super) struct Happenings {
    steps: u64,
    /// Oldest first, each after its step.
    recent: VecDeque<(u64, Happening)>,
}

impl Happenings {
    #[inline]
    pub fn begin_step(&mut self) {
        self.steps += 1;
        while self.recent.pop_front_if(|(step, _)| *step + STEPS_REMEMBERED <= self.steps).is_some() {}
    }

    #[inline]
    pub fn note(&mut self, happening: Happening) {
        self.recent.push_back((self.steps, happening));
    }
}

impl Meadow {
    /// What happened in the last so many steps, as far as they are remembered, newest first.
    pub fn happenings(&self, steps: u64) -> impl Iterator<Item = Happening> {
        let Happenings { steps: now, recent } = &self.happenings;
        recent.iter().rev().take_while(move |(step, _)| now - step < steps).map(|&(_, happening)| happening)
    }
}
