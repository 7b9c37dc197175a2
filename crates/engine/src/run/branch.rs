//! One line of history: its commands and its counts.

use super::Step;
use crate::World;
use crate::series::Series;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// A branch's number, from 1 in order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BranchId(pub u32);

impl fmt::Display for BranchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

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
    pub command: Command,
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
