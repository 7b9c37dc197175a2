//! The tab, clicked by name with no display.

use crate::shell::testing::TestWindow;
use egui::{Key, PointerButton, Pos2, pos2};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};

/// Eleven cells a side with no grass on them, and so many sheep and wolves.
fn small([sheep, wolves]: [u32; 2], more: &[&str]) -> TestWindow {
    let counts = [format!("sheep.count={sheep}"), format!("wolves.count={wolves}")];
    let settings = ["width=11", "height=11", "grass.cover=0%", &counts[0], &counts[1]];
    TestWindow::open("foodweb", &[&settings, more].concat())
}

/// A point of the world, in cells, on the screen.
pub(super) fn on_screen(window: &mut TestWindow, [x, y]: [f32; 2]) -> Pos2 {
    let [left, top, scale]: [f32; 3] =
        serde_json::from_value(window.state()["scene"]["lens"].clone()).unwrap();
    pos2(left + x * scale, top + y * scale)
}

fn first_animal(window: &mut TestWindow) -> Pos2 {
    let at = serde_json::from_value(window.state()["scene"]["animals"][0].clone()).unwrap();
    on_screen(window, at)
}

fn drag_between(window: &mut TestWindow, names: [&str; 2]) {
    let [from, to] = names.map(|name| window.harness.get_by_label(name).rect().center());
    window.stroke(PointerButton::Primary, &[from, from.lerp(to, 0.5), to]);
}

fn commands(window: &mut TestWindow) -> Value {
    window.state()["run"]["commands"].clone()
}

