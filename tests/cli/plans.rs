//! Planned commands, the console in every habitat, and tables that balance.

use crate::{Scratch, json, refusal, stdout, wildgrid};
use serde_json::Value;

const POND: [&str; 5] = ["ocean", "--set=width=30", "--set=height=30", "--set=starve=8", "--seed=7"];
/// Each habitat, a command to repeat, and one to give once.
const HABITATS: [(&[&str], &str, &str); 2] =
    [(&["meadow", "--seed=7"], "cull snakes 30", "add cats 4"), (&POND, "cull FISH 30%", "tune starve 4")];

/// The last answer of a console.
fn typed(world: &[&str], script: &str) -> Value {
    let output = wildgrid(&[&["console", "--json"], world].concat()).write_stdin(script).assert().success();
    let printed = String::from_utf8(output.get_output().stdout.clone()).unwrap();
    serde_json::from_str(printed.lines().last().unwrap()).unwrap()
}

fn run(world: &[&str], more: &[&str]) -> Value {
    json(&[&["run"], world, more].concat())
}

#[test]
fn a_plan_gives_the_run_that_typing_gives_whether_from_flags_a_scenario_or_a_save() {
    let folder = Scratch::default();
    for (world, repeated, once) in HABITATS {
        let script = format!("step 5\n{repeated}\nstep 5\n{repeated}\n{once}\nstep 5\n{repeated}\nstep 10");
        let expected = typed(world, &script);
        let is_expected =
            |result: Value| ["step", "counts", "digest"].iter().all(|key| result[key] == expected[key]);
        let flags = [format!("--at=5 every 5 until 15 {repeated}"), format!("--at=10 {once}")];
        let scenario = format!(
            "[[events]]\nat = 5\nevery = 5\nuntil = 15\ndo = '{repeated}'\n[[events]]\nat = 10\ndo = '{once}'"
        );
        let (scenario, save) = (folder.file("plan.toml", scenario), folder.path("half.wildgrid"));
        assert!(!is_expected(run(world, &["--steps=25"])));
        assert!(is_expected(run(world, &["--steps=25", &flags[0], &flags[1]])));
        assert!(is_expected(run(world, &["--steps=25", "--scenario", &scenario])));
        assert!(is_expected(typed(&[world, &["--scenario", &scenario]].concat(), "step 25")));

        run(world, &["--steps=10", &flags[0], "--save", &save]);
        assert!(is_expected(run(&["--load", &save], &["--steps=15", &flags[1], "--save", &save])));
        assert!(stdout(&["verify", &save]).contains("Planned for step 5, then every 5 steps until 15: cull"));
    }
}

#[test]
fn a_planned_command_can_be_undone_and_one_that_is_refused_is_told() {
    let planned = [&POND[..], &["--at=3 cull sharks 50"]].concat();
    assert_eq!(typed(&planned, "step 6\nundo\nstep 3"), typed(&POND, "step 6"));
    let output =
        wildgrid(&[&["run", "--steps=5", "--at=2 add fish 9999"], &POND[..]].concat()).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.starts_with("The planned \"add fish 9999\" was left out at step 2: There is no room"),
        "{said}"
    );
}

#[test]
fn a_faulty_plan_or_key_is_refused_before_the_run_with_its_line() {
    let folder = Scratch::default();
    for (text, cause) in [
        (
            "[[events]]\nat = 5\ndo = 'cull sharsk 5'",
            "line 3: There is no species \"sharsk\"; did you mean sharks?",
        ),
        ("[[events]]\nat = 5\ndo = 'tune width 9'", "line 3: width can only be set for a new world."),
        ("[[events]]\nat = 5\ndo = 'undo'", "line 3: Only a command that changes the world"),
        ("[[events]]\nat = 5\nevery = 0\ndo = 'x'", "line 3: every must be a whole number from 1"),
        ("[[events]]\nat = 5\ndo = 'x'\nstarve = 3", "Settings go above the first [[events]]."),
        ("\n[[events]]\nat = 5", "line 2: An event needs a step and a command"),
        ("[events]\nat = 5", "line 1: Head each planned command [[events]]"),
        ("preset = 'dewdny'", "line 1: There is no preset \"dewdny\"; did you mean dewdney?"),
        ("steps_per_unit = 12", "line 1: steps_per_unit needs a unit too"),
        ("time_unit = 'year'\nsteps_per_unit = 0", "line 2: steps_per_unit must be a number from"),
    ] {
        let said = refusal(&["run", "ocean", "--steps=1", "--scenario", &folder.file("s.toml", text)]);
        assert!(said.contains(cause), "{said}");
    }
    assert!(refusal(&["run", "ocean", "--steps=1", "--at=5 cull fish"]).contains("cull NAME PERCENT"));
    assert!(refusal(&["console", "cup"]).contains("console takes"));
}

