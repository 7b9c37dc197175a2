//! Edits at step 0, and passing a run on: what is shared is what was seen.

use crate::shell::testing::TestWindow;
use egui::{Key, PointerButton, pos2};
use engine::recipe::Recipe;
use engine::run::Step;
use engine::{Digest, Generator, Seed};
use serde_json::json;
use std::sync::Arc;
use tables::{File, MemoryFile};
use worlds::{ALL, AnyRun, share};

const SMALL_WEB: [&str; 4] = ["width=20", "height=20", "sheep.count=30", "wolves.count=8"];

fn clicks(window: &mut TestWindow, names: &[&str]) {
    names.iter().for_each(|name| window.click(name));
}

/// Drags over the middle of the world.
fn drag(window: &mut TestWindow, chance: &mut Generator) {
    let points = [(); 3].map(|()| pos2(chance.real(380.0..560.0) as f32, chance.real(300.0..420.0) as f32));
    window.stroke(PointerButton::Primary, &points);
}

/// What Copy link and Save as page put inside.
fn shared_text(window: &mut TestWindow) -> String {
    let run = window.run();
    window.harness.state_mut().shared_text(&*run).unwrap()
}

fn copied_link(window: &mut TestWindow) -> Arc<dyn File> {
    worlds::ALL
        .open_link(&share::link("https://example.org/wildgrid.html", &shared_text(window)).unwrap())
        .unwrap()
}

fn saved_page(window: &mut TestWindow) -> Arc<dyn File> {
    let blank =
        MemoryFile::alone(share::PAGE, b"<script id=\"inside\" type=\"text/plain\"></script>".to_vec());
    let page = share::page(Some(&*blank), &shared_text(window)).unwrap();
    worlds::ALL.scenario_in(MemoryFile::alone("own.html", page.into_bytes())).unwrap()
}

fn exported_scenario(window: &mut TestWindow) -> Arc<dyn File> {
    window.click("Export");
    window.pick("Scenario (TOML)", "own.toml");
    window.host.file("own.toml")
}

/// Opens the lesson's editor, and fills in all that a lesson needs.
fn write_a_lesson(window: &mut TestWindow) {
    clicks(window, &["Explore", "Write a lesson"]);
    window.fill("Lesson title", "Look");
    window.fill("Page text", "Press **Start**.");
    window.settle();
}

fn opened(file: Arc<dyn File>) -> Box<dyn AnyRun> {
    ALL.open(file, None, Recipe::default(), Seed(0)).unwrap().run
}

fn digest_at(mut run: Box<dyn AnyRun>, step: Step) -> Digest {
    while run.step() < step && run.advance() {}
    run.digest()
}

/// Checks that a scenario, a link, a page and a lesson each give the run on show, now and a while later.
fn assert_shared_as_seen(window: &mut TestWindow, what: &str) {
    let (now, seen) = (window.run().step(), window.run().digest());
    let later = Step(now.0 + 15);
    let foreseen = digest_at(window.run(), later);
    let mut files = vec![exported_scenario(window), saved_page(window), copied_link(window)];
    write_a_lesson(window);
    files.push(copied_link(window));
    assert_eq!(ALL.read_lesson(Arc::clone(&files[3]), &mut Default::default()).unwrap().script.title, "Look");
    for file in files {
        let text = tables::text::read(&*file, &mut Default::default()).unwrap();
        assert_eq!(digest_at(opened(Arc::clone(&file)), now), seen, "{what}:\n{text}");
        assert_eq!(digest_at(opened(file), later), foreseen, "{what}:\n{text}");
    }
}

/// One thing that a user might do in the food web's tab.
fn edit_the_web(window: &mut TestWindow, chance: &mut Generator) {
    let species: Vec<String> = serde_json::from_value(window.state()["scene"]["species"].clone()).unwrap();
    let name = species.get(chance.index(species.len())).filter(|_| chance.below(5) > 0);
    let Some(name) = name else {
        return clicks(
            window,
            &["Add a species", ["Add grass", "Add deer", "Add foxes", "Add owls"][chance.index(4)]],
        );
    };
    window.click(&format!("Edit {name}"));
    if !window.shows("Copy the species") {
        window.click(&format!("Edit {name}"));
    }
    match chance.below(8) {
        0 => window.click("Remove the species"),
        1 => window.click("Copy the species"),
        2 => window.enter("Name", &format!("O'Kind {}", chance.below(99))),
        3 => clicks(window, &["Add some", "Add 10"]),
        4 if window.shows("Upkeep") => window.enter("Upkeep", &format!("0.{}", chance.whole(1..=99))),
        4 => window.enter("Regrows after", &chance.whole(5..=40).to_string()),
        5 if window.shows("Undo") => window.click("Undo"),
        _ => {
            let brush = [&engine::words::capitalised(name), "Rock", "Refuge"];
            window.click(&format!("{} tool", brush[chance.index(3)]));
            drag(window, chance);
            window.press(Key::Escape);
        }
    }
}

