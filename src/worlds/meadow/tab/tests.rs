use crate::shell::testing::TestWindow;
use egui::{Key, PointerButton, Pos2, pos2};
use serde_json::{Value, json};

fn classroom() -> TestWindow {
    TestWindow::open("meadow", &["size=10", "ecology=false", "cats=0", "snakes=0"])
}

fn create(window: &mut TestWindow, name: &str, [x, y, z]: [&str; 3]) {
    window.click("Add");
    for (field, text) in [("New name", name), ("New x", x), ("New y", y), ("New z", z)] {
        window.fill(field, text);
    }
    window.press(Key::Enter);
}

fn animal(window: &mut TestWindow, index: usize) -> Value {
    window.state()["scene"]["animals"][index].clone()
}

fn commands(window: &mut TestWindow) -> usize {
    window.state()["run"]["commands"].as_array().unwrap().len()
}

/// Where a position is on the screen.
fn spot(window: &mut TestWindow, x: f32, y: f32) -> Pos2 {
    let [left, top, scale]: [f32; 3] =
        serde_json::from_value(window.state()["scene"]["lens"].clone()).unwrap();
    pos2(left + x * scale, top + y * scale)
}

fn stroke(window: &mut TestWindow, through: &[[f32; 2]]) {
    let points: Vec<Pos2> = through.iter().map(|&[x, y]| spot(window, x, y)).collect();
    window.stroke(PointerButton::Primary, &points);
}

#[test]
fn the_form_creates_an_animal_and_takes_a_decimal_comma() {
    let mut window = classroom();
    create(&mut window, "Tom \"Tiny\"", ["25", "37,5", "1"]);
    assert_eq!(
        animal(&mut window, 0),
        json!({"id": 1, "name": "Tom \"Tiny\"", "at": [25.0, 37.5, 1.0], "cell": 32, "route": 0})
    );
}

#[test]
fn a_refused_form_says_why_and_keeps_what_was_typed() {
    let mut window = classroom();
    window.click("Add");
    window.click("Snake");
    window.fill("New name", "Sid");
    window.enter("New vertebrae", "350");
    assert!(window.shows("vertebrae must be a whole number from 200 to 300, not 350."));
    assert_eq!(
        (window.text_of("New name"), window.text_of("New vertebrae"), commands(&mut window)),
        ("Sid".into(), "350".into(), 0)
    );
    window.fill("New vertebrae", "250");
    window.click("Create");
    assert_eq!(animal(&mut window, 0)["id"], 1);
}

#[test]
fn the_inspector_edits_and_refuses_beside_the_field() {
    let mut window = classroom();
    create(&mut window, "Tom", ["5", "5", "0"]);
    window.click("Inspect");
    window.enter("Edit name", "Seán");
    window.enter("Edit mass", "NaN");
    assert!(window.shows("mass must be a number, not \"NaN\".") && window.text_of("Edit mass") == "NaN");
    assert_eq!((animal(&mut window, 0)["name"].clone(), commands(&mut window)), (json!("Seán"), 2));
    window.click("Remove");
    assert_eq!(animal(&mut window, 0), Value::Null);
}

#[test]
fn moving_by_id_moves_that_animal_and_names_an_unknown_one() {
    let mut window = classroom();
    create(&mut window, "Tom", ["5", "5", "0"]);
    window.click("Inspect");
    window.fill("Move ID", "9");
    window.enter("Move dx", "-10");
    assert!(window.shows("There is no animal with ID 9."));
    window.enter("Move ID", "1");
    assert_eq!(
        (animal(&mut window, 0)["at"].clone(), animal(&mut window, 0)["cell"].clone()),
        (json!([-5.0, 5.0, 0.0]), Value::Null)
    );
}

#[test]
fn a_position_gives_its_cell_and_the_cell_its_animals() {
    let mut window = classroom();
    create(&mut window, "High", ["25", "37", "9"]);
    create(&mut window, "Low", ["21", "31", "1"]);
    window.click("Inspect");
    window.fill("Cell at x", "25");
    window.fill("Cell at y", "37");
    assert!(window.shows("Cell 32 starts at (20, 30) and holds, from low to high, Low and High."));
    window.fill("Cell at x", "100");
    assert!(window.shows("off the grid"));
}

#[test]
fn the_origin_and_radius_fields_refuse_what_is_wrong() {
    let mut window = classroom();
    create(&mut window, "Tom", ["3", "4", "12"]);
    window.enter("Origin dx", "2000000");
    assert!(window.shows("Tom's x would be -1999997, but must stay within ±1,000,000."));
    window.enter("Radius field", "-1");
    assert!(window.shows("radius must be 0 or more, not -1."));
    for (radius, title) in [("12,9", "0 animals within 12.9"), ("13", "1 animal within 13")] {
        window.enter("Radius field", radius);
        assert!(window.shows(title));
    }
    assert_eq!(commands(&mut window), 1);
}

