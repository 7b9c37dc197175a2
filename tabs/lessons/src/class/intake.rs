//! Sorting what is dropped on the Class tab: hand-ins, the lesson, the class list, and saved marks.

use super::replays::Replays;
use super::{ClassTab, with_answers};
use engine::words::counted;
use lesson::Lesson;
use lesson::markbook::{ENDING, MarksFile};
use lesson::marking::{Gathered, is_zip};
use lesson::roll::ClassList;
use std::sync::Arc;
use tables::{File, Warnings, without_folder};
use ui::services::Services;

impl ClassTab {
    /// Adds files of any kind. The teacher's `own` lesson is the last that was in the editor.
    pub fn add(&mut self, mut files: Vec<Arc<dyn File>>, own: Option<Arc<Lesson>>, services: &mut Services) {
        // A folder of hand-ins may have anything in it: students' notes, or what was exported earlier.
        let is_a_folder = files.iter().any(|file| engine::save::is_save(&**file));
        let is_marks = |file: &Arc<dyn File>| file.has_ending(ENDING);
        if (!is_a_folder || self.hand_ins.is_empty())
            && let Some(file) = take_only(&mut files, is_marks)
            && let Some(kept) = services.report(MarksFile::read(&*file))
        {
            self.restore(kept, services);
        }
        let (lessons, mut files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.has_ending("toml"));
        let mut warnings = Warnings::default();
        let read = lessons
            .into_iter()
            .filter_map(|file| services.report(self.scenes.read_lesson(file, &mut warnings)));
        self.chosen = with_answers(read.map(Arc::new).chain(self.chosen.take()));
        services.warn(warnings);
        let is_a_gradebook = |file: &dyn File| {
            ClassList::read(file, &mut Warnings::default())
                .is_ok_and(|list| list.gradebook.is_some_and(|own| !own.is_our_own_table()))
        };
        let is_a_list = |file: &Arc<dyn File>| {
            worlds::is_table(&**file) && (!is_a_folder || (self.list.is_none() && is_a_gradebook(&**file)))
        };
        take_only(&mut files, is_a_list).into_iter().for_each(|file| self.read_list(&*file, services));
        self.mark(own);
        let (host, steps) = (&*services.host, self.counted_steps());
        self.under_way.extend(
            (!files.is_empty()).then(|| Replays::start(self.scenes, host, files, Gathered::default(), steps)),
        );
        self.fill_gaps(host);
    }

    /// Whether it takes this file, wherever in the window that is dropped.
    pub fn claims(file: &dyn File) -> bool {
        is_zip(file) || file.has_ending(ENDING)
    }

    /// Begins afresh from saved or kept marks. The keeper still has what was here.
    pub fn restore(
        &mut self,
        MarksFile { lesson, list, hand_ins, marks }: MarksFile,
        services: &mut Services,
    ) {
        *self = Self { waiting_marks: marks, ..Self::new(self.scenes, self.built_in.clone()) };
        self.chosen = lesson.and_then(|text| services.report(self.scenes.parse_lesson(&text))).map(Arc::new);
        self.list = list
            .and_then(|file| services.report(ClassList::read(&*file, &mut Warnings::default())))
            .map(Arc::new);
        self.mark(None);
        let mut found = Gathered::default();
        hand_ins.into_iter().for_each(|file| found.add_kept(file));
        self.under_way.push(Replays::start(
            self.scenes,
            &*services.host,
            Vec::new(),
            found,
            self.counted_steps(),
        ));
    }

    pub(super) fn read_list(&mut self, file: &dyn File, services: &mut Services) {
        let mut warnings = Warnings::default();
        if let Some(list) = services.report(ClassList::read(file, &mut warnings)) {
            services.tell(format!(
                "The class is {}, from {}.",
                counted(list.people.len() as u64, "student"),
                without_folder(&list.name)
            ));
            self.list = Some(Arc::new(list));
        }
        services.warn(warnings);
    }
}

/// The file that `is_it`, unless several are.
fn take_only(
    files: &mut Vec<Arc<dyn File>>,
    is_it: impl Fn(&Arc<dyn File>) -> bool,
) -> Option<Arc<dyn File>> {
    let places: Vec<usize> = (0..files.len()).filter(|&place| is_it(&files[place])).take(2).collect();
    if let [only] = places[..] { Some(files.remove(only)) } else { None }
}
