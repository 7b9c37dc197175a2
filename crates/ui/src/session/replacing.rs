//! New worlds. Each is built in the background, and the one that it replaces goes to the keeper.

use super::Session;
use super::keeping::Origin;
use super::settings::SettingsForm;
use crate::host::Job;
use crate::keeper::Importance;
use crate::services::Services;
use engine::run::{Memory, Run};
use engine::settings::Settings;
use engine::{Refusal, Seed, World};
use std::time::Duration;

/// A world that is built within this time is there in the same frame.
const PATIENCE: Duration = Duration::from_millis(40);

/// Undo goes back through so many new worlds, if they fit the memory that one run may have.
const MOST_REPLACED: usize = 20;

/// What a tab does with its new world before that is shown.
type Sequel<W> = Box<dyn FnOnce(&mut Session<W>) -> Result<(), Refusal>>;

/// A run that Undo can bring back, with what its session knew of it.
pub(super) struct Replaced<W: World> {
    pub run: Run<W>,
    pub origin: Origin,
    pub own_commands: usize,
}

/// A new world on its way.
pub(super) struct Building<W: World> {
    job: Job<Result<Run<W>, Refusal>>,
    importance: Option<Importance>,
    then: Sequel<W>,
}

impl<W: World> Session<W> {
    /// A new world, paused. The old one stays until that is built, and for good if the settings are refused.
    pub fn restart(&mut self, settings: W::Settings, seed: Seed) -> Result<(), Refusal> {
        self.restart_then(settings, seed, |_| Ok(()))
    }

    /// A new world, which runs if this one does.
    pub fn restart_as_it_was(&mut self, settings: W::Settings) -> Result<(), Refusal> {
        let was_running = self.driver.is_running();
        self.restart_then(settings, self.next_seed(), move |session| {
            session.driver.set_running(was_running);
            Ok(())
        })
    }

    /// As [`Session::restart`], with something to do once the new world is there.
    pub fn restart_then(
        &mut self,
        settings: W::Settings,
        seed: Seed,
        then: impl FnOnce(&mut Self) -> Result<(), Refusal> + 'static,
    ) -> Result<(), Refusal> {
        if self.building.is_some() {
            return Err(Refusal::new("A new world is still being built; wait, or press Cancel."));
        }
        settings.check_all()?;
        self.stop();
        let mut known = W::Settings::presets().iter().map(|preset| (preset.build)());
        let is_known = settings == *self.world().settings() || known.any(|preset| preset == settings);
        let old = self.run().clone();
        let job = Job::once(&*self.host, move || old.again(settings, seed, Memory::REWINDABLE));
        self.building = Some(Building {
            job,
            importance: (!is_known).then_some(Importance::SetUp),
            then: Box::new(then),
        });
        self.take_built(PATIENCE)
    }

    /// Whether the last thing that the user did was to replace a world with this one.
    pub(super) fn undoes_a_new_world(&self) -> bool {
        !self.replaced.is_empty()
            && self.run().branch().log.iter().skip(self.own_commands).all(|entry| entry.planned)
    }

    pub(super) fn look_in_on_building(&mut self, services: &mut Services) {
        services.report(self.take_built(Duration::ZERO));
        self.building.take_if(|_| services.show_wait(format!("Building the {}…", W::NOUN)).is_break());
    }

    /// The only way in which a session's run gives way to another. It returns the old one, unless that was
    /// just like the new one but for its seed.
    pub(super) fn install(&mut self, run: Run<W>, origin: Origin) -> Option<Replaced<W>> {
        let differs = self.run().settings() != run.settings();
        let old = self.set_aside().or(differs.then_some(self.origin)).map(|origin| Replaced {
            run: self.run().clone(),
            origin,
            own_commands: self.own_commands,
        });
        self.driver.replace(run);
        self.origin = origin;
        self.origin.commands = self.driver.commands_given();
        self.generation += 1;
        self.plan_form = Default::default();
        old
    }

    fn take_built(&mut self, patience: Duration) -> Result<(), Refusal> {
        let outcome =
            self.building.as_ref().and_then(|building| building.job.outcome_within(&*self.host, patience));
        let Some((built, Building { importance, then, .. })) =
            outcome.and_then(|built| Some((built, self.building.take()?)))
        else {
            return Ok(());
        };
        let run = built.map_err(not_built::<W>)??;
        let origin = Origin::of(&run, importance);
        let old = self.install(run, origin);
        self.replaced.extend(old);
        let bytes = |Replaced { run, .. }: &Replaced<W>| run.bytes_remembered() + run.world().bytes_held();
        while self.replaced.len() > MOST_REPLACED
            || (self.replaced.len() > 1
                && self.replaced.iter().map(bytes).sum::<usize>() > Memory::REWINDABLE.budget_bytes)
        {
            self.replaced.remove(0);
        }
        self.form = SettingsForm::default();
        let outcome = then(self);
        self.own_commands = self.run().applied().len();
        outcome
    }
}

/// The refusal for a job that panicked with this `fault`.
pub(super) fn not_built<W: World>(fault: String) -> Refusal {
    Refusal::new(format!("The {} could not be built: {fault}.", W::NOUN))
}
