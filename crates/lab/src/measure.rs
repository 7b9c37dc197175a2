//! What a sweep's chart shows of each combination.

use super::finding::{FITTED, Finding};
use super::{Outcome, Plan, Row};
use chart::Tone;
use engine::Refusal;

/// What `--show` takes besides the headings of columns.
pub(crate) const WORDS: [&str; 2] = ["survival", "over_time"];

/// One view of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The share of the runs that end so.
    Share(Outcome),
    /// The mean over the repeats of the figure with this place in a row.
    Figure(usize),
    /// The mean over the repeats of each count, step by step.
    OverTime,
}

impl Measure {
    pub const SURVIVAL: Self = Self::Share(Outcome::Coexist);

    /// Whether a value of `--show` names a figure that only a fit gives.
    pub fn needs_a_fit(text: &str) -> bool {
        FITTED.iter().any(|(heading, _)| heading.eq_ignore_ascii_case(text.trim()))
    }

    /// Whether a run shows what this is about.
    pub fn is_seen_in(self, row: &Row) -> bool {
        match self {
            Self::Share(outcome) => row.outcome == outcome,
            Self::Figure(place) => row.figures[place].is_some(),
            Self::OverTime => true,
        }
    }
}

impl Plan {
    /// All that can be charted of this sweep.
    pub fn measures(&self) -> Vec<Measure> {
        let can_be_found = |place: &usize| self.columns().pair.is_some() || *place < self.period_figure();
        let figures = (0..self.findings().len()).filter(can_be_found).map(Measure::Figure);
        let others = self.outcomes()[1..].iter().copied().map(Measure::Share);
        [Measure::SURVIVAL, Measure::OverTime].into_iter().chain(figures).chain(others).collect()
    }

    /// The measures of each population's mean.
    pub fn means(&self) -> impl Iterator<Item = Measure> + use<> {
        (self.population_count()..2 * self.population_count()).map(Measure::Figure)
    }

    /// What `--show` calls a measure.
    pub fn word_for(&self, measure: Measure) -> String {
        match measure {
            Measure::SURVIVAL => WORDS[0].to_owned(),
            Measure::OverTime => WORDS[1].to_owned(),
            Measure::Share(outcome) => outcome.to_string(),
            Measure::Figure(place) => self.heading(self.findings()[place]),
        }
    }

    /// Reads a value of `--show`, in any case.
    pub fn measure(&self, text: &str) -> Result<Measure, Refusal> {
        let named: Vec<_> =
            self.measures().into_iter().map(|measure| (self.word_for(measure), measure)).collect();
        let roles =
            ["prey", "predators"].into_iter().zip(self.means()).filter(|_| self.sole_pair().is_some());
        let all = named.iter().map(|(word, measure)| (word.as_str(), *measure));
        let mut all = all.chain(roles).chain([(Outcome::Coexist.word(), Measure::SURVIVAL)]);
        let wanted = text.trim().to_lowercase();
        all.find(|(word, _)| word.to_lowercase() == wanted).map(|(_, measure)| measure).ok_or_else(|| {
            if Measure::needs_a_fit(text) {
                Refusal::new(format!("This sweep has no {wanted}, since it was run without --fit."))
            } else {
                Refusal::unknown("column to show", text.trim(), named.iter().map(|(word, _)| word.as_str()))
            }
        })
    }

    /// Its name on a button or an axis.
    pub fn label(&self, measure: Measure) -> String {
        match measure {
            Measure::SURVIVAL => "Survival".to_owned(),
            Measure::OverTime => "Over time".to_owned(),
            Measure::Share(outcome) => self.look_of(outcome).0,
            Measure::Figure(place) => match self.findings()[place] {
                Finding::Count(column) => format!("Final {}", self.name_of(column)),
                Finding::Mean(column) => format!("Mean {}", self.name_of(column)),
                Finding::Harvest(column) => format!("Harvest of {}", self.name_of(self.owner_of(column))),
                Finding::Trait(column) => format!("Final {}", self.trait_name(column)),
                Finding::Period => "Period".to_owned(),
                Finding::Lag => "Lag".to_owned(),
                Finding::Fitted(rate) => format!("Fitted {}", FITTED[rate].1),
            },
        }
    }

    /// What a chart of it is about.
    pub fn subject(&self, measure: Measure) -> String {
        self.subject_led_by("How often", measure)
    }

    /// What the colours of a heat map of it stand for.
    pub(crate) fn key_title(&self, measure: Measure) -> String {
        self.subject_led_by("Runs in which", measure)
    }

    /// `lead` goes before the clause that says how runs end, if the measure is a share of them.
    fn subject_led_by(&self, lead: &str, measure: Measure) -> String {
        let names = |pair: [usize; 2]| pair.map(|column| self.name_of(column));
        let finding = match (measure, self.sole_pair().map(names)) {
            (Measure::Figure(place), _) => self.findings()[place],
            (Measure::OverTime, _) => return "The counts over time".to_owned(),
            (Measure::SURVIVAL, Some([prey, predators])) => {
                return format!("{lead} {prey} and {predators} survive");
            }
            (Measure::Share(Outcome::PreyOnly), Some([only, _]))
            | (Measure::Share(Outcome::PredatorsOnly), Some([_, only])) => {
                return format!("{lead} only the {only} survive");
            }
            (Measure::Share(outcome), _) => {
                return format!("{lead} {}", self.look_of(outcome).0.to_lowercase());
            }
        };
        let [prey, predators] = self.columns().pair.map(names).unwrap_or_default();
        match finding {
            Finding::Count(column) => format!("The final number of {}", self.name_of(column)),
            Finding::Mean(column) => format!("The mean number of {}", self.name_of(column)),
            Finding::Harvest(column) => {
                format!("The catch of {} a step", self.name_of(self.owner_of(column)))
            }
            Finding::Trait(column) => format!("The final mean {}", self.trait_name(column)),
            Finding::Period => format!("The period of the cycle of {prey} and {predators}"),
            Finding::Lag => format!("How far the {predators} lag behind the {prey}"),
            Finding::Fitted(rate) => format!("The fitted {}", FITTED[rate].1),
        }
    }

    /// What a measure's figures are, unless it is a share or the counts over time.
    pub(crate) fn finding(&self, measure: Measure) -> Option<Finding> {
        if let Measure::Figure(place) = measure { Some(self.findings()[place]) } else { None }
    }

    pub(crate) fn tone(&self, measure: Measure) -> Tone {
        match (measure, self.finding(measure)) {
            (Measure::Share(outcome), _) => self.look_of(outcome).1,
            (
                _,
                Some(
                    Finding::Count(column)
                    | Finding::Mean(column)
                    | Finding::Harvest(column)
                    | Finding::Trait(column),
                ),
            ) => Tone::of(self.columns(), self.owner_of(column)),
            _ => Tone::All,
        }
    }

    /// "speed of sheep", for `sheep_speed`.
    fn trait_name(&self, column: usize) -> String {
        let (name, owner) = (self.name_of(column), self.name_of(self.owner_of(column)));
        let own = name.strip_prefix(owner).and_then(|rest| rest.strip_prefix('_'));
        own.map_or_else(|| name.to_owned(), |own| format!("{own} of {owner}"))
    }
}
