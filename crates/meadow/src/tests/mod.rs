//! Tiny meadows, and random commands.

mod agreement;
mod files;
mod history;
mod life;
mod operations;
mod properties;
mod routes;

use super::*;
use crate::invariants::check_invariants;
use engine::settings::Settings;

/// A meadow with nobody in it, and these settings changed.
fn empty(changes: &[(&str, &str)]) -> Meadow {
    let mut settings = MeadowSettings { cats: 0, snakes: 0, size: 10, ..MeadowSettings::default() };
    changes.iter().for_each(|(key, text)| settings.set_text(key, text).unwrap());
    Meadow::new(&settings, Seed(1)).unwrap()
}

fn add(meadow: &mut Meadow, species: Species, [x, y, z]: [f64; 3]) -> AnimalId {
    let details =
        Details { name: None, numbers: [(Property::X, x), (Property::Y, y), (Property::Z, z)].into() };
    let Ok(Reply::Animal(id)) = meadow.apply(&Command::Add { species, details }) else { panic!("refused") };
    id
}

fn steps(meadow: &mut Meadow, count: u32) {
    (0..count).for_each(|_| meadow.step());
}

/// Any command at all, often one that must be refused.
pub fn random_command(meadow: &Meadow, chance: &mut Generator) -> Command {
    let id = AnimalId(chance.index(meadow.next_id.0 as usize + 1) as u64);
    let (species, cell) =
        (Species::ALL[chance.index(2)], CellId(chance.below(meadow.grid().cell_count() + 1)));
    // Whole numbers make ties in z, and put animals exactly on borders.
    let mut number = || match chance.below(40) {
        0 => [f64::NAN, f64::INFINITY, 1e6, -999_999.0, -0.0, -1e-17][chance.index(6)],
        1..20 => f64::from(chance.below(4)) * 10.0,
        _ => chance.real(-15.0..45.0),
    };
    let [a, b, c] = [number(), number(), number()];
    let (by, property) = (Offset { dx: a, dy: b, dz: c }, Property::ALL[chance.index(Property::ALL.len())]);
    let name = chance.chance(0.3).then(|| ["Bella", "Seán", ""][chance.index(3)].to_owned());
    let details = Details { name, numbers: [(Property::Z, c), (property, a)].into() };
    match chance.below(16) {
        0 | 1 => Command::Add { species, details },
        2 => Command::Add { species, details: Details::default() },
        3 => Command::Set { id, details },
        4 => Command::Remove { id },
        5 => Command::Move { id, by },
        6 | 7 => Command::Place { id, x: a, y: b },
        8 => Command::Wander,
        9 => Command::Origin { by },
        10 => Command::Resize { size: chance.below(8) },
        11 => Command::Hedge { cells: vec![CellId(0), cell], on: chance.chance(0.7) },
        12 => Command::Route { id, to: cell },
        13 => Command::Cull { species, percent: engine::cull::Share(chance.real(0.0..120.0)) },
        14 => Command::Scatter { species, count: chance.below(4) },
        _ => match chance.below(3) {
            0 => Meadow::tune("cat_names", Value::Lines(["A".to_owned(), "B".to_owned()].into())),
            1 => Meadow::tune("snake_breed", Value::Whole(chance.below(20))),
            _ => Meadow::tune("cat_speed", Value::Real(a / 10.0)),
        },
    }
}
