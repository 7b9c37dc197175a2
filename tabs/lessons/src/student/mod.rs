//! The student's panel.

mod leaving;
mod page;
mod welcome;

use super::Wish;
use super::parts::{footer, heading};
use tab::AnySession;
use worlds::Scenes;

use egui::Ui;
use engine::run::Step;
use engine::{Coursework, Notes};
use lesson::{Lesson, Page, Student};
use parking_lot::Mutex;
use std::sync::Arc;
use tables::FileError;
use ui::focus::Focus;
use ui::keeper::WorkId;
use ui::services::{Export, Services};
use ui::widgets::{self, icon};
use welcome::{Reply, Welcome};

/// One run's lesson, as it is being followed.
pub struct Study {
    pub lesson: Arc<Lesson>,
    run: WorkId,
    /// It is ahead of the run's own while that is on its way to another step, and cannot be amended.
    pub work: Coursework,
    /// The page that asks for a name, while it is on show.
    welcome: Option<Welcome>,
    has_set_pace: bool,
    /// The work as it was in the last file to be handed in.
    handed_in: Arc<Mutex<Option<Coursework>>>,
    /// Whether the dialog that makes way for the next student is open.
    is_leaving: bool,
}

impl Study {
    /// Makes `study` that of the session's run, if that has a lesson.
    pub fn follow(
        study: &mut Option<Self>,
        scenes: Scenes,
        session: &mut dyn AnySession,
    ) -> Result<(), FileError> {
        study.take_if(|study| study.run != session.work_id());
        if let (None, Some(work)) = (&study, session.notes().coursework.as_deref().cloned()) {
            let lesson = scenes.parse_lesson(&work.lesson).inspect_err(|_| session.hold_at(None))?;
            let (lesson, run) = (Arc::new(lesson), session.work_id());
            let welcome = work.student.is_none().then(|| Welcome::new(scenes));
            let work = Coursework { page: work.page.min(lesson.script.pages.len() - 1), ..work };
            let handed_in = Arc::default();
            *study =
                Some(Self { lesson, run, work, welcome, has_set_pace: false, handed_in, is_leaving: false });
        }
        let limit = |study: &Self| if study.welcome.is_some() { Some(Step(0)) } else { study.page().stop_at };
        session.hold_at(study.as_ref().and_then(limit));
        if let Some(Self { work, .. }) =
            study.as_ref().filter(|own| session.notes().coursework.as_deref() != Some(&own.work))
        {
            // It is refused only for as long as a skip lasts, and is tried again in each frame.
            let _ = session
                .set_notes(Notes { coursework: Some(Arc::new(work.clone())), ..session.notes().clone() });
        }
        Ok(())
    }

    pub fn set_pace(&mut self, session: &mut dyn AnySession) {
        let is_due = session.work_id() == self.run && !std::mem::replace(&mut self.has_set_pace, true);
        self.lesson
            .script
            .speed
            .filter(|_| is_due)
            .into_iter()
            .for_each(|speed| session.set_rate(speed.into()));
    }

    pub fn is_busy(&self) -> bool {
        self.welcome.as_ref().is_some_and(Welcome::is_busy)
    }

    /// How much the page wants of the tab on show, which may be that of its world.
    pub fn focus(&self, is_its_world: bool) -> Option<Focus> {
        let Page { show, panel, sweep, .. } = self.page();
        match is_its_world {
            true if self.welcome.is_some() => Some(Focus { panel: None }),
            true => show.is_some().then(|| Focus { panel: panel.clone() }),
            false => (show.is_some() && sweep.is_some()).then_some(Focus { panel: None }),
        }
    }

    /// What the page keeps back. Until a student has begun, that is what the first page does.
    pub fn hidden(&self) -> ui::focus::Hidden {
        let lesson::Hidden { counts, estimates } = self.page().hidden;
        ui::focus::Hidden { counts, estimates }
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut dyn AnySession, services: &mut Services) -> Option<Wish> {
        let (lesson, is_trial) = (Arc::clone(&self.lesson), session.notes().draft.is_some());
        let mut wish = heading(ui, &lesson.script.title, |ui| self.menu(ui, is_trial, services));
        if is_trial
            && widgets::button(ui, icon::PENCIL_SIMPLE, "Back to the editor", "End this trial").clicked()
        {
            wish = Some(Wish::Edit(Arc::clone(&lesson)));
        }
        if self.is_leaving {
            wish = self.leaving_dialog(ui).or(wish);
        }
        if let Some(welcome) = &mut self.welcome {
            let reply = widgets::scrolling(ui, "welcome", |ui| welcome.ui(ui, &lesson, is_trial, services));
            return reply.and_then(|reply| self.take_reply(reply, is_trial)).or(wish);
        }
        let before = self.work.clone();
        footer(ui, |ui| {
            if !is_trial {
                self.after_handing_in(ui);
            }
            self.page_turner(ui, session, services);
        });
        let name = format!("page {}", self.work.page + 1);
        wish = widgets::scrolling(ui, &name, |ui| self.page_ui(ui, session, services)).or(wish);
        if self.work != before {
            ui.request_repaint();
        }
        let stays_away = self.page().sweep.is_some() || self.page().counts.is_some();
        wish.or((self.work.page != before.page && !stays_away).then_some(Wish::ShowWorld))
    }

