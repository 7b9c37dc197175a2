//! Going back: seeking, undoing, and changing branch.
//!
//! Each of these jumps to a keyframe and returns the step that is wanted. The caller then
//! advances to it, and so can show progress and give up.

use super::keyframes::Keyframe;
use super::{Branch, BranchId, Logged, Run, Step};
use crate::World;
use std::sync::Arc;

/// Beyond this many branches, the oldest but the first gives way.
pub(super) const MOST_BRANCHES: usize = 32;

impl<W: World> Run<W> {
    /// The earliest step that can be reached: 0, unless the run began under other rules.
    pub fn earliest(&self) -> Step {
        self.floor.as_ref().map_or(Step(0), |floor| floor.step)
    }

    /// Jumps as near to `target` as a keyframe allows, and returns the step to advance to.
    pub fn head_for(&mut self, target: Step) -> Step {
        let target = target.clamp(self.earliest(), self.branch().end());
        let nearest = self.keyframes.before(target, self.branch());
        let on_the_way = self.step() <= target && self.now.lies_on(self.branch());
        if !on_the_way || nearest.is_some_and(|frame| frame.step > self.step()) {
            self.now = nearest.or(self.floor.as_ref()).cloned().unwrap_or_else(|| self.start_again());
        }
        self.catch_up();
        target
    }

    /// Advances to `target`, or as far as the world can go.
    pub fn advance_to(&mut self, target: Step) {
        while self.step() < target && self.advance() {}
    }

    /// The commands that [`Run::undo`] would take back: the last one, and those joined to it.
    pub fn undoable(&self) -> &[Logged<W::Command>] {
        let since_floor = &self.applied()[self.floor.as_ref().map_or(0, |floor| floor.applied)..];
        &since_floor[since_floor.iter().rposition(|entry| !entry.joined).unwrap_or(0)..]
    }

    /// Heads for the moment before the last command. If steps have followed it, they stay as
    /// a branch.
    pub fn undo(&mut self) -> Option<Step> {
        let undone = self.undoable();
        let (step, kept) = (undone.first()?.step, self.now.applied - undone.len());
        let mut without = self.branch().cut(self.next_branch_id(), step, kept);
        let left = self.current;
        let nothing_followed = self.branch().end() == step;
        let already_there = self.branches.iter().position(|other| {
            other.end() >= step && other.commands_by(step) == kept && other.past(kept) == without.past(kept)
        });
        match (already_there, nothing_followed) {
            (Some(index), false) => self.current = index,
            (Some(index), true) => {
                self.branches.remove(left);
                self.current = index - usize::from(left < index);
            }
            (None, false) => self.adopt(without),
            (None, true) => {
                (without.id, without.forked_at) = (self.branch().id, self.branch().forked_at);
                self.branches[left] = Arc::new(without);
            }
        }
        self.keyframes.prune(&self.branches);
        Some(self.head_for(step))
    }

    /// Moves to another branch, heading for the same step or its end.
    pub fn switch_to(&mut self, id: BranchId) -> Option<Step> {
        self.current = self.branches.iter().position(|branch| branch.id == id)?;
        Some(self.head_for(self.step()))
    }

    /// Heads for step 0 with none of the user's commands ahead. What was done stays as another future.
    pub fn start_over(&mut self) -> Step {
        let log = &self.branch().log;
        if self.floor.is_none() && log.iter().any(|entry| !entry.planned) {
            let kept = log.iter().take_while(|entry| entry.planned && entry.step == Step(0)).count();
            self.adopt(self.branch().cut(self.next_branch_id(), Step(0), kept));
        }
        self.head_for(Step(0))
    }

    /// Makes `branch` the current one.
    pub(super) fn adopt(&mut self, branch: Branch<W>) {
        self.branches.push(Arc::new(branch));
        if self.branches.len() > MOST_BRANCHES {
            // The branch just left must stay, since it is the one to compare with.
            self.branches.remove(if self.current == 1 { 2 } else { 1 });
            self.keyframes.prune(&self.branches);
        }
        self.current = self.branches.len() - 1;
    }

    pub(super) fn next_branch_id(&self) -> BranchId {
        BranchId(self.branches().map(|branch| branch.id.0).max().unwrap_or(0).saturating_add(1))
    }

    pub(super) fn start_again(&self) -> Keyframe<W> {
        let edited = self.branch().opening(&self.settings, self.seed);
        // Only a doctored save has a start that is refused, and `verify` reports that.
        edited.unwrap_or_else(|_| {
            let plain = Keyframe::at_start(Arc::clone(&self.settings), self.seed);
            let applied = self.branch().last_start();
            Keyframe {
                applied,
                past: self.branch().past(applied),
                ..plain.expect("these settings were checked")
            }
        })
    }
}
