//! Animal turns a second, beside a plain version of the same rules.
//!
//! The two sides of each ratio take turns, and the median of the rounds is given. One thread is timed by
//! the processor time that it used where the system tells, so that other programs matter less.

mod plain;

use engine::settings::{Settings, Value};
use engine::{Seed, World};
use plain::Plain;
use std::time::Instant;
use wildgrid_foodweb::{FoodWeb, WebSettings};

const ROUNDS: usize = 9;
const LARGE_SIDE: u32 = 3300;
const LARGE_STEPS: u32 = 8;

/// Seconds of this thread's own work, or else of the clock.
fn processor_seconds(work: impl FnOnce()) -> f64 {
    let used = || {
        // The figure is brought up to date only when the scheduler runs.
        std::thread::yield_now();
        std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    let (before, start) = (used(), Instant::now());
    work();
    used().zip(before).map_or(start.elapsed().as_secs_f64(), |(after, before)| (after - before) / 1e9)
}

/// Takes some steps, and gives the turns that they held.
fn turns(world: &mut FoodWeb, steps: u32) -> f64 {
    let each = (0..steps).map(|_| (world.animal_count(), world.step()).0);
    each.map(f64::from).sum()
}

fn rate(work: impl FnOnce() -> f64) -> f64 {
    let mut turns = 0.0;
    let seconds = processor_seconds(|| turns = work());
    turns / seconds
}

fn clock_rate(work: impl FnOnce() -> f64) -> f64 {
    let start = Instant::now();
    work() / start.elapsed().as_secs_f64()
}

/// Prints the medians of two rates and of their ratio.
fn compare(what: &str, round: impl FnMut() -> [f64; 2]) {
    let rounds: Vec<_> =
        std::iter::repeat_with(round).take(ROUNDS).map(|[a, b]| [a / 1e6, b / 1e6, a / b]).collect();
    let [a, b, ratio] = [0, 1, 2].map(|which| {
        let mut all: Vec<f64> = rounds.iter().map(|round| round[which]).collect();
        all.sort_by(f64::total_cmp);
        all[ROUNDS / 2]
    });
    println!("{what}: {a:.1} and {b:.1} million turns a second, {ratio:.2}×");
}

/// Times `wolves` on one thread, at the preset's density, and gives the world as it ends.
fn against_plain(side: u32, steps: u32) -> FoodWeb {
    let counts = [100, 50].map(|count| (u64::from(side * side) * count / (51 * 51)) as u32);
    let mut settings = WebSettings::default();
    for (key, value) in
        [("width", side), ("height", side), ("sheep.count", counts[0]), ("wolves.count", counts[1])]
    {
        settings.set(key, Value::Whole(value)).expect("it is in range");
    }
    let (mut world, mut plain) =
        (FoodWeb::new(&settings, Seed(1)).expect("it is sound"), Plain::new(side, counts));
    compare(&format!("{side}×{side}, ours and plain"), || {
        let plain_turns =
            || (0..steps).map(|_| f64::from((plain.counts(), plain.step()).0.iter().sum::<u32>())).sum();
        [rate(|| turns(&mut world, steps)), rate(plain_turns)]
    });
    let all_live = settings.cast().all(|(id, _)| world.count(id) > 0) && !plain.counts().contains(&0);
    assert!(all_live, "a web that has lost a species is no yardstick");
    world
}

fn main() {
    let pool =
        |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start");
    let (one, other, two) = (pool(1), pool(1), pool(2));
    one.install(|| against_plain(51, 10_000));
    let mut large = one.install(|| against_plain(LARGE_SIDE, LARGE_STEPS));
    let per_animal = large.animal_bytes() as f64 / f64::from(large.animal_count());
    let per_cell = large.cell_bytes() as f64 / f64::from(LARGE_SIDE * LARGE_SIDE);
    println!("{} animals: {per_animal:.1} bytes an animal and {per_cell:.1} a cell", large.animal_count());

    let mut sighted = large.clone();
    for key in ["sheep.sight", "wolves.sight"] {
        sighted.apply(&FoodWeb::tune(key, Value::Real(3.0))).expect("sight can change");
    }
    compare("Blind, and with a sight of 3", || {
        one.install(|| [&mut large, &mut sighted].map(|world| rate(|| turns(world, LARGE_STEPS))))
    });

    let mut twin = large.clone();
    compare("Two threads, and two separate runs, by the clock", || {
        let shared = two.install(|| clock_rate(|| turns(&mut large, 2 * LARGE_STEPS)));
        std::thread::scope(|scope| {
            let second = scope.spawn(|| other.install(|| clock_rate(|| turns(&mut twin, LARGE_STEPS))));
            let first = one.install(|| clock_rate(|| turns(&mut large, LARGE_STEPS)));
            [shared, first + second.join().expect("the second run ends")]
        })
    });
}
