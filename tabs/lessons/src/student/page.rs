//! One page: its text, what it offers to do, and its questions.

use super::Study;
use crate::Wish;
use crate::parts::{self, Shape};
use egui::{AtomExt, RichText, Ui};
use engine::Response;
use engine::run::Step;
use engine::words::{counted, grouped};
use lesson::{Counts, Doubt, Mark, Marker, Page, Question};
use std::sync::Arc;
use tab::AnySession;
use ui::services::Services;
use ui::theme;
use ui::widgets::{self, icon};
use worlds::AnyRun;

impl Study {
    pub(super) fn page_ui(
        &mut self,
        ui: &mut Ui,
        session: &mut dyn AnySession,
        services: &mut Services,
    ) -> Option<Wish> {
        let (lesson, place, run) = (Arc::clone(&self.lesson), self.work.page, session.run());
        let (pages, page) = (&lesson.script.pages, &lesson.script.pages[place]);
        parts::prose(ui, &page.text);
        if let Some(picture) = &page.picture {
            crate::illustration::show(ui, &picture.data, &picture.description);
            widgets::note(ui, &picture.description);
        }
        let start = if run.has_ended() { Step(0) } else { lesson.script.start_of(place) };
        let needs_it = !page.buttons.is_empty()
            || page.counts == Some(Counts::Own)
            || page.show.as_ref().is_some_and(|keys| !keys.is_empty());
        let is_behind = needs_it && run.step() < start;
        let mut goes_there = false;
        if is_behind {
            let (name, tip) =
                (format!("Go to step {} first", grouped(start.0)), "That is where this page begins");
            goes_there = widgets::primary_button(ui, icon::FAST_FORWARD, &name, tip).clicked();
            if goes_there {
                session.go_to(start);
            }
        }
        let wish = widgets::when(ui, !is_behind, |ui| {
            buttons(ui, page, start, session, services);
            page.show.iter().for_each(|keys| session.offer_settings(ui, services, keys));
            lab_and_counts_buttons(ui, page)
        });
        if let Some(stop) = page.stop_at.filter(|&stop| stop > start) {
            progress(ui, run.step(), start, stop);
        }
        for question in &page.questions {
            ui.add_space(3.0);
            parts::card(ui, |ui| self.question(ui, question, &*run));
        }
        if place + 1 == pages.len() {
            self.what_is_left(ui);
        }
        // A world that is out of sight waits.
        wish.or(goes_there.then_some(Wish::ShowWorld))
    }

    fn question(&mut self, ui: &mut Ui, question: &Question, run: &dyn AnyRun) {
        let Question { id, ask, choices, .. } = question;
        parts::prose(ui, ask);
        let mut given = self.work.answers.get(id).map(|answer| answer.text.clone()).unwrap_or_default();
        let (mut is_new, mut is_typing) = (false, false);
        if choices.is_empty() {
            let field = parts::field(ui, &format!("Answer {id}"), &mut given, "Your answer", Shape::Sentence);
            (is_new, is_typing) = (field.changed(), field.has_focus());
        }
        for choice in choices {
            let mark = if given == *choice { icon::RADIO_BUTTON } else { icon::CIRCLE };
            let button = egui::Button::new((mark, choice.as_str().atom_shrink(true), egui::Atom::grow()))
                .selected(given == *choice)
                .wrap();
            let button = ui.add(button.min_size(egui::vec2(ui.available_width(), theme::control_height())));
            button.widget_info(|| {
                egui::WidgetInfo::selected(egui::WidgetType::RadioButton, true, given == *choice, choice)
            });
            if button.clicked() {
                (given, is_new) = (choice.clone(), true);
            }
        }
        if is_new {
            self.work.answers.insert(id.clone(), Response { text: given, future: run.future() });
        }
        if let Some(response) = self.work.answers.get(id).filter(|answer| !answer.text.trim().is_empty()) {
            self.feedback(ui, question, response, run, is_typing);
        }
    }

    /// How a number is read, and once the typing is over, whether the answer is right if the lesson knows.
    fn feedback(
        &self,
        ui: &mut Ui,
        question: &Question,
        response: &Response,
        run: &dyn AnyRun,
        is_typing: bool,
    ) {
        let (colours, script) = (theme::colours(), &self.lesson.script);
        let say = |ui: &mut Ui, mark, words: &str, colour| {
            ui.add(egui::Label::new(RichText::new(widgets::caption(mark, words)).color(colour)).wrap());
        };
        match question.wants_number().then(|| script.asked(question).read(&response.text)) {
            Some(Ok(number)) => widgets::note(ui, format!("Read as {number}")),
            Some(Err(doubt)) if is_typing => return widgets::note(ui, advice(doubt)),
            Some(Err(doubt)) => return say(ui, icon::QUESTION, &advice(doubt), colours.mark),
            None => {}
        }
        if is_typing {
            return;
        }
        let evidence = parts::is_about_the_run(question).then(|| run.evidence());
        let answers = run.notes().coursework.as_ref().map(|own| own.answers.clone()).unwrap_or_default();
        let marker =
            Marker { script, plan: &self.lesson.schedule, evidence: evidence.as_ref(), answers: &answers };
        let ahead = question.counted_step().filter(|&step| run.series().end() < step);
        match (marker.mark(question, Some(response)), ahead) {
            (None, _) => {}
            (Some(Mark::Right), _) => say(ui, icon::CHECK, "That is right.", colours.success),
            (Some(Mark::NeedsLook(doubt)), _) => say(ui, icon::QUESTION, &advice(doubt), colours.mark),
            (_, Some(step)) => {
                say(ui, icon::X, &format!("Run to step {} first.", grouped(step.0)), colours.danger)
            }
            (_, None) => say(ui, icon::X, "Not quite. Look again.", colours.danger),
        }
    }

