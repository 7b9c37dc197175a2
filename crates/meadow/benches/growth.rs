//! How the meadow's costs grow with commands, crowding, names and threads, as ratios within one run.

use engine::{Seed, World};
use std::hint::black_box;
use std::time::Instant;
use wildgrid_meadow::{Command, Details, Meadow, MeadowSettings, Species};

const ROUNDS: usize = 9;

fn meadow(settings: &MeadowSettings) -> Meadow {
    Meadow::new(settings, Seed(1)).expect("the settings are sound")
}

fn with_animals(size: u32, animals: u32) -> MeadowSettings {
    MeadowSettings { size, cats: animals / 2, snakes: animals / 2, ..MeadowSettings::default() }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn steps(mut meadow: Meadow, count: u32, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start");
    pool.install(|| seconds(|| (0..count).for_each(|_| meadow.step())))
}

/// Times two cases in turn, and keeps the best of each, which other programs disturb least.
fn compare<Case>(title: &str, cases: [Case; 2], time: impl Fn(&Case) -> f64) {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        best = [0, 1].map(|case| best[case].min(time(&cases[case])));
    }
    println!("{title}: {:.3} ms, then {:.3} ms, or {:.2}×", best[0] * 1e3, best[1] * 1e3, best[1] / best[0]);
}

fn main() {
    compare("adding 20,000 cats, then 200,000", [20_000, 200_000], |&count| {
        let mut meadow = meadow(&MeadowSettings::default());
        let add = Command::Add { species: Species::Cat, details: Details::default() };
        seconds(|| {
            (0..count).for_each(|_| drop(meadow.apply(&add).expect("there is room")));
            black_box(meadow.occupancy().count());
        })
    });

    let crowds =
        [10_000, 100_000].map(|animals| MeadowSettings { cat_sight: 30.0, ..with_animals(32, animals) });
    compare("5 steps of 10,000 far-sighted animals on 32×32, then 100,000", crowds, |crowd| {
        steps(meadow(crowd), 5, 1)
    });

    let cat_names = (0..100_000).map(|number| format!("Cat {number}")).collect();
    let lists = [MeadowSettings::default(), MeadowSettings { cat_names, ..MeadowSettings::default() }];
    compare("a new meadow with our names, then with 100,000", lists.each_ref(), |settings| {
        seconds(|| drop(black_box(meadow(settings))))
    });
    compare("the same, and 1,000 steps", lists.each_ref(), |settings| {
        seconds(|| {
            let mut meadow = meadow(settings);
            (0..1000).for_each(|_| meadow.step());
        })
    });

    for (size, animals) in [(500, 120_000), (1000, 480_000)] {
        let large = meadow(&with_animals(size, animals));
        let title = format!("8 steps of {animals} animals on {size}×{size} on two threads, then one");
        compare(&title, [2, 1], |&threads| steps(large.clone(), 8, threads));
    }
}
