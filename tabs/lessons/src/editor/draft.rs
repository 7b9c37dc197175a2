//! A lesson as it is typed, which need not make sense yet. It is kept as JSON in the notes of its world.

use engine::Refusal;
use engine::number::{exact, real, whole};
use engine::run::Step;
use lesson::{
    Button, Counts, CountsTable, Fault, Illustration, Key, Page, Question, Script, Sweep, Tolerance, tidied,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A [`Script`] whose numbers are still text.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub title: String,
    pub own_world: bool,
    pub speed: String,
    pub pages: Vec<DraftPage>,
}

/// A [`Page`] as it is typed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DraftPage {
    pub text: String,
    pub offers_all: bool,
    pub show: Vec<String>,
    pub panel: Option<String>,
    pub hides_counts: bool,
    pub hides_estimates: bool,
    pub stop_at: String,
    /// Each a label and a command.
    pub buttons: Vec<[String; 2]>,
    pub sweep: Option<DraftSweep>,
    /// A [`Counts::word`].
    pub counts: Option<String>,
    pub table: Option<CountsTable>,
    /// An [`Illustration::data`].
    pub picture: Option<Arc<str>>,
    pub description: String,
    pub questions: Vec<DraftQuestion>,
}

/// A [`Sweep`] as it is typed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DraftSweep {
    /// Each a key and its values.
    pub vary: Vec<[String; 2]>,
    pub repeats: String,
    pub steps: String,
    pub show: Option<String>,
}

/// How a question is answered.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Free,
    Choice,
    Count,
    Number,
    Word,
    Formula,
}

/// It has the fields of every kind, so that trying another kind loses nothing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DraftQuestion {
    pub id: String,
    pub ask: String,
    pub kind: Kind,
    pub choices: Vec<String>,
    pub right_choice: Option<usize>,
    /// Those that are right besides.
    pub other_right_choices: Vec<usize>,
    pub answer: String,
    /// Words that are right besides.
    pub other_answers: Vec<String>,
    pub points: String,
    pub guide: String,
    pub column: String,
    pub formula: String,
    pub step: String,
    pub within: String,
    /// What a file said of a question with no answer.
    pub is_numeric: bool,
}

impl Draft {
    pub fn of(script: &Script) -> Self {
        let Script { title, own_world, speed, pages } = script.clone();
        Self {
            title,
            own_world,
            speed: text_or_empty(speed),
            pages: pages.into_iter().map(DraftPage::of).collect(),
        }
    }

    pub fn script(&self) -> Result<Script, Fault> {
        let pages = self
            .pages
            .iter()
            .enumerate()
            .map(|(place, page)| page.page().map_err(|fault| fault.on_page(place)));
        let script = Script {
            title: tidied(&self.title),
            own_world: self.own_world,
            speed: given(&self.speed).map(|text| whole("The speed", text, Script::SPEEDS)).transpose()?,
            pages: pages.collect::<Result<_, _>>()?,
        };
        script.check_alone().map(|()| script)
    }

    /// An ID that no question has.
    pub fn fresh_id(&self) -> String {
        let is_free =
            |id: &String| self.pages.iter().flat_map(|page| &page.questions).all(|own| own.id != *id);
        (1..).map(|number: u32| format!("q{number}")).find(is_free).unwrap_or_default()
    }
}

impl DraftPage {
    fn of(
        Page { text, picture, show, panel, hidden, stop_at, buttons, sweep, counts, questions }: Page,
    ) -> Self {
        let parts =
            |text: &String| <[&str; 2]>::from(text.rsplit_once('=').unwrap_or((text, ""))).map(tidied);
        Self {
            text,
            offers_all: show.is_none(),
            show: show.unwrap_or_default(),
            panel,
            hides_counts: hidden.counts,
            hides_estimates: hidden.estimates,
            stop_at: text_or_empty(stop_at),
            buttons: buttons.into_iter().map(|button| [button.label, button.command]).collect(),
            sweep: sweep.map(|Sweep { vary, repeats, steps, show }| DraftSweep {
                vary: vary.iter().map(parts).collect(),
                repeats: repeats.to_string(),
                steps: steps.to_string(),
                show,
            }),
            counts: counts.as_ref().and_then(Counts::word).map(str::to_owned),
            table: if let Some(Counts::Table(table)) = counts { Some(table) } else { None },
            description: picture.as_ref().map(|own| own.description.clone()).unwrap_or_default(),
            picture: picture.map(|own| own.data),
            questions: questions.into_iter().map(DraftQuestion::of).collect(),
        }
    }

