//! A meadow step's cost and memory per animal, with 10,000 and with 100,000 at one density; and how the
//! whole program's time grows with a script's length and with a crowd.

mod measure;

use engine::{Seed, World};
use meadow::{Meadow, MeadowSettings};
use measure::{median, peak_bytes, seconds};
use std::process::{Command, Stdio};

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

/// Seconds for the real program, with these arguments and these lines typed at it.
fn time_program(line: &str, typed: &str) -> f64 {
    let script = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    std::fs::write(&script, typed).expect("there is room");
    let mut program = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    program.args(line.split(' ')).stdin(script.reopen().expect("it was written")).stdout(Stdio::null());
    seconds(|| assert!(program.status().expect("it starts").success()))
}

fn report_growth(title: &str, count: usize, time: impl Fn(usize) -> f64) {
    let rounds: Vec<[f64; 2]> = (0..3).map(|_| [count, 10 * count].map(&time)).collect();
    let [few, many] = [0, 1].map(|which| median(rounds.iter().map(|round| round[which]).collect()));
    println!("{count} {title}: {few:.3} s, and ten times as many {many:.3} s, or {:.1}×", many / few);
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
    report_growth("lines of `add cat`", 20_000, |lines| {
        time_program("console --seed 1", &"add cat\n".repeat(lines))
    });
    report_growth("animals at size=32 and cat_sight=30, for 5 steps", 10_000, |animals| {
        let counts = format!("--set cats={0} --set snakes={0}", animals / 2);
        time_program(
            &format!("run meadow --set size=32 --set cat_sight=30 {counts} --steps 5 --seed 1 --threads 1"),
            "",
        )
    });
}
