//! The theme, the size and the full screen.

use crate::shell::testing::TestWindow;
use egui::{Key, Modifiers, Rect};
use egui_kittest::kittest::{NodeT, Queryable, by};
use std::sync::Arc;
use ui::host::testing::{TestDialogs, TestHost};
use ui::theme::{self, Theme};
use worlds::{ALL, Launch};

fn open_on(host: &Arc<TestHost>) -> TestWindow {
    let launch = Launch::of_recipe(&ALL.0[0], &Default::default(), engine::Seed(1)).unwrap();
    let launch = Launch { running: false, ..launch };
    TestWindow::new(crate::tabs::WORLD_TABS, launch, Arc::clone(host), Box::new(TestDialogs::default()))
}

fn zoom_after(window: &mut TestWindow, key: Key, times: usize) -> f32 {
    for _ in 0..times {
        window.queue_key(Modifiers::COMMAND, key);
        window.harness.step();
    }
    window.harness.state().preferences.zoom()
}

#[test]
fn keys_scale_from_75_to_200_per_cent_and_the_next_window_remembers() {
    let host = TestHost::new();
    let mut window = open_on(&host);
    assert_eq!(zoom_after(&mut window, Key::Minus, 3), 0.75);
    assert_eq!(zoom_after(&mut window, Key::Num0, 1), 1.0);
    assert_eq!(zoom_after(&mut window, Key::Equals, 2), 1.25);
    assert_eq!(zoom_after(&mut window, Key::Plus, 4), 2.0);
    window.press(Key::F11);
    ["Help", "Light", "Smaller text"].into_iter().for_each(|name| window.click(name));

    let next = open_on(&host);
    let kept = next.harness.state().preferences;
    assert_eq!((kept.zoom(), kept.full_screen, theme::colours()), (1.75, true, &Theme::LIGHT));
    assert_eq!(next.harness.ctx.global_style().visuals.panel_fill, Theme::LIGHT.panel);
}

#[test]
fn preferences_that_are_damaged_or_cannot_be_written_do_no_harm() {
    let host = TestHost::new();
    for kept in ["", "[1]", r#"{"scale": 1e9, "theme": 3}"#, r#"{"scale": 0}"#] {
        host.file("preferences").write(kept.as_bytes()).unwrap();
        assert_eq!(crate::shell::Preferences::recall(&*host).zoom(), 1.0, "{kept}");
    }
    host.make_a_folder("preferences");
    let mut window = open_on(&host);
    assert_eq!(zoom_after(&mut window, Key::Plus, 1), 1.1);
    window.settle();
    assert!(window.shows("will not be remembered"));
}

#[test]
fn the_top_bar_fits_at_every_width() {
    let mut window = open_on(&TestHost::new());
    for width in [theme::LEAST_ROOMS[0].x, 900.0, 1080.0] {
        window.harness.set_size([width, theme::LEAST_ROOMS[0].y].into());
        window.settle();
        let level = window.harness.get_by_label("Help").rect().center().y;
        let controls = window.harness.query_all(by().role(egui::accesskit::Role::Button));
        let mut places: Vec<(Rect, _)> =
            controls.map(|node| (node.rect(), node.accesskit_node().label())).collect();
        places.retain(|(place, _)| place.y_range().contains(level));
        places.sort_by(|(one, _), (other, _)| one.left().total_cmp(&other.left()));
        assert!(places.len() >= ALL.0.len() + 5 && places.last().unwrap().0.right() <= width);
        assert!(places.is_sorted_by(|(one, _), (next, _)| one.right() <= next.left()), "{places:?}");
    }
}

#[test]
fn a_notice_never_covers_the_counts() {
    let mut window = TestWindow::open("ocean", &["width=40", "height=20", "fish=300", "sharks=20"]);
    window.harness.set_size([700.0, 400.0].into());
    window.settle();
    window.pick("Open", "a file with a long name that is not there.wildgrid");
    let notice =
        egui_kittest::kittest::Queryable::get_by_label_contains(&window.harness, "Cannot read").rect();
    assert!(notice.top() > window.place_of("20 sharks").bottom());
}

#[test]
fn a_long_notice_fits_a_phone() {
    let mut window = TestWindow::open("cup", &[]);
    window.harness.set_size(theme::LEAST_ROOMS[1]);
    window.settle();
    window.pick("Open", "a file with a long name that is not there.wildgrid");
    let words = window.harness.get_by_label_contains("Cannot read").rect();
    assert!(window.harness.ctx.content_rect().contains_rect(words), "{words:?}");
    window.lie_apart(&["Dismiss", "Help"]);
}

#[test]
fn dialogs_fit_the_least_windows() {
    let ways: [&[&str]; 5] = [
        &["Help", "Keys"],
        &["Help", "About"],
        &["Explore"],
        &["Export", "Design a chart…"],
        &["Edit or hand out", "Hand out"],
    ];
    for (way, size) in ways.into_iter().flat_map(|way| theme::LEAST_ROOMS.map(|size| (way, size))) {
        let mut window = TestWindow::open("ocean", &["width=20", "height=20"]);
        if way.contains(&"Hand out") {
            let lesson = include_bytes!("../../../tests/samples/lessons/grass.toml");
            window.harness.state_mut().open_file(tables::MemoryFile::alone("grass.toml", lesson.to_vec()));
            window.settle();
        }
        way.iter().for_each(|name| window.click(name));
        window.harness.set_size(size);
        window.settle();
        let ctx = &window.harness.ctx;
        let place = ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id));
        assert!(
            place.is_some_and(|own| ctx.content_rect().contains_rect(own.shrink(1.0))),
            "{way:?}: {place:?}"
        );
    }
}
