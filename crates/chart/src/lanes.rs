//! Small graphs stacked on one time axis, so that lines of very different size can all be read in real counts.

use super::{Anchor, Axis, Drawing, Frame, Ink, Lettering, Pen, Tone, numeral, round_up};

/// A line that peaks at under one part in so many of the highest would lie flat beside it.
const LIES_FLAT: f64 = 5.0;
/// A lane is at least so many times the height of a text.
const LEAST_HEIGHT: f32 = 2.3;
/// From this height on, its lines are named above it.
const HEIGHT_FOR_NAMES: f32 = 5.0;
const MOST_LANES: usize = 5;
const TOP_LEADS: [f64; 8] = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];

/// Whether lines with these peaks are better stacked than on one scale.
pub fn differ_in_size(peaks: impl Iterator<Item = f64> + Clone) -> bool {
    let highest = peaks.clone().fold(0.0, f64::max);
    peaks.into_iter().any(|peak| peak > 0.0 && peak * LIES_FLAT < highest)
}

/// Some lines on one scale, from 0 to `top`.
#[derive(Clone, Debug)]
struct Lane {
    /// Whatever numbers the caller knows them by.
    lines: Vec<usize>,
    top: f64,
}

/// From the bottom up. Lane `n` reaches from `n` on the upright axis to a little under `n + 1`.
#[derive(Clone, Debug)]
pub struct Lanes {
    lanes: Vec<Lane>,
    /// The share of a lane's height that its scale takes.
    filled: f64,
    has_names: bool,
}

impl Lanes {
    /// Each of the `families` is some lines that belong together, with their peak. Each gets a lane if that fits
    /// a plot of this `height` with text of this `size`, and otherwise those of a like size share one.
    pub fn new(mut families: Vec<(Vec<usize>, f64)>, height: f32, size: f32) -> Self {
        let most = ((height / (LEAST_HEIGHT * size)) as usize).clamp(1, MOST_LANES);
        if families.len() > most {
            families.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        while families.len() > most {
            let gap = |upper: &usize| families[upper - 1].1.max(1.0) / families[*upper].1.max(1.0);
            let Some(nearest) = (1..families.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))) else { break };
            let (lines, _) = families.remove(nearest);
            families[nearest - 1].0.extend(lines);
        }
        let each = height / families.len().max(1) as f32;
        let has_names = each >= HEIGHT_FOR_NAMES * size;
        let lane = |(lines, peak): (Vec<usize>, f64)| Lane {
            lines,
            top: round_up(if peak > 0.0 { peak } else { 1.0 }, &TOP_LEADS),
        };
        let gap = size * if has_names { 1.9 } else { 0.55 };
        Self {
            lanes: families.into_iter().map(lane).collect(),
            filled: f64::from(1.0 - gap / each).max(0.5),
            has_names,
        }
    }

    /// Where on [`Lanes::axis`] a count of one line is. Nothing, if it is beyond its lane.
    pub fn height(&self, line: usize, count: f64) -> Option<f64> {
        let (place, lane) = self.lanes.iter().enumerate().find(|(_, lane)| lane.lines.contains(&line))?;
        (0.0..=lane.top).contains(&count).then(|| place as f64 + self.filled * count / lane.top)
    }

    /// Each lane's top is marked, and its 0 where there is room.
    pub fn axis(&self, title: &str) -> Axis {
        let ticks = self.lanes.iter().enumerate().flat_map(|(place, lane)| {
            let zero = (self.has_names || place == 0).then(|| (place as f64, "0".to_owned()));
            zero.into_iter().chain([(place as f64 + self.filled, numeral(lane.top))])
        });
        let high = self.lanes.len().max(1) as f64 - if self.has_names { 0.0 } else { 1.0 - self.filled };
        Axis { title: title.to_owned(), low: 0.0, high, ticks: ticks.collect() }
    }

    /// Draws each lane's floor, and above it the name of each line that `named` gives one.
    pub fn draw(
        &self,
        drawing: &mut Drawing,
        frame: &Frame,
        ink: &Ink,
        named: impl Fn(usize) -> Option<(String, Tone)>,
    ) {
        // The key says all about a lane that is alone.
        let has_names = self.has_names && self.lanes.len() > 1;
        for (place, lane) in self.lanes.iter().enumerate() {
            let floor = [frame.x.low, frame.x.high].map(|x| frame.at(x, place as f64));
            drawing.line(floor, Pen::solid(ink.faded(ink.text, 0.45), 1.0));
            let [left, y] = frame.at(frame.x.low, place as f64 + self.filled);
            let mut x = left + 6.0;
            for (name, tone) in lane.lines.iter().filter_map(|&line| named(line)).filter(|_| has_names) {
                let lettering = Lettering { colour: ink.colour(tone), ..ink.small(Anchor::Start) }.bold();
                let end = x + lettering.width_of(&name);
                if end < frame.plot.right {
                    drawing.text([x, y - 0.65 * ink.size], name, lettering);
                    x = end + ink.size;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lanes(height: f32) -> Lanes {
        Lanes::new(
            vec![(vec![0], 9000.0), (vec![1, 4], 37.0), (vec![2], 700.0), (vec![3], 28.0)],
            height,
            12.0,
        )
    }

    #[test]
    fn each_family_has_its_own_scale_in_real_counts() {
        let lanes = lanes(400.0);
        let labels: Vec<_> = lanes.axis("").ticks.into_iter().map(|(_, label)| label).collect();
        assert_eq!(labels, ["0", "10,000", "0", "40", "0", "800", "0", "30"]);
        assert_eq!(
            [lanes.height(1, 0.0), lanes.height(4, 40.0), lanes.height(1, 41.0)],
            [Some(1.0), Some(1.0 + lanes.filled), None]
        );
    }

    #[test]
    fn where_there_is_little_room_those_of_a_like_size_share_a_lane() {
        let shared = |height| Vec::from_iter(lanes(height).lanes.into_iter().map(|lane| lane.lines));
        assert_eq!(shared(90.0), [vec![0], vec![2], vec![1, 4, 3]]);
        assert_eq!(shared(10.0), [vec![0, 2, 1, 4, 3]]);
        assert!(
            differ_in_size([900.0, 100.0].into_iter()) && !differ_in_size([400.0, 100.0, 0.0].into_iter())
        );
    }
}
