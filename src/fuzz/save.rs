//! Saves.

use super::{accepted, each_world, is_small};
use engine::World;
use engine::run::{Memory, Run, Step};
use engine::save::{self, Save};

/// A whole save; or, since chance never gets past a checksum, a scene's number and a bare record.
pub fn saves(bytes: &[u8]) {
    match bytes
        .split_first()
        .and_then(|(&first, rest)| Some((*each_world!(record).get(usize::from(first))?, rest)))
    {
        Some((try_out, record)) => try_out(record),
        None => accepted(Save::check(bytes.to_vec()))
            .iter()
            .for_each(|save| each_world!(open).iter().for_each(|open| open(save))),
    }
}

fn record<W: World>(mut bytes: &[u8]) {
    accepted(save::unpack::<W>(&mut bytes, Memory::REWINDABLE)).into_iter().for_each(go_on);
}

fn open<W: World>(save: &Save) {
    accepted(save.run::<W>(Memory::FLAT));
}

/// A run that opened can be stepped, saved again, rewound and checked.
fn go_on<W: World>(mut run: Run<W>) {
    if !is_small(run.settings()) || !is_small(run.world().settings()) {
        return;
    }
    run.advance_to(Step(run.step().0 + 2));
    let bytes = save::encode(&run.to_record()).expect("it is small");
    if let Err(clause) = Save::check(bytes).and_then(|save| save.run::<W>(Memory::FLAT)) {
        panic!("what we wrote {clause}");
    }
    if run.steps_to_verify() < 100 {
        accepted(run.verify(|| ()));
        let target = run.undo().unwrap_or_else(|| run.head_for(Step(1)));
        run.advance_to(target);
    }
}
