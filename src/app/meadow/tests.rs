use crate::app::testing::Bench;
use crate::sim::core::Scene;
use egui::{Key, PointerButton, Pos2, pos2};
use serde_json::{Value, json};

fn classroom() -> Bench {
    Bench::open(Scene::Meadow, &["size=10", "ecology=false", "cats=0", "snakes=0"])
}

fn create(bench: &mut Bench, name: &str, [x, y, z]: [&str; 3]) {
    bench.click("Add");
    for (field, text) in [("New name", name), ("New x", x), ("New y", y), ("New z", z)] {
        bench.fill(field, text);
    }
    bench.press(Key::Enter);
}

fn animal(bench: &mut Bench, index: usize) -> Value {
    bench.state()["scene"]["animals"][index].clone()
}

fn commands(bench: &mut Bench) -> usize {
    bench.state()["run"]["commands"].as_array().unwrap().len()
}

/// Where a position is on the screen.
fn spot(bench: &mut Bench, x: f32, y: f32) -> Pos2 {
    let [left, top, scale]: [f32; 3] =
        serde_json::from_value(bench.state()["scene"]["lens"].clone()).unwrap();
    pos2(left + x * scale, top + y * scale)
}

fn stroke(bench: &mut Bench, through: &[[f32; 2]]) {
    let points: Vec<Pos2> = through.iter().map(|&[x, y]| spot(bench, x, y)).collect();
    bench.stroke(PointerButton::Primary, &points);
}

#[test]
fn the_form_creates_an_animal_and_takes_a_decimal_comma() {
    let mut bench = classroom();
    create(&mut bench, "Tom \"Tiny\"", ["25", "37,5", "1"]);
    assert_eq!(
        animal(&mut bench, 0),
        json!({"id": 1, "name": "Tom \"Tiny\"", "at": [25.0, 37.5, 1.0], "cell": 32, "route": 0})
    );
}

#[test]
fn a_refused_form_says_why_and_keeps_what_was_typed() {
    let mut bench = classroom();
    bench.click("Add");
    bench.click("Snake");
    bench.fill("New name", "Sid");
    bench.enter("New vertebrae", "350");
    assert!(bench.shows("vertebrae must be a whole number from 200 to 300, not 350."));
    assert_eq!(
        (bench.text_of("New name"), bench.text_of("New vertebrae"), commands(&mut bench)),
        ("Sid".into(), "350".into(), 0)
    );
    bench.fill("New vertebrae", "250");
    bench.click("Create");
    assert_eq!(animal(&mut bench, 0)["id"], 1);
}

#[test]
fn the_inspector_edits_and_refuses_beside_the_field() {
    let mut bench = classroom();
    create(&mut bench, "Tom", ["5", "5", "0"]);
    bench.click("Inspect");
    bench.enter("Edit name", "Seán");
    bench.enter("Edit mass", "NaN");
    assert!(bench.shows("mass must be a number, not \"NaN\".") && bench.text_of("Edit mass") == "NaN");
    assert_eq!((animal(&mut bench, 0)["name"].clone(), commands(&mut bench)), (json!("Seán"), 2));
    bench.click("Remove");
    assert_eq!(animal(&mut bench, 0), Value::Null);
}

#[test]
fn moving_by_id_moves_that_animal_and_names_an_unknown_one() {
    let mut bench = classroom();
    create(&mut bench, "Tom", ["5", "5", "0"]);
    bench.click("Inspect");
    bench.fill("Move ID", "9");
    bench.enter("Move dx", "-10");
    assert!(bench.shows("There is no animal with ID 9."));
    bench.enter("Move ID", "1");
    assert_eq!(
        (animal(&mut bench, 0)["at"].clone(), animal(&mut bench, 0)["cell"].clone()),
        (json!([-5.0, 5.0, 0.0]), Value::Null)
    );
}

#[test]
fn a_position_gives_its_cell_and_the_cell_its_animals() {
    let mut bench = classroom();
    create(&mut bench, "High", ["25", "37", "9"]);
    create(&mut bench, "Low", ["21", "31", "1"]);
    bench.click("Inspect");
    bench.fill("Cell at x", "25");
    bench.fill("Cell at y", "37");
    assert!(bench.shows("Cell 32 starts at (20, 30) and holds, from low to high, Low and High."));
    bench.fill("Cell at x", "100");
    assert!(bench.shows("off the grid"));
}

#[test]
fn the_origin_and_radius_fields_refuse_what_is_wrong() {
    let mut bench = classroom();
    create(&mut bench, "Tom", ["3", "4", "12"]);
    bench.enter("Origin dx", "2000000");
    assert!(bench.shows("Tom's x would be -1999997, but must stay within ±1,000,000."));
    bench.enter("Radius field", "-1");
    assert!(bench.shows("radius must be 0 or more, not -1."));
    for (radius, title) in [("12,9", "0 animals within 12.9"), ("13", "1 animal within 13")] {
        bench.enter("Radius field", radius);
        assert!(bench.shows(title));
    }
    assert_eq!(commands(&mut bench), 1);
}

