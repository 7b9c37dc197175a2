//! Statistics on populations: shares, means, estimates from samples, cycles, the Lotka-Volterra fit of a run,
//! [`fitting`] for real counts, and the [`Homing`] that matches a world to their [`Patterns`].
//!
//! Only portable arithmetic is used, so that every machine of a cluster writes the same digits.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod cycle;
mod descent;
mod estimate;
pub mod fitting;
mod homing;
mod lotka_volterra;
mod moments;
mod patterns;
mod runge_kutta;
mod share;
mod spectrum;
#[cfg(test)]
mod tests;

pub use cycle::{Cycle, LATEST_STEPS};
pub use estimate::{Estimate, Recapture};
pub use homing::{Home, Homing, Place};
pub use lotka_volterra::Fit;
pub use moments::Moments;
pub use patterns::{Pattern, Patterns};
pub use share::Share;

/// Prey and predators at one step.
pub type Pair = [f64; 2];

/// The mean of each species over some steps.
pub fn mean(steps: &[Pair]) -> Pair {
    [0, 1].map(|species| steps.iter().map(|pair| pair[species]).sum::<f64>() / steps.len() as f64)
}

/// The number rounded to so many significant `digits`.
pub fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits.saturating_sub(1)).parse().unwrap_or(number)
}
