//! How many there are in all, from a sample.

use crate::Moments;
use crate::fitting::student;
use crate::share::Z;

/// A number with its 95% interval, whose upper end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// None from a single quadrat.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// From the counts in some quadrats, of which so many would cover the world.
    ///
    /// The interval holds each total that the counts would not contradict, if their variance is in proportion to
    /// their mean. Unlike mean ± error, it stays honest where most quadrats are empty.
    pub fn of_quadrats(counts: Moments, to_cover: f64) -> Option<Self> {
        let (mean, quadrats) = (counts.mean()?, counts.count() as f64);
        let interval = counts.deviation().map(|deviation| {
            let (clumping, found) =
                (if mean > 0.0 { deviation * deviation / mean } else { 1.0 }, mean * quadrats);
            let doubt = student(counts.count() as usize - 1).powi(2) * clumping;
            let reach = (doubt * found + doubt * doubt / 4.0).sqrt();
            [-reach, reach].map(|side| (found + doubt / 2.0 + side).max(0.0) / quadrats * to_cover)
        });
        Some(Self { value: mean * to_cover, interval })
    }
}

/// A second catch, after some were marked and let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recapture {
    /// How many had been marked before it.
    pub released: u64,
    pub caught: u64,
    /// How many of those had a mark.
    pub marked: u64,
}

impl Recapture {
    /// The estimate that schools teach. It runs high, and there is none until a mark is found again.
    pub fn lincoln(self) -> Option<f64> {
        (self.marked > 0).then(|| self.released as f64 * self.caught as f64 / self.marked as f64)
    }

    /// Chapman's estimate, with each number for which the marks found are within 1.96 deviations of those expected.
    pub fn chapman(self) -> Estimate {
        let [released, caught, marked] = [self.released, self.caught, self.marked].map(|own| own as f64);
        let fits = |all: f64| {
            let share = (released / all).min(1.0);
            let variance = caught * share * (1.0 - share) * (all - caught) / (all - 1.0).max(1.0);
            (marked - caught * share).powi(2) <= Z * Z * variance
        };
        // From a number that fits towards one that does not.
        let edge = |within: f64, beyond: f64| {
            let halve = |(within, beyond): (f64, f64), _| {
                let middle = (within * beyond).sqrt();
                if fits(middle) { (middle, beyond) } else { (within, middle) }
            };
            (0..60).fold((within, beyond), halve).0
        };
        let (seen, endless) = ((released + caught - marked).max(caught).max(1.0), 1e18);
        let likeliest = self.lincoln().unwrap_or(endless).max(seen);
        let high = if self.marked > 0 { edge(likeliest, endless) } else { f64::INFINITY };
        let value = (released + 1.0) * (caught + 1.0) / (marked + 1.0) - 1.0;
        Estimate { value, interval: Some([edge(likeliest, seen).min(value), high.max(value)]) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quadrats_are_scaled_up_and_empty_ones_still_leave_room_for_some() {
        let of = |counts: &[f64]| Estimate::of_quadrats(counts.iter().copied().collect(), 100.0);
        assert_eq!(of(&[]), None);
        assert_eq!(of(&[3.0]), Some(Estimate { value: 300.0, interval: None }));
        assert_eq!(of(&[9.0, 9.0, 9.0]), Some(Estimate { value: 900.0, interval: Some([900.0; 2]) }));
        // None found among ten, and t² is 5.12.
        assert_eq!(of(&[0.0; 10]).unwrap().interval.map(|ends| ends.map(f64::round)), Some([0.0, 51.0]));
    }

    #[test]
    fn a_recapture_gives_both_textbook_estimates() {
        let usual = Recapture { released: 100, caught: 100, marked: 20 };
        assert_eq!((usual.lincoln(), usual.chapman().value.round()), (Some(500.0), 485.0));
        let [low, high] = usual.chapman().interval.unwrap();
        assert!((350.0..380.0).contains(&low) && (700.0..750.0).contains(&high), "{low} to {high}");
        let none = Recapture { marked: 0, ..usual };
        assert_eq!((none.lincoln(), none.chapman().interval.unwrap()[1]), (None, f64::INFINITY));
        let all = Recapture { marked: 100, ..usual }.chapman();
        assert_eq!((all.value, all.interval.unwrap().map(f64::floor)), (100.0, [100.0, 100.0]));
    }
}
