//! Edits at step 0, which change the settings that a run starts from, as if they had been written in its scenario.
//!
//! An edit is logged like a command, so it can be undone, and each future can have a start of its own. It makes the
//! world anew, and so whatever was done by hand before it is given again after it.

use super::keyframes::Keyframe;
use super::{Branch, Logged, Run, Step};
use crate::schedule::Event;
use crate::series::Series;
use crate::settings::Settings;
use crate::{Refusal, Seed, World};
use std::sync::Arc;

impl<W: World> Branch<W> {
    /// How many of its commands the world's last making takes in: all up to the last edit of its start.
    pub(super) fn last_start(&self) -> usize {
        self.log[..self.commands_by(Step(0))]
            .iter()
            .rposition(|entry| entry.edits_start)
            .map_or(0, |last| last + 1)
    }

    /// The commands that have a bearing on its world.
    pub fn since_start(&self) -> &[Logged<W::Command>] {
        &self.log[self.last_start()..]
    }

    /// The settings that it starts from, in a run that was made with these.
    pub(super) fn start(&self, settings: &Arc<W::Settings>) -> Result<Arc<W::Settings>, Refusal> {
        let edits = self.log[..self.last_start()].iter().filter(|entry| entry.edits_start);
        edited::<W>(Arc::clone(settings), edits.map(|entry| &entry.command))
    }

    /// Its world as it was last made, in a run with these settings.
    pub(super) fn opening(&self, settings: &Arc<W::Settings>, seed: Seed) -> Result<Keyframe<W>, Refusal> {
        let applied = self.last_start();
        Ok(Keyframe { applied, past: self.past(applied), ..Keyframe::at_start(self.start(settings)?, seed)? })
    }
}

fn edited<'a, W: World>(
    settings: Arc<W::Settings>,
    edits: impl IntoIterator<Item = &'a W::Command>,
) -> Result<Arc<W::Settings>, Refusal> {
    edits.into_iter().try_fold(settings, |settings, edit| {
        let no_edit = || Refusal::new(format!("A world's start cannot hold this: {edit}."));
        let mut settings = W::edited(&settings, edit).ok_or_else(no_edit)??;
        settings.forget_run();
        Ok(Arc::new(settings))
    })
}

impl<W: World> Run<W> {
    /// Whether the world is at its start, with the settings that it was made from.
    pub fn can_edit_start(&self) -> bool {
        let is_edit = |entry: &Logged<_>| W::edited(self.settings(), &entry.command).is_some();
        self.step() == Step(0)
            && self.floor.is_none()
            && !self.applied()[self.branch().last_start()..].iter().any(is_edit)
    }

    /// Makes the world anew from the same seed, with these edits in its settings, as one change. If `joined`, that
    /// is part of the change before it. Gives the number of earlier commands that the new world has no place for.
    pub fn edit_start(&mut self, edits: &[W::Command], joined: bool) -> Result<usize, Refusal> {
        let Some(last) = edits.last().filter(|_| self.can_edit_start()) else {
            return Err(Refusal::new("A world's start can be edited only at step 0."));
        };
        let made = Keyframe::<W>::at_start(edited::<W>(Arc::clone(&self.now.start), edits)?, self.seed)?;
        let first_by_hand = self.branch().last_start();
        // As text, since the edit may have renamed what they are about.
        let by_hand = self.applied()[first_by_hand..].iter().map(|entry| {
            (Event::once(Step(0), W::typed(self.world().settings(), &entry.command)), entry.planned)
        });
        let by_hand: Vec<_> = by_hand.collect();
        let is_one_drag = self.applied()[first_by_hand..].iter().all(|entry| entry.joined);
        // A drag would otherwise log all that was done by hand once more for each of its parts.
        let kept = if joined && is_one_drag { first_by_hand } else { self.now.applied };
        if self.branch().end() > Step(0) {
            self.adopt(self.branch().cut(self.next_branch_id(), Step(0), kept));
        }
        let branch = self.branch_mut();
        Arc::make_mut(&mut branch.log).truncate(kept);
        branch.series =
            Series::starting_with(W::columns(made.world.settings()), made.world.figures().as_ref());
        self.now = Keyframe { applied: kept, ..made };
        for (place, edit) in edits.iter().enumerate() {
            self.enter(Logged { joined: joined || place > 0, edits_start: true, ..self.entry(edit.clone()) });
        }
        let (wording, mut lost) = (Some(last.to_string().into()), 0);
        for (event, planned) in by_hand {
            let given = event
                .read::<W>(self.world().settings())
                .and_then(|command| Arc::make_mut(&mut self.now.world).apply(&command).map(|_| command));
            match given {
                Ok(command) => {
                    self.enter(Logged {
                        joined: true,
                        planned,
                        wording: wording.clone(),
                        ..self.entry(command)
                    });
                }
                Err(_) => lost += 1,
            }
        }
        Ok(lost)
    }
}
