//! Names, teams, maps and scenarios.

use super::{accepted, is_small};
use crate::files::recipe::Recipe;
use crate::files::scenario::{self, Scenario};
use crate::files::{self, FileError, text};
use crate::sim::core::settings::{FileKind, Kind, Settings, Value};
use crate::sim::core::{Scene, Seed, World};
use crate::sim::cup::{Cup, CupSettings};
use crate::sim::meadow::{Meadow, check_name};
use crate::sim::ocean::Ocean;
use std::path::Path;

/// Its folder does not exist, so a scenario's paths lead nowhere.
const FILE: &str = "no such folder/file.txt";

/// As [`accepted`], for a refusal that must name the file.
fn read<T>(outcome: Result<T, FileError>) -> Option<T> {
    accepted(outcome.inspect_err(|error| assert!(error.sentence.starts_with(FILE), "{error}")))
}

pub fn names(bytes: &[u8]) {
    let Some(text) = accepted(text::decode(bytes)) else { return };
    let parse = |text: &str, column| files::names::parse(text, Path::new(FILE), column);
    for column in [None, Some("pet")] {
        let found = read(parse(&text, column)).unwrap_or_default();
        assert!(found.iter().all(|name| check_name(name).is_ok() && name.trim() == name), "{found:?}");
    }
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let from_windows: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(text::decode(&from_windows), Ok(text));
}

pub fn teams(bytes: &[u8]) {
    let cup_of = |bytes: &[u8]| {
        let teams = read(files::teams::parse(&accepted(text::decode(bytes))?, Path::new(FILE)))?;
        Some(Cup::new(&CupSettings { teams, ..CupSettings::default() }, Seed(1)).expect("they were checked"))
    };
    let Some(cup) = cup_of(bytes) else { return };
    let again = cup_of(&files::teams::to_csv(cup.teams())).expect("we wrote it");
    assert_eq!(again.teams(), cup.teams());
}

pub fn maps(bytes: &[u8]) {
    let Some(text) = accepted(text::decode(bytes)) else { return };
    let rows = || text::lines(&text).map(|(_, row)| row);
    assert!(mapped::<Meadow>(&text).is_none_or(|meadow| meadow.map_rows().eq(rows())));
    assert!(mapped::<Ocean>(&text).is_none_or(|ocean| ocean.map_rows().eq(rows())));
}

fn mapped<W: World>(text: &str) -> Option<W> {
    let Kind::File(FileKind::Map(alphabet)) = W::Settings::setting("map").ok()?.kind else { return None };
    let mut settings = W::Settings::default();
    let rows = read(files::map::parse(text, Path::new(FILE), alphabet))?;
    settings.set("map", Value::Lines(rows)).expect("the rows were checked");
    let world = accepted(W::new(&settings, Seed(1)))?;
    world.clone().step();
    Some(world)
}

/// The text as a scenario, and its lines as the values of `--set`.
pub fn settings(bytes: &[u8]) {
    let Some(text) = accepted(text::decode(bytes)) else { return };
    // Either could spell a path to some real file.
    if text.contains(['/', '\\']) {
        return;
    }
    let scenario = read(Scenario::parse(&text, Path::new(FILE)));
    for &scene in Scene::ALL {
        crate::for_scene!(scene, W => {
            let recipe = Recipe { scenario: scenario.clone(), ..Recipe::default() };
            read(recipe.unchecked_settings::<W>()).iter().for_each(try_out::<W>);
            let mut settings = <W as World>::Settings::default();
            for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
                accepted(settings.set_text(key.trim(), value));
            }
            try_out::<W>(&settings);
        });
    }
}

/// Settings that fit together come back from the scenario that we write, and make a world.
fn try_out<W: World>(settings: &W::Settings) {
    if accepted(settings.check_all()).is_none() || *settings == W::Settings::default() {
        return;
    }
    let written = scenario::write(W::SCENE, settings, None);
    let scenario = Some(Scenario::parse(&written, Path::new(FILE)).expect("we wrote it"));
    assert_eq!(Recipe { scenario, ..Recipe::default() }.settings::<W>().as_ref(), Ok(settings));
    if is_small(settings) {
        W::new(settings, Seed(1)).expect("they were checked").step();
    }
}
