//! A run as a save holds it.

use super::branch::Serial;
use super::keyframes::{Keyframe, Keyframes};
use super::rewind::MOST_BRANCHES;
use super::{Branch, BranchId, Memory, Run, Step};
use crate::schedule::Schedule;
use crate::settings::Settings;
use crate::{Notes, Refusal, Seed, World};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Everything about a run but its keyframes. The field names are part of the save format.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Record<W: World> {
    pub rules_version: u32,
    pub settings: W::Settings,
    pub seed: Seed,
    pub branches: Vec<Arc<Branch<W>>>,
    pub branch: BranchId,
    pub step: Step,
    pub state: W::State,
    #[serde(default)]
    pub plan: Schedule,
    #[serde(default)]
    pub notes: Notes,
}

impl<W: World> Run<W> {
    pub fn to_record(&self) -> Record<W> {
        Record {
            rules_version: self.rules_version,
            settings: W::Settings::clone(&self.settings),
            seed: self.seed,
            branches: self.branches.clone(),
            branch: self.branch().id,
            step: self.step(),
            state: self.world().to_state(),
            plan: self.schedule.clone(),
            notes: self.notes().clone(),
        }
    }

    /// Takes a saved run up again. Under other rules it goes on from its saved state, but
    /// what was only logged (its past, and other futures) cannot be replayed.
    pub fn from_record(record: Record<W>, memory: Memory) -> Result<Self, Refusal> {
        let Record { rules_version, settings, seed, mut branches, branch, step, state, plan, notes } = record;
        notes.check()?;
        settings.check_all()?;
        let current = branches.iter().position(|candidate| candidate.id == branch);
        let Some(mut current) = current.filter(|&index| is_sound(&branches) && step <= branches[index].end())
        else {
            return Err(Refusal::new("Its history does not hold together."));
        };
        let applied = branches[current].commands_by(step);
        let world = Arc::new(W::from_state(state)?);
        for branch in branches.iter_mut().filter(|branch| branch.series.columns().list.is_empty()) {
            Arc::make_mut(branch).migrate(&settings);
        }
        let settings = Arc::new(settings);
        let start = branches[current].start(&settings)?;
        start.check_all()?;
        let now = Keyframe { world, start, step, applied, past: branches[current].past(applied) };
        let floor = (rules_version != W::RULES_VERSION).then(|| now.clone());
        if floor.is_some() {
            (branches, current) = (vec![Arc::new(branches[current].cut(branch, step, applied))], 0);
        }
        let serials = branches.iter().flat_map(|branch| branch.log.last()).map(|entry| entry.serial.0 + 1);
        let next_serial = Serial(serials.max().unwrap_or(0));
        let mut run = Self {
            settings,
            seed,
            rules_version,
            now,
            branches,
            current,
            keyframes: Keyframes::default(),
            floor,
            memory,
            next_serial,
            schedule: plan,
            missed: Arc::default(),
            notes: Arc::new(notes),
        };
        if memory.budget_bytes > 0 {
            run.keep_keyframe();
        }
        Ok(run)
    }
}

fn is_sound<W: World>(branches: &[Arc<Branch<W>>]) -> bool {
    let each = |branch: &Arc<Branch<W>>| {
        branch.series.is_sound()
            && branch.log.is_sorted_by(|a, b| a.step <= b.step && a.serial < b.serial)
            && branch.log.iter().all(|entry| entry.step == Step(0) || !entry.edits_start)
            && branch.log.last().is_none_or(|last| last.step <= branch.end() && last.serial.0 < 1 << 53)
    };
    branches.len() <= MOST_BRANCHES && branches.is_sorted_by(|a, b| a.id < b.id) && branches.iter().all(each)
}
