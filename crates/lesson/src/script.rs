//! A lesson's pages and questions, apart from its world.

use crate::{Illustration, Key, Points};
use engine::run::Step;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;
use tables::{Asker, File, FileError, Source};

/// No more steps are replayed, in all of a file's futures together.
pub const MOST_STEPS: u64 = 5_000_000;

/// The `[lesson]` table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub title: String,
    /// Whether each student's seed comes from their name.
    pub own_world: bool,
    /// Steps a second.
    pub speed: Option<u32>,
    /// At least one.
    pub pages: Vec<Page>,
}

/// What a student sees at one time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Plain text, in which `**` starts and ends bold.
    pub text: String,
    pub picture: Option<Illustration>,
    /// The keys of the only settings on offer. With none, the whole window is.
    pub show: Option<Vec<String>>,
    /// The one page of the world's side panel to open. It comes with `show`, if only an empty one.
    pub panel: Option<String>,
    pub hidden: Hidden,
    pub stop_at: Option<Step>,
    pub buttons: Vec<Button>,
    pub sweep: Option<Sweep>,
    pub counts: Option<Counts>,
    pub questions: Vec<Question>,
}

impl Page {
    /// Those at which it may stop, or ask for a count.
    pub const STEPS: RangeInclusive<u32> = 0..=MOST_STEPS as u32;
}

/// What a page keeps from the student, to have it estimated or worked by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden {
    /// The true counts.
    pub counts: bool,
    /// The notebook's estimates and indices.
    pub estimates: bool,
}

impl Hidden {
    /// As in a file.
    pub const WORDS: [&str; 2] = ["counts", "estimates"];

    pub fn words(self) -> Vec<&'static str> {
        Self::WORDS
            .into_iter()
            .zip([self.counts, self.estimates])
            .filter(|(_, is_hidden)| *is_hidden)
            .map(|(word, _)| word)
            .collect()
    }
}

/// A command that is given with one press.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Button {
    pub label: String,
    /// As it would be typed at the console.
    pub command: String,
}

/// An experiment that is ready for the Lab.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// Each `KEY=VALUES`.
    pub vary: Vec<String>,
    pub repeats: u32,
    pub steps: u32,
    /// What the chart shows at first, as `--show` names it.
    pub show: Option<String>,
}

impl Sweep {
    pub const REPEATS: RangeInclusive<u32> = 1..=1_000_000;
    pub const STEPS: RangeInclusive<u32> = 1..=MOST_STEPS as u32;
}

/// A table for the Counts tab.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counts {
    /// From the student's own run.
    Own,
    HareAndLynx,
    /// The teacher's.
    Table(CountsTable),
}

impl Counts {
    /// Those that a file gives by a word alone.
    pub const NAMED: [(&str, Self); 2] = [("own", Self::Own), ("hare-and-lynx", Self::HareAndLynx)];

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(word)).map(|(_, counts)| counts)
    }

    pub fn word(&self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|(_, own)| own == self).map(|(word, _)| word)
    }
}

/// Counts that travel inside a lesson.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CountsTable {
    pub name: String,
    pub text: Arc<str>,
}

impl CountsTable {
    const MOST_BYTES: usize = 1 << 20;

    /// It must read as counts with no question asked, since a student could not answer one.
    pub fn read(file: &dyn File) -> Result<Self, FileError> {
        Self::of(&Source::read(file)?)
    }

    pub(crate) fn of(source: &Source) -> Result<Self, FileError> {
        if source.text.len() > Self::MOST_BYTES {
            return Err(FileError::content(
                &source.name,
                "is too large for a lesson, whose tables may hold 1 MB",
            ));
        }
        tables::counts::preview(source, &Default::default(), Asker::Window).counts?;
        Ok(Self {
            name: crate::tidied(tables::without_folder(&source.name)),
            text: source.text.as_str().into(),
        })
    }

    pub fn source(&self) -> Source {
        Source::of_text(&self.name, &self.text)
    }
}

/// Something for the student to choose or to type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    /// Its column in the table of marks.
    pub id: String,
    pub ask: String,
    pub choices: Vec<String>,
    /// With none, it is for the teacher to read.
    pub key: Option<Key>,
    /// That it [wants a number](Self::wants_number), where no key shows as much.
    pub is_numeric: bool,
    /// With none, it is worth [what is usual](Self::usual_points).
    pub points: Option<Points>,
    /// What a good answer says. It is kept from students as the key is.
    pub guide: String,
}

impl Question {
    pub fn usual_points(&self) -> Points {
        Points::whole(self.key.is_some().into())
    }

    /// The step whose count it asks for.
    pub fn counted_step(&self) -> Option<Step> {
        match self.key {
            Some(Key::Count { step, .. }) => Some(step),
            Some(Key::Formula { step, .. }) => step,
            _ => None,
        }
    }

    /// Whether its field shows how the answer is read.
    pub fn wants_number(&self) -> bool {
        self.choices.is_empty() && self.key.as_ref().map_or(self.is_numeric, Key::is_a_number)
    }
}

impl Script {
    pub const SPEEDS: RangeInclusive<u32> = 1..=1000;

    pub fn questions(&self) -> impl Iterator<Item = &Question> + Clone {
        self.pages.iter().flat_map(|page| &page.questions)
    }

    /// Whether it has anything that students must not see.
    pub fn has_answers(&self) -> bool {
        self.questions().any(|question| question.key.is_some() || !question.guide.is_empty())
    }

    pub fn without_answers(&self) -> Self {
        self.with_each_question(|question| {
            (question.is_numeric, question.key) = (question.wants_number(), None);
            question.guide.clear();
        })
    }

    /// Whether a student reads the same in both. A teacher may mend answers, points and guides after handing a lesson out.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let bare = |question: &mut Question| {
            (question.is_numeric, question.key, question.points) = (false, None, None);
            question.guide.clear();
        };
        self.with_each_question(bare) == other.with_each_question(bare)
    }

    /// Whether the answers to one can be marked by the other, however either is worded.
    pub fn has_questions_of(&self, other: &Self) -> bool {
        let [own, other] =
            [self, other].map(|one| one.questions().map(|own| &own.id).collect::<BTreeSet<_>>());
        own == other
    }

    /// The step at which the pages before the one at `place` leave the world.
    pub fn start_of(&self, place: usize) -> Step {
        let before = self.pages[..place].iter().rev().find_map(|page| page.stop_at);
        before.filter(|&start| self.pages[place].stop_at.is_none_or(|stop| start <= stop)).unwrap_or_default()
    }

    /// The steps at which it asks for counts.
    pub fn counted_steps(&self) -> Vec<Step> {
        self.questions().filter_map(Question::counted_step).collect()
    }

    fn with_each_question(&self, change: impl Fn(&mut Question)) -> Self {
        let mut changed = self.clone();
        changed.pages.iter_mut().flat_map(|page| &mut page.questions).for_each(change);
        changed
    }
}
