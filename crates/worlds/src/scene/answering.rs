//! A lesson at the console.

use super::AnyRun;
use super::console::{Answer, Listener};
use engine::typed::Form;
use engine::words::{listed, printable};
use engine::{Refusal, Response};
use lesson::{Mark, Marker, Page, Question, Reading, Script};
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

/// Keeps an answer, and says how a number was read, and whether it is right if the lesson has its answers.
pub fn answer(run: &mut dyn AnyRun, id: &str, text: &str, listener: &Listener) -> Result<Answer, Refusal> {
    let script = script(run)?;
    let question = script.question(id)?;
    let response = Response { text: question.accept(text)?, future: run.future() };
    let evidence = run.replayed_evidence(question.counted_step().as_slice());
    let answers = run.notes().coursework.as_ref().map(|own| own.answers.clone()).unwrap_or_default();
    let marker =
        Marker { script: &script, plan: run.schedule(), evidence: Some(&evidence), answers: &answers };
    let (id, mark) = (&question.id, marker.mark(question, Some(&response)));
    let reading = question.wants_number().then(|| script.asked(question).read(&response.text));
    let (read_as, doubt) =
        (reading.and_then(Result::ok), mark.and_then(Mark::doubt).or(reading.and_then(Result::err)));
    if let Some(coursework) = &mut run.notes_mut().coursework {
        Arc::make_mut(coursework).answers.insert(id.clone(), response);
    }
    let right = mark.and_then(Mark::is_right);
    let text = || {
        let sentences = [
            Some(format!("Done: answer {id}.")),
            read_as.map(|number| format!("Read as {number}.")),
            right.map(|right| if right { "That is right." } else { "That is not right." }.to_owned()),
            doubt.map(|doubt| format!("It needs a teacher's look: it {doubt}.")),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ") + "\n"
    };
    let value = read_as.map(Reading::value);
    Ok(listener
        .answer(text, || json!({"id": id, "right": right, "read_as": value, "needs_look": doubt.is_some()})))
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
