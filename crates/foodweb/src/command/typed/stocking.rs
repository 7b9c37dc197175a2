//! The commands that begin with a species and an amount.

use crate::command::selection::conditions;
use crate::command::{MOST_CROSSED, Population, Selection};
use crate::settings::{Name, Renaming};
use crate::{Cross, WebCommand, WebSettings};
use engine::Refusal;
use engine::cull::Share;
use engine::number::whole;
use engine::settings::{Kind, Value};
use engine::words::quoted;

const MOST: u32 = 1_000_000_000;

/// Reads the words after the `verb`. Nothing, if they fit none of its forms.
pub(super) fn read(web: &WebSettings, verb: &str, words: &[&str]) -> Result<Option<WebCommand>, Refusal> {
    // A name with spaces needs no quotes, and may end in a number.
    let starts_a_number =
        |word: &str| word.starts_with(|first: char| first.is_ascii_digit() || "-.,".contains(first));
    let ends = (1..words.len()).filter(|&end| verb == "cross" || starts_a_number(words[end]));
    let found = ends.clone().rev().find(|&end| web.meant_by(&words[..end].join(" ")).is_ok());
    let Some(end) = found.or(ends.clone().next()).or(words.len().checked_sub(1).filter(|&last| last > 0))
    else {
        return Ok(None);
    };
    let species = web.meant_by(&words[..end].join(" "))?;
    let (id, present) = (web.find(&species)?, |name: Name| Some(web.present_name(name)));
    let renamed = |list: Vec<String>| {
        Vec::from_iter(list.iter().filter_map(|own| Renaming(&present).condition(&species, own)))
    };
    let selection = |words| {
        let only = Selection::read(words).map(|own| own.renamed(Renaming(&present), &species));
        only.map(|own| web.clauses(id, &own.wanted, &own.unwanted).map(|_| own)).transpose()
    };
    Ok(match (verb, &words[end..]) {
        ("add", [count, such @ ..]) => {
            let (count, such) = (
                whole("count", count, 1..=MOST)?,
                renamed(conditions(such.strip_prefix(&["while"]).unwrap_or(such))),
            );
            web.clauses(id, &such, &[])?;
            Some(WebCommand::Add { species, count, such })
        }
        ("cull", [percent, only @ ..])
            if !only.is_empty() && !percent.ends_with('%') && Selection::read(only).is_some() =>
        {
            return Err(Refusal::new(format!(
                "With a condition, give the share with its sign, as {}.",
                quoted(&format!("{percent}%"))
            )));
        }
        ("cull", [percent, only @ ..]) => {
            let percent = Share::parse(percent)?;
            selection(only)?.map(|only| WebCommand::Cull {
                species: Population::Named(species),
                percent,
                only,
            })
        }
        ("thin", [count]) => Some(WebCommand::Thin { species, count: whole("count", count, 0..=MOST)? }),
        ("make", [amount, into, only @ ..]) => {
            let Value::Amount(amount) = Kind::Amount(MOST).parse("The amount", amount)? else {
                return Ok(None);
            };
            let into = web.present_name(if web[id].is_plant() {
                Name::Species(into)
            } else {
                Name::Own(&species, into)
            });
            web.outcome(id, &into)?;
            selection(only)?.map(|only| WebCommand::Make { species, amount, into, only })
        }
        ("cross", [mother, father, young, by @ ..]) if matches!(by, [] | ["by", _, ..]) => {
            let (parents, by) = (
                [mother, father].map(|own| renamed(conditions(&[own]))),
                renamed(conditions(by.get(1..).unwrap_or_default())),
            );
            Cross::read(web, id, &parents, &by)?;
            Some(WebCommand::Cross {
                species,
                parents,
                young: whole("The number of young", young, 1..=MOST_CROSSED)?,
                by,
            })
        }
        _ => None,
    })
}
