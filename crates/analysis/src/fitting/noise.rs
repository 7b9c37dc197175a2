//! How noisy each count of a series is, judged from how the misses vary with the size of the population.

use super::Errors;

/// Counts are taken to be at least this noisy, as a variance of the misses. Otherwise a perfect fit would seem to fix
/// even a parameter that makes no difference.
pub(super) const LEAST_NOISE: f64 = 1e-8;
/// Uneven noise must beat even noise by this much deviance: the 95% point of χ² with one degree of freedom.
const CONVINCING: f64 = 3.84;
const ROUNDS: usize = 5;

/// What one count tells of the noise.
pub(super) struct Evidence {
    /// The miss, squared.
    pub squared: f64,
    /// The curve there, as a share of the highest count.
    pub size: f64,
    /// The share of the count's own noise that the curve does not follow.
    pub unfollowed: f64,
    /// The variance of the curve there, which adds to the miss however exact the count is.
    pub wobble: f64,
}

/// The variance of each count. In plain counts it is even, or grows as the population does or as its square does.
pub(super) fn variances(counts: &[Evidence], errors: Errors) -> Vec<f64> {
    let sum = |of: &dyn Fn(&Evidence) -> f64| counts.iter().map(of).sum::<f64>();
    let law = |power: u8| {
        let shape = move |count: &Evidence| {
            let size = count.size.clamp(1e-3, 10.0);
            let factor = if errors == Errors::Plain { size } else { 1.0 / size };
            [1.0, factor, factor * factor][usize::from(power)]
        };
        let own = |count: &Evidence, scale: f64| scale * shape(count) * count.unfollowed * count.unfollowed;
        let expected = |count: &Evidence, scale: f64| own(count, scale) + count.wobble + LEAST_NOISE;
        let mut scale =
            (sum(&|count| count.squared) / sum(&|count| shape(count) * count.unfollowed)).max(LEAST_NOISE);
        // That is the usual estimate for even noise. Otherwise the noisiest counts rule it, so it is reweighed.
        for _ in 0..if power == 0 { 0 } else { ROUNDS } {
            let weight = |count: &Evidence| own(count, scale) / expected(count, scale);
            let excess = sum(&|count| weight(count) * count.squared / expected(count, scale)) / sum(&weight);
            scale = (scale * excess).max(LEAST_NOISE);
        }
        let deviance =
            sum(&|count| libm::log(expected(count, scale)) + count.squared / expected(count, scale));
        (deviance + if power == 0 { 0.0 } else { CONVINCING }, move |count: &Evidence| scale * shape(count))
    };
    let (_, variance) =
        [1, 2].map(law).into_iter().fold(law(0), |best, next| if next.0 < best.0 { next } else { best });
    counts.iter().map(variance).collect()
}
