//! A run owns a world. It alone changes it, logging each command with its step, so that any
//! earlier state can be had again exactly.

mod branch;
mod editing;
mod keyframes;
mod planned;
mod record;
mod rewind;
mod sharing;
mod verify;

pub use crate::moment::{BranchId, Change, Step};
pub use branch::{Branch, Logged};
pub use record::Record;
pub use verify::{Replay, Replayed, Verifier};

use crate::schedule::Schedule;
use crate::series::{ColumnKind, Columns, figure};
use crate::{Notes, Refusal, Seed, World};
use branch::Serial;
use keyframes::{Keyframe, Keyframes};
use std::sync::Arc;

/// How much a run may remember, the live world apart.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// For the series and the keyframes together.
    pub budget_bytes: usize,
    /// How many of the latest figures stay exact: so many steps, times the columns.
    pub exact_figures: u64,
}

impl Memory {
    /// For a run that someone may rewind. A web page has all its tabs in a small share of a small machine.
    pub const REWINDABLE: Self = if cfg!(target_family = "wasm") {
        Self { budget_bytes: 128 << 20, exact_figures: 6 << 20 }
    } else {
        Self { budget_bytes: 512 << 20, exact_figures: 6 << 22 }
    };
    /// For a run that only goes forward, but is then saved or charted.
    pub const SERIES_ONLY: Self = Self { budget_bytes: 0, ..Self::REWINDABLE };
    /// For a run whose counts are used as they come.
    pub const FLAT: Self = Self { budget_bytes: 0, exact_figures: 0 };
}

/// A world, with its settings, seed, commands, counts and other futures.
///
/// A clone shares nearly everything with the original until one of them changes, so it is a
/// cheap way to hand a steady picture to another thread.
#[derive(Clone)]
pub struct Run<W: World> {
    /// Before any future [edited](Run::edit_start) them.
    settings: Arc<W::Settings>,
    seed: Seed,
    /// The rules under which the run began: older than ours if it came from an old save.
    rules_version: u32,
    /// The live world. Every command of the current branch up to its step has been applied.
    now: Keyframe<W>,
    branches: Vec<Arc<Branch<W>>>,
    current: usize,
    keyframes: Keyframes<W>,
    /// The earliest state that can be reached, when our rules cannot replay it from the seed.
    floor: Option<Keyframe<W>>,
    memory: Memory,
    next_serial: Serial,
    schedule: Schedule,
    missed: Arc<Vec<Refusal>>,
    notes: Arc<Notes>,
}

/// Where a command comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Giver {
    User,
    /// A further part of the user's last command.
    Drag,
    Plan,
}

impl<W: World> Run<W> {
    pub fn new(settings: W::Settings, seed: Seed, memory: Memory) -> Result<Self, Refusal> {
        let now = Keyframe::at_start(Arc::new(settings), seed)?;
        Ok(Self {
            settings: Arc::clone(&now.start),
            seed,
            rules_version: W::RULES_VERSION,
            branches: vec![Arc::new(Branch::first(&*now.world))],
            now,
            current: 0,
            keyframes: Keyframes::default(),
            floor: None,
            memory,
            next_serial: Serial(0),
            schedule: Schedule::default(),
            missed: Arc::default(),
            notes: Arc::default(),
        })
    }

    pub fn world(&self) -> &W {
        &self.now.world
    }

    /// The world as it is now, to keep while the run goes on.
    pub fn snapshot(&self) -> Arc<W> {
        Arc::clone(&self.now.world)
    }

