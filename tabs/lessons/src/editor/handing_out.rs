//! The dialog from which a lesson goes to a class, once it has been played for a made-up one.

use crate::Wish;
use crate::parts::offer;
use egui::Ui;
use engine::Refusal;
use lesson::Lesson;
use lesson::review::Finding;
use std::sync::Arc;
use std::time::Duration;
use tab::exports;
use ui::host::{Cores, Host, Job, Turn};
use ui::services::{Export, Services};
use ui::theme;
use ui::widgets::{self, icon};
use worlds::Scenes;
use worlds::rehearsal::{Rehearsal, class_for_handing_out, findings};

/// A small lesson is checked before the dialog is first drawn.
const PATIENCE: Duration = Duration::from_millis(60);

/// How many it was played for, and what was found.
type Report = (usize, Vec<Finding>);

/// One lesson on its way out.
pub struct HandingOut {
    lesson: Arc<Lesson>,
    job: Job<Result<Report, Refusal>>,
    report: Option<Result<Report, String>>,
}

impl HandingOut {
    pub fn new(lesson: Arc<Lesson>, scenes: Scenes, host: &dyn Host) -> Self {
        let (own, mut outcomes, mut playing) = (Arc::clone(&lesson), Vec::new(), None::<Rehearsal>);
        let job = Job::start(host, Cores::One, move |progress| {
            let class = outcomes.first().map_or(1, |first| class_for_handing_out(&own, first));
            *progress.share.lock() = Some(outcomes.len() as f32 / class as f32);
            match &mut playing {
                _ if progress.is_cancelled() => return Turn::Done(Ok(Report::default())),
                Some(rehearsal) => outcomes.extend(rehearsal.turn().inspect(|_| playing = None)),
                None if outcomes.len() as u32 == class => {
                    return Turn::Done(Ok((outcomes.len(), findings(&own, &outcomes))));
                }
                None => match scenes.rehearse(&own, outcomes.len() as u32) {
                    Ok(rehearsal) => playing = Some(rehearsal),
                    Err(refusal) => return Turn::Done(Err(refusal)),
                },
            }
            Turn::Again
        });
        Self { report: job.outcome_within(host, PATIENCE).map(flattened), lesson, job }
    }

    /// It also tells whether the user closed it.
    pub fn dialog(&mut self, ctx: &egui::Context, services: &mut Services) -> (Option<Wish>, bool) {
        self.report = self.report.take().or_else(|| self.job.take_outcome().map(flattened));
        let (lesson, stem) = (&self.lesson, self.lesson.script.file_stem());
        let file = |label, name, text: String| {
            Export::new(label, "A lesson", name, move |file| file.write(text.as_bytes()))
        };
        let is_sound =
            matches!(&self.report, Some(Ok((_, found))) if !found.iter().any(|own| own.kind.is_fault()));
        widgets::dialog(ctx, "Hand out", 520.0, |ui| {
            widgets::section(ui, "For you, with the answers");
            if offer(ui, icon::KEY, "Save my copy", "Keep it to yourself. Marking needs it.") {
                services.export(file("Save your own copy", format!("{stem}-answers.toml"), lesson.text()));
            }
            widgets::section(ui, "For the class, without the answers");
            self.report_ui(ui);
            let link = widgets::when(ui, is_sound, |ui| {
                if offer(
                    ui,
                    icon::BROWSER,
                    "As a page",
                    "One file for a computer's browser. An iPad needs a link.",
                ) {
                    services.export(exports::page(
                        &*services.host,
                        format!("{stem}.html"),
                        lesson.hand_out(),
                    ));
                }
                let link = offer(ui, icon::LINK, "As a link", "For a school that has Wildgrid on the web.");
                if offer(ui, icon::FILE_TEXT, "As a file", "For students who have the program.") {
                    services.export(file("Hand out the lesson", format!("{stem}.toml"), lesson.hand_out()));
                }
                if offer(ui, icon::PRINTER, "Print", "A worksheet, to write on beside the screen.") {
                    services.export(crate::worksheet(&lesson.script));
                }
                link
            });
            widgets::section(ui, "Afterwards");
            let marks =
                offer(ui, icon::EXAM, "Mark hand-ins", "Mark the class's files, and fill your gradebook.");
            link.then(|| Wish::CopyLink(lesson.hand_out())).or(marks.then_some(Wish::Mark))
        })
    }

    fn report_ui(&self, ui: &mut Ui) {
        let colours = theme::colours();
        let say = |ui: &mut Ui, mark, words: &str, colour| {
            widgets::small_print(ui, widgets::caption(mark, words), colour);
        };
        let height = (ui.ctx().content_rect().height() - 382.0).clamp(20.0, 160.0);
        let room = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let lines = |ui: &mut Ui| match &self.report {
            None => {
                let percent = (100.0 * self.job.share().unwrap_or(0.0)) as u32;
                say(
                    ui,
                    icon::HOURGLASS,
                    &format!("Playing it for a made-up class… {percent}%"),
                    colours.muted,
                );
                ui.request_repaint_after(Duration::from_millis(100));
            }
            Some(Err(sentence)) => say(ui, icon::X, sentence, colours.danger),
            Some(Ok((students, found))) => {
                if found.iter().any(|own| own.kind.is_fault()) {
                    say(ui, "", "Mend what is crossed, and then it can be handed out.", colours.text);
                } else {
                    let students = engine::words::counted(*students as u64, "made-up student");
                    say(ui, icon::CHECK, &format!("It works for {students}."), colours.success);
                }
                for finding in found {
                    let (mark, colour) = if finding.kind.is_fault() {
                        (icon::X, colours.danger)
                    } else {
                        (icon::INFO, colours.mark)
                    };
                    say(ui, mark, &finding.to_string(), colour);
                }
            }
        };
        widgets::scrolled(ui, "findings", room, |area, ui| area.show(ui, lines));
    }
}

fn flattened(outcome: Result<Result<Report, Refusal>, String>) -> Result<Report, String> {
    outcome.map_err(|fault| format!("It could not be played: {fault}."))?.map_err(|refusal| refusal.sentence)
}
