//! The food web's commands as they are typed. In any of them, a thing may go by a name that it had before.

mod assignments;
mod sampling;
mod stocking;
mod write;

pub use write::write;

use super::{Brush, Stroke, Template, WebCommand};
use crate::settings::Name;
use crate::{AnimalId, Named, Terrain, WebSettings};
use engine::number::whole;
use engine::typed::{self, Form};
use engine::words::quoted;
use engine::{Refusal, brush};

pub const FORMS: &[Form] = &[
    ("add NAME COUNT [CONDITION…]", "Add so many of a species, at random places, as in: add people 10 sick"),
    ("cull NAME PERCENT [while CONDITION…]", typed::CULL.1),
    typed::TUNE,
    ("set KEY=VALUE…", "Change several settings at once"),
    ("thin NAME COUNT", "Remove some of a species at random, until so many are left"),
    ("make NAME COUNT|PERCENT STATE [while CONDITION…]", "Put so many, or a share, into a state"),
    (
        "cross NAME GENOTYPE GENOTYPE COUNT [by CONDITION,…]",
        "Count so many young of such parents, and leave the world alone",
    ),
    ("quadrat X Y SIZE", "Count all that is in the square of cells with this top left corner"),
    ("quadrats N SIZE", "The same in so many squares, at random places"),
    ("transect X0 Y0 X1 Y1 [EVERY [SIZE]]", "The same in the cells along a line, or in squares round them"),
    (
        "catch NAME COUNT [mark] [near X Y RADIUS]",
        "Catch so many at random, count the marked, and let them go",
    ),
    ("introduce NAME plant|grazer|hunter [KEY=VALUE…]", "Add a species to the web, and to the world"),
    ("rule NAME KEY=VALUE…", "Add a rule, or write one afresh"),
    ("ground NAME [KEY=VALUE…]", "Add a ground of your own"),
    ("copy NAME NEW", "Add a copy of a species"),
    (
        "rename NAME NEW",
        "Rename a species, a rule, a ground, a season, or a state or an allele as SPECIES.NAME",
    ),
    ("withdraw NAME", "Take one of those out of the web"),
    ("link FOOD EATER", "Let an animal eat a food, or a plant overgrow another"),
    ("unlink FOOD EATER", "Cut that link"),
    ("paint NAME X Y [X2 Y2 [RADIUS]]", "Put a species on a cell, or on those along a line"),
    ("lay GROUND X Y [X2 Y2 [RADIUS]]", "Make the land there rock, refuge, ground, or a ground of your own"),
    ("fill NAME X Y X2 Y2", "Paint the cells from one corner to the other with a species, a ground or bare"),
    ("clear X Y [X2 Y2 [RADIUS]]", "Sweep the plants and the animals away there"),
    ("move ID X Y [NAME]", "Carry an animal to a cell; with NAME, any of that species will do"),
    ("remove ID [NAME]", "Take an animal out, likewise"),
];

