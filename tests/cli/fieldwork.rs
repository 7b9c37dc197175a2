//! Sampling, webs from tables, Balance and Match.

use crate::{Scratch, json, refusal, stdout, wildgrid};
use serde_json::{Value, json};

fn console(script: &str) -> Vec<Value> {
    let mut command = wildgrid(&["console", "foodweb", "--seed", "3", "--json"]);
    let printed = command.write_stdin(script).assert().success().get_output().stdout.clone();
    String::from_utf8(printed).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn samples_are_answered_noted_and_saved_and_leave_the_run_as_it_was() {
    let scratch = Scratch::default();
    let [book, save] = [scratch.path("book.csv"), scratch.path("field.wildgrid")];
    let said = console(&format!(
        "quadrat 0 0 51\nquadrats 4 5\ntransect 0 0 0 9 3\ncatch sheep 500 mark\ncatch sheep 10\nstep 30\nnotebook {book}\nsave {save}\n"
    ));
    assert_eq!([&said[0]["counts"]["sheep"], &said[0]["counts"]["wolves"]], [100, 50]);
    assert_eq!([1, 2].map(|line| said[line]["samples"].as_array().unwrap().len()), [4, 4]);
    assert_eq!([&said[2]["samples"][3]["x"], &said[2]["samples"][3]["y"]], [0, 9]);
    assert_eq!([3, 4].map(|line| [&said[line]["caught"], &said[line]["marked"]]), [[100, 0], [10, 10]]);
    assert_eq!(said[5]["counts"], console("step 30\n")[0]["counts"]);
    let book = std::fs::read_to_string(book).unwrap();
    assert_eq!((book.lines().count(), book.lines().last()), (12, Some("11,0,catch,,,,10,10,,10,")));
    wildgrid(&["verify", &save]).assert().success();
}

#[test]
fn a_list_of_links_and_a_matrix_give_one_web_and_an_unclear_table_is_asked_about() {
    let scratch = Scratch::default();
    let web = |table: &str, flags: &[&str]| {
        let [table, out] = [scratch.file("table.csv", table), scratch.path("web.toml")];
        stdout(&[&["web", &table, "--out", &out], flags].concat());
        json(&["run", "--scenario", &out, "--seed", "1", "--steps", "20"])["counts"].clone()
    };
    let of_links = web("resource,consumer\ngrass,rabbit\nrabbit,fox\nfox,fox\n", &[]);
    assert_eq!(of_links.as_object().unwrap().len(), 3);
    assert_eq!(web(",fox,rabbit\nfox,,\nrabbit,1,\ngrass,,1\n", &[]), of_links);
    let unclear = "from,to\nrabbit,grass\nfox,rabbit\n";
    assert_eq!(web(unclear, &["--eaters", "from"]), of_links);
    let said = refusal(&["web", &scratch.file("unclear.csv", unclear), "--out", &scratch.path("no.toml")]);
    assert!(said.contains("--eaters"), "{said}");
}

#[test]
fn a_table_of_too_many_species_says_which_to_keep_and_that_advice_works() {
    let scratch = Scratch::default();
    let links: String = (0..20).map(|own| format!("grazer {own},grass\n")).collect();
    let [table, out] =
        [scratch.file("many.csv", format!("predator,prey\n{links}")), scratch.path("web.toml")];
    let said = refusal(&["web", &table, "--out", &out]);
    let advised = said.split("--only \"").nth(1).unwrap().split('"').next().unwrap();
    stdout(&["web", &table, "--out", &out, "--only", advised]);
    assert_eq!(json(&["run", "--scenario", &out, "--steps", "0"])["counts"].as_object().unwrap().len(), 16);
}

#[test]
fn a_balanced_web_lasts_and_is_the_same_on_any_number_of_threads() {
    let scratch = Scratch::default();
    let web = scratch.path("web.toml");
    stdout(&["web", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/diets/links.csv"), "--out", &web]);
    let [(found, one), (_, three)] = ["1", "3"].map(|threads| {
        let out = scratch.path(&format!("{threads}.toml"));
        let found =
            json(&["balance", "--scenario", &web, "--out", &out, "--seed", "1", "--threads", threads]);
        (found, std::fs::read_to_string(out).unwrap())
    });
    assert!(found["lasting"].as_u64() >= Some(19) && one == three, "{found}");
    let after = json(&["run", "--scenario", &scratch.path("1.toml"), "--seed", "77", "--steps", "2000"]);
    assert!(after["counts"].as_object().unwrap().values().all(|count| count.as_u64() > Some(0)), "{after}");
}

#[test]
fn a_web_that_cannot_last_exits_1_with_the_species_and_writes_nothing() {
    let scratch = Scratch::default();
    let out = scratch.path("out.toml");
    let flags = ["--set", "wolves.death_chance=60%", "--keep", "wolves", "--seed", "1", "--out", &out];
    let failed = wildgrid(&[&["balance", "foodweb"], &flags[..]].concat()).assert().code(1);
    let said = String::from_utf8_lossy(&failed.get_output().stderr).into_owned();
    assert!(said.contains("could not be balanced") && said.contains("wolves"), "{said}");
    assert!(!std::path::Path::new(&out).exists());
    assert!(refusal(&["balance", "foodweb", "--aim", "bears=3", "--out", &out]).contains("bears"));
}

#[test]
fn match_finds_a_changed_meal_and_writes_a_scenario_that_has_it() {
    let scratch = Scratch::default();
    let [counts, out, chart] = ["counts.csv", "matched.toml", "matched.svg"].map(|name| scratch.path(name));
    stdout(&[
        "run",
        "foodweb",
        "--set",
        "wolves.eats.sheep=26",
        "--seed",
        "5",
        "--steps",
        "2000",
        "--csv",
        &counts,
    ]);
    let flags = ["--over", &counts, "--free", "wolves.eats.sheep=10..40", "--out", &out, "--chart", &chart];
    let found = json(&[&["match", "foodweb", "--seed", "1"], &flags[..]].concat());
    assert_eq!(found["seed_text"], "1");
    let meal = &found["settings"]["wolves.eats.sheep"];
    assert!((23.4..=28.6).contains(&meal.as_f64().unwrap()), "{found}");
    assert!(found["patterns"].as_object().unwrap().values().any(|own| own["matches"] == json!(true)));
    assert!(std::fs::read_to_string(out).unwrap().contains(&format!("sheep = {meal}")));
    assert!(std::fs::read_to_string(chart).unwrap().contains("counts.csv"));
}
