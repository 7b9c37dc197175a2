//! Rules and genes in the real window.

use crate::{Window, on_screen};
use serde_json::Value;

fn clicks(window: &Window, names: &[&str]) {
    names.iter().for_each(|name| window.click(name));
}

fn go_to(window: &Window, step: u64) -> Value {
    window.click("Step and seed");
    window.wait_to_see("Go to step");
    window.type_text(&step.to_string());
    window.key("Return");
    window.wait_for("the step", |state| state["run"]["step"] == step && state["busy"] == false)
}

/// The figure in the first text that has these words round it.
fn figure(state: &Value, [before, after]: [&str; 2]) -> f64 {
    let names = state["controls"].as_array().unwrap().iter().filter_map(|control| control["name"].as_str());
    names.filter_map(|name| name.strip_prefix(before)?.strip_suffix(after)?.parse().ok()).next().unwrap()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_disease_is_vaccinated_against_a_lake_and_a_winter_are_added_and_the_scenario_gives_the_same_run() {
    let mut window = Window::open(&["--scene", "foodweb", "--seed", "7"]);
    clicks(&window, &["Add a rule", "A disease"]);
    let sick = |state: &Value| figure(state, ["", " sick sheep"]);
    assert!(sick(&window.at_rest()) < 20.0 && sick(&go_to(&window, 100)) > 60.0);

    let (from, to) = (window.middle_of("Sick sheep"), window.middle_of("Immune sheep"));
    window.drag(&[from, [from[0] - 40.0, from[1] + 40.0], to]);
    window.wait_to_see("When sheep are sick, 5% become immune.");
    let immune = |state: &Value| figure(state, ["", " immune sheep"]);
    let untreated = go_to(&window, 210);
    go_to(&window, 200);
    window.scroll([1100.0, 400.0], 20);
    clicks(&window, &["Immune sheep", "Make immune 90%"]);
    let treated = go_to(&window, 210);
    assert!(treated["run"]["branches"] == 2 && immune(&treated) > immune(&untreated) + 30.0);

    clicks(&window, &["Add a rule", "A lake"]);
    window.drag(&[[25.0, 12.0], [32.0, 12.0], [40.0, 14.0], [30.0, 18.0]].map(|at| on_screen(&treated, at)));
    window.key("Escape");
    clicks(&window, &["Web", "Add a species", "Add fish", "Add a rule", "A winter"]);
    let end = go_to(&window, 300);
    assert!(figure(&end, ["", " fish"]) > 10.0);

    // A link holds this very scenario. The page's own test follows one.
    clicks(&window, &["Export", "Scenario (TOML)"]);
    window.save_as("own.toml");
    window.quit();
    window.reopen(&["own.toml"]);
    assert_eq!(go_to(&window, 300)["run"]["digest"], end["run"]["digest"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dark_wool_spreads_on_dark_ground_a_lamb_has_a_pedigree_and_twenty_seeds_drift() {
    let window = Window::open(&["--scene", "foodweb", "--seed", "7"]);
    clicks(&window, &["Edit sheep", "Add a gene", "Add the gene"]);
    window.enter("Ground shade", "0.1");
    let dark = |state: &Value| figure(state, ["D  ", "%"]);
    let (first, later) = (window.at_rest(), go_to(&window, 500));
    assert!(dark(&first) < 35.0 && dark(&later) > 50.0);

    window.click_at(on_screen(&later, serde_json::from_value(later["scene"]["animals"][0].clone()).unwrap()));
    ["Its mother: ", "Its father: "].iter().for_each(|parent| window.wait_to_see(parent));
    window.click("Cross its parents");
    window.wait_to_see("Young 2, 2: ");
    clicks(&window, &["Web", "Cull", "Cull all but ten"]);
    window.wait_to_see("10 sheep");
    window.click("Genes");
    window.scroll([1100.0, 300.0], 20);
    window.click("Run 20 of these");
    window.wait_for("the runs", |state| state["scene"]["done"] == 20);
    window.wait_to_see("The share of D in sheep in each run");
}
