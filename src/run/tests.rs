//! Rewinding, branching and saving, in all three worlds.

use super::*;
use crate::files::save;
use crate::sim::core::settings::{Settings, Value};
use crate::sim::core::{Digest, Generator, Habitat};
use crate::sim::cup::{self, Cup};
use crate::sim::meadow::{self, Meadow};
use crate::sim::ocean::{self, Ocean};

/// A world that the tests can fill with random commands.
trait Played: World {
    const SMALL: &'static [(&'static str, &'static str)];

    fn any_command(&self, chance: &mut Generator) -> Self::Command;

    fn of(any: AnyRun) -> Option<Run<Self>>;

    fn small(seed: u64, memory: Memory) -> Run<Self> {
        let mut settings = Self::Settings::default();
        Self::SMALL.iter().for_each(|(key, text)| settings.set_text(key, text).unwrap());
        Run::new(settings, Seed(seed), memory).unwrap()
    }
}

impl Played for Meadow {
    const SMALL: &'static [(&'static str, &'static str)] =
        &[("size", "5"), ("snake_breed", "10"), ("cat_rest", "3")];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        meadow::tests::random_command(self, chance)
    }

    fn of(any: AnyRun) -> Option<Run<Self>> {
        if let AnyRun::Meadow(run) = any { Some(run) } else { None }
    }
}

impl Played for Ocean {
    const SMALL: &'static [(&'static str, &'static str)] = &[("width", "17"), ("height", "13")];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        let [from, to] = [(); 2].map(|()| ocean::Place { x: chance.below(18), y: chance.below(14) });
        let content = ocean::Content::ALL[chance.index(4)];
        match chance.below(4) {
            0 => Self::cull(chance.index(2), chance.below(110) as u8),
            1 => Self::tune(["starve", "fish_breed"][chance.index(2)], Value::Whole(chance.below(9))),
            _ => ocean::OceanCommand::Paint(ocean::Stroke { content, from, to, radius: chance.below(2) }),
        }
    }

    fn of(any: AnyRun) -> Option<Run<Self>> {
        if let AnyRun::Ocean(run) = any { Some(run) } else { None }
    }
}

impl Played for Cup {
    const SMALL: &'static [(&'static str, &'static str)] = &[];

    fn any_command(&self, chance: &mut Generator) -> Self::Command {
        let team = self.teams()[chance.index(4)].name.to_string();
        match chance.below(6) {
            0 => cup::Command::Weigh(Some(cup::Factor::ALL[chance.index(3)])),
            1 | 2 => cup::Command::Play(Some(team)),
            3 => cup::Command::Begin,
            _ => cup::Command::Penalty(Some(cup::Direction::ALL[chance.index(3)])),
        }
    }

    fn of(any: AnyRun) -> Option<Run<Self>> {
        if let AnyRun::Cup(run) = any { Some(run) } else { None }
    }
}

const SEEDS: std::ops::Range<u64> = 0..12;

fn seek<W: World>(run: &mut Run<W>, step: u64) -> Digest {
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

fn played<W: Played>(seed: u64, memory: Memory) -> (Run<W>, Generator, Vec<Digest>) {
    let (mut run, mut chance) = (W::small(seed, memory), Generator::new(Seed(seed)));
    let mut digests = vec![run.world().digest()];
    play(&mut run, 150, &mut chance, &mut digests);
    assert!(run.step() > Step(32) && !run.applied().is_empty());
    (run, chance, digests)
}

fn reloaded<W: Played>(record: &Record<W>) -> Result<Run<W>, String> {
    save::decode(&save::encode(record).unwrap(), Memory::REWINDABLE).map(|any| W::of(any).unwrap())
}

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

fn saving_is_invisible_and_verifies<W: Played>() {
    for seed in SEEDS {
        let (mut run, chance, mut digests) = played::<W>(seed, Memory::REWINDABLE);
        if seed % 2 == 0 {
            seek(&mut run, 20);
        }
        let mut loaded = reloaded(&run.to_record()).unwrap();
        assert_eq!(loaded.verify(|| ()), Ok(()));
        let mut after_loading = digests.clone();
        play(&mut run, 80, &mut chance.clone(), &mut digests);
        play(&mut loaded, 80, &mut chance.clone(), &mut after_loading);
        assert_eq!(after_loading, digests);
        assert_eq!(save::encode(&loaded.to_record()).unwrap(), save::encode(&run.to_record()).unwrap());
        assert_eq!(seek(&mut loaded, 10), digests[10]);
    }
}

fn a_doctored_save_does_not_verify<W: Played>() {
    for seed in SEEDS {
        let (run, ..) = played::<W>(seed, Memory::REWINDABLE);
        let mut earlier = run.clone();
        seek(&mut earlier, run.step().0 - 1);
        let other_state = reloaded(&Record { state: earlier.world().to_state(), ..run.to_record() }).unwrap();
        assert_eq!(other_state.verify(|| ()), Err(Replay::State(run.step())));
        let other_seed = reloaded(&Record { seed: Seed(seed + 99), ..run.to_record() }).unwrap();
        assert!(other_seed.verify(|| ()).is_err());
    }
}

macro_rules! in_every_world {
    ($($property:ident),+) => {$(
        mod $property {
            #[test]
            fn meadow() {
                super::$property::<super::Meadow>();
            }

            #[test]
            fn ocean() {
                super::$property::<super::Ocean>();
            }

            #[test]
            fn cup() {
                super::$property::<super::Cup>();
            }
        }
    )+};
}

in_every_world!(
    seeking_gives_each_step_as_it_was,
    saving_is_invisible_and_verifies,
    a_doctored_save_does_not_verify
);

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
    Arc::make_mut(&mut altered.branches[0]).series.correct_last(Default::default());
    assert_eq!(reloaded(&altered).unwrap().verify(|| ()), Err(Replay::Graph(Step(6))));
    assert!(reloaded(&Record { step: Step(7), ..run.to_record() }).is_err());
}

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

#[test]
fn a_save_cut_off_anywhere_or_with_any_byte_changed_is_refused() {
    let mut run = Ocean::small(1, Memory::REWINDABLE);
    run.advance_to(Step(5));
    let bytes = save::encode(&run.to_record()).unwrap();
    let refusal = |bytes: &[u8]| save::decode(bytes, Memory::FLAT).err().expect("it must be refused");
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
