//! The Rules page and curves, clicked by name with no display.

use crate::shell::testing::TestWindow;
use egui::{PointerButton, vec2};
use serde_json::{Value, json};

fn web(clicks: &[&str]) -> TestWindow {
    let mut window =
        TestWindow::open("foodweb", &["width=20", "height=20", "sheep.count=40", "wolves.count=0"]);
    clicks.iter().for_each(|name| window.click(name));
    window
}

fn rules(window: &mut TestWindow) -> Value {
    window.state()["scene"]["rules"].clone()
}

#[test]
fn a_plain_web_has_no_rules_page_and_one_undo_takes_a_template_back() {
    let mut window = web(&["Step"]);
    let plain = window.run().digest();
    assert!(!window.shows("Rules") && !window.shows("Genes"));
    ["Add a rule", "A disease"].into_iter().for_each(|name| window.click(name));
    assert_eq!(rules(&mut window)[0], "When well sheep meet sick sheep within 2 cells, 30% become sick.");
    assert!(window.shows("Sick sheep") && window.shows("immune sheep"));
    window.click("Undo");
    assert_eq!((rules(&mut window), window.run().digest()), (json!([]), plain));
}

#[test]
fn a_fire_is_made_from_nothing_word_by_word() {
    let mut window = web(&["Add a rule", "A rule for grass", "When…", "Outcome of my rule"]);
    window.enter("A new plant", "fire");
    ["More of my rule", "Add a meeting", "Whom must they meet? fire", "Share of my rule"]
        .into_iter()
        .for_each(|name| window.click(name));
    window.enter("Chance", "100%");
    assert_eq!(
        rules(&mut window),
        json!(["When patches of grass meet fire within 1 cell, 100% become fire."])
    );
    assert!(window.shows("It has not applied yet: no cell has fire."));
    ["Web", "Edit fire", "Add some", "Add 100", "Step", "Rules"]
        .into_iter()
        .for_each(|name| window.click(name));
    assert!(window.state()["run"]["counts"][1].as_u64() > Some(100) && !window.shows("not applied yet"));
}

#[test]
fn an_effect_that_is_no_number_has_a_field() {
    let mut window = web(&[]);
    let session = window.harness.state_mut().session().unwrap();
    session.obey("rule shy who=sheep set.lives_on=refuge").unwrap();
    window.settle();
    ["Rules", "Set lives on of shy"].into_iter().for_each(|name| window.click(name));
    window.enter("Lives on", "ground");
    assert_eq!(rules(&mut window)[0], "Always, sheep keep to ground.");
}

#[test]
fn conditions_are_added_changed_turned_round_and_taken_out() {
    let mut window = web(&["Add a rule", "While…", "Condition 1 of my rule", "Their energy", "Is over"]);
    window.enter("Compared with", "many");
    assert!(window.shows("must be a number"));
    window.enter("Compared with", "2,5");
    [
        "More of my rule",
        "Add an exception",
        "On refuge",
        "More of my rule",
        "Add an effect",
        "Do not eat grass",
    ]
    .into_iter()
    .for_each(|name| window.click(name));
    let whole = "While sheep have energy over 2.5 and they are not on refuge, they have speed × 0.5 and do not eat grass.";
    assert_eq!(rules(&mut window)[0], whole);
    ["Exception 1 of my rule", "The opposite", "Times speed of my rule", "Take this out"]
        .into_iter()
        .for_each(|name| window.click(name));
    assert!(window.shows("It does not hold now: “refuge” holds for none of the sheep."));
    window.click("Spared foods of my rule");
    assert!(!window.shows("Take this out"), "a rule must do something");
}

#[test]
fn a_state_is_renamed_and_removed_through_its_rules_and_a_card_says_why_an_animal_is_in_it() {
    let mut window = web(&["Add a rule", "A disease", "Step", "Sick sheep"]);
    window.enter("Name of sick", "well");
    assert!(window.shows("is used twice"));
    window.enter("Name of sick", "ill");
    ["Let them die", "Make ill 90%"].into_iter().for_each(|name| window.click(name));
    assert_eq!(rules(&mut window)[3], "When sheep are ill, 5% die.");
    let told = (0..9).any(|_| {
        window.type_key('n');
        window.shows("Since step 1, by a command.")
    });
    assert!(told);
    ["Rules", "Remove ill"].into_iter().for_each(|name| window.click(name));
    assert_eq!(rules(&mut window), json!([]));
}

#[test]
fn a_lake_that_is_painted_at_the_start_gets_fish_that_keep_to_it() {
    let mut window = web(&["Add a rule", "A lake", "Web", "Add a species", "Add fish"]);
    assert!(window.shows("The fish need water."));
    let [left, top, scale]: [f32; 3] =
        serde_json::from_value(window.state()["scene"]["lens"].clone()).unwrap();
    window.stroke(
        PointerButton::Primary,
        &[[8.0, 5.0], [16.0, 5.0], [16.0, 8.0], [8.0, 8.0]]
            .map(|[x, y]| egui::pos2(left + x * scale, top + y * scale)),
    );
    ["Add a species", "Add fish"].into_iter().for_each(|name| window.click(name));
    window.go_to("60");
    window.wait_for("the steps", |state| state["run"]["step"] == 60);
    assert!(window.shows("Link from algae to fish") && window.state()["run"]["counts"][4].as_u64() > Some(1));
}

#[test]
fn any_live_slider_of_any_world_can_follow_a_curve_that_is_dragged() {
    for (scene, page, label, key) in
        [("foodweb", "World", "ground shade", "ground_shade"), ("ocean", "Settings", "starve", "starve")]
    {
        let mut window = TestWindow::open(scene, &["width=20", "height=20"]);
        if !window.shows("History") {
            window.click("Side panel");
        }
        window.click(page);
        let before = window.run().start().unwrap().settings;
        let label = before.setting(key).map_or(label.to_owned(), |own| own.label.to_lowercase());
        let name = window.place_of(&format!("Menu of {label}")).center();
        window.stroke(PointerButton::Primary, &[name]);
        window.click("Follow a curve");
        let point = window.place_of("Point 2").center();
        window.stroke(PointerButton::Primary, &[point, point - vec2(0.0, 12.0), point - vec2(0.0, 25.0)]);
        let Some(engine::settings::Value::Curve(curve)) =
            window.run().start().unwrap().settings.get(&format!("curves.{key}"))
        else {
            panic!("{scene}")
        };
        assert!(curve.points.len() == 3 && curve.points[1].1 > curve.points[0].1, "{curve}");
        window.enter("Points", "5:1 2:1");
        assert!(window.shows("must rise"));
        window.click("End the curve");
        assert!(window.run().start().unwrap().settings == before && !window.shows("Point 2"));
    }
}
