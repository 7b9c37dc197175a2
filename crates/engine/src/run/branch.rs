//! One line of history: its commands and its counts.

use super::{BranchId, Change, Step};
use crate::World;
use crate::predation::Census;
use crate::series::Series;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// A command's number in its run. Branches that share a command share all before it, so one
/// serial stands for a whole past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Serial(pub u64);

/// A command, stamped with the step at which it was given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Logged<Command> {
    pub step: Step,
    pub serial: Serial,
    /// Undone together with the command before it, as the parts of one drag are.
    pub joined: bool,
    /// Given by the run's plan, not by the user.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub planned: bool,
    /// It changed the settings that the run starts from, and so made the world anew. Only at step 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub edits_start: bool,
    pub command: Command,
    /// What the world called it at the time, if it knew better words than the command has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wording: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

impl<Command: fmt::Display> Logged<Command> {
    /// What it did, for the history.
    pub fn phrase(&self) -> String {
        self.wording.as_deref().map_or_else(|| self.command.to_string(), crate::words::printable)
    }
}

/// A whole history from step 0.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Branch<W: World> {
    pub id: BranchId,
    /// Where it left the branch that it grew from.
    pub forked_at: Step,
    pub log: Arc<Vec<Logged<W::Command>>>,
    pub series: Series,
}

impl<W: World> Branch<W> {
    pub(super) fn first(world: &W) -> Self {
        Self {
            id: BranchId(1),
            forked_at: Step(0),
            log: Arc::default(),
            series: Series::starting_with(W::columns(world.settings()), world.figures().as_ref()),
        }
    }

    /// The furthest step that this branch has reached.
    pub fn end(&self) -> Step {
        self.series.end()
    }

    /// A new branch that shares this one up to `step`, and its first `commands`.
    pub(super) fn cut(&self, id: BranchId, step: Step, commands: usize) -> Self {
        let log = Arc::new(self.log[..commands].to_vec());
        Self { id, forked_at: step, log, series: self.series.up_to(step) }
    }

    /// How many commands were given up to and including `step`.
    pub fn commands_by(&self, step: Step) -> usize {
        self.log.partition_point(|entry| entry.step <= step)
    }

    /// What the commands that were given at `step` did to the populations.
    pub fn changes_at(&self, step: Step) -> impl Iterator<Item = Change> {
        let given =
            self.log[..self.commands_by(step)].iter().rev().take_while(move |entry| entry.step == step);
        given.flat_map(|entry| entry.changes.iter().copied())
    }

    /// Brings a branch from a save of format 1 up to date. Such a save has no columns, and does not say what
    /// its commands did, so the last at each step answers for whatever births and deaths do not explain.
    pub(super) fn migrate(&mut self, settings: &W::Settings) {
        self.series.describe(W::columns(settings));
        let series = &self.series;
        for given in Arc::make_mut(&mut self.log).chunk_by_mut(|a, b| a.step == b.step) {
            let Some(last) = given.last_mut().filter(|last| last.step > Step(0)) else { continue };
            let rows = series.at(Step(last.step.0 - 1)).zip(series.at(last.step));
            let changes = rows.and_then(|(before, after)| Census::unexplained(before, after));
            last.changes =
                (0..).zip(changes.into_iter().flatten()).map(|(column, by)| Change { column, by }).collect();
        }
    }

    /// The serial that stands for the first `commands` of the log.
    pub(super) fn past(&self, commands: usize) -> Option<Serial> {
        commands.checked_sub(1).and_then(|last| self.log.get(last)).map(|entry| entry.serial)
    }

    /// The last step at whose start this branch and `other` were still the same.
    pub fn parts_from(&self, other: &Self) -> Step {
        let shared = self.log.iter().zip(other.log.iter()).take_while(|(a, b)| a.serial == b.serial).count();
        let next = |branch: &Self| branch.log.get(shared).map_or(branch.end(), |entry| entry.step);
        next(self).min(next(other))
    }
}
