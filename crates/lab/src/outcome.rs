//! Who is alive at the end of a run.

use super::Plan;
use chart::Tone;
use engine::Presence;
use engine::words::capitalised;

engine::choice! {
    /// Who is alive at the last step.
    pub enum Outcome {
        Coexist = "coexist",
        PreyOnly = "prey_only",
        PredatorsOnly = "predators_only",
        /// Some are, in a world that is more than one prey and one predator.
        Partial = "partial",
        Extinct = "extinct",
    }
}

impl Plan {
    /// The ways in which a run of this world can end.
    pub fn outcomes(&self) -> &'static [Outcome] {
        match self.sole_pair() {
            Some(_) => &[Outcome::Coexist, Outcome::PreyOnly, Outcome::PredatorsOnly, Outcome::Extinct],
            None => &[Outcome::Coexist, Outcome::Partial, Outcome::Extinct],
        }
    }

    /// How a run ended, by what became of each column. In a larger world, only those that were ever there can be lost.
    pub(super) fn outcome(&self, presence: &dyn Fn(usize) -> Presence) -> Outcome {
        let mut populations = self.columns().living().map(|(column, _)| presence(column));
        match self.sole_pair().map(|pair| pair.map(|column| presence(column) == Presence::Alive)) {
            _ if populations.clone().all(|own| own != Presence::Alive) => Outcome::Extinct,
            Some([_, false]) => Outcome::PreyOnly,
            Some([false, _]) => Outcome::PredatorsOnly,
            _ if populations.any(|own| own == Presence::Lost) => Outcome::Partial,
            _ => Outcome::Coexist,
        }
    }

    /// An outcome's name and tone on a chart.
    pub fn look_of(&self, outcome: Outcome) -> (String, Tone) {
        let columns = self.columns();
        let only = |column: usize| {
            (format!("{} only", capitalised(&columns.list[column].name)), Tone::of(columns, column))
        };
        let all = if self.sole_pair().is_some() { "Both" } else { "All" };
        match (outcome, self.sole_pair()) {
            (Outcome::Coexist, _) => (format!("{all} survive"), Tone::All),
            (Outcome::Extinct, _) => (format!("{all} die out"), Tone::None),
            (Outcome::PreyOnly, Some([prey, _])) => only(prey),
            (Outcome::PredatorsOnly, Some([_, predators])) => only(predators),
            _ => ("Some die out".to_owned(), Tone::Population(1, engine::predation::PREDATOR)),
        }
    }
}
