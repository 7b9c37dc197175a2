//! The tab, clicked with no display.

use crate::shell::testing::TestWindow;
use serde_json::Value;
use std::sync::Arc;
use tables::MemoryFile;
use ui::host::Host;
use ui::host::testing::{TestDialogs, TestHost};
use ui::keeper::Name;
use worlds::{ALL, Launch};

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

fn command(window: &mut TestWindow) -> String {
    window.state()["scene"]["command"].as_str().unwrap().to_owned()
}

fn done(window: &mut TestWindow) -> Value {
    window.state()["scene"]["done"].clone()
}

/// A new window on the same `host`, whose file dialogs are answered from the second thing returned.
fn another_window(host: &Arc<TestHost>) -> (TestWindow, TestDialogs) {
    let launch = Launch::of_recipe(&ALL.0[0], &Default::default(), engine::Seed(1)).unwrap();
    let (launch, dialogs) = (Launch { running: false, ..launch }, TestDialogs::default());
    (TestWindow::new(crate::tabs::WORLD_TABS, launch, Arc::clone(host), Box::new(dialogs.clone())), dialogs)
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
        window.click("Sharks starve at = 1: Fish only");
        assert!(window.shows("with Sharks starve at = 1. At step 30: fish only."));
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
    window.click("Sharks starve at = 3 and Order = fish-first");
    assert!(window.shows("Run 20, with Sharks starve at = 3 and Order = fish-first"));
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
        window.wait_for("more runs", |state| state["scene"]["done"].as_u64() > Some(done + 10));
        assert!(window.shows(" left"));
        run(&mut window, "Cancel");
        assert!(window.shows("Cancelled after ") && window.shows("Sharks starve at = 10: Both survive"));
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
    window.click("More figures");
    window.click("Period");
    assert!(window.shows("No run has had a significant cycle"));
    window.click("Mean cats");
    window.click("Cat speed = 0.225");
    assert_eq!(window.state()["tab"], "Meadow");
}