#[test]
fn a_scenarios_preset_lies_under_its_settings() {
    let folder = Scratch::default();
    let scenario = folder.file("s.toml", "starve = 5\npreset = 'Dewdney'");
    assert_eq!(
        run(&["ocean", "--seed=1", "--steps=3"], &["--preset=energy", "--scenario", &scenario]),
        run(&["ocean", "--seed=1", "--steps=3"], &["--preset=dewdney", "--set=starve=5"])
    );
}

/// The rows of a table of two species with all its columns, once each has been found to balance.
fn balanced(table: &str) -> Vec<Vec<i64>> {
    let rows: Vec<Vec<i64>> = table
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    for (before, row) in rows.iter().zip(&rows[1..]) {
        assert_eq!(row[1], before[1] + row[3] - row[5] + row[7] - row[8], "{row:?}");
        assert_eq!(row[2], before[2] + row[4] - row[6] + row[9] - row[10], "{row:?}");
    }
    rows
}

#[test]
fn with_all_columns_every_row_balances_and_a_saves_history_is_the_same_table() {
    let folder = Scratch::default();
    let (save, table) = (folder.path("a.wildgrid"), ["--csv=-", "--all-columns", "--every=3"]);
    let plan =
        ["--at=0 add sharks 2", "--at=4 cull fish 50", "--at=4 add fish 7", "--steps=9", "--save", &save];
    let whole = stdout(&[&["run"], &POND[..], &plan, &table].concat());
    assert!(whole.contains("starved,fish_added,fish_removed,sharks_added,sharks_removed\n"));
    assert_eq!(balanced(&whole)[2][7], 7);
    let recalled = [&["run", "--load", &save, "--history"], &table[..]].concat();
    assert_eq!(stdout(&recalled), whole);
    assert_eq!(stdout(&[&recalled[..], &["--csv-style=semicolon"]].concat()), whole.replace(',', ";"));
}

#[test]
fn a_released_saves_history_balances_too() {
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/0.1.0/saves/meadow-commands.wildgrid");
    let rows = balanced(&stdout(&["run", "--load", save, "--history", "--all-columns", "--csv=-"]));
    assert!(rows[0][0] == 0 && rows.iter().any(|row| row[7..] != [0; 4]));
}

/// What a command that must succeed says on stderr.
fn notes(args: &[&str]) -> String {
    String::from_utf8(wildgrid(args).assert().success().get_output().stderr.clone()).unwrap()
}

#[test]
fn small_culls_add_up_in_every_habitat_and_go_on_doing_so_from_a_save() {
    let folder = Scratch::default();
    let immortal =
        ["foodweb", "--set=wolves.count=40", "--set=wolves.birth_chance=0", "--set=wolves.upkeep=0"];
    let idle = ["meadow", "--set=cats=40", "--set=ecology=off"];
    let (flag, save) = (|name| format!("--at=1 every 1 cull {name} 1"), folder.path("half.wildgrid"));
    for (world, name) in [(&immortal[..], "wolves"), (&idle, "cats")] {
        let whole = run(world, &["--seed=1", "--steps=100", &flag(name)]);
        assert_eq!(whole["counts"][name], 15);
        run(world, &["--seed=1", "--steps=51", &flag(name), "--save", &save]);
        assert_eq!(run(&["--load", &save], &["--steps=49"]), whole);
        assert_eq!(run(world, &["--steps=100", &flag(name), "--set=rounding=dropped"])["counts"][name], 40);
    }
    let script = "cull sharks 0,5%\n".repeat(200) + "step 0";
    assert_eq!(typed(&["ocean", "--set=sharks=40"], &script)["counts"]["sharks"], 15);
}

#[test]
fn a_plant_that_will_grow_again_is_not_extinct() {
    let steps =
        |more: &[&str]| run(&["foodweb", "--seed=1", "--steps=12", "--until-extinct"], more)["step"].clone();
    assert_eq!(steps(&["--at=10 cull grass 100"]), 12);
    assert_eq!(steps(&["--set=grass.cover=0%"]), 12);
    assert_eq!(steps(&["--set=grass.regrow=0", "--set=grass.sprout=1%", "--at=10 cull grass 100"]), 12);
    assert_eq!(steps(&["--set=grass.regrow=0", "--at=10 cull grass 100"]), 10);
}

