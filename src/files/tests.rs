//! Every reader of text, given sound files with random damage.

use super::recipe::Recipe;
use super::scenario::Scenario;
use super::{FileError, map, names, text};
use crate::sim::core::{Generator, Seed};
use crate::sim::meadow::Meadow;
use std::path::Path;

const SAMPLES: [&str; 6] = [
    "CATS\n1.  Ada \n2.  Seán\n3) Cy",
    "Pets, 2024\n\nid;Animal's Name;mass\n1;\"Smith; Jr\";3,5\n2;;4\n",
    "Ada,Bo,\nCy,Di,\n",
    "{\"names\": [\"Ada\", {\"name\": \"Bo\"}, 99]}",
    "scene = \"meadow\"\nseed = 7\ncat_speed = 1.5\nmap = [\"#.\", \"..\"]\ncat_names = [\"é\"]\n",
    "#..\n...\n..#\n",
];
const SPLINTERS: [&[u8]; 16] = [
    b"\"",
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b" ",
    b"[",
    b"1",
    b".",
    b"\xe9",
    b"\xc3\xa9",
    b"\xff\xfe",
    b"name",
    b"99999999999999999999",
    b"\x1b",
];

#[test]
fn damaged_text_is_read_or_refused_in_one_line_that_names_the_file() {
    let (mut chance, path) = (Generator::new(Seed(1)), Path::new("f.txt"));
    for _ in 0..6000 {
        let mut bytes = SAMPLES[chance.index(SAMPLES.len())].as_bytes().to_vec();
        for _ in 0..=chance.below(4) {
            let start = chance.index(bytes.len() + 1);
            let end = (start + chance.index(4)).min(bytes.len());
            bytes.splice(start..end, SPLINTERS[chance.index(SPLINTERS.len())].iter().copied());
        }
        let Ok(text) = text::decode(&bytes) else { continue };
        let scenario = Scenario::parse(&text, path)
            .map(|scenario| Recipe { scenario: Some(scenario), ..Recipe::default() });
        let faults: [Option<FileError>; 4] = [
            names::parse(&text, path, None).err(),
            names::parse(&text, path, Some("mass")).err(),
            map::parse(&text, path, ".#").err(),
            scenario.and_then(|recipe| recipe.unchecked_settings::<Meadow>()).err(),
        ];
        for fault in faults.into_iter().flatten() {
            assert!(
                fault.sentence.starts_with("f.txt") && !fault.sentence.contains(char::is_control),
                "{text:?}: {fault:?}"
            );
        }
    }
}
