//! Each kind of hand-in gets the row that it should.

mod classes;
mod markbook;
mod meddling;
mod zips;

use super::{GRASS, begin, figure, lesson, mark, obey};
use ciborium::Value;
use engine::run::{Memory, Run};
use foodweb::FoodWeb;
use lesson::Mark;
use std::sync::Arc;
use tables::{File, MemoryFile};
use worlds::{ALL, AnyRun};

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

/// The cells from `lesson` to `score`, of the row for each file.
fn verdicts(files: Vec<Arc<dyn File>>) -> Vec<String> {
    let table = super::table(mark(&lesson(GRASS), files));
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
        .begin(&Default::default(), engine::Seed(1), Memory::SERIES_ONLY, &mut Default::default())
        .unwrap();
    let files = [
        ("ann", ann.clone()),
        ("bare", bytes(&*bare)),
        ("borrowed", renamed(played(GRASS, "Bob"), "Cy")),
        ("copy", renamed(played(GRASS, "Ann"), "Di")),
        ("doctored", engine::save::encode(&doctored).unwrap()),
        ("endless", lengthened(&*played(GRASS, "Flo"), 1_000_000_000_000)),
        ("lesson", bytes(&*played(&GRASS.replace("\"why\"", "\"how\""), "Gus"))),
        ("reworded", bytes(&*played(&GRASS.replace("Why?", "How?").replace("Who keeps", "Who kept"), "Ivy"))),
        ("torn", ann[..ann.len() / 2].to_vec()),
        ("world", bytes(&*played(&GRASS.replace("width = 30", "width = 31"), "Hal"))),
    ];
    assert_eq!(
        verdicts(files.map(|(name, bytes)| MemoryFile::alone(name, bytes)).into()),
        [
            "ann: same,ok,60,1,copy,3",
            "bare: none,ok,0,0,,0",
            "borrowed: other,ok,60,1,,",
            "copy: other,ok,60,1,ann,",
            "doctored: same,differs,60,0,,",
            "endless: same,unreadable,1000000000060,1,,",
            "lesson: other,ok,60,1,,",
            "reworded: same,ok,60,1,,3",
            "torn: none,unreadable,,,,",
            "world: other,ok,60,1,,",
        ]
    );
}

#[test]
fn a_count_must_be_from_the_students_own_run() {
    let own = lesson(GRASS);
    let is_right = |lines: String| {
        let mut run = begin(&own, "Ann");
        obey(&mut *run, &lines);
        mark(&own, [MemoryFile::alone("ann", bytes(&*run))]).rows[0].answers[0].mark == Some(Mark::Right)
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
fn names_and_answers_stay_text_in_the_table() {
    let mut run = played(GRASS, "=Ann");
    obey(&mut *run, "answer why =1+1, \"so\" they're 0.5");
    let table = super::table(mark(&lesson(GRASS), [MemoryFile::alone("ann", bytes(&*run))]));
    let (headings, row) = table.trim_end().split_once('\n').unwrap();
    assert!(
        headings
            .trim_end()
            .contains("same_as,score,sheep30,sheep30_right,cull,cull_right,cells,cells_right,why,why_right,needs_look,same_student,points,out_of,unmarked,sheep30_points,")
    );
    assert!(
        row.starts_with("ann,'=Ann,")
            && row.ends_with(",less,1,900,1,\"'=1+1, \"\"so\"\" they're 0.5\",,,,3,3,0,1,,1,,1,,,"),
        "{row}"
    );
}