    fn page(&self) -> &Page {
        &self.lesson.script.pages[self.work.page]
    }

    fn student(&self) -> Option<Student> {
        self.work.student.as_ref()?.parse().ok()
    }

    fn take_reply(&mut self, reply: Reply, is_trial: bool) -> Option<Wish> {
        match reply {
            Reply::Wish(wish) => return Some(wish),
            Reply::Cancel if self.work.student.is_some() => self.welcome = None,
            Reply::Cancel if is_trial => return Some(Wish::Edit(Arc::clone(&self.lesson))),
            Reply::Cancel => return Some(Wish::Leave),
            Reply::SomebodyElse => (self.welcome, self.is_leaving) = (None, true),
        }
        Some(Wish::ShowWorld)
    }

    fn menu(&mut self, ui: &mut Ui, is_trial: bool, services: &mut Services) -> Option<Wish> {
        let tip = "Correct your name, make way for the next student, print the lesson or leave it";
        let button = widgets::quiet_button(ui, false, icon::DOTS_THREE, "Lesson menu", tip);
        let menu = egui::Popup::menu(&button).show(|ui| {
            if let Some(student) = self.student() {
                widgets::muted(ui, student.to_string());
                if widgets::button(ui, "", "Change your name", "Your answers stay").clicked() {
                    self.welcome = Some(Welcome::renaming(&student));
                    ui.close();
                }
                if !is_trial && widgets::button(ui, "", "Next student", leaving::TIP).clicked() {
                    self.is_leaving = true;
                    ui.close();
                }
            }
            // With answers in it, the first page offers this itself.
            if self.work.student.is_none()
                && !self.lesson.script.has_answers()
                && widgets::button(ui, "", "Edit this lesson", "Change it, or hand it out").clicked()
            {
                return Some(Wish::Edit(Arc::clone(&self.lesson)));
            }
            if widgets::button(ui, "", "Print", crate::PRINT_TIP).clicked() {
                services.export(crate::worksheet(&self.lesson.script));
                ui.close();
            }
            let tip = "Go on with this world alone. Your answers are kept under Resume.";
            widgets::button(ui, "", "Leave the lesson", tip).clicked().then_some(Wish::Leave)
        });
        menu.and_then(|menu| menu.inner)
    }

    /// Back, Next and Hand in.
    fn page_turner(&mut self, ui: &mut Ui, session: &dyn AnySession, services: &mut Services) {
        let (now, last) = (self.work.page, self.lesson.script.pages.len() - 1);
        let is_done = self.open_questions(self.page()) == 0
            && self.page().stop_at.is_none_or(|stop| session.run().step() >= stop);
        let lead = |leads| if leads && is_done { widgets::primary_button } else { widgets::button };
        ui.horizontal(|ui| {
            if widgets::when(ui, now > 0, |ui| {
                widgets::icon_button(ui, icon::CARET_LEFT, "Back", "The page before")
            })
            .clicked()
            {
                self.work.page = now - 1;
            }
            widgets::muted(ui, format!("{} of {}", now + 1, last + 1));
            widgets::from_right(ui, |ui| {
                if now < last && lead(true)(ui, icon::CARET_RIGHT, "Next", "The next page").clicked() {
                    self.work.page = now + 1;
                }
                let tip = "Save one file with your name, your run and your answers, to give to your teacher";
                if lead(now == last)(ui, if now == last { icon::TRAY_ARROW_UP } else { "" }, "Hand in", tip)
                    .clicked()
                {
                    services.export(self.hand_in(session));
                }
            });
        });
    }

    fn open_questions(&self, page: &Page) -> usize {
        let is_answered = |id| self.work.answers.get(id).is_some_and(|answer| !answer.text.trim().is_empty());
        page.questions.iter().filter(|question| !is_answered(&question.id)).count()
    }

    fn hand_in(&self, session: &dyn AnySession) -> Export {
        let mut run = session.run();
        (run.notes_mut().coursework, run.notes_mut().draft) = (Some(Arc::new(self.work.clone())), None);
        let student = self.student().map(|student| student.file_stem() + "-").unwrap_or_default();
        let name = format!("{student}{}.{}", self.lesson.script.file_stem(), engine::save::EXTENSION);
        let (work, handed_in) = (self.work.clone(), Arc::clone(&self.handed_in));
        Export::new("Hand in", "Your name, your run and your answers", name, move |file| {
            run.save(file).inspect(|()| *handed_in.lock() = Some(work.clone()))
        })
    }

    pub fn probe(&self) -> serde_json::Value {
        let answers = self.work.answers.iter().map(|(id, answer)| (id.clone(), answer.text.as_str().into()));
        serde_json::json!({
            "title": self.lesson.script.title, "student": self.work.student, "page": self.work.page + 1,
            "answers": answers.collect::<serde_json::Map<_, _>>(),
        })
    }
}
