//! `wildgrid run foodweb`, and the other subcommands on a web.

use crate::{Scratch, json, refusal, stdout};
use serde_json::json;

/// The arguments of `run foodweb`: a line with no spaces inside a word, and then some paths.
fn run<'a>(line: &'a str, paths: &[&'a str]) -> Vec<&'a str> {
    ["run", "foodweb"].into_iter().chain(line.split_whitespace()).chain(paths.iter().copied()).collect()
}

#[test]
fn json_counts_every_species_and_gives_the_traits_that_vary() {
    let plain = json(&run("--seed 1 --steps 0 --set grass.cover=100%", &[]));
    assert_eq!(plain["counts"].to_string(), r#"{"grass":2601,"sheep":100,"wolves":50}"#);
    assert_eq!(plain["traits"], json!({}));

    let line = "--seed 1 --steps 0 --set sheep.count=5000 --set sheep.speed_variety=0.5 \
                --set wolves.count=0 --set wolves.sight_mutation=1";
    let traits = json(&run(line, &[]))["traits"].clone();
    let speed = |field: &str| traits["sheep"]["speed"][field].as_f64().unwrap();
    // Speeds are uniform from 0.5 to 1.5.
    assert!(
        (speed("mean") - 1.0).abs() < 0.02 && (speed("sd") - 12_f64.sqrt().recip()).abs() < 0.01,
        "{traits}"
    );
    assert_eq!(traits["wolves"], json!({"sight": {"mean": null, "sd": null}}));
}

#[test]
fn the_csv_has_the_plants_first_and_every_row_balances() {
    let line = "--seed 2 --steps 60 --every 7 --csv - --set sheep.speed_mutation=0.1 \
                --set sheep.harvest=1% --set wolves.arrivals=0.5 --set wolves.lifespan=20";
    let csv = stdout(&run(line, &[]));
    let mut lines = csv.lines();
    let events = |name| {
        ["born", "eaten", "starved", "died", "added", "removed"]
            .map(|fate| format!("{name}_{fate}"))
            .join(",")
    };
    let header = format!("step,grass,sheep,wolves,{},{},sheep_speed", events("sheep"), events("wolves"));
    assert_eq!(lines.next(), Some(&*header));
    let rows: Vec<Vec<f64>> =
        lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    assert_eq!((rows.len(), rows[9][0]), (10, 60.0));
    for pair in rows.windows(2) {
        for (count, events) in [(2, 4), (3, 10)] {
            let signs = [1.0, -1.0, -1.0, -1.0, 1.0, -1.0];
            let change: f64 = pair[1][events..].iter().zip(signs).map(|(event, sign)| event * sign).sum();
            assert_eq!(pair[1][count], pair[0][count] + change, "{pair:?}");
        }
    }
}

#[test]
fn settings_explains_every_key_and_gives_the_same_run_as_its_preset() {
    let scratch = Scratch::default();
    for preset in ["wolves", "islands", "race", "spirals"] {
        let file = scratch.file("web.toml", stdout(&["settings", "foodweb", "--preset", preset]));
        let line = "--seed 3 --steps 5";
        assert_eq!(json(&run(line, &["--scenario", &file])), json(&run(line, &["--preset", preset])));
    }
    let text = stdout(&["settings", "foodweb"]);
    for part in
        ["[animals.wolves]", "\neats.sheep = 20", "\nwither = \"0%\"", "# Allowed: a number from 0 to 50."]
    {
        assert!(text.contains(part), "{part}");
    }
}

#[test]
fn a_save_goes_on_as_the_unbroken_run_does_and_verifies() {
    let scratch = Scratch::default();
    let save = scratch.path("web.wildgrid");
    stdout(&run("--preset race --seed 4 --steps 20 --save", &[&save]));
    let resumed = json(&["run", "--load", &save, "--steps", "20"]);
    assert_eq!(resumed, json(&run("--preset race --seed 4 --steps 40", &[])));
    assert!(stdout(&["verify", &save]).contains("rabbits.speed_mutation=0.15"));
}

#[test]
fn pictures_films_charts_and_maps_are_written_whatever_the_names() {
    let (scratch, map) = (Scratch::default(), ".#..\n.++.\n....\n");
    let web = "[plants.'<b>']\nregrow = 2\n[animals.'=兔']\ncount = 3\neats = { '<b>' = 4 }";
    let (web, land) = (scratch.file("web.toml", web), scratch.file("map.txt", map));
    let [png, gif, svg] = ["a.png", "a.gif", "a.svg"].map(|name| scratch.path(name));
    let paths = ["--scenario", &web, "--map", &land, "--png", &png, "--gif", &gif, "--chart", &svg];
    assert_eq!(stdout(&run("--seed 1 --steps 1 --print-map", &paths)), map);
    let read = |path| std::fs::read(path).unwrap();
    assert!(read(&png).starts_with(b"\x89PNG") && read(&gif).starts_with(b"GIF89a"));
    assert!(String::from_utf8(read(&svg)).unwrap().to_lowercase().contains("&lt;b&gt;"));
}

#[test]
fn a_bad_web_gets_one_sentence_with_the_key_and_the_cause() {
    for (setting, cause) in [
        ("wolves.eats.shep=20", "did you mean sheep?"),
        ("wolves.eats.wolves=20", "own kind"),
        ("sheep.birth_chance=4", "with its % sign"),
    ] {
        let sentence = refusal(&run("--steps 1 --set", &[setting]));
        assert!(
            sentence.contains(setting.split('=').next().unwrap()) && sentence.contains(cause),
            "{sentence}"
        );
    }
}

#[test]
fn a_web_with_no_species_runs_and_its_save_verifies() {
    let save = crate::Scratch::default();
    let path = save.path("empty.wildgrid");
    crate::stdout(&[
        "run",
        "foodweb",
        "--set",
        "animals=none",
        "--set",
        "plants=none",
        "--steps",
        "3",
        "--save",
        &path,
    ]);
    assert!(crate::stdout(&["verify", &path]).contains("Verified"));
}

#[test]
fn a_sweep_of_a_species_with_a_comma_in_its_name_merges() {
    let folder = crate::Scratch::default();
    let web = folder.file("web.toml", "scene = 'foodweb'\n[animals.'Hare, snowshoe']\ncount = 3\n");
    let [runs, merged] = ["runs.csv", "merged.csv"].map(|name| folder.path(name));
    crate::stdout(&[
        "sweep",
        "foodweb",
        "--scenario",
        &web,
        "--vary",
        "width=5,6",
        "--repeats",
        "1",
        "--steps",
        "2",
        "--out",
        &runs,
    ]);
    crate::stdout(&["merge", &runs, "--out", &merged]);
    assert_eq!(std::fs::read(runs).unwrap(), std::fs::read(merged).unwrap());
}
