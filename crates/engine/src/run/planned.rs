//! A run's plan and its notes.
//!
//! A planned command is given when the run first reaches its step, and is logged like any other. So rewinding,
//! saving, verifying and undoing need know nothing of the plan, and the run is the one that typing would give.

use super::{Giver, Logged, Memory, Run, Step};
use crate::schedule::Schedule;
use crate::series::Columns;
use crate::settings::{Declared, Settings};
use crate::words::{grouped, quoted};
use crate::{Notes, Refusal, Seed, World};
use std::collections::HashMap;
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
        schedule.check_size()?;
        let (now, mut known) = (self.step(), HashMap::<_, usize>::new());
        self.schedule.events().iter().for_each(|event| *known.entry(event).or_default() += 1);
        let mut is_new =
            |event| known.get_mut(event).filter(|left| **left > 0).map(|left| *left -= 1).is_none();
        let are_new: Vec<bool> = schedule.events().iter().map(&mut is_new).collect();
        schedule
            .read_through::<W>(self.world().settings(), now..=now, |place| are_new[place])
            .map_err(|own| own.refusal)?;
        let new = schedule.events().iter().zip(are_new).filter(|(_, is_new)| *is_new);
        let new = Schedule::new(new.map(|(event, _)| event.clone()).collect());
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

    /// The columns that it will have at step `last`, if its plan goes as it says.
    pub fn columns_by(&self, last: Step) -> Columns {
        let next = Step(self.step().0.saturating_add(1));
        W::columns(&self.schedule.foresee::<W>(self.world().settings(), next, last, |_, _, _| ()))
    }

    /// A new world with this run's notes, and with as much of its plan as makes sense there.
    pub fn again(&self, settings: W::Settings, seed: Seed, memory: Memory) -> Result<Self, Refusal> {
        let mut run = Self::new(settings, seed, memory)?;
        run.replan(self.plan_for(run.settings()))?;
        run.notes = Arc::clone(&self.notes);
        Ok(run)
    }

    /// As much of its plan as makes sense in another run, with these settings.
    pub fn plan_for(&self, settings: &W::Settings) -> Schedule {
        self.schedule.fitted::<W>(settings, W::suits_any_run)
    }

    /// The settings for a new world like this one: with the user's changes, but not with those that the plan will
    /// make again.
    pub fn settings_for_another(&self) -> W::Settings {
        let given = &self.applied()[self.branch().last_start()..];
        if !given.iter().any(|entry| entry.planned) {
            return self.world().as_settings();
        }
        let (mut settings, mut has_painted) = (self.settings().clone(), false);
        for Logged { command, .. } in given.iter().filter(|entry| !entry.planned) {
            match W::edited(&settings, command) {
                Some(edited) => settings = edited.unwrap_or(settings),
                None => has_painted = true,
            }
        }
        if let Some(map) = has_painted.then(|| self.world().as_settings().get("map")).flatten() {
            let mut painted = settings.clone();
            painted.store("map", map);
            settings = if painted.check().is_ok() { painted } else { settings };
        }
        settings.forget_run();
        settings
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
