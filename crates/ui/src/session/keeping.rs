//! What a session hands to the keeper, and when.

use super::Session;
use crate::keeper::{Contents, Importance, Keeper, Work, WorkId};
use engine::run::{Run, Step};
use engine::{World, save};
use std::sync::Arc;

/// How a run was when it came into the tab. What it has gained since is the user's doing.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    id: WorkId,
    importance: Option<Importance>,
    steps: u64,
    /// The driver's count of commands, with those that Start gave by itself.
    pub commands: u64,
}

impl Origin {
    pub fn of<W: World>(run: &Run<W>, importance: Option<Importance>) -> Self {
        Self { id: WorkId::fresh(), importance, steps: steps_of(run), commands: 0 }
    }
}

fn steps_of<W: World>(run: &Run<W>) -> u64 {
    run.branches().map(|branch| branch.end()).max().unwrap_or(Step(0)).0
}

impl<W: World> Session<W> {
    /// Which piece of work the run on show is.
    pub fn work_id(&self) -> WorkId {
        self.origin.id
    }

    /// None if it is just as a file, a preset or the defaults would give it again.
    pub fn importance(&self) -> Option<Importance> {
        let changed = (self.driver.commands_given() > self.origin.commands).then_some(Importance::Changed);
        let watched = (steps_of(self.run()) > self.origin.steps).then_some(Importance::Watched);
        changed.max(watched).max(self.origin.importance)
    }

    /// For a run that was resumed.
    pub fn inherit(&mut self, importance: Importance) {
        self.origin.importance = Some(importance);
    }

    /// Hands over the runs that were replaced, and the one on show: `at_once`, or when it is due.
    pub fn keep(&mut self, keeper: &mut Keeper, at_once: bool) {
        self.to_put_away.drain(..).for_each(|(work, contents)| keeper.put_away(work, contents));
        if let Some(work) = self.work() {
            keeper.note(work, self.is_busy() && !at_once, || self.contents());
        }
    }

    /// Hands over all that it has, before it is dropped.
    pub fn put_away(&mut self, keeper: &mut Keeper) {
        self.to_put_away.extend(self.work().map(|work| (work, self.contents())));
        self.to_put_away.drain(..).for_each(|(work, contents)| keeper.put_away(work, contents));
    }

    /// Sends the run on show on its way to the keeper, since another is about to take its place. If it has any
    /// importance, this gives the origin with which it could come back.
    pub(super) fn set_aside(&mut self) -> Option<Origin> {
        let work = self.work()?;
        self.to_put_away.push((work, self.contents()));
        Some(Origin { importance: Some(work.importance), ..self.origin })
    }

    fn work(&self) -> Option<Work> {
        let revision = self.driver.revision() << 1 | u64::from(self.seed_locked);
        Some(Work {
            owner: W::NAME,
            ending: save::EXTENSION,
            id: self.origin.id,
            importance: self.importance()?,
            revision,
        })
    }

    fn contents(&self) -> Contents {
        let run = self.as_saved();
        Arc::new(move || save::encode(&run.to_record()))
    }
}
