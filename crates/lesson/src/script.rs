//! A lesson's pages and questions, apart from its world.

use crate::Key;
use engine::run::Step;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// From the student's own run.
    Own,
    HareAndLynx,
}

impl Counts {
    pub const ALL: [Self; 2] = [Self::Own, Self::HareAndLynx];

    /// As in a file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::HareAndLynx => "hare-and-lynx",
        }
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
}

impl Question {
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
        let has_a_number = |key: &Key| !matches!(key, Key::Text(_)) || key.number_in_quotes().is_some();
        self.choices.is_empty() && self.key.as_ref().map_or(self.is_numeric, has_a_number)
    }
}

impl Script {
    pub const SPEEDS: RangeInclusive<u32> = 1..=1000;

    pub fn questions(&self) -> impl Iterator<Item = &Question> + Clone {
        self.pages.iter().flat_map(|page| &page.questions)
    }

    pub fn has_answers(&self) -> bool {
        self.questions().any(|question| question.key.is_some())
    }

    pub fn without_answers(&self) -> Self {
        self.with_each_question(|question| {
            (question.is_numeric, question.key) = (question.wants_number(), None)
        })
    }

    /// Whether a student reads the same in both. A teacher may mend an answer after handing a lesson out.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let bare = |question: &mut Question| (question.is_numeric, question.key) = (false, None);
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
