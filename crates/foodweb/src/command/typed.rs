//! The food web's commands as they are typed.

use super::{Brush, Population, Stroke, Template, WebCommand};
use crate::{AnimalId, FoodWeb, WebSettings};
use engine::number::whole;
use engine::settings::{Kind, Settings, Value};
use engine::typed::{self, Form, Stocking, word};
use engine::words::quoted;
use engine::{Refusal, World, brush};

pub const FORMS: &[Form] = &[
    typed::ADD,
    typed::CULL,
    typed::TUNE,
    ("introduce NAME plant|grazer|hunter [KEY=VALUE…]", "Add a species to the web, and to the world"),
    ("copy NAME NEW", "Add a twin of a species"),
    ("rename NAME NEW", "Give a species another name"),
    ("withdraw NAME", "Take a species out of the web"),
    ("link FOOD EATER", "Let an animal eat a food, or a plant overgrow another"),
    ("unlink FOOD EATER", "Cut that link"),
    ("paint NAME X Y [X2 Y2 [RADIUS]]", "Put a species on a cell, or on those along a line"),
    ("lay rock|refuge|ground X Y [X2 Y2 [RADIUS]]", "Change the land there"),
    ("clear X Y [X2 Y2 [RADIUS]]", "Sweep the plants and the animals away there"),
    ("move ID X Y [NAME]", "Carry an animal to a cell; with NAME, any of that species will do"),
    ("remove ID [NAME]", "Take an animal out, likewise"),
];

const LAND: [(&str, Brush); 3] =
    [("rock", Brush::Rock), ("refuge", Brush::Refuge), ("ground", Brush::Ground)];

pub fn read(web: &WebSettings, words: &[&str]) -> Result<WebCommand, Refusal> {
    let meant = |name: &str| web.meant_by(name);
    let stroke = |brush, place| {
        let misuse = || typed::misuse(words[0], FORMS);
        let ([from, to], radius) = brush::parse(place)?.ok_or_else(misuse)?;
        Ok::<_, Refusal>(WebCommand::Paint(Stroke { brush, from, to, radius }))
    };
    let any = |name: &[&str]| name.first().copied().map(meant).transpose();
    Ok(match (typed::stocking(words)?, words) {
        (Some(Stocking::Add(name, count)), _) => WebCommand::Add { species: meant(&name)?, count },
        (Some(Stocking::Cull(name, percent)), _) => {
            WebCommand::Cull { species: Population::Named(meant(&name)?), percent }
        }
        (_, ["introduce", name, template, settings @ ..]) => introduction(web, name, template, settings)?,
        (_, ["copy", old, new]) => WebCommand::CopySpecies { species: meant(old)?, name: (*new).to_owned() },
        (_, ["rename", old, new]) => {
            WebCommand::RenameSpecies { species: meant(old)?, name: (*new).to_owned() }
        }
        (_, ["withdraw", name]) => WebCommand::RemoveSpecies { species: meant(name)? },
        (_, ["link", food, eater]) => WebCommand::Link { food: meant(food)?, eater: meant(eater)? },
        (_, ["unlink", food, eater]) => WebCommand::CutLink { food: meant(food)?, eater: meant(eater)? },
        (_, ["paint", name, place @ ..]) => stroke(Brush::Species(meant(name)?), place)?,
        (_, ["lay", land, place @ ..]) => {
            stroke(LAND[Kind::choose("The land", land, &LAND.map(|(word, _)| word))?].1.clone(), place)?
        }
        (_, ["clear", place @ ..]) => stroke(Brush::Clear, place)?,
        (_, ["move", id, x, y, name @ ..]) if name.len() < 2 => {
            let to = [whole("x", x, 0..=1_000_000)?, whole("y", y, 0..=1_000_000)?];
            WebCommand::Move { animal: animal(id)?, to, or_any: any(name)? }
        }
        (_, ["remove", id, name @ ..]) if name.len() < 2 => {
            WebCommand::Remove { animal: animal(id)?, or_any: any(name)? }
        }
        _ => tuning(web, words)?,
    })
}