#[test]
fn the_users_own_ocean_can_be_resumed_after_runs_from_the_lab_took_its_place() {
    let mut window = lab();
    ["Ocean", "Step", "Cull fish"].into_iter().for_each(|name| window.click(name));
    let own = window.state()["run"].clone();
    window.click("Lab");
    run(&mut window, "Run");
    let spot = "Sharks starve at = 1: Fish only";
    [spot, "Lab", spot, "Resume", "Ocean, moments ago"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"], own);
}

#[test]
fn the_form_starts_from_the_open_world_and_a_watched_run_does_not_change_it() {
    let mut window = TestWindow::open("ocean", &["width=9", "height=8", "shark_rule=energy"]);
    window.click("Lab");
    ["Repeats", "Steps"].into_iter().for_each(|field| window.enter(field, "2"));
    window.enter("Width", "7");
    let before = command(&mut window);
    assert!(
        before.contains("--set width=7 --set height=8 --set shark_rule=energy --vary fish_breed="),
        "{before}"
    );
    run(&mut window, "Run");
    ["Fish breed at = 2: Both survive", "Lab"].into_iter().for_each(|name| window.click(name));
    assert_eq!(command(&mut window), before);
    window.click("Cats and snakes");
    assert!(command(&mut window).starts_with("wildgrid sweep meadow --vary") && done(&mut window) == 0);
    window.click("Fish and sharks");
    assert_eq!((command(&mut window), done(&mut window)), (before, 20.into()));
}

#[test]
fn a_form_stays_until_the_user_takes_a_world() {
    let mut window = TestWindow::open("meadow", &[]);
    ["Lab", "Ocean", "Lab"].into_iter().for_each(|name| window.click(name));
    assert!(command(&mut window).starts_with("wildgrid sweep ocean"));
    [("Width", "7"), ("Height", "7"), ("Steps", "5"), ("Repeats", "1000")]
        .into_iter()
        .for_each(|(field, text)| window.enter(field, text));
    window.click("Run");
    run(&mut window, "Cancel");
    let own = command(&mut window);
    for away in [&["Meadow"][..], &["Food web"], &["Ocean", "Dewdney"]] {
        away.iter().chain(&["Lab"]).for_each(|name| window.click(name));
        assert!(command(&mut window) == own && window.shows("Go on"), "{away:?}");
    }
    window.click("Take it");
    assert!(command(&mut window).contains("--preset dewdney") && !window.shows("Take it"));
}

#[test]
fn a_form_is_kept_until_its_sweep_is() {
    let mut window = lab();
    let (own, kept) = (command(&mut window), |window: &TestWindow| {
        let owners = window.host.stored().into_iter().map(|file| Name::parse(&file.name).unwrap().owner);
        owners.collect::<Vec<_>>()
    });
    window.reload();
    assert_eq!(kept(&window), ["form"]);
    ["Resume", "Lab, moments ago"].into_iter().for_each(|name| window.click(name));
    assert_eq!(command(&mut window), own);
    run(&mut window, "Run");
    window.reload();
    assert_eq!(kept(&window), ["sweep"]);
}

#[test]
fn the_scenario_is_that_of_the_command_and_not_of_the_last_sweep() {
    let mut window =
        TestWindow::open("foodweb", &["width=10", "height=10", "sheep.count=20", "wolves.count=3"]);
    window.click("Lab");
    ["Repeats", "Steps"].into_iter().for_each(|field| window.enter(field, "1"));
    run(&mut window, "Run");
    ["Food web", "Add a species", "Add owls", "Lab", "Take it", "Export"]
        .into_iter()
        .for_each(|name| window.click(name));
    assert!(command(&mut window).contains("--scenario world.toml"));
    window.pick("Scenario (TOML)", "world.toml");
    assert!(window.host.text_of("world.toml").contains("owls"));
}

#[test]
fn a_planned_command_may_name_a_species_that_an_earlier_one_brings() {
    let mut window =
        TestWindow::open("foodweb", &["width=10", "height=10", "sheep.count=20", "wolves.count=3"]);
    ["Lab", "More options", "Plan a command", "Plan a command"]
        .into_iter()
        .for_each(|name| window.click(name));
    window.enter("Planned command 2", "5 cull owls 50");
    assert!(window.state()["scene"]["command"].is_null());
    window.enter("Planned command 1", "2 introduce owls hunter");
    assert!(command(&mut window).contains("--at \"5 cull owls 50\""));
}

#[test]
fn exported_runs_open_with_their_counts_over_time() {
    let mut window = lab();
    run(&mut window, "Run");
    for (export, name) in [("Runs (CSV)", "a.csv"), ("Counts over time (CSV)", "b.csv")] {
        window.click("Export");
        window.pick(export, name);
    }
    let has_counts = |window: &mut TestWindow| {
        window.click("Over time");
        done(window) == 40 && !window.shows("kept no counts") && !window.shows("open its table of runs")
    };
    let mut other = window.another();
    other.pick("Open", "a.csv");
    assert!(has_counts(&mut other));

    // A browser cannot go back to a download, to name the counts in it.
    let downloaded = |name: &str| {
        let definition = window.host.text_of(&format!("{name}.sweep")).replace("series = \"b.csv\"\n", "");
        [(name.to_owned(), window.host.text_of(name).into()), (format!("{name}.sweep"), definition.into())]
    };
    for picks in [&[&["a.csv", "b.csv"][..]][..], &[&["a.csv"], &["b.csv"]], &[&["b.csv"], &["a.csv"]]] {
        let mut other = window.another();
        for names in picks {
            let files = names.iter().flat_map(|name| downloaded(name)).collect();
            other.harness.state_mut().open_files(MemoryFile::batch(files));
            other.settle();
        }
        assert!(has_counts(&mut other), "{picks:?}");
    }
}

#[test]
fn the_form_offers_lists_keys_in_step_settling_the_fit_and_a_plan() {
    let mut window = lab();
    let names = [
        "First setting",
        "Vary width",
        "First as a list",
        "Vary a second setting",
        "Second setting",
        "Vary height",
    ];
    names.into_iter().for_each(|name| window.click(name));
    ["Second in step", "More options", "Fit Lotka-Volterra", "Plan a command"]
        .into_iter()
        .for_each(|name| window.click(name));
    window.enter("First values", "4..6, 12");
    assert!(window.shows("height needs as many values as width: it has 10 values, not 4"));
    [("Second to", "9"), ("Settle for", "10"), ("Record every", "7")]
        .into_iter()
        .for_each(|(field, text)| window.enter(field, text));
    ["More figures", "Fitted predation β"].into_iter().for_each(|name| window.click(name));
    let wanted = "wildgrid sweep ocean --vary width=4..6,12 --vary height=3..9:2 --together width,height \
                  --at \"15 cull sharks 50\" --repeats 4 --steps 30 --seed 7 --settle 10 --fit --out runs.csv \
                  --summary summary.csv --series series.csv --every 7 --chart chart.svg --show lv_predation";
    assert_eq!(command(&mut window), wanted);
    run(&mut window, "Run");
    ["Over time", "Panels", "Only Width = 12 and Height = 9", "Width = 12 and Height = 9"]
        .into_iter()
        .for_each(|name| window.click(name));
    window.wait_for("the cull", |state| state["run"]["commands"][0].is_string());
}

#[test]
fn an_earlier_sweep_is_laid_under_the_present_one_and_can_be_gone_back_to() {
    let mut window = lab();
    ["Vary a second setting", "Second setting", "Vary order"].into_iter().for_each(|name| window.click(name));
    window.enter("Repeats", "1");
    let first = command(&mut window);
    run(&mut window, "Run");
    window.enter("Fish", "20%");
    run(&mut window, "Run");
    ["Earlier", "Lay sweep 1 under"].into_iter().for_each(|name| window.click(name));
    assert!(window.shows("corners: earlier, with Fish = 10%"));
    ["Earlier", "Show sweep 1"].into_iter().for_each(|name| window.click(name));
    assert_eq!(
        (command(&mut window), window.shows("corners"), window.shows("20 runs in ")),
        (first, false, true)
    );
}

#[test]
fn a_sweep_outlasts_a_quit_and_goes_on_and_its_table_opens_again() {
    let mut window = lab();
    window.enter("Repeats", "20");
    window.click("Run");
    window.wait_for("some runs", |state| state["scene"]["done"].as_u64() > Some(0));
    let asked = command(&mut window);
    window.harness.state_mut().close();

    let (mut window, dialogs) = another_window(&window.host);
    window.click("Resume");
    assert!(window.shows(" of 200 runs of the ocean, seed 7"));
    window.click("Lab, moments ago");
    assert_eq!(command(&mut window), asked);
    run(&mut window, "Go on");
    *dialogs.0.lock() = Some(window.host.file("runs.csv"));
    window.click("Export table");

    let (mut window, dialogs) = another_window(&window.host);
    *dialogs.0.lock() = Some(window.host.file("runs.csv"));
    window.click("Open");
    assert_eq!((command(&mut window), done(&mut window)), (asked, 200.into()));
    window.click("Over time");
    assert!(window.shows("These runs kept no counts over time."));
}

#[test]
fn the_food_web_has_a_form_by_species_and_a_row_of_its_own() {
    let mut window =
        TestWindow::open("foodweb", &["width=10", "height=10", "sheep.count=20", "wolves.count=3"]);
    ["Lab", "Sheep"].into_iter().for_each(|name| window.click(name));
    [("Repeats", "1"), ("Steps", "5"), ("Sheep: harvest", "10%")]
        .into_iter()
        .for_each(|(field, text)| window.enter(field, text));
    run(&mut window, "Run");
    ["More figures", "Harvest of sheep"].into_iter().for_each(|name| window.click(name));
    let command = command(&mut window);
    assert!(
        command.contains("--set sheep.harvest=10%") && command.ends_with("--show harvest_sheep"),
        "{command}"
    );
}

#[test]
fn formulas_are_further_columns_and_go_into_the_command() {
    let mut window = lab();
    window.click("More options");
    window.enter("Formulas", "ratio = mean_sharks / mean_fish; sum = fish + sharks");
    run(&mut window, "Run");
    assert!(
        command(&mut window).contains(r#"--formula "ratio = mean_sharks / mean_fish" --formula "sum = "#)
    );
    window.enter("Formulas", "ratio = sharcs");
    assert!(window.shows("did you mean sharks"));
}
