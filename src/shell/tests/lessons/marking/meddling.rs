//! A count is right only if it comes from the world that the lesson meant.

use super::{begin, bytes, figure, lesson, mark, obey, web};
use crate::shell::testing::TestWindow;
use engine::run::{Memory, Run, Step};
use engine::schedule::Schedule;
use foodweb::FoodWeb;
use lesson::{Doubt, Lesson, Mark};
use std::sync::Arc;
use tables::MemoryFile;
use worlds::AnyRun;

/// It asks for the wolves at step 20 on its second page, which has `offers`.
fn text(plan: &str, offers: &str) -> String {
    format!(
        "scene = 'foodweb'\npreset = 'wolves'\nseed = 1\nwidth = 20\nheight = 20\n{plan}\n[lesson]\ntitle = 'T'\n\
         [[lesson.pages]]\ntext = 'Go'\nshow = []\nstop_at = 10\n[[lesson.pages]]\nstop_at = 20\n{offers}\n\
         questions = [{{ id = 'n', ask = 'How many?', answer = {{ count = 'wolves', step = 20 }} }}]"
    )
}

fn mark_of(own: &Lesson, run: &dyn AnyRun) -> Mark {
    let class = mark(own, [MemoryFile::alone("ann", bytes(run))]);
    assert!(class.rows[0].is_sound());
    class.rows[0].answers[0].mark.unwrap()
}

fn answer_truly(run: &mut dyn AnyRun) {
    let wolves = figure(run, "wolves", 20);
    obey(run, &format!("answer n {wolves}"));
}

/// The mark of a student who gives these commands, with `;` between them, and reports their own count.
fn after(plan: &str, offers: &str, commands: &str) -> Mark {
    let own = lesson(&text(plan, offers));
    let mut run = begin(&lesson(&own.hand_out()), "Ann");
    obey(&mut *run, &commands.replace(';', "\n"));
    answer_truly(&mut *run);
    mark_of(&own, &*run)
}

const BUTTON: &str = "show = []\nbuttons = { Half = 'cull wolves 50' }";
const SETTING: &str = "show = ['wolves.upkeep']";

#[test]
fn what_the_lesson_offers_is_fine() {
    for (offers, commands) in [
        (BUTTON, "step 10;cull Wolves 50%;step 10"),
        (BUTTON, "step 20"),
        (SETTING, "step 10;tune wolves.upkeep 9;step 5;tune wolves.upkeep 3;step 5"),
        ("", "cull wolves 100;step 20"),
        ("panel = 'Web'", "step 10;cull wolves 100;step 10"),
        ("panel = 'Traits'", "tune wolves.speed_mutation 0.2;step 20"),
        ("show = []", "step 21;cull wolves 100"),
        ("show = []", "step 5;cull wolves 100;undo;step 15"),
    ] {
        assert_eq!(after("", offers, commands), Mark::Right, "{offers}: {commands}");
    }
}

#[test]
fn what_it_does_not_offer_needs_a_look() {
    for (offers, commands, step) in [
        ("show = []", "step 5;cull wolves 100;step 15", 5),
        ("show = []", "step 20;cull wolves 100", 20),
        ("panel = 'Traits'", "step 10;cull wolves 100;step 10", 10),
        (BUTTON, "step 10;cull wolves 100;step 10", 10),
        (BUTTON, "cull wolves 50;step 20", 0),
        (BUTTON, "step 10;cull wolves 50;step 1;cull wolves 50;step 9", 11),
        (SETTING, "step 10;tune wolves.harvest 100%;step 10", 10),
    ] {
        assert_eq!(after("", offers, commands), Mark::NeedsLook(Doubt::NotOffered(Step(step))), "{commands}");
    }
}

#[test]
fn a_plan_of_the_students_own_is_no_part_of_the_lesson() {
    let own = lesson(&text("", "show = []"));
    let mut run = begin(&own, "Ann");
    run.replan(Schedule::new(vec!["5 cull wolves 100".parse().unwrap()])).unwrap();
    obey(&mut *run, "step 20\nanswer n 0");
    assert_eq!(mark_of(&own, &*run), Mark::NeedsLook(Doubt::NotOffered(Step(5))));
}

