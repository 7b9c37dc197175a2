//! What must hold of each parser, whatever bytes it is given. `fuzz/` runs these under libFuzzer, and
//! the tests run them on damaged samples.
//!
//! Beyond not panicking, a refusal is one line, and what is accepted is sound and reads back the same.

mod console;
mod diets;
mod formulas;
mod lessons;
mod links;
mod marks;
mod save;
mod sweep;
#[cfg(test)]
mod tests;
mod texts;

pub use console::console;
pub use diets::diets;
pub use formulas::formulas;
pub use lessons::{hand_ins, lessons};
pub use links::links;
pub use marks::{class_lists, marks};
pub use save::saves;
pub use sweep::{ranges, resume};
pub use texts::{counts, maps, names, settings, teams};

use engine::settings::{Settings, Value};
use std::fmt::Display;

/// Calls a generic function for each world.
macro_rules! each_world {
    ($function:ident) => {
        [
            $function::<meadow::Meadow>,
            $function::<ocean::Ocean>,
            $function::<cup::Cup>,
            $function::<foodweb::FoodWeb>,
        ]
    };
}
pub(crate) use each_world;

/// The success, if it is one. A refusal must be a sentence on one line.
fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    let check = |refusal| {
        let sentence = format!("{refusal}");
        assert!(!sentence.is_empty() && !sentence.contains(char::is_control), "{sentence:?}");
    };
    outcome.map_err(check).ok()
}

/// Whether a world with these settings is made and stepped in a moment.
fn is_small<S: Settings + Default>(settings: &S) -> bool {
    let is_extent = |key: &str| {
        ["size", "width", "height", "cats", "snakes"].contains(&key)
            || key.ends_with(".count")
            || key.ends_with(".arrivals")
    };
    !settings
        .changes()
        .into_iter()
        .any(|(key, value)| is_extent(&key) && matches!(value, Value::Whole(65..) | Value::Real(65.0..)))
}
