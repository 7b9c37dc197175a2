//! That the memory of `odds` stays flat, and how fast it plays cups on one core and on all.
//!
//! `cargo bench --bench odds`

mod measure;

use cup::odds::Odds;
use cup::{Cup, CupSettings};
use engine::{Seed, World};
use measure::{mebibytes, median, peak_bytes, seconds};
use std::hint::black_box;

const CUPS: u64 = 40_000;
const ROUNDS: usize = 3;

fn play(cup: &Cup, cups: u64) {
    black_box(Odds::from_the_start(cup, 0..cups));
}

/// The median of a few rounds.
fn cups_a_second(cup: &Cup, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    CUPS as f64 / median((0..ROUNDS).map(|_| seconds(|| pool.install(|| play(cup, CUPS)))).collect())
}

fn main() {
    let cup = Cup::new(&CupSettings::default(), Seed(1)).expect("the defaults are sound");
    // Memory comes first, because the peak never falls again.
    for cups in [CUPS / 10, CUPS * 10] {
        play(&cup, cups);
        println!("peak memory after {cups} cups: {}", mebibytes(peak_bytes()));
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (alone, together) = (cups_a_second(&cup, 1), cups_a_second(&cup, cores));
    println!("four teams, 1 thread: {alone:.0} cups a second");
    println!("four teams, {cores} threads: {together:.0} cups a second, {:.2} times one", together / alone);
}
