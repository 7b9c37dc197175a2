//! The Class tab: hand-ins become the table of marks and the pooled chart.

mod kept;
mod replays;
mod view;

pub use kept::{KeptClass, OWNER};

use tab::TabLabel;
use tables::Warnings;
use worlds::Scenes;

use engine::run::Step;
use lesson::Lesson;
use lesson::marking::{Class, HandIn, HandInFile, Pooled, tell_passed_over};
use replays::{Batch, Replays};
use std::sync::Arc;
use tables::File;
use ui::host::Host;
use ui::keeper::WorkId;
use ui::services::Services;
use ui::widgets::icon;

pub const LABEL: TabLabel =
    TabLabel { icon: icon::EXAM, name: "Class", tip: "A class's hand-ins, marked", key: '7' };

/// The purpose under which the tab asks for files.
pub const FILES: &str = "hand-ins";

/// The marks, and the chart of them.
struct Marked {
    class: Class,
    pooled: Pooled,
}

/// The hand-ins that have been added, and their marks.
pub struct ClassTab {
    id: WorkId,
    scenes: Scenes,
    /// The texts of the lessons that come with the program, with their answers.
    built_in: Vec<&'static str>,
    /// How often the class has been marked.
    markings: u64,
    hand_ins: Vec<Arc<HandIn>>,
    under_way: Vec<Replays>,
    /// The teacher's own file, once they have given one.
    chosen: Option<Arc<Lesson>>,
    marked: Option<Arc<Marked>>,
    /// The row that the pointer is on.
    pointed_at: Option<usize>,
    to_open: Option<HandInFile>,
}

impl ClassTab {
    pub fn new(scenes: Scenes, built_in: Vec<&'static str>) -> Self {
        let (markings, hand_ins, under_way, chosen, marked, pointed_at, to_open) = Default::default();
        Self {
            id: WorkId::fresh(),
            scenes,
            built_in,
            markings,
            hand_ins,
            under_way,
            chosen,
            marked,
            pointed_at,
            to_open,
        }
    }

    pub fn work_id(&self) -> WorkId {
        self.id
    }

    pub fn is_busy(&self) -> bool {
        !self.under_way.is_empty()
    }

    /// Adds files, of which one may be the lesson. The teacher's `own` is the last that was in the editor.
    pub fn add(&mut self, files: Vec<Arc<dyn File>>, own: Option<Arc<Lesson>>, services: &mut Services) {
        let (lessons, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.has_ending("toml"));
        let mut warnings = Warnings::default();
        let read = lessons
            .into_iter()
            .filter_map(|file| services.report(self.scenes.read_lesson(file, &mut warnings)));
        self.chosen = with_answers(read.map(Arc::new).chain(self.chosen.take()));
        services.warn(warnings);
        self.mark(own);
        let (host, steps) = (&*services.host, self.counted_steps());
        self.under_way.extend((!files.is_empty()).then(|| Replays::start(self.scenes, host, files, steps)));
        self.fill_gaps(host);
    }

    /// Call it each frame, whichever tab is on show. It gives the file whose row was clicked, if one was.
    pub fn tend(
        &mut self,
        ctx: &egui::Context,
        own: Option<Arc<Lesson>>,
        services: &mut Services,
    ) -> Option<HandInFile> {
        if let Some(replayed) = self.under_way.first_mut().and_then(Replays::take) {
            self.under_way.remove(0);
            self.take_in(replayed, services);
            self.mark(own);
            self.fill_gaps(&*services.host);
            ctx.request_repaint();
        }
        if self.under_way.first().is_some_and(|first| services.show_wait(first.progress()).is_break()) {
            self.under_way.clear();
        }
        self.to_open.take()
    }

    fn take_in(&mut self, Batch { hand_ins, replaces, passed_over, fault }: Batch, services: &mut Services) {
        services.report(
            fault.map_or(Ok(()), |fault| Err(format!("A file met a fault ({fault}), and has no row."))),
        );
        if let Some(sentence) = tell_passed_over(&passed_over) {
            services.remark(sentence);
        } else if hand_ins.is_empty() {
            services.remark("There is no .wildgrid file there.".to_owned());
        }
        let student =
            |own: &HandIn| own.work.as_ref().and_then(|work| work.coursework.as_ref()?.student.clone());
        self.hand_ins.retain(|old| match &replaces[..] {
            // A file that is dropped again is no copy of itself.
            [] => {
                !hand_ins.iter().any(|new| new.source.name == old.source.name && student(new) == student(old))
            }
            replaced => !replaced.iter().any(|own| Arc::ptr_eq(own, old)),
        });
        self.hand_ins.extend(hand_ins.into_iter().map(Arc::new));
    }

    fn mark(&mut self, own: Option<Arc<Lesson>>) {
        // A hand-out may well lie among the hand-ins, and must not take the place of a lesson with its answers.
        let known = self.chosen.clone().into_iter().chain(self.likeliest(own));
        self.marked = with_answers(known).map(|lesson| {
            let class = Class::mark(lesson, &self.hand_ins);
            Arc::new(Marked { pooled: class.pooled(), class })
        });
        self.markings += 1;
    }

    fn counted_steps(&self) -> Vec<Step> {
        self.marked.as_ref().map(|marked| marked.class.lesson.script.counted_steps()).unwrap_or_default()
    }

    /// Replays the files that were examined before it was known which counts the lesson asks for, if they lack any.
    fn fill_gaps(&mut self, host: &dyn Host) {
        let steps = self.counted_steps();
        let lacking: Vec<_> = self.hand_ins.iter().filter(|own| own.lacks(&steps)).cloned().collect();
        if !self.is_busy() && !lacking.is_empty() {
            self.under_way.push(Replays::again(self.scenes, host, lacking, steps));
        }
    }

    /// The lesson that most files are from: with its answers if it is the teacher's `own` or built in. Answers in a
    /// student's file are never believed.
    fn likeliest(&self, own: Option<Arc<Lesson>>) -> Option<Arc<Lesson>> {
        let texts =
            || self.hand_ins.iter().filter_map(|own| Some(&own.work.as_ref()?.coursework.as_ref()?.lesson));
        let mut usual = self
            .scenes
            .parse_lesson(texts().max_by_key(|text| texts().filter(|own| own == text).count())?)
            .ok()?;
        usual.script = usual.script.without_answers();
        let built_in =
            self.built_in.iter().filter_map(|text| self.scenes.parse_lesson(text).ok().map(Arc::new));
        let is_it = |known: &Arc<Lesson>| {
            known.script.has_questions_of(&usual.script)
                && known.seed == usual.seed
                && known.settings.is_same_world(&usual.settings)
        };
        own.into_iter().chain(built_in).find(is_it).or_else(|| Some(Arc::new(usual)))
    }
}

/// The first that has answers, or else the first.
fn with_answers(lessons: impl Iterator<Item = Arc<Lesson>>) -> Option<Arc<Lesson>> {
    lessons.min_by_key(|lesson| !lesson.script.has_answers())
}
