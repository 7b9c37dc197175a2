//! The period of the populations' cycle and the predators' lag, when there is a cycle at all.
//!
//! Populations remember their past, so even aimless ones rise and fall in slow waves. A peak in the
//! spectrum therefore counts only if it stands out from red noise (a first-order autoregression)
//! fitted to the rest, by more than the highest of so many frequencies would by chance.

use super::Pair;
use super::spectrum::{self, Bin};
use std::f64::consts::TAU;

/// A cycle is looked for in at most this many of a run's latest steps.
pub const LATEST_STEPS: usize = 1 << 15;

/// A cycle must come round this often within the series.
const FEWEST_CYCLES: f64 = 3.0;
const SHORTEST_PERIOD: f64 = 4.0;
const FEWEST_STEPS: usize = 32;
/// The chance, by the theory for long series, that noise passes for a cycle.
const FALSE_ALARMS: f64 = 0.001;
/// How far the species with the weaker rhythm must still stand out from its noise.
const WEAKER_STANDS_OUT: f64 = 2.0;
/// The least share of each species' variance that a cycle accounts for. Animals born together breed
/// together, and the ripple of that is very regular, but slight in the other species.
const LEAST_SHARE: f64 = 0.1;
/// A real cycle wavers, so frequencies within this share of its peak belong to it.
const WAVER: f64 = 0.25;

/// A rhythm that both species share, in steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    pub period: f64,
    /// How long after the prey the predators peak; negative if they lead. At most half a period.
    pub lag: f64,
}

impl Cycle {
    /// The significant cycle in consecutive steps, if there is one.
    pub fn find(series: &[Pair]) -> Option<Self> {
        // The boom and crash with which a world starts can drown the rhythm that it settles into.
        Self::throughout(series).or_else(|| Self::throughout(&series[series.len() / 2..]))
    }

    fn throughout(series: &[Pair]) -> Option<Self> {
        let varies = |species: usize| series.iter().any(|pair| pair[species] != series[0][species]);
        if series.len() < FEWEST_STEPS || !varies(0) || !varies(1) {
            return None;
        }
        let spectrum = Spectrum { bins: spectrum::of(series), resolution: TAU / series.len() as f64 };
        let peak = spectrum.strongest_peak()?;
        let [prey, predators] = [0, 1].map(|species| spectrum.prominence(peak, species));
        // Both species are tried, at as many independent frequencies as half the steps.
        let needed = libm::log(series.len() as f64 / FALSE_ALARMS);
        let is_significant = prey.max(predators) > needed && prey.min(predators) > WEAKER_STANDS_OUT;
        (is_significant && spectrum.matters_to_both(peak)).then(|| spectrum.measure(peak))
    }
}

/// The frequencies of a pair of series, from the slowest up.
struct Spectrum {
    bins: Vec<Bin>,
    /// The gap between independent frequencies.
    resolution: f64,
}

impl Spectrum {
    fn between(&self, low: f64, high: f64) -> &[Bin] {
        let index = |frequency| self.bins.partition_point(|bin| bin.frequency < frequency);
        &self.bins[index(low)..index(high)]
    }

    /// The frequency that both species share most, unless it is only the flank of a slower swell.
    fn strongest_peak(&self) -> Option<Bin> {
        let candidates = self.between((FEWEST_CYCLES - 0.5) * self.resolution, TAU / SHORTEST_PERIOD);
        let peaks =
            candidates.windows(3).filter(|near| near[1].shared() >= near[0].shared().max(near[2].shared()));
        let peak = peaks.map(|near| near[1]).max_by(|a, b| a.shared().total_cmp(&b.shared()))?;
        let slower = self.between(0.3 * peak.frequency, 0.7 * peak.frequency);
        let stands_alone =
            3.0 * slower.iter().map(Bin::shared).sum::<f64>() < peak.shared() * slower.len() as f64;
        (stands_alone && peak.frequency >= FEWEST_CYCLES * self.resolution).then_some(peak)
    }

    /// A species' power at `peak`, as a multiple of what red noise fitted to the rest has there.
    fn prominence(&self, peak: Bin, species: usize) -> f64 {
        let rest = || self.bins.iter().filter(|bin| (bin.frequency - peak.frequency).abs() > self.resolution);
        let power: f64 = rest().map(|bin| bin.power[species]).sum();
        let memory = rest().map(|bin| bin.power[species] * bin.cosine).sum::<f64>() / power;
        let whitened = |bin: &Bin| bin.power[species] * (1.0 - 2.0 * memory * bin.cosine + memory * memory);
        whitened(&peak) * rest().count() as f64 / rest().map(whitened).sum::<f64>()
    }

    fn around(&self, peak: Bin) -> &[Bin] {
        let reach = (WAVER * peak.frequency).max(self.resolution);
        self.between(peak.frequency - reach, peak.frequency + reach)
    }

    fn matters_to_both(&self, peak: Bin) -> bool {
        let power = |bins: &[Bin], species: usize| bins.iter().map(|bin| bin.power[species]).sum::<f64>();
        (0..2).all(|species| power(self.around(peak), species) >= LEAST_SHARE * power(&self.bins, species))
    }

    /// Averages frequency and phase around `peak`, each bin by its strength.
    fn measure(&self, peak: Bin) -> Cycle {
        let band = self.around(peak);
        let weighted = |of: fn(&Bin) -> f64| band.iter().map(|bin| bin.shared() * of(bin)).sum::<f64>();
        let frequency = weighted(|bin| bin.shared() * bin.frequency) / weighted(Bin::shared);
        let phase = libm::atan2(weighted(|bin| bin.cross[1]), weighted(|bin| bin.cross[0]));
        Cycle { period: TAU / frequency, lag: phase / frequency }
    }
}

impl Bin {
    /// The geometric mean of both species' power, which favours neither for being numerous.
    fn shared(&self) -> f64 {
        (self.power[0] * self.power[1]).sqrt()
    }
}
