//! From TOML to a script.

use crate::fields::{self, Fields};
use crate::{Button, Counts, Fault, Hidden, Key, Page, Question, Script, Sweep, Tolerance};
use engine::Refusal;
use engine::run::Step;
use toml::Value;

const PAGE_KEYS: [&str; 9] =
    ["text", "show", "panel", "hide", "stop_at", "buttons", "sweep", "counts", "questions"];

impl Script {
    /// The `[lesson]` in the text of a scenario. It has yet to be [checked](Script::check) against its world.
    pub fn parse(text: &str) -> Result<Self, Fault> {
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
                .map(|(place, value)| page(value).map_err(|fault| fault.on_page(place)))
                .collect::<Result<_, _>>()?,
        };
        script.check_alone().map(|()| script)
    }
}

fn page(value: &Value) -> Result<Page, Fault> {
    let fields = Fields::of(value, "a page", &PAGE_KEYS)?;
    let counts = |word: String| {
        let found = Counts::ALL.into_iter().find(|counts| counts.word().eq_ignore_ascii_case(&word));
        found.ok_or_else(|| Refusal::unknown("table of counts", &word, Counts::ALL.map(Counts::word)))
    };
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
        counts: fields.text("counts")?.map(counts).transpose()?,
        questions: questions
            .map(|(place, value)| question(value).map_err(|refusal| Fault::in_question(place, refusal)))
            .collect::<Result<_, _>>()?,
    })
}

fn buttons(value: &Value) -> Result<Vec<Button>, Refusal> {
    let misshapen = || Refusal::new("Write buttons as { \"Its label\" = \"cull NAME 50\" }.");
    let button = |(label, command): (&String, &Value)| {
        Ok(Button { label: fields::tidied(label), command: fields::text("A button's command", command)? })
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
    let fields = Fields::of(value, "a question", &["id", "ask", "choices", "answer", "number"])?;
    let choices = fields.texts("choices")?.unwrap_or_default();
    Ok(Question {
        id: fields.needed_text("id", "\"why\"")?,
        ask: fields.needed_text("ask", "\"Why?\"")?,
        key: fields.get("answer").map(|answer| key(answer, !choices.is_empty())).transpose()?,
        is_numeric: fields.flag("number")?,
        choices,
    })
}

fn key(value: &Value, has_choices: bool) -> Result<Key, Refusal> {
    if !value.is_table() {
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
