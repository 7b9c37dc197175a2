//! The marking desk, on the sample class.

use crate::shell::testing::TestWindow;
use egui::{Event, Key, Modifiers};
use std::sync::Arc;
use tables::{File, MemoryFile};

fn sample(name: &str) -> Arc<dyn File> {
    MemoryFile::alone(
        name,
        std::fs::read(format!("{}/tests/samples/class/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
    )
}

fn drop_files(window: &mut TestWindow, files: Vec<Arc<dyn File>>) {
    window.harness.state_mut().open_files(files);
    window.settle();
}

/// With the four who wrote "The wolves ate the sheep." in hand.
fn at_why() -> TestWindow {
    let mut window = TestWindow::open("cup", &[]);
    drop_files(&mut window, ["submissions.zip", "lesson.toml", "gradebook.csv"].map(sample).into());
    ["By question", "Mark why"].into_iter().for_each(|name| window.click(name));
    window
}

/// All in one frame, as from a fast typist at a slow computer. A line's end stands for Enter.
fn types(window: &mut TestWindow, text: &str) {
    for letter in text.chars() {
        match letter {
            '\n' => window.queue_key(Modifiers::NONE, Key::Enter),
            _ => window.harness.input_mut().events.push(Event::Text(letter.into())),
        }
    }
    window.harness.run_steps(12);
}

fn table(window: &mut TestWindow) -> String {
    window.state()["scene"].as_str().unwrap().to_owned()
}

#[test]
fn keys_keep_their_order_and_a_comment_is_reworded_for_all() {
    let mut window = at_why();
    types(&mut window, "cSee page 2\n1qp1,5\n");
    let marked = table(&mut window);
    assert_eq!([",1,See page 2,", ",1.5,See page 2,"].map(|cells| marked.matches(cells).count()), [4, 1]);
    types(&mut window, "3");
    assert!(window.shows("out of 2, so it cannot get 3") && window.state()["tab"] == "Class");
    window.click("Reword: See page 2");
    types(&mut window, "4\n");
    assert_eq!(table(&mut window), marked.replace("page 2", "page 24"));
    window.queue_key(Modifiers::COMMAND, Key::Z);
    types(&mut window, "cNot this");
    window.press(Key::Escape);
    assert_eq!(table(&mut window), marked);

    assert!(window.shows("Tess Cole"));
    window.click("Hide names");
    assert!(!window.shows("Tess Cole") && window.shows("4 students"));
}

#[test]
fn saved_marks_open_by_themselves_and_a_bad_late_file_only_gets_its_row() {
    let mut window = at_why();
    types(&mut window, "cGood\n2");
    window.pick("Save marks", "class.wildmarks");
    let (marked, saved) = (table(&mut window), window.host.file("class.wildmarks"));
    let mut elsewhere = TestWindow::open("cup", &[]);
    drop_files(&mut elsewhere, vec![saved]);
    assert_eq!(table(&mut elsewhere), marked);

    let torn = MemoryFile::alone("gonerex_132_1_work.wildgrid", b"torn".into());
    let notes = MemoryFile::alone("essay.txt", b"Wolves\nare\nbig".into());
    drop_files(&mut elsewhere, vec![torn, notes, sample("late.wildgrid")]);
    assert!(elsewhere.shows("Run of Rex Gone") && elsewhere.shows("Noor Ali is missing"));
    assert_eq!(table(&mut elsewhere).matches(",2,Good,").count(), 4);
    ["It is Noor Ali", "Hand back"].into_iter().for_each(|name| elsewhere.click(name));
    assert!(
        elsewhere.shows("Rex Gone is left as they were: their file fails a check.")
            && !elsewhere.shows("is missing")
    );
}

#[test]
fn the_overview_leads_to_a_wrong_answer_and_a_students_page_shows_their_changes() {
    let mut window = at_why();
    window.click("Overview");
    assert!(window.shows("Commonest wrong: \"more\" (4), \"reduced\" (3)"));
    ["Answers to grass", "Answer: reduced", "Accept this answer", "By student", "Mark Gus Berg"]
        .into_iter()
        .for_each(|name| window.click(name));
    assert!(
        window.shows("Accepted") && window.shows("step 30: cull 100% of the wolves") && window.shows("2 / 7")
    );
    window.click("Open their run");
    assert_eq!(window.state()["lesson"]["student"], "Gus Berg");
}

#[test]
fn a_late_file_leaves_the_same_answer_in_hand() {
    let mut window = at_why();
    types(&mut window, "0");
    (0..3).for_each(|_| window.press(Key::ArrowUp));
    drop_files(&mut window, vec![sample("late.wildgrid")]);
    types(&mut window, "cStill here\n");
    assert_eq!(table(&mut window).matches(",0,Still here,").count(), 4);
}

#[test]
fn a_class_can_be_marked_on_a_phone() {
    let mut window = at_why();
    window.harness.set_size(ui::theme::LEAST_ROOMS[1]);
    window.settle();
    window.click("Comment");
    types(&mut window, "See page 2\n");
    window.click("Give 1");
    window.click("Comment: See page 2");
    window.click("Give 2");
    let marked = table(&mut window);
    assert_eq!([",1,See page 2,", ",2,See page 2,"].map(|cells| marked.matches(cells).count()), [4, 1]);

    let always =
        ["Hand-ins", "By question", "By student", "Overview", "Add hand-ins", "More files", "Hand back"];
    window.lie_apart(&[&always[..], &["Next question", "out of", "Hide names"]].concat());
    window.click("By student");
    window.lie_apart(&["Next student", "Open their run", "Set aside", "Whose it is"]);
    window.click("More files");
    window.pick("Save marks", "class.wildmarks");
    let mut elsewhere = TestWindow::open("cup", &[]);
    drop_files(&mut elsewhere, vec![window.host.file("class.wildmarks")]);
    assert_eq!(table(&mut elsewhere), marked);
}
