//! Rewinding, other futures, saves and recovery in the real window.

use crate::Window;
use serde_json::{Value, json};

fn run_past(window: &Window, step: u64) -> Value {
    window.click("Start");
    window.wait_for("the run to go on", |state| state["run"]["step"].as_u64() > Some(step));
    window.click("Stop");
    window.at_rest()["run"].clone()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn cull_in_the_past_compare_the_futures_save_and_go_on() {
    let mut window = Window::open(&["--scene", "ocean", "--seed", "7"]);
    let first = run_past(&window, 120);

    window.click("Timeline");
    let past = window.at_rest()["run"].clone();
    let (step, sharks) = (past["step"].as_u64().unwrap(), past["counts"][1].as_u64().unwrap());
    assert!(step.abs_diff(first["step"].as_u64().unwrap() / 2) <= 2 && past["end"] == first["step"]);
    window.click("Cull sharks");
    let culled = window.at_rest()["run"].clone();
    assert_eq!(
        [&culled["counts"][1], &culled["branch"], &culled["branches"]],
        [&json!(sharks / 2), &json!(2), &json!(2)]
    );
    let second = run_past(&window, first["step"].as_u64().unwrap());

    // Both futures are on the graph, which reads both out.
    let [left, top, right, bottom] = window.place_of("Population graph");
    let reads_both = (1..20).any(|part| {
        window.move_to([left + (right - left) * f64::from(part) / 20.0, (top + bottom) / 2.0]);
        std::thread::sleep(std::time::Duration::from_millis(300));
        window.state()["controls"].to_string().contains("Future 1: ")
    });
    assert!(reads_both);

    window.click("Future 1");
    assert_eq!(window.at_rest()["run"]["digest"], first["digest"]);

    window.click("Save");
    window.save_as("both.wildgrid");
    window.quit();
    window.reopen(&["both.wildgrid"]);
    let opened = window.at_rest()["run"].clone();
    assert_eq!(
        [&opened["digest"], &opened["branches"], &opened["running"]],
        [&first["digest"], &json!(2), &json!(false)]
    );
    run_past(&window, second["step"].as_u64().unwrap());
    window.click("Future 2");
    assert_eq!(window.at_rest()["run"]["digest"], second["digest"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn after_a_kill_the_window_runs_as_usual_and_offers_the_recovery_save() {
    let mut window = Window::open(&["--paused"]);
    window.click("Move origin");
    window.click("Origin right");
    window.click("Move origin");
    let lost = window.at_rest()["run"].clone();
    let folder = window.home().join(".local/share/wildgrid/recovery");
    let is_save =
        |entry: std::fs::DirEntry| entry.path().extension().is_some_and(|ending| ending == "wildgrid");
    window.wait_for("a recovery save", |_| {
        std::fs::read_dir(&folder).into_iter().flatten().flatten().any(is_save)
    });

    window.reopen(&[]);
    window.wait_for("the meadow to run", |state| state["run"]["step"].as_u64() > Some(0));
    window.click("Resume");
    window.click("Meadow, moments ago");
    assert_eq!(window.at_rest()["run"], lost);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn closing_keeps_the_very_last_state_and_a_damaged_file_leaves_the_world_alone() {
    let mut window = Window::open(&["--paused"]);
    window.click("Step");
    let left = window.at_rest()["run"].clone();
    std::fs::write(window.folder().join("bad.wildgrid"), b"WILDGRID\x01\0").unwrap();
    window.click("Open");
    window.pick("bad.wildgrid");
    window.wait_to_see("bad.wildgrid is cut off");
    assert_eq!(window.at_rest()["run"], left);

    window.click("Step");
    let last = window.at_rest()["run"].clone();
    window.quit();
    window.reopen(&["--paused"]);
    window.click("Resume");
    window.click("Meadow, moments ago");
    assert_eq!(window.at_rest()["run"], last);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_export_is_written_from_the_menu() {
    let window = Window::open(&[]);
    window.wait_for("some steps", |state| state["run"]["step"].as_u64() > Some(3));
    window.click("Stop");
    for (label, name, start) in [
        (
            "Populations (CSV)",
            "a.csv",
            &b"step,snakes,cats,snakes_born,cats_born,eaten,starved,snakes_added,snakes_removed,cats_added,cats_removed\n0,5,5,0,0,0,0,0,0,0,0\n1,"[..],
        ),
        ("Chart (SVG)", "b.svg", b"<"),
        ("Picture (PNG)", "c.png", b"\x89PNG"),
        ("Clip (GIF)", "d.gif", b"GIF89a"),
        ("Scenario (TOML)", "e.toml", b"# A Wildgrid scenario"),
    ] {
        window.click("Export");
        window.click(label);
        assert!(std::fs::read(window.save_as(name)).unwrap().starts_with(start), "{label}");
    }
}
