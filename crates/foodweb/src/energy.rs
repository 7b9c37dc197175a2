//! Paying a small cost out of a large store of energy, or adding a small meal to it.
//!
//! Energy has 24 bits, so plain arithmetic would round 0.01 away from a million in every step. Such a change is
//! rounded the other way just often enough to count in full.

/// Up to so many times a change, plain rounding misses it by less than one part in 256.
pub(crate) const COARSE: f32 = 65_536.0;

/// The `energy` after a `change`, for an animal of this age. `salt` sets animals apart, and meals from costs.
#[cold]
pub(crate) fn changed(energy: f32, change: f32, age: u32, salt: u32) -> f32 {
    let exact = f64::from(energy) + f64::from(change);
    let near = exact as f32;
    let far = if f64::from(near) < exact { near.next_up() } else { near.next_down() };
    // Multiples of the golden ratio fill the unit evenly, so the errors cancel within a few steps.
    let phase = f64::from(age.wrapping_mul(0x9e37_79b9).wrapping_add(salt)) / (1_u64 << 32) as f64;
    if phase < (exact - f64::from(near)) / (f64::from(far) - f64::from(near)) { far } else { near }
}
