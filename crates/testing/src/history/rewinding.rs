//! Seeking, within a future and between futures.

use super::*;

pub fn seeking_gives_each_step_as_it_was<W: Played>() {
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
