//! Tables such as `[GROUP.NAME]`, for settings that have [groups](Settings::groups).

use super::{Entry, explained, written, written_key};
use crate::settings::{Settings, Value};
use crate::{AnySettings, Refusal};
use std::fmt::Write;

/// If the entries name any member, those that they name replace all that there were. Gives the entries
/// under the keys that the settings know, or else the line at fault.
pub(super) fn enrol(entries: &[Entry], settings: &mut dyn Settings) -> Result<Vec<Entry>, (usize, Refusal)> {
    let groups = settings.groups();
    let group_of = |entry: &Entry| groups.iter().position(|group| entry.path[0] == *group);
    let is_member = |entry: &Entry| entry.path.len() > 1 && group_of(entry).is_some();
    if entries.iter().any(is_member) {
        groups.iter().for_each(|group| settings.store(group, Value::Names(Vec::new())));
    }
    let (mut members, mut plain) = (vec![Vec::new(); groups.len()], Vec::new());
    for entry in entries {
        let Some(group) = group_of(entry).filter(|_| is_member(entry)) else {
            // A list of members goes first, since other keys may need them.
            plain.insert(if group_of(entry).is_some() { 0 } else { plain.len() }, entry.clone());
            continue;
        };
        if !members[group].contains(&entry.path[1]) {
            members[group].push(entry.path[1].clone());
            let names = Value::Names(members[group].clone());
            settings.set(groups[group], names).map_err(|refusal| (entry.line, refusal))?;
        }
        if entry.path.len() > 2 {
            plain.push(Entry { key: entry.path[1..].join("."), ..entry.clone() });
        } else if !entry.is_empty_table {
            let sentence = format!("{0} must be a table, headed [{0}], not a single value.", entry.key);
            return Err((entry.line, Refusal::about(&entry.key, sentence)));
        }
    }
    Ok(plain)
}

/// The settings that differ from the defaults: first those of the world, then a table for each member.
pub(super) fn write(settings: &AnySettings) -> String {
    let members = |group: &str| members(settings, group);
    let groups = settings.groups();
    let mut blank = settings.presets().swap_remove(0).2;
    groups.iter().for_each(|group| blank.store(group, Value::Names(Vec::new())));
    groups.iter().for_each(|group| blank.store(group, Value::Names(members(group))));
    let all = settings.values().into_iter().map(|(setting, value)| (setting.key, value));
    let changed: Vec<_> = all.filter(|(key, value)| blank.get(key).as_ref() != Some(value)).collect();
    let under = |prefix: &str| -> Vec<(&str, &Value)> {
        let inner = changed.iter().filter_map(|(key, value)| Some((key.strip_prefix(prefix)?, value)));
        inner.filter(|(key, _)| !key.contains('.')).collect()
    };
    let line = |(key, value): (&str, &Value)| format!("{} = {}", written_key(key), written(value));

    let mut lines: Vec<String> = under("").into_iter().map(line).collect();
    if groups.iter().all(|group| members(group).is_empty()) {
        lines.extend(groups.iter().map(|group| format!("{group} = []")));
    }
    let mut out = if lines.is_empty() { String::new() } else { format!("\n{}\n", lines.join("\n")) };
    for (group, name) in
        groups.iter().flat_map(|group| members(group).into_iter().map(move |name| (group, name)))
    {
        let _ = writeln!(out, "\n[{group}.{}]", written_key(&name));
        for (key, value) in under(&format!("{name}.")) {
            // A list whose names have values of their own is written as one inline table.
            let inner: Vec<String> = under(&format!("{name}.{key}.")).into_iter().map(line).collect();
            let _ = match inner.is_empty() {
                true => writeln!(out, "{}", line((key, value))),
                false => writeln!(out, "{key} = {{ {} }}", inner.join(", ")),
            };
        }
    }
    out
}

/// Whether a key is a group's list, or one of its members' settings.
pub(super) fn holds(settings: &AnySettings, key: &str) -> bool {
    settings.groups().contains(&key) || (!settings.groups().is_empty() && key.contains('.'))
}

/// A table for each member, with all its settings explained.
pub(super) fn write_members_in_full(settings: &AnySettings) -> String {
    let (values, mut out) = (settings.values(), String::new());
    for group in settings.groups() {
        for name in members(settings, group) {
            let _ = writeln!(out, "\n[{group}.{}]", written_key(&name));
            for (setting, value) in &values {
                let is_under = |key: &str, outer: &str| {
                    key.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'))
                };
                // A list whose names have values of their own is given by those.
                if is_under(&setting.key, &name)
                    && !values.iter().any(|(inner, _)| is_under(&inner.key, &setting.key))
                {
                    out += &explained(setting, &setting.key[name.len() + 1..], value);
                }
            }
        }
    }
    out
}

fn members(settings: &AnySettings, group: &str) -> Vec<String> {
    match settings.get(group) {
        Some(Value::Names(names)) => names,
        _ => Vec::new(),
    }
}
