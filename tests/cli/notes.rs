//! What is said beside a result, so that nothing is taken in silence for what it is not.

use crate::{Scratch, wildgrid};
use serde_json::Value;

/// What a command that must succeed prints, and what it says on stderr.
fn said(scratch: &Scratch, line: &str, typed: &str) -> [String; 2] {
    let mut command = wildgrid(&line.split(' ').collect::<Vec<_>>());
    let output =
        command.current_dir(scratch.path("")).write_stdin(typed).assert().success().get_output().clone();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_setting_that_has_no_effect_is_named() {
    let scratch = Scratch::default();
    let note = |line: &str| said(&scratch, &format!("{line} --seed 1 --steps 1"), "")[1].clone();
    assert_eq!(note("run ocean --set meal_energy=50"), "With these settings, meal_energy has no effect.\n");
    scratch.file("s.toml", "scene = 'ocean'\nshark_rule = 'energy'\nstarve = 2\nshark_breed = 3");
    assert_eq!(
        note("run --scenario s.toml"),
        "With these settings, shark_breed and starve have no effect.\n"
    );
    scratch.file("all.toml", &said(&scratch, "settings ocean --preset energy", "")[0]);
    assert_eq!(note("run --scenario all.toml"), "");
    assert_eq!(
        note(
            "sweep ocean --set meal_energy=5 --vary shark_rule=timer,energy --repeats 1 --out r.csv --dry-run"
        ),
        ""
    );
}

#[test]
fn how_a_file_was_read_is_one_line() {
    let scratch = Scratch::default();
    scratch.file("n.csv", encoding_rs::WINDOWS_1251.encode("Кошки\nИмя;Цвет\nМурка;серая\nБарсик;рыжий").0);
    let note =
        "How n.csv was read: windows-1251 text; headings on line 2; names from \"Имя\"; ignored \"Цвет\".\n";
    assert_eq!(said(&scratch, "names n.csv", ""), ["Мурка\nБарсик\n", note]);
}

#[test]
fn a_seed_too_large_for_javascript_is_given_as_text_too() {
    let scratch = Scratch::default();
    for command in ["run ocean --steps 0", "console", "cup --auto", "odds --cups 1"] {
        let [printed, _] = said(&scratch, &format!("{command} --json --seed {}", u64::MAX), "step 0");
        let result: Value = serde_json::from_str(&printed).unwrap();
        assert!(result["seed"] == u64::MAX && result["seed_text"] == "18446744073709551615", "{command}");
    }
}
