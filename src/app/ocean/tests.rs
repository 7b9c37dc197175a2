//! The tab, clicked by name with no display.

use crate::app::testing::Bench;
use crate::sim::core::Scene;
use egui::{Event, Key, PointerButton, Pos2, pos2};
use serde_json::json;

fn empty_ocean() -> Bench {
    Bench::open(Scene::Ocean, &["width=40", "height=20", "fish=0", "sharks=0"])
}

/// The middle of a cell on the screen, which may lie outside the ocean.
fn cell(bench: &mut Bench, x: i32, y: i32) -> Pos2 {
    let scene = &bench.state()["scene"];
    let along = |axis: usize, cells: i32| {
        (scene["ocean"][axis].as_f64().unwrap() + (f64::from(cells) + 0.5) * scene["cell"].as_f64().unwrap())
            as f32
    };
    pos2(along(0, x), along(1, y))
}

fn drag(bench: &mut Bench, button: PointerButton, cells: &[(i32, i32)]) {
    let points: Vec<Pos2> = cells.iter().map(|&(x, y)| cell(bench, x, y)).collect();
    bench.stroke(button, &points);
}

#[test]
fn a_drag_paints_an_unbroken_line_that_one_undo_takes_back() {
    let mut bench = empty_ocean();
    bench.click("Paint sharks");
    drag(&mut bench, PointerButton::Primary, &[(1, 1)]);
    bench.click("Paint fish");
    drag(&mut bench, PointerButton::Primary, &[(5, 5), (14, 5), (14, 10)]);
    assert_eq!(bench.state()["run"]["counts"], json!([15, 1]));
    bench.click("Undo");
    assert_eq!(bench.state()["run"]["counts"], json!([0, 1]));
}

#[test]
fn a_drag_off_the_ocean_reaches_its_edge_and_paints_nothing_from_outside() {
    let mut bench = empty_ocean();
    bench.click("Zoom out");
    bench.type_key('b');
    drag(&mut bench, PointerButton::Primary, &[(-3, 2), (-3, 9)]);
    assert_eq!(bench.state()["run"]["commands"], json!([]));
    drag(&mut bench, PointerButton::Primary, &[(35, 5), (44, 5), (44, 15)]);
    assert_eq!(bench.state()["run"]["counts"], json!([5, 0]));
}

#[test]
fn a_brush_paints_wherever_cards_appear() {
    let mut bench = Bench::open(Scene::Ocean, &["width=40", "height=20", "fish=0", "sharks=1", "starve=1"]);
    bench.click("Step");
    assert!(bench.shows("The sharks have died out."));
    bench.click("Paint fish");
    for place in [(1, 12), (20, 0), (1, 18)] {
        drag(&mut bench, PointerButton::Primary, &[place]);
    }
    assert_eq!(bench.state()["run"]["counts"], json!([3, 0]));
}

#[test]
fn panning_and_zooming_never_touch_the_world() {
    let mut bench = Bench::open(Scene::Ocean, &[]);
    let before = bench.state();
    bench.click("Paint water");
    drag(&mut bench, PointerButton::Secondary, &[(50, 50), (60, 50), (70, 50)]);
    bench.press(Key::Escape);
    drag(&mut bench, PointerButton::Primary, &[(50, 50), (50, 40), (50, 30)]);
    bench.click("Zoom in");
    let after = bench.state();
    assert_eq!(after["run"], before["run"]);
    assert_ne!(after["scene"]["ocean"], before["scene"]["ocean"]);
    bench.click("Fit");
    assert_eq!(bench.state()["scene"], before["scene"]);
}

#[test]
fn pointing_at_a_shark_tells_its_age_and_hunger_until_it_starves() {
    let mut bench = Bench::open(Scene::Ocean, &["width=3", "height=3", "fish=0", "sharks=0", "starve=3"]);
    bench.click("Paint sharks");
    drag(&mut bench, PointerButton::Primary, &[(0, 0), (2, 0), (2, 1), (0, 1), (0, 2), (2, 2)]);
    bench.click("Step");
    bench.click("Step");
    let middle = cell(&mut bench, 1, 1);
    bench.harness.input_mut().events.push(Event::PointerMoved(middle));
    bench.settle();
    for words in ["at (1, 1)", "Age 2, breeds at 10", "Hunger 2, starves at 3"] {
        assert!(bench.shows(words), "{words}");
    }
    assert!(!bench.shows("died out"));
    bench.click("Step");
    assert!(bench.shows("The sharks have died out."));
}

#[test]
fn the_texture_holds_only_what_is_in_sight_at_any_zoom() {
    let mut bench = Bench::open(Scene::Ocean, &["width=2003", "height=1499"]);
    assert_eq!(bench.state()["scene"]["sprites"], false);
    for _ in 0..9 {
        let scene = &bench.state()["scene"];
        let [width, height] = [0, 1].map(|axis| scene["texture"][axis].as_u64().unwrap());
        assert!(width <= 1280 && height <= 800, "{scene}");
        bench.click("Zoom in");
    }
    let scene = &bench.state()["scene"];
    assert!(scene["sprites"] == true && scene["texture"][0].as_u64() < Some(12), "{scene}");
}

#[test]
fn a_new_size_waits_for_a_new_world_and_then_fills_the_view() {
    let mut bench = empty_ocean();
    bench.click("Zoom in");
    bench.enter("Width", "200");
    bench.enter("Fish", "50%");
    assert_eq!(bench.state()["run"]["counts"], json!([0, 0]));
    bench.click("New world");
    assert_eq!(bench.state()["run"]["counts"], json!([2000, 0]));
    assert_eq!(bench.state()["scene"]["texture"], json!([200, 20]));
}

#[test]
fn the_arrow_keys_point_at_cells_and_enter_paints_them() {
    let mut bench = empty_ocean();
    bench.type_key('b');
    for key in [Key::ArrowUp, Key::Enter, Key::ArrowRight, Key::ArrowRight, Key::ArrowDown, Key::Enter] {
        bench.press(key);
    }
    assert_eq!(bench.state()["run"]["commands"], json!(["paint fish at (20, 10)", "paint fish at (22, 11)"]));
    assert!(bench.shows("at (22, 11)") && bench.shows("Age 0, breeds at 6"));
}
