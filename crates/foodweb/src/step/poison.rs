//! Poison, which passes up a food chain and is lost only slowly.

use super::Turn;
use crate::animal::{Field, MOST_DOSE};
use crate::herd::Herd;

impl Turn<'_> {
    /// Takes from each the share of its dose that it loses in a step.
    #[inline(never)]
    pub(super) fn shed_poison(&self, herd: &mut Herd) {
        if self.kind.toxin_loss.0 == 0.0 && self.kind.guises.is_none() {
            return;
        }
        for place in 0..herd.len() {
            let kept = 1.0 - self.kind.at(herd, place).toxin_loss.0 / 100.0;
            herd.set_word(place, Field::Dose, ((f64::from(dose_at(herd, place)) * kept) as f32).to_bits());
        }
    }
}

#[inline(always)]
pub(super) fn dose_at(herd: &Herd, place: usize) -> f32 {
    f32::from_bits(herd.word(place, Field::Dose))
}

/// Gives an animal the dose that its meal held.
#[inline(always)]
pub(super) fn take_in(herd: &mut Herd, place: usize, dose: f32) {
    herd.set_word(place, Field::Dose, (dose_at(herd, place) + dose).min(MOST_DOSE).to_bits());
}
