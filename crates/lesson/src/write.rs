//! From a script to TOML.

use crate::{Counts, Illustration, Key, Page, Question, Script, Sweep, Tolerance};
use toml::{Table, Value};

impl Script {
    /// The tables that go last in a lesson's file.
    pub fn toml(&self) -> String {
        let own = [
            ("title", Some(self.title.as_str().into())),
            ("own_world", Some(self.own_world.into())),
            ("speed", self.speed.map(Value::from)),
        ];
        section("[lesson]", own) + &self.pages.iter().map(page).collect::<String>()
    }
}

fn page(page: &Page) -> String {
    let buttons = page.buttons.iter().map(|button| (button.label.clone(), button.command.as_str().into()));
    let sweep = |Sweep { vary, repeats, steps, show }: &Sweep| {
        let size =
            [("vary", vary.clone().into()), ("repeats", (*repeats).into()), ("steps", (*steps).into())];
        table(size.into_iter().chain(show.clone().map(|show| ("show", show.into()))))
    };
    let counts = |counts: &Counts| match counts {
        Counts::Table(own) => table([("name", own.name.as_str().into()), ("table", (*own.text).into())]),
        named => named.word().unwrap_or_default().into(),
    };
    let picture = |Illustration { data, description }: &Illustration| {
        table([("description", description.as_str().into()), ("data", (**data).into())])
    };
    let own = [
        ("text", Some(page.text.as_str().into())),
        ("show", page.show.clone().map(Value::from)),
        ("panel", page.panel.clone().map(Value::from)),
        ("hide", Some(page.hidden.words()).filter(|words| !words.is_empty()).map(Value::from)),
        ("stop_at", page.stop_at.map(|step| Value::Integer(step.0 as i64))),
        ("buttons", (!page.buttons.is_empty()).then(|| Value::Table(buttons.collect()))),
        ("sweep", page.sweep.as_ref().map(sweep)),
        ("counts", page.counts.as_ref().map(counts)),
        ("picture", page.picture.as_ref().map(picture)),
    ];
    section("\n[[lesson.pages]]", own) + &page.questions.iter().map(question).collect::<String>()
}

fn question(Question { id, ask, choices, key, is_numeric, points, guide }: &Question) -> String {
    let tolerance = |within: &Tolerance| match *within {
        Tolerance::Amount(amount) => ("within", amount.into()),
        Tolerance::Percent(_) => ("within", within.to_string().into()),
    };
    let answer = key.as_ref().map(|key| match key {
        Key::Text(text) => text.as_str().into(),
        Key::AnyOf(words) => words.clone().into(),
        Key::Value { value, within } => table([("value", (*value).into()), tolerance(within)]),
        Key::Formula { text, step, within } => {
            let step = step.map(|step| ("step", Value::Integer(step.0 as i64)));
            table([("formula", text.as_str().into())].into_iter().chain(step).chain([tolerance(within)]))
        }
        Key::Count { column, step, within } => table([
            ("count", column.as_str().into()),
            ("step", Value::Integer(step.0 as i64)),
            tolerance(within),
        ]),
    });
    let own = [
        ("id", Some(id.as_str().into())),
        ("ask", Some(ask.as_str().into())),
        ("choices", (!choices.is_empty()).then(|| choices.clone().into())),
        ("answer", answer),
        ("number", is_numeric.then(|| true.into())),
        (
            "points",
            points.map(|points| {
                points.to_string().parse::<i64>().map_or(f64::from(points).into(), Value::from)
            }),
        ),
        ("guide", (!guide.is_empty()).then(|| guide.as_str().into())),
    ];
    section("\n[[lesson.pages.questions]]", own)
}

fn section<const KEYS: usize>(heading: &str, fields: [(&str, Option<Value>); KEYS]) -> String {
    let lines = fields.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
    format!("{heading}\n{}", lines.collect::<String>())
}

fn table<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Table(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect::<Table>())
}
