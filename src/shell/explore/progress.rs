//! Which lessons are begun or done. It is read from the work that is kept, so it goes when that is removed.

use crate::shell::Shell;
use crate::shell::kept::{Contents, Kind};
use engine::run::Memory;
use engine::{Coursework, Notes};
use lesson::{Script, Student};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;
use ui::host::{Cores, Job, Turn};
use ui::keeper::Holder;

const GLANCE: Duration = Duration::from_millis(50);

/// How far one lesson has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    pub answered: usize,
    pub questions: usize,
}

impl Progress {
    pub fn is_done(self) -> bool {
        self.answered == self.questions
    }
}

/// The work of one student: the first whose work it is given. At a shared computer, others' would mislead.
#[derive(Default)]
struct Tally {
    student: Option<Student>,
    /// By title.
    lessons: BTreeMap<String, Progress>,
}

impl Tally {
    fn add(&mut self, notes: &Notes) -> Option<()> {
        let Coursework { lesson, student, answers, .. } = notes.coursework.as_deref()?;
        let student: Student = student.as_ref().filter(|_| notes.draft.is_none())?.parse().ok()?;
        let is_theirs = *self.student.get_or_insert_with(|| student.clone()) == student;
        let script = is_theirs.then(|| Script::parse(lesson))?.ok()?;
        let is_answered = |id| answers.get(id).is_some_and(|answer| !answer.text.trim().is_empty());
        let answered = script.questions().filter(|question| is_answered(&question.id)).count();
        let progress = Progress { answered, questions: script.questions().count() };
        let best = self.lessons.entry(script.title).or_insert(progress);
        *best = progress.max(*best);
        Some(())
    }
}

/// The progress of the student who last worked here, once it has been read.
#[derive(Default)]
pub struct Record {
    reading: Option<Job<Tally>>,
    tally: Tally,
}

impl Record {
    pub fn of(&self, title: &str) -> Option<Progress> {
        self.tally.lessons.get(title).copied()
    }

    /// Takes in what was read, if it is ready.
    pub fn collect(&mut self, ctx: &egui::Context) {
        let Some(job) = &self.reading else { return };
        match job.take_outcome() {
            Some(outcome) => *self = Self { reading: None, tally: outcome.unwrap_or_default() },
            None => ctx.request_repaint_after(GLANCE),
        }
    }
}

impl Shell {
    /// Goes through the lessons that are open, and then those that are kept, from the newest, one in each turn.
    pub(super) fn look_for_progress(&mut self) -> Record {
        let (scenes, keeper, mut tally) = (self.scenes, &self.services.keeper, Tally::default());
        for (tab, scene) in self.tabs.iter_mut().zip(scenes.0) {
            let session = tab.as_mut().filter(|_| keeper.assigned(scene.name).is_student());
            session.and_then(|tab| tally.add(tab.session()?.notes()));
        }
        keeper.look_again();
        let mut seen = BTreeSet::new();
        let mut latest = keeper.entries().into_iter().filter_map(move |entry| {
            let kind = Kind::of(scenes, &entry).filter(|kind| matches!(kind, Kind::World(_)))?;
            matches!(entry.name.holder, Holder::Student(attempt) if seen.insert(attempt))
                .then_some((kind, entry))
        });
        let job = Job::start(&*self.services.host, Cores::One, move |progress| {
            let Some((kind, entry)) = latest.next().filter(|_| !progress.is_cancelled()) else {
                return Turn::Done(std::mem::take(&mut tally));
            };
            if let Ok(Contents::World(launch)) = kind.read(scenes, &entry, Memory::SERIES_ONLY) {
                tally.add(launch.run.notes());
            }
            Turn::Again
        });
        Record { reading: Some(job), tally: Tally::default() }
    }
}
