//! A lesson's way round: handed out, answered at the console, and marked.

use crate::{Scratch, refusal, stdout, wildgrid};

const LESSON: &str = include_str!("../samples/lessons/grass.toml");

#[test]
fn a_folder_of_hand_ins_becomes_a_table_and_a_chart() {
    let scratch = Scratch::default();
    let (own, handed) = (scratch.file("own.toml", LESSON), scratch.path("class.toml"));
    stdout(&["hand-out", &own, "--out", &handed]);
    for (name, choice) in [("Zoë Park", "more"), ("ann lee", "Less")] {
        let save = scratch.path(&format!("{name}.wildgrid"));
        let script = format!("step 30\nanswer cull {choice}\nanswer why It's the sheep\nsave {save}");
        wildgrid(&["console", "--scenario", &handed, "--student", name])
            .write_stdin(script)
            .assert()
            .success();
    }
    let (folder, chart) = (scratch.path(""), scratch.path("class.svg"));
    let table = stdout(&["mark", &folder, "--lesson", &own, "--out", "-", "--chart", &chart]);
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert!(
        rows[0].contains(",ann lee,")
            && rows[0].ends_with(",same,ok,30,0,,1,,0,less,1,,0,It's the sheep,,,,1,3,0,0,,1,,0,,,"),
        "{table}"
    );
    assert!(
        rows.len() == 2
            && rows[1].ends_with(",same,ok,30,0,,0,,0,more,0,,0,It's the sheep,,,,0,3,0,0,,0,,0,,,"),
        "{table}"
    );
    assert!(std::fs::read_to_string(chart).unwrap().contains("Simulated counts from 2 runs"));
}

#[test]
fn nothing_is_written_over_the_lesson_or_a_hand_in() {
    let scratch = Scratch::default();
    let (own, save) = (scratch.file("own.toml", LESSON), scratch.file("ann.wildgrid", "torn"));
    assert!(refusal(&["hand-out", &own, "--out", &own]).contains("cannot be both"));
    for out in [&own, &save] {
        assert!(
            refusal(&["mark", &scratch.path(""), "--lesson", &own, "--out", out]).contains("cannot be both")
        );
    }
}

#[test]
fn a_student_needs_a_lesson() {
    let plain = Scratch::default();
    let scenario = plain.file("plain.toml", "scene = 'ocean'");
    assert!(
        refusal(&["run", "--scenario", &scenario, "--student", "Ann", "--steps", "1"])
            .contains("no [lesson]")
    );
    assert!(refusal(&[&scenario, "--student", "Ann"]).contains("no [lesson]"));
    let save = plain.file("ann.wildgrid", "");
    assert!(refusal(&[&save, "--student", "Ann"]).contains("its own student"));
}

#[test]
fn the_console_says_how_an_answer_is_read() {
    let scratch = Scratch::default();
    let own = scratch.file("own.toml", LESSON);
    let script = "answer cells about 0.9k\nanswer cells 900 million\nanswer cells under 900";
    let said =
        wildgrid(&["console", "--scenario", &own, "--student", "Ann"]).write_stdin(script).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&said.stdout),
        "Done: answer cells. Read as 900. That is right.\n\
         Done: answer cells. Read as 900000000. That is not right.\n\
         Done: answer cells. It needs a teacher's look: it has words or signs that may change its number.\n"
    );
}
