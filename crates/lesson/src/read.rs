//! From TOML to a script.

use crate::fields::{self, Fields};
use crate::{
    Button, Counts, CountsTable, Fault, Hidden, Illustration, Key, Page, Question, Script, Sweep, Tolerance,
};
use engine::Refusal;
use engine::run::Step;
use std::sync::Arc;
use tables::{File, FileError, Source};
use toml::Value;

const PAGE_KEYS: [&str; 10] =
    ["text", "picture", "show", "panel", "hide", "stop_at", "buttons", "sweep", "counts", "questions"];

impl Script {
    /// The `[lesson]` in the text of a scenario. It has yet to be [checked](Script::check) against its world.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        Self::parse_beside(text, None)
    }

    /// The same, for the text of a file that may name others.
    pub(crate) fn parse_beside(text: &str, beside: Option<&dyn File>) -> Result<Self, Fault> {
        let file: toml::Table =
            text.parse().map_err(|error: toml::de::Error| Refusal::new(error.message()))?;
        let table = file.get("lesson").ok_or_else(|| Refusal::new("There is no [lesson] in it."))?;
        let advised = |refusal| Refusal::new(format!("{refusal} Settings go above [lesson]."));
        let fields =
            Fields::of(table, "[lesson]", &["title", "own_world", "speed", "pages"]).map_err(advised)?;
        let pages = fields.tables("pages", "lesson.pages")?.iter().enumerate();
        let script = Self {
            title: fields.needed_text("title", "\"Who keeps the grass green?\"")?,
            own_world: fields.flag("own_world")?,
            speed: fields.whole("speed", Self::SPEEDS)?,
            pages: pages
                .map(|(place, value)| page(value, beside).map_err(|fault| fault.on_page(place)))
                .collect::<Result<_, _>>()?,
        };
        script.check_alone().map(|()| script)
    }
}

fn page(value: &Value, beside: Option<&dyn File>) -> Result<Page, Fault> {
    let fields = Fields::of(value, "a page", &PAGE_KEYS)?;
    let hide: Vec<String> = fields.texts("hide")?.iter().flatten().map(|word| word.to_lowercase()).collect();
    if let Some(stray) = hide.iter().find(|word| !Hidden::WORDS.contains(&word.as_str())) {
        return Err(Refusal::unknown("thing to hide called", stray, Hidden::WORDS).into());
    }
    let [hides_counts, hides_estimates] = Hidden::WORDS.map(|word| hide.iter().any(|own| own == word));
    let questions = fields.tables("questions", "lesson.pages.questions")?.iter().enumerate();
    Ok(Page {
        text: fields.text("text")?.unwrap_or_default(),
        show: fields.texts("show")?.or_else(|| fields.get("panel").map(|_| Vec::new())),
        panel: fields.text("panel")?,
        hidden: Hidden { counts: hides_counts, estimates: hides_estimates },
        stop_at: fields.whole("stop_at", Page::STEPS)?.map(|step| Step(step.into())),
        buttons: fields.get("buttons").map(buttons).transpose()?.unwrap_or_default(),
        sweep: fields.get("sweep").map(sweep).transpose()?,
        counts: fields.get("counts").map(|value| counts(value, beside)).transpose()?,
        picture: fields.get("picture").map(|value| picture(value, beside)).transpose()?,
        questions: questions
            .map(|(place, value)| question(value).map_err(|refusal| Fault::in_question(place, refusal)))
            .collect::<Result<_, _>>()?,
    })
}

/// Reads the file that a `key` names.
fn enclosed<T>(
    beside: Option<&dyn File>,
    key: &str,
    name: &str,
    read: fn(&dyn File) -> Result<T, FileError>,
) -> Result<T, Refusal> {
    let lesson =
        beside.ok_or_else(|| Refusal::new(format!("The file for its {key} did not come with it.")))?;
    read(&*lesson.named(key, name)).map_err(|error| Refusal::new(error.sentence))
}

fn counts(value: &Value, beside: Option<&dyn File>) -> Result<Counts, Refusal> {
    if value.is_table() {
        let fields = Fields::of(value, "a table of counts", &["name", "table"])?;
        let name = fields.text("name")?.unwrap_or_else(|| "The lesson's counts".to_owned());
        // Trimming it would take a blank first heading away.
        let text = fields.get("table").and_then(Value::as_str);
        let text =
            text.ok_or_else(|| Refusal::new("Write counts as \"FILE.csv\", or as { table = \"…\" }."))?;
        let table = CountsTable::of(&Source::of_text(&name, text));
        return table.map(Counts::Table).map_err(|error| Refusal::new(error.sentence));
    }
    let word = fields::text("counts", value)?;
    match Counts::named(&word) {
        Some(counts) => Ok(counts),
        None if word.contains('.') => enclosed(beside, "counts", &word, CountsTable::read).map(Counts::Table),
        None => Err(Refusal::unknown("table of counts", &word, Counts::NAMED.map(|(word, _)| word))),
    }
}

