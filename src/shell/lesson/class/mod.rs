//! The Class tab: hand-ins become the table of marks and the pooled chart.

mod replays;
mod view;

use super::built_in;
use crate::scene::{Launch, Scenes, TabLabel};
use crate::shell::{Place, Shell};
use engine::run::{Memory, Step};
use lesson::Lesson;
use lesson::marking::{Class, HandIn, HandInFile, Pooled, is_zip, tell_passed_over};
use replays::{Batch, Replays};
use std::sync::Arc;
use tables::{File, FileError};
use ui::host::Host;
use ui::keeper::WorkId;
use ui::services::Services;
use ui::widgets::icon;

pub const LABEL: TabLabel =
    TabLabel { icon: icon::EXAM, name: "Class", tip: "A class's hand-ins, marked", key: '7' };

/// The purpose under which the tab asks for files.
const FILES: &str = "hand-ins";

/// The marks, and the chart of them.
struct Marked {
    class: Class,
    pooled: Pooled,
}

/// The hand-ins that have been added, and their marks.
pub struct ClassTab {
    id: WorkId,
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

impl Default for ClassTab {
    fn default() -> Self {
        let (hand_ins, under_way, chosen, marked, pointed_at, to_open) = Default::default();
        Self { id: WorkId::fresh(), markings: 0, hand_ins, under_way, chosen, marked, pointed_at, to_open }
    }
}

impl ClassTab {
    pub fn work_id(&self) -> WorkId {
        self.id
    }

    /// It changes whenever [`Self::files`] may. None while there are no hand-ins.
    pub fn revision(&self) -> Option<u64> {
        (!self.hand_ins.is_empty()).then_some(self.markings)
    }

    /// That of the lesson, if one is known.
    pub fn title(&self) -> String {
        self.marked.as_ref().map(|marked| marked.class.lesson.script.title.clone()).unwrap_or_default()
    }

    /// What reads the names and the bytes of the files that give these marks. One that cannot be read is empty.
    pub fn files(&self) -> impl Fn() -> Vec<(String, Vec<u8>)> + Send + Sync + use<> {
        let lesson = self.marked.as_ref().map(|marked| Arc::clone(&marked.class.lesson));
        let (lesson, hand_ins) = (lesson.filter(|lesson| lesson.script.has_answers()), self.hand_ins.clone());
        move || {
            let lesson = lesson
                .iter()
                .map(|own| (format!("{}.toml", own.script.file_stem()), own.text().into_bytes()));
            let saves =
                hand_ins.iter().map(|own| (own.source.name.clone(), own.source.bytes().unwrap_or_default()));
            lesson.chain(saves).collect()
        }
    }
}

impl ClassTab {
    pub fn is_busy(&self) -> bool {
        !self.under_way.is_empty()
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

    fn mark(&mut self, scenes: Scenes, own: Option<Arc<Lesson>>) {
        // A hand-out may well lie among the hand-ins, and must not take the place of a lesson with its answers.
        let known = self.chosen.clone().into_iter().chain(self.likeliest(scenes, own));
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
    fn fill_gaps(&mut self, scenes: Scenes, host: &dyn Host) {
        let steps = self.counted_steps();
        let lacking: Vec<_> = self.hand_ins.iter().filter(|own| own.lacks(&steps)).cloned().collect();
        if !self.is_busy() && !lacking.is_empty() {
            self.under_way.push(Replays::again(scenes, host, lacking, steps));
        }
    }

    /// The lesson that most files are from: with its answers if it is the teacher's `own` or built in. Answers in a
    /// student's file are never believed.
    fn likeliest(&self, scenes: Scenes, own: Option<Arc<Lesson>>) -> Option<Arc<Lesson>> {
        let texts =
            || self.hand_ins.iter().filter_map(|own| Some(&own.work.as_ref()?.coursework.as_ref()?.lesson));
        let mut usual = scenes
            .parse_lesson(texts().max_by_key(|text| texts().filter(|own| own == text).count())?)
            .ok()?;
        usual.script = usual.script.without_answers();
        let built_in =
            built_in::ALL.iter().filter_map(|own| scenes.parse_lesson(own.text).ok().map(Arc::new));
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

impl Shell {
    pub(in crate::shell) fn is_for_marking(&self, file: &dyn File) -> bool {
        is_zip(file)
            || (self.current == Place::Class && (engine::save::is_save(file) || file.has_ending("toml")))
    }

    /// Turns to the Class tab, and adds these files to it. One of them may be the lesson.
    pub(in crate::shell) fn mark(&mut self, files: Vec<Arc<dyn File>>) {
        let (lessons, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| file.has_ending("toml"));
        let class = self.lessons.class.get_or_insert_default();
        let read = lessons.into_iter().filter_map(|file| self.services.report(self.scenes.read_lesson(file)));
        class.chosen = with_answers(read.map(Arc::new).chain(class.chosen.take()));
        class.mark(self.scenes, self.lessons.last_written.clone());
        let (host, steps) = (&*self.services.host, class.counted_steps());
        class.under_way.extend((!files.is_empty()).then(|| Replays::start(self.scenes, host, files, steps)));
        class.fill_gaps(self.scenes, host);
        self.show(Place::Class);
    }

    pub(super) fn tend_class(&mut self, ctx: &egui::Context) {
        let files: Vec<_> = std::iter::from_fn(|| self.services.take_opened(FILES)).collect();
        if !files.is_empty() {
            self.mark(files);
            ctx.request_repaint();
        }
        let (Some(class), scenes) = (&mut self.lessons.class, self.scenes) else { return };
        if let Some(replayed) = class.under_way.first_mut().and_then(Replays::take) {
            class.under_way.remove(0);
            class.take_in(replayed, &mut self.services);
            class.mark(scenes, self.lessons.last_written.clone());
            class.fill_gaps(scenes, &*self.services.host);
            ctx.request_repaint();
        }
        if class.under_way.first().is_some_and(|first| self.services.show_wait(first.progress()).is_break()) {
            class.under_way.clear();
        }
        if let Some(source) = class.to_open.take() {
            self.launch_later(&format!("Opening {}…", source.name), move || {
                let run = scenes.unpack(&source.save()?, Memory::REWINDABLE);
                run.map(Launch::paused).map_err(|clause| FileError::content(&source.name, clause))
            });
            ctx.request_repaint();
        }
    }
}
