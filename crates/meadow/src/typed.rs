//! The meadow's commands as they are typed.

use super::{CellId, Command, Details, Grid, Meadow, MeadowSettings, Offset, Species};
use engine::number::{exact, real};
use engine::settings::{Kind, Value};
use engine::typed::{self, Form, Stocking, word};
use engine::words::quoted;
use engine::{Refusal, World};

/// The setting with each species' own names.
const NAME_LISTS: [(Species, &str); 2] = [(Species::Cat, "cat_names"), (Species::Snake, "snake_names")];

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
    ("hedge CELL… on|off", "Plant or clear hedges"),
    ("route ID CELL", "Send an animal to a cell by a shortest way"),
    ("names cat|snake [NAME…]", "Name a species from this list, or with none from the built-in one"),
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
    let species =
        |name: &str| Meadow::columns(settings).population_named(name).map(|column| Species::ALL[column]);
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
        ["hedge", cells @ .., state] if !cells.is_empty() => Command::Hedge {
            cells: cells.iter().copied().map(cell).collect::<Result<_, _>>()?,
            on: Kind::choose("hedge", state, &["on", "off"])? == 0,
        },
        ["names", kind, names @ ..] => {
            let (species, names) = (Species::parse("kind", kind)?, names.iter().map(|&name| name.to_owned()));
            let key = NAME_LISTS.iter().find(|(own, _)| *own == species).map_or("", |(_, key)| key);
            Meadow::tune(key, Value::Lines(names.collect()))
        }
        ["route", id, to] => Command::Route { id: id.parse()?, to: cell(to)? },
        _ => match typed::stocking(words)? {
            Some(Stocking::Add(name, count)) => Command::Scatter { species: species(&name)?, count },
            Some(Stocking::Cull(name, percent)) => Command::Cull { species: species(&name)?, percent },
            None => Meadow::read_tune(settings, words)?,
        },
    })
}

/// The line that [`command`] reads as this one.
pub fn line(command: &Command) -> String {
    let offset = |Offset { dx, dy, dz }: &Offset| [dx, dy, dz].map(|part| exact(*part)).join(" ");
    let fields = |Details { name, numbers }: &Details| {
        let name = name.iter().map(|name| format!(" name={}", word(name)));
        name.chain(numbers.iter().map(|(key, value)| format!(" {key}={}", exact(*value)))).collect::<String>()
    };
    match command {
        Command::Add { species, details } => format!("add {species}{}", fields(details)),
        Command::Scatter { species, count } => format!("add {species}s {count}"),
        Command::Set { id, details } => format!("set {id}{}", fields(details)),
        Command::Remove { id } => format!("remove {id}"),
        Command::Move { id, by } => format!("move {id} {}", offset(by)),
        Command::Place { id, x, y } => format!("place {id} {} {}", exact(*x), exact(*y)),
        Command::Wander => "wander".to_owned(),
        Command::Origin { by } => format!("origin {}", offset(by)),
        Command::Resize { size } => format!("size {size}"),
        Command::Hedge { cells, on } => {
            let cells: String = cells.iter().map(|cell| format!("{cell} ")).collect();
            format!("hedge {cells}{}", if *on { "on" } else { "off" })
        }
        Command::Route { id, to } => format!("route {id} {to}"),
        Command::Cull { species, percent } => format!("cull {species}s {percent}"),
        Command::Tune { key, value } => match (value, NAME_LISTS.iter().find(|(_, own)| own == key)) {
            (Value::Lines(names), Some((species, _))) => {
                format!(
                    "names {species}{}",
                    names.iter().map(|name| format!(" {}", word(name))).collect::<String>()
                )
            }
            _ => typed::tune_line(key, value),
        },
    }
}

fn details(fields: &[&str]) -> Result<Details, Refusal> {
    let malformed = |field| {
        Refusal::new(format!("A field is KEY=VALUE, not {}; quote a name that has spaces.", quoted(field)))
    };
    let pairs: Result<Vec<_>, _> =
        fields.iter().map(|field| field.split_once('=').ok_or_else(|| malformed(field))).collect();
    Details::parse(pairs?)
}
