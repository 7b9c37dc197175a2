//! What a script must satisfy, whether it comes from a file or from the editor.

use crate::key::column_named;
use crate::markbook::HEADINGS;
use crate::text::folded;
use crate::{Button, Key, Page, Question, Script, Sweep};
use engine::run::Step;
use engine::schedule::{Event, Schedule};
use engine::words::{grouped, quoted};
use engine::{AnySettings, Notes, Refusal, Seed};
use lab::{Request, Results, Variation};
use std::collections::BTreeSet;
use std::fmt;
use tables::FileError;

const MOST_PAGES: usize = 100;
/// Of a page's questions, its buttons, or a question's choices.
const MOST_ITEMS: usize = 20;
/// Of a page's text, in characters.
pub const LONGEST_TEXT: usize = 5000;
const LONGEST_ID: usize = 40;

/// What is wrong with a lesson, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// From 0, as is the question on it.
    pub page: Option<usize>,
    pub question: Option<usize>,
    pub refusal: Refusal,
}

impl Fault {
    pub fn in_question(question: usize, refusal: Refusal) -> Self {
        Self { page: None, question: Some(question), refusal }
    }

    pub fn on_page(self, page: usize) -> Self {
        Self { page: Some(page), ..self }
    }

    pub fn in_file(&self, name: &str) -> FileError {
        let place = self.place().map(|place| format!(", page {place}")).unwrap_or_default();
        FileError::input(format!("{name}{place}: {}", self.refusal))
    }

    fn place(&self) -> Option<String> {
        let question = self.question.map(|question| format!(", question {}", question + 1));
        Some(format!("{}{}", self.page? + 1, question.unwrap_or_default()))
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self { page: None, question: None, refusal }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().map_or(Ok(()), |place| write!(f, "Page {place}: "))?;
        self.refusal.fmt(f)
    }
}

fn demand(holds: bool, sentence: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::new(sentence)) }
}

fn check_text(text: &str) -> Result<(), Refusal> {
    demand(
        text.chars().count() <= LONGEST_TEXT,
        format!("A text may have up to {} letters.", grouped(LONGEST_TEXT as u64)),
    )?;
    let is_plain = !text.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'));
    demand(is_plain, format!("{} has a control character in it.", quoted(text)))
}

fn check_labels<'a>(what: &str, labels: impl ExactSizeIterator<Item = &'a String>) -> Result<(), Refusal> {
    demand(labels.len() <= MOST_ITEMS, format!("There may be up to {MOST_ITEMS} {what}s."))?;
    let mut seen = BTreeSet::new();
    for label in labels {
        check_text(label)?;
        demand(!label.is_empty(), format!("A {what} has no text."))?;
        demand(seen.insert(folded(label)), format!("The {what} {} is there twice.", quoted(label)))?;
    }
    Ok(())
}

impl Script {
    /// All that needs no world.
    pub fn check_alone(&self) -> Result<(), Fault> {
        demand(Notes::title_from(&self.title)?.is_some(), "The lesson needs a title.")?;
        demand(!self.pages.is_empty(), "The lesson has no pages; head each one [[lesson.pages]].")?;
        demand(self.pages.len() <= MOST_PAGES, format!("A lesson may have up to {MOST_PAGES} pages."))?;
        let mut columns: BTreeSet<String> = HEADINGS.map(str::to_owned).into();
        self.each_page(|page| {
            check_text(&page.text)?;
            page.picture
                .iter()
                .try_for_each(|own| check_text(&own.description).and_then(|()| own.check()))?;
            demand(
                !page.text.is_empty() || page.picture.is_some() || !page.questions.is_empty(),
                "The page has no text and no question.",
            )?;
            demand(
                page.questions.len() <= MOST_ITEMS,
                format!("A page may have up to {MOST_ITEMS} questions."),
            )?;
            check_labels("button", page.buttons.iter().map(|button| &button.label))?;
            page.each_question(|question| question.check(&mut columns))
        })
    }

