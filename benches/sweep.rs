//! A sweep's speed beside a plain scalar scan, and how it scales: `cargo bench --bench sweep`.
//!
//! The job is ten values of `starve`, 25 seeds each, for 500 steps on 80×90, written to a table.

mod baseline;
mod measure;

use baseline::ScalarOcean;
use measure::{mebibytes, median, peak_bytes, peak_bytes_of, seconds};
use std::hint::black_box;
use std::io::BufRead;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use wildgrid::internals::core::settings::Amount;
use wildgrid::internals::core::{Habitat, Seed};
use wildgrid::internals::lab::{
    Base, Cancel, Definition, Plan, Request, RunNumber, RunsFile, Shard, execute,
};
use wildgrid::internals::ocean::{OceanSettings, instruction_sets};
use wildgrid::internals::run::AnyRun;

const THREADS: usize = 2;
const ROUNDS: usize = 3;

/// The scan always starts from these shares.
fn plan([width, height]: [u32; 2], repeats: u64, steps: u64) -> Plan {
    let (fish, sharks) = (Amount::Percent(30.0), Amount::Percent(5.0));
    let settings =
        OceanSettings { width, height, fish, sharks, fish_breed: 3, shark_breed: 10, ..Default::default() };
    let base = Base::Ocean(settings);
    let variations = vec![base.variation("starve=1..10").expect("the range is sound")];
    Plan::new(Request { base, variations, repeats, steps, seed: Seed(1), fit: false })
        .expect("the sweep is sound")
}

/// Seconds for the whole sweep, with its analysis and its file.
fn time_sweep(plan: &Plan) -> f64 {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let sweep = || {
        let mut table =
            RunsFile::open(&folder.path().join("runs.csv"), plan, Definition::of(plan, Shard::WHOLE))?;
        execute(plan, Shard::WHOLE, 0, Some(THREADS), &Cancel::default(), |rows| table.append(rows))?;
        assert_eq!(table.rows(), plan.runs());
        table.finish()
    };
    seconds(|| sweep().expect("the table can be written"))
}

/// Each run's settings and the steps that it really takes, so that the scan is spared the same ones.
fn work_done(plan: &Plan) -> Vec<(OceanSettings, u64)> {
    let steps_of = |run| {
        let AnyRun::Ocean(mut run) = plan.open(RunNumber(run)) else {
            unreachable!("the sweep is of the ocean")
        };
        while run.step().0 < plan.request().steps && !run.world().is_settled() {
            run.advance();
        }
        (run.settings().clone(), run.step().0)
    };
    (0..plan.runs()).map(steps_of).collect()
}

fn time_scan(work: &[(OceanSettings, u64)]) -> f64 {
    seconds(|| {
        for (seed, (settings, steps)) in (1..).zip(work) {
            let times = [settings.fish_breed, settings.shark_breed, settings.starve].map(|time| time as u8);
            let mut ocean = ScalarOcean::new(settings.width as usize, settings.height as usize, times, seed);
            (0..*steps).for_each(|_| ocean.step());
            black_box(ocean.counts());
        }
    })
}

fn report_scaling(size: [u32; 2], repeats: u64, steps: u64) {
    let [few, many] = [repeats, 10 * repeats].map(|repeats| plan(size, repeats, steps));
    let (short, short_peak) =
        (median((0..ROUNDS).map(|_| time_sweep(&few)).collect()), mebibytes(peak_bytes()));
    let (long, long_peak) = (time_sweep(&many), mebibytes(peak_bytes()));
    println!("{}×{}, {steps} steps", size[0], size[1]);
    println!("{:>11} runs {short:>7.2} s   peak memory {short_peak}", few.runs());
    println!(
        "{:>11} runs {long:>7.2} s   peak memory {long_peak}   {:.1}× the time",
        many.runs(),
        long / short
    );
}

/// Six million tiny runs through the real program, which is killed twice on the way.
fn report_killing() {
    const RUNS: u64 = 6_000_000;
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let table = folder.path().join("runs.csv");
    let size = || table.metadata().map_or(0, |file| file.len());
    let sweep = "sweep ocean --set width=3 --set height=3 --vary starve=1..10 --repeats 600000 --steps 3 --seed 1 --out";
    println!("\n{RUNS} runs, killed at 20 MB and at 150 MB");
    for killed_at in [20e6 as u64, 150e6 as u64, u64::MAX] {
        let (before, began) = (size(), Instant::now());
        let mut program = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        program.args(sweep.split(' ')).arg(&table).stdout(Stdio::null()).stderr(Stdio::null());
        let (mut child, mut first_row, mut peak) = (program.spawn().expect("it starts"), None, None);
        while size() < killed_at && child.try_wait().expect("it is ours").is_none() {
            first_row = first_row.or((size() > before + 200).then(|| began.elapsed()));
            peak = peak_bytes_of(child.id()).or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().and(child.wait()).expect("it is ours");
        let (first_row, whole) = (first_row.unwrap_or_default(), began.elapsed());
        println!(
            "from {:>4} MB: new rows after {first_row:.0?} of {whole:.1?}, peak memory {}",
            before / 1_000_000,
            mebibytes(peak)
        );
    }
    let rows = std::io::BufReader::new(std::fs::File::open(&table).expect("it was written")).lines().skip(1);
    let numbers = rows.map(|row| row.ok()?.split(',').next()?.parse().ok());
    assert!(numbers.eq((0..RUNS).map(Some)), "a row was lost or doubled");
}

fn main() {
    // Memory goes first, while the process has held nothing else.
    report_scaling([80, 90], 25, 500);
    report_scaling([3, 3], 30_000, 3);

    report_killing();

    let job = plan([80, 90], 25, 500);
    let work = work_done(&job);
    let (sweeps, scans) = (0..ROUNDS).map(|_| (time_sweep(&job), time_scan(&work))).unzip();
    let (sweep, scan, (set, _)) = (median(sweeps), median(scans), instruction_sets()[0]);
    let target = if set == "AVX-512" { 8.0 } else { 5.0 };
    println!("\nThe job takes {} steps in all.", work.iter().map(|(_, steps)| steps).sum::<u64>());
    println!("scan, one thread       {scan:>7.2} s");
    println!("sweep, {THREADS} threads       {sweep:>7.2} s   on a machine with {set}");
    println!(
        "ratio {:.1}×, target {target}× {}",
        scan / sweep,
        if scan / sweep >= target { "met" } else { "MISSED" }
    );
}
