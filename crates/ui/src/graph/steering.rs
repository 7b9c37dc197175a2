//! What the keys do while Tab has reached the graph.

use crate::{keys, widgets};
use egui::{Response, Vec2};
use engine::run::Step;
use std::ops::RangeInclusive;

/// The read-out crosses the graph in about so many key presses.
const STRIDES: f64 = 100.0;
/// How far a key moves or resizes the card, in points.
const NUDGE: f32 = 24.0;

/// This frame's arrow key, by its meaning.
#[derive(Default)]
pub struct Steering {
    /// -1 for earlier steps, and 1 for later ones.
    along: f64,
    /// -1 for fewer steps on show, and 1 for more.
    pub widening: f64,
    pub nudge: Vec2,
    pub growth: Vec2,
}

impl Steering {
    /// Takes the arrows, if the `plot` has the focus.
    pub fn of(plot: &Response) -> Self {
        if !plot.has_focus() {
            return Self::default();
        }
        widgets::hold_arrows(&plot.ctx, plot.id);
        let way = plot.ctx.input(keys::arrow).unwrap_or_default();
        let held = plot.ctx.input(|input| input.modifiers);
        if held.command {
            Self { growth: way * NUDGE, ..Self::default() }
        } else if held.shift {
            Self { nudge: way * NUDGE, ..Self::default() }
        } else {
            Self { along: way.x.into(), widening: way.y.into(), ..Self::default() }
        }
    }

    /// Where the read-out goes from `step`. It stays among the `steps` on show, and stops at `end`.
    pub fn moved(&self, step: Step, steps: &RangeInclusive<f64>, end: Step) -> Step {
        let stride = ((steps.end() - steps.start()) / STRIDES).round().max(1.0);
        Step((step.0 as f64 + self.along * stride).clamp(steps.start().ceil(), *steps.end()) as u64).min(end)
    }
}
