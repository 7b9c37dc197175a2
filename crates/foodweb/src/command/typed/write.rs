//! A command as the line that gives it.

use crate::command::selection::typed_conditions;
use crate::{Brush, Stroke, WebCommand, WebSettings};
use engine::brush;
use engine::settings::Value;
use engine::typed::{self, word};

/// The line that [`read`](super::read) takes for this command.
pub fn write(web: &WebSettings, command: &WebCommand) -> String {
    let any =
        |name: &Option<String>| name.as_deref().map(|name| format!(" {}", word(name))).unwrap_or_default();
    let all = |settings: &[(String, Value)]| -> String {
        settings.iter().map(|(key, value)| format!(" {}", word(&format!("{key}={value}")))).collect()
    };
    match command {
        WebCommand::Tune { key, value } => typed::tune_line(key, value),
        WebCommand::Set { settings } => format!("set{}", all(settings)),
        WebCommand::WriteRule { name, settings } => format!("rule {}{}", word(name), all(settings)),
        WebCommand::AddGround { name, settings } => format!("ground {}{}", word(name), all(settings)),
        WebCommand::AddSpecies { name, template, settings } => {
            format!("introduce {} {template}{}", word(name), all(settings))
        }
        WebCommand::CopySpecies { species, name } => format!("copy {} {}", word(species), word(name)),
        WebCommand::RenameSpecies { species: thing, name } | WebCommand::Rename { thing, name } => {
            format!("rename {} {}", word(thing), word(name))
        }
        WebCommand::RemoveSpecies { species: thing } | WebCommand::Withdraw { thing } => {
            format!("withdraw {}", word(thing))
        }
        WebCommand::Link { food, eater } => format!("link {} {}", word(food), word(eater)),
        WebCommand::CutLink { food, eater } => format!("unlink {} {}", word(food), word(eater)),
        WebCommand::Add { species, count, such } => {
            format!("add {} {count}{}", word(species), typed_conditions(such))
        }
        WebCommand::Cull { species, percent, only } => {
            let (name, sign) = (
                web.population(species).map_or("", |id| &web[id].name),
                if only.is_all() { "" } else { "%" },
            );
            format!("cull {} {percent}{sign}{}", word(name), only.typed())
        }
        WebCommand::Thin { species, count } => format!("thin {} {count}", word(species)),
        WebCommand::Make { species, amount, into, only } => {
            format!("make {} {} {}{}", word(species), Value::Amount(*amount), word(into), only.typed())
        }
        WebCommand::Cross { species, parents, young, by } => {
            let ([mother, father], by) = (
                parents.each_ref().map(|own| word(&own.join(","))),
                (!by.is_empty()).then(|| format!(" by{}", typed_conditions(by))),
            );
            format!("cross {} {mother} {father} {young}{}", word(species), by.unwrap_or_default())
        }
        WebCommand::Sample(sampling) => super::sampling::write(sampling),
        WebCommand::Paint(Stroke { brush, from, to, radius }) => {
            let place = brush::typed(*from, *to, *radius);
            match brush {
                Brush::Species(name) => format!("paint {} {place}", word(name)),
                Brush::Clear => format!("clear {place}"),
                land => format!("lay {} {place}", word(land.name())),
            }
        }
        WebCommand::Fill { brush, corners: [[x, y], [x2, y2]] } => {
            format!("fill {} {x} {y} {x2} {y2}", word(brush.name()))
        }
        WebCommand::Move { animal, to: [x, y], or_any } => {
            format!("move {:016X} {x} {y}{}", animal.0, any(or_any))
        }
        WebCommand::Remove { animal, or_any } => format!("remove {:016X}{}", animal.0, any(or_any)),
    }
}
