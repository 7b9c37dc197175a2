use super::*;

fn seeking_gives_each_step_as_it_was<W: Played>() {
    for seed in SEEDS {
        let bytes = W::small(seed, Memory::FLAT).world().bytes_held();
        let budget_bytes = [0, 60_000 + 2 * bytes, 512 << 20][seed as usize % 3];
        let (mut run, mut chance, first) = played::<W>(seed, Memory { budget_bytes, ..Memory::REWINDABLE });
        let fork = chance.index(first.len() - 1);
        assert_eq!(seek(&mut run, fork as u64), first[fork]);
        let mut second = first[..=fork].to_vec();
        // Until a command is accepted, going on would only follow the first branch.
        let accepted = (0..200).any(|_| run.apply(run.world().any_command(&mut chance)).is_ok());
        if accepted {
            second[fork] = run.world().digest();
            play(&mut run, 60, &mut chance, &mut second);
        }
        for (id, digests) in
            [(1, &first), (2, &second), (1, &first)].into_iter().filter(|&(id, _)| accepted || id == 1)
        {
            run.switch_to(BranchId(id)).unwrap();
            for step in (0..12).map(|_| chance.index(digests.len())).chain([0, digests.len() - 1]) {
                assert_eq!(
                    seek(&mut run, step as u64),
                    digests[step],
                    "seed {seed}, branch {id}, step {step}"
                );
            }
        }
        assert_eq!(run.verify(|| ()), Ok(()));
    }
}

in_every_world!(seeking_gives_each_step_as_it_was);

fn undo<W: World>(run: &mut Run<W>) {
    let target = run.undo().unwrap();
    run.advance_to(target);
}

#[test]
fn undo_takes_back_a_whole_drag_and_keeps_the_steps_that_followed_as_a_branch() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(40));
    let (digest, count) = (run.world().digest(), run.world().count());
    run.apply(Ocean::cull(0, 50)).unwrap();
    run.advance();
    run.apply_joined(Ocean::cull(0, 50)).unwrap();
    undo(&mut run);
    assert_eq!(
        (run.step(), run.world().digest(), run.branch().series.at(Step(40))),
        (Step(40), digest, Some(count))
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
