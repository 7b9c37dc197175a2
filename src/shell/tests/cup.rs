//! The Cup tab with no display, clicked by the names of its controls.

use crate::shell::testing::TestWindow;
use cup::report::Report;
use cup::{Command, Cup, CupSettings, Direction, Factor};
use engine::recipe::Recipe;
use engine::{Seed, World};
use std::sync::Arc;

/// A cup in which Japan come to a penalty.
const SEED: Seed = Seed(18);

/// At full speed, so that no test waits for a step to be acted out.
fn open(settings: &[&str]) -> TestWindow {
    let assignments = settings.iter().map(ToString::to_string).collect();
    let mut window =
        TestWindow::of_recipe("cup", &Recipe { assignments, seed: Some(SEED), ..Recipe::default() });
    (0..8).for_each(|_| window.type_key(']'));
    window
}

fn at_a_penalty() -> TestWindow {
    let mut window = open(&[]);
    window.click("Play as Japan");
    window.click("Begin the cup");
    window.click("Skip the warm-up");
    window.wait_for("a penalty", |state| state["scene"]["phase"] == "Penalty");
    window.click("Stop");
    window
}

fn go(window: &mut TestWindow, direction: &str) {
    let verb = if window.shows("Your kick") { "Shoot" } else { "Dive" };
    let before = window.state()["run"]["step"].clone();
    window.click(&format!("{verb} {direction}"));
    window.wait_for("the kick", |state| state["run"]["step"] != before);
}

fn results_file(window: &mut TestWindow) -> String {
    window.wait_for("the results", |state| state["scene"]["page"] == "Results");
    window.settle();
    window.click("Skip to the tables");
    window.state()["scene"]["results_file"].as_str().unwrap().into()
}

fn watched_to_the_end(settings: &[&str]) -> TestWindow {
    let mut window = open(settings);
    ["Only watch", "Step", "Skip all"].into_iter().for_each(|name| window.click(name));
    window
}

fn rate(window: &mut TestWindow, name: &str, mark: u8) {
    let point = window.place_of(name).lerp_inside(egui::vec2((f32::from(mark) - 0.5) / 5.0, 0.5));
    window.stroke(egui::PointerButton::Primary, &[point]);
}

/// Moves egui's clock past the end of any kick or scene.
fn let_time_pass(window: &mut TestWindow) {
    window.harness.input_mut().time = Some(window.harness.ctx.input(|input| input.time) + 5.0);
    window.harness.step();
    window.harness.input_mut().time = None;
    window.harness.run_steps(4);
}

/// Whether the window, left alone until all that ends has ended, still asks for frames.
fn moves(window: &mut TestWindow) -> bool {
    let_time_pass(window);
    window.harness.ctx.has_requested_repaint()
}

#[test]
fn the_set_up_becomes_commands_and_the_line_ups_follow() {
    let mut window = open(&[]);
    rate(&mut window, "Japan reputation", 5);
    rate(&mut window, "Japan star", 1);
    for name in ["Power", "Play as Japan", "Step"] {
        window.click(name);
    }
    let commands = [
        "set Japan's reputation to 5",
        "set Japan's star to 1",
        "weight power",
        "play as Japan",
        "begin the cup",
    ];
    assert_eq!(window.state()["run"]["commands"], serde_json::json!(commands));
    for words in
        ["Semi-final 1", "keeper, shooting", "Referee:", "Venue:", "Weather:", "Crowd:", "Home side:"]
    {
        assert!(window.shows(words), "{words}");
    }
}

#[test]
fn a_refused_edit_keeps_what_was_typed_and_a_good_one_counts() {
    let mut window = open(&[]);
    window.click("Edit Brazil");
    window.fill("Team name", "france");
    window.click("Keep changes");
    assert!(window.shows("Two teams are called"));
    assert_eq!(window.text_of("Team name"), "france");
    window.fill("Team name", "Rovers");
    assert!(!window.shows("Two teams are called"));
    window.fill("Player 2", "Seán");
    rate(&mut window, "player 2 shooting", 1);
    window.click("Keep changes");
    assert!(window.shows("Rovers performance") && !window.shows("Seán") && !window.shows("Totals"));
    window.click("Players and rankings");
    assert!(window.shows("Seán, field: shooting 1") && window.shows("Totals"));
}

