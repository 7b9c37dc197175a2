//! Each kind of hand-in gets the row that it should.

use super::{GRASS, begin, figure, lesson, mark, obey};
use crate::host::memory::MemoryFile;
use crate::scene::AnyRun;
use crate::worlds::ALL;
use ciborium::Value;
use engine::run::{Memory, Run};
use foodweb::FoodWeb;
use std::io::{Cursor, Write};
use std::sync::Arc;
use tables::File;
use tables::write::CsvStyle;
use zip::write::SimpleFileOptions;

/// A student's run of the hand-out, with every answer right.
fn played(text: &str, name: &str) -> Box<dyn AnyRun> {
    let mut run = begin(&lesson(&lesson(text).hand_out()), name);
    obey(&mut *run, "step 30");
    let sheep = figure(&*run, "sheep", 30);
    obey(
        &mut *run,
        &format!("answer sheep30 {sheep} sheep\ncull sheep 50\nstep 30\nanswer cull LESS\nanswer cells 900"),
    );
    run
}

fn web(run: &dyn AnyRun) -> &Run<FoodWeb> {
    (run as &dyn std::any::Any).downcast_ref().unwrap()
}

fn bytes(run: &dyn AnyRun) -> Vec<u8> {
    engine::save::encode(&web(run).to_record()).unwrap()
}

/// A save whose first future has one more stretch of counts, of so many steps.
fn lengthened(run: &dyn AnyRun, steps: u64) -> Vec<u8> {
    fn field<'a>(value: &'a mut Value, name: &str) -> &'a mut Value {
        &mut value.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().1
    }
    let mut record = Value::serialized(&web(run).to_record()).unwrap();
    let branch = &mut field(&mut record, "branches").as_array_mut().unwrap()[0];
    let chunks = field(field(branch, "series"), "chunks").as_array_mut().unwrap();
    let (mut first, last) = (chunks[0].clone(), &mut chunks[0]);
    (*field(&mut first, "steps"), *field(&mut first, "rows")) = (steps.into(), Value::Array(Vec::new()));
    *field(last, "start") = steps.into();
    chunks.insert(0, first);
    engine::save::encode::<FoodWeb>(&record.deserialized().unwrap()).unwrap()
}

fn zipped(name: &str, entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(format!("{name}{path}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The cells from `lesson` to `score`, of the row for each file.
fn verdicts(files: Vec<Arc<dyn File>>) -> Vec<String> {
    let table = mark(&lesson(GRASS), files).table(CsvStyle::Comma);
    let verdict = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        format!("{}: {}", cells[0], cells[3..9].join(","))
    };
    let mut rows: Vec<String> = table.lines().skip(1).map(verdict).collect();
    rows.sort();
    rows
}

#[test]
fn cheats_and_accidents_each_get_their_row() {
    let renamed = |mut run: Box<dyn AnyRun>, name: &str| {
        Arc::make_mut(run.notes_mut().coursework.as_mut().unwrap()).student = Some(name.to_owned());
        bytes(&*run)
    };
    let (ann, eve) = (bytes(&*played(GRASS, "Ann")), played(GRASS, "Eve"));
    let mut doctored = web(&*eve).to_record();
    Arc::make_mut(&mut doctored.branches[0]).log = Arc::default();
    let bare = ALL
        .find("foodweb")
        .unwrap()
        .begin(&Default::default(), engine::Seed(1), Memory::SERIES_ONLY)
        .unwrap();
    let files = [
        ("ann", ann.clone()),
        ("bare", bytes(&*bare)),
        ("borrowed", renamed(played(GRASS, "Bob"), "Cy")),
        ("copy", renamed(played(GRASS, "Ann"), "Di")),
        ("doctored", engine::save::encode(&doctored).unwrap()),
        ("endless", lengthened(&*played(GRASS, "Flo"), 1_000_000_000_000)),
        ("lesson", bytes(&*played(&GRASS.replace("Why?", "How?"), "Gus"))),
        ("torn", ann[..ann.len() / 2].to_vec()),
        ("world", bytes(&*played(&GRASS.replace("width = 30", "width = 31"), "Hal"))),
    ];
    assert_eq!(
        verdicts(files.map(|(name, bytes)| MemoryFile::alone(name, bytes)).into()),
        [
            "ann: same,ok,60,1,copy,3",
            "bare: none,ok,0,0,,0",
            "borrowed: other,ok,60,1,,3",
            "copy: other,ok,60,1,ann,3",
            "doctored: same,differs,60,0,,2",
            "endless: same,unreadable,1000000000060,1,,2",
            "lesson: other,ok,60,1,,3",
            "torn: none,unreadable,,,,",
            "world: other,ok,60,1,,3",
        ]
    );
}

#[test]
fn a_count_must_be_from_the_students_own_run() {
    let own = lesson(GRASS);
    let is_right = |lines: String| {
        let mut run = begin(&own, "Ann");
        obey(&mut *run, &lines);
        mark(&own, [MemoryFile::alone("ann", bytes(&*run))]).rows[0].answers[0].1.unwrap()
    };
    let [anns, bobs] = ["Ann", "Bob"].map(|name| {
        let mut run = begin(&own, name);
        obey(&mut *run, "step 30");
        figure(&*run, "sheep", 30)
    });
    assert!(is_right(format!("step 30\nanswer sheep30 {anns}")));
    assert!(!is_right(format!("step 30\nanswer sheep30 {bobs}")));
    assert!(!is_right(format!("step 29\nanswer sheep30 {anns}")));
    assert!(!is_right(format!("cull sheep 90\nstep 30\nanswer sheep30 {anns}")));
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
fn names_and_answers_stay_text_in_the_table() {
    let mut run = played(GRASS, "=Ann");
    obey(&mut *run, "answer why =1+1, \"so\" they're 0.5");
    let table = mark(&lesson(GRASS), [MemoryFile::alone("ann", bytes(&*run))]).table(CsvStyle::Comma);
    let (headings, row) = table.trim_end().split_once('\n').unwrap();
    assert!(
        headings
            .trim_end()
            .ends_with("same_as,score,sheep30,sheep30_right,cull,cull_right,cells,cells_right,why,why_right")
    );
    assert!(
        row.starts_with("ann,'=Ann,") && row.ends_with(",less,1,900,1,\"'=1+1, \"\"so\"\" they're 0.5\","),
        "{row}"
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
