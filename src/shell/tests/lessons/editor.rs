//! What the editor offers besides words and counts.

use super::window::as_student;
use crate::shell::testing::TestWindow;
use lesson::{Counts, Key, Points};
use worlds::ALL;

fn click(window: &mut TestWindow, names: &[&str]) {
    names.iter().for_each(|name| window.click(name));
}

#[test]
fn points_guides_words_a_formula_a_picture_and_counts_reach_the_class_with_no_toml() {
    let mut window = TestWindow::open("ocean", &["width=20", "height=20"]);
    picture::write_png(&picture::blank(40, 30), &*window.host.file("pond.png")).unwrap();
    window.host.file("pond.csv").write(b"week;frogs\n1;4\n2;9\n3;15\n4;19").unwrap();
    click(&mut window, &["Explore", "Write a lesson"]);
    for (what, file) in [("A picture", "pond.png"), ("A table of your own counts", "pond.csv")] {
        window.click("Add something else");
        window.pick(what, file);
        window.settle();
    }
    click(
        &mut window,
        &[
            "Add a question",
            "Add a question",
            "Question 1 kind",
            "A word",
            "Add a right answer to Question 1",
        ],
    );
    click(&mut window, &["Question 2 kind", "A formula"]);
    for (field, text) in [
        ("Lesson title", "Pond"),
        ("Stop at step", "5"),
        ("Question 1", "More or less?"),
        ("Question 1 answer", "less"),
        ("Question 1 answer 2", "fewer"),
        ("Question 1 points", "2,5"),
        ("Question 1 guide", "Sharks eat them."),
        ("Question 2", "How many in all?"),
        ("Question 2 formula", "fish + sharks"),
        ("Question 2 step", "6"),
    ] {
        window.fill(field, text);
    }
    window.click("Hand out");
    assert!(window.shows("The picture needs a description"));
    window.fill("Picture description", "Our pond in May");
    window.click("Hand out");
    window.pick("As a file", "class.toml");
    assert!(window.shows("Question q2: It needs step 6") && window.host.file("class.toml").size().is_none());
    window.press(egui::Key::Escape);
    window.fill("Question 2 step", "5");
    window.click("Hand out");
    window.pick("Save my copy", "mine.toml");
    window.pick("As a file", "class.toml");

    let own = ALL.read_lesson(window.host.file("mine.toml"), &mut Default::default()).unwrap();
    let (page, words) = (&own.script.pages[0], &own.script.pages[0].questions[0]);
    assert_eq!(words.key, Some(Key::AnyOf(vec!["less".to_owned(), "fewer".to_owned()])));
    assert_eq!((words.points, &*words.guide), (Points::try_from(2.5).ok(), "Sharks eat them."));
    assert!(matches!(
        (&page.questions[1].key, &page.counts),
        (Some(Key::Formula { .. }), Some(Counts::Table(_)))
    ));
    let handed = tables::text::read(&*window.host.file("class.toml"), &mut Default::default()).unwrap();
    assert!(["Sharks eat", "fewer", "fish + sharks"].iter().all(|secret| !handed.contains(secret)));

    let mut student = as_student(&handed, "Ann");
    assert!(student.shows("Picture: Our pond in May"));
    student.click("Open the counts");
    student.wait_for("the counts", |state| state["tab"] == "Counts");
    assert!(student.shows("pond.csv"));
}

#[test]
fn a_page_keeps_the_worlds_formulas_and_can_hide_its_counts() {
    let formulas = vec!["ratio = wolves / sheep".parse().unwrap()];
    let recipe = engine::recipe::Recipe { formulas: formulas.clone(), ..Default::default() };
    let mut window = TestWindow::of_recipe("foodweb", &recipe);
    click(&mut window, &["Explore", "Write a lesson", "Add something else", "Hide the true counts"]);
    window.fill("Lesson title", "Sheep");
    window.fill("Page text", "Guess how many there are.");
    window.click("Hand out");
    window.pick("Save my copy", "mine.toml");
    let own = ALL.read_lesson(window.host.file("mine.toml"), &mut Default::default()).unwrap();
    assert_eq!(own.script.pages[0].hidden, lesson::Hidden { counts: true, estimates: false });
    assert_eq!(own.notes.formulas, formulas);
}

#[test]
fn a_lessons_file_may_name_its_picture_and_its_counts() {
    let host = ui::host::testing::TestHost::new();
    let text = super::GRASS.replace(
        "counts = \"own\"",
        "counts = 'pond.csv'\npicture = { file = 'pond.png', description = 'A pond' }",
    );
    host.file("mine.toml").write(text.as_bytes()).unwrap();
    picture::write_png(&picture::blank(4, 3), &*host.file("pond.png")).unwrap();
    let read = || ALL.read_lesson(host.file("mine.toml"), &mut Default::default());
    assert!(read().unwrap_err().sentence.contains("page 2: Cannot read pond.csv"));
    host.file("pond.csv").write(b"\tfrogs\n1\t4\n2\t9\n3\t15").unwrap();
    let own = read().unwrap();
    assert_eq!(super::lesson(&own.text()), own);
}
