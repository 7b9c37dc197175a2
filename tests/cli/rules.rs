//! States, rules, genes and curves through every subcommand.

use crate::{Scratch, json, refusal, stdout, wildgrid, words};
use serde_json::{Value, json};

const WORLD: &str = r#"
scene = "foodweb"
seed = 3
width = 9
height = 9
[animals.mice]
count = 60
upkeep = 0
parents = 2
limit = 60
genes.fur = ["B", "b"]
states.health = ["well", "sick", "immune"]
start = { sick = "10%", B = "70%" }
[rules.infection]
who = "mice"
while = "well"
meets = "mice"
meets_while = "sick"
chance = "50%"
becomes = "sick"
"#;

#[test]
fn a_run_gives_states_and_genes_in_json_csv_and_charts_and_its_save_verifies() {
    let scratch = Scratch::default();
    let [world, save, chart] =
        [scratch.file("w.toml", WORLD), scratch.path("w.wildgrid"), scratch.path("w.svg")];
    let plan = ["--at", "5 make mice 100% immune while well", "--scenario", &world];
    let end = json(&words(
        "run --steps 9 --chart-series mice_sick --chart",
        &[&[&*chart, "--save", &save], &plan[..]].concat(),
    ));
    let (states, gene) = (&end["states"]["mice"], &end["genes"]["mice"]["fur"]);
    assert!(
        states["well"] == 0 && states["sick"].as_u64().unwrap() + states["immune"].as_u64().unwrap() == 60
    );
    let copies = 2 * gene["genotypes"]["B/B"].as_u64().unwrap() + gene["genotypes"]["B/b"].as_u64().unwrap();
    assert!((gene["alleles"]["B"].as_f64().unwrap() - copies as f64 / 120.0).abs() < 1e-6);
    let svg = std::fs::read_to_string(chart).unwrap();
    assert!(svg.contains(">Sick mice<") && !svg.contains(">Well mice<"));
    assert!(stdout(&["verify", &save]).contains("make 100% of the mice immune while well"));
    let csv = stdout(&words("run --steps 9 --csv -", &plan));
    let columns = "mice_well,mice_sick,mice_immune,infection_fired,mice_B,mice_b,mice_B/B,mice_B/b,mice_b/b,mice_female";
    assert!(csv.lines().next().unwrap().ends_with(columns), "{csv}");
}

#[test]
fn the_console_crosses_without_changing_the_run() {
    let scratch = Scratch::default();
    let world = scratch.file("w.toml", WORLD);
    let replies = |script: &str| -> Vec<Value> {
        let output =
            wildgrid(&["console", "--json", "--scenario", &world]).write_stdin(script).output().unwrap();
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let (crossed, plain) = (replies("cross mice B/b B/b 400 by B/_\nstep 20\n"), replies("step 20\n"));
    assert_eq!(crossed[0]["expected"], json!({"B/_": 300.0, "not B/_": 100.0}));
    let recessive = crossed[0]["counts"]["not B/_"].as_f64().unwrap();
    assert!((crossed[0]["chi_squared"].as_f64().unwrap() - (recessive - 100.0).powi(2) / 75.0).abs() < 1e-9);
    assert_eq!((&crossed[1]["states"], &crossed[1]["genes"]), (&plain[0]["states"], &plain[0]["genes"]));
    assert!(plain[0]["states"]["mice"]["sick"].as_u64() > Some(20));
}

#[test]
fn a_sweep_varies_a_rule_and_follows_states_and_alleles_over_time() {
    let scratch = Scratch::default();
    let [world, runs, series, chart] =
        [scratch.file("w.toml", WORLD), scratch.path("r.csv"), scratch.path("s.csv"), scratch.path("c.svg")];
    let line =
        "sweep --vary infection.chance=0%,90% --repeats 3 --steps 30 --seed 1 --show each_mice_b --scenario";
    assert!(
        refusal(&words(line, &[&world, "--out", &runs, "--chart", &chart]))
            .contains("--show each_mice_b needs --series")
    );
    stdout(&words(line, &[&world, "--out", &runs, "--series", &series, "--chart", &chart]));
    let [runs, series, chart] = [runs, series, chart].map(|path| std::fs::read_to_string(path).unwrap());
    let rows: Vec<Vec<&str>> = runs.lines().map(|line| line.split(',').collect()).collect();
    let cell = |row: usize, heading: &str| {
        rows[row][rows[0].iter().position(|own| *own == heading).unwrap()].parse::<f64>().unwrap()
    };
    assert!(
        cell(1, "peak_mice_sick") < 20.0
            && cell(4, "peak_mice_sick") > 50.0
            && cell(4, "mean_mice_sick") < cell(4, "mice_sick")
    );
    assert!((cell(1, "mice_B") + cell(1, "mean_mice_b") - 1.0).abs() < 1e-5);
    assert!(series.starts_with("run,step,mice,mice_well,mice_sick,mice_immune,mice_B,mice_b\n"));
    assert!(series.lines().last().unwrap().ends_with(&format!(",{}", cell(6, "mice_b"))));
    assert!(chart.contains("The share of b in mice in each run"));
}

#[test]
fn a_curve_drives_the_meadow_and_the_ocean_as_a_plan_of_tunes_would() {
    for (scene, key) in [("ocean", "starve"), ("meadow", "snake_crowd")] {
        let run = |more: &[&str]| {
            json(&words("run --seed 1 --steps 300", &[&[scene], more].concat()))["counts"].clone()
        };
        let (first, later) = (format!("{key}=2"), format!("10 tune {key} 6"));
        let curved = run(&["--set", &format!("curves.{key}=10:2 11:6")]);
        assert_eq!(curved, run(&["--set", &first, "--at", &later]), "{scene}");
        assert_ne!(curved, run(&["--set", &first]), "{scene}");
    }
}
