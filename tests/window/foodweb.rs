//! The food web in the real window.

use crate::{Window, on_screen};
use serde_json::{Value, json};

/// Runs until something holds, and gives the state at rest.
fn run_until(window: &Window, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    window.click("Start");
    window.wait_for(what, holds);
    window.click("Stop");
    window.at_rest()
}

fn bars(state: &Value) -> usize {
    state["scene"]["histograms"][0].as_array().into_iter().flatten().filter(|&count| count != 0).count()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn build_a_web_watch_it_evolve_compare_futures_and_export_it() {
    let mut window = Window::open(&["--scene", "foodweb", "--seed", "7"]);
    run_until(&window, "a start", |state| state["run"]["step"].as_u64() > Some(10));

    // A fox eats the first animal. Cutting that link and drawing it again shows that the web is the editor.
    ["Add a species", "Add foxes", "Link from sheep to foxes", "Cut the link"]
        .iter()
        .for_each(|name| window.click(name));
    let (sheep, foxes) = (window.middle_of("Edit sheep"), window.middle_of("Edit foxes"));
    window.drag(&[sheep, [sheep[0], sheep[1] - 30.0], foxes]);
    window.wait_to_see("Foxes eat sheep");
    let arrival = window.at_rest()["run"]["step"].as_u64().unwrap();

    window.click("Edit sheep");
    window.enter("Name", "ewes");
    window.click("Refuge tool");
    let resting = window.at_rest();
    window.drag(&[[30.5, 10.5], [35.5, 10.5], [40.5, 10.5]].map(|at| on_screen(&resting, at)));
    window.key("Escape");

    window.click("Traits");
    window.click("Let speed mutate");
    window.wait_for("one bar", |state| bars(state) == 1);
    let far = arrival + 30;
    let invaded = run_until(&window, "it to spread", |state| {
        bars(state) > 4 && state["run"]["step"].as_u64() > Some(far)
    });
    assert_eq!(invaded["scene"]["species"], json!(["grass", "ewes", "wolves", "foxes"]));

    // Before the fox, another change starts another future.
    let [left, top, _, bottom] = window.place_of("Timeline");
    window.click_at([left + 2.0, top.midpoint(bottom)]);
    let before = window.wait_for("the past", |state| {
        state["busy"] == false && state["run"]["step"].as_u64() < Some(arrival)
    });
    assert_eq!(before["scene"]["species"], json!(["grass", "sheep", "wolves"]));
    ["Web", "Edit wolves", "Cull", "Cull 10%"].iter().for_each(|name| window.click(name));
    let end = invaded["run"]["step"].as_u64();
    let spared = run_until(&window, "the second future", |state| state["run"]["step"].as_u64() > end);
    assert_eq!(
        [&spared["run"]["branches"], &spared["scene"]["species"]],
        [&json!(2), &before["scene"]["species"]]
    );

    // The graph reads both out, and only one has foxes.
    let [left, top, right, bottom] = window.place_of("Population graph");
    let reads_both = (2..12).any(|part| {
        window.move_to([left + (right - left) * f64::from(part) / 30.0, top.midpoint(bottom)]);
        std::thread::sleep(std::time::Duration::from_millis(300));
        let names = window.state()["controls"].as_array().unwrap().clone();
        names
            .iter()
            .filter_map(|control| control["name"].as_str())
            .any(|text| text.starts_with("Future 1: ") && text.contains("foxes"))
    });
    assert!(reads_both);
    window.click("Future 1");
    window.wait_for("the first future", |state| state["run"]["digest"] == invaded["run"]["digest"]);

    window.click("Export");
    window.click("Scenario (TOML)");
    let file = window.save_as("web.toml");
    let text = std::fs::read_to_string(&file).unwrap();
    for part in ["[animals.sheep]", "link sheep foxes", "rename sheep ewes", "tune ewes.speed_mutation 0.2"] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!text.contains("upkeep"), "{text}");

    window.quit();
    window.reopen(&["web.toml"]);
    let shown = run_until(&window, "some steps", |state| state["run"]["step"].as_u64() > Some(10));
    for run in [&shown["run"], &invaded["run"]] {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        program.args(["run", "--json", "--steps", &run["step"].to_string(), "--scenario"]).arg(&file);
        let printed: Value = serde_json::from_slice(&program.output().unwrap().stdout).unwrap();
        assert!(printed["digest"].is_string() && printed["digest"] == run["digest"], "{printed}");
    }
}
