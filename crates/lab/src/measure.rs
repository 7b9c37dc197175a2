//! What a sweep's chart shows of each combination.

use super::{Plan, Summary};
use analysis::Moments;
use engine::Refusal;
use engine::settings::Kind;

/// One figure of a combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Survival,
    /// Of the population in this column.
    Mean(usize),
    Period,
    Lag,
}

impl Plan {
    /// All that can be charted of this world.
    pub fn measures(&self) -> Vec<Measure> {
        let means = self.columns().populations().map(|(column, _)| Measure::Mean(column));
        let of_cycle = self.columns().pair.iter().flat_map(|_| [Measure::Period, Measure::Lag]);
        [Measure::Survival].into_iter().chain(means).chain(of_cycle).collect()
    }

    /// What `--show` calls a measure.
    pub fn word_for(&self, measure: Measure) -> &str {
        match (measure, self.sole_pair()) {
            (Measure::Survival, _) => "survival",
            (Measure::Mean(column), Some([prey, _])) => {
                if column == prey {
                    "prey"
                } else {
                    "predators"
                }
            }
            (Measure::Mean(column), None) => &self.columns().list[column].name,
            (Measure::Period, _) => "period",
            (Measure::Lag, _) => "lag",
        }
    }

    /// Reads a value of `--show`: a measure's word, or the name of a population.
    pub fn measure(&self, text: &str) -> Result<Measure, Refusal> {
        let measures = self.measures();
        let words: Vec<&str> = measures.iter().map(|&measure| self.word_for(measure)).collect();
        let named = self.columns().populations().find(|(_, column)| column.name == text.trim());
        let chosen = Kind::choose("--show", text, &words).map(|index| measures[index]);
        chosen.or_else(|refusal| named.map(|(column, _)| Measure::Mean(column)).ok_or(refusal))
    }

    pub fn label(&self, measure: Measure) -> String {
        match measure {
            Measure::Survival => "Survival".to_owned(),
            Measure::Mean(column) => format!("Mean {}", self.columns().list[column].name),
            Measure::Period => "Period".to_owned(),
            Measure::Lag => "Lag".to_owned(),
        }
    }

    /// What a measure averages; survival is a share instead.
    pub fn moments(&self, measure: Measure, summary: &Summary) -> Option<Moments> {
        let populations = || self.columns().populations();
        let figure = match measure {
            Measure::Survival => return None,
            Measure::Mean(column) => {
                populations().count() + populations().position(|(own, _)| own == column)?
            }
            Measure::Period => self.period_figure(),
            Measure::Lag => self.period_figure() + 1,
        };
        Some(summary.figure(figure))
    }
}
