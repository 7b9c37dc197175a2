//! Where a lesson's panel stands in the window, and what it asks of the other tabs.

use super::kept::Contents;
use super::launching::Cause;
use super::{Place, Shell};
use analysis::fitting::HARE_AND_LYNX;
use egui::Ui;
use engine::Notes;
use lesson::{Counts, Lesson, Student};
use lessons_tab::class::ClassTab;
use lessons_tab::editor::{self, Editor};
use lessons_tab::{Study, Wish, own_counts};
use worlds::Launch;

use std::sync::Arc;

use ui::keeper::{Holder, WorkId};
use ui::widgets::{self, icon};
use ui::{focus, regions, sheet, theme};

/// All that the shell holds of lessons.
#[derive(Default)]
pub struct Lessons {
    study: Option<Study>,
    editor: Option<Editor>,
    pub class: Option<ClassTab>,
    /// The last that was in the editor, whose answers marking may need.
    pub last_written: Option<Arc<Lesson>>,
    /// A run whose lesson cannot be read. Its world is still worth having, and its answers stay with it.
    unreadable: Option<WorkId>,
    is_folded: bool,
}

impl Lessons {
    pub fn is_busy(&self) -> bool {
        self.class.as_ref().is_some_and(ClassTab::is_busy)
            || self.study.as_ref().is_some_and(Study::is_busy)
            || self.editor.as_ref().is_some_and(Editor::is_busy)
    }

    pub(super) fn is_being_followed(&self) -> bool {
        self.study.is_some()
    }

    /// Drops all that has a teacher's answers or a class's, but for the worlds.
    pub(super) fn forget_the_teacher(&mut self) {
        (self.editor, self.class, self.last_written) = (None, None, None);
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn probe(&self) -> serde_json::Value {
        self.study.as_ref().map_or(serde_json::Value::Null, Study::probe)
    }
}

fn without_a_lesson(ui: &mut Ui) {
    focus::set(ui, None);
    sheet::begin_frame(ui, false);
    ui.skip_ahead_auto_ids(1);
}

impl Shell {
    /// The panel at the left or in the sheet, if the last world has a lesson. It stays beside the Lab and the Counts.
    pub(super) fn lesson_panel(&mut self, ui: &mut Ui) {
        focus::hide(ui, focus::Hidden::default());
        let Self { lessons, services, scenes, .. } = self;
        let session = self.tabs[self.last_world].as_mut().and_then(|tab| tab.session());
        let Some(session) = session.filter(|_| self.current != Place::Class) else {
            return without_a_lesson(ui);
        };
        if lessons.unreadable != Some(session.work_id()) {
            let followed = Study::follow(&mut lessons.study, *scenes, session);
            lessons.unreadable = services.report(followed).is_none().then(|| session.work_id());
        }
        Editor::follow(&mut lessons.editor, session);
        let has_room = ui.content_rect().width() >= 1000.0;
        let (focus, width) = match (&lessons.study, &lessons.editor) {
            (Some(study), _) => {
                (study.focus(matches!(self.current, Place::World(_))), if has_room { 330.0 } else { 270.0 })
            }
            (None, Some(_)) => (None, if has_room { 360.0 } else { 310.0 }),
            (None, None) => {
                return without_a_lesson(ui);
            }
        };
        focus::set(ui, focus);
        lessons.study.iter().for_each(|study| focus::hide(ui, study.hidden()));
        sheet::begin_frame(ui, true);
        lessons.is_folded &= !theme::is_upright();
        let margin = if lessons.is_folded { 4 } else { 12 };
        let panel = egui::Panel::left("lesson")
            .frame(theme::panel().inner_margin(egui::Margin::symmetric(margin, 8)));
        let panel = panel.resizable(false).exact_size(if lessons.is_folded { 36.0 } else { width });
        let contents = |ui: &mut Ui| {
            regions::start(ui);
            match (&mut lessons.study, &mut lessons.editor) {
                _ if lessons.is_folded => {
                    let unfold =
                        widgets::icon_toggle(ui, true, icon::STUDENT, "Show the lesson", "Show the lesson");
                    unfold.clicked().then_some(Wish::Fold)
                }
                // A field remembers what was typed in it, and Undo must not bring back another student's answer.
                (Some(study), _) => ui.push_id(session.work_id(), |ui| study.ui(ui, session, services)).inner,
                (None, editor) => editor.as_mut()?.ui(ui, *scenes, session, services),
            }
        };
        let wish = if theme::is_upright() {
            sheet::lesson(ui, contents).flatten()
        } else {
            panel.show(ui, contents).inner
        };
        lessons.last_written =
            lessons.editor.as_ref().and_then(Editor::lesson).or(lessons.last_written.take());
        if self.current != Place::World(self.last_world) {
            session.keep(&mut services.keeper, false);
        }
        if let Some(wish) = wish {
            self.grant(ui, wish);
            ui.request_repaint();
        }
    }

