//! The Cup tab with no display, clicked by the names of its controls.

use crate::app::testing::Bench;
use crate::files::recipe::Recipe;
use crate::sim::core::{Scene, Seed, World};
use crate::sim::cup::report::Report;
use crate::sim::cup::{Command, Cup, CupSettings, Direction, Factor};
use std::path::PathBuf;

/// A cup in which Japan come to a penalty.
const SEED: Seed = Seed(18);

/// At full speed, so that no test waits for a step to be acted out.
fn open(settings: &[&str]) -> Bench {
    let assignments = settings.iter().map(ToString::to_string).collect();
    let mut bench =
        Bench::of_recipe(Scene::Cup, &Recipe { assignments, seed: Some(SEED), ..Recipe::default() });
    (0..8).for_each(|_| bench.type_key(']'));
    bench
}

fn at_a_penalty() -> Bench {
    let mut bench = open(&[]);
    bench.click("Play as Japan");
    bench.click("Begin the cup");
    bench.wait_for("a penalty", |state| state["scene"]["phase"] == "Penalty");
    bench.click("Stop");
    bench
}

fn go(bench: &mut Bench, direction: &str) {
    let verb = if bench.shows("Your kick") { "Shoot" } else { "Dive" };
    let before = bench.state()["run"]["step"].clone();
    bench.click(&format!("{verb} {direction}"));
    bench.wait_for("the kick", |state| state["run"]["step"] != before);
}

fn results_file(bench: &mut Bench) -> PathBuf {
    bench.wait_for("the results", |state| state["scene"]["page"] == "Results");
    bench.settle();
    bench.state()["scene"]["results_file"].as_str().unwrap().into()
}

#[test]
fn the_set_up_becomes_commands_and_the_line_ups_follow() {
    let mut bench = open(&[]);
    for name in ["Japan reputation 5", "Japan star 1", "Power", "Play as Japan", "Step"] {
        bench.click(name);
    }
    let commands = [
        "set Japan's reputation to 5",
        "set Japan's star to 1",
        "weight power",
        "play as Japan",
        "begin the cup",
    ];
    assert_eq!(bench.state()["run"]["commands"], serde_json::json!(commands));
    for words in
        ["Semi-final 1", "keeper, shooting", "Referee:", "Venue:", "Weather:", "Crowd:", "Home side:"]
    {
        assert!(bench.shows(words), "{words}");
    }
}

#[test]
fn a_refused_edit_keeps_what_was_typed_and_a_good_one_counts() {
    let mut bench = open(&[]);
    bench.click("Edit Brazil");
    bench.fill("Team name", "france");
    bench.click("Keep changes");
    assert!(bench.shows("Two teams are called"));
    assert_eq!(bench.text_of("Team name"), "france");
    bench.fill("Team name", "Rovers");
    bench.fill("Player 2", "Seán");
    bench.click("player 2 shooting 1");
    bench.click("Keep changes");
    assert!(bench.shows("Rovers performance") && bench.shows("Seán, field: shooting 1"));
}

#[test]
fn teams_can_be_added_and_removed_without_losing_the_choices() {
    let mut bench = open(&[]);
    for name in ["Play as Japan", "Add team", "Edit Brazil", "Remove team"] {
        bench.click(name);
    }
    assert!(bench.shows("Argentina performance") && !bench.shows("Brazil performance"));
    assert_eq!(bench.state()["run"]["commands"], serde_json::json!(["play as Japan"]));
}

#[test]
fn watched_or_skipped_the_cup_is_the_engines_own() {
    let mut cup = Cup::new(&CupSettings::default(), SEED).unwrap();
    for command in
        [Command::Weigh(Some(Factor::Speed)), Command::Play(Some("Japan".to_owned())), Command::Begin]
    {
        cup.apply(&command).unwrap();
    }
    while cup.can_step() || cup.apply(&Command::Penalty(Some(Direction::Left))).is_ok() {
        cup.step();
    }
    for way in [&["Begin the cup"][..], &["Step", "Skip all"]] {
        let mut bench = open(&[]);
        ["Speed", "Play as Japan"].iter().chain(way).for_each(|name| bench.click(name));
        loop {
            bench.wait_for("a penalty or the end", |state| state["scene"]["phase"] != "Play");
            bench.settle();
            if bench.state()["scene"]["phase"] == "Over" {
                break;
            }
            go(&mut bench, "left");
        }
        let written = std::fs::read_to_string(results_file(&mut bench)).unwrap();
        assert_eq!(written, Report::new(&cup).unwrap().to_string(), "{way:?}");
    }
}

