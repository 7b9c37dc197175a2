//! The bar under every world: the typed step, the seed and the speed.

use crate::shell::testing::TestWindow;
use serde_json::json;

#[test]
fn a_typed_step_is_run_or_rewound_to_and_a_wrong_one_is_refused_in_place() {
    let mut window = TestWindow::open("meadow", &["size=5"]);
    window.go_to("40");
    let first = window.state()["run"]["digest"].clone();
    window.click("Start");
    window.go_to("1,200");
    let run = window.state()["run"].clone();
    assert_eq!([&run["step"], &run["running"]], [&json!(1200), &json!(false)]);
    window.go_to("40");
    assert_eq!([&window.state()["run"]["digest"], &window.state()["run"]["end"]], [&first, &json!(1200)]);
    window.go_to("-3");
    assert!(window.shows("step must be a whole number") && window.text_of("Go to step") == "-3");
    assert_eq!(window.state()["run"]["step"], 40);
}

#[test]
fn the_seed_is_one_click_away() {
    let mut window = TestWindow::open("meadow", &[]);
    window.click("Step and seed");
    assert_eq!(window.text_of("Seed"), "1");
    window.enter("Seed", "77");
    assert_eq!(window.state()["run"]["seed"], 77);
}

#[test]
fn the_speed_follows_its_slider_and_its_keys() {
    let mut window = TestWindow::open("meadow", &[]);
    window.type_key(']');
    assert!(window.shows("60/s"));
    let end = window.place_of("Speed").right_center() - egui::vec2(2.0, 0.0);
    window.stroke(egui::PointerButton::Primary, &[end]);
    assert!(window.shows("Full"));
}

#[test]
fn a_plan_typed_in_the_window_gives_the_run_that_the_flag_gives() {
    let mut window = TestWindow::open("ocean", &["width=30", "height=30"]);
    window.click("History");
    window.enter("Plan", "20 cull shraks 50");
    assert!(window.shows("did you mean sharks?"));
    window.enter("Plan", "20 cull sharks 50");
    window.go_to("40");
    let assignments = ["width=30", "height=30"].map(String::from).into();
    let planned = vec!["20 cull sharks 50".parse().unwrap()];
    let recipe =
        engine::recipe::Recipe { assignments, planned, seed: Some(engine::Seed(1)), ..Default::default() };
    let mut flagged = TestWindow::of_recipe("ocean", &recipe);
    flagged.go_to("40");
    assert_eq!(window.run().digest(), flagged.run().digest());
    assert_eq!(window.state()["run"]["commands"], serde_json::json!(["cull 50% of the sharks"]));
}

#[test]
fn a_save_keeps_the_lock_on_the_seed() {
    let mut window = TestWindow::open("meadow", &[]);
    window.pick("Save", "locked.wildgrid");
    window.reopen();
    window.pick("Open", "locked.wildgrid");
    window.click("Reset");
    assert_eq!(window.state()["run"]["seed"], 1);
}

#[test]
fn every_export_proposes_a_name_of_its_own() {
    for scene in worlds::ALL.0 {
        let mut window = TestWindow::open(scene.name, &[]);
        let exports = window.harness.state_mut().tab().unwrap().exports();
        let names: std::collections::BTreeSet<_> = exports.iter().map(|export| &export.file_name).collect();
        assert_eq!(names.len(), exports.len(), "{names:?}");
    }
}

#[test]
fn undo_brings_the_old_world_back_even_if_the_plan_has_changed_the_new_one() {
    let planned = vec!["0 add cats 1".parse().unwrap()];
    let mut window =
        TestWindow::of_recipe("meadow", &engine::recipe::Recipe { planned, ..Default::default() });
    ["Step", "Reset", "Undo"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"]["step"], 1);
}
