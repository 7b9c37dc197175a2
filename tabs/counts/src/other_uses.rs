//! A table that was opened may be no counts, but a list of names or teams. It is then offered to the worlds that
//! take such a list.

use worlds::Scenes;

use engine::settings::{FileKind, Kind};
use tables::Source;
use tables::counts::Preview;
use ui::services::Services;
use ui::widgets;

const WIDTH: f32 = 440.0;
/// The purpose under which such a list is loaded.
pub const LOAD: &str = "opened list";

/// A world's setting that the table could be.
#[derive(Clone)]
pub struct Use {
    pub slot: usize,
    world: &'static str,
    pub key: String,
    pub label: String,
    pub kind: FileKind,
    /// What the table would give, where that is plain.
    summary: Option<String>,
}

/// What the user wants of the table.
pub enum Answer {
    Other(Use),
    Counts,
    Nothing,
}

/// The settings that `source` could be, given how it reads as `counts`.
pub fn of(scenes: Scenes, source: &Source, counts: &Preview) -> Vec<Use> {
    if (counts.is_time_stated && counts.time.contains(&0)) || source.check_items().is_err() {
        return Vec::new();
    }
    let (mut sure, mut possible) = (Vec::new(), Vec::new());
    for (slot, scene) in scenes.0.iter().enumerate() {
        for setting in (scene.defaults)().describe().iter() {
            let Kind::File(kind) = setting.kind else { continue };
            let Some(preview) = Services::preview_of(kind, source, None) else { continue };
            let (key, label) = (setting.key.to_string(), setting.label.to_string());
            let summary = preview.lines.is_ok().then(|| preview.summary.clone());
            let found = Use { slot, world: scene.title, key, label, kind, summary };
            let has_words = |lines: &Vec<String>| lines.iter().any(|line| line.contains(char::is_alphabetic));
            let is_read = preview.lines.as_ref().is_ok_and(has_words);
            match (counts.columns.is_empty(), preview.chosen.is_some()) {
                (true, is_headed) if is_read || is_headed || preview.question.is_some() => sure.push(found),
                (false, true) if is_read || !counts.is_time_stated => sure.push(found),
                (true, _) if !preview.columns.is_empty() => possible.push(found),
                _ => {}
            }
        }
    }
    if sure.is_empty() { possible } else { sure }
}

/// Asks what the `file` is for. It may be counts after all if it `has_numbers`.
pub fn ask(ctx: &egui::Context, file: &str, uses: &[Use], has_numbers: bool) -> Option<Answer> {
    let (answer, is_closed) = widgets::dialog(ctx, "What is this list for?", WIDTH, |ui| {
        let summary = uses[0].summary.as_ref();
        let words = summary.map_or(format!("{file} looks like a list, and not like counts."), |it| {
            format!("{file} has {it}")
        });
        ui.add(egui::Label::new(words).wrap());
        ui.add_space(4.0);
        let mut answer = None;
        ui.horizontal_wrapped(|ui| {
            for own in uses {
                let (name, tip) =
                    (format!("{}: {}", own.world, own.label), format!("Take it to the {} tab", own.world));
                if widgets::button(ui, "", &name, &tip).clicked() {
                    answer = Some(Answer::Other(own.clone()));
                }
            }
            if has_numbers
                && widgets::button(ui, "", "Counts over time", "Pick its time and its series").clicked()
            {
                answer = Some(Answer::Counts);
            }
        });
        answer
    });
    answer.or(is_closed.then_some(Answer::Nothing))
}
