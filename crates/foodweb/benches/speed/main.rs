//! Animal turns a second, beside a plain version of the same rules.
//!
//! The two sides of each ratio take turns, and the median of the rounds is given. One thread is timed by
//! the processor time that it used where the system tells, so that other programs matter less.

mod plain;
mod rules;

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

/// The sheep and the wolves of the preset's density.
fn counts(side: u32) -> [u32; 2] {
    [100, 50].map(|count| (u64::from(side * side) * count / (51 * 51)) as u32)
}

fn wolves(side: u32) -> FoodWeb {
    let (mut settings, [sheep, wolves]) = (WebSettings::default(), counts(side));
    for (key, value) in [("width", side), ("height", side), ("sheep.count", sheep), ("wolves.count", wolves)]
    {
        settings.set(key, Value::Whole(value)).expect("it is in range");
    }
    FoodWeb::new(&settings, Seed(1)).expect("it is sound")
}

/// A web that has lost an animal is no yardstick.
fn all_live(world: &FoodWeb) -> bool {
    world.settings().cast().all(|(id, species)| species.is_plant() || world.count(id) > 0)
}

/// Times `wolves` on one thread, and gives the world as it ends.
fn against_plain(side: u32, steps: u32) -> FoodWeb {
    let (mut world, mut plain) = (wolves(side), Plain::new(side, counts(side)));
    compare(&format!("{side}×{side}, ours and plain"), || {
        let plain_turns =
            || (0..steps).map(|_| f64::from((plain.counts(), plain.step()).0.iter().sum::<u32>())).sum();
        [rate(|| turns(&mut world, steps)), rate(plain_turns)]
    });
    assert!(all_live(&world) && !plain.counts().contains(&0));
    world
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start")
}

fn memory(world: &FoodWeb) {
    let per_animal = world.animal_bytes() as f64 / f64::from(world.animal_count());
    let per_cell = world.cell_bytes() as f64 / f64::from(world.width() * world.height());
    println!("{} animals: {per_animal:.1} bytes an animal and {per_cell:.1} a cell", world.animal_count());
}

fn sight(mut blind: FoodWeb) {
    let mut sighted = blind.clone();
    for key in ["sheep.sight", "wolves.sight"] {
        sighted.apply(&FoodWeb::tune(key, Value::Real(3.0))).expect("sight can change");
    }
    compare("Blind, and with a sight of 3", || {
        [&mut blind, &mut sighted].map(|world| rate(|| turns(world, LARGE_STEPS)))
    });
    assert!(all_live(&sighted));
}

fn threads(mut world: FoodWeb) {
    let (one, other, two, mut twin) = (pool(1), pool(1), pool(2), world.clone());
    compare("Two threads, and two separate runs, by the clock", || {
        let shared = two.install(|| clock_rate(|| turns(&mut world, 2 * LARGE_STEPS)));
        std::thread::scope(|scope| {
            let second = scope.spawn(|| other.install(|| clock_rate(|| turns(&mut twin, LARGE_STEPS))));
            let first = one.install(|| clock_rate(|| turns(&mut world, LARGE_STEPS)));
            [shared, first + second.join().expect("the second run ends")]
        })
    });
}

/// Animals that cost nothing and double in each step, on 51×51, until they meet the limit.
fn explosion(changes: &str) {
    let mut settings = WebSettings::default();
    let doubling = "sheep.upkeep=0 sheep.birth_chance=100% wolves.upkeep=0 wolves.birth_chance=70%";
    for (key, text) in
        doubling.split(' ').chain(changes.split(' ')).filter_map(|change| change.split_once('='))
    {
        settings.set_text(key, text).expect("it is in range");
    }
    let (mut world, mut slowest) = (FoodWeb::new(&settings, Seed(1)).expect("it is sound"), 0.0_f64);
    while world.births_waiting() == 0 {
        assert!(all_live(&world));
        slowest = slowest.max(processor_seconds(|| world.step()));
    }
    slowest = slowest.max(processor_seconds(|| world.step()));
    println!("An explosion to the limit {changes}: the slowest step takes {slowest:.1} s");
}

/// Runs the cases that are named, or all.
fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |case: &str| named.is_empty() || named.iter().any(|name| name == case);
    let one = pool(1);
    if wants("small") {
        one.install(|| against_plain(51, 10_000));
    }
    if wants("large") {
        memory(&one.install(|| against_plain(LARGE_SIDE, LARGE_STEPS)));
    }
    // Past the first steps, in which the grass is out of the ordinary.
    let settled = || {
        let mut world = wolves(LARGE_SIDE);
        turns(&mut world, 40);
        world
    };
    if wants("sight") {
        one.install(|| sight(settled()));
    }
    if wants("threads") {
        threads(settled());
    }
    if wants("rules") {
        one.install(rules::cost_of_rules);
    }
    if wants("genes") {
        one.install(rules::cost_of_genes);
    }
    if wants("fire") {
        one.install(rules::fire);
    }
    if wants("explosion") {
        one.install(|| ["", "sheep.sight=3 wolves.sight=3"].map(explosion));
    }
}
