//! The meadow's commands as they are typed.

use super::{CellId, Command, Details, Grid, Meadow, MeadowSettings, Offset, Species};
use engine::number::real;
use engine::settings::Kind;
use engine::typed::{self, Form, Stocking};
use engine::words::quoted;
use engine::{Habitat, Refusal};

pub const COMMANDS: &[Form] = &[
    ("add cat|snake [KEY=VALUE…]", "Create an animal: name, x, y, z and its body; the rest is generated"),
    typed::ADD,
    ("set ID KEY=VALUE…", "Edit all of the given fields, or none"),
    ("remove ID", "Remove an animal"),
    ("move ID DX DY DZ", "Move one animal"),
    ("place ID X Y", "Put one animal at a position, keeping its z"),
    ("wander", "MoveAndUpdate: move everyone by at most 1 on each axis"),
    ("origin DX DY DZ", "MoveOrigin: shift everyone the opposite way"),
    ("size N", "Resize the grid; animals keep their positions"),
    ("hedge CELL on|off", "Plant or clear a hedge"),
    ("route ID CELL", "Send an animal to a cell by a shortest way"),
    typed::CULL,
    typed::TUNE,
];

pub fn command(settings: &MeadowSettings, words: &[&str]) -> Result<Command, Refusal> {
    let offset = |dx, dy, dz| {
        Ok::<_, Refusal>(Offset { dx: real("dx", dx)?, dy: real("dy", dy)?, dz: real("dz", dz)? })
    };
    // A plan may resize the grid first, so whether a cell is on it is asked when the command is carried out.
    let cell = |text: &str| {
        text.parse().map(CellId).or_else(|_| Grid::new(settings.size, settings.cell_size).parse_cell(text))
    };
    let is_count = |word: &str| word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    Ok(match words {
        ["add", kind, fields @ ..] if !matches!(fields, [count] if is_count(count)) => {
            Command::Add { species: Species::parse("kind", kind)?, details: details(fields)? }
        }
        ["set", id, fields @ ..] if !fields.is_empty() => {
            Command::Set { id: id.parse()?, details: details(fields)? }
        }
        ["remove", id] => Command::Remove { id: id.parse()? },
        ["move", id, dx, dy, dz] => Command::Move { id: id.parse()?, by: offset(dx, dy, dz)? },
        ["place", id, x, y] => Command::Place { id: id.parse()?, x: real("x", x)?, y: real("y", y)? },
        ["wander"] => Command::Wander,
        ["origin", dx, dy, dz] => Command::Origin { by: offset(dx, dy, dz)? },
        ["size", size] => Command::Resize { size: MeadowSettings::parse_size(size)? },
        ["hedge", at, state] => {
            Command::Hedge { cells: vec![cell(at)?], on: Kind::choose("hedge", state, &["on", "off"])? == 0 }
        }
        ["route", id, to] => Command::Route { id: id.parse()?, to: cell(to)? },
        _ => typed::in_habitat::<Meadow>(settings, words, |stocking| match stocking {
            Stocking::Add(species, count) => {
                Command::Scatter { species: Species::ALL[species.column], count }
            }
            Stocking::Cull(species, percent) => Meadow::cull(species.column, percent),
        })?,
    })
}

fn details(fields: &[&str]) -> Result<Details, Refusal> {
    let malformed = |field| {
        Refusal::new(format!("A field is KEY=VALUE, not {}; quote a name that has spaces.", quoted(field)))
    };
    let pairs: Result<Vec<_>, _> =
        fields.iter().map(|field| field.split_once('=').ok_or_else(|| malformed(field))).collect();
    Details::parse(pairs?)
}
