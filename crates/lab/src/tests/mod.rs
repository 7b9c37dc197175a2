//! Plans, rows and tables, on tiny worlds.

mod findings;
mod results;
mod values;

use super::*;
use engine::recipe::Recipe;
use engine::{AnySettings, Refusal, Seed};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tables::write::CsvStyle;

/// A world's defaults.
type Scene = fn() -> AnySettings;
const MEADOW: Scene = AnySettings::defaults::<meadow::Meadow>;
const OCEAN: Scene = AnySettings::defaults::<ocean::Ocean>;
const WEB: Scene = AnySettings::defaults::<foodweb::FoodWeb>;

fn base(scene: Scene, settings: &[&str]) -> AnySettings {
    let assignments = settings.iter().map(ToString::to_string).collect();
    Recipe { assignments, ..Recipe::default() }.before_varying(scene(), &mut Default::default()).unwrap()
}

fn request(base: AnySettings, vary: &[&str], repeats: u64, steps: u64) -> Result<Request, Refusal> {
    let variations = vary.iter().map(|text| Variation::parse(&*base, text)).collect::<Result<_, _>>()?;
    Ok(Request { variations, ..Request::new(base, repeats, steps, Seed(7)) })
}

fn plan_of(base: AnySettings, vary: &[&str], repeats: u64, steps: u64) -> Result<Plan, Refusal> {
    Plan::new(request(base, vary, repeats, steps)?)
}

fn pond(vary: &[&str], repeats: u64, steps: u64) -> Plan {
    plan_of(base(OCEAN, &["width=6", "height=5", "fish=10", "sharks=3"]), vary, repeats, steps).unwrap()
}

/// Does a whole sweep by a clock that makes some batches quick and some slow.
fn sweep(plan: &Plan, threads: usize, cancelled: &AtomicBool, mut keep: impl FnMut(&[Row]) + Send) {
    let ticks = std::sync::atomic::AtomicU64::new(0);
    let clock = || Duration::from_millis(ticks.fetch_add(1, Ordering::Relaxed) / 50 * 5);
    let deliver = |rows: Vec<Row>| -> Result<(), ()> {
        keep(&rows);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| execute(plan, 0..plan.runs(), &RunNumber, &clock, cancelled, deliver)).unwrap();
}

fn rows(plan: &Plan, threads: usize) -> Vec<Row> {
    let mut all = Vec::new();
    sweep(plan, threads, &AtomicBool::new(false), |rows| all.extend_from_slice(rows));
    all
}

#[test]
fn only_the_combinations_need_fit_together() {
    let crowded = || base(OCEAN, &["width=3", "height=3", "fish=50", "sharks=1"]);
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
    assert_eq!(alone.iter().map(|row| row.outcome).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn a_cancelled_sweep_stops_with_no_row_left_out() {
    let (plan, cancel, mut next) = (pond(&[], 1_000_000_000, 20), AtomicBool::new(false), 0);
    let count = |rows: &[Row]| {
        for row in rows {
            assert_eq!(row.run.0, next);
            next += 1;
        }
        if next > 3000 {
            cancel.store(true, Ordering::Relaxed);
        }
    };
    sweep(&plan, 4, &cancel, count);
    assert!((3000..4000).contains(&next), "{next}");
}

#[test]
fn a_definition_gives_its_plan_back() {
    let maze = Recipe {
        preset: Some("maze".to_owned()),
        assignments: vec!["cat_sight=0.1".to_owned()],
        ..Recipe::default()
    };
    let maze = maze.over(MEADOW(), &mut Default::default()).unwrap();
    assert!(plan_of(maze.clone(), &["size=7..9"], 1, 1).unwrap_err().sentence.contains("set by the map"));
    let plan = plan_of(maze, &["cat_speed=0.1..0.7:0.3", "cats=2,1"], 3, 5).unwrap();
    let idle = plan_of(plan.request().settings.clone(), &["cat_meals=1,2"], 1, 1).unwrap().warning();
    assert_eq!(idle.as_deref(), Some("With these settings, cat_meals has no effect."));
    assert_eq!(
        Definition::of(Layout::of(&plan, Contents::Runs)).request(MEADOW()).as_ref(),
        Ok(plan.request())
    );
    assert_eq!(plan.world_flags().unwrap(), ["--preset maze", "--set cat_sight=0.1"]);
}

#[test]
fn a_summary_gives_shares_intervals_and_deviations() {
    let (plan, mut summary) = (pond(&["fish=3"], 2, 1), Summary::default());
    for line in ["0,0,3,1,coexist,4,1,10,0.002,50,9", "0,0,3,1,prey_only,8,0,10,0.002,,"] {
        summary.add(&plan, &Layout::of(&plan, Contents::Runs).read_row(RunNumber(0), line.into()).unwrap());
    }
    let (header, line) =
        (plan.summary_header(CsvStyle::Comma), plan.summary_line(Combination(0), &summary, CsvStyle::Comma));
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
