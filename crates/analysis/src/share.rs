//! How often something happened, and how sure we are of that.

/// The normal distribution's 97.5th percentile.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// So many `hits` in so many `trials`, of which there is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub hits: u64,
    pub trials: u64,
}

impl Share {
    pub fn value(self) -> f64 {
        self.hits as f64 / self.trials as f64
    }

    /// Wilson's 95% score interval, which stays honest at shares of 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        let (hits, trials) = (self.hits as f64, self.trials as f64);
        let (centre, reach) = (hits + Z * Z / 2.0, Z * (hits * (1.0 - self.value()) + Z * Z / 4.0).sqrt());
        let [low, high] = [centre - reach, centre + reach].map(|end| end / (trials + Z * Z));
        [if self.hits == 0 { 0.0 } else { low }, if self.hits == self.trials { 1.0 } else { high }]
    }
}
