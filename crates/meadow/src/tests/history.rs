//! Rewinding, branching and saving.

use crate::Meadow;
use engine::run::{Memory, Record, Replay, Step};
use engine::{Generator, World};
use testing::history::{Played, played, reloaded};

impl Played for Meadow {
    const SMALL: &'static [(&'static str, &'static str)] =
        &[("size", "5"), ("snake_breed", "10"), ("cat_rest", "3")];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        super::random_command(self, chance)
    }
}

testing::history_tests!(Meadow);

#[test]
fn a_save_from_other_rules_runs_on_but_neither_replays_nor_verifies() {
    let (run, ..) = played::<Meadow>(1, Memory::REWINDABLE);
    let mut old = reloaded(&Record { rules_version: 0, ..run.to_record() }).unwrap();
    old.advance_to(Step(run.step().0 + 50));
    assert_eq!(
        (old.head_for(Step(0)), old.world().digest(), old.undo()),
        (run.step(), run.world().digest(), None)
    );
    assert_eq!(
        reloaded(&old.to_record()).unwrap().verify(|| ()),
        Err(Replay::OtherRules { saved: 0, ours: 1 })
    );
}
