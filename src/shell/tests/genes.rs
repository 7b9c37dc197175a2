//! Genes in the window, clicked by name with no display.

use crate::shell::testing::TestWindow;

fn with_a_gene(answers: &[&str]) -> TestWindow {
    let mut window =
        TestWindow::open("foodweb", &["width=20", "height=20", "sheep.count=40", "wolves.count=0"]);
    [&["Edit sheep", "Add a gene"], answers, &["Add the gene"]]
        .concat()
        .into_iter()
        .for_each(|name| window.click(name));
    window
}

#[test]
fn a_gene_comes_with_its_rules_and_goes_with_them() {
    let mut window = with_a_gene(&["It affects speed", "Dominant: slow"]);
    let rules =
        ["While sheep are s/s, they have speed × 1.5.", "While sheep are S/_, they have speed × 0.7."];
    assert_eq!(window.state()["scene"]["rules"], serde_json::json!(rules));
    assert!(window.shows("Hardy and Weinberg"));
    window.click("Remove the gene legs");
    assert!(window.state()["scene"]["rules"] == serde_json::json!([]) && window.shows("No animal has genes"));
}

#[test]
fn the_square_follows_its_parents_for_one_gene_or_two_and_rolling_leaves_the_world_alone() {
    let mut window = with_a_gene(&[]);
    assert!(["Young 1, 1: D/D", "Young 1, 2: D/d", "Young 2, 2: d/d"].iter().all(|cell| window.shows(cell)));
    ["Add a gene", "It affects speed", "Add the gene", "Cross legs", "Father d/d"]
        .into_iter()
        .for_each(|name| window.click(name));
    assert!(window.shows("Young 1, 1: D/d F/F") && window.shows("Young 4, 4: d/d f/f"));
    let before = window.run().digest();
    window.click("Roll 400");
    assert!(window.shows("D/d,F/f") && window.shows("χ² is") && window.run().digest() == before);
}

#[test]
fn the_traits_page_has_ages_in_a_web_of_any_age() {
    let mut window = with_a_gene(&[]);
    for control in ["Traits", "Step", "Web", "Cull", "Cull 100%", "Traits"] {
        window.click(control);
    }
    assert!(window.shows("Age pyramid") && window.shows("Survivorship curve"));
}
