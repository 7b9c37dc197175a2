//! `wildgrid sweep` and `wildgrid merge`.

use crate::{Scratch, refusal, stdout};
use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};

pub const POND: &str = "ocean --set width=7 --set height=6 --set fish=40% --set sharks=4";

/// The words of `line`, with `@name` as a file in the scratch folder and `~` as a space within a word.
pub fn words(scratch: &Scratch, line: &str) -> Vec<String> {
    let word =
        |word: &str| word.strip_prefix('@').map_or_else(|| word.replace('~', " "), |name| scratch.path(name));
    line.split_whitespace().map(word).collect()
}

pub fn succeed(scratch: &Scratch, line: &str) -> String {
    stdout(&words(scratch, line).iter().map(String::as_str).collect::<Vec<_>>())
}

/// The sentence, without the scratch folder's path.
pub fn refused(scratch: &Scratch, line: &str) -> String {
    refusal(&words(scratch, line).iter().map(String::as_str).collect::<Vec<_>>())
        .replace(&scratch.path(""), "")
}

pub fn read(scratch: &Scratch, name: &str) -> String {
    fs::read_to_string(scratch.path(name)).unwrap()
}

pub fn table(csv: &str) -> Vec<BTreeMap<&str, &str>> {
    let header = csv.lines().next().unwrap();
    csv.lines().skip(1).map(|line| header.split(',').zip(line.split(',')).collect()).collect()
}