#[test]
fn an_invasion_is_two_clicks_and_one_undo_takes_it_back() {
    let mut window = small([5, 1], &[]);
    ["Add a species", "Add foxes"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"]["counts"], json!([0, 5, 1, 2]));
    assert!(window.shows("Link from sheep to foxes") && window.text_of("Name") == "foxes");
    window.click("Undo");
    assert_eq!(window.state()["scene"]["species"], json!(["grass", "sheep", "wolves"]));
    assert!(!window.shows("Copy the species"));
}

#[test]
fn a_drag_from_food_to_eater_links_them_and_the_wrong_way_round_says_why_not() {
    let mut window = small([5, 1], &[]);
    drag_between(&mut window, ["Edit wolves", "Edit grass"]);
    assert!(window.shows("A plant cannot eat an animal"));
    drag_between(&mut window, ["Edit grass", "Edit wolves"]);
    window.enter("Meal of grass", "2,5");
    window.click("Cut the link");
    let done = ["link grass to wolves", "set wolves.eats.grass to 2.5", "cut the link from grass to wolves"];
    assert_eq!(commands(&mut window), json!(done));
}

#[test]
fn a_species_is_renamed_tuned_copied_and_removed_and_a_bad_name_stays_to_be_mended() {
    let mut window = small([5, 1], &[]);
    window.click("Edit sheep");
    window.enter("Name", "Wolves");
    assert!(window.shows("is used twice") && window.text_of("Name") == "Wolves");
    window.enter("Name", " 羊 ");
    window.enter("Birth chance", "7%");
    ["Copy the species", "Edit wolves", "Remove the species"].into_iter().for_each(|name| window.click(name));
    let done = [
        "rename sheep to 羊",
        "set 羊.look to sheep",
        "set 羊.birth_chance to 7%",
        "copy 羊 as 羊 2",
        "remove wolves from the web",
    ];
    assert_eq!(commands(&mut window), json!(done));
}

#[test]
fn a_new_name_keeps_the_picture_and_a_count_that_waits_for_a_new_world() {
    let mut window = small([5, 1], &[]);
    ["Step", "Add a species", "Add owls", "All settings"].into_iter().for_each(|name| window.click(name));
    window.enter("Count", "9");
    window.enter("Name", "Hoot");
    assert_eq!(commands(&mut window)[2], "set Hoot.look to owl");
    window.click("New world");
    window.wait_for("the new world", |state| state["run"]["counts"] == json!([0, 5, 1, 9]));
}

#[test]
fn the_keys_alone_link_tune_and_remove() {
    let mut window = small([5, 1], &[]);
    for (name, key) in [
        ("Edit wolves", Key::Enter),
        ("Eats grass", Key::Enter),
        ("Birth chance slider", Key::ArrowRight),
        ("Link from sheep to wolves", Key::Delete),
        ("Edit sheep", Key::Backspace),
    ] {
        window.harness.get_by_label(name).focus();
        window.settle();
        window.press(key);
    }
    let done = [
        "link grass to wolves",
        "set wolves.birth_chance to 6%",
        "cut the link from sheep to wolves",
        "remove sheep from the web",
    ];
    assert_eq!(commands(&mut window), json!(done));
}

#[test]
fn a_drag_paints_a_line_that_one_undo_takes_back_and_reset_keeps_the_rock() {
    let mut window = small([0, 0], &[]);
    let line = [[4.5, 2.5], [7.5, 2.5], [7.5, 4.5]].map(|at| on_screen(&mut window, at));
    window.click("Sheep tool");
    window.stroke(PointerButton::Primary, &line);
    assert_eq!(window.state()["run"]["counts"], json!([0, 6, 0]));
    window.click("Undo");
    assert_eq!(commands(&mut window), json!([]));

    window.click("Rock tool");
    window.stroke(PointerButton::Primary, &line);
    window.click("Reset");
    window.wait_for("the new world", |state| state["run"]["commands"] == json!([]));
    let mut map = Vec::new();
    window.run().write_map(&mut map).unwrap();
    assert_eq!(map.iter().filter(|&&cell| cell == b'#').count(), 6);
}

#[test]
fn an_animal_is_inspected_dragged_nudged_followed_and_removed() {
    let mut window = small([1, 0], &["sheep.start_energy=1000", "sheep.birth_chance=0%"]);
    let (sheep, target) = (first_animal(&mut window), on_screen(&mut window, [8.5, 3.5]));
    window.stroke(PointerButton::Primary, &[sheep]);
    assert!(window.shows("One of the sheep") && commands(&mut window) == json!([]));
    window.stroke(PointerButton::Primary, &[sheep, sheep + egui::vec2(20.0, 0.0), target]);
    window.press(Key::ArrowDown);
    assert_eq!(window.state()["scene"]["picked"], json!([8, 4]));

    window.click("Follow");
    let middle = first_animal(&mut window);
    window.click("Step");
    assert_ne!(window.state()["scene"]["animals"][0], json!([8.5, 4.5]));
    assert!(first_animal(&mut window).distance(middle) < 0.5);
    window.click("Remove");
    assert!(window.shows("It is not alive at this step."));
    window.press(Key::Escape);
    assert!(window.shows("Add a species"));
}

#[test]
fn the_arrows_point_at_cells_and_n_goes_round_the_animals() {
    let mut window = small([2, 0], &[]);
    let mut picked = || {
        window.type_key('n');
        window.state()["scene"]["picked"].clone()
    };
    let (first, second, third) = (picked(), picked(), picked());
    assert!(first.is_array() && first != second && first == third);
    window.press(Key::Escape);
    window.type_key('b');
    [Key::ArrowUp, Key::Enter, Key::Escape].into_iter().for_each(|key| window.press(key));
    assert!(window.state()["run"]["counts"][0] == 1 && window.shows(": grass."));
}

#[test]
fn mutation_spreads_the_histogram_and_the_pyramid_counts_the_levels() {
    let mut window = small([40, 4], &["sheep.start_energy=1000", "sheep.birth_chance=50%"]);
    ["Energy", "Numbers"].into_iter().for_each(|name| window.click(name));
    assert!(window.shows("Wolves: 4 · 10% of the level below"));
    ["Traits", "Let speed mutate"].into_iter().for_each(|name| window.click(name));
    let bars = |window: &mut TestWindow| -> Vec<u64> {
        let counts = window.state()["scene"]["histograms"][0].clone();
        counts.as_array().unwrap().iter().filter_map(Value::as_u64).filter(|&count| count > 0).collect()
    };
    assert_eq!(bars(&mut window), [40]);
    window.click("Step");
    let (after, sheep) = (bars(&mut window), window.state()["run"]["counts"][1].clone());
    assert!(after.len() > 2 && sheep == after.iter().sum::<u64>(), "{after:?}");
}

#[test]
fn an_extinction_is_told_with_its_cause_and_can_be_mended() {
    let mut window = small([0, 3], &["wolves.start_energy=0"]);
    assert!(!window.shows("died out"));
    window.click("Step");
    assert!(window.shows("Wolves died out at step 1: 100% starved."));
    window.click("Bring wolves back");
    assert!(window.state()["run"]["counts"][2] == 3 && !window.shows("died out"));
}

#[test]
fn the_texture_holds_only_what_is_in_sight_and_dots_become_sprites() {
    let mut window = TestWindow::open("foodweb", &["width=1201", "height=903", "grass.regrow=0"]);
    window.wait_for("the texture", |state| state["scene"]["dots"] == true);
    let texture = window.state()["scene"]["texture"].clone();
    assert!(texture[0].as_u64() <= Some(1280) && texture[1].as_u64() <= Some(800), "{texture}");
    for _ in 0..6 {
        window.harness.input_mut().events.push(egui::Event::Text("+".to_owned()));
        window.click("Zoom in");
    }
    window.wait_for("sprites", |state| state["scene"]["dots"] == false);
    assert!(window.state()["scene"]["texture"][0].as_u64() <= Some(1280));
}

#[test]
fn a_rewind_to_before_a_species_lets_go_of_all_that_was_about_it() {
    let mut window = small([0, 0], &[]);
    for name in ["Step", "Add a species", "Add owls", "Traits", "Let sight mutate"] {
        window.click(name);
    }
    window.type_key('n');
    window.click("Owls tool");
    window.type_key(',');
    assert!(window.state()["scene"]["picked"].is_null() && !window.shows("owls"));
    ["Energy", "Cycles", "World", "History", "Web"].into_iter().for_each(|name| window.click(name));
    assert!(window.shows("Click a species or an arrow"));
}