    pub fn step(&self) -> Step {
        self.now.step
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The settings that this future began with.
    pub fn settings(&self) -> &W::Settings {
        &self.now.start
    }

    /// What is recorded about the world as it is now.
    pub fn columns(&self) -> Columns {
        W::columns(self.world().settings())
    }

    /// The line of history that the world is on.
    pub fn branch(&self) -> &Branch<W> {
        &self.branches[self.current]
    }

    /// Every line of history, oldest first.
    pub fn branches(&self) -> impl Iterator<Item = &Branch<W>> {
        self.branches.iter().map(Arc::as_ref)
    }

    /// The commands that led to the present state.
    pub fn applied(&self) -> &[Logged<W::Command>] {
        &self.branch().log[..self.now.applied]
    }

    /// Applies and logs a command. In the past, that starts a new branch.
    pub fn apply(&mut self, command: W::Command) -> Result<W::Reply, Refusal> {
        self.log(command, Giver::User)
    }

    /// As [`Run::apply`], but one undo takes it back together with the command before it.
    pub fn apply_joined(&mut self, command: W::Command) -> Result<W::Reply, Refusal> {
        self.log(command, Giver::Drag)
    }

    /// Takes one step, or returns false if the world cannot. In the past, this follows the
    /// branch and repeats its commands.
    pub fn advance(&mut self) -> bool {
        if !self.world().can_step() {
            return false;
        }
        if self.memory.budget_bytes > 0 && self.step() == Step(0) {
            self.keep_keyframe();
        }
        self.now.step.0 += 1;
        crate::step_to(Arc::make_mut(&mut self.now.world), self.now.step);
        let is_new = self.step() > self.branch().end();
        if is_new {
            let series = &mut Arc::make_mut(&mut self.branches[self.current]).series;
            series.push(self.now.world.figures().as_ref(), self.memory.exact_figures);
        }
        if self.memory.budget_bytes > 0 && self.now.is_due() {
            self.keep_keyframe();
        }
        if !is_new {
            self.catch_up();
        } else if !self.schedule.is_empty() {
            self.give_planned(&self.schedule.clone());
        }
        true
    }

    /// What the series and keyframes hold in memory.
    pub fn bytes_remembered(&self) -> usize {
        self.series_bytes() + self.keyframes.bytes_held()
    }

    fn log(&mut self, command: W::Command, giver: Giver) -> Result<W::Reply, Refusal> {
        let before = self.world().figures().as_ref().to_vec();
        let wording = self.world().wording(&command).map(Into::into);
        let reply = Arc::make_mut(&mut self.now.world).apply(&command)?;
        let (joined, planned, changes) =
            (giver == Giver::Drag, giver == Giver::Plan, self.changes_from(&before));
        self.enter(Logged { joined, planned, wording, changes, ..self.entry(command) });
        Ok(reply)
    }

    /// The entry for a command that the user gives now.
    fn entry(&self, command: W::Command) -> Logged<W::Command> {
        Logged {
            step: self.step(),
            serial: self.next_serial,
            joined: false,
            planned: false,
            edits_start: false,
            command,
            wording: None,
            changes: Vec::new(),
        }
    }

    /// Logs what has just been done to the world. In the past, that starts a new branch.
    fn enter(&mut self, entry: Logged<W::Command>) {
        if self.step() < self.branch().end() {
            self.adopt(self.branch().cut(self.next_branch_id(), self.step(), self.now.applied));
        }
        self.next_serial.0 += 1;
        self.now.note(entry.serial);
        Arc::make_mut(&mut self.branch_mut().log).push(entry);
        self.recount();
    }

    /// How the populations differ from those in the figures `before`.
    fn changes_from(&self, before: &[u32]) -> Vec<Change> {
        let (columns, after) = (self.columns(), self.world().figures());
        let change = |(column, _)| {
            let by = i64::from(figure(after.as_ref(), column)) - i64::from(figure(before, column));
            (by != 0).then_some(Change { column, by })
        };
        columns
            .populations()
            .chain(columns.of_kinds(&[ColumnKind::State, ColumnKind::Part]))
            .filter_map(change)
            .collect()
    }

    /// Repeats the branch's commands that are due at this step.
    fn catch_up(&mut self) {
        let branch = &self.branches[self.current];
        if self.now.step == Step(0) && self.now.applied < branch.last_start() {
            self.now = self.start_again();
        }
        while let Some(entry) = branch.log.get(self.now.applied).filter(|entry| entry.step <= self.now.step) {
            // Only a doctored save logs a command that is refused, and `verify` reports that.
            let _ = Arc::make_mut(&mut self.now.world).apply(&entry.command);
            self.now.note(entry.serial);
        }
        self.recount();
    }

    /// Makes the newest row and the columns show the commands given, or undone, at that step.
    fn recount(&mut self) {
        if self.step() == self.branch().end() {
            let (columns, world) = (self.columns(), self.snapshot());
            let series = &mut self.branch_mut().series;
            series.describe(columns);
            if series.at(series.end()) != Some(world.figures().as_ref()) {
                series.correct_last(world.figures().as_ref());
            }
        }
    }

    fn keep_keyframe(&mut self) {
        let room = self.memory.budget_bytes.saturating_sub(self.series_bytes());
        self.keyframes.keep(&self.now, &self.branches[self.current], room);
    }

    fn series_bytes(&self) -> usize {
        self.branches().map(|branch| branch.series.bytes_held()).sum()
    }

    fn branch_mut(&mut self) -> &mut Branch<W> {
        Arc::make_mut(&mut self.branches[self.current])
    }
}
