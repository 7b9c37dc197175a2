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
    assert!(window.shows("30/s"));
    let end = window.place_of("Speed").right_center() - egui::vec2(2.0, 0.0);
    window.stroke(egui::PointerButton::Primary, &[end]);
    assert!(window.shows("Full"));
}
