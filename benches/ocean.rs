//! The ocean's speed beside a plain scalar scan, and its memory: `cargo bench --bench ocean`.
//!
//! All cases take turns in short bursts, so that a busy moment on the machine falls on each alike.
//! The targets are judged on medians. Each case's fastest tenth shows what it does undisturbed.

mod measure;

use baseline::ScalarOcean;
use engine::settings::Amount;
use engine::{Seed, World};
use measure::{MIB, mebibytes, median, peak_bytes};
use ocean::{Ocean, OceanSettings, Order, SharkRule, instruction_sets};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Fish breed, sharks breed and sharks starve.
const TIMES: [u8; 3] = [3, 10, 3];
const ROUNDS: usize = 100;
const BURST: Duration = Duration::from_millis(8);
/// Enough for the first boom and crash to pass, so that the populations are the usual ones.
const SETTLING_STEPS: usize = 200;

/// Something to time: each call of `work` updates `cells` cells.
struct Case {
    name: String,
    cells: f64,
    pool: rayon::ThreadPool,
    work: Box<dyn FnMut() + Send>,
    rates: Vec<f64>,
}

impl Case {
    fn burst(&mut self) {
        let work = &mut self.work;
        let calls_a_second = self.pool.install(|| {
            // The first call wakes the threads and takes the cache back from the case before.
            work();
            let (start, mut calls) = (Instant::now(), 0.0);
            while start.elapsed() < BURST {
                work();
                calls += 1.0;
            }
            calls / start.elapsed().as_secs_f64()
        });
        self.rates.push(calls_a_second * self.cells);
    }

    /// Cells a second, in the median burst.
    fn rate(&self) -> f64 {
        median(self.rates.clone())
    }

    /// Cells a second, in the slowest burst of the fastest tenth.
    fn best(&self) -> f64 {
        let mut rates = self.rates.clone();
        rates.sort_by(f64::total_cmp);
        rates[rates.len() * 9 / 10]
    }
}

/// The cases that take turns, and the table that compares them.
#[derive(Default)]
struct Bench {
    cases: Vec<Case>,
    /// For each line of the table: a case, the one it is compared with, and the ratio aimed at.
    lines: Vec<(usize, usize, Option<f64>)>,
}

impl Bench {
    fn add(
        &mut self,
        name: String,
        cells: u32,
        threads: usize,
        work: impl FnMut() + Send + 'static,
    ) -> usize {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can be started");
        self.cases.push(Case { name, cells: cells.into(), pool, work: Box::new(work), rates: Vec::new() });
        self.cases.len() - 1
    }

    fn scan(&mut self, width: u32, height: u32) -> usize {
        let mut ocean = ScalarOcean::new(width as usize, height as usize, TIMES, 1);
        (0..SETTLING_STEPS).for_each(|_| ocean.step());
        self.add(format!("scan {width}×{height}"), width * height, 1, move || {
            ocean.step();
            assert!(ocean.counts().iter().all(|&count| count > 0), "a dead ocean is no yardstick");
        })
    }

    fn kernel(&mut self, settings: &OceanSettings, set: usize, threads: usize, note: &str) -> usize {
        let (width, height, (set, level)) = (settings.width, settings.height, instruction_sets()[set]);
        let mut ocean = ocean(settings);
        (0..SETTLING_STEPS).for_each(|_| ocean.step());
        self.add(format!("{set} {width}×{height}{note}"), width * height, threads, move || {
            ocean.step_with(level);
            black_box(ocean.count());
        })
    }

    /// With the instruction set that the ocean picks for itself.
    fn own_choice(&mut self, width: u32, height: u32) -> usize {
        let mut ocean = ocean(&settings(width, height));
        (0..SETTLING_STEPS).for_each(|_| ocean.step());
        self.add(format!("own choice {width}×{height}"), width * height, 1, move || {
            ocean.step();
            black_box(ocean.count());
        })
    }

    /// Reads and writes as many 16-bit cells as the largest case, and does next to nothing with them.
    fn memory(&mut self, cells: u32) -> usize {
        let mut memory = vec![1_u16; cells as usize];
        self.add("memory alone, 32 MiB".to_owned(), cells, 1, move || {
            baseline::touch_each(black_box(&mut memory))
        })
    }

