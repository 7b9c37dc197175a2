//! The cup in the real window.

use crate::Window;
use std::fs;
use std::process::Command;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_cup_played_through_with_penalties_is_the_one_that_the_terminal_plays() {
    let window = Window::open(&["--scene", "cup", "--seed", "51"]);
    for (name, mark) in [("Brazil reputation", 4.0), ("Brazil star", 5.0)] {
        let [left, top, right, bottom] = window.place_of(name);
        window.click_at([left + (right - left) * (mark - 0.5) / 5.0, top.midpoint(bottom)]);
    }
    for name in ["Power", "Play as Japan", "Begin the cup"] {
        window.click(name);
    }
    window.click("Shoot right");
    window.wait_to_see("Your save");
    window.click("Skip the warm-up");
    window.wait_to_see("Referee:");
    window.click("Kick off");
    window.wait_for("an attack on the pitch", |state| state["run"]["step"].as_u64() >= Some(3));
    window.type_text("]]]]]]]");

    let mut penalties = 0;
    loop {
        let state = window.wait_for("a penalty or the end", |state| state["scene"]["phase"] != "Play");
        if state["scene"]["phase"] == "Over" {
            break;
        }
        let is_kick = state["controls"].to_string().contains("Shoot left");
        window.click(if is_kick { "Shoot left" } else { "Dive left" });
        window.wait_for("the kick", |later| later["run"]["step"] != state["run"]["step"]);
        penalties += 1;
    }
    assert!(penalties > 0);

    let path = window.folder().join("wcResult.txt");
    window.wait_to_see(&format!("Written to {}", path.display()));
    window.wait_to_see("Japan, your team");
    for name in ["Reveal the weights", "The champions", "The awards", "The tables"] {
        window.click(name);
    }
    let written = fs::read_to_string(path).unwrap();
    let honour = |label: &str| written.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    window.wait_to_see(honour("Your team: "));
    window.wait_to_see(honour("Top scorer: "));
    window.wait_to_see(honour("Most valuable player: "));

    let answers = window.folder().join("answers.txt");
    fs::write(&answers, format!("4\n5\nskip\npower\nJapan\n{}", "left\n".repeat(penalties))).unwrap();
    let mut terminal = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    terminal.args(["cup", "--seed", "51", "--out", "terminal.txt"]).current_dir(window.folder());
    assert!(terminal.stdin(fs::File::open(answers).unwrap()).output().unwrap().status.success());
    assert_eq!(fs::read_to_string(window.folder().join("terminal.txt")).unwrap(), written);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_waiting_penalty_calls_from_another_page_and_its_crowd_moves_until_stop() {
    let window = Window::open(&["--scene", "cup", "--seed", "18"]);
    for name in ["Step", "Bracket", "Skip all", "Go to the penalty"] {
        window.click(name);
    }
    let waiting = window.at_rest();
    window.wait_for("frames with no input", |state| {
        state["frame"].as_u64() > waiting["frame"].as_u64().map(|frame| frame + 30)
    });
    window.key("space");
    window.click("Stop");
    window.move_to([640.0, 20.0]);
    let stopped = window.wait_for("rest", |state| state["settled"] == true);
    assert_eq!(stopped["run"]["digest"], waiting["run"]["digest"]);
}