#[test]
fn the_screen_says_all_that_the_results_file_does() {
    let mut bench = open(&["nations=5"]);
    bench.click("Step");
    bench.click("Skip all");
    let path = results_file(&mut bench);
    assert!(bench.shows(&format!("Written to {}", path.display())) && bench.shows("seed 18"));
    let written = std::fs::read_to_string(path).unwrap().replace(" (* leader)", "").replace('*', "");
    for line in written.lines().skip(2).filter(|line| !line.is_empty()) {
        // On the screen a label, its value and a match's note are apart.
        let parts: Vec<&str> = match line.split_once(": ") {
            Some((label, rest)) => [label].into_iter().chain(rest.split(['(', ')'])).collect(),
            None => vec![line],
        };
        for part in parts {
            assert!(bench.shows(&part.split_whitespace().collect::<Vec<_>>().join(" ")), "{line}");
        }
    }
}

#[test]
fn results_that_cannot_be_written_stay_on_screen_with_the_reason() {
    let mut bench = open(&[]);
    bench.click("Step");
    bench.click("Skip all");
    let path = results_file(&mut bench);
    std::fs::remove_file(&path).and_then(|()| std::fs::create_dir(&path)).unwrap();
    bench.click("Step Back");
    bench.click("Step");
    assert!(bench.shows("it is a folder.") && bench.shows("Final ranking"));
}

#[test]
fn a_penalty_can_be_retaken_and_the_history_shows_it() {
    let mut bench = at_a_penalty();
    let step = bench.state()["run"]["step"].clone();
    go(&mut bench, "left");
    let taken = bench.state()["run"]["step"].as_u64();
    assert!(taken > step.as_u64());
    bench.click("Retake");
    assert_eq!(bench.state()["run"]["step"], step);
    go(&mut bench, "right");
    assert_eq!(bench.state()["run"]["branches"], 2);
    bench.click("History");
    assert!(bench.shows("Penalty: go left") && bench.shows("Penalty: go right"));
}

#[test]
fn practice_odds_and_the_other_pages_leave_the_cup_alone() {
    let mut bench = at_a_penalty();
    let before = bench.state()["run"].clone();
    for name in ["Odds", "Teams", "Line-ups", "Bracket", "Practice", "Shoot left"] {
        bench.click(name);
    }
    bench.harness.run_steps(70);
    assert!(bench.shows("Your save"));
    bench.click("Back to the cup");
    assert_eq!((&bench.state()["run"], &bench.state()["scene"]["page"]), (&before, &"Match".into()));
}

#[test]
fn skipping_a_match_stops_at_its_end_in_a_cup_of_sixty_four() {
    let mut bench = open(&["nations=64"]);
    for name in ["Step", "Skip match", "Skip match"] {
        bench.click(name);
    }
    assert_eq!(bench.state()["run"]["counts"][1], 2);
    assert!(bench.shows("Round of 64, match 2  ·  full time") && bench.shows("Next match"));
    bench.click("Bracket");
    assert!(bench.shows("Round of 64, match 32:") && bench.shows("Final:"));
}

#[test]
fn a_smaller_cup_closes_the_editor_of_a_team_that_it_lacks() {
    let mut bench = open(&["nations=16"]);
    let cup = Cup::new(&CupSettings { nations: 16, ..CupSettings::default() }, SEED).unwrap();
    bench.click(&format!("Edit {}", cup.teams()[4].name));
    bench.click("Settings");
    bench.click("Classic");
    assert!(bench.shows("4 teams."));
}
