//! Maps together with other settings.

use crate::Ocean;
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use engine::{Habitat, Seed, World};
use testing::folder::Folder;

fn folder() -> Folder {
    Folder::default()
        .with("reef.txt", "#####\n.....\n..#..\n....#\n...##")
        .with("school.txt", "ff.\n.S.\n..#")
        .with("reef.toml", "map = \"reef.txt\"\nfish = 7")
        .with("bare.toml", "map = \"reef.txt\"")
        .with("school.toml", "map = \"school.txt\"")
        .with("many.toml", "fish = 2.000")
}

/// The fish, the sharks, the open cells and the notes of the ocean that these files and settings make.
fn made(words: &str) -> Result<([u32; 3], String), String> {
    let folder = folder();
    let mut recipe = Recipe { here: Some(folder.file(".")), ..Recipe::default() };
    for word in words.split(' ') {
        match word {
            _ if word.contains('=') => recipe.assignments.push(word.to_owned()),
            _ if word.ends_with(".toml") => {
                recipe.scenario = Some(Scenario::read(folder.file(word)).unwrap())
            }
            _ => recipe.map = Some(folder.file(word)),
        }
    }
    let mut warnings = Default::default();
    let ocean =
        Ocean::new(&recipe.settings::<Ocean>(&mut warnings).map_err(|error| error.sentence)?, Seed(1))
            .unwrap();
    assert_eq!(Ocean::from_state(ocean.to_state()).unwrap().digest(), ocean.digest());
    let figures = ocean.figures().as_ref().to_vec();
    Ok(([figures[0], figures[1], ocean.open_cells()], warnings.into_iter().collect()))
}

#[test]
fn counts_that_were_given_are_scattered_on_a_map_without_animals() {
    for (words, expected) in [
        ("reef.txt", [0, 0, 16]),
        ("reef.txt fish=14 sharks=2", [14, 2, 16]),
        ("reef.txt fish=50%", [8, 0, 16]),
        ("reef.toml", [7, 0, 16]),
        ("bare.toml fish=5", [5, 0, 16]),
        ("map=reef.txt sharks=3", [0, 3, 16]),
        ("sharks=3 map=reef.txt", [0, 3, 16]),
    ] {
        assert_eq!(made(words), Ok((expected, String::new())), "{words}");
    }
    assert!(made("reef.txt fish=17").unwrap_err().ends_with("has only 16 that are not reef."));
}

#[test]
fn any_other_clash_with_a_map_gets_a_note() {
    let note = "The map sets fish to 2 (not 5) and width to 3 (not 9).";
    assert_eq!(made("school.txt fish=5 width=9 sharks=1"), Ok(([2, 1, 8], note.to_owned())));
    let note = "The map is not used, because of fish=5.";
    assert_eq!(made("school.toml fish=5 starve=4"), Ok(([5, 1, 9], note.to_owned())));
}

#[test]
fn a_count_that_could_be_thousands_is_called_ambiguous() {
    assert_eq!(
        made("many.toml").unwrap_err(),
        "many.toml, line 1: fish is ambiguous as 2.000: write 2000 or 2."
    );
}
