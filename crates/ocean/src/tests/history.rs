//! Rewinding, branching and saving.

use crate::Ocean;
use engine::run::{Memory, Record, Replay, Run, Step};
use engine::save::{self, Save};
use engine::settings::Value;
use engine::{Generator, Habitat, World};
use std::sync::Arc;
use testing::history::{Played, reloaded, seek};

impl Played for Ocean {
    const SMALL: &'static [(&'static str, &'static str)] = &[("width", "17"), ("height", "13")];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        let [from, to] = [(); 2].map(|()| crate::Place { x: chance.below(18), y: chance.below(14) });
        let content = crate::Content::ALL[chance.index(4)];
        match chance.below(5) {
            0 => Self::cull(chance.index(2), chance.below(110) as u8),
            1 => Self::tune(["starve", "fish_breed"][chance.index(2)], Value::Whole(chance.below(9))),
            2 => crate::OceanCommand::Scatter { species: chance.index(2), count: chance.below(90) },
            _ => crate::OceanCommand::Paint(crate::Stroke { content, from, to, radius: chance.below(2) }),
        }
    }
}

testing::history_tests!(Ocean);

fn undo<W: World>(run: &mut Run<W>) {
    let target = run.undo().unwrap();
    run.advance_to(target);
}

#[test]
fn undo_takes_back_a_whole_drag_and_keeps_the_steps_that_followed_as_a_branch() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(40));
    let (digest, count) = (run.world().digest(), run.world().count().figures());
    run.apply(Ocean::cull(0, 50)).unwrap();
    run.advance();
    run.apply_joined(Ocean::cull(0, 50)).unwrap();
    undo(&mut run);
    assert_eq!(
        (run.step(), run.world().digest(), run.branch().series.at(Step(40))),
        (Step(40), digest, Some(&count[..]))
    );
    assert_eq!((run.branches().count(), run.undo()), (2, None));
}

#[test]
fn undoing_the_change_that_made_a_branch_returns_to_the_old_future() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(40));
    let digest = seek(&mut run, 10);
    run.apply(Ocean::cull(0, 50)).unwrap();
    undo(&mut run);
    assert_eq!((run.branches().count(), run.branch().end(), run.world().digest()), (1, Step(40), digest));
}

#[test]
fn a_refused_command_in_the_past_starts_no_branch() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(5));
    seek(&mut run, 2);
    assert!(run.apply(Ocean::tune("starve", Value::Whole(0))).is_err());
    assert_eq!((run.branches().count(), run.branch().end()), (1, Step(5)));
}

#[test]
fn keyframes_stay_within_the_budget_and_thin_out_with_age() {
    let budget_bytes = 400_000 + 20 * Ocean::small(1, Memory::FLAT).world().bytes_held();
    let mut run = Ocean::small(1, Memory { budget_bytes, ..Memory::REWINDABLE });
    while run.step() < Step(15_000) {
        run.advance();
        assert!(run.bytes_remembered() <= budget_bytes);
    }
    let steps_to_replay = |target: u64| {
        let mut copy = run.clone();
        copy.head_for(Step(target)).0 - copy.step().0
    };
    let worst = |steps: std::ops::Range<u64>| steps.step_by(10).map(steps_to_replay).max().unwrap();
    assert!(worst(14_700..15_000) < worst(0..3000) && worst(0..15_000) < 3000);
}

#[test]
fn an_altered_graph_or_a_dropped_command_does_not_verify() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(3));
    run.apply(Ocean::cull(0, 50)).unwrap();
    run.advance_to(Step(6));
    let mut hidden = run.to_record();
    Arc::make_mut(&mut hidden.branches[0]).log = Arc::default();
    assert_eq!(reloaded(&hidden).unwrap().verify(|| ()), Err(Replay::Graph(Step(3))));
    let mut altered = run.to_record();
    Arc::make_mut(&mut altered.branches[0]).series.correct_last(&[0; 6]);
    assert_eq!(reloaded(&altered).unwrap().verify(|| ()), Err(Replay::Graph(Step(6))));
    assert!(reloaded(&Record { step: Step(7), ..run.to_record() }).is_err());
}

#[test]
fn a_save_cut_off_anywhere_or_with_any_byte_changed_is_refused() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(5));
    let bytes = save::encode(&run.to_record()).unwrap();
    let refusal = |bytes: &[u8]| Save::check(bytes.to_vec()).err().expect("it must be refused");
    for place in 1..bytes.len() {
        assert!(refusal(&bytes[..place]).starts_with("is cut off"));
    }
    for (place, flip) in (0..bytes.len()).flat_map(|place| [(place, 1), (place, 0x20), (place, 0xff)]) {
        let mut changed = bytes.clone();
        changed[place] ^= flip;
        refusal(&changed);
    }
    assert!(refusal(&[&bytes[..], b"x"].concat()).starts_with("is damaged"));
}
