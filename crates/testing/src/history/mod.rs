//! What must hold of rewinding, branching, saving and sharing in every world.

mod rewinding;
mod saving;
mod sharing;

pub use rewinding::seeking_gives_each_step_as_it_was;
pub use saving::{
    a_doctored_save_does_not_verify, a_record_with_anything_changed_is_refused_or_runs_soundly,
    saving_is_invisible_and_verifies,
};
pub use sharing::{
    a_scenario_gives_the_very_run_that_its_maker_saw, an_edited_start_is_the_world_that_its_settings_give,
};

use engine::run::{BranchId, Memory, Record, Replay, Run, Step};
use engine::save::{self, Save};
use engine::settings::Settings;
use engine::{Digest, Generator, Seed, World};

/// Makes a test of each property for a world that is [`Played`].
#[macro_export]
macro_rules! history_tests {
    ($world:ty) => {
        $crate::history_tests!(
            $world: seeking_gives_each_step_as_it_was,
            saving_is_invisible_and_verifies,
            a_doctored_save_does_not_verify,
            a_scenario_gives_the_very_run_that_its_maker_saw,
            an_edited_start_is_the_world_that_its_settings_give,
            a_record_with_anything_changed_is_refused_or_runs_soundly
        );
    };
    ($world:ty: $($property:ident),+) => {$(
        #[test]
        fn $property() {
            $crate::history::$property::<$world>();
        }
    )+};
}

/// A world that the tests can fill with random commands.
pub trait Played: World {
    const SMALL: &'static [(&'static str, &'static str)];

    fn any_command(&self, chance: &mut Generator) -> Self::Command;

    fn small(seed: u64, memory: Memory) -> Run<Self> {
        let mut settings = Self::Settings::default();
        Self::SMALL.iter().for_each(|(key, text)| settings.set_text(key, text).unwrap());
        Run::new(settings, Seed(seed), memory).unwrap()
    }
}

const SEEDS: std::ops::Range<u64> = 0..12;

/// Goes to `step`, and gives the digest there.
pub fn seek<W: World>(run: &mut Run<W>, step: u64) -> Digest {
    let target = run.head_for(Step(step));
    run.advance_to(target);
    assert_eq!(run.step(), Step(step));
    run.world().digest()
}

/// Plays on with random commands at random steps, and gives the digest that each step ended with.
fn play<W: Played>(run: &mut Run<W>, turns: u32, chance: &mut Generator, digests: &mut Vec<Digest>) {
    for _ in 0..turns {
        if !run.world().can_step() || chance.chance(0.2) {
            let _ = run.apply(run.world().any_command(chance));
        } else {
            run.advance();
        }
        digests.truncate(run.step().0 as usize);
        digests.push(run.world().digest());
    }
}

/// A small world after 150 turns, with the generator of its commands and each step's digest.
pub fn played<W: Played>(seed: u64, memory: Memory) -> (Run<W>, Generator, Vec<Digest>) {
    let (mut run, mut chance) = (W::small(seed, memory), Generator::new(Seed(seed)));
    let mut digests = vec![run.world().digest()];
    play(&mut run, 150, &mut chance, &mut digests);
    assert!(run.step() > Step(32) && !run.applied().is_empty());
    (run, chance, digests)
}

/// The run that a save of `record` opens as.
pub fn reloaded<W: Played>(record: &Record<W>) -> Result<Run<W>, String> {
    Save::check(save::encode(record).unwrap())?.run(Memory::REWINDABLE)
}
