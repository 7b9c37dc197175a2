//! The teacher's marks over the automatic ones.

use super::super::{GRASS, lesson, mark, obey};
use super::{bytes, played};
use lesson::Points;
use lesson::markbook::{Markbook, Marks, Query, Section};
use lesson::roll::ClassList;
use std::sync::Arc;
use tables::{File, MemoryFile};

const WHY: usize = 3;

fn hand_in(file: &str, name: &str, answers: &str) -> Arc<dyn File> {
    let mut run = played(GRASS, name);
    obey(&mut *run, answers);
    MemoryFile::alone(file, bytes(&*run))
}

/// In which `why` is worth `points`.
fn book(points: u8, files: &[&Arc<dyn File>], list: &str, marks: Marks) -> Markbook {
    let own = lesson(&format!("{GRASS}points = {points}"));
    let list = ClassList::read(&*MemoryFile::alone("list.csv", list.into()), &mut Default::default());
    Markbook::new(mark(&own, files.iter().copied().cloned()), list.ok().map(Arc::new), marks)
}

fn whys(book: &Markbook) -> Vec<Option<Points>> {
    book.grades.iter().map(|grade| grade.answers[WHY].points).collect()
}

#[test]
fn a_mark_stays_with_its_student_and_answer() {
    let [ann, bob, abe, changed] =
        [("Ann", "Sheep eat"), ("Bob", "sheep  eat."), ("Abe", "Sheep eat"), ("Bob", "No idea")]
            .map(|(name, why)| hand_in(name, name, &format!("answer why {why}")));
    let (mut first, two) = (book(3, &[&ann, &bob], "", Marks::default()), Some(Points::whole(2)));
    let piles = first.piles(WHY);
    assert_eq!(piles.len(), 1);
    first.give(&piles[0].rows, WHY, two);
    let marks = || first.marks().clone();
    assert_eq!(whys(&book(3, &[&abe, &ann, &changed], "", marks())), [None, two, None]);
    assert_eq!(whys(&book(1, &[&ann], "", marks())), [None], "it is more than the question is now worth");
}

#[test]
fn an_accepted_answer_is_right_in_a_late_file_and_what_needs_a_look_comes_first() {
    let [ann, bob, cy] = [("Ann", "5"), ("Bob", "Lots"), ("Cy", "lots.")]
        .map(|(name, cells)| hand_in(name, name, &format!("answer cells {cells}")));
    let mut first = book(0, &[&ann, &bob], "", Marks::default());
    assert_eq!(
        first.piles(2).iter().map(|pile| pile.section).collect::<Vec<_>>(),
        [Section::NeedsLook, Section::Wrong]
    );
    first.accept(1, 2, true);
    let tally = book(0, &[&ann, &bob, &cy], "", first.marks().clone()).tally(2);
    assert_eq!((tally.full, tally.unmarked, tally.commonest), (2, 0, vec![("5".to_owned(), 1)]));
}

#[test]
fn namesakes_with_one_answer_are_marked_apart_and_two_files_of_one_are_asked_about() {
    let [one, other, again] =
        [("leeann_1_7_a.wildgrid", "So"), ("leeann_2_8_a.wildgrid", "So"), ("leeann_2_9_a.wildgrid", "Oh")]
            .map(|(file, why)| hand_in(file, "Ann Lee", &format!("answer why {why}")));
    let mut book =
        book(3, &[&one, &other, &again], "Student,ID,Mark\nAnn Lee,1,\nAnn Lee,2,", Marks::default());
    book.give(&[0], WHY, Some(Points::ZERO));
    assert_eq!(whys(&book), [Some(Points::ZERO), None, None]);
    book.give(&[1, 2], WHY, Some(Points::ZERO));
    let filled = |book: &Markbook| {
        let gradebook = book.list.as_ref().unwrap().gradebook.as_ref().unwrap();
        book.fill(gradebook, &gradebook.columns[0]).filled
    };
    assert_eq!((book.queries(), filled(&book)), (vec![Query::Which { person: 1, rows: vec![1, 2] }], 1));
    book.rule(1, |ruling| ruling.counts = Some(false));
    assert_eq!((book.queries(), filled(&book), book.feedback().len()), (Vec::new(), 2, 2));
}

#[test]
fn a_comment_that_names_one_student_on_anothers_page_is_pointed_out() {
    let [ann, bob] = ["Ann Lee", "Bob"].map(|name| hand_in(name, name, "answer why So"));
    let mut book = book(3, &[&ann, &bob], "", Marks::default());
    let comment = book.amend(|marks| marks.comment_saying("why", "Good, Ann!"));
    book.attach(&[0], WHY, comment);
    assert!(book.indiscretions().is_empty());
    book.attach(&[1], WHY, comment);
    assert_eq!(
        book.indiscretions(),
        ["The comment \"Good, Ann!\" seems to name Ann, and goes to 1 other student."]
    );
}

#[test]
fn a_questions_own_id_wins_every_clash() {
    let own = lesson(&GRASS.replace("\"why\"", "\"points\"").replace("\"cells\"", "\"Cull_Comment\""));
    let table = super::super::table(mark(&own, []));
    assert!(
        table.contains(",points,points_right,needs_look,same_student,_points,out_of,")
            && table.contains(",cull_points,_cull_comment,")
    );
}
