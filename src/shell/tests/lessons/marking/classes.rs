//! What the table and the chart make of a whole class.

use super::{GRASS, begin, bytes, lesson, mark, obey, played};
use crate::shell::testing::TestWindow;
use lesson::markbook::{Markbook, Marks};
use lesson::marking::{Class, Gathered, gather};
use std::sync::Arc;
use tables::{File, MemoryFile};
use worlds::{ALL, AnyRun, Launch};

fn file(name: &str, run: &dyn AnyRun) -> Arc<dyn File> {
    MemoryFile::alone(name, bytes(run))
}

fn book(class: &Arc<Class>) -> Markbook {
    Markbook::new(Arc::clone(class), None, Marks::default())
}

/// Each row's cells under these headings. No cell may have a comma in it.
fn columns(class: &Arc<Class>, headings: &[&str]) -> Vec<String> {
    let table = book(class).table(Default::default());
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let place = |heading: &&str| rows[0].iter().position(|own| own == heading).expect(heading);
    rows[1..]
        .iter()
        .map(|row| headings.iter().map(|own| row[place(own)]).collect::<Vec<_>>().join(","))
        .collect()
}

#[test]
fn what_cannot_be_read_is_listed_and_neither_right_nor_wrong() {
    let mut run = played(GRASS, "Ann");
    obey(&mut *run, "answer sheep30 less than 160\nanswer cells 890-910");
    let class = mark(&lesson(GRASS), [file("ann", &*run), file("bob", &*played(GRASS, "Bob"))]);
    let headings = ["score", "sheep30_right", "cull_right", "cells_right", "needs_look"];
    assert_eq!(columns(&class, &headings), ["1,,1,,sheep30 cells", "3,1,1,1,"]);
    assert_eq!(book(&class).summary(), "2 files, of which 1 needs a look. 2 answers to mark.");
    assert_eq!(
        class.rows[0].doubts()[1],
        "ann needs a look at cells: \"890-910\" has a range, or more than one number."
    );
}

#[test]
fn a_choice_that_was_reworded_is_marked_only_if_it_is_plainly_the_same() {
    let ann = file("ann", &*played(GRASS, "Ann"));
    for (wording, marks) in [("\"Less.\"", "same,1,"), ("\"not so much\"", "same,,cull")] {
        let class = mark(&lesson(&GRASS.replace("\"less\"", wording)), [Arc::clone(&ann)]);
        assert_eq!(columns(&class, &["lesson", "cull_right", "needs_look"]), [marks]);
    }
}

#[test]
fn a_question_keeps_its_id_though_a_new_column_has_that_name() {
    let text = GRASS.replace("\"why\"", "\"Needs_Look\"");
    let mut run = played(&text, "Ann");
    obey(&mut *run, "answer needs_look Because\nanswer cells lots");
    let class = mark(&lesson(&text), [file("ann", &*run)]);
    assert_eq!(columns(&class, &["Needs_Look", "_needs_look", "same_student"]), ["Because,cells,"]);
}

#[test]
fn a_student_with_several_files_is_no_twin_and_is_charted_once() {
    let (early, late) = (begin(&lesson(GRASS), "ann  LEE"), played(GRASS, "Ann Lee"));
    let files = [file("a", &*early), file("b", &*late), file("c", &*late), file("d", &*played(GRASS, "Bob"))];
    let class = mark(&lesson(GRASS), files);
    assert_eq!(columns(&class, &["file", "same_as", "same_student"]), ["a,,b", "b,c,c", "c,b,b", "d,,"]);
    assert_eq!(class.rows[1].doubts(), ["b is under the same name as c."]);
    assert_eq!(class.pooled().caption(), "Simulated counts from 2 runs, with their mean as the thick line.");
}

#[test]
fn the_chart_of_a_vast_class_stays_small() {
    let text =
        "scene = 'foodweb'\nwidth = 9\nheight = 9\n[lesson]\ntitle = 'T'\n[[lesson.pages]]\ntext = 'Go'";
    let mut run = ALL.begin_lesson(&lesson(text), None, engine::Seed(1)).unwrap();
    obey(&mut *run, "step 300");
    let mut found = Gathered::default();
    gather(file("nameless", &*run), true, &mut found);
    let hand_in = Arc::new(ALL.examine(found.sources.remove(0)).finish());
    let svg = Class::mark(Arc::new(lesson(text)), &vec![hand_in; 1000]).pooled().svg();
    assert!(
        svg.len() < 1_500_000 && svg.contains("1,000 runs") && svg.contains("1 in 10 is drawn"),
        "{}",
        svg.len()
    );
}

#[test]
fn a_hand_outs_field_shows_how_a_number_is_read_and_gives_nothing_away() {
    let mut window = TestWindow::open("cup", &[]);
    window.harness.state_mut().launch(Launch::paused(begin(&lesson(&lesson(GRASS).hand_out()), "Ann")));
    window.settle();
    window.fill("Answer sheep30", "about 1,600 sheep at step 30");
    assert!(window.shows("Read as 1600"));
    window.enter("Answer sheep30", "158-162");
    assert!(window.shows("Give just one number") && !window.shows("Read as"));
    window.click("Next");
    window.enter("Answer why", "7");
    assert!(!window.shows("Read as"));
    window.enter("Answer cells", "917");
    assert!(window.shows("Read as 917") && !window.shows("That is right"));
}