#[test]
fn random_edits_to_a_web_are_shared_as_they_were_seen() {
    for seed in 0..4 {
        let (mut window, mut chance) = (TestWindow::open("foodweb", &SMALL_WEB), Generator::new(Seed(seed)));
        for step in ["0", "4", "9", "6"] {
            window.go_to(step);
            (0..4).for_each(|_| edit_the_web(&mut window, &mut chance));
        }
        assert!(window.run().changes().len() > 8);
        assert_shared_as_seen(&mut window, &format!("seed {seed}"));
    }
}

#[test]
fn what_is_done_by_hand_in_the_meadow_and_the_ocean_is_shared_as_it_was_seen() {
    let pond = ["width=30", "height=20"];
    for (scene, settings, tools) in
        [("meadow", &[][..], ["Larger grid", "Hedge tool"]), ("ocean", &pond, ["Paint sharks", "Paint reef"])]
    {
        let (mut window, mut chance) = (TestWindow::open(scene, settings), Generator::new(Seed(1)));
        for (step, tool) in ["0", "7"].into_iter().zip(tools) {
            window.go_to(step);
            window.click(tool);
            drag(&mut window, &mut chance);
        }
        assert!(window.run().changes().len() >= 2, "{scene}");
        assert_shared_as_seen(&mut window, scene);
    }
}

#[test]
fn a_web_that_is_rebuilt_at_step_0_has_no_trace_of_the_old_one_in_any_order_of_adding() {
    for order in [["Add grass", "Add rabbits", "Add foxes"], ["Add foxes", "Add rabbits", "Add grass"]] {
        let mut window = TestWindow::open("foodweb", &[]);
        for name in ["grass", "sheep", "wolves"] {
            clicks(&mut window, &[&format!("Edit {name}"), "Remove the species"]);
        }
        order.into_iter().for_each(|name| clicks(&mut window, &["Add a species", name]));
        assert!(window.shows("Link from grass to rabbits") && window.shows("Link from rabbits to foxes"));
        window.go_to("1");
        let run = window.run();
        let columns = run.series().columns();
        assert_eq!(
            (columns.populations().count(), columns.list[0].colour),
            (3, foodweb::Look::Grass.colour())
        );
        assert!(
            window.state()["run"]["counts"].as_array().unwrap().iter().all(|count| count.as_u64() > Some(15))
        );
        assert!(run.start().unwrap().schedule.is_empty());
        assert_shared_as_seen(&mut window, order[0]);
    }
}

#[test]
fn a_variety_or_a_count_set_at_step_0_takes_effect_at_once() {
    let mut window = TestWindow::open("foodweb", &SMALL_WEB);
    clicks(&mut window, &["Edit sheep", "All settings"]);
    window.enter("Speed variety", "0.5");
    window.enter("Count", "77");
    assert_eq!(window.state()["run"]["counts"][1], 77);
    assert!(window.run().details()["traits"]["sheep"]["speed"]["sd"].as_f64() > Some(0.2));
    window.click("Undo");
    assert_eq!(window.state()["run"]["counts"][1], 30);
}

#[test]
fn an_edit_after_rewinding_to_the_start_is_a_future_with_a_start_of_its_own() {
    let mut window = TestWindow::open("foodweb", &SMALL_WEB);
    window.go_to("10");
    let first = window.run().digest();
    window.go_to("0");
    clicks(&mut window, &["Edit grass", "Remove the species"]);
    window.go_to("10");
    assert_eq!((window.state()["run"]["branches"].clone(), window.run().verify(&|| ())), (json!(2), Ok(())));
    window.click("Future 1");
    assert_eq!(window.run().digest(), first);
}

#[test]
fn a_plan_follows_a_new_name_whenever_that_is_given() {
    for step in ["0", "2"] {
        let mut window = TestWindow::open("foodweb", &SMALL_WEB);
        window.click("History");
        window.enter("Plan", "5 cull sheep 100");
        window.go_to(step);
        clicks(&mut window, &["Web", "Edit sheep"]);
        window.enter("Name", "ewes");
        let mut ahead = window.run();
        while ahead.step() < Step(5) && ahead.advance() {}
        assert!(ahead.missed().is_empty() && ahead.is_gone(1));
        assert_shared_as_seen(&mut window, step);
    }
}

