//! The tab, clicked with no display.

use crate::shell::testing::TestWindow;

/// The form, set to a sweep of a tiny ocean.
fn lab() -> TestWindow {
    let mut window = TestWindow::open("ocean", &["width=9", "height=9"]);
    window.click("Lab");
    window.click("Waves");
    for (field, text) in [("Width", "12"), ("Height", "10"), ("Repeats", "4"), ("Steps", "30"), ("Seed", "7")]
    {
        window.enter(field, text);
    }
    window
}

fn run(window: &mut TestWindow, button: &str) {
    window.click(button);
    window.wait_for("the runs", |state| state["scene"]["running"] == false);
    window.settle();
}

#[test]
fn the_form_gives_its_command_and_each_click_on_a_point_opens_another_run() {
    let mut window = lab();
    let command = "wildgrid sweep ocean --set width=12 --set height=10 --vary starve=1..10 --repeats 4 --steps 30 \
                   --seed 7 --out runs.csv --summary summary.csv --chart chart.svg";
    assert_eq!(window.state()["scene"]["command"], command);
    run(&mut window, "Run");
    assert!(window.shows("40 runs in "));
    let mut watch = || {
        window.click("starve = 1: Fish only");
        assert!(window.shows("with starve = 1. At step 30: fish only."));
        let state = window.state();
        assert_eq!((&state["tab"], &state["run"]["running"]), (&"Ocean".into(), &true.into()));
        window.click("Lab");
        state["run"]["seed"].clone()
    };
    assert_ne!(watch(), watch());
}

#[test]
fn a_second_setting_gives_a_heat_map_whose_cells_open_their_runs() {
    let mut window = lab();
    window.click("Vary a second setting");
    window.click("Second setting");
    window.click("Vary order");
    assert!(window.shows("2 values: mixed, fish-first"));
    run(&mut window, "Run");
    window.click("starve = 3 and order = fish-first");
    assert!(window.shows("Run 20, with starve = 3 and order = fish-first"));
    assert_eq!(window.state()["tab"], "Ocean");
}

#[test]
fn a_bad_form_says_why_and_keeps_both_the_text_and_the_results() {
    let mut window = lab();
    run(&mut window, "Run");
    for (field, bad, good, cause) in [
        ("First step", "0", "1", "above 0 as its step"),
        ("First to", "99", "10", "from 1 to 60, not 99"),
        ("Repeats", "many", "4", "Repeats must be a whole number"),
        ("Repeats", "200000", "4", "up to 1,000,000 runs, not 2,000,000"),
        ("Fish", "99%", "10%", "With starve = 1: 118 fish and 3 sharks need 121 cells"),
    ] {
        window.enter(field, bad);
        window.click("Run");
        assert!(window.shows(cause), "{cause}");
        assert_eq!((window.text_of(field), &window.state()["scene"]["done"]), (bad.to_owned(), &40.into()));
        window.enter(field, good);
    }
    assert!(window.shows("40 runs in "));
}

#[test]
fn a_cancelled_sweep_keeps_its_runs_and_can_go_on() {
    let mut window = lab();
    window.enter("Repeats", "100000");
    let mut done = 0;
    for button in ["Run", "Go on"] {
        window.click(button);
        window.wait_for("more runs", |state| state["scene"]["done"].as_u64() > Some(done));
        assert!(window.shows(" left"));
        run(&mut window, "Cancel");
        assert!(window.shows("Cancelled after "));
        done = window.state()["scene"]["done"].as_u64().unwrap();
    }
}

#[test]
fn the_meadow_takes_decimal_commas() {
    let mut window = lab();
    window.click("Cats and snakes");
    for (field, text) in [("First from", "0,2"), ("First to", "0,3"), ("First step", "0,025"), ("Steps", "5")]
    {
        window.enter(field, text);
    }
    assert!(window.shows("5 values: 0.2, 0.225, 0.25, 0.275, 0.3"));
    run(&mut window, "Run");
    window.click("Classroom");
    assert!(window.shows("The form has changed"));
    window.click("Period");
    assert!(window.shows("No run has had a significant cycle"));
    window.click("Mean cats");
    window.click("cat_speed = 0.225");
    assert_eq!(window.state()["tab"], "Meadow");
}

#[test]
fn the_users_own_ocean_can_be_resumed_after_runs_from_the_lab_took_its_place() {
    let mut window = lab();
    ["Ocean", "Step", "Cull fish"].into_iter().for_each(|name| window.click(name));
    let own = window.state()["run"].clone();
    window.click("Lab");
    run(&mut window, "Run");
    let spot = "starve = 1: Fish only";
    [spot, "Lab", spot, "Resume", "Ocean, moments ago"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"], own);
}