    /// A way back to each earlier page that has a question with no answer.
    fn what_is_left(&mut self, ui: &mut Ui) {
        let pages = self.lesson.script.pages[..self.work.page].iter().enumerate();
        let open: Vec<_> = pages
            .map(|(place, page)| (place, self.open_questions(page)))
            .filter(|&(_, open)| open > 0)
            .collect();
        if open.is_empty() {
            return;
        }
        ui.add_space(4.0);
        widgets::note(
            ui,
            format!(
                "You left out {}:",
                counted(open.iter().map(|&(_, open)| open as u64).sum::<u64>(), "question")
            ),
        );
        ui.horizontal_wrapped(|ui| {
            for (place, _) in open {
                if widgets::button(ui, "", &format!("Page {}", place + 1), "Go back to it").clicked() {
                    self.work.page = place;
                }
            }
        });
    }
}

/// What a student can do about an answer that cannot be marked.
fn advice(doubt: Doubt) -> String {
    match doubt {
        Doubt::NoNumber => "Type a number.".to_owned(),
        Doubt::SeveralNumbers => "Give just one number.".to_owned(),
        Doubt::Qualified => "Give the number by itself.".to_owned(),
        Doubt::TwoReadings => "This could mean two numbers. Write it another way.".to_owned(),
        Doubt::NearlyTheWords => "Close. Check the spelling, and leave out other words.".to_owned(),
        Doubt::NotReplayed(step) => format!("Go back to step {} to have this checked.", grouped(step.0)),
        Doubt::NotOffered(_) | Doubt::PlanUndone(_) => format!("This {doubt}. Press Reset to start again."),
        Doubt::NoLongerAChoice | Doubt::NoSuchCount => format!("This {doubt}."),
    }
}

fn buttons(ui: &mut Ui, page: &Page, start: Step, session: &mut dyn AnySession, services: &mut Services) {
    for own in &page.buttons {
        let is_done = session.has_obeyed(&own.command, start);
        let caption = widgets::caption(if is_done { icon::CHECK } else { icon::HAND_POINTING }, &own.label);
        let button = egui::Button::new(caption).wrap().selected(!is_done);
        let tip = if is_done { "Done. Ctrl+Z takes it back." } else { "Do this to your world" };
        if widgets::named(ui.add_enabled(!is_done, button), &own.label, tip).clicked() {
            services.report(session.obey(&own.command));
            ui.request_repaint();
        }
    }
}

fn lab_and_counts_buttons(ui: &mut Ui, page: &Page) -> Option<Wish> {
    let tip = "It opens in the Lab. Press Run there.";
    let sweep = page
        .sweep
        .clone()
        .filter(|_| widgets::primary_button(ui, icon::FLASK, "Open the experiment", tip).clicked());
    let counts = page.counts.as_ref().filter(|counts| {
        let (name, tip) = match counts {
            Counts::Own => ("Open my counts", "Your world's simulated counts, to fit a model to"),
            Counts::HareAndLynx => ("Open the real counts", "Hare and lynx, 1900 to 1920"),
            Counts::Table(table) => ("Open the counts", &*table.name),
        };
        widgets::primary_button(ui, icon::CHART_SCATTER, name, tip).clicked()
    });
    sweep.map(Wish::Sweep).or(counts.cloned().map(Wish::Counts))
}

fn progress(ui: &mut Ui, now: Step, start: Step, stop: Step) {
    let (colours, share) =
        (theme::colours(), now.0.saturating_sub(start.0) as f32 / (stop.0 - start.0) as f32);
    let words = match now.cmp(&stop) {
        std::cmp::Ordering::Less => format!("The world will stop at step {}.", grouped(stop.0)),
        std::cmp::Ordering::Equal => format!("Stopped at step {}.", grouped(stop.0)),
        std::cmp::Ordering::Greater => {
            format!("This page is about step {}. Drag the timeline to go back.", grouped(stop.0))
        }
    };
    ui.add_space(2.0);
    ui.add(
        egui::ProgressBar::new(share.min(1.0))
            .fill(if now < stop { colours.accent } else { colours.success })
            .desired_height(5.0),
    );
    widgets::note(ui, words);
}