#[test]
fn teams_can_be_added_and_removed_without_losing_the_choices() {
    let mut window = open(&[]);
    for name in ["Play as Japan", "Add team", "Edit Brazil", "Remove team"] {
        window.click(name);
    }
    assert!(window.shows("Argentina performance") && !window.shows("Brazil performance"));
    assert_eq!(window.state()["run"]["commands"], serde_json::json!(["play as Japan"]));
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
    for way in [&["Begin the cup", "Skip the warm-up"][..], &["Step", "Skip all"]] {
        let mut window = open(&[]);
        ["Speed", "Play as Japan"].iter().chain(way).for_each(|name| window.click(name));
        loop {
            window.wait_for("a penalty or the end", |state| state["scene"]["phase"] != "Play");
            window.settle();
            if window.state()["scene"]["phase"] == "Over" {
                break;
            }
            go(&mut window, "left");
        }
        let path = results_file(&mut window);
        let written = window.host.text_of(&path);
        assert_eq!(written, Report::new(&cup).unwrap().to_string(), "{way:?}");
    }
}

#[test]
fn the_screen_says_all_that_the_results_file_does() {
    let mut window = watched_to_the_end(&["nations=5"]);
    let path = results_file(&mut window);
    assert!(window.shows(&format!("Written to {path}")));
    assert!(window.shows("seed 18"));
    let written = window.host.text_of(&path).replace(" (* leader)", "").replace('*', "");
    for line in written.lines().skip(2).filter(|line| !line.is_empty()) {
        // On the screen a label, its value and a match's note are apart.
        let parts: Vec<&str> = match line.split_once(": ") {
            Some((label, rest)) => [label].into_iter().chain(rest.split(['(', ')'])).collect(),
            None => vec![line],
        };
        for part in parts {
            let words: Vec<&str> = part.split_whitespace().collect();
            // The two sides' statistics are read out as "3 to 5".
            let compared = words.split_last().map(|(last, rest)| format!("{} to {last}", rest.join(" ")));
            assert!(
                window.shows(&words.join(" ")) || compared.is_some_and(|words| window.shows(&words)),
                "{line}"
            );
        }
    }
}

#[test]
fn results_that_cannot_be_written_stay_on_screen_with_the_reason() {
    let mut window = watched_to_the_end(&[]);
    let path = results_file(&mut window);
    window.host.make_a_folder(&path);
    window.type_key(',');
    window.click("Step");
    assert!(window.shows("These results are not in wcResult.txt."));
    window.click("Skip to the tables");
    assert!(window.shows("it is a folder.") && window.shows("Final ranking"));
    window.pick("Write now", "elsewhere.txt");
    assert!(window.host.text_of("elsewhere.txt").contains("Final ranking"));
}

#[test]
fn a_penalty_can_be_retaken_and_the_history_shows_it() {
    let mut window = at_a_penalty();
    let step = window.state()["run"]["step"].clone();
    go(&mut window, "left");
    let taken = window.state()["run"]["step"].as_u64();
    assert!(taken > step.as_u64());
    window.click("Retake");
    assert_eq!(window.state()["run"]["step"], step);
    go(&mut window, "right");
    assert_eq!(window.state()["run"]["branches"], 2);
    window.click("History");
    assert!(window.shows("Penalty: go left") && window.shows("Penalty: go right"));
}

#[test]
fn practice_odds_and_the_other_pages_leave_the_cup_alone() {
    let mut window = at_a_penalty();
    let before = window.state()["run"].clone();
    for name in ["Odds", "Teams", "Line-ups", "Bracket", "Practice", "Shoot left"] {
        window.click(name);
    }
    let_time_pass(&mut window);
    assert!(window.shows("Your save"));
    window.click("Back to the cup");
    assert_eq!((&window.state()["run"], &window.state()["scene"]["page"]), (&before, &"Match".into()));
}

