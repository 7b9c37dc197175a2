//! Plans, rows and tables, on tiny worlds.

use super::*;
use crate::files::recipe::Recipe;
use crate::sim::core::{Refusal, Scene, Seed};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn base(scene: Scene, settings: &[&str]) -> Base {
    let assignments = settings.iter().map(ToString::to_string).collect();
    Base::of_recipe(scene, &Recipe { assignments, ..Recipe::default() }).unwrap()
}

fn plan_of(base: Base, vary: &[&str], repeats: u64, steps: u64) -> Result<Plan, Refusal> {
    let variations = vary.iter().map(|text| base.variation(text)).collect::<Result<_, _>>()?;
    Plan::new(Request { base, variations, repeats, steps, seed: Seed(7), fit: false })
}

fn pond(vary: &[&str], repeats: u64, steps: u64) -> Plan {
    plan_of(base(Scene::Ocean, &["width=6", "height=5", "fish=10", "sharks=3"]), vary, repeats, steps)
        .unwrap()
}

fn rows(plan: &Plan, threads: usize) -> Vec<Row> {
    let mut all = Vec::new();
    let keep = |rows: &[Row]| {
        all.extend_from_slice(rows);
        Ok(())
    };
    execute(plan, Shard::WHOLE, 0, Some(threads), &Cancel::default(), keep).unwrap();
    all
}

/// Starts or resumes the table, with rows that are known already.
fn complete(path: &Path, plan: &Plan, rows: &[Row]) -> Result<(), crate::files::FileError> {
    let mut table = RunsFile::open(path, plan, Definition::of(plan, Shard::WHOLE))?;
    table.append(&rows[table.rows() as usize..])?;
    table.finish()
}

#[test]
fn values_are_read_as_people_write_them_and_printed_as_typed() {
    for (scene, text, values) in [
        (Scene::Meadow, "cat_speed=0.2..0.3:0.025", "0.2 0.225 0.25 0.275 0.3"),
        (Scene::Meadow, "cat_speed= 0,1 .. 0,3 : 0,1", "0.1 0.2 0.3"),
        (Scene::Meadow, "cat_speed=0,5; 1,5", "0.5 1.5"),
        (Scene::Meadow, "ecology=on,off", "true false"),
        (Scene::Meadow, "cell_size=5..10:5", "5 10"),
        (Scene::Ocean, "starve=5, 2,3", "5 2 3"),
        (Scene::Ocean, "starve=1..10:4", "1 5 9"),
        (Scene::Ocean, "starve=4..4", "4"),
        (Scene::Ocean, "fish=10%..30%:10%", "10% 20% 30%"),
        (Scene::Ocean, "fish=1..2%:0.5", "1% 1.5% 2%"),
        (Scene::Ocean, "order=Mixed,fish-first", "mixed fish-first"),
    ] {
        let variation = base(scene, &[]).variation(text).unwrap();
        assert_eq!(variation.values().map(|value| value.to_string()).collect::<Vec<_>>().join(" "), values);
        let again = base(scene, &[]).variation(&variation.to_string()).unwrap();
        assert!(again.values().eq(variation.values()), "{variation}");
    }
}

#[test]
fn a_bad_variation_is_refused_with_its_cause() {
    for (text, cause) in [
        ("starve", "given as KEY=VALUES"),
        ("starv=1..3", "did you mean starve?"),
        ("starve=", "not empty"),
        ("starve=1,,2", "not empty"),
        ("starve=0..5", "from 1 to 2000, not 0"),
        ("starve=9..2", "must go upwards"),
        ("starve=1...5", "is written as 1..10"),
        ("starve=1..5:0", "above 0 as its step, not 0"),
        ("starve=1..5:-1", "above 0 as its step, not -1"),
        ("starve=1..5:0.5", "a whole number above 0"),
        ("starve=2,3,2", "the value 2 twice"),
        ("cats=1,000", "ambiguous"),
        ("cat_speed=0.2..0.3", "needs a step, as in 0.2..0.3:0.025"),
        ("cat_speed=0..1:nan", "as its step"),
        ("cat_speed=0..inf:1", "a number from 0 to 4"),
        ("cat_speed=0..1:1e-300", "at most 9 decimals"),
        ("cell_size=5..10", "5 or 10, not 6"),
        ("ecology=false..true", "has no range"),
        ("map=a.txt,b.txt", "cannot be varied"),
    ] {
        let sentence = base(Scene::Meadow, &[]).variation(text).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{text}: {sentence}");
    }
}

#[test]
fn only_the_combinations_need_fit_together() {
    let crowded = || base(Scene::Ocean, &["width=3", "height=3", "fish=50", "sharks=1"]);
    assert!(plan_of(crowded(), &["fish=1..8"], 1, 1).is_ok());
    let refusal = plan_of(crowded(), &["fish=1..8", "sharks=0..2"], 1, 1).unwrap_err();
    assert!(refusal.sentence.starts_with("With fish = 8 and sharks = 2: 8 fish and 2 sharks need 10 cells"));
}

#[test]
fn every_run_has_a_seed_of_its_own_that_a_spreadsheet_keeps() {
    let plan = pond(&["starve=1..10"], 100_000_000, 1);
    let runs = (0..5000).chain(plan.runs() - 5000..plan.runs());
    let seeds: BTreeSet<u64> = runs.map(|run| plan.seed_of(RunNumber(run)).0).collect();
    assert_eq!((seeds.len(), seeds.last() < Some(&Seed::DRAWN_BELOW)), (10_000, true));
}

