//! Names in JSON, taken as a table: each list of texts is a column, and so is each field of a list of objects.

use super::columns::Columns;
use crate::table::{TableRow, plain};
use crate::{FileError, text};
use serde_json::Value;
use std::collections::HashMap;

/// Whether the text opens as JSON does, and not as a name in brackets.
pub fn looks_like(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix(['[', '{']).map(str::trim_start);
    let opens = |rest: &str| rest.is_empty() || rest.starts_with(['"', '\'', '“', '[', '{', ']', '}']);
    inside.is_some_and(|rest| opens(rest) || serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok())
}

pub fn columns(text: &str, file: &str) -> Result<Columns, FileError> {
    let value: Value = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line").next().unwrap_or_default();
        FileError::at_line(file, error.line(), format!("This is not valid JSON: {cause}."))
    })?;
    let fields = value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    let lists: Vec<_> =
        fields.chain([("name", &value)]).filter_map(|(key, list)| Some((key, list.as_array()?))).collect();
    let (mut headings, mut cells, mut places) = (Vec::new(), Vec::new(), HashMap::new());
    for (key, list) in &lists {
        for (index, item) in list.iter().enumerate() {
            let fields = item.as_object().into_iter().flatten().map(|(field, value)| match lists.len() {
                1 => (field.clone(), value),
                _ => (format!("{key} ({field})"), value),
            });
            for (heading, value) in fields.chain((!item.is_object()).then(|| (key.to_string(), item))) {
                let cell = match value {
                    Value::String(name) => text::tidy(name),
                    Value::Number(number) => number.to_string(),
                    _ if value.is_null() || item.is_object() => continue,
                    _ => {
                        return Err(FileError::content(
                            file,
                            format!("has no name in item {} of its list", index + 1),
                        ));
                    }
                };
                let place = *places.entry(plain(&heading)).or_insert(headings.len());
                if place == headings.len() {
                    headings.push(heading);
                }
                cells.push((place, (0, cell)));
            }
        }
    }
    Ok(Columns { header: TableRow::new(0, headings), cells })
}