#[test]
fn a_fault_in_the_odds_is_told_and_they_are_not_tried_again_until_the_cup_moves_on() {
    let mut window = open(&[]);
    window.click("Only watch");
    let host = Arc::clone(&window.host);
    let workers = host.workers.get_or_init(Default::default);
    window.click("Odds");
    for steps in 1..=2 {
        window.click("Step");
        let_time_pass(&mut window);
        assert_eq!(*workers.tasks_sent.lock(), steps);
        assert!(window.shows("They stopped on a fault (out of memory)."));
    }
}

#[test]
fn skipping_a_match_stops_at_its_end_in_a_cup_of_sixty_four() {
    let mut window = open(&["nations=64"]);
    for name in ["Only watch", "Step", "Skip match", "Skip match"] {
        window.click(name);
    }
    assert_eq!(window.state()["run"]["counts"][1], 2);
    assert!(window.shows("Round of 64, match 2  ·  full time") && window.shows("Next match"));
    window.click("Bracket");
    assert!(window.shows("Round of 64, match 32:") && window.shows("Final:"));
}

#[test]
fn a_smaller_cup_closes_the_editor_of_a_team_that_it_lacks() {
    let mut window = open(&["nations=16"]);
    let cup = Cup::new(&CupSettings { nations: 16, ..CupSettings::default() }, SEED).unwrap();
    window.click(&format!("Edit {}", cup.teams()[4].name));
    window.click("Settings");
    window.click("Classic");
    assert!(window.shows("4 teams."));
}

#[test]
fn a_team_is_picked_without_touching_the_run_and_plays_after_a_warm_up() {
    let mut window = open(&[]);
    let untouched = Cup::new(&CupSettings::default(), SEED).unwrap().digest().to_string();
    assert!(window.shows("You play as Japan"));
    window.click("Start");
    assert_eq!(window.state()["scene"]["page"], "WarmUp");
    assert!(window.shows("Score: Japan 0-0") && moves(&mut window));
    while !window.shows("To the first match") {
        window.type_key('a');
        let_time_pass(&mut window);
    }
    assert!(!moves(&mut window));
    assert_eq!(window.state()["run"]["digest"], untouched);
    window.click("To the first match");
    window.wait_for("a penalty", |state| state["scene"]["phase"] == "Penalty");
    assert_eq!(window.state()["run"]["commands"], serde_json::json!(["play as Japan", "begin the cup"]));
}

#[test]
fn a_watcher_has_no_warm_up_and_no_fate_and_watches_the_next_cup_too() {
    let mut window = open(&[]);
    window.click("Only watch");
    window.click("Begin the cup");
    window.wait_for("the ending", |state| state["scene"]["page"] == "Results");
    assert_eq!(window.state()["scene"]["ending"], "Weights");
    window.click("Skip to the tables");
    window.click("Play again");
    assert!(window.shows("You only watch."));
}

#[test]
fn a_name_in_the_editor_goes_into_the_cup_by_whatever_way_the_editor_is_left() {
    for way in [&["Begin the cup", "Skip the warm-up"][..], &["Step"], &["Bracket"], &["Practice"], &[]] {
        let mut window = open(&[]);
        window.click("Edit Japan");
        window.enter("Team name", "Brazil");
        way.iter().take(1).for_each(|name| window.click(name));
        assert!(window.shows("Two teams are called") && window.state()["run"]["step"] == 0, "{way:?}");
        window.fill("Team name", "Rovers");
        way.iter().for_each(|name| window.click(name));
        if way.is_empty() {
            window.press(egui::Key::Enter);
        }
        assert!(!window.shows("Keep changes"), "{way:?}");
        assert_eq!(window.state()["scene"]["own_team"], "Rovers");
    }
}

#[test]
fn a_waiting_penalty_is_announced_on_every_page_and_one_click_away() {
    let mut window = open(&[]);
    ["Step", "Bracket", "Start"].into_iter().for_each(|name| window.click(name));
    window.wait_for("a penalty", |state| state["scene"]["phase"] == "Penalty");
    assert_eq!(window.state()["scene"]["page"], "Bracket");
    for page in ["Bracket", "Teams", "Line-ups", "Practice"] {
        window.click(page);
        assert!(window.shows("A penalty is waiting for you."), "{page}");
        window.click("Go to the penalty");
        assert!(window.shows("Computer picks") && window.state()["run"]["running"] == true, "{page}");
    }
}

