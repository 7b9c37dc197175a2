use crate::shell::testing::TestWindow;
use analysis::fitting::{HARE_AND_LYNX, Model};
use engine::Seed;
use engine::recipe::Recipe;
use engine::settings::Value;
use serde_json::json;
use worlds::Launch;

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
    window.enter(Model::LotkaVolterra.parameters()[0].label, "0,9");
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
    for words in [
        ">Pelts<",
        ">Year<",
        ">1910<",
        "Hare (counted) with sheep",
        "Lynx (counted) with wolves",
        "year · Steps per unit: 16",
    ] {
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
fn a_file_of_no_use_is_refused_and_the_world_stays() {
    let mut window = with_table("%PDF-1.7");
    assert!(window.shows("counts.csv") && !window.shows("Use these") && window.state()["tab"] == "Meadow");
}

fn paste(window: &mut TestWindow, cells: &str) {
    window.harness.input_mut().events.push(egui::Event::Paste(cells.to_owned()));
    window.settle();
}

fn setting(window: &mut TestWindow, key: &str) -> Option<Value> {
    window.harness.state_mut().session().unwrap().beginning().settings.get(key)
}

fn choose(window: &mut TestWindow, menu: &str, entry: &str) {
    window.click(menu);
    window.click(entry);
}

fn exported(window: &mut TestWindow) -> String {
    window.click("Export");
    window.pick("Rates (CSV)", "rates.csv");
    window.host.text_of("rates.csv")
}

#[test]
fn the_preview_asks_what_the_cells_leave_open() {
    let mut window = TestWindow::open("meadow", &[]);
    paste(&mut window, "Date\tVoles\n01/02/2024\t850\n01/03/2024\t1,100\n01/04/2024\t1,450");
    assert!(window.shows("could be 1100 or 1.1"));
    window.click("1100");
    window.click("1 February 2024");
    assert!(window.shows("3 counts of") && window.shows("time in days from 2024-02-01"));
    window.click("2 January 2024");
    assert!(window.shows("time in days from 2024-01-02"));
    window.click("Cancel");
    paste(&mut window, "Species\t2001\t2002\nHare\t10\t14");
    assert!(window.shows("2 counts of \"Hare\""));
}

#[test]
fn a_workbook_offers_its_sheets() {
    let mut window = TestWindow::open("meadow", &[]);
    window.host.file("pond.xlsx").write(include_bytes!("../../../crates/tables/samples/pond.xlsx")).unwrap();
    window.pick("Open", "pond.xlsx");
    choose(&mut window, "Sheet", "Plate");
    window.click("Use these");
    assert_eq!(window.state()["scene"], json!(["OD"]));
}

#[test]
fn a_list_of_names_or_teams_is_offered_to_its_world() {
    let mut window = with_table("Student\nAnn\nBob\n");
    window.click("Meadow: Cat names");
    window.click("Use these");
    let names = setting(&mut window, "cat_names");
    assert!(matches!(names, Some(Value::Lines(names)) if names[..] == ["Ann", "Bob"]));

    let mut window = with_table("team,rating\nAyr,4\nBath,3\nCork,9\nDeal,1");
    window.click("Cup: Teams file");
    if window.shows("Use these") {
        window.click("Use these");
    }
    let teams = setting(&mut window, "teams");
    assert!(matches!(teams, Some(Value::Lines(lines)) if lines.concat().contains("Cork")));
}

#[test]
fn typed_rates_and_a_fit_outlast_other_choices() {
    let (mut window, growth) = (with_table(HARE_AND_LYNX.csv), Model::LotkaVolterra.parameters()[0].label);
    window.click("Use these");
    window.enter(growth, "2.739e-10");
    window.click("Misses in per cent");
    choose(&mut window, "Model", "Competition");
    window.click("Predator and prey");
    window.press(egui::Key::Escape);
    assert_eq!(window.text_of(growth), "2.739e-10");
    window.click("Fit");
    window.click("Columns");
    window.click("Use these");
    assert!(window.shows("the best fit") && window.text_of(growth) == "0.5402");
    let table = exported(&mut window);
    let row: Vec<&str> = table.lines().nth(1).unwrap().split(',').collect();
    assert!(
        row[0] == "prey_growth" && row[2].starts_with("0.540") && row[3] < row[2] && row[2] < row[4],
        "{table}"
    );
    window.click("Misses in per cent");
    assert!(window.shows("the best fit") && window.text_of(growth) == "0.4823");
}

#[test]
fn the_tab_comes_back_from_its_bytes_and_survives_any_others() {
    let mut window = with_table(HARE_AND_LYNX.csv);
    window.click("Use these");
    let before = window.harness.state().counts.revision().unwrap();
    window.click("Fit");
    let (after, counts) = (exported(&mut window), &window.harness.state().counts);
    let (now, bytes) = (counts.revision().unwrap(), counts.to_bytes().unwrap()());
    assert!(now.table == before.table && now.work != before.work);
    assert_eq!(counts_tab::title_of(&bytes).unwrap(), "counts.csv: Predator and prey, fitted");

    let mut window = TestWindow::open("meadow", &[]);
    assert!((0..bytes.len()).all(|end| window.harness.state_mut().counts.restore(&bytes[..end]).is_err()));
    window.harness.state_mut().counts.restore(&bytes).unwrap();
    window.settle();
    assert!(window.state()["tab"] == "Counts" && exported(&mut window) == after);
}

fn lay_over_the_food_web(window: &mut TestWindow) -> engine::Notes {
    for control in ["Counts", "Lay over a world", "Over the Food web", "Lay over my world"] {
        window.click(control);
    }
    window.run().notes().clone()
}

#[test]
fn counts_follow_the_worlds_new_species_and_bring_their_own_unit() {
    let mut window = TestWindow::open("foodweb", &[]);
    paste(&mut window, HARE_AND_LYNX.csv);
    window.click("Use these");
    assert_eq!(lay_over_the_food_web(&mut window).time.unwrap().unit(), "year");
    let rivals = Recipe { preset: Some("rivals".to_owned()), ..Recipe::default() };
    let launch = Launch::of_recipe(worlds::ALL.find("foodweb").unwrap(), &rivals, Seed(1)).unwrap();
    window.harness.state_mut().launch(Launch { running: false, ..launch });
    window.settle();
    let (observed, run) = (lay_over_the_food_web(&mut window).observed.unwrap(), window.run());
    let is_there = |name: &str| run.series().columns().population_named(name).is_ok();
    assert!(observed.series.iter().all(|paired| paired.species.as_deref().is_some_and(is_there)));

    paste(&mut window, "Date,Voles\n2024-03-01,5\n2024-03-21,9");
    window.click("Use these");
    let time = lay_over_the_food_web(&mut window).time.unwrap();
    assert!(time.unit() == "day" && time.steps_per_unit() > 5.0, "{time:?}");
}
