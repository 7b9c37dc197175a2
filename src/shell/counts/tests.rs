use crate::shell::testing::TestWindow;
use analysis::fitting::HARE_AND_LYNX;
use serde_json::json;

fn with_table(text: &str) -> TestWindow {
    let mut window = TestWindow::open("meadow", &[]);
    window.host.file("counts.csv").write(text.as_bytes()).unwrap();
    window.pick("Open", "counts.csv");
    window
}

#[test]
fn counts_are_fitted_by_hand_and_by_the_program_and_charted() {
    let mut window = with_table(HARE_AND_LYNX.csv);
    assert!(window.shows("42 counts of"));
    window.click("Use these");
    assert!(
        window.state()["tab"] == "Counts" && window.shows("by hand") && window.shows("The period is about")
    );
    window.click("Fit");
    assert!(window.shows("R² 0.96") && window.shows("the best fit"));
    window.click("Export");
    window.pick("Chart (SVG)", "fit.svg");
    assert!(window.host.text_of("fit.svg").contains("prey_growth = 0.482"));
    window.enter(analysis::fitting::Model::LotkaVolterra.parameters()[0].label, "0,9");
    assert!(window.shows("by hand") && !window.shows("R² 0.96"));
}

#[test]
fn counts_are_laid_over_a_food_web_in_years_and_a_save_keeps_them() {
    let mut window = with_table(HARE_AND_LYNX.csv);
    for control in ["Use these", "Lay over a world", "Over the Food web"] {
        window.click(control);
    }
    window.fill("Steps per unit", "none");
    window.click("Lay over my world");
    assert!(window.shows("steps_per_unit must be a number"));
    window.fill("Steps per unit", "16");
    window.click("Lay over my world");
    window.pick("Save", "over.wildgrid");
    window.click("Reset");
    window.pick("Open", "over.wildgrid");
    window.click("Export");
    window.click("Design a chart…");
    window.enter("Title", "Pelts");
    window.pick("Chart (SVG)", "over.svg");
    let chart = window.host.text_of("over.svg");
    for words in [">Pelts<", ">Year<", ">1910<", "Hare over sheep", "Lynx over wolves", "one year: 16"] {
        assert!(chart.contains(words), "{words}");
    }
}

#[test]
fn pasted_cells_get_a_preview_in_which_columns_are_picked() {
    let mut window = TestWindow::open("meadow", &[]);
    let cells = "Day\tYeast\tMould\n1\t2,5\t7\n2\t5\t6\n3\t9\t4\n4\t14\t4\n5\t16\t3";
    window.harness.input_mut().events.push(egui::Event::Paste(cells.to_owned()));
    window.settle();
    window.click("Column Mould");
    window.click("Use these");
    assert_eq!(window.state()["scene"], json!(["Yeast"]));
}

#[test]
fn a_file_with_no_counts_is_refused_and_the_world_stays() {
    let mut window = with_table("Bella\nMax\n");
    assert!(window.shows("counts.csv") && !window.shows("Use these") && window.state()["tab"] == "Meadow");
}
