//! Fitting growth, predation and competition to real counts, whose times may be uneven, repeated or missing.
//!
//! [`fit`] finds the best curve, a [`Comparison`] judges one that is moved by hand, and [`Rhythm`] measures a
//! cycle. Times and counts keep their own units throughout.

mod comparison;
mod counts;
mod curve;
mod example;
mod fitted;
mod hump;
mod intervals;
mod model;
mod noise;
mod notes;
mod orbits;
mod periodogram;
mod rhythm;
mod search;
mod sliders;
mod starts;
#[cfg(test)]
mod tests;

pub use comparison::Comparison;
pub use counts::{Counts, Point};
pub use example::{Example, HARE_AND_LYNX};
pub use fitted::{Estimate, Fitted, Roles, fit};
pub(crate) use intervals::student;
pub use model::{Errors, Model, Parameter};
pub use notes::{Note, Topic};
pub use rhythm::Rhythm;
pub use sliders::Slider;
