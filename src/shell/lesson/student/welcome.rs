//! The first page, which asks for a name and finds work that was left unfinished.

use crate::scene::Scenes;
use crate::shell::lesson::{Wish, parts};
use crate::shell::resume::card::read_run;
use egui::Ui;
use engine::Refusal;
use engine::run::Memory;
use engine::words::counted;
use lesson::{Lesson, Script, Student};
use std::sync::Arc;
use ui::host::{Cores, Job, Turn};
use ui::keeper::Entry;
use ui::services::Services;
use ui::widgets::{self, icon};

/// Kept runs of this lesson, newest first.
type Unfinished = Vec<(Student, Entry)>;

/// The name as it is being typed, and the work that could be taken up instead.
#[derive(Default)]
pub struct Welcome {
    name: String,
    refusal: Option<Refusal>,
    is_renaming: bool,
    has_asked_for_focus: bool,
    search: Option<Job<Unfinished>>,
    unfinished: Unfinished,
    /// The name has been given, and waits for the search to end.
    given: Option<Student>,
}

impl Welcome {
    pub fn new(scenes: Scenes, lesson: &Arc<Lesson>, services: &Services) -> Self {
        let (lesson, mut found) = (Arc::clone(lesson), Unfinished::new());
        let mut entries = services.keeper.entries().into_iter();
        let search = Job::start(&*services.host, Cores::One, move |progress| {
            let next = entries.find(|entry| entry.name.owner == lesson.settings.scene());
            let Some(entry) = next.filter(|_| !progress.is_cancelled()) else {
                return Turn::Done(std::mem::take(&mut found));
            };
            let student =
                student_of(scenes, &entry, &lesson).filter(|new| found.iter().all(|(own, _)| own != new));
            found.extend(student.map(|student| (student, entry)));
            Turn::Again
        });
        Self { search: Some(search), ..Self::default() }
    }

    pub fn renaming(student: &Student) -> Self {
        Self { name: student.to_string(), is_renaming: true, ..Self::default() }
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    pub fn ui(&mut self, ui: &mut Ui, lesson: &Arc<Lesson>, is_trial: bool) -> Option<Wish> {
        if let Some(outcome) = self.search.as_ref().and_then(Job::take_outcome) {
            (self.search, self.unfinished) = (None, outcome.ok().filter(|_| !is_trial).unwrap_or_default());
        }
        let script = &lesson.script;
        let (pages, questions) = (script.pages.len() as u64, script.questions().count() as u64);
        widgets::note(ui, format!("{} and {}.", counted(pages, "page"), counted(questions, "question")));
        parts::prose(
            ui,
            match (script.own_world, self.is_renaming) {
                (true, false) => {
                    "**What is your name?** It gives you a world of your own, so your numbers will not be your neighbour's."
                }
                (true, true) => {
                    "**What is your name?** Another name is another world: your answers stay, but you must run it and count again."
                }
                (false, _) => "**What is your name?** It goes on the work that you hand in.",
            },
        );
        self.name_field(ui);
        widgets::note(ui, "Your name and answers stay on this computer until you hand them in.");
        let mut wish = self.given.take_if(|_| self.search.is_none()).map(|student| {
            let kept = self.unfinished.iter().find(|(own, _)| *own == student);
            kept.map_or(Wish::Begin(student), |(_, entry)| Wish::Resume(entry.clone()))
        });
        if !self.unfinished.is_empty() {
            widgets::section(ui, "Been here before?");
        }
        for (student, entry) in &self.unfinished {
            let name = format!("Go on as {student}");
            let button =
                ui.add(egui::Button::new(widgets::caption(icon::CLOCK_COUNTER_CLOCKWISE, &name)).truncate());
            if widgets::named(button, &name, "Open that work as it was left").clicked() {
                wish = Some(Wish::Resume(entry.clone()));
            }
        }
        if script.has_answers() && !is_trial && !self.is_renaming {
            widgets::section(ui, "For teachers");
            let tip = "Change this lesson, or give it to a class without its answers";
            if widgets::button(ui, icon::PENCIL_SIMPLE, "Edit or hand out", tip).clicked() {
                wish = Some(Wish::Edit(Arc::clone(lesson)));
            }
        }
        wish
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let (width, is_faulty) = (ui.available_width(), self.refusal.is_some());
        let field =
            widgets::text_field(ui, "Your name", &mut self.name, "First and last name", width, is_faulty);
        if !std::mem::replace(&mut self.has_asked_for_focus, true) {
            field.request_focus();
        }
        self.refusal.take_if(|_| field.changed());
        self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
        let is_entered = widgets::was_entered(&field);
        if widgets::primary_button(ui, icon::CARET_RIGHT, "Begin", "Start the lesson under this name")
            .clicked()
            || is_entered
        {
            match self.name.parse() {
                Ok(student) => self.given = Some(student),
                Err(_) if self.name.trim().is_empty() => {
                    self.refusal = Some(Refusal::new("Type your name first."))
                }
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
    }
}

/// Whose work on this lesson the kept run is, if it is anybody's.
fn student_of(scenes: Scenes, entry: &Entry, lesson: &Lesson) -> Option<Student> {
    let run = read_run(scenes, entry, Memory::SERIES_ONLY).ok()?;
    let work = run.notes().coursework.as_ref().filter(|_| run.notes().draft.is_none())?;
    let student = work.student.as_ref()?.parse().ok()?;
    let is_own_world = lesson.seed_for(Some(&student)).is_none_or(|seed| seed == run.seed());
    (is_own_world && Script::parse(&work.lesson).ok()? == lesson.script).then_some(student)
}
