//! Commands as they are typed at the console or planned, and those of them that every habitat shares.

mod words;

pub use words::{word, words};

use crate::Refusal;
use crate::cull::Share;
use crate::number::whole;
use crate::settings::Value;

/// How a command is written, and what it does.
pub type Form = (&'static str, &'static str);

pub const ADD: Form = ("add NAME COUNT", "Add so many of a species, at random places");
pub const CULL: Form = ("cull NAME PERCENT", "Remove a share of a species, at random");
pub const TUNE: Form = ("tune KEY VALUE", "Change a setting while the world runs");

/// The word that a command begins with.
pub fn verb_of((form, _): &Form) -> &'static str {
    form.split(' ').next().unwrap_or(form)
}

/// The refusal of a line that begins with `verb` and fits none of the `forms`.
pub fn misuse(verb: &str, forms: &[Form]) -> Refusal {
    let own: Vec<&str> = forms.iter().filter(|form| verb_of(form) == verb).map(|(form, _)| *form).collect();
    if own.is_empty() {
        let mut verbs: Vec<&str> = forms.iter().map(verb_of).collect();
        verbs.dedup();
        return Refusal::unknown("command", verb, verbs);
    }
    Refusal::new(format!("Write it as: {}.", own.join(", or ")))
}

/// A change to one population, which is named as it was typed.
pub enum Stocking {
    Add(String, u32),
    Cull(String, Share),
}

/// Reads `add` or `cull`, and gives nothing for any other line.
pub fn stocking(words: &[&str]) -> Result<Option<Stocking>, Refusal> {
    Ok(match words {
        ["add", name @ .., count] if !name.is_empty() => {
            Some(Stocking::Add(name.join(" "), whole("count", count, 1..=1_000_000_000)?))
        }
        ["cull", name @ .., percent] if !name.is_empty() => {
            Some(Stocking::Cull(name.join(" "), Share::parse(percent)?))
        }
        _ => None,
    })
}

/// The line that [`tuning`] reads as this change.
pub fn tune_line(key: &str, value: &Value) -> String {
    format!("tune {} {}", word(key), word(&value.to_string()))
}

/// The key and the value of `tune KEY VALUE` or `tune KEY=VALUE`.
pub fn tuning<'a>(words: &[&'a str]) -> Option<(&'a str, String)> {
    match words {
        ["tune", assignment] => assignment.rsplit_once('=').map(|(key, text)| (key, text.to_owned())),
        ["tune", key, value @ ..] => Some((key, value.join(" "))),
        _ => None,
    }
}
