//! What a scenario holds beside its settings: a title, a preset, the unit of time, formulas, planned commands, and real counts.

use super::{Entry, entries, string};
use crate::formula::NamedFormula;
use crate::schedule::{Event, Schedule};
use crate::{Notes, Observed, Refusal, TimeScale, number};
use serde::{Deserialize, Serialize};
use std::fmt::Write;
use std::sync::Arc;
use toml::Spanned;
use toml::de::DeValue;

pub(super) const KEYS: [&str; 5] = ["title", "preset", "time_unit", "steps_per_unit", "events"];
const FORMULAS: &str = "formulas";
const EVENT_KEYS: [&str; 4] = ["at", "every", "until", "do"];

/// A line, and what is wrong with it.
type Fault = (usize, Refusal);

/// The line and the text of the entry with this key.
pub(super) fn text_of<'a>(entries: &'a [Entry], key: &str) -> Result<Option<(usize, &'a str)>, Fault> {
    let text = |entry: &'a Entry| match &entry.text {
        Ok(text) => Ok((entry.line, text.as_str())),
        Err(_) => Err((entry.line, Refusal::about(key, format!("{key} must be a single value.")))),
    };
    entries.iter().find(|entry| entry.key == key).map(text).transpose()
}

pub(super) fn notes(entries: &[Entry]) -> Result<Notes, Fault> {
    let title = text_of(entries, "title")?;
    let title = title.map(|(line, text)| Notes::title_from(text).map_err(|refusal| (line, refusal)));
    let time = match (text_of(entries, "time_unit")?, text_of(entries, "steps_per_unit")?) {
        (Some((unit_line, unit)), steps) => {
            let (steps_line, steps) = steps.unwrap_or((unit_line, "1"));
            TimeScale::new(unit, 1.0).map_err(|refusal| (unit_line, refusal))?;
            Some(TimeScale::parse(unit, steps).map_err(|refusal| (steps_line, refusal))?)
        }
        (None, Some((line, _))) => {
            return Err((
                line,
                Refusal::new("steps_per_unit needs a unit too, such as time_unit = \"year\"."),
            ));
        }
        (None, None) => None,
    };
    let is_a_formula = formulas_among(entries);
    let mut formulas: Vec<&Entry> =
        entries.iter().filter(|entry| is_a_formula(entry) && !entry.is_empty_table).collect();
    formulas.sort_by_key(|entry| entry.offset);
    let formula = |entry: &Entry| {
        let named = entry.text.clone().and_then(|text| NamedFormula::new(&entry.path[1..].join("."), &text));
        named.map_err(|refusal| (entry.line, refusal))
    };
    let formulas = formulas.into_iter().map(formula).collect::<Result<_, _>>()?;
    Ok(Notes { title: title.transpose()?.flatten(), time, formulas, ..Notes::default() })
}

/// Tells whether one of these entries is under `[formulas]`. A user's species of that name wins.
pub(super) fn formulas_among(all: &[Entry]) -> impl Fn(&Entry) -> bool + use<> {
    let is_a_member = |other: &Entry| {
        ![FORMULAS, "lesson"].contains(&&*other.path[0])
            && other.path.get(1).is_some_and(|name| name == FORMULAS)
    };
    let is_taken = all.iter().any(is_a_member);
    move |entry| !is_taken && entry.path[0] == FORMULAS && (entry.path.len() > 1 || entry.is_empty_table)
}

pub(super) fn write_formulas(notes: &Notes) -> String {
    let lines: String = notes
        .formulas
        .iter()
        .map(|own| format!("{} = {}\n", super::written_key(&own.name), string(&own.text)))
        .collect();
    if lines.is_empty() { lines } else { format!("\n[{FORMULAS}]\n{lines}") }
}

/// Each `[[events]]`, with the line of its command.
pub(super) fn events(
    list: &Spanned<DeValue>,
    line_of: &dyn Fn(usize) -> usize,
) -> Result<Vec<(usize, Event)>, Fault> {
    let misheaded = |value: &Spanned<DeValue>| {
        (
            line_of(value.span().start),
            Refusal::new("Head each planned command [[events]], in double brackets."),
        )
    };
    let event = |item: &Spanned<DeValue>| {
        let fields = entries(item.get_ref().as_table().ok_or_else(|| misheaded(item))?, &[], line_of);
        if let Some(stray) = fields.iter().find(|field| !EVENT_KEYS.contains(&&*field.key)) {
            let advice = "Settings go above the first [[events]].";
            let unknown = Refusal::unknown("key of an event", &stray.key, EVENT_KEYS);
            return Err((stray.line, Refusal::new(format!("{unknown} {advice}"))));
        }
        let [at, every, until, command] = EVENT_KEYS.map(|key| text_of(&fields, key));
        let (Some((at_line, at)), Some((line, command))) = (at?, command?) else {
            let sentence = "An event needs a step and a command, such as at = 200 and do = \"cull NAME 50\".";
            return Err((line_of(item.span().start), Refusal::new(sentence)));
        };
        let [every, until] = [every?, until?].map(|field| field.map(|(_, text)| text));
        let placed = |refusal: Refusal| {
            let field = fields.iter().find(|field| Some(&field.key) == refusal.key.as_ref());
            (field.map_or(at_line, |field| field.line), refusal)
        };
        Ok((line, Event::new(at, every, until, command).map_err(placed)?))
    };
    list.get_ref().as_array().ok_or_else(|| misheaded(list))?.iter().map(event).collect()
}

/// The part of a scenario that holds the counts laid over its graph, in the fields that a save has for them.
#[derive(Serialize, Deserialize)]
struct Counts {
    observed: Arc<Observed>,
}

/// The counts in a scenario's text, which has them at this line.
pub(super) fn observed(text: &str, line: usize) -> Result<Arc<Observed>, Fault> {
    let unread = |error: toml::de::Error| Refusal::new(format!("In [observed]: {}.", error.message()));
    let Counts { observed } = toml::from_str(text).map_err(|error| (line, unread(error)))?;
    let notes = Notes { observed: Some(Arc::clone(&observed)), ..Notes::default() };
    notes.check().map(|()| observed).map_err(|refusal| (line, refusal))
}

pub(super) fn write_observed(notes: &Notes) -> String {
    let table = notes.observed.clone().and_then(|observed| toml::to_string(&Counts { observed }).ok());
    table.map(|table| format!("\n{table}")).unwrap_or_default()
}

/// The lines for the notes, which go above any table.
pub(super) fn write_notes(notes: &Notes) -> String {
    let title = notes.title.as_ref().map(|title| format!("title = {}\n", string(title)));
    let time = notes.time.as_ref().map(|time| {
        let steps = number::exact(time.steps_per_unit());
        format!("time_unit = {}\nsteps_per_unit = {steps}\n", string(time.unit()))
    });
    title.into_iter().chain(time).collect()
}

/// The tables for the plan, which go below the settings.
pub(super) fn write_events(schedule: &Schedule) -> String {
    let mut out = String::new();
    for Event { at, every, until, command } in schedule.events() {
        let every = every.map(|steps| format!("every = {steps}\n")).unwrap_or_default();
        let until = until.map(|step| format!("until = {step}\n")).unwrap_or_default();
        let _ = write!(out, "\n[[events]]\nat = {at}\n{every}{until}do = {}\n", string(command));
    }
    out
}
