use crate::shell::testing::TestWindow;
use egui::{Key, PointerButton, Pos2, pos2};
use serde_json::{Value, json};

fn classroom() -> TestWindow {
    let mut window = TestWindow::open("meadow", &["size=10", "ecology=false", "cats=0", "snakes=0"]);
    window.click("Side panel");
    window
}

fn create(window: &mut TestWindow, name: &str, [x, y, z]: [&str; 3]) {
    window.click("Animals");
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
pub fn spot(window: &mut TestWindow, x: f32, y: f32) -> Pos2 {
    let [left, top, scale]: [f32; 3] =
        serde_json::from_value(window.state()["scene"]["lens"].clone()).unwrap();
    pos2(left + x * scale, top + y * scale)
}

pub fn stroke(window: &mut TestWindow, through: &[[f32; 2]]) {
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
    window.click("Operations");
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
    window.click("Operations");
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
    window.click("Move origin");
    window.enter("Origin dx", "2000000");
    assert!(window.shows("Tom's x would be -1999997, but must stay within ±1,000,000."));
    window.press(Key::Escape);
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
    window.click("Hedge tool");
    stroke(&mut window, &[[5.0, 15.0], [25.0, 15.0], [45.0, 15.0]]);
    assert_eq!(window.state()["scene"]["hedges"], json!([10, 11, 12, 13, 14]));
    window.click("Undo");
    assert_eq!(window.state()["scene"]["hedges"], json!([]));
}

#[test]
fn a_new_size_keeps_the_animals_and_is_undone() {
    let mut window = classroom();
    create(&mut window, "Tom", ["25", "37", "0"]);
    window.click("Grid size");
    window.click("16×16");
    assert_eq!(animal(&mut window, 0)["cell"], 50);
    window.click("Undo");
    assert_eq!(animal(&mut window, 0)["cell"], 32);
}

#[test]
fn a_new_world_has_numbers_in_proportion_to_its_area() {
    let mut window = TestWindow::open("meadow", &[]);
    for (size, count) in [("64×64", 80), ("5×5", 5), ("32×32", 20)] {
        window.click("Grid size");
        window.click(size);
        window.click(&format!("New {size} world"));
        assert_eq!(window.state()["run"]["counts"], json!([count, count]));
    }
}

#[test]
fn the_first_screen_is_mostly_meadow_with_few_controls() {
    let mut window = TestWindow::open("meadow", &[]);
    let [width, height]: [f32; 2] = serde_json::from_value(window.state()["scene"]["view"].clone()).unwrap();
    assert!(width * height >= 0.7 * 1280.0 * 800.0 && window.shows("Cats hunt snakes."));
    let top = window.place_of("Open").bottom();
    let controls = window.harness.ctx.viewport(|viewport| {
        let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        all.filter(|widget| widget.sense.is_focusable() && widget.rect.top() > top).count()
    });
    assert!((20..=22).contains(&controls), "{controls} controls");
}

#[test]
fn a_click_on_another_animal_selects_it_and_moves_nobody() {
    let mut window = classroom();
    create(&mut window, "Tom", ["65", "25", "0"]);
    create(&mut window, "Ann", ["85", "45", "0"]);
    stroke(&mut window, &[[65.0, 25.0]]);
    stroke(&mut window, &[[86.0, 44.0]]);
    assert_eq!((window.state()["scene"]["selected"].clone(), commands(&mut window)), (json!(2), 2));
    stroke(&mut window, &[[75.0, 15.0]]);
    window.click("History");
    assert!(window.shows("Place Ann at (75, 15)"));
}

#[test]
fn the_origin_and_the_rim_are_dragged_and_fit_finds_those_left_behind() {
    let mut window = classroom();
    create(&mut window, "Tom", ["5", "45", "0"]);
    stroke(&mut window, &[[0.0, 0.0], [40.0, 5.0], [80.0, 10.0]]);
    assert_eq!(animal(&mut window, 0)["at"], json!([-75.0, 35.0, 0.0]));
    assert!(window.shows("1 animal off the grid") && window.shows("The origin went right and down"));
    assert!(spot(&mut window, -75.0, 35.0).x < 0.0);
    window.click("Fit");
    assert!(spot(&mut window, -75.0, 35.0).x > 0.0);
    stroke(&mut window, &[[40.0, 30.0], [60.0, 45.0], [72.0, 54.0]]);
    assert!(window.shows("1 animal within 90 of the origin"));
}

#[test]
fn the_palette_places_and_erases_and_a_hedge_can_turn_a_corner() {
    let mut window = classroom();
    window.click("Snake tool");
    stroke(&mut window, &[[75.0, 45.0]]);
    assert!(animal(&mut window, 0)["cell"] == 47 && window.shows("1 snake"));
    window.click("Hedge tool");
    stroke(&mut window, &[[55.0, 15.0], [75.0, 15.0]]);
    stroke(&mut window, &[[75.0, 15.0], [75.0, 25.0]]);
    assert_eq!(window.state()["scene"]["hedges"], json!([15, 16, 17, 27]));
    window.click("Erase tool");
    stroke(&mut window, &[[75.0, 25.0], [75.0, 45.0]]);
    assert_eq!(
        (window.state()["scene"]["hedges"].clone(), animal(&mut window, 0)),
        (json!([15, 16, 17]), Value::Null)
    );
}

#[test]
fn the_meadow_tells_its_story_and_offers_a_way_back() {
    let mut window =
        TestWindow::open("meadow", &["size=5", "cats=3", "snakes=40", "starve=60", "snake_breed=1000"]);
    window.click("Start");
    window.wait_for("a catch", |state| state["run"]["counts"][0] != 40);
    assert!(window.shows(" caught "));
    window.click("Stop");
    window.go_to("3000");
    assert!(window.shows("The cats died out at step") && window.shows("They starved"));
    window.click("Add 5 cats");
    assert!(!window.shows("died out"));
}

#[test]
fn the_operations_page_prints_the_grid_and_every_property() {
    let mut window = classroom();
    create(&mut window, "Tom", ["25", "37", "0"]);
    window.click("Operations");
    window.click("List every animal");
    assert!(window.shows("total_length") || window.shows("total length"));
    window.click("Close");
    window.click("MoveAndUpdate");
    assert_eq!(window.state()["run"]["commands"][1], "wander");
}

#[test]
fn settings_apply_live_or_wait_for_a_new_world_and_refuse_in_place() {
    let mut window = classroom();
    ["Step", "Settings"].into_iter().for_each(|name| window.click(name));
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
    window.click("Operations");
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
