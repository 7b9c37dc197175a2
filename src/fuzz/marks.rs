//! Saved marks, class lists and gradebooks.

use super::accepted;
use lesson::Points;
use lesson::markbook::{Markbook, Marks, MarksFile};
use lesson::marking::{Class, Gathered, gather};
use lesson::roll::ClassList;
use parking_lot::Mutex;
use std::io::Read;
use std::sync::{Arc, LazyLock};
use tables::{File, FileError, MemoryFile};
use worlds::ALL;

/// The sample class, replayed once.
static CLASS: LazyLock<Arc<Class>> = LazyLock::new(|| {
    let lesson = ALL.parse_lesson(include_str!("../../tests/samples/lessons/grass.toml")).unwrap();
    let (zip, mut found) = (include_bytes!("../../tests/samples/hand_ins/class.zip"), Gathered::default());
    gather(MemoryFile::alone("class.zip", zip.into()), true, &mut found);
    let hand_ins: Vec<_> = found.sources.into_iter().map(|own| Arc::new(ALL.examine(own).finish())).collect();
    Arc::new(Class::mark(Arc::new(lesson), &hand_ins))
});

/// Marks read back as they were written, and no answer gets more than it is worth.
pub fn marks(bytes: &[u8]) {
    let Some(own) = accepted(MarksFile::read(&*MemoryFile::alone("a.wildmarks", bytes.to_vec()))) else {
        return;
    };
    let again = Sink::default();
    own.write(&again).unwrap();
    let again = MarksFile::read(&again).unwrap();
    assert!(again.marks.worth == own.marks.worth && again.hand_ins.len() == own.hand_ins.len());
    let list =
        own.list.and_then(|file| accepted(ClassList::read(&*file, &mut Default::default()))).map(Arc::new);
    let [book, again] =
        [own.marks, again.marks].map(|marks| Markbook::new(Arc::clone(&CLASS), list.clone(), marks));
    assert_eq!(book.table(Default::default()), again.table(Default::default()));
    assert!(book.grades.iter().all(|grade| grade.points() <= Some(book.out_of())));
    for page in book.feedback() {
        assert!(!book.article(page.row).to_lowercase().contains("<script"));
    }
}

/// Everybody has an ID of their own. A gradebook comes back as it was if nobody gets a mark, and with the same
/// people if all do.
pub fn class_lists(bytes: &[u8]) {
    let read = |file: &dyn File| ClassList::read(file, &mut Default::default());
    let Some(list) = accepted(read(&*MemoryFile::alone("a.csv", bytes.to_vec()))).map(Arc::new) else {
        return;
    };
    assert!(list.people.iter().enumerate().all(|(place, own)| list.place_of(&own.id) == Some(place)));
    let book = Markbook::new(Arc::clone(&CLASS), Some(Arc::clone(&list)), Marks::default());
    book.queries().iter().for_each(|query| _ = accepted(Err::<(), _>(book.ask(query, |name| name))));
    assert_eq!(book.table(Default::default()).lines().count(), 1 + book.grades.len() + book.missing().len());
    let Some(gradebook) = list.gradebook.as_ref().filter(|own| !own.is_workbook()) else { return };
    for column in gradebook.columns.iter().take(4) {
        let (mut filling, filled) = (gradebook.filling(column), Sink::default());
        filling.write(&filled).unwrap();
        assert_eq!(*filled.0.lock(), bytes);
        list.people.iter().for_each(|person| _ = filling.give(person, Points::whole(7)));
        filling.write(&filled).unwrap();
        // In a legacy encoding, other bytes may be taken for another one.
        if std::str::from_utf8(bytes).is_ok() {
            assert!(read(&filled).unwrap().people.len() >= list.people.len());
        }
    }
}

/// A file that can be written, and read again.
#[derive(Default)]
struct Sink(Mutex<Vec<u8>>);

impl File for Sink {
    fn name(&self) -> String {
        "written".to_owned()
    }

    fn size(&self) -> Option<u64> {
        Some(self.0.lock().len() as u64)
    }

    fn open(&self) -> std::io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(std::io::Cursor::new(self.0.lock().clone())))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        *self.0.lock() = bytes.to_vec();
        Ok(())
    }

    fn named(&self, _: &str, name: &str) -> Arc<dyn File> {
        MemoryFile::alone(name, Vec::new())
    }

    fn companion(&self, ending: &str) -> Arc<dyn File> {
        self.named("", ending)
    }
}