#[test]
fn the_table_sorts_searches_and_shuffles_without_touching_the_world() {
    let mut bench = classroom();
    create(&mut bench, "Zed", ["1", "1", "1"]);
    create(&mut bench, "amy", ["2", "2", "2"]);
    let digest = bench.state()["run"]["digest"].clone();
    bench.click("Animals");
    assert!(bench.shows("Row 1: Zed"));
    bench.click("Sort by Name");
    assert!(bench.shows("Row 1: amy"));
    assert!((0..40).any(|_| {
        bench.click("Shuffle");
        bench.shows("Row 1: Zed")
    }));
    bench.fill("Search", "AM");
    assert!(bench.shows("Row 1: amy") && !bench.shows("Row 2"));
    assert_eq!(bench.state()["run"]["digest"], digest);
}

#[test]
fn clicks_go_down_a_pile_and_only_the_drop_is_a_command() {
    let mut bench = classroom();
    create(&mut bench, "Low", ["55", "55", "1"]);
    create(&mut bench, "High", ["55", "55", "8"]);
    for expected in [2, 1] {
        stroke(&mut bench, &[[57.0, 56.0]]);
        assert_eq!((bench.state()["scene"]["selected"].clone(), commands(&mut bench)), (json!(expected), 2));
    }
    stroke(&mut bench, &[[15.0, 25.0]]);
    assert_eq!((animal(&mut bench, 0)["at"].clone(), commands(&mut bench)), (json!([15.0, 25.0, 1.0]), 3));
}

#[test]
fn escape_lets_go_keys_nudge_and_dragging_moves() {
    let mut bench = classroom();
    create(&mut bench, "Tom", ["55", "55", "1"]);
    stroke(&mut bench, &[[55.0, 55.0]]);
    bench.press(Key::Escape);
    [Key::ArrowRight, Key::ArrowUp, Key::PageUp].into_iter().for_each(|key| bench.press(key));
    stroke(&mut bench, &[[15.0, 15.0]]);
    assert_eq!(animal(&mut bench, 0)["at"], json!([56.0, 54.0, 2.0]));
    stroke(&mut bench, &[[56.0, 54.0], [40.0, 40.0], [35.0, 75.0]]);
    assert_eq!(animal(&mut bench, 0)["cell"], 73);
}

#[test]
fn one_drag_of_hedges_is_one_undo() {
    let mut bench = classroom();
    bench.click("Hedges");
    stroke(&mut bench, &[[5.0, 15.0], [25.0, 15.0], [45.0, 15.0]]);
    assert_eq!(bench.state()["scene"]["hedges"], json!([10, 11, 12, 13, 14]));
    bench.click("Undo");
    assert_eq!(bench.state()["scene"]["hedges"], json!([]));
}

#[test]
fn keeping_animals_resizes_and_otherwise_the_world_is_new() {
    let mut bench = classroom();
    create(&mut bench, "Tom", ["25", "37", "0"]);
    bench.click("Keep animals");
    bench.click("16×16");
    assert_eq!(animal(&mut bench, 0)["cell"], 50);
    bench.click("Keep animals");
    bench.click("Smaller grid");
    assert_eq!((bench.state()["scene"]["size"].clone(), animal(&mut bench, 0)), (json!(15), Value::Null));
    bench.click("Undo");
    assert_eq!(animal(&mut bench, 0)["name"], "Tom");
}

#[test]
fn settings_apply_live_or_wait_for_a_new_world_and_refuse_in_place() {
    let mut bench = classroom();
    bench.click("Settings");
    bench.enter("Cat speed", "9");
    assert!(
        bench.shows("cat_speed must be a number from 0 to 4, not 9.") && bench.text_of("Cat speed") == "9"
    );
    bench.enter("Cat speed", "1,5");
    bench.enter("Cats", "3");
    let run = bench.state()["run"].clone();
    assert_eq!((&run["commands"], &run["counts"]), (&json!(["set cat_speed to 1.5"]), &json!([0, 0])));
    bench.click("New world");
    assert_eq!(
        (bench.state()["run"]["counts"].clone(), bench.text_of("Cat speed")),
        (json!([0, 3]), "1.5".into())
    );
}

#[test]
fn shortcuts_do_not_fire_while_typing() {
    let mut bench = classroom();
    bench.fill("Search", "");
    ['.', 'r', '2'].into_iter().for_each(|key| bench.type_key(key));
    bench.press(Key::Space);
    let state = bench.state();
    assert_eq!(
        (&state["tab"], &state["run"]["step"], &state["run"]["running"]),
        (&json!("Meadow"), &json!(0), &json!(false))
    );
    bench.press(Key::Escape);
    bench.type_key('.');
    assert_eq!(bench.state()["run"]["step"], 1);
}

#[test]
fn keys_that_arrive_with_the_enter_that_ends_a_field_are_not_shortcuts() {
    let mut bench = classroom();
    bench.fill("Origin dx", "");
    let enter = egui::Event::Key {
        key: Key::Enter,
        pressed: true,
        modifiers: Default::default(),
        repeat: false,
        physical_key: None,
    };
    bench.harness.input_mut().events.extend([
        egui::Event::Text("+".to_owned()),
        egui::Event::Text("5".to_owned()),
        enter,
    ]);
    let lens = bench.state()["scene"]["lens"].clone();
    bench.settle();
    assert_eq!((commands(&mut bench), bench.state()["scene"]["lens"].clone()), (1, lens));
}
