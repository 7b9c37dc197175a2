//! Many people at one computer: nobody sees, changes or pushes out another's answers by accident.

use super::window::{as_student, open};
use super::{GRASS, begin, lesson, obey};
use crate::shell::testing::{TestWindow, stroke};
use egui::{Key, Modifiers, PointerButton};
use serde_json::{Value, json};
use tables::MemoryFile;
use ui::host::Host;

/// The quickest lesson there can be. Everyone has the same world.
const POND: &str = "scene = 'ocean'\nseed = 1\nwidth = 4\nheight = 4\n[lesson]\ntitle = 'The pond'\n\
                    [[lesson.pages]]\n[[lesson.pages.questions]]\nid = 'why'\nask = 'Why?'";

fn answers(window: &mut TestWindow) -> Value {
    window.state()["lesson"]["answers"].clone()
}

fn click(window: &mut TestWindow, names: &[&str]) {
    names.iter().for_each(|name| window.click(name));
}

fn ann_has_answered() -> TestWindow {
    let mut window = as_student(POND, "Ann Lee");
    window.enter("Answer why", "Sharks");
    window
}

fn students_files(window: &TestWindow) -> usize {
    window.host.stored().iter().filter(|file| file.name.contains("-student-")).count()
}

#[test]
fn work_is_listed_under_its_name_and_title_and_opens_only_on_purpose() {
    let mut window = ann_has_answered();
    window.reload();
    open(&mut window, POND);
    assert!(!window.shows("Ann"));
    window.enter("Your name", "Bob");
    click(&mut window, &["Resume", "Ann Lee, moments ago"]);
    assert!(window.shows("The pond") && window.shows("Page 1, 1 answer") && !window.shows("Sharks"));
    window.press(Key::Enter);
    window.click("Cancel");
    assert_eq!(
        (window.state()["lesson"]["student"].clone(), answers(&mut window)),
        (json!("Bob"), json!({}))
    );
    click(&mut window, &["Ann Lee, moments ago", "Go on as Ann Lee"]);
    assert_eq!(answers(&mut window), json!({"why": "Sharks"}));
}

#[test]
fn a_namesake_is_asked_and_can_neither_overwrite_nor_remove_the_first_ones_work() {
    let mut window = ann_has_answered();
    window.reload();
    open(&mut window, POND);
    window.enter("Your name", "ANN LEE");
    assert!(window.shows("Is this your work?") && answers(&mut window) == json!({}));
    window.click("Start afresh");
    window.enter("Answer why", "Fish");
    window.pick("Hand in", "second.wildgrid");
    click(&mut window, &["Next student", "Remove my work"]);
    window.reload();
    click(&mut window, &["Go on with it", "Go on as Ann Lee"]);
    assert_eq!(answers(&mut window), json!({"why": "Sharks"}));
}

#[test]
fn thirty_students_in_turn_all_find_their_work() {
    let mut window = TestWindow::open("ocean", &["width=4", "height=4"]);
    open(&mut window, POND);
    for number in 0..30 {
        window.enter("Your name", &format!("Student {number}"));
        window.enter("Answer why", &number.to_string());
        click(&mut window, &["Lesson menu", "Next student"]);
        assert!(window.shows("has not been handed in") && !window.shows("Remove my work"));
        window.click("Keep my work");
    }
    window.reload();
    assert_eq!(students_files(&window), 30);
    for number in [0, 29] {
        open(&mut window, POND);
        window.enter("Your name", &format!("student {number}"));
        window.click(&format!("Go on as Student {number}"));
        assert_eq!(answers(&mut window), json!({"why": number.to_string()}));
    }
}

#[test]
fn undo_in_a_field_does_not_bring_back_the_last_students_answer() {
    let mut window = as_student(POND, "Ann Lee");
    window.fill("Answer why", "Sharks");
    window.harness.run_steps(40);
    click(&mut window, &["Lesson menu", "Next student", "Keep my work"]);
    window.enter("Your name", "Bob");
    window.fill("Answer why", "F");
    for _ in 0..3 {
        window.queue_key(Modifiers::COMMAND, Key::Z);
        window.settle();
        assert_ne!(answers(&mut window)["why"], "Sharks");
    }
}

#[test]
fn a_students_sweep_and_counts_go_and_come_back_with_the_lesson() {
    let mut window = as_student(GRASS, "Ann Lee");
    click(&mut window, &["Open the experiment", "Run"]);
    window.wait_for("the sweep", |state| state["scene"]["done"] == 6);
    click(&mut window, &["Next", "Food web", "Go to step 30 first"]);
    window.wait_for("the page's start", |state| state["run"]["step"] == 30);
    window.click("Open my counts");
    assert_eq!(window.state()["tab"], "Counts");
    click(&mut window, &["Lesson menu", "Next student", "Keep my work"]);
    window.enter("Your name", "Bob");
    click(&mut window, &["Lab", "Resume"]);
    assert!(window.state()["scene"]["done"] == 0 && !window.shows("Lab, moments") && !window.shows("Counts"));

    click(&mut window, &["Ann Lee, moments ago", "Go on as Ann Lee"]);
    assert_eq!(window.state()["tab"], "Food web");
    click(&mut window, &["Counts", "Lab"]);
    assert_eq!(window.state()["scene"]["done"], 6);
    window.pick("Hand in", "ann.wildgrid");
    click(&mut window, &["Next student", "Remove my work"]);
    window.reload();
    assert_eq!(students_files(&window), 1, "only Bob's is left");
}

