//! The graph that every habitat shares, worked by the pointer.

use crate::shell::testing::TestWindow;
use chart::{Design, Population, Ruler};
use egui::{Key, PointerButton, Pos2, Rect, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use engine::run::{Run, Step};

const PLOT: &str = "Population graph";

/// A meadow with the pointer on its graph.
fn attended(settings: &[&str]) -> (TestWindow, Rect) {
    let mut window = TestWindow::open("meadow", settings);
    let plot = window.place_of(PLOT);
    window.point_at(plot.center());
    (window, plot)
}

fn drag(window: &mut TestWindow, from: Pos2, by: Vec2) -> Rect {
    window.stroke(PointerButton::Primary, &[from, from + by / 2.0, from + by]);
    window.place_of(PLOT)
}

#[test]
fn the_grip_moves_it_the_corner_resizes_it_and_it_stays_over_the_world() {
    let (mut window, home) = attended(&[]);
    let grip = |plot: Rect| plot.left_top() + vec2(2.0, -19.0);
    let moved = drag(&mut window, grip(home), vec2(100.0, -200.0));
    assert_eq!(moved, home.translate(vec2(100.0, -200.0)));
    let grown = drag(&mut window, moved.max, vec2(120.0, 60.0));
    assert_eq!(grown, Rect::from_min_size(moved.min, moved.size() + vec2(120.0, 60.0)));
    let shoved = drag(&mut window, grip(grown), vec2(-110.0, 480.0));
    assert!(shoved.size() == grown.size() && shoved.bottom() < window.place_of("Start").top(), "{shoved:?}");
    assert!(drag(&mut window, shoved.max, vec2(-500.0, -500.0)).size().min_elem() > 30.0);
    assert_eq!(window.state()["run"]["commands"], serde_json::json!([]));
}

#[test]
fn it_can_be_made_large_folded_and_docked() {
    let (mut window, home) = attended(&[]);
    window.click("Large graph");
    assert!(window.place_of(PLOT).area() > 4.0 * home.area());
    window.click("Large graph");
    assert_eq!(window.place_of(PLOT), home);
    window.click("Fold the graph");
    assert!(!window.shows(PLOT) && window.shows("5 snakes"));
    ["Graph options", "Docked"].into_iter().for_each(|name| window.click(name));
    let docked = window.place_of(PLOT);
    assert!(docked.top() < 100.0 && docked.width() > 900.0, "{docked:?}");
    let taller = drag(&mut window, docked.center_bottom() + vec2(0.0, 2.0), vec2(0.0, 90.0));
    assert!((taller.height() - docked.height() - 90.0).abs() < 1.0, "{taller:?}");
}

#[test]
fn a_hidden_line_is_left_out_of_the_reading_and_one_snake_is_singular() {
    let (mut window, _) = attended(&["snakes=1", "cats=7"]);
    let mentions = |window: &TestWindow, words| window.harness.query_all_by_label(words).count();
    assert_eq!([mentions(&window, "1 snake"), mentions(&window, "7 cats")], [2, 2]);
    window.click("Hide cats");
    assert_eq!([mentions(&window, "1 snake"), mentions(&window, "7 cats")], [2, 1]);
    window.click("Show cats");
    window.click("Graph options");
    for scale in ["All the cells", "Stacked", "Logarithmic", "Fitted"] {
        window.click(scale);
    }
    window.press(Key::Escape);
    assert_eq!(mentions(&window, "7 cats"), 2);
}

/// Deer come into the first future, and foxes into the second, which is on show.
fn with_two_invaders() -> TestWindow {
    let mut window = TestWindow::open("foodweb", &["width=20", "height=20"]);
    for (start, invader, end) in [("6", "Add deer", "30"), ("5", "Add foxes", "20")] {
        window.go_to(start);
        ["Add a species", invader].into_iter().for_each(|name| window.click(name));
        window.go_to(end);
    }
    window
}

#[test]
fn an_invader_of_another_future_has_its_own_line_and_scale() {
    let run: Box<dyn std::any::Any> = with_two_invaders().run();
    let run = run.downcast::<Run<foodweb::FoodWeb>>().unwrap();
    let (all, steps) = (Population::all_of(&run), Step(0)..=Step(30));
    assert_eq!(
        all.iter().map(|own| &*own.name).collect::<Vec<_>>(),
        ["grass", "sheep", "wolves", "foxes", "deer"]
    );
    let (peaks, futures) = (Ruler::peaks(&run, steps.clone()), run.branches().collect::<Vec<_>>());
    let column = all[3].place;
    let own_peaks =
        [1, 0].map(|future| f64::from(futures[future].series.extremes(column, steps.clone()).unwrap().high));
    assert!(own_peaks[0] != own_peaks[1] && all[3].colour() != all[4].colour());
    assert_eq!([peaks[3].1, peaks[4].1], own_peaks);

    let chart = |series: &[&str]| {
        let series = series.iter().map(ToString::to_string).collect();
        chart::population(&run, &Design { series, ..Design::default() })
    };
    let dashed = |series| chart(series).matches("stroke-dasharray=\"5 3.5\"").count();
    // The legend has one for another future, and one for the deer.
    assert_eq!([dashed(&["foxes"]), dashed(&["deer"]), dashed(&[])], [1, 3, 6]);
    assert!(chart(&[]).contains(">Deer (future 1)<"));
}

#[test]
fn hiding_an_invader_leaves_that_of_another_future_on_show() {
    let mut window = with_two_invaders();
    window.point_at(window.place_of(PLOT).center());
    window.click("Hide foxes");
    assert!(window.shows("deer (future 1)") && window.shows("Hide deer"));
    ["History", "Future 1: steps 0 to 30"].into_iter().for_each(|name| window.click(name));
    window.point_at(window.place_of(PLOT).center());
    assert!(window.shows("Hide deer") && window.shows("Show foxes"));
}
