//! Sizes, counts and maps that are accepted or refused.

use super::{mapped, settings, try_mapped};
use crate::{Ocean, OceanSettings};
use engine::settings::{Amount, Settings};
use engine::{Seed, World};

#[test]
fn impossible_sizes_and_counts_are_refused_with_the_cause() {
    let refusal = |settings: OceanSettings| Ocean::new(&settings, Seed(1)).unwrap_err().sentence;
    let tiny = OceanSettings { width: 2, height: 2, ..OceanSettings::default() };
    assert_eq!(refusal(tiny), "width must be a whole number from 3 to 16384, not 2.");
    assert_eq!(
        refusal(settings("width=3 height=3 fish=9 sharks=1")),
        "9 fish and 1 shark need 10 cells, but an ocean of 3×3 has only 9."
    );
    assert!(
        refusal(settings("width=16384 height=16384 fish=100% sharks=100%")).contains("536,870,912 cells")
    );
}

#[test]
fn a_bad_map_is_refused_with_the_cause() {
    let refusal = |map: &str| try_mapped(map, "", 1).unwrap_err().sentence;
    assert_eq!(refusal("f. .S"), "The map is 2×2 cells, but an ocean is at least 3×3.");
    assert_eq!(refusal("... .. ..."), "Row 2 of the map has 2 cells, but the first row has 3.");
    assert!(refusal("... ... .s.").starts_with("Row 3 of the map has \"s\" in column 2"));
    assert!(refusal(&"... ".repeat(16_385)).ends_with("but an ocean is at most 16384×16384."));
}

#[test]
fn a_map_sets_the_size_and_animals_until_one_of_them_is_set_again() {
    let mut settings = mapped("ff.S .#.. ....", "width=99 fish=50%", 1).settings;
    assert_eq!((settings.width, settings.height), (4, 3));
    assert_eq!((settings.fish, settings.sharks), (Amount::Count(2), Amount::Count(1)));
    settings.set_text("starve", "9").unwrap();
    assert_eq!(settings.map.len(), 3);
    settings.set_text("height", "9").unwrap();
    assert!(settings.map.is_empty());
}
