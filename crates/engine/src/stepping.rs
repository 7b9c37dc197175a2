//! Making a world and stepping it, with its settings on their curves.

use crate::moment::Step;
use crate::settings::{Declared, Settings};
use crate::{Refusal, Seed, World};

pub(crate) fn begin<W: World>(settings: &W::Settings, seed: Seed) -> Result<W, Refusal> {
    let values = settings.due_at(0);
    if values.is_empty() {
        return W::new(settings, seed);
    }
    let mut settings = settings.clone();
    values.into_iter().for_each(|(key, value)| settings.store(&key, value));
    W::new(&settings, seed)
}

/// Takes the step that leads to `next`.
#[inline]
pub fn step_to<W: World>(world: &mut W, next: Step) {
    if world.settings().has_curves() {
        let values = world.settings().due_at(next.0);
        if !values.is_empty() {
            world.follow_curves(values);
        }
    }
    world.step();
}
