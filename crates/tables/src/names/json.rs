//! Names in JSON: an array, or an object that holds one.

use super::{Found, heading_rank};
use crate::FileError;
use crate::table::plain;
use crate::words::{listed, quoted};
use serde_json::{Map, Value};

/// Whether the text opens as JSON does, and not as a name in brackets.
pub fn looks_like(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix(['[', '{']).map(str::trim_start);
    let opens = |rest: &str| rest.is_empty() || rest.starts_with(['"', '\'', '[', '{', ']', '}']);
    inside.is_some_and(|rest| opens(rest) || serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok())
}

pub fn names(text: &str, file: &str, column: Option<&str>) -> Result<Vec<Found>, FileError> {
    let value: Value = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or_default();
        FileError::at_line(file, error.line(), format!("This is not valid JSON: {cause}."))
    })?;
    let fault = |clause: String| FileError::content(file, clause);
    let items = match &value {
        Value::Object(object) => only_list(object, column).map_err(fault)?,
        other => other.as_array().map_or(&[][..], Vec::as_slice),
    };
    let name = |(index, item): (usize, &Value)| {
        let field = item.as_object().map_or(Some(item), |object| name_field(object, column));
        match field {
            Some(Value::String(name)) => Ok((0, crate::text::tidy(name))),
            Some(Value::Number(number)) => Ok((0, number.to_string())),
            Some(Value::Null) => Ok((0, String::new())),
            _ => Err(fault(format!("has no name in item {} of its list", index + 1))),
        }
    };
    items.iter().enumerate().map(name).collect()
}

/// The object's one array, or the one that `column` names.
fn only_list<'a>(object: &'a Map<String, Value>, column: Option<&str>) -> Result<&'a [Value], String> {
    let lists: Vec<(&String, &Vec<Value>)> =
        object.iter().filter_map(|(key, value)| Some((key, value.as_array()?))).collect();
    let chosen = lists.iter().find(|(key, _)| column.is_some_and(|column| plain(key) == plain(column)));
    match (chosen, lists.as_slice()) {
        (Some((_, list)), _) | (None, [(_, list)]) => Ok(list),
        (None, []) => Ok(&[]),
        _ => {
            let keys: Vec<String> = lists.iter().take(8).map(|(key, _)| quoted(key)).collect();
            Err(format!(
                "holds several lists ({}); keep one, or choose one with --column",
                listed(&keys, "and")
            ))
        }
    }
}

fn name_field<'a>(object: &'a Map<String, Value>, column: Option<&str>) -> Option<&'a Value> {
    let chosen = object.iter().find(|(key, _)| column.is_some_and(|column| plain(key) == plain(column)));
    let likeliest =
        || object.iter().filter(|(key, _)| heading_rank(key) > 1).max_by_key(|(key, _)| heading_rank(key));
    chosen.or_else(likeliest).map(|(_, value)| value)
}