    fn print(&self) {
        println!("{:<30}{:>9}{:>8}{:>8}{:>8}  {:<20}target", "", "Mcells/s", "ratio", "best", "ratio", "to");
        for &(case, other, target) in &self.lines {
            let (case, other) = (&self.cases[case], &self.cases[other]);
            let ratio = case.rate() / other.rate();
            let verdict = |target| format!("{target}× {}", if ratio >= target { "met" } else { "MISSED" });
            println!(
                "{:<30}{:>9.0}{ratio:>7.2}×{:>8.0}{:>7.2}×  {:<20}{}",
                case.name,
                case.rate() / 1e6,
                case.best() / 1e6,
                case.best() / other.best(),
                other.name,
                target.map(verdict).unwrap_or_default(),
            );
        }
    }
}

fn ocean(settings: &OceanSettings) -> Ocean {
    Ocean::new(settings, Seed(1)).expect("the settings are sound")
}

fn settings(width: u32, height: u32) -> OceanSettings {
    let [fish_breed, shark_breed, starve] = TIMES.map(u32::from);
    let (fish, sharks) = (Amount::Percent(30.0), Amount::Percent(5.0));
    OceanSettings { width, height, fish, sharks, fish_breed, shark_breed, starve, ..OceanSettings::default() }
}

/// Goes first, while the process has held nothing else.
fn report_memory() {
    let start = Instant::now();
    let mut planet = ocean(&settings(4096, 4096));
    let created = start.elapsed();
    (0..10).for_each(|_| planet.step());
    black_box(planet.digest());
    let cells = 4096.0 * 4096.0;
    println!(
        "4096×4096: made in {created:.0?}, holds {:.2} bytes a cell",
        planet.bytes_held() as f64 / cells
    );
    println!(
        "peak of the whole process: {}, of {} allowed\n",
        mebibytes(peak_bytes()),
        mebibytes(Some(3.0 * cells + 32.0 * MIB))
    );
}

/// Two threads on one ocean, beside two oceans that share nothing: the most that a second core can give.
fn report_sharing(side: u32) {
    let mut bench = Bench::default();
    for threads in [2, 1, 1] {
        bench.kernel(&settings(side, side), 0, threads, "");
    }
    let [shared, one, other] = &mut bench.cases[..] else { unreachable!("there are three") };
    let rounds = (0..ROUNDS).map(|round| {
        shared.burst();
        std::thread::scope(|scope| {
            scope.spawn(|| other.burst());
            one.burst();
        });
        shared.rates[round] / (one.rates[round] + other.rates[round])
    });
    let share = median(rounds.collect());
    println!(
        "{side}×{side}: two threads make {:.0} Mcells/s, and two separate oceans {:.0}; {:.0}%, of 90% aimed at",
        shared.rate() / 1e6,
        (one.rate() + other.rate()) / 1e6,
        100.0 * share
    );
}

fn main() {
    report_memory();
    [1152, 4096].into_iter().for_each(report_sharing);
    println!();
    let mut bench = Bench::default();
    let square = settings(1024, 1024);
    let scan = bench.scan(1024, 1024);
    bench.lines.push((scan, scan, None));
    let best = bench.cases.len();
    for (set, (name, _)) in instruction_sets().into_iter().enumerate() {
        let target = [("AVX-512", 20.0), ("AVX2", 10.0)].into_iter().find(|(known, _)| *known == name);
        let case = bench.kernel(&square, set, 1, "");
        bench.lines.push((case, scan, target.map(|(_, ratio)| ratio)));
    }
    let near = [960, 1000, 1021, 1022, 1023, 1025, 1026, 1061]
        .map(|width| (settings(width, 1024), 1, "", Some(0.8)));
    let others = [
        (square.clone(), 2, ", two threads", None),
        (settings(4096, 4096), 1, "", Some(0.7)),
        (settings(4096, 4096), 2, ", two threads", None),
        (OceanSettings { shark_rule: SharkRule::Energy, ..square.clone() }, 1, ", energy", None),
        (OceanSettings { order: Order::FishFirst, ..square.clone() }, 1, ", fish-first", None),
    ];
    for (settings, threads, note, target) in near.into_iter().chain(others) {
        let case = bench.kernel(&settings, 0, threads, note);
        bench.lines.push((case, best, target));
    }
    let memory = bench.memory(4096 * 4096);
    let (small, small_scan) = (bench.own_choice(80, 90), bench.scan(80, 90));
    let small_and_widest = bench.kernel(&settings(80, 90), 0, 1, "");
    bench.lines.extend([
        (memory, best, None),
        (small_scan, scan, None),
        (small, small_scan, Some(6.0)),
        (small_and_widest, small_scan, None),
    ]);

    for _ in 0..ROUNDS {
        bench.cases.iter_mut().for_each(Case::burst);
    }
    bench.print();
}
