//! The Class tab: hand-ins are replayed, marked at the desk, and handed back.

mod bar;
mod desk;
mod exports;
mod hand_ins;
mod handing_back;
mod intake;
mod kept;
mod replays;
mod view;

pub use kept::{KeptClass, OWNER};

use desk::Desk;
use engine::run::Step;
use handing_back::HandingBack;
use lesson::Lesson;
use lesson::markbook::{Markbook, Marks, Query};
use lesson::marking::{Class, HandIn, HandInFile, take_in, tell_passed_over};
use lesson::roll::ClassList;
use replays::{Batch, Replays};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use tab::TabLabel;
use ui::host::Host;
use ui::keeper::WorkId;
use ui::services::{Export, Services};
use ui::widgets::icon;
use worlds::Scenes;

pub const LABEL: TabLabel =
    TabLabel { icon: icon::EXAM, name: "Class", tip: "A class's hand-ins, marked", key: '7' };

/// The purpose under which the tab asks for files.
pub const FILES: &str = "hand-ins";
/// The same for the class list.
const LIST: &str = "class list";

/// What follows from the marks, and takes too long to work out in each frame.
struct Standing {
    /// The desk's count of them, when this was worked out.
    changes: u64,
    summary: String,
    queries: Vec<Query>,
    handing_back: OnceCell<HandingBack>,
    table: OnceCell<String>,
}

impl Standing {
    fn of(kept: &mut Option<Rc<Self>>, Desk { book, changes, .. }: &Desk) -> Rc<Self> {
        kept.take_if(|own| own.changes != *changes);
        Rc::clone(kept.get_or_insert_with(|| {
            let (handing_back, table) = Default::default();
            Rc::new(Self {
                changes: *changes,
                summary: book.summary(),
                queries: book.queries(),
                handing_back,
                table,
            })
        }))
    }
}

/// The hand-ins that have been added, and their marks.
pub struct ClassTab {
    id: WorkId,
    scenes: Scenes,
    /// The texts of the lessons that come with the program, with their answers.
    built_in: Vec<&'static str>,
    /// How often the class has been marked, with the changes at earlier desks.
    markings: u64,
    hand_ins: Vec<Arc<HandIn>>,
    under_way: Vec<Replays>,
    /// The teacher's own file, once they have given one.
    chosen: Option<Arc<Lesson>>,
    list: Option<Arc<ClassList>>,
    /// The marks, for as long as there is no lesson and so no desk.
    waiting_marks: Marks,
    desk: Option<Desk>,
    standing: Option<Rc<Standing>>,
    is_handing_back: bool,
    /// The row that the pointer is on.
    pointed_at: Option<usize>,
    to_open: Option<HandInFile>,
}

impl ClassTab {
    pub fn new(scenes: Scenes, built_in: Vec<&'static str>) -> Self {
        Self {
            id: WorkId::fresh(),
            scenes,
            built_in,
            markings: 0,
            hand_ins: Vec::new(),
            under_way: Vec::new(),
            chosen: None,
            list: None,
            waiting_marks: Marks::default(),
            desk: None,
            standing: None,
            is_handing_back: false,
            pointed_at: None,
            to_open: None,
        }
    }

    pub fn work_id(&self) -> WorkId {
        self.id
    }

    pub fn is_busy(&self) -> bool {
        !self.under_way.is_empty()
    }

    /// The file of its marks, once there are any hand-ins.
    pub fn save(&mut self) -> Option<Export> {
        let desk = self.desk.as_mut().filter(|_| !self.hand_ins.is_empty())?;
        desk.finish_typing();
        Some(desk.marks())
    }

    pub fn can_save(&self) -> bool {
        self.desk.is_some() && !self.hand_ins.is_empty()
    }

    /// Whether digits give points, and so must not change the tab.
    pub fn takes_digits(&self) -> bool {
        self.desk.as_ref().is_some_and(Desk::takes_digits)
    }

    /// Call it each frame, whichever tab is on show. It gives the file whose row was clicked, if one was.
    pub fn tend(
        &mut self,
        ctx: &egui::Context,
        own: Option<Arc<Lesson>>,
        services: &mut Services,
    ) -> Option<HandInFile> {
        if let Some(file) = services.take_opened(LIST) {
            self.read_list(&*file, services);
            self.mark(own.clone());
            ctx.request_repaint();
        }
        // The rest of a comment that was cut short would be taken for marks.
        let can_take = !self.desk.as_ref().is_some_and(|desk| desk.is_typing(ctx));
        if let Some(replayed) = self.under_way.first_mut().filter(|_| can_take).and_then(Replays::take) {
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
        self.hand_ins.retain(|old| !replaces.iter().any(|own| Arc::ptr_eq(own, old)));
        take_in(&mut self.hand_ins, hand_ins.into_iter().map(Arc::new).collect());
    }

    fn marks(&self) -> &Marks {
        self.desk.as_ref().map_or(&self.waiting_marks, |desk| desk.book.marks())
    }

    fn mark(&mut self, own: Option<Arc<Lesson>>) {
        self.desk.iter_mut().for_each(Desk::finish_typing);
        self.waiting_marks = self.marks().clone();
        self.markings += 1 + self.desk.as_ref().map_or(0, |desk| desk.changes);
        // A hand-out may well lie among the hand-ins, and must not take the place of a lesson with its answers.
        let known = self.chosen.clone().into_iter().chain(self.likeliest(own));
        let old = self.desk.take();
        self.desk = with_answers(known).map(|lesson| {
            let class = Arc::new(Class::mark(lesson, &self.hand_ins));
            Desk::new(Markbook::new(class, self.list.clone(), std::mem::take(&mut self.waiting_marks)), old)
        });
        (self.standing, self.pointed_at) = (None, None);
    }

    fn counted_steps(&self) -> Vec<Step> {
        self.desk.as_ref().map(|desk| desk.book.class.lesson.script.counted_steps()).unwrap_or_default()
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
        let mut texts: BTreeMap<&str, usize> = BTreeMap::new();
        for work in self.hand_ins.iter().filter_map(|own| own.work.as_ref()?.coursework.as_ref()) {
            *texts.entry(&work.lesson).or_default() += 1;
        }
        let mut usual =
            self.scenes.parse_lesson(texts.into_iter().max_by_key(|&(_, count)| count)?.0).ok()?;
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
