//! `run`, `names`, `settings`, and what the program says when it cannot go on.

use crate::{Scratch, json, refusal, stdout, wildgrid};
use std::io::Read;
use std::process::{Command, Stdio};

fn rows(args: &[&str]) -> Vec<Vec<u64>> {
    let csv = stdout(&[&["run", "meadow", "--seed", "7", "--csv", "-"], args].concat());
    assert_eq!(csv.lines().next(), Some("step,snakes,cats,snakes_born,cats_born,eaten,starved"));
    csv.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn the_csv_has_the_first_and_last_step_and_counts_events_since_the_row_before() {
    let steps = |args: &[&str]| rows(args).iter().map(|row| row[0]).collect::<Vec<_>>();
    assert_eq!(steps(&["--steps", "3"]), [0, 1, 2, 3]);
    assert_eq!(steps(&["--steps", "10", "--every", "4"]), [0, 4, 8, 10]);
    let rows = rows(&["--steps", "1000", "--every", "300"]);
    assert!(rows[0] == [0, 5, 5, 0, 0, 0, 0] && rows[2][5] > 0);
    for pair in rows.windows(2) {
        let (before, row) = (&pair[0], &pair[1]);
        assert_eq!([row[1] + row[5], row[2] + row[6]], [before[1] + row[3], before[2] + row[4]]);
    }
}

#[test]
fn a_drawn_seed_is_shown_and_replays() {
    let first = json(&["run", "meadow", "--steps", "50"]);
    assert!(first["seed"].as_u64() < Some(1_000_000_000) && first["counts"]["snakes"].is_u64());
    assert_eq!(
        json(&["run", "meadow", "--steps", "50", "--seed", &first["seed"].to_string(), "--threads", "8"]),
        first
    );
    let streamed = wildgrid(&["run", "meadow", "--steps", "1", "--csv", "-"]).output().unwrap();
    assert!(streamed.stderr.starts_with(b"seed "));
}

#[test]
fn until_extinct_stops_when_a_species_is_gone() {
    let end = json(&[
        "run",
        "meadow",
        "--set",
        "starve=7",
        "--set",
        "cat_sight=0",
        "--steps",
        "999",
        "--until-extinct",
    ]);
    assert_eq!((end["step"].as_u64(), end["counts"]["cats"].as_u64()), (Some(7), Some(0)));
}

#[test]
fn later_parts_of_a_world_win_and_paths_are_relative_to_the_scenario() {
    let scratch = Scratch::default();
    scratch.file("hedges.txt", "#..\r\n...\r\n..#\r\n");
    let scenario = scratch.file(
        "s.toml",
        "\u{feff}scene = \"meadow\"\r\nseed = 5\r\ncats = 2\r\nsnakes = 3\r\nmap = \"hedges.txt\"\r\n",
    );
    let world = ["run", "meadow", "--preset", "crowd", "--scenario", &scenario, "--steps", "0"];
    let result = json(&[&world[..], &["--set", "cats=4"]].concat());
    assert_eq!(
        (&result["seed"], &result["counts"]),
        (&5.into(), &serde_json::json!({"snakes": 3, "cats": 4}))
    );
    assert_eq!(stdout(&[&world[..], &["--print-map"]].concat()), "#..\n...\n..#\n");
}

#[test]
fn what_settings_prints_is_a_scenario_for_the_same_run() {
    let scratch = Scratch::default();
    let scenario = scratch.file("maze.toml", stdout(&["settings", "meadow", "--preset", "maze"]));
    let run = |world: &[&str]| json(&[&["run", "meadow", "--seed", "1", "--steps", "20"], world].concat());
    assert_eq!(run(&["--scenario", &scenario]), run(&["--preset", "maze"]));
}

#[test]
fn names_prints_a_file_as_read() {
    let file = Scratch::default();
    let path = file.file("n.txt", b"1.  Se\xe1n \r\n2.  Tom \r\n3.  Se\xe1n");
    assert_eq!(stdout(&["names", &path]), "Seán\nTom\nSeán\n");
}

#[test]
fn bad_input_gets_one_sentence_that_names_the_cause() {
    let scratch = Scratch::default();
    let (empty, ragged) = (scratch.file("empty.txt", ""), scratch.file("ragged.txt", "...\n\n..\n...\n"));
    let huge = scratch.path("huge.txt");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    for (args, cause) in [
        (&["--set", "szie=4"][..], "There is no setting \"szie\"; did you mean size?"),
        (&["--set", "size=1025"], "size must be a whole number from 2 to 1024, not 1025."),
        (&["--set", "cat_speed=inf"], "cat_speed must be a number from 0 to 4"),
        (&["--set", "cats=1000000"], "cats and snakes come to 1,000,005"),
        (&["--set", "size"], "KEY=VALUE"),
        (&["--preset", "mace"], "did you mean maze?"),
        (&["--seed", "-1"], "seed must be a whole number"),
        (&["--every", "0"], "--every must be a whole number from 1"),
        (&["--set", "cat_names=nowhere.txt"], "Cannot read nowhere.txt: there is no such file or folder."),
        (&["--set", &format!("cat_names={empty}")], "empty.txt is empty."),
        (&["--scenario", &huge], "larger than the limit of 64 MiB"),
        (&["--map", &ragged], "ragged.txt, line 3: This row has 2 cells, but the first row has 3."),
        (&["--chart", "c.jpg"], "must end in .svg or .png"),
        (&["--csv", &empty, "--save", &empty], "cannot be both --save and --csv"),
        (&["--map", &ragged, "--csv", &ragged], "cannot be both --map and --csv"),
        (&["--scenario", &empty, "--save", &empty], "cannot be both --scenario and --save"),
        (&["--stpes", "1"], "--stpes"),
    ] {
        let said = refusal(&[&["run", "meadow", "--steps", "1"], args].concat());
        assert!(said.contains(cause), "{args:?}: {said}");
    }
    assert!(refusal(&["consol"]).contains("did you mean console?"));
}

#[test]
fn every_output_is_checked_before_the_work_and_an_old_file_is_kept() {
    let scratch = Scratch::default();
    let old = scratch.file("old.csv", "mine");
    let said = refusal(&[
        "run",
        "meadow",
        "--steps",
        "999999999999",
        "--csv",
        &old,
        "--png",
        &scratch.path("no/x.png"),
    ]);
    assert!(said.starts_with("Cannot write") && std::fs::read_to_string(old).unwrap() == "mine");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    program.args(["run", "meadow", "--seed", "1", "--steps", "999999999", "--csv", "-"]);
    let mut child = program.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_says_what_is_missing() {
    let said = String::from_utf8(wildgrid(&[]).assert().code(1).get_output().stderr.clone()).unwrap();
    assert!(
        said.lines().count() == 1 && said.contains("DISPLAY is not set") && said.contains("wildgrid run"),
        "{said}"
    );
}
