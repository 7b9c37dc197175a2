//! The console's commands.

use super::accepted;
use engine::run::{Memory, Run};
use engine::schedule::{Event, Schedule};
use engine::settings::Settings;
use engine::{Seed, World, typed};
use foodweb::FoodWeb;
use meadow::{Meadow, MeadowSettings};
use ocean::{Ocean, OceanSettings};
use tables::text::tidy;
use worlds::Scene;
use worlds::console::{Listener, obey};

/// A world that grows beyond this is left alone.
const MOST_BYTES: usize = 1 << 20;

/// A script, whose world must stay sound and replay from its log. A line that begins with a step is planned.
pub fn console(bytes: &[u8]) {
    let script = tidy(&String::from_utf8_lossy(bytes));
    play::<Meadow>(MeadowSettings { size: 6, cats: 2, snakes: 2, ..MeadowSettings::default() }, &script);
    play::<Ocean>(OceanSettings { width: 9, height: 9, ..OceanSettings::default() }, &script);
    let mut web = <FoodWeb as World>::Settings::default();
    for (key, value) in [("width", "12"), ("height", "12"), ("sheep.count", "12"), ("wolves.count", "4")] {
        web.set_text(key, value).expect("they are in range");
    }
    play::<FoodWeb>(web, &script);
}

fn play<W: Scene>(settings: W::Settings, script: &str) {
    let mut run = Run::<W>::new(settings, Seed(1), Memory::SERIES_ONLY).expect("they are sound");
    for (number, line) in script.lines().take(40).enumerate() {
        let event = line.parse::<Event>().ok();
        let command = event.as_ref().map_or(line, |event| &event.command);
        let Some(words) = accepted(typed::words(command)) else { continue };
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        // These would only take time.
        let is_large = |word: &str| engine::number::real("", word).is_ok_and(|number| number > 32.0);
        if matches!(words[..], ["step" | "size", amount] | ["add", _, amount] if is_large(amount)) {
            continue;
        }
        if run.world().bytes_held() > MOST_BYTES {
            break;
        }
        let before = run.snapshot();
        let outcome = match event {
            Some(event) => run.replan(Schedule::new([run.schedule().events(), &[event]].concat())),
            None => obey(&mut run, &words, &mut Listener::new(number % 2 == 0, Seed(1))).map(drop),
        };
        if accepted(outcome).is_none() {
            assert!(run.world().to_state() == before.to_state(), "{line} changed something");
        }
    }
    assert!(W::from_state(run.world().to_state()).is_ok());
    assert_eq!(run.verify(|| ()), Ok(()));
}
