//! What each release wrote still opens, and its commands still give what they gave.
//!
//! The cases are in `tests/released`, whose README explains their keys.

use crate::{Scratch, wildgrid};
use serde_json::Value;
use std::fs;
use std::path::Path;

const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];

fn read(path: impl AsRef<Path>) -> Vec<u8> {
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

fn recorded(release: &str, name: &str) -> Vec<u8> {
    read(Path::new(RECORDINGS).join(release).join(name))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

/// One entry of the manifest, with a folder of its own that holds copies of its inputs.
struct Case {
    release: &'static str,
    name: String,
    entry: toml::Value,
    folder: Scratch,
}

/// The cases of one kind.
fn cases(kind: &str) -> impl Iterator<Item = Case> {
    let of_release = |release| {
        let manifest: toml::Table = text(recorded(release, "cases.toml")).parse().unwrap();
        let entries = manifest.get(kind).map(|list| list.as_array().unwrap().clone());
        entries.into_iter().flatten().map(move |entry| (release, entry))
    };
    let all: Vec<_> = RELEASES.into_iter().flat_map(of_release).collect();
    assert!(!all.is_empty(), "no release has a {kind}");
    all.into_iter().map(|(release, entry)| {
        let name = format!("{release} {}", entry["name"].as_str().unwrap());
        let case = Case { release, name, entry, folder: Scratch::default() };
        for input in case.list("inputs") {
            fs::create_dir_all(Path::new(&case.folder.path(input)).parent().unwrap()).unwrap();
            case.folder.file(input, recorded(release, input));
        }
        case
    })
}

impl Case {
    fn word(&self, key: &str) -> Option<&str> {
        self.entry.get(key).map(|value| value.as_str().unwrap())
    }

    fn list(&self, key: &str) -> Vec<&str> {
        let items = self.entry.get(key).into_iter().flat_map(|list| list.as_array().unwrap());
        items.map(|item| item.as_str().unwrap()).collect()
    }

    /// What the program prints, once it has ended with the case's exit code.
    fn run(&self, args: &[&str]) -> String {
        let script = self.word("stdin").map(|name| recorded(self.release, name)).unwrap_or_default();
        let output = wildgrid(args).current_dir(self.folder.path("")).write_stdin(script).output().unwrap();
        let code = self.entry.get("exit").map_or(0, |code| code.as_integer().unwrap());
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code().map(i64::from), Some(code), "{}: {args:?}: {said}", self.name);
        text(output.stdout)
    }

    /// Runs the case's command, and compares every output that was recorded.
    fn check(&self) {
        if self.entry.get("first").is_some() {
            self.run(&self.list("first"));
        }
        let printed = self.run(&self.list("args"));
        let mut compared = 0;
        if let Some(result) = self.word("result") {
            same_json(&self.name, result, &printed);
            compared += 1;
        }
        let ways: [(&str, Comparison); 4] =
            [("json", same_json), ("bytes", same_bytes), ("lines", same_lines), ("columns", same_columns)];
        for (key, compare) in ways {
            for (output, recording) in self.entry.get(key).into_iter().flat_map(|it| it.as_table().unwrap()) {
                let now = if output == "stdout" { printed.clone() } else { self.written(output) };
                let then = text(recorded(self.release, recording.as_str().unwrap()));
                compare(&format!("{}, {output}", self.name), &then, &now);
                compared += 1;
            }
        }
        assert!(compared > 0, "{} compares nothing", self.name);
    }

    fn written(&self, name: &str) -> String {
        text(read(self.folder.path(name)))
    }

    /// Checks that a save verifies with these futures, and opens to this result.
    fn check_save(&self, save: &str, futures: &[&str], result: &str) {
        let what = format!("{}, {save}", self.name);
        same_lines(&what, &futures.join("\n"), &self.run(&["verify", save]));
        same_json(&what, result, &self.run(&["run", "--load", save, "--steps", "0", "--json"]));
    }

    /// Checks that a save goes on as it did, and keeps the longer run as `later.wildgrid`.
    fn check_going_on(&self, save: &str) {
        let (what, later) = (format!("{}, on from {save}", self.name), self.word("later").unwrap());
        let steps = self.entry["steps"].as_integer().unwrap().to_string();
        let mut args = vec!["run", "--load", save, "--steps", &steps, "--json", "--save", "later.wildgrid"];
        args.extend(self.word("csv").into_iter().flat_map(|_| ["--csv", "later.csv"]));
        same_json(&what, later, &self.run(&args));
        if let Some(csv) = self.word("csv") {
            same_bytes(&what, &text(recorded(self.release, csv)), &self.written("later.csv"));
        }
    }
}

/// Given what is compared, the recording and today's output, panics if they disagree.
type Comparison = fn(&str, &str, &str);

fn same_bytes(what: &str, then: &str, now: &str) {
    for (index, (then, now)) in then.split_inclusive('\n').zip(now.split_inclusive('\n')).enumerate() {
        assert_eq!(then, now, "{what}, line {}", index + 1);
    }
    assert_eq!(then.len(), now.len(), "{what}: the length");
}

/// Every recorded line is still there, in order. Others may have come between.
fn same_lines(what: &str, then: &str, now: &str) {
    let mut rest = now.lines();
    for line in then.lines() {
        assert!(rest.any(|other| other == line), "{what} has lost the line {line:?}:\n{now}");
    }
}

/// Every recorded column of a table still has its cells. Others may have come between.
fn same_columns(what: &str, then: &str, now: &str) {
    let columns = |table: &str| {
        let rows: Vec<_> = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(table.as_bytes())
            .records()
            .flatten()
            .collect();
        Vec::from_iter(
            (0..rows[0].len()).map(|place| Vec::from_iter(rows.iter().map(|row| row[place].to_owned()))),
        )
    };
    let now = columns(now);
    for column in columns(then) {
        assert_eq!(now.iter().find(|own| own[0] == column[0]), Some(&column), "{what}");
    }
}

/// Line by line, every recorded field still has its value. Objects may have gained fields.
fn same_json(what: &str, then: &str, now: &str) {
    assert_eq!(then.lines().count(), now.lines().count(), "{what}: the number of lines");
    for (index, (then, now)) in then.lines().zip(now.lines()).enumerate() {
        let [then, now] = [then, now].map(|line| serde_json::from_str(line).expect(what));
        same_fields(&format!("{what}, line {}: ", index + 1), &then, &now);
    }
}

fn same_fields(place: &str, then: &Value, now: &Value) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then {
                let place = format!("{place}.{key}");
                same_fields(&place, value, now.get(key).unwrap_or_else(|| panic!("{place} is gone")));
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                same_fields(&format!("{place}[{index}]"), then, now);
            }
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn saves_verify_open_and_go_on_before_and_after_being_saved_again() {
    for case in cases("save") {
        let original = case.list("inputs")[0];
        case.run(&["run", "--load", original, "--steps", "0", "--save", "again.wildgrid"]);
        for save in [original, "again.wildgrid"] {
            case.check_save(save, &case.list("futures"), case.word("opened").unwrap());
            case.check_going_on(save);
        }
        case.check_save("later.wildgrid", &case.list("later_futures"), case.word("later").unwrap());
    }
}

#[test]
fn a_seed_keeps_its_digest() {
    cases("digest").for_each(|case| case.check());
}

#[test]
fn scenarios_give_the_same_worlds() {
    cases("scenario").for_each(|case| case.check());
}

/// Only the window opens a cup's scenario. A fault in the file exits 2 before a display is looked
/// for, and only on Linux can the display be taken away.
#[cfg(target_os = "linux")]
#[test]
fn the_cups_scenarios_are_accepted() {
    for case in cases("cup_scenario") {
        let output = wildgrid(&case.list("args")).current_dir(case.folder.path("")).output().unwrap();
        let said = text(output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("DISPLAY"), "{}: {said}", case.name);
    }
}

#[test]
fn sweeps_give_the_same_tables_whether_fresh_resumed_or_merged() {
    cases("sweep").for_each(|case| case.check());
}

#[test]
fn commands_print_and_write_what_they_did() {
    cases("command").for_each(|case| case.check());
}
