//! The cells of a new ocean.

use super::cell::Cell;
use super::lattice::Lattice;
use super::placement::{Disc, Urn};
use super::{Content, Layout, Occupant, OceanSettings, SharkRule};
use engine::Generator;

/// The lattice that checked settings describe.
pub(super) fn populate(settings: &OceanSettings, generator: &mut Generator) -> Lattice {
    let has_map = !settings.map.is_empty();
    let has_none =
        || [settings.fish, settings.sharks].map(|amount| amount.of(settings.open_cells())) == [0, 0];
    match settings.layout {
        _ if has_map && (settings.map_has_animals() || has_none()) => mapped(settings),
        Layout::Disc if !has_map => {
            let mut disc = Disc::new(settings);
            laid_out(settings, generator, |x, y, generator| disc.draw(x, y, generator))
        }
        _ => {
            let mut urn = Urn::new(settings);
            laid_out(settings, generator, |_, _, generator| urn.draw(generator))
        }
    }
}

/// What a map or a command puts in a cell.
pub(super) fn fresh(content: Content, settings: &OceanSettings) -> Cell {
    Cell::from(match (content, settings.shark_rule) {
        (Content::Water, _) => Occupant::Water,
        (Content::Reef, _) => Occupant::Reef,
        (Content::Fish, _) => Occupant::Fish { age: 0 },
        (Content::Shark, SharkRule::Timer) => Occupant::TimerShark { age: 0, hunger: 0 },
        (Content::Shark, SharkRule::Energy) if settings.start_energy > 0 => {
            Occupant::EnergyShark { energy: settings.start_energy as u16 }
        }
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

/// Animals of random ages or energies, wherever `draw` puts them.
fn laid_out(
    settings: &OceanSettings,
    generator: &mut Generator,
    mut draw: impl FnMut(u32, u32, &mut Generator) -> usize,
) -> Lattice {
    // Water, shark and fish: the least that each packs to, and how many ages or energies it may have.
    let shark = match settings.shark_rule {
        SharkRule::Timer => (fresh(Content::Shark, settings), settings.shark_breed),
        SharkRule::Energy if settings.start_energy > 0 => (fresh(Content::Shark, settings), 0),
        SharkRule::Energy => (Occupant::EnergyShark { energy: 1 }.into(), settings.breed_energy - 1),
    };
    let kinds = [(Cell::WATER, 0), shark, (fresh(Content::Fish, settings), settings.fish_breed)];
    Lattice::from_fn(settings.width as usize, settings.height as usize, |x, y| {
        if settings.map.get(y).is_some_and(|row| row.as_bytes()[x] == Content::Reef.symbol()) {
            return Occupant::Reef.into();
        }
        let (least, spread) = kinds[draw(x as u32, y as u32, generator)];
        least.raised_by(generator.below(spread) as u16)
    })
}
