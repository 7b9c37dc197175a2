//! Everything can be reached with no pointer.

use crate::host::native::dialog::Dialog;
use crate::shell::testing::TestWindow;
use egui::{Id, Key};
use egui_kittest::kittest::{NodeT, Queryable, by};
use std::collections::BTreeSet;
use ui::host::testing::TestHost;
use worlds::{ALL, Launch};

fn tap(window: &mut TestWindow, key: Key) {
    window.queue_key(egui::Modifiers::NONE, key);
    window.harness.step();
}

fn focused(window: &TestWindow) -> Option<(Id, String)> {
    let id = window.harness.ctx.memory(egui::Memory::focused)?;
    let node = window.harness.query_all(by().predicate(|node| node.is_focused())).next()?;
    Some((id, node.accesskit_node().label().unwrap_or_default()))
}

/// A window of the least size.
fn small(scene: &str, settings: &[&str]) -> TestWindow {
    let mut window = TestWindow::open(scene, settings);

    window.harness.set_size([1024.0, 640.0].into());
    window.settle();
    window
}

/// Presses Tab until the control with this name has the focus.
fn tab_to(window: &mut TestWindow, name: &str) {
    let found = (0..400).any(|_| {
        tap(window, Key::Tab);
        focused(window).is_some_and(|(_, label)| label == name)
    });
    assert!(found, "Tab never reaches {name}");
}

/// Goes once round with Tab. It must come to every control that can be clicked, each in sight.
fn assert_all_reached(window: &mut TestWindow, page: &str) {
    let clickable = by()
        .predicate(|node| node.data().supports_action(egui::accesskit::Action::Click) && !node.is_disabled());
    let mut waiting: BTreeSet<String> =
        window.harness.query_all(clickable).filter_map(|node| node.accesskit_node().label()).collect();
    let mut seen = Vec::new();
    for _ in 0..600 {
        tap(window, Key::Tab);
        let Some((id, name)) = focused(window) else { continue };
        let comes_into_sight = (0..20).any(|_| {
            window.harness.step();
            window.harness.ctx.read_response(id).is_some_and(|control| control.interact_rect.is_positive())
        });
        assert!(comes_into_sight && !name.is_empty(), "{page}: {name:?} stays out of sight, or has no name");
        waiting.remove(&name);
        if seen.contains(&id) {
            break;
        }
        seen.push(id);
    }
    assert!(waiting.is_empty() && seen.len() > 10, "{page}: Tab never reaches {waiting:?}");
    window.press(Key::Escape);
    assert_all_near(window, page, &seen);
}

/// From no focus, F6 and then Tab, with or without Shift, must come to each of `controls` in 15 keys.
/// They are in the order in which Tab takes them.
fn assert_all_near(window: &mut TestWindow, page: &str, controls: &[Id]) {
    let mut keys_to = vec![usize::MAX; controls.len()];
    for held in [egui::Modifiers::NONE, egui::Modifiers::SHIFT] {
        let mut stops = Vec::new();
        while stops.len() < 15 {
            window.queue_key(held, Key::F6);
            window.harness.step();
            let stop = window.harness.ctx.memory(egui::Memory::focused).expect("F6 gives the focus");
            if stops.contains(&stop) {
                break;
            }
            stops.push(stop);
            let Some(place) = controls.iter().position(|&control| control == stop) else { continue };
            for (other, keys) in keys_to.iter_mut().enumerate() {
                *keys = (stops.len() + place.abs_diff(other)).min(*keys);
            }
        }
        window.press(Key::Escape);
    }
    assert!(keys_to.iter().all(|&keys| keys <= 15), "{page}: the controls are {keys_to:?} keys away");
}

#[test]
fn tab_comes_to_every_control_of_the_meadow_and_the_ocean() {
    let mut window = small("meadow", &[]);
    assert_all_reached(&mut window, "the first screen");
    window.type_key('n');
    for page in
        ["Side panel", "Animals", "Add", "Operations", "FindWithinDistance", "Settings", "History", "Ocean"]
    {
        window.type_key('.');
        window.click(page);
        assert_all_reached(&mut window, page);
    }
}

#[test]
fn tab_comes_to_every_control_of_the_cup_and_the_lab() {
    let mut window = small("cup", &["nations=8"]);
    tab_to(&mut window, "Begin the cup");
    for page in
        ["Teams", "Edit Brazil", "Only watch", "Step", "Skip all", "Skip to the tables", "Practice", "Lab"]
    {
        window.click(page);
        assert_all_reached(&mut window, page);
    }
}

#[test]
fn keys_work_a_menu_a_slider_and_a_long_list() {
    let mut window = small("meadow", &["cats=100"]);
    window.type_key('m');
    tab_to(&mut window, "Scroll animals");
    window.press(Key::End);
    assert!(window.shows("Row 105:") && !window.shows("Row 1:"));
    for name in ["History", "Share to cull", "100%"] {
        tab_to(&mut window, name);
        window.press(Key::Enter);
    }
    assert!(!window.shows("75%") && window.shows("How much of a species"));
    for name in ["Cull cats", "Settings"] {
        tab_to(&mut window, name);
        window.press(Key::Enter);
    }
    tab_to(&mut window, "Snake breeding slider");
    window.press(Key::ArrowRight);
    assert_eq!(window.run().changes(), ["cull 100% of the cats", "set snake_breed to 101"]);
}

#[test]
fn keys_read_out_zoom_and_move_the_graph() {
    let mut window = small("meadow", &[]);
    (0..10).for_each(|_| window.type_key('.'));
    tab_to(&mut window, "Population graph");
    window.settle();
    assert!(window.shows("Step 10"));
    // The graph shows 200 steps, and a key moves a hundredth of them.
    window.press(Key::ArrowLeft);
    assert!(window.shows("Step 8"));
    window.press(Key::ArrowUp);
    window.press(Key::ArrowLeft);
    assert!(window.shows("Step 7"));
    window.press(Key::Enter);
    assert_eq!(window.state()["run"]["step"], 7);

    let left = |window: &TestWindow| window.harness.get_by_label("Population graph").rect().left();
    let before = left(&window);
    window.harness.input_mut().events.push(egui::Event::ModifiersChanged(egui::Modifiers::SHIFT));
    window.press(Key::ArrowRight);
    assert_eq!(left(&window), before + 24.0);
}

#[test]
fn tab_stays_inside_a_file_dialog() {
    let launch = Launch::of_recipe(&ALL.0[0], &Default::default(), engine::Seed(1)).unwrap();
    let mut window =
        TestWindow::new(crate::tabs::WORLD_TABS, launch, TestHost::new(), Box::new(Dialog::default()));
    window.click("Open");
    let mut reached = BTreeSet::new();
    for _ in 0..60 {
        tap(&mut window, Key::Tab);
        reached.extend(focused(&window).map(|(_, name)| name));
    }
    assert!(reached.len() > 3 && !reached.contains("Meadow") && !reached.contains("Start"), "{reached:?}");
}