#[test]
fn a_hunter_that_is_added_before_its_food_does_not_starve_at_once() {
    let mut window = TestWindow::open("foodweb", &["animals=none"]);
    window.go_to("3");
    clicks(&mut window, &["Add a species", "Add foxes", "Add a species", "Add rabbits"]);
    window.go_to("4");
    assert!(
        window.shows("Link from rabbits to foxes") && window.state()["run"]["counts"][1].as_u64() > Some(15)
    );
}

#[test]
fn counts_that_are_laid_over_a_world_go_with_it() {
    let counts = "[observed]\nsource = 'pelts.csv'\nstart = 1900.0\n[[observed.series]]\nspecies = 'sheep'\nfactor = 2.5\n\
        counts = { name = 'Hare', points = [[1900, 30], [1901.5, 47.2]] }";
    let mut window = TestWindow::open("foodweb", &[]);
    window.host.file("own.toml").write(format!("scene = 'foodweb'\n{counts}").as_bytes()).unwrap();
    window.pick("Open", "own.toml");
    let observed = window.run().notes().observed.clone().unwrap();
    assert_eq!(observed.series[0].counts.points[1], [1901.5, 47.2]);
    write_a_lesson(&mut window);
    assert_eq!(opened(copied_link(&mut window)).notes().observed, Some(observed));
}

fn rock(window: &mut TestWindow) -> usize {
    let mut map = Vec::new();
    window.run().write_map(&mut map).unwrap();
    map.iter().filter(|&&cell| cell == b'#').count()
}

#[test]
fn what_was_painted_outlasts_a_new_size_at_any_step() {
    let worlds = [
        ("foodweb", &SMALL_WEB[..], ["Rock tool", "World", "Width"]),
        ("ocean", &["width=30", "height=20"], ["Paint reef", "Settings", "Width"]),
    ];
    for (scene, settings, [brush, page, field]) in worlds {
        for step in ["0", "3"] {
            let mut window = TestWindow::open(scene, settings);
            window.go_to(step);
            window.click(brush);
            drag(&mut window, &mut Generator::new(Seed(1)));
            let painted = rock(&mut window);
            window.click(page);
            window.enter(field, "40");
            if step != "0" {
                window.click("New world");
            }
            assert!(window.run().own_settings().contains("width=40"), "{scene} at {step}");
            assert!(painted > 0 && rock(&mut window) == painted, "{scene} at {step}");
        }
    }
}

#[test]
fn undo_goes_back_through_each_new_world_in_turn() {
    let mut window = TestWindow::open("ocean", &["width=12", "height=12"]);
    let mut digests = Vec::new();
    for _ in 0..3 {
        digests.push(window.run().digest());
        window.click("Larger ocean");
    }
    for digest in digests.into_iter().rev() {
        window.click("Undo");
        assert_eq!(window.run().digest(), digest);
    }
}

#[test]
fn ones_own_names_outlast_a_preset() {
    for way in [&["Side panel", "Settings", "Maze"][..], &["Explore", "Worlds", "Meadow: Maze"]] {
        let mut window = TestWindow::open("meadow", &[]);
        window.host.file("own.toml").write(b"scene = 'meadow'\ncat_names = ['Zed']").unwrap();
        window.pick("Open", "own.toml");
        clicks(&mut window, way);
        let settings = window.run().own_settings();
        assert!(settings.contains("size=7") && settings.contains("cat_names=1 line"), "{settings}");
    }
}

#[test]
fn rules_genes_and_a_lake_are_shared_as_seen() {
    let mut window = TestWindow::open("foodweb", &SMALL_WEB);
    clicks(
        &mut window,
        &[
            "Add a rule",
            "A disease",
            "Step",
            "Sick sheep",
            "Let them become immune",
            "Make sick 60%",
            "Add a rule",
            "A lake",
        ],
    );
    drag(&mut window, &mut Generator::new(Seed(1)));
    clicks(
        &mut window,
        &[
            "Web",
            "Add a species",
            "Add fish",
            "Step",
            "Add a gene",
            "Add the gene",
            "Web",
            "Add a rule",
            "A winter",
            "Step",
        ],
    );
    assert_shared_as_seen(&mut window, "rules");
}
