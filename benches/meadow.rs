//! A meadow step's cost and memory per animal, with 10,000 and with 100,000 at one density.

mod measure;

use engine::{Seed, World};
use meadow::{Meadow, MeadowSettings};
use measure::{median, peak_bytes, seconds};

const STEPS: u32 = 100;
const ROUNDS: usize = 7;
/// About what the default meadow settles to.
const ANIMALS_A_CELL: f64 = 0.35;

fn meadow(animals: u32) -> Meadow {
    let size = (f64::from(animals) / ANIMALS_A_CELL).sqrt().round() as u32;
    let settings =
        MeadowSettings { size, cats: animals / 2, snakes: animals / 2, ..MeadowSettings::default() };
    Meadow::new(&settings, Seed(1)).expect("the settings are sound")
}

fn nanoseconds_an_animal(animals: u32) -> f64 {
    let (mut meadow, mut turns) = (meadow(animals), 0);
    let time = seconds(|| {
        for _ in 0..STEPS {
            turns += meadow.animals().len();
            meadow.step();
        }
    });
    time * 1e9 / turns as f64
}

fn main() {
    let before = peak_bytes();
    nanoseconds_an_animal(100_000);
    if let Some((after, before)) = peak_bytes().zip(before) {
        println!(
            "memory at 100,000, a step's scratch included: {:.0} bytes an animal",
            (after - before) / 1e5
        );
    }
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| [10_000, 100_000].map(nanoseconds_an_animal)).collect();
    let [few, many] = [0, 1].map(|which| median(rounds.iter().map(|round| round[which]).collect()));
    println!(
        "a step, per animal: {few:.0} ns with 10,000 and {many:.0} ns with 100,000, a ratio of {:.2}",
        many / few
    );
}
