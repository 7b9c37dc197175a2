//! Each parser, given the fuzzer's samples whole and with random damage.

use engine::{Generator, Seed};
use std::fs;
use std::path::Path;

const SPLINTERS: [&[u8]; 18] = [
    b"\"",
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b" ",
    b"[",
    b"0",
    b"1",
    b"-",
    b".",
    b"\xe9",
    b"\xc3\xa9",
    b"\xff\xfe",
    b"name",
    b"99999999999999999999",
    b"\x1b",
];

/// Tries every sample in `tests/samples/TARGET`, and so many damaged ones.
fn survives(target: &str, check: fn(&[u8]), damaged: u32) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(target);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let samples: Vec<Vec<u8>> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    samples.iter().for_each(|sample| check(sample));
    let mut chance = Generator::new(Seed(1));
    for _ in 0..damaged {
        let mut bytes = samples[chance.index(samples.len())].clone();
        for _ in 0..=chance.below(3) {
            let start = chance.index(bytes.len() + 1);
            let end = (start + chance.index(4)).min(bytes.len());
            bytes.splice(start..end, SPLINTERS[chance.index(SPLINTERS.len())].iter().copied());
        }
        check(&bytes);
    }
}

macro_rules! targets {
    ($($target:ident: $damaged:literal),+) => {$(
        #[test]
        fn $target() {
            survives(stringify!($target), super::$target, $damaged);
        }
    )+};
}

targets!(counts: 1000, names: 3000, teams: 1000, maps: 1000, console: 300, settings: 1000, ranges: 3000, saves: 500, resume: 150, lessons: 600, hand_ins: 150, links: 300, marks: 400, class_lists: 1000, formulas: 5000, diets: 2000);

#[test]
fn every_world_is_fuzzed() {
    fn name<W: engine::World>() -> &'static str {
        W::NAME
    }
    let fuzzed = super::each_world!(name).map(|name| name());
    assert!(worlds::ALL.0.iter().all(|scene| fuzzed.contains(&scene.name)));
}
