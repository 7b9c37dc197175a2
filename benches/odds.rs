//! How fast `odds` plays cups on one core and on all, and that its memory stays flat.
//!
//! `cargo bench --bench odds`

use std::time::Instant;
use wildgrid::internals::core::{Seed, World};
use wildgrid::internals::cup::odds::Odds;
use wildgrid::internals::cup::{Cup, CupSettings};

const CUPS: u64 = 40_000;
const ROUNDS: usize = 3;

/// The best rate of a few rounds, in cups a second, and the odds.
fn measure(cup: &Cup, threads: usize, cups: u64) -> (f64, Odds) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let round = |_| {
        let start = Instant::now();
        let odds = pool.install(|| Odds::from_the_start(cup, 0..cups));
        (cups as f64 / start.elapsed().as_secs_f64(), odds)
    };
    (0..ROUNDS).map(round).max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a round")
}

/// The most memory that the process has held, in KiB, where the system tells.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?.parse().ok()
}

fn main() {
    let cup = Cup::new(&CupSettings::default(), Seed(1)).expect("the defaults are sound");
    let cores = std::thread::available_parallelism().map_or(1, usize::from);

    let (alone, expected) = measure(&cup, 1, CUPS);
    println!("four teams, 1 thread: {alone:.0} cups a second");
    let (together, odds) = measure(&cup, cores, CUPS);
    println!("four teams, {cores} threads: {together:.0} cups a second, {:.2} times one", together / alone);
    assert_eq!(odds, expected, "the thread count changed the result");

    let peak_after = |cups: u64| {
        std::hint::black_box(Odds::from_the_start(&cup, 0..cups));
        peak_memory()
    };
    match (peak_after(CUPS / 10), peak_after(CUPS * 10)) {
        (Some(few), Some(many)) => println!(
            "peak memory: {few} KiB, and {many} KiB after 100 times the cups, {:.2} times as much",
            many as f64 / few as f64
        ),
        _ => println!("peak memory: not reported on this system"),
    }
}
