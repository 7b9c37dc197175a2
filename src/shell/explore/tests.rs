//! The gallery, clicked by name with no display.

use crate::shell::testing::TestWindow;
use egui::Key;
use worlds::ALL;

#[test]
fn every_preset_has_a_card_and_a_click_opens_it_running_in_its_tab() {
    let mut window = TestWindow::open("cup", &[]);
    window.click("Explore");
    for scene in ALL.0 {
        for (name, ..) in (scene.defaults)().presets() {
            let title = engine::words::capitalised(&name.replace('-', " "));
            assert!(window.shows(&format!("{}: {title}", scene.title)), "{name}");
        }
    }
    window.click("Food web: Rivals");
    window.wait_for("the web to run", |state| state["tab"] == "Food web" && state["run"]["running"] == true);
    assert_eq!(window.state()["scene"]["species"], serde_json::json!(["grass", "rabbits", "deer"]));
    assert!(!window.shows("Choose a world"));
}

#[test]
fn pictures_are_made_one_at_a_time_and_closing_gives_up_the_rest() {
    let mut window = TestWindow::open("cup", &[]);
    window.click("Explore");
    let count = |window: &mut TestWindow| {
        let gallery = &mut window.harness.state_mut().gallery;
        let made = gallery.cards().filter(|card| card.thumbnail.texture().is_some()).count();
        (made, gallery.cards().filter(|card| card.thumbnail.is_under_way()).count())
    };
    let has_two = (0..50).any(|_| {
        window.harness.step();
        assert!(count(&mut window).1 <= 1);
        count(&mut window).0 >= 2
    });
    window.press(Key::Escape);
    assert!(has_two && count(&mut window).1 == 0 && !window.shows("Choose a world"));
    assert_eq!(window.state()["tab"], "Cup");
}