/// The line that [`read`] takes for this command.
pub fn write(web: &WebSettings, command: &WebCommand) -> String {
    let any =
        |name: &Option<String>| name.as_deref().map(|name| format!(" {}", word(name))).unwrap_or_default();
    match command {
        WebCommand::Tune { key, value } => typed::tune_line(key, value),
        WebCommand::AddSpecies { name, template, settings } => {
            let own = settings.iter().map(|(key, value)| format!(" {}", word(&format!("{key}={value}"))));
            format!("introduce {} {template}{}", word(name), own.collect::<String>())
        }
        WebCommand::CopySpecies { species, name } => format!("copy {} {}", word(species), word(name)),
        WebCommand::RenameSpecies { species, name } => format!("rename {} {}", word(species), word(name)),
        WebCommand::RemoveSpecies { species } => format!("withdraw {}", word(species)),
        WebCommand::Link { food, eater } => format!("link {} {}", word(food), word(eater)),
        WebCommand::CutLink { food, eater } => format!("unlink {} {}", word(food), word(eater)),
        WebCommand::Add { species, count } => format!("add {} {count}", word(species)),
        WebCommand::Cull { species, percent } => {
            format!("cull {} {percent}", word(web.population(species).map_or("", |id| &web[id].name)))
        }
        WebCommand::Paint(Stroke { brush, from, to, radius }) => {
            let place = brush::typed(*from, *to, *radius);
            match (brush, LAND.iter().find(|(_, own)| own == brush)) {
                (Brush::Species(name), _) => format!("paint {} {place}", word(name)),
                (_, Some((land, _))) => format!("lay {land} {place}"),
                _ => format!("clear {place}"),
            }
        }
        WebCommand::Move { animal, to: [x, y], or_any } => {
            format!("move {:016X} {x} {y}{}", animal.0, any(or_any))
        }
        WebCommand::Remove { animal, or_any } => format!("remove {:016X}{}", animal.0, any(or_any)),
    }
}

/// Reads `tune`, in whose key and list a species may go by a name that it had before.
fn tuning(web: &WebSettings, words: &[&str]) -> Result<WebCommand, Refusal> {
    let Some((key, text)) = typed::tuning(words) else { return FoodWeb::read_tune(web, words) };
    let key = match key.split('.').collect::<Vec<_>>()[..] {
        [eater, "eats", food] => format!("{}.eats.{}", web.present_name(eater), web.present_name(food)),
        [species, field] => format!("{}.{field}", web.present_name(species)),
        _ => key.to_owned(),
    };
    let mut command = FoodWeb::read_tune(web, &["tune", &key, &text])?;
    if let WebCommand::Tune { value: Value::Names(names), .. } = &mut command {
        names.iter_mut().for_each(|name| *name = web.present_name(name).to_owned());
    }
    Ok(command)
}

fn introduction(
    web: &WebSettings,
    name: &str,
    template: &str,
    settings: &[&str],
) -> Result<WebCommand, Refusal> {
    let template = Template::parse("The kind of species", template)?;
    let with_it = web.with_new(name, template, &[])?;
    let setting = |assignment: &&str| {
        let malformed =
            || Refusal::new(format!("A setting is given as KEY=VALUE, not {}.", quoted(assignment)));
        let (field, text) = assignment.rsplit_once('=').ok_or_else(malformed)?;
        let field = match field.strip_prefix("eats.") {
            Some(food) => format!("eats.{}", web.present_name(food)),
            None => field.to_owned(),
        };
        let key = format!("{name}.{field}");
        Ok((field, with_it.setting(&key)?.kind.parse(&key, text)?))
    };
    let settings = settings.iter().map(setting).collect::<Result<_, Refusal>>()?;
    Ok(WebCommand::AddSpecies { name: name.to_owned(), template, settings })
}

fn animal(text: &str) -> Result<AnimalId, Refusal> {
    let refusal = |_| Refusal::not_allowed("An animal's ID", quoted(text), "up to 16 hexadecimal digits");
    u64::from_str_radix(text, 16).map(AnimalId).map_err(refusal)
}
