//! An experiment from the form to the exported files.

use crate::Window;
use serde_json::Value;
use std::fs;
use std::process::Command;

const WORLD: &str = "--set width=80 --set height=90 --set fish=30% --set sharks=5% --set fish_breed=3";

fn run_to_the_end(window: &Window, runs: u64) -> Value {
    window.click("Run");
    window.wait_for("the runs", |state| state["scene"]["done"] == runs && state["scene"]["running"] == false)
}

/// Clicks a spot, stops the run that opens, and gives its state.
fn watch(window: &Window, spot: &str) -> Value {
    window.click(spot);
    window.wait_for("the run", |state| state["tab"] == "Ocean" && state["run"]["step"].as_u64() > Some(0));
    window.click("Stop");
    window.at_rest()["run"].clone()
}

/// Accepts the name that the dialog suggests, and gives the file's contents.
fn export(window: &Window, button: &str, name: &str) -> Vec<u8> {
    window.click(button);
    window.click("📥  Save");
    window.wait_to_see(&format!("Wrote {}", window.folder().join(name).display()));
    fs::read(window.folder().join(name)).unwrap()
}

fn wildgrid(window: &Window, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    let output = command.args(line.split(' ').skip(1)).current_dir(window.folder()).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Whether the window's run is the one that the command line gives with these settings.
fn is_run_with(window: &Window, run: &Value, settings: &str) -> bool {
    let line =
        format!("wildgrid run ocean {WORLD} {settings} --seed {} --steps {}", run["seed"], run["step"]);
    wildgrid(window, &line).contains(run["digest"].as_str().unwrap())
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_experiment_is_run_exported_and_watched() {
    let window = Window::open(&["--paused"]);
    window.click("Lab");
    window.click("Fish and sharks");
    let command = run_to_the_end(&window, 250)["scene"]["command"].as_str().unwrap().to_owned();
    assert!(command.contains(&format!("{WORLD} --vary starve=1..10 --repeats 25 --steps 500")), "{command}");
    let table = export(&window, "Export table", "ocean-starve-runs.csv");
    let chart = export(&window, "Export chart", "ocean-starve-chart.png");
    wildgrid(&window, &command.replace("chart.svg", "chart.png"));
    let from_command = ["runs.csv", "chart.png"].map(|name| fs::read(window.folder().join(name)).unwrap());
    assert!(from_command == [table.clone(), chart]);
    let table = String::from_utf8(table).unwrap();

    let run = watch(&window, "Sharks starve at = 3: Both survive");
    assert!(table.contains(&format!(",{},3,500,coexist,", run["seed"])));
    assert!(is_run_with(&window, &run, "--set starve=3"));

    window.click("Lab");
    window.click("Vary a second setting");
    window.enter("Repeats", "1");
    run_to_the_end(&window, 100);
    let run = watch(&window, "Sharks starve at = 4 and Fish breed at = 7");
    assert!(is_run_with(&window, &run, "--set starve=4 --set fish_breed=7"));
}
