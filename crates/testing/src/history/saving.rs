//! Saves: that they change nothing, and that a doctored one is found out or harmless.

use super::*;
use ciborium::Value as Cbor;

pub fn saving_is_invisible_and_verifies<W: Played>() {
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

pub fn a_doctored_save_does_not_verify<W: Played>() {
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

/// Changes one thing somewhere in a record.
fn mutate(value: &mut Cbor, chance: &mut Generator) {
    match value {
        Cbor::Map(fields) if !fields.is_empty() => {
            let index = chance.index(fields.len());
            mutate(&mut fields[index].1, chance);
        }
        Cbor::Array(items) if !items.is_empty() => match (chance.below(8), chance.index(items.len())) {
            (0, index) => items.truncate(index),
            (1, index) => items.push(items[index].clone()),
            (_, index) => mutate(&mut items[index], chance),
        },
        Cbor::Integer(number) => {
            let near = u64::try_from(*number).unwrap_or(0);
            *number = [0, 1, 3, near.wrapping_add(1), near.wrapping_sub(1), 255, u32::MAX.into(), u64::MAX]
                [chance.index(8)]
            .into();
        }
        Cbor::Float(number) => *number = [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e6, 1e300][chance.index(6)],
        Cbor::Bytes(bytes) if !bytes.is_empty() => {
            let index = chance.index(bytes.len());
            bytes[index] = chance.bits() as u8;
        }
        Cbor::Bool(flag) => *flag ^= true,
        Cbor::Text(text) if chance.chance(0.5) => text.clear(),
        other => *other = Cbor::Null,
    }
}

pub fn a_record_with_anything_changed_is_refused_or_runs_soundly<W: Played>() {
    let (run, mut chance, _) = played::<W>(1, Memory::REWINDABLE);
    let (sound, mut opened) = (Cbor::serialized(&run.to_record()).unwrap(), 0);
    for _ in 0..400 {
        let (mut changed, mut bytes) = (sound.clone(), Vec::new());
        // Half of the changes go to the state.
        let state = chance.chance(0.5);
        mutate(
            if state {
                &mut changed
                    .as_map_mut()
                    .unwrap()
                    .iter_mut()
                    .find(|(key, _)| key.as_text() == Some("state"))
                    .unwrap()
                    .1
            } else {
                &mut changed
            },
            &mut chance,
        );
        ciborium::into_writer(&changed, &mut bytes).unwrap();
        let record = ciborium::from_reader::<Record<W>, _>(&bytes[..]).ok();
        let Some(mut run) = record.and_then(|record| Run::from_record(record, Memory::REWINDABLE).ok())
        else {
            continue;
        };
        opened += 1;
        play(&mut run, 12, &mut chance, &mut Vec::new());
        assert!(W::from_state(run.world().to_state()).is_ok());
        let target = run.undo().unwrap_or_else(|| run.head_for(Step(5)));
        run.advance_to(target);
    }
    assert!((20..380).contains(&opened), "{opened}");
}
