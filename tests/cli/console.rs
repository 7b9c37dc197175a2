//! The console, fed by a pipe.

use crate::wildgrid;
use serde_json::{Value, json};

const EMPTY: [&str; 9] =
    ["console", "--preset", "classroom", "--set", "cats=0", "--set", "snakes=0", "--seed", "1"];

/// Each command's answer, and the exit code.
pub fn answers(script: impl Into<Vec<u8>>) -> (Vec<Value>, i32) {
    let output = wildgrid(&EMPTY).arg("--json").write_stdin(script).output().unwrap();
    let lines = String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    (lines, output.status.code().unwrap())
}

fn ids(answer: &Value) -> Vec<u64> {
    answer["animals"].as_array().unwrap().iter().map(|animal| animal["id"].as_u64().unwrap()).collect()
}

#[test]
fn each_operation_answers_with_its_fields() {
    let (answers, code) = answers(
        "add cat name='Tom \"Tiny\"' x=25 y=37 z=5 torso=40 head=10 tail=30 legs=20 mass=4\n\n# a comment\n\
         add snake x=21 y=31 z=1 vertebrae=250\ncell 32\ncell-at 25 37\ncell-at -1e-17 0\ngrid\nwithin 40\n\
         move 1 -30 0 0\nplace 2 99.999 0\norigin 0 0 1\nwander\nsize 16\nshuffle\nremove 1\nlist\nstep 3\nquit\nlist",
    );
    let tom = json!({
        "id": 1, "kind": "cat", "name": "Tom \"Tiny\"", "x": 25.0, "y": 37.0, "z": 5.0, "cell": 32, "torso": 40.0, "head": 10.0,
        "tail": 30.0, "legs": 20.0, "mass": 4.0, "total_length": 70.0, "behaviour": "wandering",
    });
    assert_eq!((code, answers.len(), &answers[0]), (0, 17, &json!({"ok": true, "animals": [tom]})));
    assert_eq!((&answers[1]["animals"][0]["vertebrae"], ids(&answers[2])), (&json!(250), vec![2, 1]));
    assert_eq!(
        [&answers[3]["cell"], &answers[4]["cell"], &answers[5]["counts"][32]],
        [&json!(32), &Value::Null, &json!(2)]
    );
    assert_eq!(ids(&answers[6]), [2]);
    assert_eq!(
        [&answers[7]["animals"][0]["cell"], &answers[8]["animals"][0]["cell"]],
        [&Value::Null, &json!(9)]
    );
    assert_eq!((ids(&answers[12]).len(), ids(&answers[14]), &answers[15]["step"]), (2, vec![2], &json!(3)));
}

#[test]
fn an_error_never_ends_it_and_changes_nothing_but_the_exit_code() {
    let faults = [
        ("move 9 1 1 1", "There is no animal with ID 9."),
        ("move 1 1 1", "Write it as: move ID DX DY DZ."),
        ("move 1 nan 0 0", "dx must be a number, not \"nan\"."),
        ("origin 0 2e6 0", "must stay within ±1,000,000"),
        ("set 1 name=Ok mass=0", "mass must be above 0 and at most 50 kg, not 0."),
        ("set 1 tial=3", "did you mean tail?"),
        ("add cat name=Two Words", "quote a name"),
        ("add cat name=O'Malley", "A quote is not closed"),
        ("add dog", "kind must be snake or cat"),
        ("cell 100", "cell must be a whole number from 0 to 99, not 100."),
        ("lsit", "did you mean list?"),
    ];
    let (answers, code) =
        answers(format!("add cat\nstep 0\n{}\nstep 0\n", faults.map(|(line, _)| line).join("\n")));
    for ((line, cause), answer) in faults.into_iter().zip(&answers[2..]) {
        assert!(
            answer["ok"] == false && answer["error"].as_str().unwrap().contains(cause),
            "{line}: {answer}"
        );
    }
    assert_eq!((code, answers.last()), (2, answers.get(1)));
}

#[test]
fn a_script_may_come_from_windows() {
    let script = "add cat name=Seán\r\nshow 1\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = answers(script);
    assert_eq!(expected.0[1]["animals"][0]["name"], "Seán");
    for form in [utf16, format!("\u{feff}{script}").into_bytes(), script.replace('\n', "").into_bytes()] {
        assert_eq!(answers(form), expected);
    }
    let refused = answers(b"add cat name=Se\xe1n\n".to_vec()).0;
    assert!(refused[0]["error"].as_str().unwrap().contains("save the script as UTF-8"), "{refused:?}");
}

#[test]
fn the_maze_has_a_way_of_ten_moves_until_it_is_hedged_off() {
    let script = "place 1 15 15\nroute 1 40\nhedge 33 on\nroute 1 40\n";
    let output = wildgrid(&["console", "--preset", "maze", "--seed", "1"])
        .write_stdin(script)
        .assert()
        .code(2)
        .get_output()
        .clone();
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("10 moves: 8 → 15 → 22 → 29 → 36 → 37 → 38 → 31 → 32 → 33 → 40")
    );
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("line 4: There is no way for "));
}
