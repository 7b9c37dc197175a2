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
    assert!(["Hare × 2 over sheep", "Lynx over wolves", ">1920<"].iter().all(|words| drawn.contains(words)));
    wildgrid(&[&run[..], &[&table]].concat()).assert().code(2);
    assert_eq!(std::fs::read_to_string(&table).unwrap(), HARE_AND_LYNX.csv);
    let misnamed = ["run", "ocean", "--steps", "1", "--chart", &chart, "--chart-series", "shraks"];
    assert!(refusal(&misnamed).contains("did you mean sharks?"));
}