#[test]
fn a_sweeps_outcome_counts_every_species_that_was_ever_there() {
    for (flags, outcome) in [
        (&["--set=wolves.count=0"][..], "coexist"),
        (&["--set=wolves.count=0", "--set=wolves.eats.sheep=1", "--at=5 add wolves 1"], "partial"),
        (&["--at=0 cull wolves 100"], "partial"),
        (&["--at=5 introduce owls hunter upkeep=99"], "partial"),
        (&["--at=20 cull grass 100"], "coexist"),
    ] {
        let folder = Scratch::default();
        let out = folder.path("runs.csv");
        stdout(
            &[&["sweep", "foodweb", "--repeats=1", "--steps=20", "--seed=1", "--out", &out], flags].concat(),
        );
        let table = std::fs::read_to_string(out).unwrap();
        assert!(table.contains(&format!(",20,{outcome},")), "{flags:?}: {table}");
    }
}

#[test]
fn a_sweep_refuses_to_vary_what_its_plan_replaces_and_tells_of_a_plan_that_it_never_reaches() {
    let folder = Scratch::default();
    let out = folder.path("runs.csv");
    let sweep = |vary, at| {
        [
            "sweep",
            "foodweb",
            "--repeats=1",
            "--steps=9",
            "--out",
            &out,
            "--dry-run",
            "--vary",
            vary,
            "--at",
            at,
        ]
    };
    for (vary, at) in
        [("grass.regrow=10,40", "0 tune grass.regrow 20"), ("wolves.upkeep=1,2", "0 withdraw wolves")]
    {
        assert!(refusal(&sweep(vary, at)).contains("cannot be varied, since the plan replaces it"));
    }
    assert_eq!(notes(&sweep("grass.regrow=10,40", "1 tune grass.regrow 20")), "");
    assert!(
        notes(&sweep("grass.regrow=10,40", "10 cull sheep 5"))
            .contains("before the planned \"10 cull sheep 5\"")
    );
    let scenario = folder.file("late.toml", "scene = 'ocean'\n[[events]]\nat = 3\ndo = 'cull fish 5'");
    assert!(notes(&["run", "--scenario", &scenario, "--steps=2"]).contains("before the planned"));
}

#[test]
fn a_vast_sweep_is_checked_by_a_sample_that_finds_the_ends_of_its_ranges() {
    let folder = Scratch::default();
    let out = folder.path("runs.csv");
    let sweep = |fish| {
        let sides = ["--vary=width=101..1100", "--vary=height=101..1100"];
        [
            &["sweep", "ocean", "--repeats=1", "--steps=1", "--out", &out, "--dry-run", "--vary", fish][..],
            &sides,
        ]
        .concat()
    };
    assert!(stdout(&sweep("fish=1..1000")).contains("1,000,000,000 runs"));
    assert!(refusal(&sweep("fish=9000..9900")).contains("With fish = 9900, width = 101 and height = 101"));
}

#[test]
fn a_plan_can_change_the_web_and_follows_a_new_name() {
    let plan = [
        "--at=9 cull deer 50",
        "--at=3 introduce deer grazer count=30 eats.grass=6",
        "--at=5 rename sheep \"old ewes\"",
        "--at=7 tune wolves.eats.sheep 30",
        "--at=8 cull sheep 100",
    ];
    let args = [&["run", "foodweb", "--seed=1", "--steps=9", "--csv=-"][..], &plan].concat();
    let table = stdout(&args);
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0][..5], ["step", "grass", "old ewes", "wolves", "deer"]);
    assert_eq!([rows[3][4], rows[4][4], rows[9][2]], ["0", "30", "0"]);
    assert_eq!(notes(&args), "");
    let early = refusal(&["run", "foodweb", "--steps=9", plan[1], "--at=2 cull deer 5"]);
    assert!(early.contains("deer"), "{early}");
}

#[test]
fn a_plan_has_a_limit() {
    let folder = Scratch::default();
    let events = "[[events]]\nat = 9\ndo = 'wander'\n".repeat(100_001);
    let said = refusal(&["run", "meadow", "--steps=1", "--scenario", &folder.file("long.toml", events)]);
    assert!(said.ends_with("A plan may have 100,000 commands, not 100,001."), "{said}");
}
