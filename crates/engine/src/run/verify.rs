//! Checking that a saved run really happened.

use super::{Run, Step};
use crate::World;
use crate::series::Columns;
use crate::words::printable;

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
        self.branches().map(|branch| branch.end().0).sum()
    }

    /// Replays every branch from the seed, checking each count and the present state.
    pub fn verify(&self, mut on_step: impl FnMut()) -> Result<(), Replay> {
        if self.rules_version != W::RULES_VERSION {
            return Err(Replay::OtherRules { saved: self.rules_version, ours: W::RULES_VERSION });
        }
        for branch in self.branches() {
            let mut world = std::sync::Arc::unwrap_or_clone(self.start_again().world);
            let mut commands = branch.log.iter().peekable();
            for step in (0..=branch.end().0).map(Step) {
                if step > Step(0) {
                    if !world.can_step() {
                        return Err(Replay::Stuck(Step(step.0 - 1)));
                    }
                    world.step();
                    on_step();
                }
                while let Some(entry) = commands.next_if(|entry| entry.step == step) {
                    let refused =
                        |_| Replay::Refused { step, command: printable(&entry.command.to_string()) };
                    world.apply(&entry.command).map_err(refused)?;
                }
                let names =
                    |columns: &Columns| columns.list.iter().map(|own| own.name.clone()).collect::<Vec<_>>();
                let is_misnamed = step == branch.end()
                    && names(branch.series.columns()) != names(&W::columns(world.settings()));
                if is_misnamed || !branch.series.agrees(step, world.figures().as_ref()) {
                    return Err(Replay::Graph(step));
                }
                let is_now = branch.id == self.branch().id && step == self.step();
                if is_now && world.to_state() != self.world().to_state() {
                    return Err(Replay::State(step));
                }
            }
        }
        Ok(())
    }
}
