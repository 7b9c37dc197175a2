//! `wildgrid cup` and `wildgrid odds`.

use crate::{Scratch, json, refusal, stdout, wildgrid};
use serde_json::Value;
use std::fs;

/// A cup in which Japan come to a penalty.
const SEED: &str = "4";

/// Plays a cup with these answers typed, and gives its JSON and what was asked.
fn answering(answers: &str, flags: &[&str]) -> (Value, String) {
    let scratch = Scratch::default();
    let mut command = wildgrid(&["cup", "--seed", SEED, "--json", "--out", &scratch.path("r.txt")]);
    let output = command.args(flags).write_stdin(answers).assert().success().get_output().clone();
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn clean_teams() -> String {
    let mut text =
        "team,player,role,shooting,passing,tackling,catching,reputation,star,speed,power,teamwork\n"
            .to_owned();
    for (rank, team) in (1..).zip(["Ash", "Birch", "Côte", "\"Elm, Old\""]) {
        for (number, role) in (1..).zip(["keeper", "field", "field", "field"]) {
            text += &format!("{team},Seán {rank}{number},{role},{number},3,3,4,{rank},2,3,{rank},3\n");
        }
    }
    text
}

#[test]
fn the_results_are_shown_and_written_to_the_current_folder() {
    let scratch = Scratch::default();
    let output =
        wildgrid(&["cup", "--auto", "--seed", SEED]).current_dir(scratch.path("")).assert().success();
    let shown = String::from_utf8(output.get_output().stdout.clone()).unwrap();
    let written = fs::read_to_string(scratch.path("wcResult.txt")).unwrap();
    assert!(shown.ends_with(&written));
    assert!(shown.contains("Referee:") && shown.contains("Catching"));

    let cup = answering("", &["--auto"]).0;
    assert!(written.contains(&format!("Champion: {}\n", cup["champion"].as_str().unwrap())));
    assert!(written.contains(&format!("Most valuable player: {} (", cup["mvp"].as_str().unwrap())));
    for game in cup["matches"].as_array().unwrap() {
        let [home, away] = ["home", "away"].map(|side| game[side].as_str().unwrap());
        assert!(
            written.contains(&format!("{home} {}-{} {away}", game["goals"][0], game["goals"][1])),
            "{game}"
        );
    }
}

#[test]
fn the_json_follows_the_formulas() {
    let cup = answering("", &["--auto", "--weight", "speed"]).0;
    assert_eq!((&cup["seed"], &cup["ranking"][0]), (&Value::from(4), &cup["champion"]));
    assert_eq!(cup["matches"][2]["winner"], cup["champion"]);
    for team in cup["teams"].as_array().unwrap() {
        let of = |key: &str| team[key].as_f64().unwrap();
        let (rest, speed) =
            (of("reputation") + of("teamwork") + of("star") - of("injury"), of("speed") * of("weight"));
        assert!((0.5..=1.5).contains(&of("weight")));
        assert_eq!(of("performance"), rest + of("reputation") + of("speed") * of("power"));
        assert!((of("weighted_performance") - (rest + of("reputation") + speed * of("power"))).abs() < 1e-9);
        assert!((of("total") - (rest + speed + of("power"))).abs() < 1e-9);
    }
}

#[test]
fn auto_no_input_and_pressing_enter_all_give_one_cup() {
    let auto = answering("", &["--auto"]);
    assert_eq!(auto.1, "");
    assert_eq!(answering("", &[]).0, auto.0);
    let (entered, asked) = answering(&"\n".repeat(99), &["--play", "japan"]);
    assert!(asked.contains("left, centre or right?"));
    assert_eq!(entered, auto.0);
}

#[test]
fn answers_count_and_a_bad_one_is_asked_again() {
    let answers =
        format!("9\r\n1\r\n2\r\nskip\r\nluck\r\npower\r\nJapn\r\nJapan\r\nup\r\n{}", "l\r\n".repeat(50));
    let (cup, asked) = answering(&answers, &[]);
    assert_eq!((&cup["teams"][0]["reputation"], &cup["teams"][0]["star"]), (&1.into(), &2.into()));
    assert_eq!(cup["weighted_factor"], "power");
    for complaint in ["from 1 to 5, not 9.", "not \"luck\".", "did you mean Japan?", "not \"up\"."] {
        assert!(asked.contains(complaint), "{complaint}: {asked}");
    }
}

#[test]
fn practice_leaves_the_cup_as_it_was() {
    let (cup, asked) = answering("practice\nleft\nright\n\n", &[]);
    assert!(asked.contains("shoots left") && asked.contains("dives right"), "{asked}");
    assert_eq!(cup, answering("", &["--auto"]).0);
}

#[test]
fn a_played_cup_can_be_saved_and_verified() {
    let scratch = Scratch::default();
    let save = scratch.path("cup.wildgrid");
    answering(&format!("skip\n\n{}", "right\n".repeat(50)), &["--play", "Japan", "--save", &save]);
    assert!(stdout(&["verify", &save]).contains("penalty: go right"));
}

#[test]
fn a_spreadsheets_teams_file_gives_the_same_cup_as_a_clean_one() {
    let scratch = Scratch::default();
    let saved =
        clean_teams().replace(',', ";").replace("\"Elm; Old\"", "Elm, Old").replace(";3\n", ";3,0;note\n");
    let saved =
        format!("League;;\n;;\n{}", saved.replace("team;player", "Team;Player")).replace('\n', "\r\n");
    let windows_1252: Vec<u8> = saved.chars().map(|character| character as u8).collect();
    let cup = |file: String| answering("", &["--auto", "--teams", &file]).0;
    let clean = cup(scratch.file("clean.csv", clean_teams()));
    assert_eq!(clean["teams"][3]["name"], "Elm, Old");
    assert_eq!(cup(scratch.file("saved.csv", windows_1252)), clean);
}

#[test]
fn bad_input_is_refused_in_one_line() {
    let scratch = Scratch::default();
    let bad = scratch.file("bad.csv", clean_teams().replace("Seán 12,field,2", "Seán 12,field,7"));
    let sentence = format!("{bad}, line 3: shooting must be a whole number from 1 to 5, not 7.");
    assert_eq!(refusal(&["odds", "--cups", "1", "--teams", &bad]), sentence);
    assert_eq!(refusal(&["cup", "--play", "Brasil"]), "There is no team \"Brasil\"; did you mean Brazil?");
    assert!(refusal(&["odds", "--cups", "0"]).starts_with("--cups must be"));
    let good = scratch.file("good.csv", clean_teams());
    assert!(
        refusal(&["cup", "--teams", &good, "--out", &good]).ends_with("cannot be both --teams and --out.")
    );
}

#[test]
fn results_that_cannot_be_written_are_still_shown_with_the_reason() {
    let nowhere = Scratch::default().path("missing/r.txt");
    let output = wildgrid(&["cup", "--auto", "--out", &nowhere]).assert().code(2).get_output().clone();
    assert!(String::from_utf8(output.stdout).unwrap().contains("Champion: "));
    let reason = format!("wildgrid: Cannot write {nowhere}: there is no such file or folder.\n");
    assert_eq!(String::from_utf8(output.stderr).unwrap(), reason);
}

#[test]
fn odds_add_up_and_are_the_same_on_any_number_of_threads() {
    let on = |threads| json(&["odds", "--seed", "1", "--cups", "500", "--neutral", "--threads", threads]);
    let odds = on("1");
    assert_eq!(on("7"), odds);
    let titles = odds["titles"].as_object().unwrap();
    assert!((titles.values().map(|share| share.as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    for (team, share) in titles {
        let [low, high] = [0, 1].map(|end| odds["intervals"][team][end].as_f64());
        assert!(low < share.as_f64() && share.as_f64() < high);
    }
    for measure in ["goals_90", "level_90", "shootout_conversion", "yellows", "reds"] {
        assert!(odds[measure].as_f64().unwrap() > 0.0);
    }
}
