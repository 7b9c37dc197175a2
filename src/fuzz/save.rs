//! Saves.

use super::{accepted, is_small};
use crate::files::save;
use crate::run::{Memory, Run, Step};
use crate::sim::core::{Scene, World};

/// A whole save; or, since chance never gets past a checksum, a scene's number and a bare record.
pub fn saves(bytes: &[u8]) {
    match bytes.split_first().and_then(|(&first, rest)| Some((Scene::ALL.get(usize::from(first))?, rest))) {
        Some((scene, record)) => crate::for_scene!(scene, W => {
            accepted(save::unpack::<W>(record, Memory::REWINDABLE)).into_iter().for_each(go_on);
        }),
        None => drop(accepted(save::decode(bytes, Memory::FLAT))),
    }
}

/// A run that opened can be stepped, saved again, rewound and checked.
fn go_on<W: World>(mut run: Run<W>) {
    if !is_small(run.settings()) || !is_small(run.world().settings()) {
        return;
    }
    run.advance_to(Step(run.step().0 + 2));
    let bytes = save::encode(&run.to_record()).expect("it is small");
    if let Err(clause) = save::decode(&bytes, Memory::FLAT) {
        panic!("what we wrote {clause}");
    }
    if run.steps_to_verify() < 100 {
        accepted(run.verify(|| ()));
        let target = run.undo().unwrap_or_else(|| run.head_for(Step(1)));
        run.advance_to(target);
    }
}
