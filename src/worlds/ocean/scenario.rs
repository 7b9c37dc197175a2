//! An ocean that the user has painted, as the settings of a new one.

use engine::World;
use engine::run::{Logged, Run, Step};
use engine::settings::{Lines, Settings};
use ocean::{Content, Ocean, OceanCommand, OceanSettings, Stroke};

/// The present settings and reef. If the user changed any cell at step 0, the animals are where they were then.
pub fn settings(run: &Run<Ocean>) -> OceanSettings {
    let mut settings = run.world().settings().clone();
    let mut changes = run.applied().iter().filter(|entry| holds(entry) && !is_tuning(&entry.command));
    let Some(first) = changes.next() else { return settings };
    let [water, reef] = [Content::Water, Content::Reef].map(|content| char::from(content.symbol()));
    let start: Lines = if first.step == Step(0) {
        let mut rewound = run.clone();
        rewound.head_for(Step(0));
        rewound.world().map_rows().collect()
    } else {
        settings.map.clone()
    };
    let with_present_reef = |(y, now): (usize, String)| {
        let then = start.get(y).into_iter().flat_map(|row| row.chars()).chain(std::iter::repeat(water));
        let cell = |(now, then)| match (now == reef, then == reef) {
            (true, _) => reef,
            (false, true) => water,
            (false, false) => then,
        };
        now.chars().zip(then).map(cell).collect::<String>()
    };
    settings.map = run.world().map_rows().enumerate().map(with_present_reef).collect();
    if first.step == Step(0)
        || settings.map.iter().any(|row| row.contains(|cell| cell != water && cell != reef))
    {
        settings.follow("map");
    }
    settings
}

pub fn holds(entry: &Logged<OceanCommand>) -> bool {
    let is_ground =
        matches!(entry.command, OceanCommand::Paint(Stroke { content: Content::Reef | Content::Water, .. }));
    entry.step == Step(0) || is_ground || is_tuning(&entry.command)
}

fn is_tuning(command: &OceanCommand) -> bool {
    matches!(command, OceanCommand::Tune { .. })
}
