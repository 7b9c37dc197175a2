//! The student's panel, the editor and the Class tab.

use super::{GRASS, begin, figure, lesson, mark, obey};
use crate::shell::testing::TestWindow;
use serde_json::json;
use tables::MemoryFile;
use worlds::ALL;

pub fn open(window: &mut TestWindow, text: &str) {
    window.harness.state_mut().open_file(MemoryFile::alone("lesson.toml", text.into()));
    window.settle();
}

pub fn as_student(text: &str, name: &str) -> TestWindow {
    let mut window = TestWindow::open("ocean", &["width=20", "height=20"]);
    open(&mut window, text);
    window.enter("Your name", name);
    window
}

fn run_to_the_stop(window: &mut TestWindow, stop: u64) {
    window.click("Start");
    window.wait_for("the stop", |state| state["run"]["running"] == false);
    assert_eq!(window.state()["run"]["step"], stop);
}

#[test]
fn a_student_loses_nothing_by_reset_or_by_closing_and_hands_in() {
    let (own, handed) = (lesson(GRASS), lesson(GRASS).hand_out());
    let mut window = as_student(&handed, "Ann Lee");
    assert_eq!(window.run().seed(), begin(&own, "ann  LEE").seed());
    assert!(window.shows("Regrows after") && !window.shows("Side panel") && !window.shows("Upkeep"));
    run_to_the_stop(&mut window, 30);
    window.type_key('.');
    assert_eq!(window.state()["run"]["step"], 30);
    let sheep = figure(&*window.run(), "sheep", 30);
    window.enter("Answer sheep30", &sheep.to_string());
    assert!(!window.shows("That is right"));
    window.click("Next");
    window.click("Remove half the sheep");
    window.click("less");
    window.fill("Answer why", "Sheep eat it");

    window.reopen();
    open(&mut window, &handed);
    window.enter("Your name", "ann lee");
    window.click("Go on as Ann Lee");
    window.click("Reset");
    assert_eq!(
        window.state()["lesson"]["answers"],
        json!({"cull": "less", "sheep30": sheep.to_string(), "why": "Sheep eat it"})
    );
    window.click("Go to step 30 first");
    assert_eq!(window.state()["run"]["commands"], json!([]));
    window.pick("Hand in", "ann.wildgrid");
    let class = mark(&own, [window.host.file("ann.wildgrid")]);
    assert!(
        class.rows[0].is_sound() && class.rows[0].student == "Ann Lee" && class.rows[0].score() == Some(2)
    );
}

#[test]
fn a_lesson_with_its_answers_gives_feedback_and_leads_to_the_lab_and_the_counts() {
    let mut window = as_student(GRASS, "Bob");
    window.enter("Answer sheep30", "100000");
    assert!(window.shows("Run to step 30 first"));
    run_to_the_stop(&mut window, 30);
    assert!(window.shows("Not quite"));
    window.click("Open the experiment");
    window.click("Run");
    window.wait_for("the sweep", |state| state["scene"]["done"] == 6);
    window.click("Next");
    window.click("less");
    window.click("Open my counts");
    assert!(
        window.shows("That is right")
            && window.shows("Simulated counts")
            && window.state()["tab"] == "Counts"
    );
}

#[test]
fn a_lesson_stops_any_world() {
    for scene in ALL.0.iter().filter(|scene| scene.played_with.is_none()) {
        let text = format!(
            "scene = '{}'\n[lesson]\ntitle = 'T'\nspeed = 1000\n[[lesson.pages]]\ntext = 'Go'\nstop_at = 7",
            scene.name
        );
        run_to_the_stop(&mut as_student(&text, "Cy"), 7);
    }
    let mut window = as_student(include_str!("../../../../tests/samples/lessons/cup.toml"), "Cy");
    window.click("Start");
    window.click("Skip the warm-up");
    window.wait_for("the stop", |state| state["run"]["step"] == 5 && state["run"]["running"] == false);
    let goals = figure(&*window.run(), "goals", 5);
    window.enter("Answer goals", &goals.to_string());
    assert!(window.shows("That is right"));
}

#[test]
fn a_teacher_writes_a_lesson_hands_it_out_and_marks_it() {
    let mut window = TestWindow::open("foodweb", &["width=20", "height=20"]);
    window.click("Explore");
    window.click("Write a lesson");
    window.fill("Lesson title", "Sheep");
    window.fill("Page text", "Press **Start**.");
    window.fill("Stop at step", "10");
    window.click("Add a question");
    window.click("Hand out");
    assert!(window.shows("Page 1, question 1: It asks nothing."));
    window.fill("Question 1", "How much grass?");
    window.click("Question 1 kind");
    window.click("A count in their run");
    window.click("Reset");
    window.click("Try it");
    window.click("Back to the editor");
    window.click("Hand out");
    window.pick("Save my copy", "mine.toml");
    window.pick("As a file", "class.toml");
    let [own, handed] = ["mine.toml", "class.toml"]
        .map(|name| ALL.read_lesson(window.host.file(name), &mut Default::default()).unwrap());
    assert!(own.script.has_answers() && handed.script == own.script.without_answers());
    assert_eq!(handed.settings.get("width"), Some(engine::settings::Value::Whole(20)));

    window.click("As a link");
    window.fill("Address", "https://example.org/wildgrid.html");
    window.queue_key(egui::Modifiers::NONE, egui::Key::Enter);
    window.harness.step();
    let copied = window.harness.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(link) => worlds::ALL.open_link(link).ok(),
        _ => None,
    });
    assert_eq!(ALL.read_lesson(copied.unwrap(), &mut Default::default()).unwrap(), handed);

    window.settle();
    window.click("Hand out");
    window.click("Mark hand-ins");
    let files = ["Ann", "Bob"].map(|name| {
        let mut run = begin(&handed, name);
        obey(&mut *run, "step 10");
        let grass = if name == "Ann" { figure(&*run, "grass", 10) } else { 9999.0 };
        obey(&mut *run, &format!("answer q1 {grass}"));
        let file = window.host.file(&format!("{name}.wildgrid"));
        run.save(&*file).unwrap();
        file
    });
    window.harness.state_mut().open_files(files.to_vec());
    window.settle();
    window.pick("Export table", "marks.csv");
    let class = mark(&own, files);
    assert_eq!(class.rows.iter().map(|row| row.score()).collect::<Vec<_>>(), [Some(1), Some(0)]);
    assert_eq!(
        tables::text::read(&*window.host.file("marks.csv"), &mut Default::default()).unwrap(),
        tables::text::tidy(&super::table(class))
    );
    window.click("Run of Bob");
    assert!(window.state()["lesson"]["student"] == "Bob" && window.state()["run"]["step"] == 10);
}

