//! The ocean's commands as they are typed.

use super::{Content, Ocean, OceanCommand, OceanSettings, Place, SPECIES, Stroke};
use engine::typed::{self, Form, Stocking};
use engine::{Refusal, World, brush};

pub const FORMS: &[Form] = &[
    typed::ADD,
    typed::CULL,
    typed::TUNE,
    ("paint water|fish|reef|shark X Y [X2 Y2 [RADIUS]]", "Fill a cell, or those along a line"),
];

pub fn read(settings: &OceanSettings, words: &[&str]) -> Result<OceanCommand, Refusal> {
    let species = |name: &str| Ocean::columns(settings).population_named(name);
    Ok(match (typed::stocking(words)?, words) {
        (Some(Stocking::Add(name, count)), _) => OceanCommand::Scatter { species: species(&name)?, count },
        (Some(Stocking::Cull(name, percent)), _) => OceanCommand::Cull { species: species(&name)?, percent },
        (_, ["paint", content, place @ ..]) => {
            let content = Content::parse("What is painted", content.strip_suffix('s').unwrap_or(content))?;
            let (ends, radius) = brush::parse(place)?.ok_or_else(|| typed::misuse("paint", FORMS))?;
            let [from, to] = ends.map(|[x, y]| Place { x, y });
            OceanCommand::Paint(Stroke { content, from, to, radius })
        }
        _ => Ocean::read_tune(settings, words)?,
    })
}

/// The line that [`read`] takes for this command.
pub fn write(command: &OceanCommand) -> String {
    let name = |species: &usize| SPECIES.get(*species).copied().unwrap_or_default();
    match command {
        OceanCommand::Tune { key, value } => typed::tune_line(key, value),
        OceanCommand::Cull { species, percent } => format!("cull {} {percent}", name(species)),
        OceanCommand::Scatter { species, count } => format!("add {} {count}", name(species)),
        OceanCommand::Paint(Stroke { content, from, to, radius }) => {
            format!("paint {content} {}", brush::typed([from.x, from.y], [to.x, to.y], *radius))
        }
    }
}
