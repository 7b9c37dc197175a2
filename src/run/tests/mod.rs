//! Rewinding, branching and saving, in all three worlds.

/// Makes a test of each property for each world.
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

mod rewinding;
mod saving;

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