pub fn read(web: &WebSettings, words: &[&str]) -> Result<WebCommand, Refusal> {
    let (meant, misuse) =
        (|name: &str| web.meant_by(name), || typed::misuse(words.first().unwrap_or(&""), FORMS));
    let stroke = |brush, place| {
        let ([from, to], radius) = brush::parse(place)?.ok_or_else(misuse)?;
        Ok::<_, Refusal>(WebCommand::Paint(Stroke { brush, from, to, radius }))
    };
    let any = |name: &[&str]| name.first().copied().map(meant).transpose();
    Ok(match *words {
        [verb @ ("add" | "cull" | "thin" | "make" | "cross"), ref rest @ ..] => {
            stocking::read(web, verb, rest)?.ok_or_else(misuse)?
        }
        ["quadrat" | "quadrats" | "transect" | "catch", ..] => {
            WebCommand::Sample(sampling::read(web, words)?.ok_or_else(misuse)?)
        }
        ["introduce", name, template, ref settings @ ..] => {
            assignments::introduction(web, name, Template::parse("The kind of species", template)?, settings)?
        }
        ["rule", name, ref settings @ ..] => assignments::rule(web, name, settings)?,
        ["ground", name, ref settings @ ..] => assignments::ground(web, name, settings)?,
        ["set", ref settings @ ..] if !settings.is_empty() => assignments::several(web, settings)?,
        ["copy", old, new] => WebCommand::CopySpecies { species: meant(old)?, name: new.to_owned() },
        ["rename", old, new] => match other_than_a_species(web, old) {
            Some(thing) => WebCommand::Rename { thing, name: new.to_owned() },
            None => WebCommand::RenameSpecies { species: meant(old)?, name: new.to_owned() },
        },
        ["withdraw", name] => match other_than_a_species(web, name) {
            Some(thing) => WebCommand::Withdraw { thing },
            None => WebCommand::RemoveSpecies { species: meant(name)? },
        },
        ["link", food, eater] => WebCommand::Link { food: meant(food)?, eater: meant(eater)? },
        ["unlink", food, eater] => WebCommand::CutLink { food: meant(food)?, eater: meant(eater)? },
        ["paint", name, ref place @ ..] => stroke(any_brush(web, name)?, place)?,
        ["lay", "bare", ref place @ ..] if ground(web, "bare").is_err() => stroke(Brush::Bare, place)?,
        ["lay", land, ref place @ ..] => stroke(ground(web, land)?, place)?,
        ["fill", name, ref place @ ..] if place.len() == 4 => WebCommand::Fill {
            brush: any_brush(web, name)?,
            corners: brush::parse(place)?.ok_or_else(misuse)?.0,
        },
        ["clear", ref place @ ..] => stroke(Brush::Clear, place)?,
        ["move", id, x, y, ref name @ ..] if name.len() < 2 => {
            let to = [whole("x", x, 0..=1_000_000)?, whole("y", y, 0..=1_000_000)?];
            WebCommand::Move { animal: animal(id)?, to, or_any: any(name)? }
        }
        ["remove", id, ref name @ ..] if name.len() < 2 => {
            WebCommand::Remove { animal: animal(id)?, or_any: any(name)? }
        }
        _ => assignments::tuning(web, words)?,
    })
}

/// The present name of the rule, ground, season, state or allele that is meant, if it is one of those.
fn other_than_a_species(web: &WebSettings, typed: &str) -> Option<String> {
    if let Some((species, word)) = typed.split_once('.') {
        let species = web.meant_by(species).unwrap_or_else(|_| species.to_owned());
        return Some(format!("{species}.{}", web.present_name(Name::Own(&species, word))));
    }
    let names = [Name::Rule(typed), Name::Surrounding(typed)].map(|name| web.present_name(name));
    names.into_iter().find(|name| web.named(name).is_some_and(|named| !matches!(named, Named::Species(_))))
}

fn ground(web: &WebSettings, name: &str) -> Result<Brush, Refusal> {
    Ok(match web.terrain(&web.present_name(Name::Surrounding(name)))? {
        Terrain::ROCK => Brush::Rock,
        Terrain::REFUGE => Brush::Refuge,
        Terrain::GROUND => Brush::Ground,
        own => Brush::OwnGround(web.name_of(own).to_owned()),
    })
}

/// A species, a ground or `bare`. A user's name wins.
fn any_brush(web: &WebSettings, name: &str) -> Result<Brush, Refusal> {
    match (web.id_of(name), ground(web, name)) {
        (None, Ok(ground)) if web.meant_by(name).is_err() || matches!(ground, Brush::OwnGround(_)) => {
            Ok(ground)
        }
        _ if name == Brush::Bare.name() && web.meant_by(name).is_err() => Ok(Brush::Bare),
        _ => web.meant_by(name).map(Brush::Species),
    }
}

fn animal(text: &str) -> Result<AnimalId, Refusal> {
    let refusal = |_| Refusal::not_allowed("An animal's ID", quoted(text), "up to 16 hexadecimal digits");
    u64::from_str_radix(text, 16).map(AnimalId).map_err(refusal)
}
