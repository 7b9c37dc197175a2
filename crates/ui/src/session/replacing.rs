//! New worlds. Each is built in the background, and the one that it replaces goes to the keeper.

use super::Session;
use super::settings::SettingsForm;
use crate::host::Job;
use crate::keeper::{Contents, Keeper, Work, WorkId, Worth};
use crate::services::Services;
use engine::run::{Memory, Run, Step};
use engine::settings::Settings;
use engine::{Refusal, Seed, World, save};
use std::sync::Arc;
use std::time::Duration;

/// A world that is built within this time is there in the same frame.
const PATIENCE: Duration = Duration::from_millis(40);

/// How a run was when it came into the tab. What it has gained since is the user's doing.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    id: WorkId,
    worth: Option<Worth>,
    steps: u64,
    /// The driver's count of commands, with those that Start gave by itself.
    pub commands: u64,
}

impl Origin {
    pub fn of<W: World>(run: &Run<W>, worth: Option<Worth>) -> Self {
        Self { id: WorkId::fresh(), worth, steps: steps_of(run), commands: 0 }
    }
}

fn steps_of<W: World>(run: &Run<W>) -> u64 {
    run.branches().map(|branch| branch.end()).max().unwrap_or(Step(0)).0
}

/// What a tab does with its new world before that is shown.
type Sequel<W> = Box<dyn FnOnce(&mut Session<W>) -> Result<(), Refusal>>;

/// A new world on its way.
pub(super) struct Building<W: World> {
    job: Job<Result<Run<W>, Refusal>>,
    worth: Option<Worth>,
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
        self.building =
            Some(Building { job, worth: (!is_known).then_some(Worth::SetUp), then: Box::new(then) });
        self.take_built(PATIENCE)
    }

    /// Which piece of work the run on show is.
    pub fn work_id(&self) -> WorkId {
        self.origin.id
    }

    /// None if it is just as a file, a preset or the defaults would give it again.
    pub fn worth(&self) -> Option<Worth> {
        let changed = (self.driver.commands_given() > self.origin.commands).then_some(Worth::Changed);
        let watched = (steps_of(self.run()) > self.origin.steps).then_some(Worth::Watched);
        changed.max(watched).max(self.origin.worth)
    }

    /// For a run that was resumed.
    pub fn inherit(&mut self, worth: Worth) {
        self.origin.worth = Some(worth);
    }

    /// Hands over the runs that were replaced, and the one on show: `at_once`, or when it is due.
    pub fn keep(&mut self, keeper: &mut Keeper, at_once: bool) {
        self.to_put_away.drain(..).for_each(|(work, contents)| keeper.put_away(work, contents));
        if let Some(work) = self.work() {
            keeper.note(work, self.is_busy() && !at_once, || self.contents());
        }
    }

    /// Hands over all that it has, before it is dropped.
    pub fn put_away(&mut self, keeper: &mut Keeper) {
        self.to_put_away.extend(self.work().map(|work| (work, self.contents())));
        self.to_put_away.drain(..).for_each(|(work, contents)| keeper.put_away(work, contents));
    }

    pub(super) fn look_in_on_building(&mut self, services: &mut Services) {
        services.report(self.take_built(Duration::ZERO));
        self.building.take_if(|_| services.show_wait(format!("Building the {}…", W::NOUN)).is_break());
    }

    /// The only way in which a session's run gives way to another. It returns the old one, if that had any worth.
    pub(super) fn install(&mut self, run: Run<W>, origin: Origin) -> Option<(Run<W>, Origin)> {
        let old = self.work().map(|work| {
            self.to_put_away.push((work, self.contents()));
            (self.run().clone(), Origin { worth: Some(work.worth), ..self.origin })
        });
        self.driver.replace(run);
        self.origin = Origin { commands: self.driver.commands_given(), ..origin };
        self.generation += 1;
        self.plan_form = Default::default();
        old
    }

    fn take_built(&mut self, patience: Duration) -> Result<(), Refusal> {
        let outcome =
            self.building.as_ref().and_then(|building| building.job.outcome_within(&*self.host, patience));
        let Some((built, Building { worth, then, .. })) =
            outcome.and_then(|built| Some((built, self.building.take()?)))
        else {
            return Ok(());
        };
        let run = built
            .map_err(|fault| Refusal::new(format!("The {} could not be built: {fault}.", W::NOUN)))??;
        let origin = Origin::of(&run, worth);
        self.replaced = self.install(run, origin).or(self.replaced.take());
        self.form = SettingsForm::default();
        then(self)
    }

    fn work(&self) -> Option<Work> {
        let revision = self.driver.revision() << 1 | u64::from(self.seed_locked);
        Some(Work {
            owner: W::NAME,
            ending: save::EXTENSION,
            id: self.origin.id,
            worth: self.worth()?,
            revision,
        })
    }

    fn contents(&self) -> Contents {
        let run = self.as_saved();
        Arc::new(move || save::encode(&run.to_record()))
    }
}
