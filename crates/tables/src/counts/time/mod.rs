//! The time of a table: which columns hold it, and what number each of its cells stands for.
//!
//! A cell is read by itself as a [`Stamp`], as far as it can be. What only the whole column can tell, such as
//! whether the day or the month comes first, is settled in [`mod@line`].

mod digits;
mod heading;
pub(super) mod line;
pub(super) mod parts;
mod stamp;
mod unit;

pub(super) use heading::{Role, TimeHeading, unit_of};
pub use stamp::DateOrder;
pub(super) use stamp::{Day, Stamp, month_named};
pub use unit::Unit;

#[cfg(test)]
mod tests;
