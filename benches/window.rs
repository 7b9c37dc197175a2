//! The real window under Xvfb: how soon Stop takes effect, and that long runs hold their memory.
//!
//! `cargo bench --features internals --bench window` runs the cases `planet`, `continent`, `slow` and `memory`,
//! or those that are named after `--`. The case `soak` is twenty minutes at full speed.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/window/driver.rs"]
mod driver;
mod measure;

use driver::Window;
use measure::{mebibytes, median, peak_bytes_of, seconds};
use std::time::Duration;

const FULL_SPEED: &str = "]]]]]]]]]]";
const STOPS: usize = 40;
const SLOWEST: &str = "[[[[[[[[[[";

fn step(window: &Window) -> u64 {
    window.state()["run"]["step"].as_u64().expect("there is a run")
}

/// From starting the program that sends the key until a frame shows the world stopped.
fn report_stop([scene, preset]: [&str; 2], name: &str, speed: &str) {
    let window = Window::open(&["--scene", scene, "--preset", preset, "--seed", "1", "--paused"]);
    window.type_text(speed);
    let stop = |_| {
        let before = step(&window);
        window.key("space");
        window.wait_for("a step", |state| state["run"]["step"].as_u64() > Some(before));
        std::thread::sleep(Duration::from_millis(300));
        let time = seconds(|| {
            window.xdotool(&["key", "--delay", "0", "space"]);
            while window.state()["run"]["running"] == true {
                std::thread::sleep(Duration::from_millis(1));
            }
        });
        window.wait_for("rest", |state| state["busy"] == false && state["settled"] == true);
        time * 1e3
    };
    let times: Vec<f64> = (0..STOPS).map(stop).collect();
    let (worst, in_time) =
        (times.iter().copied().fold(0.0, f64::max), times.iter().filter(|&&time| time <= 100.0).count());
    println!(
        "Stop on the {preset} at {name}: {in_time} of {STOPS} within 100 ms, median {:.0} ms, worst {worst:.0} ms",
        median(times)
    );
}

fn at_full_speed(args: &[&str]) -> Window {
    let window = Window::open(&[args, &["--seed", "1", "--paused"]].concat());
    let [left, top, ..] = window.place_of("Population graph");
    window.move_to([left + 50.0, top + 20.0]);
    ["Graph options", "Whole run"].into_iter().for_each(|name| window.click(name));
    window.key("Escape");
    window.type_text(FULL_SPEED);
    window.key("space");
    window
}

fn report_memory(name: &str, window: &Window) {
    println!(
        "{name}, step {:>11}: peak memory {}",
        step(window),
        mebibytes(peak_bytes_of(window.process_id()))
    );
}

fn report_long_run() {
    let window = at_full_speed(&["--scene", "ocean", "--set", "width=80", "--set", "height=90"]);
    for steps in [50_000, 250_000, 500_000] {
        while step(&window) < steps {
            std::thread::sleep(Duration::from_millis(50));
        }
        report_memory("80×90", &window);
    }
}

/// The default meadow and the default ocean, side by side.
fn soak() {
    let windows = ["meadow", "ocean"].map(|scene| (scene, at_full_speed(&["--scene", scene])));
    for minutes in (2..=20).step_by(2) {
        std::thread::sleep(Duration::from_secs(120));
        windows
            .iter()
            .for_each(|(scene, window)| report_memory(&format!("{minutes:>2} min, {scene:<6}"), window));
    }
}

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_named = |case: &str| named.iter().any(|name| name == case);
    for world @ [_, preset] in [["ocean", "planet"], ["foodweb", "continent"]] {
        if named.is_empty() || is_named(preset) {
            report_stop(world, "full speed", FULL_SPEED);
        }
        if named.is_empty() || is_named("slow") {
            report_stop(world, "the slowest speed", SLOWEST);
        }
    }
    if named.is_empty() || is_named("memory") {
        report_long_run();
    }
    if is_named("soak") {
        soak();
    }
}
