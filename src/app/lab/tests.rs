//! The tab, clicked with no display.

use crate::app::testing::Bench;
use crate::sim::core::Scene;

/// The form, set to a sweep of a tiny ocean.
fn lab() -> Bench {
    let mut bench = Bench::open(Scene::Ocean, &["width=9", "height=9"]);
    bench.click("Lab");
    bench.click("Waves");
    for (field, text) in [("Width", "12"), ("Height", "10"), ("Repeats", "4"), ("Steps", "30"), ("Seed", "7")]
    {
        bench.enter(field, text);
    }
    bench
}

fn run(bench: &mut Bench, button: &str) {
    bench.click(button);
    bench.wait_for("the runs", |state| state["scene"]["running"] == false);
    bench.settle();
}

#[test]
fn the_form_gives_its_command_and_each_click_on_a_point_opens_another_run() {
    let mut bench = lab();
    let command = "wildgrid sweep ocean --set width=12 --set height=10 --vary starve=1..10 --repeats 4 --steps 30 \
                   --seed 7 --out runs.csv --summary summary.csv --chart chart.svg";
    assert_eq!(bench.state()["scene"]["command"], command);
    run(&mut bench, "Run");
    assert!(bench.shows("40 runs in "));
    let mut watch = || {
        bench.click("starve = 1: Fish only");
        assert!(bench.shows("with starve = 1. At step 30: fish only."));
        let state = bench.state();
        assert_eq!((&state["tab"], &state["run"]["running"]), (&"Ocean".into(), &true.into()));
        bench.click("Lab");
        state["run"]["seed"].clone()
    };
    assert_ne!(watch(), watch());
}

#[test]
fn a_second_setting_gives_a_heat_map_whose_cells_open_their_runs() {
    let mut bench = lab();
    bench.click("Vary a second setting");
    bench.click("Second setting");
    bench.click("Vary order");
    assert!(bench.shows("2 values: mixed, fish-first"));
    run(&mut bench, "Run");
    bench.click("starve = 3 and order = fish-first");
    assert!(bench.shows("Run 20, with starve = 3 and order = fish-first"));
    assert_eq!(bench.state()["tab"], "Ocean");
}

#[test]
fn a_bad_form_says_why_and_keeps_both_the_text_and_the_results() {
    let mut bench = lab();
    run(&mut bench, "Run");
    for (field, bad, good, cause) in [
        ("First step", "0", "1", "above 0 as its step"),
        ("First to", "99", "10", "from 1 to 60, not 99"),
        ("Repeats", "many", "4", "Repeats must be a whole number"),
        ("Repeats", "200000", "4", "up to 1,000,000 runs, not 2,000,000"),
        ("Fish", "99%", "10%", "With starve = 1: 118 fish and 3 sharks need 121 cells"),
    ] {
        bench.enter(field, bad);
        bench.click("Run");
        assert!(bench.shows(cause), "{cause}");
        assert_eq!((bench.text_of(field), &bench.state()["scene"]["done"]), (bad.to_owned(), &40.into()));
        bench.enter(field, good);
    }
    assert!(bench.shows("40 runs in "));
}

#[test]
fn a_cancelled_sweep_keeps_its_runs_and_can_go_on() {
    let mut bench = lab();
    bench.enter("Repeats", "100000");
    let mut done = 0;
    for button in ["Run", "Go on"] {
        bench.click(button);
        bench.wait_for("more runs", |state| state["scene"]["done"].as_u64() > Some(done));
        assert!(bench.shows(" left"));
        run(&mut bench, "Cancel");
        assert!(bench.shows("Cancelled after "));
        done = bench.state()["scene"]["done"].as_u64().unwrap();
    }
}

#[test]
fn the_meadow_takes_decimal_commas() {
    let mut bench = lab();
    bench.click("Cats and snakes");
    for (field, text) in [("First from", "0,2"), ("First to", "0,3"), ("First step", "0,025"), ("Steps", "5")]
    {
        bench.enter(field, text);
    }
    assert!(bench.shows("5 values: 0.2, 0.225, 0.25, 0.275, 0.3"));
    run(&mut bench, "Run");
    bench.click("Classroom");
    assert!(bench.shows("The form has changed"));
    bench.click("Period");
    assert!(bench.shows("No run has had a significant cycle"));
    bench.click("Mean cats");
    bench.click("cat_speed = 0.225");
    assert_eq!(bench.state()["tab"], "Meadow");
}

#[test]
fn the_users_own_ocean_can_be_resumed_after_runs_from_the_lab_took_its_place() {
    let mut bench = lab();
    ["Ocean", "Step", "Cull fish"].into_iter().for_each(|name| bench.click(name));
    let own = bench.state()["run"].clone();
    bench.click("Lab");
    run(&mut bench, "Run");
    let spot = "starve = 1: Fish only";
    [spot, "Lab", spot, "Resume", "Your ocean, at step 1"].into_iter().for_each(|name| bench.click(name));
    assert_eq!(bench.state()["run"], own);
}
