//! What a sweep's chart shows of each combination.

use super::finding::{FITTED, Finding};
use super::summary::MOST_WITH_SINGLE_RUNS;
use super::{Outcome, Plan, Row};
use chart::Tone;
use engine::Refusal;
use engine::series::ColumnKind;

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
    /// A line over time for each run, of the followed column with this place.
    EachRun(usize),
    /// The mean over the repeats of the formula that the plan is [showing](Plan::showing).
    Formula,
}

impl Measure {
    pub const SURVIVAL: Self = Self::Share(Outcome::Coexist);

    /// Whether a value of `--show` names a figure that only a fit gives.
    pub fn needs_a_fit(text: &str) -> bool {
        let mut words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
        words.any(|word| FITTED.iter().any(|(heading, _)| heading.eq_ignore_ascii_case(word)))
    }

    pub fn is_over_time(self) -> bool {
        matches!(self, Self::OverTime | Self::EachRun(_))
    }

    /// What `--show` calls the view of each run's line of the column with this name.
    pub fn word_for_each_run(column: &str) -> String {
        format!("each_{column}")
    }

    /// Whether a run shows what this is about.
    pub fn is_seen_in(self, row: &Row) -> bool {
        match self {
            Self::Share(outcome) => row.outcome == outcome,
            Self::Figure(place) => row.figures[place].is_some(),
            Self::OverTime | Self::EachRun(_) | Self::Formula => true,
        }
    }
}

impl Plan {
    /// All that can be charted of this sweep.
    pub fn measures(&self) -> Vec<Measure> {
        let can_be_found = |place: &usize| {
            self.columns().pair.is_some()
                || !matches!(self.findings()[*place], Finding::Period | Finding::Lag)
        };
        let figures = (0..self.findings().len()).filter(can_be_found).map(Measure::Figure);
        let others = self.outcomes()[1..].iter().copied().map(Measure::Share);
        let singles =
            (0..self.followed().len()).filter(|_| self.combination_count() <= MOST_WITH_SINGLE_RUNS);
        [Measure::SURVIVAL, Measure::OverTime]
            .into_iter()
            .chain(figures)
            .chain(others)
            .chain(singles.map(Measure::EachRun))
            .collect()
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
            Measure::EachRun(place) => Measure::word_for_each_run(self.name_of(self.followed()[place])),
            Measure::Formula => self.shown().map_or("", |formula| formula.text()).to_owned(),
            Measure::Share(outcome) => outcome.to_string(),
            Measure::Figure(place) => self.heading(self.findings()[place]),
        }
    }

    /// Reads a value of `--show`, in any case.
    pub fn measure(&self, text: &str) -> Result<Measure, Refusal> {
        let named: Vec<_> =
            self.measures().into_iter().map(|measure| (self.word_for(measure), measure)).collect();
        let roles: Vec<_> = ["prey", "predators"]
            .into_iter()
            .zip(self.means())
            .filter(|_| self.sole_pair().is_some())
            .collect();
        let all = named.iter().map(|(word, measure)| (word.as_str(), *measure));
        let mut all = all.chain(roles).chain([(Outcome::Coexist.word(), Measure::SURVIVAL)]);
        let wanted = text.trim().to_lowercase();
        // Case tells alleles apart.
        let exact = all.clone().find(|(word, _)| *word == text.trim());
        exact
            .or_else(|| all.find(|(word, _)| word.to_lowercase() == wanted))
            .map(|(_, measure)| measure)
            .ok_or_else(|| {
                if Measure::needs_a_fit(text) {
                    Refusal::new(format!("This sweep has no {wanted}, since it was run without --fit."))
                } else {
                    Refusal::unknown(
                        "column to show",
                        text.trim(),
                        named.iter().map(|(word, _)| word.as_str()),
                    )
                }
            })
    }

    /// Its name on a button or an axis.
    pub fn label(&self, measure: Measure) -> String {
        match measure {
            Measure::SURVIVAL => "Survival".to_owned(),
            Measure::OverTime => "Over time".to_owned(),
            Measure::EachRun(place) => format!("Each run: {}", self.words_for(self.followed()[place])),
            Measure::Formula => self.word_for(measure),
            Measure::Share(outcome) => self.look_of(outcome).0,
            Measure::Figure(place) => match self.findings()[place] {
                Finding::Count(column) | Finding::Trait(column) => {
                    format!("Final {}", self.words_for(column))
                }
                Finding::Mean(column) => format!("Mean {}", self.words_for(column)),
                Finding::Peak(column) => format!("Peak {}", self.words_for(column)),
                Finding::Harvest(column) => format!("Harvest of {}", self.name_of(self.owner_of(column))),
                Finding::Formula(place) => self.request().formulas[place].name.clone(),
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
            (Measure::EachRun(place), _) => {
                return format!("The {} in each run", self.words_for(self.followed()[place]));
            }
            (Measure::Formula, _) => return self.word_for(measure),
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
        let is_a_share = |column: usize| self.columns().list[column].kind == ColumnKind::Share;
        match finding {
            Finding::Count(column) => format!("The final number of {}", self.words_for(column)),
            Finding::Mean(column) if is_a_share(column) => format!("The mean {}", self.words_for(column)),
            Finding::Mean(column) => format!("The mean number of {}", self.words_for(column)),
            Finding::Peak(column) => format!("The greatest number of {}", self.words_for(column)),
            Finding::Trait(column) if is_a_share(column) => format!("The final {}", self.words_for(column)),
            Finding::Harvest(column) => {
                format!("The catch of {} a step", self.name_of(self.owner_of(column)))
            }
            Finding::Trait(column) => format!("The final mean {}", self.words_for(column)),
            Finding::Formula(place) => self.request().formulas[place].to_string(),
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
                    | Finding::Peak(column)
                    | Finding::Harvest(column)
                    | Finding::Trait(column),
                ),
            ) => Tone::of(self.columns(), self.owner_of(column)),
            _ => Tone::All,
        }
    }

    /// "speed of sheep" for `sheep_speed`, and "sick sheep" for `sheep_sick`.
    fn words_for(&self, column: usize) -> String {
        let (own, owner) = (&self.columns().list[column], self.name_of(self.owner_of(column)));
        match (own.kind, own.name.strip_prefix(owner).and_then(|rest| rest.strip_prefix('_'))) {
            (ColumnKind::Mean | ColumnKind::Dose, Some(ending)) => format!("{ending} of {owner}"),
            (ColumnKind::Share, Some(allele)) => format!("share of {allele} in {owner}"),
            (ColumnKind::Part, Some(part)) => format!("{part} {owner}"),
            _ => own.label().to_owned(),
        }
    }
}
