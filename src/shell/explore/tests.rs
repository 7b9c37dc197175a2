//! The gallery, clicked by name with no display.

use crate::shell::testing::TestWindow;
use egui::Key;
use worlds::ALL;

const DRIFT: &str = "Lost by luck";

#[test]
fn every_preset_has_a_card_and_a_click_opens_it_running_in_its_tab() {
    let mut window = TestWindow::open("cup", &[]);
    window.click("Explore");
    window.click("Worlds");
    for scene in ALL.0 {
        for (name, ..) in (scene.defaults)().presets() {
            let title = engine::words::capitalised(&name.replace('-', " "));
            assert!(window.shows(&format!("{}: {title}", scene.title)), "{name}");
        }
    }
    window.click("Food web: Rivals");
    window.wait_for("the web to run", |state| state["tab"] == "Food web" && state["run"]["running"] == true);
    assert_eq!(window.state()["scene"]["species"], serde_json::json!(["grass", "rabbits", "deer"]));
    assert!(!window.shows("Write a lesson"));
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
    assert!(has_two && count(&mut window).1 == 0 && !window.shows("Write a lesson"));
    assert_eq!(window.state()["tab"], "Cup");
}

#[test]
fn a_topic_opens_running_at_its_speed_on_its_page_and_says_its_point_until_it_is_changed() {
    let mut window = TestWindow::open("cup", &[]);
    window.click("Explore");
    window.click("Worlds");
    for topic in crate::built_in::UNITS.iter().flat_map(|unit| unit.topics) {
        assert!(window.shows(&format!("Topic: {}", topic.title)), "{}", topic.title);
    }
    window.click("Topic: The energy pyramid");
    window.wait_for("the web to run", |state| state["tab"] == "Food web" && state["run"]["running"] == true);
    window.click("Stop");
    window.go_to("310");
    window.wait_for("the hawks", |state| state["run"]["step"] == 310 && state["busy"] == false);
    assert!(window.shows("30/s") && window.shows("Stored") && window.shows("Hawks come at step 300"));
    window.harness.state_mut().session().unwrap().obey("cull frogs 50").unwrap();
    window.settle();
    assert!(!window.shows("Hawks come at step 300"));
}

#[test]
fn the_index_shows_one_unit_and_a_search_looks_everywhere() {
    let mut window = TestWindow::open("cup", &[]);
    window.click("Explore");
    window.click("Show Disease");
    assert!(window.shows("Lesson: Why does an epidemic end?") && !window.shows(DRIFT));
    window.fill("Search", "BOTTLEN");
    assert!(window.shows(DRIFT) && window.shows("Topic: Drift and bottlenecks") && !window.shows("epidemic"));
    window.fill("Search", "herd, immunity");
    assert!(window.shows("Lesson: Who does a vaccine protect?") && !window.shows("Topic:"));
    window.fill("Search", "unicorns");
    assert!(window.shows("Nothing has") && !window.shows("Lesson:"));
    window.click("Show All");
    assert!(window.text_of("Search").is_empty() && window.shows(DRIFT));
}

/// Opens Explore, and waits for it to read the kept work.
fn explore(window: &mut TestWindow) {
    window.click("Explore");
    window.harness.run_steps(10);
}

fn begin(window: &mut TestWindow, title: &str, name: &str) {
    window.click(&format!("Lesson: {title}"));
    window.enter("Your name", name);
    window.wait_for("the lesson to begin", |state| state["lesson"]["student"] == name);
}

#[test]
fn it_shows_what_the_last_student_has_begun_or_done_and_nobody_elses() {
    let mut window = TestWindow::open("cup", &[]);
    explore(&mut window);
    begin(&mut window, DRIFT, "Ann Lee");
    window.click("All four");
    explore(&mut window);
    assert!(window.shows("Lost by luck, Begun: 1 of 13 answered"));

    begin(&mut window, "Where is the cat?", "Ann Lee");
    let own = crate::built_in::lessons().map(|own| lesson::Script::parse(own.text).unwrap()).last().unwrap();
    for (place, page) in own.pages.iter().enumerate() {
        (place > 0).then(|| window.click("Next"));
        page.questions.iter().for_each(|question| match question.choices.first() {
            Some(choice) => window.click(choice),
            None => window.enter(&format!("Answer {}", question.id), "7"),
        });
    }
    window.reopen();
    explore(&mut window);
    assert!(window.shows("Where is the cat?, Done") && window.shows("Lost by luck, Begun: 1 of 13"));

    begin(&mut window, "Only a trace", "Bob Shah");
    explore(&mut window);
    assert!(
        window.shows("Only a trace, Begun: 0 of") && !window.shows(", Done") && !window.shows("luck, Begun")
    );
}
