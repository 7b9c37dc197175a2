//! The commands that give settings their values.

use crate::settings::{Name, Renaming};
use crate::{FoodWeb, Named, Template, WebCommand, WebSettings};
use engine::settings::{Settings, Value};
use engine::words::quoted;
use engine::{Refusal, World, typed};

/// A key and its value, with today's names in both.
fn present(web: &WebSettings, key: &str, text: &str) -> Result<(String, Value), Refusal> {
    let key = web.present_key(key);
    let value = web.setting(&key)?.kind.parse(&key, text)?;
    let Some((owner, field)) = key.split_once('.') else { return Ok((key, value)) };
    let about = match web.named(owner) {
        Some(Named::Rule(place)) => [&*web.rules[place].who, &web.rules[place].meets],
        _ => [owner, ""],
    };
    let is_of_a_plant =
        ["becomes", "otherwise"].contains(&field) && web.id_of(about[0]).is_some_and(|id| web[id].is_plant());
    let value = Renaming(&|name| Some(web.present_name(name))).value(
        about,
        if is_of_a_plant { "who" } else { field },
        &value,
    );
    Ok((key, value))
}

pub(super) fn tuning(web: &WebSettings, words: &[&str]) -> Result<WebCommand, Refusal> {
    let Some((key, text)) = typed::tuning(words) else { return FoodWeb::read_tune(web, words) };
    FoodWeb::read_tune(web, &["tune", &web.present_key(key), &text])?;
    present(web, key, &text).map(|(key, value)| WebCommand::Tune { key, value })
}

/// Reads each `KEY=VALUE`, whose key follows a `prefix`, under the settings that those before it leave.
fn read_all(mut web: WebSettings, prefix: &str, words: &[&str]) -> Result<Vec<(String, Value)>, Refusal> {
    let split = |assignment: &&str| {
        let malformed =
            || Refusal::new(format!("A setting is given as KEY=VALUE, not {}.", quoted(assignment)));
        // A name may have an equals sign, and so may a condition.
        let splits = assignment
            .match_indices('=')
            .map(|(at, _)| (format!("{prefix}{}", &assignment[..at]), assignment[at + 1..].to_owned()));
        splits
            .clone()
            .find(|(key, _)| web.setting(&web.present_key(key)).is_ok())
            .or(splits.clone().next())
            .ok_or_else(malformed)
    };
    let mut all = words
        .iter()
        .map(split)
        .enumerate()
        .map(|(place, own)| Ok((place, own?)))
        .collect::<Result<Vec<_>, Refusal>>()?;
    all.sort_by_cached_key(|(_, (key, _))| (web.precedence(&web.present_key(key)), !key.ends_with(".meets")));
    let mut values = Vec::new();
    for (place, (key, text)) in all {
        let (key, value) = present(&web, &key, &text)?;
        web.set(&key, value.clone())?;
        values.push((place, key[prefix.len()..].to_owned(), value));
    }
    values.sort_by_key(|(place, ..)| *place);
    Ok(values.into_iter().map(|(_, key, value)| (key, value)).collect())
}

pub(super) fn several(web: &WebSettings, words: &[&str]) -> Result<WebCommand, Refusal> {
    let settings = read_all(web.clone(), "", words)?;
    settings.iter().try_for_each(|(key, _)| web.check_live(key))?;
    Ok(WebCommand::Set { settings })
}

pub(super) fn introduction(
    web: &WebSettings,
    name: &str,
    template: Template,
    words: &[&str],
) -> Result<WebCommand, Refusal> {
    let settings = read_all(web.with_new(name, template, &[])?, &format!("{name}."), words)?;
    Ok(WebCommand::AddSpecies { name: name.to_owned(), template, settings })
}

pub(super) fn ground(web: &WebSettings, name: &str, words: &[&str]) -> Result<WebCommand, Refusal> {
    let settings = read_all(web.with_member("grounds", name)?, &format!("{name}."), words)?;
    Ok(WebCommand::AddGround { name: name.to_owned(), settings })
}

pub(super) fn rule(web: &WebSettings, name: &str, words: &[&str]) -> Result<WebCommand, Refusal> {
    let name = web.present_name(Name::Rule(name));
    let settings = read_all(web.with_rule(&name, &[])?, &format!("{name}."), words)?;
    web.with_rule(&name, &settings)?.check()?;
    Ok(WebCommand::WriteRule { name, settings })
}
