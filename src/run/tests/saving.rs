use super::*;
use crate::run::verify::Replay;
use ciborium::Value as Cbor;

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

fn a_record_with_anything_changed_is_refused_or_runs_soundly<W: Played>() {
    let (run, mut chance, _) = played::<W>(1, Memory::REWINDABLE);
    let (sound, mut opened) = (Cbor::serialized(&run.to_record()).unwrap(), 0);
    for _ in 0..400 {
        let (mut changed, mut bytes) = (sound.clone(), Vec::new());
        // Half of the changes go to the state, which is the record's last field.
        let state = chance.chance(0.5);
        mutate(
            if state { &mut changed.as_map_mut().unwrap().last_mut().unwrap().1 } else { &mut changed },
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

in_every_world!(
    saving_is_invisible_and_verifies,
    a_doctored_save_does_not_verify,
    a_record_with_anything_changed_is_refused_or_runs_soundly
);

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
