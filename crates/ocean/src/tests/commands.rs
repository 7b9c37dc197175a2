//! Brushes, culls and live settings.

use super::{after, animals, map_of, mapped, ocean};
use crate::{Content, Occupant, Ocean, OceanCommand, Place, Stroke};
use engine::settings::Value;
use engine::{Generator, Habitat, Seed, World};

fn paint(content: Content, [from, to]: [[u32; 2]; 2], radius: u32) -> OceanCommand {
    let [from, to] = [from, to].map(|[x, y]| Place { x, y });
    OceanCommand::Paint(Stroke { content, from, to, radius })
}

#[test]
fn a_brush_is_round_and_stops_at_the_edge() {
    let mut ocean = ocean("width=7 height=5 fish=0 sharks=0", 1);
    ocean.apply(&paint(Content::Fish, [[1, 2], [2, 2]], 2)).unwrap();
    assert_eq!(map_of(&ocean), "ffff... fffff.. fffff.. fffff.. ffff...");
    assert_eq!(ocean.count().prey, 23);
}

#[test]
fn the_thinnest_reef_at_any_slope_lets_nothing_through() {
    for end in 0..12 {
        let mut ocean = ocean("width=12 height=9 fish=0 sharks=0 fish_breed=1", 1);
        for wall in [[[0, 0], [0, 8]], [[0, 0], [11, 0]], [[6, 0], [end, 8]]] {
            ocean.apply(&paint(Content::Reef, wall, 0)).unwrap();
        }
        ocean.apply(&paint(Content::Fish, [[1, 1]; 2], 0)).unwrap();
        let ocean = after(100, ocean);
        assert!(ocean.count().prey > 9 && ocean.occupant(Place { x: 11, y: 1 }) == Some(Occupant::Water));
    }
}

#[test]
fn only_water_takes_a_reef_away() {
    let mut ocean = mapped("#fS ... ...", "", 1);
    ocean.apply(&paint(Content::Shark, [[0, 0], [2, 0]], 0)).unwrap();
    assert_eq!((map_of(&ocean).as_str(), ocean.open_cells()), ("#SS ... ...", 8));
    ocean.apply(&paint(Content::Water, [[0, 0], [1, 0]], 0)).unwrap();
    assert_eq!((map_of(&ocean).as_str(), ocean.open_cells()), ("..S ... ...", 9));
}

#[test]
fn a_painted_animal_takes_its_turn_in_the_next_step() {
    for steps_before in 0..2 {
        let mut ocean = after(steps_before, ocean("width=5 height=5 fish=0 sharks=0", 1));
        ocean.apply(&paint(Content::Fish, [[2, 2]; 2], 0)).unwrap();
        assert_eq!(animals(&after(1, ocean))[0].1, Occupant::Fish { age: 1 });
    }
}

#[test]
fn a_cull_takes_its_share_of_one_species_from_all_over() {
    let mut ocean = ocean("width=100 height=100 fish=3000 sharks=501", 1);
    ocean.apply(&Ocean::cull(1, 50)).unwrap();
    assert_eq!((ocean.count().prey, ocean.count().predators), (3000, 250));
    let in_top_half: usize = ocean.map_rows().take(50).map(|row| row.matches('S').count()).sum();
    assert!((95..=155).contains(&in_top_half), "{in_top_half}");
    ocean.apply(&Ocean::cull(0, 100)).unwrap();
    assert_eq!(animals(&ocean).len(), 250);
}

#[test]
fn the_counts_stay_true_through_any_commands() {
    let mut dice = Generator::new(Seed(1));
    let mut ocean = ocean("width=23 height=17", 1);
    for _ in 0..300 {
        let ends = [(); 2].map(|()| [dice.below(23), dice.below(17)]);
        ocean.apply(&paint(Content::ALL[dice.index(4)], ends, dice.below(4))).unwrap();
        ocean.apply(&Ocean::cull(dice.index(2), dice.whole(1..=20) as u8)).unwrap();
        ocean.step();
        let count = |symbol| map_of(&ocean).matches(symbol).count() as u32;
        let kept = [ocean.count().prey, ocean.count().predators, 23 * 17 - ocean.open_cells()];
        assert_eq!(kept, ['f', 'S', '#'].map(count));
    }
}

#[test]
fn a_refused_command_names_its_fault_and_changes_nothing() {
    let mut ocean = ocean("width=8 height=8", 1);
    let before = ocean.digest();
    let refused = [
        (paint(Content::Fish, [[0, 0], [8, 0]], 1), "There is no cell (8, 0) in an ocean of 8×8."),
        (paint(Content::Fish, [[0, 0]; 2], u32::MAX), "radius must be at most 16384, not 4294967295."),
        (Ocean::cull(2, 10), "species must be 0 for fish or 1 for sharks, not 2."),
        (Ocean::cull(0, 101), "percent must be above 0, and 100 at most, not 101."),
        (Ocean::tune("starve", Value::Whole(61)), "starve must be a whole number from 1 to 60, not 61."),
        (Ocean::tune("width", Value::Whole(9)), "width can only be set for a new world."),
    ];
    for (command, sentence) in refused {
        assert_eq!(ocean.apply(&command).unwrap_err().sentence, sentence);
        assert_eq!(ocean.digest(), before);
    }
}

#[test]
fn added_animals_take_only_open_water_and_any_of_it() {
    let add = |species, count| OceanCommand::Scatter { species, count };
    let with_one_more = |seed| {
        let mut ocean = mapped("#S. ff. ##.", "", seed);
        ocean.apply(&add(1, 1)).unwrap();
        map_of(&ocean)
    };
    let maps: std::collections::BTreeSet<_> = (0..30).map(with_one_more).collect();
    assert_eq!(Vec::from_iter(maps), ["#S. ff. ##S", "#S. ffS ##.", "#SS ff. ##."]);

    let mut ocean = mapped("#S. ff. ##.", "", 1);
    let before = ocean.digest();
    assert_eq!(
        ocean.apply(&add(0, 4)).unwrap_err().sentence,
        "There is no room for 4 fish: the ocean has 3 free cells."
    );
    assert!(ocean.apply(&add(0, 0)).is_err() && ocean.apply(&add(2, 1)).is_err() && ocean.digest() == before);
    ocean.apply(&add(0, 3)).unwrap();
    assert_eq!((map_of(&ocean).as_str(), ocean.count().prey), ("#Sf fff ##f", 5));
    assert_eq!([add(0, 1200), add(1, 1)].map(|add| add.to_string()), ["add 1,200 fish", "add 1 shark"]);
}