#[test]
fn a_lesson_in_another_tab_is_put_away_when_the_next_one_is_opened() {
    let mut window = ann_has_answered();
    open(&mut window, GRASS);
    window.click("Ocean");
    assert!(window.state()["lesson"].is_null());
    click(&mut window, &["Resume", "Ann Lee, moments ago", "Go on as Ann Lee"]);
    assert_eq!(answers(&mut window), json!({"why": "Sharks"}));
}

#[test]
fn a_corrected_name_is_the_one_that_comes_back() {
    for text in [POND, GRASS] {
        let mut window = as_student(text, "Ann Lea");
        click(&mut window, &["Lesson menu", "Change your name", "Cancel"]);
        assert!(!window.shows("Your name"));
        window.rest();
        click(&mut window, &["Lesson menu", "Change your name"]);
        window.enter("Your name", "Ann Lee");
        window.reload();
        window.click("Resume");
        assert!(!window.shows("Ann Lea"));
        click(&mut window, &["Ann Lee, moments ago", "Go on as Ann Lee"]);
        assert_eq!(window.state()["lesson"]["student"], "Ann Lee");
    }
}

#[test]
fn cancel_at_the_name_leaves_the_lesson() {
    let mut window = TestWindow::open("cup", &[]);
    open(&mut window, POND);
    window.click("Cancel");
    assert!(window.state()["lesson"].is_null() && window.state()["tab"] == "Ocean");
}

#[test]
fn a_class_and_a_draft_are_kept_for_the_teacher_and_leave_when_a_student_comes() {
    let mut window = TestWindow::open("meadow", &[]);
    click(&mut window, &["Explore", "Write a lesson"]);
    window.fill("Lesson title", "Cats");
    let (file, mut run) = (window.host.file("ann.wildgrid"), begin(&lesson(GRASS), "Ann"));
    obey(&mut *run, "answer cull less");
    run.save(&*file).unwrap();
    window.harness.state_mut().mark(vec![MemoryFile::alone("mine.toml", GRASS.into()), file]);
    window.settle();
    let marks = window.state()["scene"].clone();
    click(&mut window, &["Run of Ann", "Step"]);

    open(&mut window, POND);
    window.enter("Your name", "Bob");
    assert!(!window.shows("Class"));
    for tab in ["Meadow", "Food web"] {
        window.click(tab);
        assert!(window.state()["lesson"].is_null() && !window.shows("Lesson title"), "{tab}");
    }
    window.host.files.lock().remove("ann.wildgrid");
    window.reload();
    assert_eq!(students_files(&window), 1, "a hand-in that the teacher looked at is not the student's");
    click(&mut window, &["Resume", "Class, moments ago"]);
    assert!(window.shows("1 hand-in") && window.state()["tab"] == "Meadow");
    window.click("I am the teacher");
    assert_eq!(window.state()["scene"], marks);
    click(&mut window, &["Resume", "Draft of a lesson, moments ago", "I am the teacher"]);
    assert_eq!(window.text_of("Lesson title"), "Cats");
}

#[test]
fn a_double_click_on_a_row_does_not_answer_the_question() {
    // Above it is a row of other work, so that hers is where the button will be.
    let mut window = ann_has_answered();
    click(&mut window, &["Meadow", "Move origin", "Origin right"]);
    window.reload();
    click(&mut window, &["Resume", "Ann Lee, moments ago"]);
    let button = window.place_of("Go on as Ann Lee");
    window.click("Cancel");
    let both = button.intersect(window.place_of("Ann Lee, moments ago"));
    assert!(both.is_positive());
    for _ in 0..2 {
        window.harness.input_mut().events.extend(stroke(PointerButton::Primary, &[both.center()]));
        window.harness.run_steps(4);
    }
    window.settle();
    assert!(window.shows("Is this your work?") && window.state()["lesson"].is_null());
}

#[test]
fn removing_from_resume_takes_a_second_press() {
    let mut window = ann_has_answered();
    window.reload();
    click(&mut window, &["Resume", "Ann Lee, moments ago", "Remove"]);
    assert_eq!(students_files(&window), 1);
    window.click("Remove for good");
    assert_eq!(students_files(&window), 0);
}

#[test]
fn a_lesson_that_an_earlier_release_kept_is_listed_by_name_and_opens_only_on_purpose() {
    let mut window = TestWindow::open("cup", &[]);
    let save = include_bytes!("../../../../tests/released/0.2.0/hand-ins/ann.wildgrid");
    window.host.store("foodweb-1a2b3c4d0e5f6a7b.wildgrid").unwrap().write(save).unwrap();
    window.reload();
    window.click("Go on with it");
    assert!(window.shows("Is this your work?") && window.state()["lesson"].is_null());
    click(&mut window, &["Cancel", "Resume", "Ann Lee, moments ago", "Go on as Ann Lee"]);
    assert!(answers(&mut window).as_object().is_some_and(|answers| !answers.is_empty()));
    window.reload();
    assert_eq!((students_files(&window), window.host.stored().len()), (1, 1));
}