#[test]
fn rows_come_in_order_on_any_number_of_threads() {
    let plan = pond(&["starve=1..6", "shark_breed=1,9"], 200, 20);
    let alone = rows(&plan, 1);
    assert!(alone.iter().map(|row| row.run.0).eq(0..2400));
    assert_eq!(rows(&plan, 7), alone);
    assert_eq!(alone.iter().map(Row::outcome).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_cancelled_sweep_stops_with_no_row_left_out() {
    let (plan, cancel, mut next) = (pond(&[], 1_000_000_000, 20), Cancel::default(), 0);
    let count = |rows: &[Row]| {
        for row in rows {
            assert_eq!(row.run.0, next);
            next += 1;
        }
        if next > 3000 {
            cancel.set();
        }
        Ok(())
    };
    execute(&plan, Shard::WHOLE, 0, Some(4), &cancel, count).unwrap();
    assert!((3000..4000).contains(&next), "{next}");
}

#[test]
fn a_table_cut_at_any_byte_is_resumed_to_the_same_bytes() {
    let (plan, folder) = (pond(&["starve=9..10"], 2, 9), tempfile::tempdir().unwrap());
    let (rows, path) = (rows(&plan, 1), folder.path().join("runs.csv"));
    complete(&path, &plan, &rows).unwrap();
    let whole = fs::read(&path).unwrap();
    for cut in 0..=whole.len() {
        let zeros = vec![0; if cut % 2 == 0 && cut < whole.len() { 5000 } else { 0 }];
        fs::write(&path, [&whole[..cut], &zeros].concat()).unwrap();
        complete(&path, &plan, &rows).unwrap();
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {cut}");
    }
}

#[test]
fn a_table_that_was_edited_or_is_in_use_is_left_alone() {
    let (plan, folder) = (pond(&["starve=9..10"], 2, 9), tempfile::tempdir().unwrap());
    let (rows, path) = (rows(&plan, 1), folder.path().join("runs.csv"));
    complete(&path, &plan, &rows).unwrap();
    let whole = fs::read_to_string(&path).unwrap();
    let without_a_row = whole.replace(whole.split_inclusive('\n').nth(2).unwrap(), "");
    for (edited, cause) in [
        (without_a_row, "changed at line 3"),
        (whole.replace('\n', "\r\n"), "changed at line 1"),
        (format!("{whole}my notes"), "changed at line 6"),
        (whole.replace(",10,9,", ",11,9,"), "has been changed since"),
    ] {
        fs::write(&path, &edited).unwrap();
        let sentence = complete(&path, &plan, &rows).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{sentence}");
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
    let _first = RunsFile::open(&path, &plan, Definition::of(&plan, Shard::WHOLE)).unwrap();
    assert!(complete(&path, &plan, &rows).unwrap_err().sentence.contains("being written by another sweep"));
}

#[test]
fn a_definition_gives_its_plan_back() {
    let maze = Recipe {
        preset: Some("maze".to_owned()),
        assignments: vec!["cat_sight=0.1".to_owned()],
        ..Recipe::default()
    };
    let maze = Base::of_recipe(Scene::Meadow, &maze).unwrap();
    assert!(plan_of(maze.clone(), &["size=7..9"], 1, 1).unwrap_err().sentence.contains("set by the map"));
    let plan = plan_of(maze, &["cat_speed=0.1..0.7:0.3", "cats=2,1"], 3, 5).unwrap();
    let idle = plan_of(plan.request().base.clone(), &["cat_meals=1,2"], 1, 1).unwrap().warning();
    assert_eq!(idle.as_deref(), Some("With these settings, cat_meals has no effect."));
    assert_eq!(Definition::of(&plan, Shard::WHOLE).plan().unwrap().request(), plan.request());
    assert_eq!(plan.world_flags().unwrap(), ["--preset maze", "--set cat_sight=0.1"]);
}

#[test]
fn a_summary_gives_shares_intervals_and_deviations() {
    let row = |counts, cycle| Row { run: RunNumber(0), counts, means: [10.0, 0.002], cycle, fit: None };
    let mut summary = Summary::default();
    [row([4, 1], Some([50.0, 9.0])), row([8, 0], None)].iter().for_each(|row| summary.add(row));
    let plan = pond(&["fish=3"], 2, 1);
    let (header, line) = (plan.summary_header(), plan.summary_line(Combination(0), &summary));
    let cells: Vec<(&str, &str)> = header.trim_end().split(',').zip(line.trim_end().split(',')).collect();
    for cell in [
        ("start_fish", "3"),
        ("runs", "2"),
        ("coexist", "0.5"),
        ("coexist_low", "0.09453"),
        ("coexist_high", "0.9055"),
        ("extinct", "0"),
        ("extinct_high", "0.6576"),
        ("fish_mean", "6"),
        ("fish_sd", "2.8284"),
        ("mean_sharks_mean", "0.002"),
        ("cycling_runs", "1"),
        ("period_mean", "50"),
        ("lag_sd", ""),
    ] {
        assert!(cells.contains(&cell), "{cell:?} in {cells:?}");
    }
}