    /// Checks that the world with these `settings`, and these pages in its side panel, has all that it names: at
    /// the start, once the `plan` has been followed, or once the buttons have been pressed too.
    pub fn check(&self, settings: &AnySettings, plan: &Schedule, panels: &[&str]) -> Result<(), Fault> {
        let (planned, _) = settings.after(plan, Step(u64::MAX)).map_err(|misread| misread.refusal)?;
        let press = |own: AnySettings, button: &Button| {
            own.after(&button.as_plan(), Step(0)).map_or(own, |(after, _)| after)
        };
        let pressed = self.pages.iter().flat_map(|page| &page.buttons).fold(planned.clone(), press);
        let at_some_time = |check: &dyn Fn(&AnySettings) -> Result<(), Refusal>| {
            check(settings)
                .or_else(|_| check(&planned))
                .or_else(|refusal| check(&pressed).map_err(|_| refusal))
        };
        self.each_page(|page| {
            page.show.iter().flatten().try_for_each(|key| at_some_time(&|own| own.setting(key).map(drop)))?;
            if let Some(panel) = page.panel.as_deref().filter(|panel| !panels.contains(panel)) {
                demand(!panels.is_empty(), format!("The {} has no side panel.", settings.scene()))?;
                return Err(Refusal::unknown("panel", panel, panels.iter().copied()).into());
            }
            for button in &page.buttons {
                at_some_time(&|own| own.check_schedule(&button.as_plan()))?;
            }
            if let Some(sweep) = &page.sweep {
                let plan = Results::plan_for(sweep.request(settings, Seed(0))?)?;
                sweep.show.iter().try_for_each(|word| plan.showing(word).map(drop))?;
            }
            page.each_question(|question| match &question.key {
                Some(Key::Count { column, .. }) => {
                    at_some_time(&|own| column_named(&own.columns(), column).map(drop))
                }
                _ => at_some_time(&|own| self.formula(question, &own.columns()).transpose().map(drop)),
            })
        })
    }

    fn each_page(&self, mut check: impl FnMut(&Page) -> Result<(), Fault>) -> Result<(), Fault> {
        self.pages
            .iter()
            .enumerate()
            .try_for_each(|(place, page)| check(page).map_err(|fault| fault.on_page(place)))
    }
}

impl Button {
    fn as_plan(&self) -> Schedule {
        Schedule::new(vec![Event::once(Step(0), self.command.clone())])
    }
}

impl Page {
    fn each_question(&self, mut check: impl FnMut(&Question) -> Result<(), Refusal>) -> Result<(), Fault> {
        let mut questions = self.questions.iter().enumerate();
        questions
            .try_for_each(|(place, own)| check(own).map_err(|refusal| Fault::in_question(place, refusal)))
    }
}

impl Question {
    /// `columns` are those that the table of marks has so far.
    fn check(&self, columns: &mut BTreeSet<String>) -> Result<(), Refusal> {
        let Self { id, ask, choices, key, guide, .. } = self;
        let is_plain = id.starts_with(char::is_alphanumeric)
            && id.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
        if !is_plain || id.chars().count() > LONGEST_ID {
            return Err(Refusal::not_allowed(
                "Its id",
                quoted(id),
                format!("one word of up to {LONGEST_ID} letters and digits"),
            ));
        }
        let is_new = columns.insert(folded(id)) && columns.insert(folded(id) + "_right");
        demand(
            is_new,
            format!("The table of marks has a column for {} already; choose another id.", quoted(id)),
        )?;
        demand(!ask.is_empty(), "It asks nothing.")?;
        check_text(ask)?;
        check_labels("choice", choices.iter())?;
        demand(choices.len() != 1, "It needs two choices or more, or none.")?;
        check_text(guide)?;
        let words = key.as_ref().map_or(&[][..], Key::words);
        demand(words.len() <= MOST_ITEMS, format!("There may be up to {MOST_ITEMS} right answers."))?;
        let is_a_figure = key.is_some() && words.is_empty();
        demand(choices.is_empty() || !is_a_figure, "With choices, the answer must be one of them.")?;
        words.iter().try_for_each(|word| {
            demand(!word.is_empty(), "Its answer is empty.")?;
            self.accept(word).map(drop)
        })
    }
}

impl Sweep {
    /// The sweep of a world with these settings, with no plan yet.
    pub fn request(&self, settings: &AnySettings, seed: Seed) -> Result<Request, Refusal> {
        let is_habitat = settings.columns().populations().next().is_some();
        demand(is_habitat, format!("The {} cannot be swept.", settings.scene()))?;
        let variations =
            self.vary.iter().map(|text| Variation::parse(&**settings, text)).collect::<Result<_, _>>()?;
        Ok(Request {
            variations,
            ..Request::new(settings.clone(), self.repeats.into(), self.steps.into(), seed)
        })
    }
}
