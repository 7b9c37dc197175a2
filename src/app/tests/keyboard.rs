//! Everything can be reached with no pointer.

use crate::app::testing::Bench;
use crate::sim::core::Scene;
use egui::{Id, Key};
use egui_kittest::kittest::{Queryable, by};
use std::collections::BTreeSet;

fn tap(bench: &mut Bench, key: Key) {
    bench.harness.press_key(key);
    bench.harness.step();
}

fn focused(bench: &Bench) -> Option<(Id, String)> {
    let id = bench.harness.ctx.memory(egui::Memory::focused)?;
    let node = bench.harness.query_all(by().predicate(|node| node.is_focused())).next()?;
    Some((id, node.label().unwrap_or_default()))
}

/// A window of the least size.
fn small(scene: Scene, settings: &[&str]) -> Bench {
    let mut bench = Bench::open(scene, settings);

    bench.harness.set_size([1024.0, 640.0].into());
    bench.settle();
    bench
}

/// Presses Tab until the control with this name has the focus.
fn tab_to(bench: &mut Bench, name: &str) {
    let found = (0..400).any(|_| {
        tap(bench, Key::Tab);
        focused(bench).is_some_and(|(_, label)| label == name)
    });
    assert!(found, "Tab never reaches {name}");
}

/// Goes once round with Tab. It must come to every control that can be clicked, each in sight.
fn assert_all_reached(bench: &mut Bench, page: &str) {
    let clickable = by().predicate(|node| node.is_clickable() && !node.is_disabled());
    let mut waiting: BTreeSet<String> =
        bench.harness.query_all(clickable).filter_map(|node| node.label()).collect();
    let mut seen = std::collections::HashSet::new();
    for _ in 0..600 {
        tap(bench, Key::Tab);
        let Some((id, name)) = focused(bench) else { continue };
        let comes_into_sight = (0..20).any(|_| {
            bench.harness.step();
            bench.harness.ctx.read_response(id).is_some_and(|control| control.interact_rect.is_positive())
        });
        assert!(comes_into_sight && !name.is_empty(), "{page}: {name:?} stays out of sight, or has no name");
        waiting.remove(&name);
        if !seen.insert(id) {
            break;
        }
    }
    assert!(waiting.is_empty() && seen.len() > 10, "{page}: Tab never reaches {waiting:?}");
    bench.press(Key::Escape);
}

#[test]
fn tab_comes_to_every_control_of_the_meadow_and_the_ocean() {
    let mut bench = small(Scene::Meadow, &[]);
    for page in ["Animals", "Inspect", "Add", "Nearby", "Settings", "History", "Ocean"] {
        ['.', 'n'].into_iter().for_each(|key| bench.type_key(key));
        bench.click(page);
        assert_all_reached(&mut bench, page);
    }
}

#[test]
fn tab_comes_to_every_control_of_the_cup_and_the_lab() {
    let mut bench = small(Scene::Cup, &["nations=8"]);
    tab_to(&mut bench, "Begin the cup");
    for page in ["Teams", "Edit Brazil", "Step", "Skip all", "Practice", "Lab"] {
        bench.click(page);
        assert_all_reached(&mut bench, page);
    }
}

#[test]
fn keys_work_a_menu_a_slider_and_a_long_list() {
    let mut bench = small(Scene::Meadow, &["cats=100"]);
    tab_to(&mut bench, "Scroll animals");
    bench.press(Key::End);
    assert!(bench.shows("Row 105:") && !bench.shows("Row 1:"));
    for name in ["History", "Share to cull", "100%"] {
        tab_to(&mut bench, name);
        bench.press(Key::Enter);
    }
    assert!(!bench.shows("75%") && bench.shows("How much of a species"));
    for name in ["Cull cats", "Settings"] {
        tab_to(&mut bench, name);
        bench.press(Key::Enter);
    }
    tab_to(&mut bench, "Snake breeding slider");
    bench.press(Key::ArrowRight);
    assert_eq!(
        bench.state()["run"]["commands"],
        serde_json::json!(["cull 100% of the cats", "set snake_breed to 101"])
    );
}

#[test]
fn keys_read_out_zoom_and_move_the_graph() {
    let mut bench = small(Scene::Meadow, &[]);
    (0..10).for_each(|_| bench.type_key('.'));
    tab_to(&mut bench, "Population graph");
    bench.settle();
    assert!(bench.shows("Step 10"));
    // The graph shows 200 steps, and a key moves a hundredth of them.
    bench.press(Key::ArrowLeft);
    assert!(bench.shows("Step 8"));
    bench.press(Key::ArrowUp);
    bench.press(Key::ArrowLeft);
    assert!(bench.shows("Step 7"));
    bench.press(Key::Enter);
    assert_eq!(bench.state()["run"]["step"], 7);

    let left = |bench: &Bench| bench.harness.get_by_label("Population graph").raw_bounds().unwrap().x0;
    let before = left(&bench);
    bench.harness.input_mut().modifiers = egui::Modifiers::SHIFT;
    bench.press(Key::ArrowLeft);
    assert_eq!(left(&bench), before - 24.0);
}

#[test]
fn tab_stays_inside_a_file_dialog() {
    let mut bench = small(Scene::Meadow, &[]);
    bench.click("Open");
    let mut reached = BTreeSet::new();
    for _ in 0..60 {
        tap(&mut bench, Key::Tab);
        reached.extend(focused(&bench).map(|(_, name)| name));
    }
    assert!(reached.len() > 3 && !reached.contains("Meadow") && !reached.contains("Start"), "{reached:?}");
}
