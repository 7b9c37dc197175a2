//! The tab, clicked by name with no display.

use crate::shell::testing::TestWindow;
use egui::{Event, Key, PointerButton, Pos2, pos2};
use serde_json::json;

fn empty_ocean() -> TestWindow {
    TestWindow::open("ocean", &["width=40", "height=20", "fish=0", "sharks=0"])
}

/// The middle of a cell on the screen, which may lie outside the ocean.
fn cell(window: &mut TestWindow, x: i32, y: i32) -> Pos2 {
    let scene = &window.state()["scene"];
    let along = |axis: usize, cells: i32| {
        (scene["ocean"][axis].as_f64().unwrap() + (f64::from(cells) + 0.5) * scene["cell"].as_f64().unwrap())
            as f32
    };
    pos2(along(0, x), along(1, y))
}

fn drag(window: &mut TestWindow, button: PointerButton, cells: &[(i32, i32)]) {
    let points: Vec<Pos2> = cells.iter().map(|&(x, y)| cell(window, x, y)).collect();
    window.stroke(button, &points);
}

#[test]
fn a_drag_paints_an_unbroken_line_that_one_undo_takes_back() {
    let mut window = empty_ocean();
    window.click("Paint sharks");
    drag(&mut window, PointerButton::Primary, &[(1, 1)]);
    window.click("Paint fish");
    drag(&mut window, PointerButton::Primary, &[(5, 5), (14, 5), (14, 10)]);
    assert_eq!(window.state()["run"]["counts"], json!([15, 1]));
    window.click("Undo");
    assert_eq!(window.state()["run"]["counts"], json!([0, 1]));
}

#[test]
fn a_drag_off_the_ocean_reaches_its_edge_and_paints_nothing_from_outside() {
    let mut window = empty_ocean();
    window.click("Zoom out");
    window.type_key('b');
    drag(&mut window, PointerButton::Primary, &[(-3, 2), (-3, 9)]);
    assert_eq!(window.state()["run"]["commands"], json!([]));
    drag(&mut window, PointerButton::Primary, &[(35, 5), (44, 5), (44, 15)]);
    assert_eq!(window.state()["run"]["counts"], json!([5, 0]));
}

#[test]
fn a_brush_paints_wherever_cards_appear() {
    let mut window = TestWindow::open("ocean", &["width=40", "height=20", "fish=0", "sharks=1", "starve=1"]);
    window.click("Step");
    assert!(window.shows("The sharks have died out."));
    window.click("Paint fish");
    window.click("Dismiss the banner");
    for place in [(1, 12), (20, 0), (1, 18)] {
        drag(&mut window, PointerButton::Primary, &[place]);
    }
    assert_eq!(window.state()["run"]["counts"], json!([3, 0]));
}

#[test]
fn panning_and_zooming_never_touch_the_world() {
    let mut window = TestWindow::open("ocean", &[]);
    let before = window.state();
    window.click("Paint water");
    drag(&mut window, PointerButton::Secondary, &[(50, 50), (60, 50), (70, 50)]);
    window.press(Key::Escape);
    drag(&mut window, PointerButton::Primary, &[(50, 50), (50, 40), (50, 30)]);
    window.click("Zoom in");
    let after = window.state();
    assert_eq!(after["run"], before["run"]);
    assert_ne!(after["scene"]["ocean"], before["scene"]["ocean"]);
    window.click("Fit");
    assert_eq!(window.state()["scene"], before["scene"]);
}

#[test]
fn pointing_at_a_shark_tells_its_age_and_hunger_until_it_starves() {
    let mut window = TestWindow::open("ocean", &["width=3", "height=3", "fish=0", "sharks=0", "starve=3"]);
    window.click("Paint sharks");
    drag(&mut window, PointerButton::Primary, &[(0, 0), (2, 0), (2, 1), (0, 1), (0, 2), (2, 2)]);
    window.click("Step");
    window.click("Step");
    let middle = cell(&mut window, 1, 1);
    window.harness.input_mut().events.push(Event::PointerMoved(middle));
    window.settle();
    for words in ["at (1, 1)", "Age 2, breeds at 10", "Hunger 2, starves at 3"] {
        assert!(window.shows(words), "{words}");
    }
    assert!(!window.shows("died out"));
    window.click("Step");
    assert!(window.shows("The sharks have died out."));
}

#[test]
fn the_texture_holds_only_what_is_in_sight_at_any_zoom() {
    let mut window = TestWindow::open("ocean", &["width=2003", "height=1499"]);
    assert_eq!(window.state()["scene"]["sprites"], false);
    for _ in 0..9 {
        let scene = &window.state()["scene"];
        let [width, height] = [0, 1].map(|axis| scene["texture"][axis].as_u64().unwrap());
        assert!(width <= 1280 && height <= 800, "{scene}");
        window.click("Zoom in");
    }
    let scene = &window.state()["scene"];
    assert!(scene["sprites"] == true && scene["texture"][0].as_u64() < Some(12), "{scene}");
}

#[test]
fn a_new_size_waits_for_a_new_world_and_then_fills_the_view() {
    let mut window = empty_ocean();
    ["Step", "Zoom in"].into_iter().for_each(|name| window.click(name));
    window.enter("Width", "200");
    window.enter("Fish", "50%");
    assert_eq!(window.state()["run"]["counts"], json!([0, 0]));
    window.click("New world");
    assert_eq!(window.state()["run"]["counts"], json!([2000, 0]));
    assert_eq!(window.state()["scene"]["texture"], json!([200, 20]));
}

#[test]
fn the_arrow_keys_point_at_cells_and_enter_paints_them() {
    let mut window = empty_ocean();
    window.type_key('b');
    for key in [Key::ArrowUp, Key::Enter, Key::ArrowRight, Key::ArrowRight, Key::ArrowDown, Key::Enter] {
        window.press(key);
    }
    assert_eq!(
        window.state()["run"]["commands"],
        json!(["paint fish at (20, 10)", "paint fish at (22, 11)"])
    );
    assert!(window.shows("at (22, 11)") && window.shows("Age 0, breeds at 6"));
}

#[test]
fn the_size_buttons_keep_the_ocean_as_full_as_it_was() {
    let mut window = TestWindow::open("ocean", &["width=40", "height=20", "fish=100", "sharks=10%"]);
    window.click("Larger ocean");
    assert!(window.text_of("Width") == "80" && window.text_of("Height") == "40");
    assert_eq!(window.state()["run"]["counts"], json!([400, 320]));
}
