//! Tables such as `[GROUP.NAME]`, for settings that have [groups](Settings::groups).

use super::{Entry, explained, written, written_key};
use crate::settings::{Kind, Setting, Settings, Value};
use crate::{AnySettings, Refusal};
use std::collections::BTreeSet;
use std::fmt::Write;

/// Brings in the members that the entries name. Gives the other entries, under the keys that the settings know, or
/// else the line at fault.
pub(super) fn enrol(entries: &[Entry], settings: &mut dyn Settings) -> Result<Vec<Entry>, (usize, Refusal)> {
    let groups = settings.groups();
    let is_member = |entry: &Entry, group: &str| entry.path.len() > 1 && entry.path[0] == group;
    let replaced = || groups.iter().filter(|group| group.is_replaced);
    if replaced().any(|group| entries.iter().any(|entry| is_member(entry, group.key))) {
        replaced().for_each(|group| settings.store(group.key, Value::Names(Vec::new())));
    }
    let mut left: Vec<Option<Entry>> = entries.iter().cloned().map(Some).collect();
    for group in groups {
        // A user's name wins over that of a later group.
        let is_taken = !group.is_replaced && all_members(settings).any(|name| name == group.key);
        for (entry, left) in entries.iter().zip(&mut left) {
            let mut names = members(settings, group.key);
            let is_its_setting =
                || entry.path.len() == 2 && !entry.is_empty_table || settings.setting(&entry.key).is_ok();
            if entry.key == group.key {
                names = entry.names().map_err(|refusal| (entry.line, refusal))?;
            } else if !is_member(entry, group.key) || (is_taken && is_its_setting()) {
                continue;
            } else if entry.path.len() == 2 && !entry.is_empty_table {
                let sentence = format!("{0} must be a table, headed [{0}], not a single value.", entry.key);
                return Err((entry.line, Refusal::about(&entry.key, sentence)));
            } else if !names.contains(&entry.path[1]) {
                names.push(entry.path[1].clone());
            }
            if names != members(settings, group.key) {
                settings.set(group.key, Value::Names(names)).map_err(|refusal| (entry.line, refusal))?;
            }
            *left = (entry.path.len() > 2).then(|| Entry { key: entry.path[1..].join("."), ..entry.clone() });
        }
    }
    Ok(left.into_iter().flatten().collect())
}

/// The values that a scenario must give, besides the members themselves.
fn needed(settings: &AnySettings) -> Vec<(Setting, Value)> {
    let (groups, mut so_far) = (settings.groups(), settings.defaults_of_its_world());
    groups.iter().for_each(|group| so_far.store(group.key, Value::Names(Vec::new())));
    groups.iter().for_each(|group| so_far.store(group.key, Value::Names(members(&**settings, group.key))));
    let (mut all, mut needed) = (settings.values(), BTreeSet::<String>::new());
    let mut in_turn = all.clone();
    in_turn.sort_by_key(|(setting, _)| settings.precedence(&setting.key));
    for (Setting { key, .. }, value) in in_turn {
        let is_in_a_list = key.rsplit_once('.').is_some_and(|(list, _)| needed.contains(list));
        if is_in_a_list || so_far.get(&key).as_ref() != Some(&value) {
            so_far.store(&key, value);
            so_far.follow(&key);
            needed.insert(key.into_owned());
        }
    }
    all.retain(|(setting, _)| needed.contains(&*setting.key));
    without_lists(all)
}

/// Drops each setting that has others under it: a list whose names have values of their own is given by those.
pub(super) fn without_lists(mut values: Vec<(Setting, Value)>) -> Vec<(Setting, Value)> {
    let lists = values.iter().filter_map(|(setting, _)| Some(setting.key.rsplit_once('.')?.0.to_owned()));
    let lists: BTreeSet<String> = lists.collect();
    // A member may have the name of one of the world's own settings.
    let may_be_a_list = |setting: &Setting| matches!(setting.kind, Kind::Names) || setting.key.contains('.');
    values.retain(|(setting, _)| !(may_be_a_list(setting) && lists.contains(&*setting.key)));
    values
}

/// The settings that differ from the defaults: first those of the world, then a table for each member, and then
/// the world's own tables.
pub(super) fn write(settings: &AnySettings) -> String {
    let (needed, groups) = (needed(settings), settings.groups());
    let all = || needed.iter().map(|(setting, value)| (&*setting.key, value));
    let under = |name: &str| {
        all()
            .filter_map(|(key, value)| Some((key.strip_prefix(name)?.strip_prefix('.')?, value)))
            .collect::<Vec<_>>()
    };
    let line = |&(key, value): &(&str, &Value)| format!("{} = {}", written_key(key), written(value));

    let mut lines: Vec<String> = all().filter(|(key, _)| !key.contains('.')).map(|own| line(&own)).collect();
    let replaced = groups.iter().filter(|group| group.is_replaced);
    if replaced.clone().all(|group| members(&**settings, group.key).is_empty()) {
        lines.extend(replaced.map(|group| format!("{} = []", group.key)));
    }
    let mut out = if lines.is_empty() { String::new() } else { format!("\n{}\n", lines.join("\n")) };
    for (group, name) in groups
        .iter()
        .flat_map(|group| members(&**settings, group.key).into_iter().map(|name| (group.key, name)))
    {
        let _ = writeln!(out, "\n[{group}.{}]", written_key(&name));
        let (own, mut tables) = (under(&name), BTreeSet::new());
        for setting in &own {
            match setting.0.split_once('.') {
                None => _ = writeln!(out, "{}", line(setting)),
                Some((table, _)) if tables.insert(table) => {
                    let inner = Vec::from_iter(under(&format!("{name}.{table}")).iter().map(line));
                    let _ = writeln!(out, "{table} = {{ {} }}", inner.join(", "));
                }
                Some(_) => {}
            }
        }
    }
    let mut tables: Vec<&str> = all()
        .filter(|(key, _)| !holds(settings, key))
        .filter_map(|(key, _)| Some(key.split_once('.')?.0))
        .collect();
    tables.dedup();
    for table in tables {
        let _ = writeln!(out, "\n[{table}]\n{}", Vec::from_iter(under(table).iter().map(line)).join("\n"));
    }
    out
}

/// Whether a key is a group's list, or one of its members' settings.
pub(super) fn holds(settings: &AnySettings, key: &str) -> bool {
    match key.split_once('.') {
        Some((owner, _)) => all_members(&**settings).any(|name| name == owner),
        None => settings.groups().iter().any(|group| group.key == key),
    }
}

/// A table for each member, with all its settings explained.
pub(super) fn write_members_in_full(settings: &AnySettings) -> String {
    let (values, mut out) = (without_lists(settings.values()), String::new());
    for group in settings.groups() {
        for name in members(&**settings, group.key) {
            let _ = writeln!(out, "\n[{}.{}]", group.key, written_key(&name));
            for (setting, value) in &values {
                if let Some(own) = setting.key.strip_prefix(&name).and_then(|rest| rest.strip_prefix('.')) {
                    out += &explained(setting, own, value);
                }
            }
        }
    }
    out
}

fn members(settings: &dyn Settings, group: &str) -> Vec<String> {
    match settings.get(group) {
        Some(Value::Names(names)) => names,
        _ => Vec::new(),
    }
}

fn all_members(settings: &dyn Settings) -> impl Iterator<Item = String> {
    settings.groups().iter().flat_map(|group| members(settings, group.key))
}
