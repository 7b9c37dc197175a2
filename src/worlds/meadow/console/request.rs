//! Reading one line of the console.

use engine::number::{real, whole};
use engine::settings::{Kind, Settings};
use engine::words::quoted;
use engine::{Refusal, World};
use meadow::{AnimalId, CellId, Command, Details, Grid, Meadow, MeadowSettings, Offset, Species};
use std::path::PathBuf;

/// Each command's form, and what it does.
pub const COMMANDS: [(&str, &str); 24] = [
    ("add cat|snake [KEY=VALUE…]", "Create an animal: name, x, y, z and its body; the rest is generated"),
    ("set ID KEY=VALUE…", "Edit all of the given fields, or none"),
    ("remove ID", "Remove an animal"),
    ("move ID DX DY DZ", "Move one animal"),
    ("place ID X Y", "Put one animal at a position, keeping its z"),
    ("wander", "MoveAndUpdate: move everyone by at most 1 on each axis"),
    ("origin DX DY DZ", "MoveOrigin: shift everyone the opposite way"),
    ("within R", "FindWithinDistance: everyone within R of the origin, nearest first"),
    ("list", "Every animal, in ID order"),
    ("show ID", "One animal"),
    ("grid", "Every cell's ID and count"),
    ("cell ID", "A cell's position, and its animals from low z to high"),
    ("cell-at X Y", "GetCellID: the cell for a position"),
    ("shuffle", "The animals in random order; the world is untouched"),
    ("size N", "Resize the grid; animals keep their positions"),
    ("hedge CELL on|off", "Plant or clear a hedge"),
    ("route ID CELL", "Send an animal to a cell by a shortest way"),
    ("cull cat|snake PERCENT", "Remove a share of a species, at random"),
    ("tune KEY VALUE", "Change a setting while the world runs"),
    ("step [N]", "Let time pass; step 0 only shows the counts and the digest"),
    ("undo", "Go back to just before the last change"),
    ("save FILE", "Write a .wildgrid file that the window can open"),
    ("help", "This list"),
    ("quit", "Leave"),
];

/// What a line asks for.
#[derive(Debug, PartialEq)]
pub enum Request {
    Do(Command),
    Within(f64),
    List,
    Show(AnimalId),
    Grid,
    Cell(CellId),
    CellAt(f64, f64),
    Shuffle,
    Step(u64),
    Undo,
    Save(PathBuf),
    Help,
    Quit,
}

impl Request {
    /// None for a blank line or a `#` comment.
    pub fn parse(line: &str, grid: Grid) -> Result<Option<Self>, Refusal> {
        let unclosed =
            || Refusal::new("A quote is not closed; write a name with an apostrophe as name=\"O'Malley\".");
        let words = shlex::split(line).ok_or_else(unclosed)?;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let Some((verb, rest)) = words.split_first() else { return Ok(None) };
        let verb = verb.to_lowercase();
        Ok(Some(match (verb.as_str(), rest) {
            ("within", [radius]) => Self::Within(real("radius", radius)?),
            ("list", []) => Self::List,
            ("show", [id]) => Self::Show(id.parse()?),
            ("grid", []) => Self::Grid,
            ("cell", [cell]) => Self::Cell(grid.parse_cell(cell)?),
            ("cell-at", [x, y]) => Self::CellAt(real("x", x)?, real("y", y)?),
            ("shuffle", []) => Self::Shuffle,
            ("step", []) => Self::Step(1),
            ("step", [steps]) => Self::Step(whole("steps", steps, 0..=1_000_000_000)?.into()),
            ("undo", []) => Self::Undo,
            ("save", [path]) => Self::Save(path.into()),
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", []) => Self::Quit,
            _ => Self::Do(command(&verb, rest, grid)?),
        }))
    }
}

fn command(verb: &str, rest: &[&str], grid: Grid) -> Result<Command, Refusal> {
    let offset = |dx, dy, dz| {
        Ok::<_, Refusal>(Offset { dx: real("dx", dx)?, dy: real("dy", dy)?, dz: real("dz", dz)? })
    };
    Ok(match (verb, rest) {
        ("add", [kind, fields @ ..]) => {
            Command::Add { species: Species::parse("kind", kind)?, details: details(fields)? }
        }
        ("set", [id, fields @ ..]) if !fields.is_empty() => {
            Command::Set { id: id.parse()?, details: details(fields)? }
        }
        ("remove", [id]) => Command::Remove { id: id.parse()? },
        ("move", [id, dx, dy, dz]) => Command::Move { id: id.parse()?, by: offset(dx, dy, dz)? },
        ("place", [id, x, y]) => Command::Place { id: id.parse()?, x: real("x", x)?, y: real("y", y)? },
        ("wander", []) => Command::Wander,
        ("origin", [dx, dy, dz]) => Command::Origin { by: offset(dx, dy, dz)? },
        ("size", [size]) => Command::Resize { size: MeadowSettings::parse_size(size)? },
        ("hedge", [cell, state]) => Command::Hedge {
            cells: vec![grid.parse_cell(cell)?],
            on: Kind::choose("hedge", state, &["on", "off"])? == 0,
        },
        ("route", [id, cell]) => Command::Route { id: id.parse()?, to: grid.parse_cell(cell)? },
        ("cull", [kind, percent]) => Command::Cull {
            species: Species::parse("kind", kind.strip_suffix('s').unwrap_or(kind))?,
            percent: whole("percent", percent.trim_end_matches('%'), 1..=100)? as u8,
        },
        ("tune", [key, value]) => {
            Meadow::tune(key, MeadowSettings::default().setting(key)?.kind.parse(key, value)?)
        }
        _ => return Err(misuse(verb)),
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

fn misuse(verb: &str) -> Refusal {
    let verb_of = |form: &'static str| form.split(' ').next().unwrap_or(form);
    match COMMANDS.iter().find(|(form, _)| verb_of(form) == verb) {
        Some((form, _)) => Refusal::new(format!("Write it as: {form}.")),
        None => Refusal::unknown("command", verb, COMMANDS.map(|(form, _)| verb_of(form))),
    }
}