    /// Call it each frame, after the tab.
    pub(super) fn tend_lessons(&mut self, ctx: &egui::Context) {
        let session = self.tabs[self.last_world].as_mut().and_then(|tab| tab.session());
        // A tab chooses its own speed when it first sees a world, so the lesson's must come after that.
        if let Some((study, session)) = self.lessons.study.as_mut().zip(session) {
            study.set_pace(session);
        }
        self.tend_class(ctx);
    }

    /// Opens the editor beside the world that was last on show.
    pub(super) fn write_a_lesson(&mut self) {
        self.lessons.is_folded = false;
        self.show(Place::World(self.last_world));
        let Some(mut run) = self.session().map(|session| session.run()) else { return };
        let notes = run.notes_mut();
        (notes.coursework, notes.seed_locked) = (None, true);
        notes.draft.get_or_insert_with(|| editor::draft_of(None));
        self.launch(Launch::paused(run));
    }

    /// Starts the lesson that is open under this name, or gives the work so far another name.
    pub(super) fn name_student(&mut self, student: Student) {
        let run = self.tabs[self.last_world].as_mut().and_then(|tab| tab.session()).map(|own| own.run());
        let Some((mut run, study)) = run.zip(self.lessons.study.as_ref()) else { return };
        let (lesson, keeper) = (Arc::clone(&study.lesson), &self.services.keeper);
        let is_new = study.work.student.is_none();
        let cause = Cause::Named(if is_new { keeper.new_student() } else { keeper.assigned(run.scene()) });
        let work =
            Some(Arc::new(engine::Coursework { student: Some(student.to_string()), ..study.work.clone() }));
        if lesson.seed_for(Some(&student)).is_none_or(|seed| seed == run.seed()) {
            run.notes_mut().coursework = work;
            return self.launch_for(Launch::paused(run), &cause);
        }
        let draft = run.notes().draft.clone();
        self.begin(lesson, Some(student), run.seed(), cause, move |notes| {
            (notes.coursework, notes.draft) = (work, draft);
        });
    }

    fn grant(&mut self, ctx: &egui::Context, wish: Wish) {
        let slot = self.last_world;
        let Some(mut run) = self.tabs[slot].as_mut().and_then(|tab| tab.session()).map(|own| own.run())
        else {
            return;
        };
        let studied = self.lessons.study.as_ref().map(|study| Arc::clone(&study.lesson));
        let draft = run.notes().draft.clone();
        match wish {
            Wish::Begin(student) => self.name_student(student),
            Wish::Claim(entry, student) => self.resume.ask_whose(entry, Some(student)),
            Wish::NextStudent { removes_the_work } => {
                let Some(lesson) = studied else { return };
                let removed = match self.at_work() {
                    Holder::Student(attempt) if removes_the_work => Some(attempt),
                    _ => None,
                };
                self.services.clear_notices();
                self.begin(lesson, None, self.services.host.draw_seed(), Cause::NextStudent(removed), |_| {});
            }
            Wish::ShowWorld => self.show(Place::World(slot)),
            Wish::Sweep(sweep) => {
                let Some(lesson) = studied else { return };
                if let Some(request) = self.services.report(sweep.request(&lesson.settings, run.seed())) {
                    let request = lab::Request { schedule: lesson.schedule.clone(), ..request };
                    self.show_lab();
                    self.lab.iter_mut().for_each(|lab| lab.offer(&request, sweep.show.as_deref()));
                }
            }
            Wish::Counts(Counts::HareAndLynx) => self.counts.open_example(&HARE_AND_LYNX),
            Wish::Counts(Counts::Table(table)) => self.counts.open_known(table.source()),
            Wish::Counts(Counts::Own) => self.counts.open_known(own_counts(&*run)),
            Wish::Edit(lesson) => {
                let draft = draft.unwrap_or_else(|| editor::draft_of(Some(&lesson.script)));
                // The editor writes its world's seed into the lesson, and each student's own follows from that.
                let seed = if lesson.script.own_world { lesson::USUAL_SEED } else { run.seed() };
                self.begin(lesson, None, seed, Cause::Opened, move |notes| {
                    (notes.coursework, notes.draft) = (None, Some(draft))
                });
            }
            Wish::Try(lesson) => {
                self.begin(lesson, None, run.seed(), Cause::Opened, move |notes| notes.draft = draft)
            }
            Wish::CopyLink(text) => self.copy_link(ctx, text),
            Wish::Mark => self.mark(Vec::new()),
            Wish::Leave => {
                (run.notes_mut().coursework, run.notes_mut().draft) = (None, None);
                self.launch(Launch::paused(run));
            }
            Wish::Fold => self.lessons.is_folded ^= true,
        }
    }

    /// Puts the lesson's world in its tab, at step 0.
    fn begin(
        &mut self,
        lesson: Arc<Lesson>,
        student: Option<Student>,
        drawn: engine::Seed,
        cause: Cause,
        amend: impl FnOnce(&mut Notes) + Send + 'static,
    ) {
        let scenes = self.scenes;
        self.open_later("Building the lesson's world…", cause, move || {
            let mut run = scenes.begin_lesson(&lesson, student.as_ref(), drawn)?;
            run.notes_mut().seed_locked = true;
            amend(run.notes_mut());
            Ok(Contents::World(Launch::paused(run)))
        });
    }
}
