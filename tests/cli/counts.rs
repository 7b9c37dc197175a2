//! `data`, `fit` and `run --over`.

use crate::{Scratch, json, refusal, stdout, wildgrid};
use analysis::fitting::HARE_AND_LYNX;
use serde_json::json;

#[test]
fn data_prints_the_series_as_read() {
    let folder = Scratch::default();
    let table = folder.file("t.csv", "Our flasks\nFlask;Day;N\nA;1;2,5\nB;1;NA\nA;2;4\nB;2;7\n");
    assert_eq!(
        json(&["data", &table, "--split", "flask"])["series"],
        json!([{"name": "A", "points": [[1, 2.5], [2, 4]]}, {"name": "B", "points": [[2, 7]]}])
    );
    assert!(stdout(&["data", &table, "--where", "1=A"]).starts_with("N by Day: 2 counts\n"));
}

#[test]
fn the_hare_and_lynx_give_the_published_rates_whichever_comes_first() {
    let folder = Scratch::default();
    let (table, chart) = (folder.file("pelts.csv", HARE_AND_LYNX.csv), folder.path("fit.svg"));
    let fit = json(&["fit", &table, "--model", "lotka-volterra", "--chart", &chart]);
    assert_eq!((&fit["columns"], &fit["points"]), (&json!(["Hare", "Lynx"]), &json!(21)));
    for (key, rate) in [("prey_growth", 0.4823), ("predation", 0.02482), ("predator_death", 0.9177)] {
        let [value, low, high] =
            [&fit["parameters"][key], &fit["intervals"][key][0], &fit["intervals"][key][1]]
                .map(|number| number.as_f64().unwrap());
        assert!((value / rate - 1.0).abs() < 0.01 && low < value && value < high, "{key}: {value}");
    }
    assert!(std::fs::read_to_string(chart).unwrap().contains("R² 0.96"));
    assert!(stdout(&["fit", &table, "--model", "lotka-volterra"]).contains("Hare\" is taken as the prey"));
    assert!(refusal(&["fit", &table, "--model", "logistic"]).contains("takes 1 series"));
}

#[test]
fn counts_are_laid_over_a_run_and_are_never_overwritten() {
    let folder = Scratch::default();
    let (table, chart) = (folder.file("pelts.svg", HARE_AND_LYNX.csv), folder.path("run.svg"));
    let scenario = folder.file("s.toml", "scene = 'foodweb'\ntime_unit = 'year'\nsteps_per_unit = 5\n");
    let run = [
        "run",
        "--scenario",
        &scenario,
        "--steps",
        "40",
        "--over",
        &table,
        "--pair",
        "hare=sheep*2",
        "--chart",
    ];
    wildgrid(&[&run[..], &[&chart]].concat()).assert().success();
    let drawn = std::fs::read_to_string(&chart).unwrap();
    assert!(
        drawn.contains("Hare × 2 (counted) with sheep")
            && drawn.contains(">1920<")
            && !drawn.contains("Lynx")
    );
    wildgrid(&[&run[..], &[&table]].concat()).assert().code(2);
    assert_eq!(std::fs::read_to_string(&table).unwrap(), HARE_AND_LYNX.csv);
    let misnamed = ["run", "ocean", "--steps", "1", "--chart", &chart, "--chart-series", "shraks"];
    assert!(refusal(&misnamed).contains("did you mean sharks?"));
}

#[test]
fn counts_stay_over_a_species_that_is_renamed() {
    let folder = Scratch::default();
    let (table, chart) = (folder.file("t.csv", "Year,sheep\n0,100\n5,150\n10,120"), folder.path("run.svg"));
    let symbols = |command| {
        let run = ["run", "foodweb", "--seed", "1", "--steps", "10", "--over", &table, "--chart", &chart];
        wildgrid(&[&run[..], &["--at", command]].concat()).assert().success();
        std::fs::read_to_string(&chart).unwrap().matches("<polygon").count()
    };
    assert_eq!(symbols("5 rename sheep goats"), symbols("5 rename wolves dogs"));
}

#[test]
fn counts_in_days_turn_an_axis_of_years_into_one_of_days() {
    let folder = Scratch::default();
    let (table, chart) =
        (folder.file("t.csv", "Date,sheep\n2024-03-01,90\n2024-03-21,120"), folder.path("run.svg"));
    let scenario = folder.file("s.toml", "scene = 'foodweb'\ntime_unit = 'year'\nsteps_per_unit = 730.5\n");
    wildgrid(&["run", "--scenario", &scenario, "--steps", "40", "--over", &table, "--chart", &chart])
        .assert()
        .success();
    let drawn = std::fs::read_to_string(&chart).unwrap();
    assert!(
        drawn.contains(">Day<") && drawn.contains("day · Steps per unit: 2") && !drawn.contains(">Year<")
    );
}

#[test]
fn flags_settle_what_a_table_leaves_open() {
    let folder = Scratch::default();
    let table = folder.file("t.csv", "Date;Moose, adult;Wolves\n01/02/2024;800;5\n01/03/2024;1,200;6");
    let data = |flags: &[&'static str]| [&["data", &table, "--columns", "Moose, adult"], flags].concat();
    assert!(
        refusal(&data(&[])).contains("--thousands")
            && refusal(&data(&["--thousands"])).contains("--dates dmy")
    );
    let points = |flags| json(&data(flags))["series"][0]["points"].clone();
    assert_eq!(points(&["--thousands", "--dates", "dmy"]), json!([[0, 800], [29, 1200]]));
    assert_eq!(points(&["--decimals", "--dates", "mdy"]), json!([[0, 800], [1, 1.2]]));
}

#[test]
fn a_growth_curve_less_its_blank_is_fitted_and_has_no_period() {
    let density = |hour: u32, well: u32| {
        let noise = f64::from((hour * 7 + well * 3) % 5) * 0.002 - 0.006;
        format!("{hour}:00:00,{:.4}\n", 1.0 / (1.0 + 999.0 * (-0.7 * f64::from(hour)).exp()) + noise)
    };
    let rows: String = (0..75).map(|row| density(row / 3, row % 3)).collect();
    let folder = Scratch::default();
    let table = folder.file("od.csv", format!("Time,OD600\n{rows}"));
    let rate = json(&["fit", &table, "--model", "logistic"])["parameters"]["r"].as_f64().unwrap();
    let text = stdout(&["fit", &table, "--model", "logistic"]);
    assert!(
        (rate - 0.7).abs() < 0.01 && text.contains("a little below 0") && !text.contains("period"),
        "{text}"
    );
}
