//! A run's plan and its notes.
//!
//! A planned command is given when the run first reaches its step, and is logged like any other. So rewinding,
//! saving, verifying and undoing need know nothing of the plan, and the run is the one that typing would give.

use super::{Giver, Memory, Run, Step};
use crate::schedule::{Event, Schedule};
use crate::settings::{Declared, Settings};
use crate::words::{grouped, quoted};
use crate::{Notes, Refusal, Seed, World};
use std::sync::Arc;

/// A command that is repeated may be refused without end.
const MOST_MISSED: usize = 10;

impl<W: World> Run<W> {
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(&mut self.notes)
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Why the world refused planned commands, the first few times that it did.
    pub fn missed(&self) -> &[Refusal] {
        &self.missed
    }

    /// Puts another plan in force. What is new in it and due now is done at once. If it falls due in steps
    /// that have been taken already, those stay as another future.
    pub fn replan(&mut self, schedule: Schedule) -> Result<(), Refusal> {
        let (now, mut known) = (self.step(), self.schedule.events().to_vec());
        let mut is_known =
            |event: &Event| known.iter().position(|own| own == event).map(|at| known.remove(at)).is_some();
        let new = Schedule::new(schedule.events().iter().filter(|event| !is_known(event)).cloned().collect());
        new.check::<W>(self.world().settings())?;
        if let Some(late) = new.events().iter().find(|event| event.next_from(now).is_none()) {
            let (command, now) = (quoted(&late.command), grouped(now.0));
            return Err(Refusal::new(format!(
                "{command} is planned for {}, but the run is at step {now} already.",
                late.timing()
            )));
        }
        self.schedule = schedule;
        self.give_planned(&new);
        if let Some(due) = new.next_after(now).filter(|&due| due <= self.branch().end()) {
            let fork = Step(due.0 - 1);
            self.adopt(self.branch().cut(self.next_branch_id(), fork, self.branch().commands_by(fork)));
        }
        Ok(())
    }

    /// A new world with this run's notes, and with as much of its plan as makes sense there.
    pub fn again(&self, settings: W::Settings, seed: Seed, memory: Memory) -> Result<Self, Refusal> {
        let mut run = Self::new(self.before_plan(settings), seed, memory)?;
        let fits = |event: &&Event| event.read::<W>(run.settings()).is_ok();
        let events = self.schedule.events().iter().filter(fits).cloned().collect();
        run.replan(Schedule::new(events))?;
        run.notes = Arc::clone(&self.notes);
        Ok(run)
    }

    /// `settings` with whatever the plan has tuned put back, so that it can happen again in a new world.
    pub fn before_plan(&self, settings: W::Settings) -> W::Settings {
        let (applied, now) = (self.applied(), self.world().settings());
        if !applied.iter().any(|entry| entry.planned) {
            return settings;
        }
        if applied.iter().all(|entry| entry.planned) && settings == *now {
            return self.settings().clone();
        }
        let mut before = settings.clone();
        let past = self.schedule.events().iter().filter(|event| event.at <= self.step());
        for (key, _) in past.filter_map(Event::tuning) {
            if let Some(first) = self.settings().get(&key).filter(|_| settings.get(&key) == now.get(&key)) {
                before.store(&key, first);
            }
        }
        if before.check_all().is_ok() { before } else { settings }
    }

    /// Gives the commands of `schedule` that are due at this step.
    pub(super) fn give_planned(&mut self, schedule: &Schedule) {
        for event in schedule.due_at(self.step()) {
            let outcome =
                event.read::<W>(self.world().settings()).and_then(|command| self.log(command, Giver::Plan));
            if let Some(refusal) = outcome.err().filter(|_| self.missed.len() < MOST_MISSED) {
                let missed = event.missed(self.step(), &refusal);
                Arc::make_mut(&mut self.missed).push(missed);
            }
        }
    }
}