#[test]
fn the_editor_gives_each_built_in_lesson_back_as_it_was() {
    let mut window = TestWindow::open("cup", &[]);
    for own in crate::built_in::lessons().map(|own| lesson(own.text)) {
        window.click("Explore");
        window.click(&format!("Lesson: {}", own.script.title));
        window.click("Edit or hand out");
        window.click("Hand out");
        window.pick("Save my copy", "mine.toml");
        assert_eq!(ALL.read_lesson(window.host.file("mine.toml"), &mut Default::default()).unwrap(), own);
        window.press(egui::Key::Escape);
    }
}

#[test]
fn a_lesson_that_only_passes_through_the_editor_marks_its_class() {
    let text = GRASS.lines().filter(|line| !line.starts_with("seed")).collect::<Vec<_>>().join("\n");
    let mut window = TestWindow::open("cup", &[]);
    open(&mut window, &text);
    window.click("Edit or hand out");
    window.click("Hand out");
    window.pick("As a file", "class.toml");
    let file = window.host.file("ann.wildgrid");
    begin(&ALL.read_lesson(window.host.file("class.toml"), &mut Default::default()).unwrap(), "Ann")
        .save(&*file)
        .unwrap();
    assert!(lesson(&text).seed.is_none() && mark(&lesson(&text), [file]).rows[0].is_sound());
}

#[test]
fn a_hand_out_among_the_hand_ins_does_not_take_the_answers_away() {
    let (mut window, own) = (TestWindow::open("cup", &[]), lesson(GRASS));
    let (file, mut run) = (window.host.file("ann.wildgrid"), begin(&own, "Ann"));
    obey(&mut *run, "answer cull less");
    run.save(&*file).unwrap();
    for text in [own.text(), own.hand_out()] {
        window.harness.state_mut().mark(vec![MemoryFile::alone("lesson.toml", text.into()), file.clone()]);
        window.settle();
    }
    window.pick("Export table", "marks.csv");
    let table = tables::text::read(&*window.host.file("marks.csv"), &mut Default::default()).unwrap();
    assert!(table.contains(",less,1,"), "{table}");
}

#[test]
fn answers_outlive_a_lesson_that_cannot_be_read() {
    let (mut window, mut run) = (TestWindow::open("cup", &[]), begin(&lesson(GRASS), "Ann"));
    obey(&mut *run, "answer cull less");
    std::sync::Arc::make_mut(run.notes_mut().coursework.as_mut().unwrap()).lesson = "[lesson]".into();
    window.harness.state_mut().launch(worlds::Launch::paused(run));
    window.settle();
    assert!(window.state()["lesson"].is_null());
    assert_eq!(window.run().notes().coursework.as_ref().unwrap().answers["cull"].text, "less");
}

#[test]
fn a_long_choice_stays_inside_the_panel() {
    let choice = "The rabbits were here first, and so they will hold on for good";
    let text = format!(
        "scene = 'ocean'\n[lesson]\ntitle = 'T'\n[[lesson.pages]]\n[[lesson.pages.questions]]\n\
         id = 'a'\nask = 'Well?'\nchoices = ['{choice}', 'No']"
    );
    let window = as_student(&text, "Cy");
    assert!(window.place_of(choice).right() <= window.place_of("Fold the lesson").right());
}

#[test]
fn a_lesson_with_no_answers_can_be_edited_again() {
    let mut window = TestWindow::open("cup", &[]);
    open(&mut window, &lesson(GRASS).hand_out());
    window.click("Lesson menu");
    window.click("Edit this lesson");
    assert_eq!(window.text_of("Lesson title"), lesson(GRASS).script.title);
}

#[test]
fn a_page_that_says_what_it_needs_hides_the_other_tools() {
    for (scene, tool) in
        [("meadow", "Grid size"), ("meadow", "Radius"), ("ocean", "Ocean size"), ("ocean", "Paint reef")]
    {
        let page = "[[lesson.pages]]\ntext = 'Go'\n";
        let text = format!("scene = '{scene}'\n[lesson]\ntitle = 'T'\n{page}show = []\n{page}");
        let mut window = as_student(&text, "Cy");
        assert!(!window.shows(tool), "{tool}");
        window.click("Next");
        assert!(window.shows(tool), "{tool}");
    }
}
