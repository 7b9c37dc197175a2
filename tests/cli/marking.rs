//! Marks, gradebooks, workbooks and feedback, and the check of a lesson.

use crate::{Scratch, refusal, stdout, wildgrid};
use serde_json::{Value, json};
use std::fs::{read, read_to_string};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const LESSON: &str = r#"scene = "ocean"
width = 20
height = 20
[lesson]
title = "Sharks"
own_world = true
[[lesson.pages]]
stop_at = 5
[[lesson.pages.questions]]
id = "fish"
ask = "More or less?"
answer = ["less", "fewer"]
[[lesson.pages.questions]]
id = "why"
ask = "Why?"
points = 4
guide = "Sharks eat them."
"#;
const RISKY: &str = "=1+1 <img src=x>";

/// Ann is marked, Zoë is not yet, Bob needs no marking, and Cy has handed in nothing. It gives the arguments.
fn class(scratch: &Scratch) -> Vec<String> {
    let lesson = scratch.file("own.toml", LESSON);
    for (name, answers) in [
        ("ann lee", format!("answer fish Fewer\nanswer why {RISKY}")),
        ("Park, Zoë", "answer fish reduced\nanswer why Hunger".to_owned()),
        ("Bob Shah", "answer fish Reduced.".to_owned()),
    ] {
        let script = format!("step 5\n{answers}\nsave {}", scratch.path(&format!("{}.wildgrid", &name[..1])));
        wildgrid(&["console", "--scenario", &lesson, "--student", name])
            .write_stdin(script)
            .assert()
            .success();
    }
    let marks = json!({"wildmarks": 1, "marks": {
        "given": [{"student": "Ann Lee", "question": "why", "answer": RISKY, "points": 2.5, "comment": 0}],
        "comments": [{"question": "why", "text": "@see <b>me</b>"}],
        "accepted": {"fish": ["reduced"]},
    }});
    let marks = scratch.file("class.wildmarks", marks.to_string());
    ["mark", &scratch.path(""), "--lesson", &lesson, "--marks", &marks].map(str::to_owned).into()
}

/// Its stdout and its stderr.
fn mark(class: &[String], more: &[&str]) -> [String; 2] {
    let output = wildgrid(&[]).args(class).args(more).assert().success().get_output().clone();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn each_platforms_gradebook_comes_back_with_one_column_filled() {
    let scratch = Scratch::default();
    let (class, filled) = (class(&scratch), scratch.path("filled.csv"));
    for (name, into, changes) in [
        ("canvas", "Wolves", [("8.50,,", "8.50,3.5,"), ("7.00,,", "7.00,1,")]),
        ("moodle", "Wolves", [("8.50,-,", "8.50,3.5,"), ("7.00,-,", "7.00,1,")]),
        ("classroom", "wolves", [("8.5,\n", "8.5,3.5\n"), (",7,\n", ",7,1\n")]),
        (
            "moodle-worksheet",
            "Grade",
            [
                (
                    "ann@school.example,\"Submitted for grading\",",
                    "ann@school.example,\"Submitted for grading\",3.5",
                ),
                (
                    "bob@school.example,\"Submitted for grading\",",
                    "bob@school.example,\"Submitted for grading\",1",
                ),
            ],
        ),
    ] {
        let export = format!("{SAMPLES}/class_lists/{name}.csv");
        let [_, said] =
            mark(&class, &["--out", "-", "--gradebook", &export, "--into", into, "--filled", &filled]);
        let expected =
            changes.iter().fold(read_to_string(export).unwrap(), |text, (old, new)| text.replace(old, new));
        assert_eq!(read_to_string(&filled).unwrap(), expected);
        assert!(said.contains("Zoë Park is left as they were: 1 answer unmarked."), "{said}");
        assert!(said.contains("Cy de la Cruz is left as they were: no hand-in."), "{said}");
    }
}

#[test]
fn two_of_one_name_and_a_near_name_get_no_mark() {
    let scratch = Scratch::default();
    let (class, filled) = (class(&scratch), scratch.path("filled.csv"));
    let export = "Student;ID;Sharks\r\nLee, Ann;1;\r\nLee, Ann;2;\r\nShaw, Bob;3;\r\n";
    let flags = [
        "--out",
        "-",
        "--gradebook",
        &scratch.file("export.csv", export),
        "--into",
        "3",
        "--filled",
        &filled,
    ];
    let [_, said] = mark(&class, &flags);
    assert_eq!(read_to_string(&filled).unwrap(), export);
    assert!(
        said.contains("could be from Ann Lee (1) or Ann Lee (2)") && said.contains("Is it Bob Shaw?"),
        "{said}"
    );

    std::fs::rename(scratch.path("a.wildgrid"), scratch.path("leeann_2_77_a.wildgrid")).unwrap();
    mark(&class, &flags);
    assert_eq!(read_to_string(&filled).unwrap(), export.replace(";2;", ";2;3,5"));
}

#[test]
fn the_table_the_workbook_and_the_feedback_keep_text_as_text_and_students_apart() {
    let scratch = Scratch::default();
    let (class, list) = (class(&scratch), format!("{SAMPLES}/class_lists/names.txt"));
    let [table, _] = mark(&class, &["--out", "-", "--class", &list]);
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines[0]
            .ends_with("same_student,points,out_of,unmarked,fish_points,fish_comment,why_points,why_comment")
    );
    assert!(lines[1].ends_with(",1,Fewer,1,'=1+1 <img src=x>,,,,3.5,5,0,1,,2.5,'@see <b>me</b>"), "{table}");
    assert!(lines[2].ends_with(",0,Reduced.,0,,,,,1,5,0,1,,0,"), "{table}");
    assert!(
        lines[3].starts_with(",Cy de la Cruz,,missing,,") && lines[4].ends_with("Hunger,,,,1,5,1,1,,,"),
        "{table}"
    );

    mark(
        &class,
        &["--out", &scratch.path("marks.xlsx"), "--class", &list, "--feedback", &scratch.path("pages")],
    );
    let sheet =
        tables::Source::of_bytes("marks.xlsx", &read(scratch.path("marks.xlsx")).unwrap()).unwrap().text;
    assert!(sheet.contains(&format!("\t{RISKY}\t\t\t\t3.5\t5\t0\t")), "{sheet}");
    let own = [
        ("ann-lee", ["Ann Lee", "=1+1 &lt;img"]),
        ("zoë-park", ["Zoë", "Hunger"]),
        ("bob-shah", ["Bob", "Reduced."]),
    ];
    for (name, _) in own {
        let page = read_to_string(scratch.path(&format!("pages/{name}-feedback.html"))).unwrap();
        assert!(
            page.contains("<svg")
                && page.contains("Sharks eat them.")
                && !page.contains("<img")
                && !page.contains("<b>me")
        );
        for (whose, words) in own {
            assert_eq!(
                words.map(|words| page.contains(words)),
                [whose == name; 2],
                "{whose} on the page of {name}"
            );
        }
    }
}

