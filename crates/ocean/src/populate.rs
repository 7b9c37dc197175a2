//! The cells of a new ocean.

use super::cell::Cell;
use super::lattice::Lattice;
use super::{Content, Occupant, OceanSettings, SharkRule};
use engine::Generator;

/// The lattice that checked settings describe.
pub(super) fn populate(settings: &OceanSettings, generator: &mut Generator) -> Lattice {
    let has_none =
        || [settings.fish, settings.sharks].map(|amount| amount.of(settings.open_cells())) == [0, 0];
    if settings.map.is_empty() {
        scattered(settings, generator, |_, _| false)
    } else if settings.map_has_animals() || has_none() {
        mapped(settings)
    } else {
        scattered(settings, generator, |x, y| settings.map[y].as_bytes()[x] == Content::Reef.symbol())
    }
}

/// What a map or a brush puts in a cell.
pub(super) fn fresh(content: Content, settings: &OceanSettings) -> Cell {
    Cell::from(match (content, settings.shark_rule) {
        (Content::Water, _) => Occupant::Water,
        (Content::Reef, _) => Occupant::Reef,
        (Content::Fish, _) => Occupant::Fish { age: 0 },
        (Content::Shark, SharkRule::Timer) => Occupant::TimerShark { age: 0, hunger: 0 },
        (Content::Shark, SharkRule::Energy) => {
            Occupant::EnergyShark { energy: (settings.breed_energy / 2) as u16 }
        }
    })
}

fn mapped(settings: &OceanSettings) -> Lattice {
    let mut by_symbol = [Cell::WATER; 256];
    for &content in Content::ALL {
        by_symbol[usize::from(content.symbol())] = fresh(content, settings);
    }
    Lattice::from_fn(settings.width as usize, settings.height as usize, |x, y| {
        by_symbol[usize::from(settings.map[y].as_bytes()[x])]
    })
}

/// Exactly so many animals, every arrangement equally likely, in one pass and no extra memory:
/// each cell draws from an urn that holds what is still to be placed.
fn scattered(
    settings: &OceanSettings,
    generator: &mut Generator,
    is_reef: impl Fn(usize, usize) -> bool,
) -> Lattice {
    let mut cells = settings.open_cells();
    let mut fish = settings.fish.of(cells);
    let mut animals = fish + settings.sharks.of(cells);
    // Water, shark and fish: the least that each packs to, and how many ages or energies it may have.
    let shark = match settings.shark_rule {
        SharkRule::Timer => (fresh(Content::Shark, settings), settings.shark_breed),
        SharkRule::Energy => (Occupant::EnergyShark { energy: 1 }.into(), settings.breed_energy - 1),
    };
    let kinds = [(Cell::WATER, 0), shark, (fresh(Content::Fish, settings), settings.fish_breed)];
    Lattice::from_fn(settings.width as usize, settings.height as usize, |x, y| {
        if is_reef(x, y) {
            return Occupant::Reef.into();
        }
        let drawn = generator.below(cells);
        let (is_fish, is_animal) = (u32::from(drawn < fish), u32::from(drawn < animals));
        (cells, fish, animals) = (cells - 1, fish - is_fish, animals - is_animal);
        let (least, spread) = kinds[(is_fish + is_animal) as usize];
        least.raised_by(generator.below(spread) as u16)
    })
}