    fn page(&self) -> Result<Page, Fault> {
        let sweep = |DraftSweep { vary, repeats, steps, show }: &DraftSweep| {
            Ok::<_, Refusal>(Sweep {
                vary: vary.iter().map(|[key, values]| format!("{key}={}", tidied(values))).collect(),
                repeats: whole("Repeats", repeats, Sweep::REPEATS)?,
                steps: whole("Steps", steps, Sweep::STEPS)?,
                show: show.clone(),
            })
        };
        let question = |(place, own): (_, &DraftQuestion)| {
            own.question().map_err(|refusal| Fault::in_question(place, refusal))
        };
        Ok(Page {
            text: tidied(&self.text),
            show: (!self.offers_all).then(|| self.show.clone()),
            panel: self.panel.clone().filter(|_| !self.offers_all),
            hidden: lesson::Hidden { counts: self.hides_counts, estimates: self.hides_estimates },
            stop_at: given(&self.stop_at).map(|text| step("The step to stop at", text)).transpose()?,
            buttons: self
                .buttons
                .iter()
                .map(|[label, command]| Button { label: tidied(label), command: tidied(command) })
                .collect(),
            sweep: self.sweep.as_ref().map(sweep).transpose()?,
            counts: self.table.clone().map(Counts::Table).or_else(|| Counts::named(self.counts.as_deref()?)),
            picture: self
                .picture
                .clone()
                .map(|data| Illustration { data, description: tidied(&self.description) }),
            questions: self.questions.iter().enumerate().map(question).collect::<Result<_, _>>()?,
        })
    }
}

impl DraftQuestion {
    fn of(question: Question) -> Self {
        let Question { id, ask, choices, key, is_numeric, points, guide } = question.clone();
        let bare =
            Self { id, ask, choices, is_numeric, guide, points: text_or_empty(points), ..Self::default() };
        match key {
            None if bare.choices.is_empty() => bare,
            None => Self { kind: Kind::Choice, ..bare },
            Some(key @ (Key::Text(_) | Key::AnyOf(_))) if bare.choices.is_empty() => {
                let mut words = key.words().iter().cloned();
                Self {
                    kind: Kind::Word,
                    answer: words.next().unwrap_or_default(),
                    other_answers: words.collect(),
                    ..bare
                }
            }
            Some(key @ (Key::Text(_) | Key::AnyOf(_))) => {
                let right = key.words().iter().filter_map(|word| question.accept(word).ok());
                let places = right.filter_map(|right| question.choices.iter().position(|own| *own == right));
                Self { kind: Kind::Choice, ..bare }.with_right_choices(places)
            }
            Some(Key::Value { value, within }) => {
                Self { kind: Kind::Number, answer: exact(value), within: within.to_string(), ..bare }
            }
            Some(Key::Formula { text, step, within }) => {
                let step = step.map(|step| step.to_string()).unwrap_or_default();
                Self { kind: Kind::Formula, formula: text, step, within: within.to_string(), ..bare }
            }
            Some(Key::Count { column, step, within }) => {
                Self { kind: Kind::Count, column, step: step.to_string(), within: within.to_string(), ..bare }
            }
        }
    }

    pub fn right_choices(&self) -> impl Iterator<Item = usize> {
        self.right_choice.iter().chain(&self.other_right_choices).copied()
    }

    pub fn with_right_choices(self, places: impl IntoIterator<Item = usize>) -> Self {
        let mut places = places.into_iter();
        Self { right_choice: places.next(), other_right_choices: places.collect(), ..self }
    }

    fn question(&self) -> Result<Question, Refusal> {
        let within = || given(&self.within).map_or(Ok(Tolerance::EXACT), str::parse);
        let choices = self.choices.iter().filter(|_| self.kind == Kind::Choice).map(|choice| tidied(choice));
        let key = match self.kind {
            Kind::Free => None,
            Kind::Choice => Key::of_words(
                self.right_choices()
                    .filter_map(|place| self.choices.get(place))
                    .map(|right| tidied(right))
                    .collect(),
            ),
            Kind::Word => {
                let others = self.other_answers.iter().filter(|own| given(own).is_some());
                Key::of_words([&self.answer].into_iter().chain(others).map(|own| tidied(own)).collect())
            }
            Kind::Number => Some(Key::Value { value: real("The answer", &self.answer)?, within: within()? }),
            Kind::Formula => {
                let step = given(&self.step).map(|text| step("The step", text)).transpose()?;
                Some(Key::Formula { text: tidied(&self.formula), step, within: within()? })
            }
            Kind::Count => Some(Key::Count {
                column: self.column.clone(),
                step: step("The step", &self.step)?,
                within: within()?,
            }),
        };
        Ok(Question {
            id: tidied(&self.id),
            ask: tidied(&self.ask),
            choices: choices.collect(),
            key,
            is_numeric: self.is_numeric && self.kind == Kind::Free,
            points: given(&self.points).map(str::parse).transpose()?,
            guide: tidied(&self.guide),
        })
    }
}

fn step(name: &str, text: &str) -> Result<Step, Refusal> {
    whole(name, text, Page::STEPS).map(|step| Step(step.into()))
}

fn text_or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}
