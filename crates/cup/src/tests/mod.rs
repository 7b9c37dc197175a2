//! Whole cups, played through the same commands as the window and the terminal use.

mod calibration;
mod choices;
mod history;
mod influences;
mod properties;
mod results;

use super::{Command, Cup, CupSettings};
use engine::{Seed, World};

fn begun(settings: &CupSettings, seed: u64, commands: &[Command]) -> Cup {
    let mut cup = Cup::new(settings, Seed(seed)).unwrap();
    for command in commands.iter().chain([&Command::Begin]) {
        cup.apply(command).unwrap();
    }
    cup
}

/// Plays on until the cup is over or waits for a penalty.
fn played(mut cup: Cup) -> Cup {
    while cup.can_step() {
        cup.step();
    }
    cup
}
