//! The console's commands.

use super::accepted;
use crate::worlds::meadow::console::request::Request;
use crate::worlds::meadow::console::{Console, answer, text};
use engine::run::{Memory, Run};
use engine::{Seed, World};
use meadow::{Command, Meadow, MeadowSettings};
use tables::text::{decode_line, tidy};

/// A script, whose meadow must stay sound and replay from its log.
pub fn console(bytes: &[u8]) {
    let settings = MeadowSettings { size: 6, cats: 2, snakes: 2, ..MeadowSettings::default() };
    let mut console = Console::new(
        Run::new(settings, Seed(1), Memory::SERIES_ONLY).expect("they are sound"),
        Default::default(),
    );
    for line in tidy(&decode_line(bytes)).lines().take(40) {
        let (grid, before) = (console.run.world().grid(), console.run.snapshot());
        let request = match accepted(Request::parse(line, grid)).flatten() {
            // These would write anywhere, or only take time.
            None
            | Some(Request::Save(_) | Request::Step(9..) | Request::Do(Command::Resize { size: 33.. })) => {
                continue;
            }
            Some(request) => request,
        };
        let outcome = console.answer(request);
        assert_eq!(answer::json(&outcome, grid)["ok"], outcome.is_ok());
        match accepted(outcome) {
            Some(answer) => text::write(&mut std::io::sink(), &answer, grid).expect("a sink takes anything"),
            None => assert!(console.run.world().to_state() == before.to_state(), "{line} changed something"),
        }
    }
    assert!(Meadow::from_state(console.run.world().to_state()).is_ok());
    assert_eq!(console.run.verify(|| ()), Ok(()));
}