#[test]
fn the_crowd_moves_while_a_penalty_waits_and_otherwise_a_paused_cup_rests() {
    let mut window = open(&[]);
    assert!(!moves(&mut window));
    window.click("Step");
    assert!(!moves(&mut window));
    window.click("Skip all");
    assert_eq!(window.state()["scene"]["phase"], "Penalty");
    assert!(moves(&mut window));
    window.click("Bracket");
    assert!(!moves(&mut window));
    window.type_key('p');
    window.press(egui::Key::Space);
    assert!(moves(&mut window));
    window.click("Stop");
    assert!(!moves(&mut window));
}

#[test]
fn the_ending_comes_in_its_order_and_each_scene_comes_to_rest() {
    let mut window = at_a_penalty();
    while window.state()["scene"]["phase"] != "Over" {
        window.click("Computer picks");
        window.click("Skip all");
    }
    let scenes = [
        ("Fate", "Japan, your team: place"),
        ("Weights", "Japan weight × "),
        ("Champion", "win the cup"),
        ("Awards", "Most valuable player"),
        ("Tables", "Final ranking"),
    ];
    for (act, words) in scenes {
        assert_eq!(window.state()["scene"]["ending"], act);
        assert_eq!(window.shows("Japan weight ?"), act == "Weights");
        assert!(!moves(&mut window) && window.shows(words) && window.shows("Written to"), "{act}");
        window.press(egui::Key::Enter);
    }
}

#[test]
fn a_player_can_skip_to_their_own_match() {
    let mut window = open(&["nations=16"]);
    ["Step", "To your match"].into_iter().for_each(|name| window.click(name));
    assert!(window.state()["run"]["counts"][1].as_u64() > Some(0));
    assert!(window.shows("Kick off") && window.shows("Statistics") && !window.shows("To your match"));
    assert!(window.shows("Japan against") || window.shows("against Japan"));
}

/// What the cup's set-up comes to, as its teams file.
fn teams(window: &mut TestWindow) -> String {
    window.pick("Save teams", "now.csv");
    window.host.text_of("now.csv")
}

#[test]
fn undo_takes_back_each_change_of_teams_and_leaves_the_choices() {
    let mut window = open(&[]);
    ["Power", "Play as Japan"].into_iter().for_each(|name| window.click(name));
    let choices = window.state()["run"]["commands"].clone();
    let mut before = Vec::new();
    for change in [&["Add team"][..], &["Add team"], &["Edit Brazil", "Remove team"]] {
        before.push(teams(&mut window));
        change.iter().for_each(|name| window.click(name));
    }
    for earlier in before.into_iter().rev() {
        assert_ne!(teams(&mut window), earlier);
        window.click("Undo");
        assert_eq!((teams(&mut window), &window.state()["run"]["commands"]), (earlier, &choices));
    }
}

#[test]
fn undo_takes_back_play_again_and_all_that_beginning_did() {
    let mut window = watched_to_the_end(&[]);
    results_file(&mut window);
    let ended = window.state()["run"]["digest"].clone();
    ["Play again", "Undo"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"]["digest"], ended);

    let mut window = open(&[]);
    ["Power", "Step", "Undo"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["run"]["commands"], serde_json::json!(["weight power"]));
}

#[test]
fn the_teams_setting_is_the_number_of_teams_wherever_they_came_from() {
    let mut window = open(&[]);
    ["Add team", "Edit Brazil"].into_iter().for_each(|name| window.click(name));
    window.enter("Team name", "Rovers");
    ["Add team", "Settings"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.text_of("Teams"), "6");
    for count in ["8", "4"] {
        window.enter("Teams", count);
        assert!(window.shows(&format!("{count} teams.")) && window.shows("Rovers performance"), "{count}");
        assert_eq!(window.text_of("Teams"), count);
    }
}
