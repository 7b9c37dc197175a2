//! A sweep's speed beside a plain scalar scan, and how it scales: `cargo bench --bench sweep`.
//!
//! The job is ten values of `starve`, 25 seeds each, for 500 steps on 80×90, written to a table.

mod measure;

use baseline::ScalarOcean;
use engine::settings::Amount;
use engine::{AnySettings, Seed, World};
use lab::{Plan, Request, RunNumber, Variation};
use measure::{mebibytes, median, peak_bytes_of, seconds};
use ocean::{Ocean, OceanSettings, instruction_sets};
use std::hint::black_box;
use std::io::BufRead;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const THREADS: usize = 2;
const ROUNDS: usize = 3;

/// The scan always starts from these shares.
fn plan([width, height]: [u32; 2], repeats: u64, steps: u64) -> Plan {
    let (fish, sharks) = (Amount::Percent(30.0), Amount::Percent(5.0));
    let settings =
        OceanSettings { width, height, fish, sharks, fish_breed: 3, shark_breed: 10, ..Default::default() };
    let settings = AnySettings::new::<Ocean>(settings);
    let variations = vec![Variation::parse(&*settings, "starve=1..10").expect("the range is sound")];
    Plan::new(Request { variations, ..Request::new(settings, repeats, steps, Seed(1)) })
        .expect("the sweep is sound")
}

/// Seconds for the whole sweep through the real program, with its analysis and its file, and its peak memory.
fn run_sweep(plan: &Plan) -> (f64, Option<f64>) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let line =
        format!("{} --threads {THREADS} --out", plan.command(&plan.world_flags().expect("it needs no file")));
    let (mut program, mut peak) = (Command::new(env!("CARGO_BIN_EXE_wildgrid")), None);
    program.args(line.split(' ').skip(1)).arg(folder.path().join("runs.csv")).stdout(Stdio::null());
    let time = seconds(|| {
        let mut child = program.stderr(Stdio::null()).spawn().expect("it starts");
        while child.try_wait().expect("it is ours").is_none() {
            peak = peak_bytes_of(child.id()).or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().expect("it is ours").success());
    });
    (time, peak)
}

/// Each run's settings and the steps that it really takes, so that the scan is spared the same ones.
fn work_done(plan: &Plan) -> Vec<(OceanSettings, u64)> {
    let steps_of = |run| {
        let settings = plan.settings_of(plan.combination_of(run)).of::<Ocean>().clone();
        let (mut ocean, mut steps) = (Ocean::new(&settings, plan.seed_of(run)).expect("it was checked"), 0);
        while steps < plan.request().steps && !ocean.is_settled() {
            ocean.step();
            steps += 1;
        }
        (settings, steps)
    };
    (0..plan.runs()).map(RunNumber).map(steps_of).collect()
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
    let (times, peaks): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| run_sweep(&few)).unzip();
    let (short, (long, long_peak)) = (median(times), run_sweep(&many));
    let [short_peak, long_peak] = [peaks[0], long_peak].map(mebibytes);
    println!("{}×{}, {steps} steps", size[0], size[1]);
    println!("{:>11} runs {short:>7.2} s   peak memory {short_peak}", few.runs());
    println!(
        "{:>11} runs {long:>7.2} s   peak memory {long_peak}   {:.1}× the time",
        many.runs(),
        long / short
    );
}

/// The same meadow sweep with the built-in names and with 100,000 from a file.
fn report_names() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let names: String = (0..100_000).map(|number| format!("Cat {number}\n")).collect();
    std::fs::write(folder.path().join("names.txt"), names).expect("there is room");
    let [plain, named] = ["cat_names=", "cat_names=names.txt"].map(|setting| {
        let line =
            format!("sweep meadow --set {setting} --repeats 2000 --steps 1000 --seed 1 --out {setting}.csv");
        let mut program = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        program.args(line.split(' ')).current_dir(folder.path()).stdout(Stdio::null());
        seconds(|| assert!(program.status().expect("it starts").success()))
    });
    println!(
        "\n2,000 meadows {plain:.2} s, with 100,000 names {named:.2} s   {:.2}× the time",
        named / plain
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
    report_scaling([80, 90], 25, 500);
    report_scaling([3, 3], 30_000, 3);

    report_names();
    report_killing();

    let job = plan([80, 90], 25, 500);
    let work = work_done(&job);
    let (sweeps, scans) = (0..ROUNDS).map(|_| (run_sweep(&job).0, time_scan(&work))).unzip();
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
