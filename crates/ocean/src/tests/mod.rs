//! The ocean's tests, and the small tools that they share.

mod agreement;
mod commands;
mod fairness;
mod files;
mod history;
mod plain;
mod rules;
mod saves;
mod settings;
mod starts;

use super::{Occupant, Ocean, OceanSettings, Place};
use engine::settings::{Settings, Value};
use engine::{Refusal, Seed, World};

/// The default settings, changed by a list such as `width=5 starve=2`.
fn settings(changes: &str) -> OceanSettings {
    let mut settings = OceanSettings::default();
    for (key, value) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        settings.set_text(key, value).unwrap();
    }
    settings
}

fn ocean(changes: &str, seed: u64) -> Ocean {
    Ocean::new(&settings(changes), Seed(seed)).unwrap()
}

/// An ocean from a map whose rows are separated by spaces.
fn try_mapped(map: &str, changes: &str, seed: u64) -> Result<Ocean, Refusal> {
    let mut settings = settings(changes);
    settings.set("map", Value::Lines(map.split_whitespace().map(str::to_owned).collect()))?;
    Ocean::new(&settings, Seed(seed))
}

fn mapped(map: &str, changes: &str, seed: u64) -> Ocean {
    try_mapped(map, changes, seed).unwrap()
}

fn map_of(ocean: &Ocean) -> String {
    ocean.map_rows().collect::<Vec<_>>().join(" ")
}

fn after(steps: u32, mut ocean: Ocean) -> Ocean {
    (0..steps).for_each(|_| ocean.step());
    ocean
}

/// Every cell, row by row.
fn cells(ocean: &Ocean) -> impl Iterator<Item = (Place, Occupant)> {
    let places = (0..ocean.height()).flat_map(|y| (0..ocean.width()).map(move |x| Place { x, y }));
    places.map(|place| (place, ocean.occupant(place).unwrap()))
}

fn animals(ocean: &Ocean) -> Vec<(Place, Occupant)> {
    cells(ocean).filter(|(_, occupant)| !matches!(occupant, Occupant::Water | Occupant::Reef)).collect()
}
