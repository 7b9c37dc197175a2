//! A run as a plan: with its settings and its seed, that gives anyone the very same run.

use super::{Logged, Run, Step};
use crate::World;
use crate::schedule::{Event, Schedule};

impl<W: World> Run<W> {
    /// The column of the population that has this name in the future on show, or began that future with it.
    pub fn population_named(&self, name: &str) -> Option<usize> {
        let now = self.branch().series.columns().population_named(name);
        now.or_else(|_| W::columns(self.settings()).population_named(name)).ok()
    }

    /// A name for a file about it, with this `ending`.
    pub fn file_name(&self, ending: &str) -> String {
        format!("{}-{}-step-{}{ending}", W::NAME, self.seed(), self.step())
    }

    /// The plan that does all that has been done in this future, and then what is still planned.
    pub fn as_plan(&self) -> Schedule {
        let (branch, events) = (self.branch(), self.schedule.events());
        let (mut settings, mut log) = (self.settings().clone(), branch.since_start());
        // For each event, the steps at which it was not given in its turn: it was undone, refused or planned later.
        let mut skipped = vec![Vec::new(); events.len()];
        // An event is written under one name, though a new species may take up a name that another had before.
        let (mut spelled_out, mut first_read) = (Vec::new(), vec![None; events.len()]);
        let last = branch
            .end()
            .min(self.schedule.last_due().max(log.last().map(|entry| entry.step)).unwrap_or_default());
        for step in (0..=last.0).map(Step) {
            let (given, later) = log.split_at(log.iter().take_while(|entry| entry.step == step).count());
            let due = self.schedule.places_due_at(step);
            let (mut lines, mut is_as_planned) = (Vec::new(), due.len() <= given.len());
            for (turn, Logged { command, planned, .. }) in given.iter().enumerate() {
                let line = W::typed(&settings, command);
                let mut says_so = |&place: &usize| {
                    let written = events[place].renamed::<W>(&settings).command;
                    *first_read[place].get_or_insert_with(|| written.clone()) == written
                        && events[place]
                            .read::<W>(&settings)
                            .is_ok_and(|own| W::typed(&settings, &own) == line)
                };
                is_as_planned &= due.get(turn).is_none_or(|place| *planned && says_so(place));
                lines.push(Event::once(step, line));
                if let Some(Ok(edited)) = W::edited(&settings, command) {
                    settings = edited;
                }
            }
            if is_as_planned {
                lines.drain(..due.len());
            } else {
                due.into_iter().for_each(|place| skipped[place].push(step));
            }
            spelled_out.append(&mut lines);
            log = later;
        }
        let kept = events.iter().zip(&skipped).flat_map(|(event, skipped)| event.without(skipped));
        Schedule::new(kept.chain(spelled_out).collect()).fitted::<W>(self.settings(), |_| true)
    }
}
