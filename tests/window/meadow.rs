//! The meadow, as a user drives it.

use crate::{Window, on_screen};
use serde_json::{Value, json};
use std::process::Command;

fn positions(state: &Value) -> Vec<[f64; 3]> {
    state["scene"]["animals"]
        .as_array()
        .unwrap()
        .iter()
        .map(|animal| serde_json::from_value(animal["at"].clone()).unwrap())
        .collect()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_opens_running_and_every_main_control_does_its_job() {
    let window = Window::open(&[]);
    window.wait_for("time to pass", |state| {
        state["run"]["running"] == true && state["run"]["step"].as_u64() > Some(5)
    });

    window.click("Stop");
    let stopped = window.at_rest();
    window.click("Step");
    let step = stopped["run"]["step"].as_u64().unwrap();
    window.wait_for("one more step", |state| state["run"]["step"] == step + 1 && state["busy"] == false);

    window.click("Reset");
    let reset = window.at_rest();
    assert_eq!(
        [&reset["run"]["step"], &reset["run"]["end"], &reset["run"]["running"]],
        [&json!(0), &json!(0), &json!(false)]
    );
    assert_ne!(reset["run"]["seed"], stopped["run"]["seed"]);

    window.click("Grid size");
    window.click("10×10");
    window.click("New 10×10 world");
    window.at_rest();
    window.click("Larger grid");
    let resized = window.at_rest();
    assert_eq!(resized["scene"]["size"], 11);

    // The graph and other cards cover the grid's edges.
    let from_middle = |[x, y, _]: &[f64; 3]| (x - 55.0).hypot(y - 50.0);
    let [x, y, _] =
        positions(&resized).into_iter().min_by(|a, b| from_middle(a).total_cmp(&from_middle(b))).unwrap();
    window.click_at(on_screen(&resized, [x, y]));
    let holding = window.at_rest();
    assert_eq!(
        (&holding["scene"]["held"], &holding["run"]["digest"]),
        (&json!(true), &resized["run"]["digest"])
    );
    // The new column is empty.
    let (target, cell) = ([107.0, 37.0], 43);
    window.click_at(on_screen(&resized, target));
    let moved = window.at_rest();
    assert_eq!(
        moved["scene"]["animals"][holding["scene"]["selected"].as_u64().unwrap() as usize - 1]["cell"],
        cell
    );

    window.click("Move origin");
    window.click("Origin right");
    window.click("Move origin");
    window.click("Move origin");
    window.enter("Origin dz", "2,5");
    let shifted =
        window.wait_for("both shifts", |state| state["run"]["commands"].as_array().unwrap().len() == 4);
    let expected: Vec<[f64; 3]> =
        positions(&moved).into_iter().map(|[x, y, z]| [x - 10.0, y, z - 2.5]).collect();
    assert!(positions(&shifted).concat().iter().zip(expected.concat()).all(|(a, b)| (a - b).abs() < 1e-9));

    window.key("Escape");
    window.enter("Radius field", "80");
    window.click("Larger radius");
    let near = expected.iter().filter(|[x, y, z]| (x * x + y * y + z * z).sqrt() <= 85.0).count();
    window.wait_to_see(" within 85 of the origin");
    assert_eq!(window.state()["scene"]["found"], near);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn looking_and_changing_speed_leave_the_run_the_same_as_with_no_window() {
    let window = Window::open(&["--seed", "7"]);
    window.type_text("]]]");
    ["Side panel", "Shuffle", "Sort by Name", "Larger radius", "View", "Zoom in", "Cycles"]
        .into_iter()
        .for_each(|name| window.click(name));
    window.key("n");
    window.key("space");
    let run = window.at_rest()["run"].clone();
    let args = ["run", "meadow", "--seed", "7", "--json", "--steps", &run["step"].to_string()];
    let headless: Value = serde_json::from_slice(
        &Command::new(env!("CARGO_BIN_EXE_wildgrid")).args(args).output().unwrap().stdout,
    )
    .unwrap();
    assert!(run["step"].as_u64() > Some(20));
    assert_eq!(run["digest"], headless["digest"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_names_file_renames_the_cats_and_a_bad_one_changes_nothing() {
    let window = Window::open(&["--paused", "--set", "cats=1", "--set", "snakes=0"]);
    std::fs::write(window.folder().join("empty.txt"), "").unwrap();
    std::fs::write(window.folder().join("mine.txt"), b"1.  Se\xe1n \r\n").unwrap();
    window.click("Side panel");
    window.click("Settings");
    window.click("Load cat names");
    window.pick("empty.txt");
    window.wait_to_see("empty.txt is empty.");
    window.click("Load cat names");
    window.pick("mine.txt");
    window.click("Use these");
    let renamed = window.wait_for("the new name", |state| state["scene"]["animals"][0]["name"] == "Seán");
    assert_eq!(renamed["run"]["commands"].as_array().unwrap().len(), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_right_click_sends_an_animal_through_the_maze_or_says_there_is_no_way() {
    let window = Window::open(&["--preset", "maze", "--paused", "--set", "snakes=0"]);
    window.key("n");
    window.click("Details");
    let state = window.at_rest();
    window.enter("Edit x", "15");
    window.enter("Edit y", "15");
    window.right_click_at(on_screen(&state, [55.0, 55.0]));
    window.wait_to_see("has 10 moves to cell 40");
    window.click("Start");
    window.wait_for("it to arrive", |state| state["scene"]["animals"][0]["cell"] == 40);
    window.click("Stop");
    window.enter("Edit x", "15");
    window.enter("Edit y", "15");
    window.click("Hedge tool");
    window.click_at(on_screen(&state, [55.0, 45.0]));
    window.right_click_at(on_screen(&state, [55.0, 55.0]));
    window.wait_to_see("There is no way");
}
