//! Checking that a saved run really happened.

use super::{Run, Step};
use crate::World;
use crate::series::Columns;
use crate::words::printable;
use std::sync::Arc;

/// Why replaying a run from its seed did not bear it out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Replay {
    #[error("it began under version {saved} of the rules, and this program has version {ours}")]
    OtherRules { saved: u32, ours: u32 },
    #[error("its command at step {step} ({command}) cannot be carried out")]
    Refused { step: Step, command: String },
    #[error("the world cannot go on from step {0}")]
    Stuck(Step),
    #[error("its graph differs from the replay at step {0}")]
    Graph(Step),
    #[error("its state is not the one that the replay reaches at step {0}")]
    State(Step),
}

impl<W: World> Run<W> {
    /// The steps that [`Run::verify`] has to take.
    pub fn steps_to_verify(&self) -> u64 {
        self.branches().map(|branch| branch.end().0).fold(0, u64::saturating_add)
    }

    /// Replays every branch from the seed, checking each count and the present state.
    pub fn verify(&self, mut on_step: impl FnMut()) -> Result<(), Replay> {
        let mut verifier = Verifier::new(self.clone());
        loop {
            match verifier.advance()? {
                Replayed::Step => on_step(),
                Replayed::Other => {}
                Replayed::All => return Ok(()),
            }
        }
    }
}

/// What one turn of a [`Verifier`] did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replayed {
    Step,
    /// A command, or the start or the end of a branch.
    Other,
    /// Nothing is left, and all agreed.
    All,
}

/// [`Run::verify`], a step or a command at a time.
pub struct Verifier<W: World> {
    run: Run<W>,
    /// How many branches are done.
    branches: usize,
    /// The world on the next branch, with its step and the commands that it has been given.
    reached: Option<(W, Step, usize)>,
}

impl<W: World> Verifier<W> {
    pub fn new(run: Run<W>) -> Self {
        Self { run, branches: 0, reached: None }
    }

    /// The size of the world that is being replayed.
    pub fn bytes_held(&self) -> usize {
        self.reached.as_ref().map_or(0, |(world, ..)| world.bytes_held())
    }

    pub fn advance(&mut self) -> Result<Replayed, Replay> {
        let run = &self.run;
        if run.rules_version != W::RULES_VERSION {
            return Err(Replay::OtherRules { saved: run.rules_version, ours: W::RULES_VERSION });
        }
        let Some(branch) = run.branches.get(self.branches) else { return Ok(Replayed::All) };
        let Some((world, now, applied)) = &mut self.reached else {
            let start = branch.opening(&run.settings, run.seed).map_err(|_| Replay::Stuck(Step(0)))?;
            self.reached = Some((Arc::unwrap_or_clone(start.world), Step(0), start.applied));
            return Ok(Replayed::Other);
        };
        let step = *now;
        if let Some(entry) = branch.log.get(*applied).filter(|entry| entry.step == step) {
            let refused = |_| Replay::Refused { step, command: printable(&entry.command.to_string()) };
            world.apply(&entry.command).map_err(refused)?;
            *applied += 1;
            return Ok(Replayed::Other);
        }
        let names = |columns: &Columns| columns.list.iter().map(|own| own.name.clone()).collect::<Vec<_>>();
        let is_last = step == branch.end();
        let is_misnamed = is_last && names(branch.series.columns()) != names(&W::columns(world.settings()));
        if is_misnamed || !branch.series.agrees(step, world.figures().as_ref()) {
            return Err(Replay::Graph(step));
        }
        let is_now = branch.id == run.branch().id && step == run.step();
        if is_now && world.to_state() != run.world().to_state() {
            return Err(Replay::State(step));
        }
        if is_last {
            (self.branches, self.reached) = (self.branches + 1, None);
            return Ok(Replayed::Other);
        }
        if !world.can_step() {
            return Err(Replay::Stuck(step));
        }
        now.0 += 1;
        crate::step_to(world, *now);
        Ok(Replayed::Step)
    }
}