#[test]
fn what_cannot_be_done_is_refused_before_anything_is_written() {
    let scratch = Scratch::default();
    let (class, out) = (class(&scratch), scratch.path("out.csv"));
    let export = scratch.file("export.csv", read(format!("{SAMPLES}/class_lists/canvas.csv")).unwrap());
    let refused = |more: &[&str]| {
        refusal(&[&class.iter().map(String::as_str).collect::<Vec<_>>(), &["--out", &out][..], more].concat())
    };
    let filled = scratch.path("filled.csv");
    assert!(
        refused(&["--gradebook", &export, "--into", "Wolves", "--filled", &export])
            .contains("cannot be both")
    );
    assert!(
        refused(&["--gradebook", &export, "--into", "ID", "--filled", &filled]).contains("takes no marks")
    );
    assert!(refused(&["--gradebook", &export, "--filled", &filled]).contains("needs --into"));
    for (marks, cause) in [
        (r#"{"wildmarks": 2, "other": 1}"#, "from a newer Wildgrid"),
        (r#"{"wildmarks": 1, "marks": {"#, "is cut off"),
        (r#"{"wildmarks": 1, "marks": {"worth": {"why": -1}}}"#, "points must be"),
        ("student,mark", "is not a file of Wildgrid's marks"),
    ] {
        scratch.file("class.wildmarks", marks);
        assert!(refused(&[]).contains(cause), "{marks}");
    }
    assert!(read(out).is_err());
}

/// Each finding's level, kind and question, and the exit code.
fn check(scratch: &Scratch, lesson: &str) -> (Vec<String>, i32) {
    let output = wildgrid(&["check", &scratch.file("own.toml", lesson), "--students", "8", "--json"])
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let line = |own: &Value| ["level", "kind", "id"].map(|key| own[key].as_str().unwrap_or("-")).join(" ");
    (report["findings"].as_array().unwrap().iter().map(line).collect(), output.status.code().unwrap())
}

#[test]
fn check_finds_each_fault_and_hand_out_refuses_it() {
    let scratch = Scratch::default();
    let asking = |answer: &str| LESSON.replace("[\"less\", \"fewer\"]", answer);
    let culled =
        |text: String| text.replace("stop_at = 5", "stop_at = 5\nbuttons = { Cull = \"cull sharks 100\" }");
    let noise: String = (0..1500_u32)
        .map(|at| char::from(b'a' + (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 9) as u8 % 26))
        .collect();
    for (lesson, finding) in [
        (asking("{ count = 'fish', step = 6 }"), "fault beyond_stop fish"),
        (asking("{ formula = 'fish / (sharks - sharks)', step = 5 }"), "fault no_value fish"),
        (LESSON.replace("= 20", "= 1000").replace("stop_at = 5", "stop_at = 5000000"), "fault too_large why"),
        (culled(asking("{ count = 'sharks', step = 5 }")), "advice dies_out fish"),
        (asking("{ count = 'fish', step = 5, within = '90%' }"), "advice wide_tolerance fish"),
        (
            LESSON.replace("Why?", &noise).replace("More or less?", &noise.to_uppercase()),
            "advice long_link -",
        ),
    ] {
        let is_fault = finding.starts_with("fault");
        assert_eq!(check(&scratch, &lesson), (vec![finding.to_owned()], is_fault.into()));
        let handed = scratch.path(&format!("{finding}.toml"));
        wildgrid(&["hand-out", &scratch.path("own.toml"), "--out", &handed])
            .assert()
            .code(i32::from(is_fault));
        assert_eq!(read(handed).is_err(), is_fault);
    }
    assert_eq!(check(&scratch, &asking("{ formula = 'fish + sharks', step = 5 }")), (Vec::new(), 0));
}

#[test]
fn the_built_in_lessons_pass_with_nothing_to_mend() {
    let is_no_fault = |line: &str| {
        ["A link to it is long", "rests on students' own samples"].iter().any(|own| line.contains(own))
    };
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons")).unwrap() {
        let path = entry.unwrap().path();
        let report = stdout(&["check", path.to_str().unwrap()]);
        assert_eq!(
            Vec::from_iter(report.lines().filter(|line| !is_no_fault(line))),
            ["Played for 30 students: it is ready to hand out."],
            "{path:?}"
        );
    }
}
