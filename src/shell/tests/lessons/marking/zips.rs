//! Hand-ins in zips, and in zips within those.

use super::{GRASS, bytes, played, verdicts};
use std::io::{Cursor, Write};
use tables::MemoryFile;
use zip::write::SimpleFileOptions;

fn zipped(name: &str, entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(format!("{name}{path}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_is_searched_and_one_that_claims_gigabytes_is_not_unpacked() {
    let ann = bytes(&*played(GRASS, "Ann"));
    let class = zipped(
        "9b/",
        &[("ann.wildgrid (1)", ann.clone()), ("._ann.wildgrid", vec![0]), ("notes.txt", vec![b'x'])],
    );
    let mut bomb = zipped("", &[("big.wildgrid", ann)]);
    let directory = bomb.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[directory + 24..directory + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    let files = [("torn.zip", class[..99].to_vec()), ("class.zip", class), ("bomb.zip", bomb)];
    assert_eq!(
        verdicts(files.map(|(name, bytes)| MemoryFile::alone(name, bytes)).into()),
        [
            "bomb.zip/big.wildgrid: none,unreadable,,,,",
            "class.zip/9b/ann.wildgrid (1): same,ok,60,1,,3",
            "torn.zip: none,unreadable,,,,"
        ]
    );
}

#[test]
fn one_damaged_file_in_a_zip_spoils_no_other() {
    let ann = bytes(&*played(GRASS, "Ann"));
    let mut class = zipped("", &[("ann.wildgrid", ann), ("bob.wildgrid", vec![0])]);
    let second = class.windows(4).rposition(|mark| mark == b"PK\x03\x04").unwrap();
    class[second] = 0;
    assert_eq!(
        verdicts(vec![MemoryFile::alone("class.zip", class)]),
        ["class.zip/ann.wildgrid: same,ok,60,1,,3", "class.zip/file 2: none,unreadable,,,,"]
    );
}

#[test]
fn zips_within_a_zip_are_marked_and_whatever_cannot_be_opened_gets_a_row() {
    let within = |depth: usize, name: &str| {
        let own = zipped("", &[("work.wildgrid", bytes(&*played(GRASS, name)))]);
        (1..depth).fold(own, |inner, _| zipped("", &[("in.zip", inner)]))
    };
    let class = zipped(
        "",
        &[
            ("ann.ZIP", within(1, "Ann")),
            ("bob.zip", within(3, "Bob")),
            ("cy.zip", within(4, "Cy")),
            ("di.zip", within(1, "Di")[..99].to_vec()),
            ("eve.7z", vec![0]),
        ],
    );
    assert_eq!(
        verdicts(vec![MemoryFile::alone("9b.zip", class)]),
        [
            "9b.zip/ann.ZIP/work.wildgrid: same,ok,60,1,,3",
            "9b.zip/bob.zip/in.zip/in.zip/work.wildgrid: same,ok,60,1,,3",
            "9b.zip/cy.zip: none,unreadable,,,,",
            "9b.zip/di.zip: none,unreadable,,,,",
            "9b.zip/eve.7z: none,unreadable,,,,",
        ]
    );
}
