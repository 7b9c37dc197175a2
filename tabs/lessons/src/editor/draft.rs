//! A lesson as it is typed, which need not make sense yet. It is kept as JSON in the notes of its world.

use engine::Refusal;
use engine::number::{exact, real, whole};
use engine::run::Step;
use lesson::{Button, Counts, Fault, Key, Page, Question, Script, Sweep, Tolerance, tidied};
use serde::{Deserialize, Serialize};

/// A [`Script`] whose numbers are still text.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub title: String,
    pub own_world: bool,
    pub speed: String,
    pub pages: Vec<DraftPage>,
}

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
    pub questions: Vec<DraftQuestion>,
}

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
    pub answer: String,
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
    fn of(Page { text, show, panel, hidden, stop_at, buttons, sweep, counts, questions }: Page) -> Self {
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
            counts: counts.map(|counts| counts.word().to_owned()),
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
            counts: Counts::ALL.into_iter().find(|counts| self.counts.as_deref() == Some(counts.word())),
            questions: self.questions.iter().enumerate().map(question).collect::<Result<_, _>>()?,
        })
    }
}

impl DraftQuestion {
    fn of(question: Question) -> Self {
        let Question { id, ask, choices, key, is_numeric } = question.clone();
        let bare = Self { id, ask, choices, is_numeric, ..Self::default() };
        match key {
            None if bare.choices.is_empty() => bare,
            None => Self { kind: Kind::Choice, ..bare },
            Some(Key::Text(answer)) if bare.choices.is_empty() => Self { kind: Kind::Word, answer, ..bare },
            Some(Key::Text(text)) => {
                let right = question.accept(&text).ok();
                Self {
                    kind: Kind::Choice,
                    right_choice: bare.choices.iter().position(|own| Some(own) == right.as_ref()),
                    ..bare
                }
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

    fn question(&self) -> Result<Question, Refusal> {
        let within = || given(&self.within).map_or(Ok(Tolerance::EXACT), str::parse);
        let choices = self.choices.iter().filter(|_| self.kind == Kind::Choice).map(|choice| tidied(choice));
        let key = match self.kind {
            Kind::Free => None,
            Kind::Choice => self
                .right_choice
                .and_then(|place| self.choices.get(place))
                .map(|right| Key::Text(tidied(right))),
            Kind::Word => Some(Key::Text(tidied(&self.answer))),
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
