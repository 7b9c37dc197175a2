//! Names, teams, maps and scenarios.

use super::{accepted, each_world, is_small};
use cup::{Cup, CupSettings, teams_file};
use desktop::DiskFile;
use engine::recipe::Recipe;
use engine::scenario::{self, Scenario};
use engine::settings::{FileKind, Kind, Settings, Value};
use engine::{AnySettings, Seed, World, map};
use meadow::Meadow;
use ocean::Ocean;
use tables::names::check_name;
use tables::{FileError, text};

/// Its folder does not exist, so a scenario's paths lead nowhere.
const FILE: &str = "no such folder/file.txt";

/// As [`accepted`], for a refusal that must name the file.
fn read<T>(outcome: Result<T, FileError>) -> Option<T> {
    accepted(outcome.inspect_err(|error| assert!(error.sentence.starts_with(FILE), "{error}")))
}

pub(super) fn text_in(bytes: &[u8]) -> Option<String> {
    read(tables::Source::of_bytes(FILE, bytes)).map(|source| source.text)
}

pub fn names(bytes: &[u8]) {
    let Some(text) = text_in(bytes) else { return };
    let parse = |text: &str, column| tables::names::parse(text, FILE, column);
    for column in [None, Some("pet")] {
        let found = read(parse(&text, column)).unwrap_or_default();
        assert!(found.iter().all(|name| check_name(name).is_ok() && name.trim() == name), "{found:?}");
    }
    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let from_windows: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(text_in(&from_windows), Some(text));
}

pub fn teams(bytes: &[u8]) {
    let cup_of = |bytes: &[u8]| {
        let teams = read(teams_file::parse(&text_in(bytes)?, FILE))?;
        Some(Cup::new(&CupSettings { teams, ..CupSettings::default() }, Seed(1)).expect("they were checked"))
    };
    let Some(cup) = cup_of(bytes) else { return };
    let again = cup_of(&teams_file::to_csv(cup.teams())).expect("we wrote it");
    assert_eq!(again.teams(), cup.teams());
}

pub fn maps(bytes: &[u8]) {
    let Some(text) = text_in(bytes) else { return };
    let rows = || text::lines(&text).map(|(_, row)| row);
    assert!(mapped::<Meadow>(&text).is_none_or(|meadow| meadow.map_rows().eq(rows())));
    assert!(mapped::<Ocean>(&text).is_none_or(|ocean| ocean.map_rows().eq(rows())));
}

fn mapped<W: World>(text: &str) -> Option<W> {
    let Kind::File(FileKind::Map(alphabet)) = W::Settings::default().setting("map").ok()?.kind else {
        return None;
    };
    let mut settings = W::Settings::default();
    let rows = read(map::parse(text, FILE, alphabet))?;
    settings.set("map", Value::Lines(rows)).expect("the rows were checked");
    let world = accepted(W::new(&settings, Seed(1)))?;
    world.clone().step();
    Some(world)
}

/// The text as a scenario, and its lines as the values of `--set`.
pub fn settings(bytes: &[u8]) {
    let Some(text) = text_in(bytes) else { return };
    // Either could spell a path to some real file.
    if text.contains(['/', '\\']) {
        return;
    }
    let scenario = read(Scenario::parse(&text, DiskFile::alone(FILE)));
    each_world!(settings_of).iter().for_each(|try_out| try_out(&text, scenario.clone()));
}

fn settings_of<W: World>(text: &str, scenario: Option<Scenario>) {
    let recipe = Recipe { scenario, ..Recipe::default() };
    read(recipe.over(AnySettings::defaults::<W>(), &mut Default::default()))
        .iter()
        .for_each(|settings| try_out::<W>(settings.of::<W>()));
    let mut settings = W::Settings::default();
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        accepted(settings.set_text(key.trim(), value));
    }
    try_out::<W>(&settings);
}

/// Settings that fit together come back from the scenario that we write, and make a world.
fn try_out<W: World>(settings: &W::Settings) {
    if accepted(settings.check_all()).is_none() || *settings == W::Settings::default() {
        return;
    }
    let written = scenario::write(&AnySettings::new::<W>(settings.clone()), None);
    let scenario = Some(Scenario::parse(&written, DiskFile::alone(FILE)).expect("we wrote it"));
    assert_eq!(
        Recipe { scenario, ..Recipe::default() }.settings::<W>(&mut Default::default()).as_ref(),
        Ok(settings)
    );
    if is_small(settings) {
        W::new(settings, Seed(1)).expect("they were checked").step();
    }
}

/// A table of counts, read in several ways, and then drawn.
pub fn counts(bytes: &[u8]) {
    use tables::counts::{Options, preview};
    let Some(source) = accepted(tables::Source::of_bytes("counts", bytes)) else { return };
    let split = Options { split: Some("1".to_owned()), ..Options::default() };
    let picked =
        Options { time: Some("2".to_owned()), columns: Some(vec!["3".to_owned()]), ..Options::default() };
    for options in [Options::default(), split, picked] {
        let Some(counts) = accepted(preview(&source, &options, tables::Asker::Flags).counts) else {
            continue;
        };
        for series in &counts.series {
            assert!(!series.points.is_empty() && series.points.is_sorted_by_key(|point| point[0]));
            assert!(series.points.as_flattened().iter().all(|number| number.is_finite()));
        }
        let chart = chart::Observations::new(String::new(), counts).sheet("", &Default::default()).svg();
        assert!(chart.ends_with("</svg>\n"));
    }
}
