//! Following two populations through time.

use super::Pair;

/// The populations `time` after `now`, by one step of the classic fourth-order method.
#[inline]
pub fn advance(now: Pair, time: f64, change: impl Fn(Pair) -> Pair) -> Pair {
    let ahead = |slope: Pair, share: f64| [0, 1].map(|species| now[species] + share * time * slope[species]);
    let first = change(now);
    let second = change(ahead(first, 0.5));
    let third = change(ahead(second, 0.5));
    let fourth = change(ahead(third, 1.0));
    ahead([0, 1].map(|i| first[i] + 2.0 * (second[i] + third[i]) + fourth[i]), 1.0 / 6.0)
}
