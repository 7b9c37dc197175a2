//! The source keeps to the layers that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

/// Each folder, and its floor. A folder may import only from lower floors.
const FLOORS: [(&str, u8); 9] = [
    ("sim", 0),
    ("run", 1),
    ("analysis", 1),
    ("files", 2),
    ("picture", 3),
    ("lab", 4),
    ("app", 5),
    ("cli", 5),
    ("fuzz", 6),
];

/// The product's code under a folder of `src`, without its tests and comments.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let (mut waiting, mut found) =
        (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)], Vec::new());
    while let Some(path) = waiting.pop() {
        if path.file_stem().is_some_and(|name| name == "tests") {
            continue;
        }
        if path.is_dir() {
            waiting.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text
                .lines()
                .take_while(|line| *line != "mod tests {")
                .filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, lines.collect()));
        }
    }
    assert!(!found.is_empty());
    found
}

fn never_names(folder: &str, words: &[String]) {
    for (path, code) in sources(folder) {
        let named: Vec<&String> = words.iter().filter(|word| code.contains(*word)).collect();
        assert!(named.is_empty(), "{} names {named:?}", path.display());
    }
}

#[test]
fn imports_run_one_way() {
    for (folder, floor) in FLOORS {
        let above = FLOORS.iter().filter(|(other, level)| *level >= floor && *other != folder);
        let forbidden = above.map(|(other, _)| format!("crate::{other}")).chain(["use crate::{".to_owned()]);
        never_names(folder, &forbidden.collect::<Vec<_>>());
    }
}

#[test]
fn no_world_imports_another() {
    let worlds = ["meadow", "ocean", "cup"];
    for folder in worlds.into_iter().chain(["core"]) {
        let others = worlds.iter().filter(|&&other| other != folder).map(|other| format!("::{other}"));
        never_names(&format!("sim/{folder}"), &others.collect::<Vec<_>>());
    }
}

#[test]
fn the_worlds_name_no_graphics_file_clock_or_platform_trigonometry() {
    let outside = [
        "macroquad",
        "egui",
        "std::fs",
        "std::path",
        "std::env",
        "std::time",
        "Instant",
        "SystemTime",
        "print!",
        "println!",
    ];
    let unportable = [
        ".sin()",
        ".cos()",
        ".tan()",
        ".atan2(",
        ".exp()",
        ".ln()",
        ".powf(",
        "StdRng",
        "rand::rng",
        "rand::random",
    ];
    never_names("sim", &outside.into_iter().chain(unportable).map(str::to_owned).collect::<Vec<_>>());
}
