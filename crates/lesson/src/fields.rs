//! Taking a TOML table apart, with a plain sentence for each slip.

use crate::text::tidied;
use engine::{Refusal, number};
use std::ops::RangeInclusive;
use toml::{Table, Value};

/// A table that has none but known keys.
pub struct Fields<'a>(&'a Table);

impl<'a> Fields<'a> {
    /// `what` is what sentences call the table.
    pub fn of(value: &'a Value, what: &str, known: &[&str]) -> Result<Self, Refusal> {
        let table = value.as_table().ok_or_else(|| wrong(what, value, "a table"))?;
        match table.keys().find(|key| !known.contains(&key.as_str())) {
            Some(stray) => {
                Err(Refusal::unknown(&format!("key of {what} called"), stray, known.iter().copied()))
            }
            None => Ok(Self(table)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Value> {
        self.0.get(key)
    }

    pub fn text(&self, key: &str) -> Result<Option<String>, Refusal> {
        self.get(key).map(|value| text(key, value)).transpose()
    }

    pub fn needed_text(&self, key: &str, example: &str) -> Result<String, Refusal> {
        let missing =
            || Refusal::about(key, format!("{key} is missing; add a line such as {key} = {example}."));
        self.text(key)?.ok_or_else(missing)
    }

    /// One text alone counts as a list of one.
    pub fn texts(&self, key: &str) -> Result<Option<Vec<String>>, Refusal> {
        let each = |value: &Value| {
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            items.iter().map(|item| text(key, item)).collect()
        };
        self.get(key).map(each).transpose()
    }

    pub fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, Refusal> {
        self.text(key)?.map(|text| number::whole(key, &text, range)).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<bool, Refusal> {
        self.get(key)
            .map_or(Ok(false), |value| value.as_bool().ok_or_else(|| wrong(key, value, "true or false")))
    }

    /// The tables that are each headed `[[heading]]`.
    pub fn tables(&self, key: &str, heading: &str) -> Result<&'a [Value], Refusal> {
        let misheaded = || Refusal::new(format!("Head each of the {key} [[{heading}]], in double brackets."));
        self.get(key).map_or(Ok(&[]), |value| value.as_array().map(Vec::as_slice).ok_or_else(misheaded))
    }
}

/// A single value as text, without the space round it.
pub fn text(key: &str, value: &Value) -> Result<String, Refusal> {
    match value {
        Value::String(text) => Ok(tidied(text)),
        Value::Integer(whole) => Ok(whole.to_string()),
        Value::Float(real) => Ok(number::exact(*real)),
        Value::Boolean(flag) => Ok(flag.to_string()),
        _ => Err(wrong(key, value, "a text or a number")),
    }
}

fn wrong(key: &str, value: &Value, allowed: &str) -> Refusal {
    Refusal::not_allowed(key, format!("this {}", value.type_str()), allowed)
}
