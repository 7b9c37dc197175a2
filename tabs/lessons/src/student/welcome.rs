//! The first page, which asks for a name and looks for work that is kept under it.

use engine::save::Save;
use worlds::Scenes;

use crate::{Wish, parts};
use egui::Ui;
use engine::Refusal;
use engine::run::Memory;
use engine::words::counted;
use lesson::{Lesson, Script, Student};
use std::collections::BTreeSet;
use std::sync::Arc;
use ui::host::{Cores, Job, Turn};
use ui::keeper::{Entry, Holder};
use ui::services::Services;
use ui::widgets::{self, icon};

/// What the page ends with.
pub enum Reply {
    Wish(Wish),
    Cancel,
    /// The name was not to be corrected: it is another student's turn.
    SomebodyElse,
}

/// The name as it is being typed.
#[derive(Default)]
pub struct Welcome {
    /// None while a name is only being corrected, and no work is looked for.
    scenes: Option<Scenes>,
    name: String,
    refusal: Option<Refusal>,
    has_asked_for_focus: bool,
    /// The name that has been given, and the search for its latest work.
    search: Option<(Student, Job<Option<Entry>>)>,
}

impl Welcome {
    pub fn new(scenes: Scenes) -> Self {
        Self { scenes: Some(scenes), ..Self::default() }
    }

    pub fn renaming(student: &Student) -> Self {
        Self { name: student.to_string(), ..Self::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        lesson: &Arc<Lesson>,
        is_trial: bool,
        services: &Services,
    ) -> Option<Reply> {
        let (script, is_renaming) = (&lesson.script, self.scenes.is_none());
        let (pages, questions) = (script.pages.len() as u64, script.questions().count() as u64);
        widgets::note(ui, format!("{} and {}.", counted(pages, "page"), counted(questions, "question")));
        parts::prose(
            ui,
            match (script.own_world, is_renaming) {
                (true, false) => {
                    "**What is your name?** It gives you a world of your own, so your numbers will not be your neighbour's."
                }
                (true, true) => {
                    "**Correct your name.** Another spelling is another world: your answers stay, but you must run it and count again."
                }
                (false, false) => "**What is your name?** It goes on the work that you hand in.",
                (false, true) => "**Correct your name.** Your answers stay, and go under the new one.",
            },
        );
        let (given, is_cancelled) = self.name_field(ui);
        let mut reply = is_cancelled.then_some(Reply::Cancel);
        match (given, self.scenes.filter(|_| !is_trial)) {
            (Some(student), Some(scenes)) => {
                self.search = Some((student.clone(), search(scenes, Arc::clone(lesson), student, services)));
            }
            (Some(student), None) => reply = Some(Reply::Wish(Wish::Begin(student))),
            (None, _) => {}
        }
        if let Some(found) = self.search.as_ref().and_then(|(_, job)| job.take_outcome()) {
            reply = self.search.take().map(|(student, _)| match found {
                Ok(Some(entry)) => Reply::Wish(Wish::Claim(entry, student)),
                _ => Reply::Wish(Wish::Begin(student)),
            });
        }
        if is_trial {
            return reply;
        }
        if is_renaming {
            widgets::section(ui, "Not your work?");
            let tip = "Leave this work under its name, and start your own";
            let is_another = widgets::button(ui, icon::USERS_THREE, "I am somebody else", tip).clicked();
            return is_another.then_some(Reply::SomebodyElse).or(reply);
        }
        widgets::note(ui, "Your name and answers stay on this computer. To go on later, type the same name.");
        if script.has_answers() {
            widgets::section(ui, "For teachers");
            let tip = "Change this lesson, or give it to a class without its answers";
            if widgets::button(ui, icon::PENCIL_SIMPLE, "Edit or hand out", tip).clicked() {
                reply = Some(Reply::Wish(Wish::Edit(Arc::clone(lesson))));
            }
        }
        reply
    }

    /// Gives the name once it has been entered, and whether Cancel was pressed.
    fn name_field(&mut self, ui: &mut Ui) -> (Option<Student>, bool) {
        let (width, is_faulty) = (ui.available_width(), self.refusal.is_some());
        let field =
            widgets::text_field(ui, "Your name", &mut self.name, "First and last name", width, is_faulty);
        if !std::mem::replace(&mut self.has_asked_for_focus, true) {
            field.request_focus();
        }
        self.refusal.take_if(|_| field.changed());
        self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
        let (go, tip, cancel_tip) = match self.scenes {
            Some(_) => ("Begin", "Start the lesson under this name", "Leave the lesson, and keep its world"),
            None => ("Change it", "Go on under this name", "Keep the name as it is"),
        };
        let buttons = |ui: &mut Ui| {
            let go = widgets::primary_button(ui, icon::CARET_RIGHT, go, tip);
            (go.clicked(), widgets::button(ui, "", "Cancel", cancel_tip).clicked())
        };
        let (is_pressed, is_cancelled) = ui.horizontal(buttons).inner;
        if !is_pressed && !widgets::was_entered(&field) {
            return (None, is_cancelled);
        }
        let parsed = match self.name.trim().is_empty() {
            true => Err(Refusal::new("Type your name first.")),
            false => self.name.parse(),
        };
        (parsed.map_err(|refusal| self.refusal = Some(refusal)).ok(), false)
    }
}

/// Looks for the latest work under this name and this lesson's title, one file in each turn.
fn search(scenes: Scenes, lesson: Arc<Lesson>, student: Student, services: &Services) -> Job<Option<Entry>> {
    services.keeper.look_again();
    let (scene, mut seen) = (lesson.settings.scene(), BTreeSet::new());
    // A student's earlier runs may have a name that was corrected since.
    let mut entries = services.keeper.entries().into_iter().filter(move |entry| match entry.name.holder {
        _ if entry.name.owner != scene => false,
        Holder::Anyone => true,
        Holder::Student(attempt) => seen.insert(attempt),
        Holder::Teacher => false,
    });
    Job::start(&*services.host, Cores::One, move |progress| {
        match entries.next().filter(|_| !progress.is_cancelled()) {
            Some(entry) if student_of(scenes, &entry, &lesson).as_ref() != Some(&student) => Turn::Again,
            found => Turn::Done(found),
        }
    })
}

/// Whose work on a lesson of this title the kept run is, if it is anybody's.
fn student_of(scenes: Scenes, entry: &Entry, lesson: &Lesson) -> Option<Student> {
    let run = scenes.unpack(&Save::check(entry.bytes().ok()?).ok()?, Memory::SERIES_ONLY).ok()?;
    let notes = run.notes();
    let work = notes.coursework.as_ref().filter(|_| notes.draft.is_none())?;
    work.student
        .as_ref()?
        .parse()
        .ok()
        .filter(|_| Script::parse(&work.lesson).is_ok_and(|script| script.title == lesson.script.title))
}
