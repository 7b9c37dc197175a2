//! A lesson at the console.

use super::AnyRun;
use super::console::{Answer, Listener};
use engine::typed::Form;
use engine::words::{listed, printable};
use engine::{Refusal, Response};
use lesson::{Page, Question, Script};
use serde_json::{Value, json};
use std::sync::Arc;

pub const FORMS: [Form; 2] = [
    ("lesson", "The lesson's pages, and your answers so far"),
    ("answer ID TEXT", "Answer one of its questions"),
];

fn script(run: &dyn AnyRun) -> Result<Script, Refusal> {
    let none = || Refusal::new("There is no lesson here; start with --scenario LESSON.toml --student NAME.");
    let coursework = run.notes().coursework.as_ref().ok_or_else(none)?;
    Script::parse(&coursework.lesson).map_err(|fault| Refusal::new(fault.in_file("The lesson").sentence))
}

/// Keeps an answer, and says whether it is right if the lesson has its answers.
pub fn answer(run: &mut dyn AnyRun, id: &str, text: &str, listener: &Listener) -> Result<Answer, Refusal> {
    let script = script(run)?;
    let question = script.question(id)?;
    let response = Response { text: question.accept(text)?, future: run.future() };
    let (id, right) = (&question.id, question.key.as_ref().map(|key| run.admits(key, &response)));
    if let Some(coursework) = &mut run.notes_mut().coursework {
        Arc::make_mut(coursework).answers.insert(id.clone(), response);
    }
    let feedback = right.map_or("", |right| if right { " That is right." } else { " That is not right." });
    Ok(listener.answer(|| format!("Done: answer {id}.{feedback}\n"), || json!({"id": id, "right": right})))
}

pub fn read_out(run: &dyn AnyRun, listener: &Listener) -> Result<Answer, Refusal> {
    let script = script(run)?;
    let given = |id: &str| Some(&run.notes().coursework.as_ref()?.answers.get(id)?.text);
    let text = || {
        let mut lines = vec![script.title.clone()];
        for (number, page) in (1..).zip(&script.pages) {
            lines.extend([String::new(), format!("Page {number}")]);
            lines.extend(page.text.lines().map(|line| line.replace("**", "")));
            lines.extend(page.buttons.iter().map(|button| format!("  {}: {}", button.label, button.command)));
            lines.extend(page.stop_at.map(|step| format!("  Stop at step {step}.")));
            for Question { id, ask, choices, .. } in &page.questions {
                let choices =
                    if choices.is_empty() { String::new() } else { format!(" ({})", listed(choices, "or")) };
                lines.push(format!("  {id}: {}{choices}", ask.replace("**", "")));
                lines.extend(given(id).map(|text| format!("    You answered: {text}")));
            }
        }
        lines.iter().map(|line| printable(line) + "\n").collect()
    };
    let question = |own: &Question| json!({"id": own.id, "ask": own.ask, "choices": own.choices, "answered": given(&own.id)});
    let page = |own: &Page| json!({"text": own.text, "stop_at": own.stop_at, "questions": own.questions.iter().map(question).collect::<Value>()});
    Ok(listener.answer(
        text,
        || json!({"title": script.title, "pages": script.pages.iter().map(page).collect::<Value>()}),
    ))
}
