//! What a console says to each typed line, in whichever world.

use super::{Scene, answering};
use engine::run::{Run, Step};
use engine::series::figure;
use engine::typed::{self, Form};
use engine::{Generator, Refusal, Seed, number};
use serde_json::{Map, Value, json};
use tables::write::align;

/// What the console itself does, beside a world's commands and questions.
const SHARED: [Form; 5] = [
    ("step [N]", "Let time pass; step 0 only shows the counts and the digest"),
    ("undo", "Go back to just before the last change"),
    ("save FILE", "Write a .wildgrid file that the window can open"),
    ("help", "This list"),
    ("quit", "Leave"),
];

/// Whoever is at the console.
pub struct Listener {
    pub wants_json: bool,
    /// For questions that have chance in them, since looking must not change the world.
    pub generator: Generator,
}

/// The answer to a line that was carried out.
pub enum Answer {
    /// Whole lines, each with its end.
    Text(String),
    /// An object of the fields that go beside `"ok":true`.
    Json(Value),
}

impl Listener {
    pub fn new(wants_json: bool, seed: Seed) -> Self {
        Self { wants_json, generator: Generator::new(Seed(!seed.0)) }
    }

    /// Makes only the form that is wanted, since either may list a million animals.
    pub fn answer(&self, text: impl FnOnce() -> String, json: impl FnOnce() -> Value) -> Answer {
        if self.wants_json { Answer::Json(json()) } else { Answer::Text(text()) }
    }

    pub fn done(&self, what: &str) -> Answer {
        self.answer(|| format!("Done: {what}.\n"), || json!({}))
    }
}

/// Rows under their headings, in columns.
pub fn table<const COLUMNS: usize>(
    headings: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    in_columns([headings.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect(), |_| false)
}

/// Rows as lines, with the columns that `holds_figures` picks lined up on the right.
pub(crate) fn in_columns(mut rows: Vec<Vec<String>>, holds_figures: impl Fn(usize) -> bool) -> String {
    align(&mut rows, holds_figures);
    rows.iter().map(|row| row.join("  ").trim_end().to_owned() + "\n").collect()
}

/// Carries a line out, or refuses it and changes nothing. `save` and `quit` are left to the caller.
pub fn obey<W: Scene>(run: &mut Run<W>, words: &[&str], listener: &mut Listener) -> Result<Answer, Refusal> {
    let in_a_lesson = if run.notes().coursework.is_some() { &answering::FORMS[..] } else { &[] };
    let (verb, forms) = (
        words.first().copied().unwrap_or_default(),
        [W::COMMANDS, W::QUESTIONS, in_a_lesson, &SHARED].concat(),
    );
    match words {
        ["step"] => Ok(step(run, 1, listener)),
        ["step", steps] => Ok(step(run, number::whole("steps", steps, 0..=1_000_000_000)?, listener)),
        ["lesson"] => answering::read_out(run, listener),
        ["answer", id, text] => answering::answer(run, id, text, listener),
        ["undo"] => {
            let undone = run.undoable().first().map(|entry| format!("undo: {}", entry.command));
            let step = run.undo().ok_or_else(|| Refusal::new("There is nothing to undo."))?;
            run.advance_to(step);
            Ok(listener.done(&undone.unwrap_or_default()))
        }
        ["help" | "?", ..] => {
            let rows = forms.iter().map(|&(form, does)| [form, does].map(str::to_owned));
            let objects = forms.iter().map(|(form, does)| json!({"form": form, "does": does}));
            Ok(listener.answer(
                || table(["Command", "Does"], rows),
                || json!({"commands": objects.collect::<Value>()}),
            ))
        }
        _ if W::COMMANDS.iter().any(|form| typed::verb_of(form) == verb) => {
            let command = W::command(run.world().settings(), words)?;
            let (done, reply) = (command.to_string(), run.apply(command)?);
            Ok(run.world().report(reply, listener).unwrap_or_else(|| listener.done(&done)))
        }
        _ => run.world().answer(words, listener)?.ok_or_else(|| typed::misuse(verb, &forms)),
    }
}

fn step<W: Scene>(run: &mut Run<W>, steps: u32, listener: &Listener) -> Answer {
    run.advance_to(Step(run.step().0.saturating_add(steps.into())));
    let (columns, row, digest) = (run.columns(), run.world().figures(), run.world().digest().to_string());
    let counts = || columns.counts().map(|(place, column)| (&column.name, figure(row.as_ref(), place)));
    let text = || {
        let counts: Vec<String> = counts().map(|(name, count)| format!("{name} {count}")).collect();
        format!("Step {}: {}. Digest {digest}.\n", run.step(), counts.join(", "))
    };
    listener.answer(text, || {
        let counts: Map<_, _> = counts().map(|(name, count)| (name.clone(), count.into())).collect();
        let mut fields = json!({"seed": run.seed(), "seed_text": run.seed().to_string(), "step": run.step()});
        for (name, value) in run.world().step_fields() {
            fields[name] = value;
        }
        fields["counts"] = counts.into();
        fields["digest"] = digest.as_str().into();
        fields
    })
}