#[test]
fn a_count_that_was_read_before_the_meddling_stays_right() {
    let own = lesson(&text("", "show = []"));
    let mut run = begin(&own, "Ann");
    obey(&mut *run, "step 20");
    answer_truly(&mut *run);
    obey(&mut *run, "cull wolves 100");
    assert_eq!(mark_of(&own, &*run), Mark::Right);
}

#[test]
fn a_planned_event_that_was_undone_is_told_from_one_that_the_world_refused() {
    let plan = "[[events]]\nat = 5\nevery = 5\ndo = 'add wolves 9'";
    for offers in ["show = []", ""] {
        assert_eq!(after(plan, offers, "step 20"), Mark::Right);
        assert_eq!(after(plan, offers, "step 10;undo;step 10"), Mark::NeedsLook(Doubt::PlanUndone(Step(10))));
    }
    let refused = "[[events]]\nat = 5\ndo = 'add wolves 999999999'";
    let mut run = begin(&lesson(&text(refused, "")), "Ann");
    obey(&mut *run, "step 5");
    assert_eq!(run.missed().len(), 1);
    assert_eq!(after(refused, "show = []", "step 20"), Mark::Right);
}

#[test]
fn species_may_come_and_be_renamed_by_the_plan_or_by_a_button() {
    let event = |(step, command)| format!("[[events]]\nat = {step}\ndo = '{command}'\n");
    let plan = [
        (2, "rename sheep ewes"),
        (3, "cull ewes 10"),
        (4, "rename ewes rams"),
        (5, "introduce deer grazer"),
    ];
    let offers =
        "show = ['deer.upkeep']\nbuttons = { Foxes = 'introduce foxes hunter', Fewer = 'cull deer 50' }";
    for (asked, column) in [("deer", "deer"), ("foxes", "foxes"), ("sheep", "rams")] {
        let own = lesson(
            &text(&plan.map(event).concat(), offers)
                .replace("count = 'wolves'", &format!("count = '{asked}'")),
        );
        let mut run = begin(&own, "Ann");
        obey(&mut *run, "step 10\nintroduce foxes hunter\ncull deer 50\ntune deer.upkeep 2\nstep 10");
        let count = figure(&*run, column, 20);
        obey(&mut *run, &format!("answer n {count}"));
        assert_eq!(mark_of(&own, &*run), Mark::Right, "{asked}");
    }
}

/// A run that has gone on until it no longer holds the figures of step 20, and the wolves that there were then.
fn long_run(own: &Lesson) -> (Box<dyn AnyRun>, f64) {
    let record = web(&*begin(own, "Ann")).to_record();
    let mut run = Run::<FoodWeb>::from_record(record, Memory::FLAT).unwrap();
    run.advance_to(Step(20));
    let wolves = figure(&run, "wolves", 20);
    run.advance_to(Step(2100));
    assert!(run.branch().series.at(Step(20)).is_none());
    (Box::new(run), wolves)
}

#[test]
fn a_count_that_the_run_no_longer_holds_is_replayed_to() {
    let own = lesson(&text("", "show = []"));
    let (mut run, wolves) = long_run(&own);
    for (given, earned) in [(wolves + 1.0, Mark::Wrong), (wolves, Mark::Right)] {
        obey(&mut *run, &format!("answer n {given}"));
        assert_eq!(mark_of(&own, &*run), earned);
    }

    // The window replays the file before it is given the lesson, and so once more after.
    let mut window = TestWindow::open("cup", &[]);
    let save = MemoryFile::alone("ann.wildgrid", bytes(&*run));
    for file in [Arc::clone(&save), MemoryFile::alone("own.toml", own.text().into_bytes())] {
        window.harness.state_mut().mark(vec![file]);
        window.settle();
    }
    let table = window.state()["scene"].as_str().unwrap().to_owned();
    assert!(table.ends_with(&format!(",same,ok,2100,0,,1,{wolves},1,,,1,1,0,1,\n")), "{table}");

    window.click("Run of Ann");
    window.click("Next");
    assert!(window.shows("Go back to step 20") && !window.shows("Not quite"));
    window.go_to("20");
    assert!(window.shows("That is right"));
}