/// Kills a sweep as it starts, and then as the file with this `name` grows to 300,000 bytes.
pub fn kill_again_and_again(scratch: &Scratch, line: &str, name: &str) {
    let size = || fs::metadata(scratch.path(name)).map_or(0, |file| file.len());
    for wanted in [0, 1, 100_000, 300_000] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        let mut child =
            command.args(words(scratch, line)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while size() < wanted && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn each_row_is_the_very_run_that_its_seed_and_values_give() {
    let scratch = Scratch::default();
    let meadow = "meadow --set size=4 --set snake_breed=9";
    for (world, key, values, species) in
        [(POND, "starve", "1,3,20", ["fish", "sharks"]), (meadow, "starve", "9,90", ["snakes", "cats"])]
    {
        let [prey, predators] = species;
        succeed(
            &scratch,
            &format!(
                "sweep {world} --vary {key}={values} --repeats 3 --steps 120 --seed 1 --out @{prey}.csv"
            ),
        );
        let csv = read(&scratch, &format!("{prey}.csv"));
        let header = format!(
            "run,seed,{key},steps,outcome,{prey},{predators},mean_{prey},mean_{predators},period,lag\n"
        );
        assert!(csv.starts_with(&header), "{csv}");
        for row in table(&csv) {
            let replay = format!(
                "run {world} --set {key}={} --seed {} --steps {} --csv -",
                row[key], row["seed"], row["steps"]
            );
            let steps = succeed(&scratch, &replay);
            let steps = table(&steps);
            for name in species {
                let mean = steps.iter().map(|step| step[name].parse::<f64>().unwrap()).sum::<f64>() / 121.0;
                assert_eq!(row[name], steps[120][name]);
                assert!(
                    (row[format!("mean_{name}").as_str()].parse::<f64>().unwrap() - mean).abs() < 1e-4,
                    "{row:?}"
                );
            }
        }
    }
}

#[test]
fn a_run_that_dies_at_once_has_no_period_and_takes_no_time() {
    let scratch = Scratch::default();
    succeed(
        &scratch,
        &format!(
            "sweep {POND} --set fish=0 --set starve=1 --repeats 1 --steps 1000000000000 --out @runs.csv"
        ),
    );
    assert!(read(&scratch, "runs.csv").ends_with(",1000000000000,extinct,0,0,0,0,,\n"));
}

#[test]
fn a_cycling_ocean_has_a_period_a_lag_and_on_request_a_fit() {
    let scratch = Scratch::default();
    succeed(&scratch, "sweep ocean --set width=80 --repeats 3 --steps 600 --seed 1 --fit --out @runs.csv");
    for row in table(&read(&scratch, "runs.csv")) {
        let figure = |name| row[name].parse::<f64>().unwrap();
        assert!((0.15..0.35).contains(&(figure("lag") / figure("period"))), "{row:?}");
        let model_period =
            std::f64::consts::TAU / (figure("lv_prey_growth") * figure("lv_predator_death")).sqrt();
        assert!((0.7..1.3).contains(&(model_period / figure("period"))) && figure("lv_r2") > 0.2, "{row:?}");
    }
}

#[test]
fn threads_and_shards_change_no_byte() {
    let scratch = Scratch::default();
    let sweep = format!(
        "sweep {POND} --vary starve=2..4 --vary order=mixed,fish-first --repeats 2 --steps 50 --seed 3"
    );
    let outputs = |name: &str| format!("--out @{name}.csv --summary @{name}.sum --chart @{name}.svg");
    let files = |name: &str| {
        ["csv", "csv.sweep", "sum", "svg"].map(|ending| read(&scratch, &format!("{name}.{ending}")))
    };
    succeed(&scratch, &format!("{sweep} --threads 1 {}", outputs("one")));
    succeed(&scratch, &format!("{sweep} --threads 8 {}", outputs("eight")));
    assert_eq!(files("eight"), files("one"));
    for count in [1, 5, 13] {
        let mut parts = String::new();
        for index in (0..count).rev() {
            succeed(&scratch, &format!("{sweep} --shard {index}/{count} --out @{index}-of-{count}.csv"));
            parts += &format!("@{index}-of-{count}.csv ");
        }
        succeed(&scratch, &format!("merge {parts} {}", outputs(&count.to_string())));
        assert_eq!(files(&count.to_string()), files("one"));
    }
    assert_eq!(table(&read(&scratch, "one.sum")).len(), 6);
    assert!(read(&scratch, "one.svg").contains("as “Sharks starve at” and “Order” vary"));
}

#[test]
fn a_sweep_that_is_killed_again_and_again_ends_with_the_same_bytes() {
    let scratch = Scratch::default();
    let sweep = format!("sweep {POND} --vary starve=1..10 --repeats 3000 --steps 5");
    kill_again_and_again(&scratch, &format!("{sweep} --out @killed.csv"), "killed.csv");
    let begun = read(&scratch, "killed.csv");
    let said = succeed(&scratch, &format!("{sweep} --out @killed.csv"));
    let seed = said.strip_prefix("ocean, seed ").unwrap().split(':').next().unwrap();
    succeed(&scratch, &format!("{sweep} --seed {seed} --out @unbroken.csv"));
    let unbroken = read(&scratch, "unbroken.csv");
    assert!(
        begun.len() >= 300_000 && unbroken.starts_with(&begun) && read(&scratch, "killed.csv") == unbroken
    );
}

#[test]
fn a_bad_sweep_is_refused_before_anything_is_written() {
    let scratch = Scratch::default();
    for (flags, cause) in [
        ("--vary starve=1..5:0", "above 0 as its step"),
        ("--vary starvee=1..5", "did you mean starve?"),
        ("--vary starve=1,2 --vary starve=3", "varied twice"),
        ("--vary sharks=1..40", "With sharks = 27: 16 fish and 27 sharks need 43 cells"),
        ("--vary fish=0..268435456 --vary sharks=0..268435456", "to 1,000,000,000 runs, not 268,435,457 ×"),
        (
            "--vary starve=1,2 --vary fish_breed=1,2 --vary fish=1,2 --chart @c.svg",
            "one or two varied settings",
        ),
        ("--settle 10", "Runs of 9 steps cannot settle for 10"),
        ("--chart @c.svg --show perod", "did you mean period?"),
        ("--chart @c.svg --show over_time", "needs --series"),
        ("--series @runs.csv", "cannot be both --out and --series"),
        ("--chart @c.pdf", "must end in .svg or .png"),
        ("--summary @runs.csv", "cannot be both --out and --summary"),
        ("--summary @no/s.csv", "no such file or folder"),
        ("--shard 0/2", "--shard needs --seed"),
        ("--seed 1 --shard 2/2", "K from 0 to N-1"),
        ("--seed 1 --shard 0/2 --summary @s.csv", "give --summary and --chart to merge"),
    ] {
        let sentence =
            refused(&scratch, &format!("sweep {POND} --repeats 2 --steps 9 --out @runs.csv {flags}"));
        assert!(sentence.contains(cause), "{flags}: {sentence}");
    }
    assert!(refused(&scratch, "sweep cup --repeats 2 --steps 9 --out @runs.csv").contains("wildgrid odds"));
    let counted =
        succeed(&scratch, "sweep ocean --vary starve=1..10 --repeats 25 --steps 9 --out @runs.csv --dry-run");
    assert_eq!(counted, "ocean: 250 runs of 9 steps over 10 combinations\n");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn another_sweeps_file_is_never_touched() {
    let scratch = Scratch::default();
    let sweep = format!("sweep {POND} --vary starve=1..3 --repeats 2");
    succeed(&scratch, &format!("{sweep} --steps 9 --seed 1 --out @runs.csv"));
    scratch.file("marks.csv", "name,mark\n");
    let files = || ["runs.csv", "runs.csv.sweep", "marks.csv"].map(|name| read(&scratch, name));
    let before = files();
    for (flags, cause) in [
        ("--steps 9 --seed 2 --out @runs.csv", "runs.csv belongs to another sweep (seed 1, not 2)"),
        ("--steps 8 --out @runs.csv", "(--steps 9, not 8)"),
        ("--steps 9 --settle 2 --out @runs.csv", "(--settle 0, not 2)"),
        ("--steps 9 --at 3~cull~fish~50 --out @runs.csv", "(--at nothing, not 3 cull fish 50)"),
        (
            "--steps 9 --seed 1 --out @new.csv --series @runs.csv",
            "holds a row for each run, not counts every 1 step",
        ),
        ("--steps 9 --set fish_breed=77 --out @runs.csv", ", not 77)"),
        ("--steps 9 --seed 1 --shard 0/2 --out @runs.csv", "holds the whole sweep, not shard 0/2"),
        ("--steps 9 --out @marks.csv", "marks.csv exists, with no marks.csv.sweep"),
        (
            "--steps 9 --out @new.csv --summary @runs.csv",
            "belongs to another sweep; choose another --summary",
        ),
    ] {
        let sentence = refused(&scratch, &format!("{sweep} {flags}"));
        assert!(sentence.contains(cause), "{flags}: {sentence}");
    }
    succeed(&scratch, &format!("{sweep} --steps 9 --seed 5 --shard 0/1 --out @part.csv"));
    assert!(refused(&scratch, "merge @part.csv --out @runs.csv").contains("(seed 1, not 5)"));
    succeed(&scratch, &format!("{sweep} --steps 9 --out @runs.csv --chart @later.png"));
    assert_eq!(files(), before);
    assert!(fs::read(scratch.path("later.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn merge_names_every_shard_that_is_missing_unfinished_or_foreign() {
    let scratch = Scratch::default();
    for (index, seed) in [(0, 1), (1, 1), (2, 9), (3, 1), (7, 1)] {
        succeed(
            &scratch,
            &format!(
                "sweep {POND} --repeats 24 --steps 9 --seed {seed} --shard {index}/8 --out @{index}.csv"
            ),
        );
    }
    scratch.file("1.csv", read(&scratch, "1.csv").trim_end());
    scratch.file("3.csv", read(&scratch, "3.csv").replace(",,\n", ",50,10\n"));
    assert_eq!(
        refused(&scratch, "merge @0.csv @1.csv @2.csv @3.csv @4.csv @7.csv @7.csv --out @runs.csv"),
        "Cannot merge: there is no file 4.csv; 2.csv is from another sweep (seed 9, not 1); \
         shard 3/8 (3.csv) has been changed since it was written; 7.csv and 7.csv are both shard 7/8; \
         shards 2/8 and 4/8 to 6/8 are missing.",
        "a lost line end alone loses nothing"
    );
    scratch.file("1.csv", read(&scratch, "1.csv").trim_end_matches(|character| character != '\n'));
    assert!(
        refused(&scratch, "merge @1.csv --out @runs.csv")
            .contains("shard 1/8 (1.csv) is unfinished, at 2 of 3 runs")
    );
    assert!(fs::metadata(scratch.path("runs.csv")).is_err());
}

#[test]
fn a_part_that_went_through_a_spreadsheet_still_merges() {
    let scratch = Scratch::default();
    let sweep = format!("sweep {POND} --vary starve=2,5 --repeats 3 --steps 9 --seed 1");
    for flags in ["--out @whole.csv", "--shard 0/2 --out @0.csv", "--shard 1/2 --out @1.csv"] {
        succeed(&scratch, &format!("{sweep} {flags}"));
    }
    let saved = read(&scratch, "1.csv").replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    scratch.file("1.csv", format!("\u{feff}Our results\r\n\r\n{saved}"));
    succeed(&scratch, "merge @0.csv @0.csv.sweep @1.csv @1.csv.sweep --out @merged.csv");
    assert_eq!(read(&scratch, "merged.csv"), read(&scratch, "whole.csv"));
}
