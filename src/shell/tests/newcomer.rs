//! The meadow's first screen: what lies round the grid, and the prompts.

use super::meadow::{spot, stroke};
use crate::shell::testing::TestWindow;
use egui::{Rect, Shape};
use ui::theme;

const PLOT: &str = "Population graph";

fn ticks(window: &TestWindow) -> usize {
    egui_kittest::kittest::Queryable::query_all_by_label_contains(&window.harness, "Done: ").count()
}

#[test]
fn no_card_lies_over_the_grid_and_the_main_controls_are_in_sight() {
    for size in [[1366.0, 768.0], [1280.0, 800.0], [1024.0, 640.0], [1920.0, 1080.0]] {
        let mut window = TestWindow::open("meadow", &[]);
        window.harness.set_size(size.into());
        // With an animal selected, its card is there too.
        window.type_key('n');
        // An animal on the edge reaches half of its length over it.
        let grid = Rect::from_min_max(spot(&mut window, -4.0, -4.0), spot(&mut window, 164.0, 164.0));
        assert!(grid.height() > 0.65 * size[1], "{size:?}: {grid:?}");
        for card in ["meadow legend", "prompts", "palette", "selected animal"] {
            let place = window.harness.ctx.memory(|memory| memory.area_rect(egui::Id::new(card))).unwrap();
            assert!(!place.intersects(grid), "{size:?}: {card} at {place:?} is over {grid:?}");
        }
        assert!(!window.place_of(PLOT).expand(10.0).intersects(grid), "{size:?}");
        assert!(window.shows("Details") && window.shows("Try these"), "{size:?}");
        for name in ["Start", "Stop", "Reset", "Step", "Grid size", "Move origin", "Radius field", PLOT] {
            assert!(
                window.harness.ctx.content_rect().contains_rect(window.place_of(name)),
                "{size:?}: {name}"
            );
        }
    }
}

#[test]
fn the_graph_keeps_off_the_grid_beside_the_side_panel_too() {
    for size in [[1366.0, 768.0], [1024.0, 640.0]] {
        let mut window = TestWindow::open("meadow", &[]);
        window.harness.set_size(size.into());
        window.click("Side panel");
        assert!(window.place_of(PLOT).right() + 10.0 < spot(&mut window, -4.0, 0.0).x, "{size:?}");
    }
}

#[test]
fn the_graph_is_opaque_only_when_it_is_large() {
    let is_opaque = |window: &TestWindow| {
        let plot = window.place_of(PLOT);
        window.harness.output().shapes.iter().any(|painted| match &painted.shape {
            Shape::Rect(own) => {
                own.rect.contains_rect(plot) && own.corner_radius.nw > 0 && own.fill == theme::colours().panel
            }
            _ => false,
        })
    };
    let mut window = TestWindow::open("meadow", &[]);
    window.point_at(window.place_of(PLOT).center());
    assert!(!is_opaque(&window));
    window.click("Large graph");
    assert!(is_opaque(&window));
}

#[test]
fn the_prompts_are_ticked_off_one_by_one_and_never_come_back() {
    let mut window = TestWindow::open("meadow", &["cats=0", "snakes=0"]);
    assert!(window.shows("To try: Pick Snake") && ticks(&window) == 0);
    window.click("Snake tool");
    stroke(&mut window, &[[105.0, 105.0]]);
    assert!(window.shows("Done: Pick Snake") && ticks(&window) == 1);
    window.click("Snake tool");
    stroke(&mut window, &[[105.0, 105.0], [110.0, 90.0], [120.0, 80.0]]);
    assert!(window.shows("Done: Drag an animal") && ticks(&window) == 2);
    window.go_to("20");
    assert_eq!(ticks(&window), 2);
    window.go_to("10");
    assert!(window.shows("Done: Drag the timeline") && ticks(&window) == 3);
    assert!(window.another().shows("Try these"));
    stroke(&mut window, &[[0.0, 0.0], [10.0, 10.0], [20.0, 20.0]]);
    assert!(window.shows("All done") && ticks(&window) == 4);
    window.rest();
    assert!(!window.shows("All done") && !window.another().shows("Try these"));
}

#[test]
fn dismissed_prompts_stay_away_whatever_else_is_chosen() {
    let mut window = TestWindow::open("meadow", &[]);
    window.click("Dismiss the prompts");
    assert!(!window.shows("Try these"));
    window.reopen();
    ["Help", "Light"].into_iter().for_each(|name| window.click(name));
    assert!(!window.another().shows("Try these"));
}

#[test]
fn a_lesson_has_no_prompts() {
    let lesson =
        "scene = \"meadow\"\n[lesson]\ntitle = \"Look\"\n[[lesson.pages]]\ntext = \"Look at the cats.\"";
    let mut window = super::lessons::window::as_student(lesson, "Ann");
    window.harness.set_size([1920.0, 1080.0].into());
    window.settle();
    assert!(window.shows("Look at the cats.") && window.shows("5 cats") && !window.shows("Try these"));
}

#[test]
fn the_origins_arrows_are_in_its_menu() {
    let mut window = TestWindow::open("meadow", &[]);
    assert!(!window.shows("Origin right"));
    ["Move origin", "Origin right", "Origin down"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"]["commands"].as_array().unwrap().len(), 2);
}

#[test]
fn a_setting_shows_its_unit() {
    let mut window = TestWindow::open("meadow", &[]);
    ["Side panel", "Settings"].into_iter().for_each(|name| window.click(name));
    assert!(window.shows("Cat starves after (steps without food)"));
}

#[test]
fn every_number_has_a_unit_unless_its_name_says_what_it_counts() {
    let mut bare = std::collections::BTreeSet::new();
    for scene in worlds::ALL.0 {
        for (_, _, preset) in (scene.defaults)().presets() {
            let all = preset.describe();
            let numbers = all.iter().filter(|own| own.kind.span().is_some() && own.unit.is_empty());
            bare.extend(numbers.map(|own| own.label.to_string()));
        }
    }
    assert_eq!(Vec::from_iter(bare), ["Meals per kitten", "Teams"]);
}
