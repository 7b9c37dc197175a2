//! Typing in the fields of the web's editor.

use crate::shell::testing::TestWindow;
use egui::PointerButton;
use egui_kittest::kittest::Queryable;
use engine::World;
use engine::run::Run;
use engine::settings::Declared;
use foodweb::FoodWeb;

/// A web past its start, with the sheep's form open.
fn at_the_sheep() -> TestWindow {
    let mut window = TestWindow::open("foodweb", &["width=11", "height=11"]);
    ["Step", "Step", "Edit sheep"].into_iter().for_each(|name| window.click(name));
    window
}

fn in_force(window: &mut TestWindow, key: &str) -> String {
    let run: Box<dyn std::any::Any> = window.run();
    run.downcast::<Run<FoodWeb>>().unwrap().world().settings().get(key).unwrap().to_string()
}

#[test]
fn what_is_typed_goes_to_its_own_setting_whatever_is_clicked_next() {
    for next in ["Edit wolves", "Edit grass", "Traits", "Ocean", "Side panel"] {
        for by_pointer in [true, false] {
            let mut window = at_the_sheep();
            window.fill("Birth chance", "9%");
            match by_pointer {
                true => window.stroke(PointerButton::Primary, &[window.place_of(next).center()]),
                false => window.click(next),
            }
            assert!(!window.shows("Eats grass") || next == "Edit wolves", "{next} was not clicked");
            window.click("Food web");
            let chances = ["sheep.birth_chance", "wolves.birth_chance"].map(|key| in_force(&mut window, key));
            assert_eq!(chances, ["9%", "5%"], "{next}");
        }
    }
}

#[test]
fn the_click_that_leaves_a_field_comes_after_its_value() {
    let mut window = at_the_sheep();
    window.fill("Birth chance", "9%");
    window.stroke(PointerButton::Primary, &[window.place_of("Reset").center()]);
    assert!(window.state()["run"]["step"] == 0 && in_force(&mut window, "sheep.birth_chance") == "9%");
}

#[test]
fn a_field_follows_its_slider_though_it_had_the_focus() {
    let mut window = at_the_sheep();
    window.fill("Birth chance", "9%");
    let rail = window.place_of("Birth chance slider");
    window.stroke(PointerButton::Primary, &[rail.center(), rail.right_center()]);
    assert_eq!([window.text_of("Birth chance"), in_force(&mut window, "sheep.birth_chance")], ["100%"; 2]);
}

#[test]
fn a_text_that_is_not_in_force_says_so() {
    let mut window = at_the_sheep();
    window.fill("Birth chance", "0.5");
    ["Edit wolves", "Edit sheep"].into_iter().for_each(|name| window.click(name));
    assert!(window.text_of("Birth chance") == "0.5" && window.shows("write 0.5% or 50%"));
    window.enter("Birth chance", "7,5");
    assert_eq!([window.text_of("Birth chance"), in_force(&mut window, "sheep.birth_chance")], ["7.5%"; 2]);

    // The field goes with no input, as the window gets too small for anything.
    window.fill("Birth chance", "9");
    for size in [[300.0, 200.0], [1280.0, 800.0]] {
        window.harness.set_size(size.into());
        window.settle();
    }
    assert!(window.text_of("Birth chance") == "9" && window.shows("This is not in force"));
    window.harness.get_by_role_and_label(egui::accesskit::Role::TextInput, "Birth chance").focus();
    window.settle();
    window.press(egui::Key::Enter);
    assert!(in_force(&mut window, "sheep.birth_chance") == "9%" && !window.shows("not in force"));
}