#[test]
fn the_table_sorts_searches_and_shuffles_without_touching_the_world() {
    let mut window = classroom();
    create(&mut window, "Zed", ["1", "1", "1"]);
    create(&mut window, "amy", ["2", "2", "2"]);
    let digest = window.state()["run"]["digest"].clone();
    window.click("Animals");
    assert!(window.shows("Row 1: Zed"));
    window.click("Sort by Name");
    assert!(window.shows("Row 1: amy"));
    assert!((0..40).any(|_| {
        window.click("Shuffle");
        window.shows("Row 1: Zed")
    }));
    window.fill("Search", "AM");
    assert!(window.shows("Row 1: amy") && !window.shows("Row 2"));
    assert_eq!(window.state()["run"]["digest"], digest);
}

#[test]
fn clicks_go_down_a_pile_and_only_the_drop_is_a_command() {
    let mut window = classroom();
    create(&mut window, "Low", ["55", "55", "1"]);
    create(&mut window, "High", ["55", "55", "8"]);
    for expected in [2, 1] {
        stroke(&mut window, &[[57.0, 56.0]]);
        assert_eq!(
            (window.state()["scene"]["selected"].clone(), commands(&mut window)),
            (json!(expected), 2)
        );
    }
    stroke(&mut window, &[[15.0, 25.0]]);
    assert_eq!((animal(&mut window, 0)["at"].clone(), commands(&mut window)), (json!([15.0, 25.0, 1.0]), 3));
}

#[test]
fn escape_lets_go_keys_nudge_and_dragging_moves() {
    let mut window = classroom();
    create(&mut window, "Tom", ["55", "55", "1"]);
    stroke(&mut window, &[[55.0, 55.0]]);
    window.press(Key::Escape);
    [Key::ArrowRight, Key::ArrowUp, Key::PageUp].into_iter().for_each(|key| window.press(key));
    stroke(&mut window, &[[15.0, 15.0]]);
    assert_eq!(animal(&mut window, 0)["at"], json!([56.0, 54.0, 2.0]));
    stroke(&mut window, &[[56.0, 54.0], [40.0, 40.0], [35.0, 75.0]]);
    assert_eq!(animal(&mut window, 0)["cell"], 73);
}

#[test]
fn one_drag_of_hedges_is_one_undo() {
    let mut window = classroom();
    window.click("Hedges");
    stroke(&mut window, &[[5.0, 15.0], [25.0, 15.0], [45.0, 15.0]]);
    assert_eq!(window.state()["scene"]["hedges"], json!([10, 11, 12, 13, 14]));
    window.click("Undo");
    assert_eq!(window.state()["scene"]["hedges"], json!([]));
}

#[test]
fn keeping_animals_resizes_and_otherwise_the_world_is_new() {
    let mut window = classroom();
    create(&mut window, "Tom", ["25", "37", "0"]);
    window.click("Keep animals");
    window.click("16×16");
    assert_eq!(animal(&mut window, 0)["cell"], 50);
    window.click("Keep animals");
    window.click("Smaller grid");
    assert_eq!((window.state()["scene"]["size"].clone(), animal(&mut window, 0)), (json!(15), Value::Null));
    window.click("Undo");
    assert_eq!(animal(&mut window, 0)["name"], "Tom");
}

#[test]
fn settings_apply_live_or_wait_for_a_new_world_and_refuse_in_place() {
    let mut window = classroom();
    window.click("Settings");
    window.enter("Cat speed", "9");
    assert!(
        window.shows("cat_speed must be a number from 0 to 4, not 9.") && window.text_of("Cat speed") == "9"
    );
    window.enter("Cat speed", "1,5");
    window.enter("Cats", "3");
    let run = window.state()["run"].clone();
    assert_eq!((&run["commands"], &run["counts"]), (&json!(["set cat_speed to 1.5"]), &json!([0, 0])));
    window.click("New world");
    assert_eq!(
        (window.state()["run"]["counts"].clone(), window.text_of("Cat speed")),
        (json!([0, 3]), "1.5".into())
    );
}

#[test]
fn shortcuts_do_not_fire_while_typing() {
    let mut window = classroom();
    window.fill("Search", "");
    ['.', 'r', '2'].into_iter().for_each(|key| window.type_key(key));
    window.press(Key::Space);
    let state = window.state();
    assert_eq!(
        (&state["tab"], &state["run"]["step"], &state["run"]["running"]),
        (&json!("Meadow"), &json!(0), &json!(false))
    );
    window.press(Key::Escape);
    window.type_key('.');
    assert_eq!(window.state()["run"]["step"], 1);
}

#[test]
fn keys_that_arrive_with_the_enter_that_ends_a_field_are_not_shortcuts() {
    let mut window = classroom();
    window.fill("Origin dx", "");
    let enter = egui::Event::Key {
        key: Key::Enter,
        pressed: true,
        modifiers: Default::default(),
        repeat: false,
        physical_key: None,
    };
    window.harness.input_mut().events.extend([
        egui::Event::Text("+".to_owned()),
        egui::Event::Text("5".to_owned()),
        enter,
    ]);
    let lens = window.state()["scene"]["lens"].clone();
    window.settle();
    assert_eq!((commands(&mut window), window.state()["scene"]["lens"].clone()), (1, lens));
}
