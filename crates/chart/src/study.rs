//! What some steps of a run show: the means, the cycle and the fitted curve.

use super::Tone;
use analysis::{Cycle, Fit, LATEST_STEPS, Pair, mean, significant};
use engine::number::rounded;
use engine::run::Step;
use engine::series::{Series, figure};
use engine::words::grouped;
use std::ops::RangeInclusive;

/// More loops than this would only be a tangle.
const CYCLES_TRAILED: f64 = 6.0;
/// The share of a cycle over which the trail is averaged.
const SMOOTHED: f64 = 0.1;
/// A line is drawn through no more points than this.
pub(super) const MOST_POINTS: usize = 900;

/// What some steps of a run show.
#[derive(Clone, Debug)]
pub struct Study {
    /// The names of the prey and the predators.
    pub species: [String; 2],
    pub(super) tones: [Tone; 2],
    /// The steps that it covers.
    pub steps: RangeInclusive<Step>,
    pub means: Pair,
    pub cycle: Option<Cycle>,
    pub fit: Option<Fit>,
    pub(super) counts: Vec<Pair>,
    /// How many of the counts come up to the last step at which both species lived.
    pub(super) together: usize,
}

impl Study {
    /// Studies the latest of these `steps`. The error says why there is nothing to study.
    pub fn of(series: &Series, steps: RangeInclusive<Step>) -> Result<Self, &'static str> {
        let (last, columns) = (*steps.end(), series.columns());
        let pair =
            columns.pair.ok_or("A cycle takes a prey and a predator, and this world has no such pair.")?;
        let first = Step(last.0.saturating_sub(LATEST_STEPS as u64 - 1))
            .max(*steps.start())
            .max(series.first_exact());
        let counts: Vec<Pair> =
            series.rows(first..=last).map(|(_, row)| pair.map(|column| figure(row, column).into())).collect();
        let together = counts.iter().rposition(|pair| !pair.contains(&0.0)).map_or(0, |index| index + 1);
        let cycle = Cycle::find(&counts[..together]);
        let fit = cycle.and_then(|cycle| Fit::of(&counts[..together], cycle));
        let means = mean(&counts);
        if counts.is_empty() {
            return Err("The counts of steps this early are no longer kept.");
        }
        let (species, tones) = (
            pair.map(|column| columns.list[column].name.clone()),
            pair.map(|column| Tone::of(columns, column)),
        );
        Ok(Self { species, tones, steps: first..=last, means, cycle, fit, counts, together })
    }

    /// "steps 0 to 1,500".
    pub fn span(&self) -> String {
        format!("steps {} to {}", grouped(self.steps.start().0), grouped(self.steps.end().0))
    }

    /// Whether a species is missing at the last step.
    pub fn has_lost_a_species(&self) -> bool {
        self.together < self.counts.len()
    }

    /// The model in words, with the species' initials as its letters.
    pub fn model(&self) -> String {
        let [prey, predators] = &self.species;
        let initials =
            [prey, predators].map(|name| name.chars().take(1).flat_map(char::to_uppercase).collect());
        let [x, y]: [String; 2] =
            if initials[0] == initials[1] { ["X", "Y"].map(Into::into) } else { initials };
        format!("In a step, {x} {prey} change by α{x} − β{x}{y}, and {y} {predators} by δ{x}{y} − γ{y}.")
    }

    /// Each rate's letter, its meaning and its value.
    pub fn rates(&self) -> Option<[(&'static str, String, String); 4]> {
        let ([prey, predators], rates) = (&self.species, self.fit.as_ref()?.rates);
        let rates = [
            ("α", format!("{prey} multiply"), rates.prey_growth),
            ("β", format!("{prey} are eaten"), rates.predation),
            ("γ", format!("{predators} die off"), rates.predator_death),
            ("δ", format!("{predators} multiply"), rates.predator_growth),
        ];
        Some(rates.map(|(letter, meaning, rate)| (letter, meaning, rounded(significant(rate, 3), 15))))
    }

    /// The latest counts. Animals born together breed together, and the ripple of that would hide the
    /// loops, so once a cycle is known each count is averaged with those about it.
    pub(super) fn trail(&self) -> Vec<Pair> {
        let trailed = self.cycle.map_or(usize::MAX, |cycle| (CYCLES_TRAILED * cycle.period) as usize);
        // A world that has come to rest would otherwise fade its whole story away.
        let moving = self.counts.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(1, |index| index + 2);
        let counts = &self.counts[self.together.min(moving).saturating_sub(trailed)..moving];
        let reach = self.cycle.map_or(0, |cycle| (SMOOTHED * cycle.period / 2.0) as usize);
        let smooth = |index: usize| {
            let reach = reach.min(index).min(counts.len() - 1 - index);
            mean(&counts[index - reach..=index + reach])
        };
        (0..counts.len()).rev().step_by(counts.len().div_ceil(MOST_POINTS)).rev().map(smooth).collect()
    }
}
