//! Edits to a world's settings. At step 0 they change what it starts from; later, and in a lesson, they are commands.

use super::Session;
use crate::host::Job;
use crate::services::Services;
use engine::run::Run;
use engine::settings::{Settings, Value};
use engine::words::counted;
use engine::{Refusal, World};
use std::time::Duration;

/// A start that is made anew within this time is there in the same frame.
const PATIENCE: Duration = Duration::from_millis(40);
/// A world of up to this size can be made anew in each frame of a drag.
const QUICK_BYTES: usize = 2 << 20;

/// A start that is being made anew in the background.
pub(super) struct Remaking<W: World> {
    /// The run, and how many changes by hand found no place in it.
    job: Job<Result<(Run<W>, usize), Refusal>>,
    /// Of the run that it is made from.
    revision: u64,
    values: Vec<(String, Value)>,
}

impl<W: World> Session<W> {
    /// Gives a command, or puts it into the world's start if that can hold it. If `joined`, one undo takes it back
    /// together with the change before.
    pub fn edit(&mut self, command: W::Command, joined: bool) -> Result<(), Refusal> {
        if !self.is_at_start() || W::edited(self.run().settings(), &command).is_none() {
            return self.driver.apply(command, joined).map(drop);
        }
        self.displaced += self.driver.amend(|run| run.edit_start(&[command], joined))?;
        Ok(())
    }

    /// Whether an edit now would change the world's start.
    pub fn is_at_start(&self) -> bool {
        !self.is_in_a_lesson() && !self.driver.is_running() && self.run().can_edit_start()
    }

    pub(super) fn is_slow_to_remake(&self) -> bool {
        self.is_at_start() && self.world().bytes_held() > QUICK_BYTES
    }

    /// Whether the values that wait will go into the start by themselves, as soon as no slider is held.
    pub(super) fn takes_up_waiting(&self) -> bool {
        self.form.is_for_the_start && self.is_at_start() && self.waiting_edits().is_ok()
    }

    pub(super) fn tend_edits(&mut self, ctx: &egui::Context, services: &mut Services) {
        let is_free = self.remaking.is_none()
            && self.building.is_none()
            && !ctx.input(|input| input.pointer.any_down());
        let begins = is_free && self.form.has_waiting() && self.takes_up_waiting();
        if begins {
            self.begin_remaking();
        }
        let outcome = self.take_remade(if begins { PATIENCE } else { Duration::ZERO });
        self.form.is_for_the_start &= services.report(outcome).is_some();
        if self
            .remaking
            .take_if(|_| services.show_wait(format!("Building the {}…", W::NOUN)).is_break())
            .is_some()
        {
            self.form.is_for_the_start = false;
        }
        if self.displaced > 0 && is_free {
            let changes = counted(std::mem::take(&mut self.displaced) as u64, "change");
            services.remark(format!(
                "The new start has no place for {changes} made by hand. Undo takes it back."
            ));
        }
    }

    /// The values that wait, and whatever must change to suit them, if they all fit together.
    fn waiting_edits(&self) -> Result<Vec<W::Command>, Refusal> {
        let start = self.run().settings();
        let (asked, suited) = (self.form.over(start)?, self.suited(start.clone())?);
        suited.check()?;
        let (asked, suited) = (asked.values(), suited.values());
        let following = suited.into_iter().zip(asked).filter(|((_, own), (_, other))| own != other);
        let own = self.form.waiting_for(start).map(|(key, value)| W::tune(key, value.clone()));
        Ok(own.chain(following.map(|((setting, value), _)| W::tune(&setting.key, value))).collect())
    }

    fn begin_remaking(&mut self) {
        let Some(edits) = self.waiting_edits().ok().filter(|edits| !edits.is_empty()) else { return };
        let mut run = self.run().clone();
        let job =
            Job::once(&*self.host, move || run.edit_start(&edits, false).map(|displaced| (run, displaced)));
        self.remaking =
            Some(Remaking { job, revision: self.driver.revision(), values: self.form.waiting.clone() });
    }

    fn take_remade(&mut self, patience: Duration) -> Result<(), Refusal> {
        let outcome = self.remaking.as_ref().and_then(|own| own.job.outcome_within(&*self.host, patience));
        let Some((made, Remaking { revision, values, .. })) =
            outcome.and_then(|made| Some((made, self.remaking.take()?)))
        else {
            return Ok(());
        };
        let (run, displaced) = made.map_err(super::replacing::not_built::<W>)??;
        // If anything was done meanwhile, the values wait on for the run as it is now.
        if revision == self.driver.revision() && self.is_at_start() {
            self.driver.amend(|own| Ok(std::mem::replace(own, run)))?;
            self.form.waiting.retain(|value| !values.contains(value));
            self.displaced += displaced;
            self.generation += 1;
        }
        Ok(())
    }
}
