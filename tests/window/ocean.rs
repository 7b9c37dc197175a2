//! The Ocean tab.

use crate::Window;
use serde_json::{Value, json};
use std::process::Command;

fn open(more: &[&str]) -> Window {
    Window::open(&[&["--scene", "ocean", "--seed", "7"], more].concat())
}

/// The left, top, right and bottom of the `ocean`, or of the `room` that it has.
fn edges(state: &Value, of: &str) -> [f64; 4] {
    serde_json::from_value(state["scene"][of].clone()).unwrap()
}

fn middle([left, top, right, bottom]: [f64; 4]) -> [f64; 2] {
    [(left + right) / 2.0, (top + bottom) / 2.0]
}

fn steps(state: &Value) -> u64 {
    state["run"]["step"].as_u64().unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_opens_paused_and_runs_as_on_the_command_line_whatever_the_viewer_does() {
    let window = open(&[]);
    let first = window.at_rest();
    assert_eq!((&first["run"]["running"], steps(&first)), (&json!(false), 0));
    let ocean = edges(&first, "ocean");
    assert!(window.place_of("Population graph")[3] < ocean[1] && ocean[3] < window.place_of("Start")[1]);
    assert!((4.5..5.5).contains(&first["scene"]["cell"].as_f64().unwrap()), "{}", first["scene"]);

    window.click("Start");
    window.scroll(middle(ocean), 3);
    window.type_text("]");
    window.wait_for("some cycles", |state| steps(state) > 200);
    window.click("Stop");
    let stopped = window.at_rest();
    let mut headless = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    headless.args(["run", "ocean", "--seed", "7", "--json", "--steps", &steps(&stopped).to_string()]);
    let headless: Value = serde_json::from_slice(&headless.output().unwrap().stdout).unwrap();
    assert_eq!(stopped["run"]["digest"], headless["digest"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_the_sharks_culled_fish_fill_every_cell_and_a_painted_line_is_one_undo() {
    let window = open(&[]);
    window.click("Share to cull");
    window.click("100%");
    window.click("Cull sharks");
    window.enter("Fish breed at", "1");
    window.click("Start");
    window.wait_for("a full ocean", |state| state["run"]["counts"] == json!([192 * 100, 0]));
    window.wait_to_see("The sharks have died out.");
    window.click("Stop");

    let full = window.at_rest();
    let [x, y] = middle(edges(&full, "ocean"));
    window.click("Paint sharks");
    window.drag(&[[x - 100.0, y], [x, y + 50.0], [x + 100.0, y]]);
    window.wait_for("painted sharks", |state| state["run"]["counts"][1].as_u64() > Some(250));
    window.wait_to_see("Hunger 0, starves at 6");
    window.click("Undo");
    window.wait_for("the undo", |state| state["run"]["digest"] == full["run"]["digest"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_planet_stops_from_full_speed_and_zooms_to_single_animals() {
    let window = open(&["--preset", "planet"]);
    let whole = window.at_rest();
    assert!(whole["scene"]["block"].as_u64() > Some(4) && whole["scene"]["sprites"] == false);
    window.type_text("]]]]]");
    window.click("Start");
    window.wait_for("a few steps", |state| steps(state) > 3);
    window.click("Stop");
    assert_eq!(window.at_rest()["run"]["running"], false);

    (0..8).for_each(|_| window.click("Zoom in"));
    let close = window.wait_for("sprites", |state| state["scene"]["sprites"] == true);
    assert!(close["scene"]["block"] == 1 && close["scene"]["texture"][0].as_u64() < Some(90));
    window.key("f");
    window.wait_for("the whole planet", |state| state["scene"] == whole["scene"]);
}