fn picture(value: &Value, beside: Option<&dyn File>) -> Result<Illustration, Refusal> {
    let misshapen =
        || Refusal::new("Write a picture as { file = \"pond.jpg\", description = \"What it shows\" }.");
    value.as_table().ok_or_else(misshapen)?;
    let fields = Fields::of(value, "a picture", &["file", "data", "description"])?;
    let data: Arc<str> = match (fields.text("file")?, fields.text("data")?) {
        (Some(name), None) => enclosed(beside, "picture", &name, Illustration::data_of)?,
        (None, Some(data)) => data.into(),
        _ => return Err(misshapen()),
    };
    Ok(Illustration { data, description: fields.text("description")?.unwrap_or_default() })
}

fn buttons(value: &Value) -> Result<Vec<Button>, Refusal> {
    let misshapen = || Refusal::new("Write buttons as { \"Its label\" = \"cull NAME 50\" }.");
    let button = |(label, command): (&String, &Value)| {
        Ok(Button { label: crate::tidied(label), command: fields::text("A button's command", command)? })
    };
    value.as_table().ok_or_else(misshapen)?.iter().map(button).collect()
}

fn sweep(value: &Value) -> Result<Sweep, Refusal> {
    let fields = Fields::of(value, "a sweep", &["vary", "repeats", "steps", "show"])?;
    Ok(Sweep {
        vary: fields.texts("vary")?.unwrap_or_default(),
        repeats: fields.whole("repeats", Sweep::REPEATS)?.unwrap_or(10),
        steps: fields.whole("steps", Sweep::STEPS)?.unwrap_or(1000),
        show: fields.text("show")?,
    })
}

fn question(value: &Value) -> Result<Question, Refusal> {
    let fields =
        Fields::of(value, "a question", &["id", "ask", "choices", "answer", "number", "points", "guide"])?;
    let choices = fields.texts("choices")?.unwrap_or_default();
    Ok(Question {
        id: fields.needed_text("id", "\"why\"")?,
        ask: fields.needed_text("ask", "\"Why?\"")?,
        key: fields.get("answer").map(|answer| key(answer, !choices.is_empty())).transpose()?,
        is_numeric: fields.flag("number")?,
        points: fields.text("points")?.map(|text| text.parse()).transpose()?,
        guide: fields.text("guide")?.unwrap_or_default(),
        choices,
    })
}

fn key(value: &Value, has_choices: bool) -> Result<Key, Refusal> {
    if let Some(words) = value.as_array() {
        let words = words.iter().map(|word| fields::text("answer", word)).collect::<Result<_, _>>()?;
        return Key::of_words(words).ok_or_else(|| Refusal::new("Its list of answers is empty."));
    } else if !value.is_table() {
        return Ok(match number_in(value).filter(|_| !has_choices) {
            Some(value) => Key::Value { value, within: Tolerance::EXACT },
            None => Key::Text(fields::text("answer", value)?),
        });
    }
    let fields = Fields::of(value, "an answer", &["value", "count", "formula", "step", "within"])?;
    let real = |key, value| {
        number_in(value).map_or_else(|| engine::number::real(key, &fields::text(key, value)?), Ok)
    };
    let within = match fields.get("within") {
        Some(Value::String(text)) => text.parse()?,
        Some(other) => Tolerance::Amount(real("within", other)?).checked()?,
        None => Tolerance::EXACT,
    };
    let step = fields.whole("step", Page::STEPS)?.map(|step| Step(step.into()));
    match (fields.get("value"), fields.text("count")?, fields.text("formula")?, step) {
        (Some(value), None, None, None) => Ok(Key::Value { value: real("value", value)?, within }),
        (None, Some(column), None, Some(step)) => Ok(Key::Count { column, step, within }),
        (None, None, Some(text), step) => Ok(Key::Formula { text, step, within }),
        _ => {
            Err(Refusal::new("An answer in braces has either a value, or a count and a step, or a formula."))
        }
    }
}

fn number_in(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|number| number.is_finite())
}
