//! The Field page, formulas, Balance, webs from tables and Match, clicked by name with no display.

use super::foodweb::on_screen;
use crate::shell::testing::TestWindow;
use egui::PointerButton;
use serde_json::json;

fn clicks(window: &mut TestWindow, names: &[&str]) {
    names.iter().for_each(|name| window.click(name));
}

/// Draws frames until these words are on the screen.
fn wait_to_see(window: &mut TestWindow, words: &str) {
    let seen = (0..20_000).any(|_| {
        window.harness.step();
        window.shows(words)
    });
    assert!(seen, "waited in vain for {words}");
    window.settle();
}

#[test]
fn each_tool_fills_the_notebook_and_undo_takes_a_sample_back() {
    let mut window = TestWindow::open("foodweb", &[]);
    clicks(&mut window, &["Field", "Throw 10"]);
    assert!(window.shows("FROM 10 RANDOM QUADRATS") && window.shows("truly 100"));
    let [here, there] = [[25.5, 30.5], [45.5, 30.5]].map(|cell| on_screen(&mut window, cell));
    window.stroke(PointerButton::Primary, &[here]);
    window.click("Transect");
    window.stroke(PointerButton::Primary, &[here, here.lerp(there, 0.5), there]);
    assert!(window.shows("Kite diagram") && window.shows("NOTEBOOK: 16 SAMPLES"));
    clicks(&mut window, &["Net", "Catch from all over", "Catch from all over"]);
    assert!(window.shows("30 were marked before"));
    clicks(&mut window, &["Undo", "Export"]);
    window.pick("Notebook (CSV)", "book.csv");
    assert_eq!(window.host.text_of("book.csv").lines().count(), 18);
}

#[test]
fn hidden_counts_are_nowhere_until_they_are_revealed() {
    let mut window = TestWindow::open("foodweb", &["sheep.count=137"]);
    clicks(&mut window, &["Field", "Hide the true counts", "Throw 10"]);
    for page in ["Web", "Energy", "Traits", "Cycles", "History", "Field"] {
        window.click(page);
        assert!(!window.shows("137"), "{page}");
    }
    window.click("Export");
    assert!(window.shows("Notebook (CSV)") && !window.shows("Populations (CSV)"));
    window.press(egui::Key::Escape);
    window.click("Reveal");
    assert!(window.shows("truly 137") && window.shows("137 sheep"));
}

#[test]
fn a_formula_is_a_line_on_the_graph_and_a_bad_one_stays_to_be_mended() {
    let mut window = TestWindow::open("foodweb", &[]);
    let graph = window.place_of("100 sheep").center();
    window.point_at(graph);
    window.click("Graph options");
    window.enter("New formula", "each = sheep / wolfs");
    assert!(window.shows("did you mean wolves"));
    window.enter("New formula", "each = sheep / wolves");
    assert!(window.shows("each: 2"));
    window.click("Remove the formula each");
    assert!(!window.shows("each: 2"));
}

#[test]
fn a_table_is_opened_and_balanced_and_one_undo_takes_the_balance_back() {
    let mut window = TestWindow::open("foodweb", &[]);
    window.host.file("links.csv").write(b"predator,prey\nfox,rabbit\nrabbit,grass\n").unwrap();
    window.pick("Open", "links.csv");
    window.click("Open as it is");
    let before = window.run().digest();
    assert!(window.shows("Link from rabbit to fox"));
    window.click("World");
    window.click("Balance");
    wait_to_see(&mut window, "Every species lasted");
    assert_ne!(window.run().digest(), before);
    window.click("Undo");
    assert_eq!(window.run().digest(), before);
}

#[test]
fn an_extinctions_banner_offers_balance() {
    let mut window = TestWindow::open("foodweb", &["wolves.eats.sheep=1"]);
    window.go_to("50");
    window.click("Traits");
    window.click("Balance");
    wait_to_see(&mut window, "Every species lasted");
    window.go_to("500");
    assert!(window.state()["run"]["counts"][2].as_u64() > Some(0));
}

#[test]
fn grass_rabbits_and_foxes_make_one_web_in_any_order_of_adding() {
    let [grass, rabbits, foxes] = ["Add grass", "Add rabbits", "Add foxes"];
    let orders = [
        [grass, rabbits, foxes],
        [grass, foxes, rabbits],
        [rabbits, grass, foxes],
        [rabbits, foxes, grass],
        [foxes, grass, rabbits],
        [foxes, rabbits, grass],
    ];
    let webs = orders.map(|order| {
        let mut window = TestWindow::open("foodweb", &[]);
        clicks(&mut window, &["Add a species", "Empty world"]);
        window.press(egui::Key::Escape);
        order.into_iter().for_each(|name| clicks(&mut window, &["Add a species", name]));
        let settings = window.run().start().unwrap().settings;
        let described = settings.describe();
        let own = described.iter().filter(|own| own.key.contains('.'));
        std::collections::BTreeMap::from_iter(own.map(|own| (own.key.to_string(), settings.get(&own.key))))
    });
    // That the first of these lasts is a test of the food web's own.
    webs.iter().zip(orders).for_each(|(web, order)| assert_eq!(*web, webs[0], "{order:?}"));
}

#[test]
fn counts_over_a_world_get_their_patterns_and_match_tunes_it() {
    let mut window = TestWindow::open("foodweb", &[]);
    let rows: String = (0..=20).map(|own| format!("{},{}\n", own * 5, 100 + own * 9)).collect();
    window.host.file("counts.csv").write(format!("step,sheep\n{rows}").as_bytes()).unwrap();
    window.pick("Open", "counts.csv");
    clicks(
        &mut window,
        &["Use these", "Lay over a world", "Over the Food web", "Lay over my world", "Cycles"],
    );
    wait_to_see(&mut window, "Its range");
    clicks(&mut window, &["Free a setting", "Sheep: birth chance", "Match"]);
    wait_to_see(&mut window, "Sheep: birth chance is now");
    assert_eq!(window.state()["run"]["step"], json!(0));
    assert_ne!(window.run().start().unwrap().settings.get("sheep.birth_chance").unwrap().to_string(), "4%");
}
