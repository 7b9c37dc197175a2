//! Layouts, and the energy that sharks start with.

use super::{after, animals, map_of, mapped, ocean, settings};
use crate::{Occupant, OceanCommand};
use engine::World;
use engine::settings::Settings;
use std::collections::BTreeSet;

#[test]
fn a_disc_is_sharks_in_the_middle_and_a_ring_of_fish() {
    let odd = ocean("width=7 height=5 sharks=5 fish=16 layout=disc", 1);
    assert_eq!(map_of(&odd), "..fff.. .ffSff. .fSSSf. .ffSff. ..fff..");
    let even = ocean("width=6 height=4 sharks=4 fish=8 layout=disc", 1);
    assert_eq!(map_of(&even), "..ff.. .fSSf. .fSSf. ..ff..");
}

#[test]
fn a_disc_holds_exactly_any_counts_that_fit_in_order_of_distance() {
    for (width, height) in [(3, 3), (4, 4), (8, 3), (4, 5)] {
        let cells = width * height;
        for (sharks, fish) in
            (0..=cells).flat_map(|sharks| (0..=cells - sharks).map(move |fish| (sharks, fish)))
        {
            let ocean =
                ocean(&format!("width={width} height={height} sharks={sharks} fish={fish} layout=disc"), 1);
            assert_eq!((ocean.count().predators, ocean.count().prey), (sharks, fish));
            let far = |cell: u32| {
                (2 * (cell % width) + 1).abs_diff(width).pow(2)
                    + (2 * (cell / width) + 1).abs_diff(height).pow(2)
            };
            let kinds = map_of(&ocean).chars().filter_map(|symbol| "Sf.".find(symbol)).collect::<Vec<_>>();
            let mut outwards: Vec<_> = (0..cells).map(far).zip(kinds).collect();
            outwards.sort_unstable();
            assert!(outwards.is_sorted_by_key(|&(_, kind)| kind), "{}", map_of(&ocean));
        }
    }
}

#[test]
fn the_rim_of_a_disc_favours_no_direction() {
    let maps = (0..40).map(|seed| map_of(&ocean("width=3 height=3 sharks=1 fish=1 layout=disc", seed)));
    assert_eq!(maps.collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn sharks_with_nothing_to_eat_last_as_many_steps_as_their_starting_energy() {
    for layout in ["scattered", "disc"] {
        let changes = "width=6 height=6 fish=0 sharks=7 shark_rule=energy breed_energy=1000 start_energy=300";
        let last_step = after(299, ocean(&format!("{changes} layout={layout}"), 1));
        assert_eq!((last_step.count().predators, after(1, last_step).count().predators), (7, 0));
    }
}

#[test]
fn mapped_and_added_sharks_have_the_starting_energy_too() {
    let mut ocean = mapped("S.. ... ...", "shark_rule=energy start_energy=4000", 1);
    ocean.apply(&OceanCommand::Scatter { species: 1, count: 1 }).unwrap();
    let sharks: Vec<_> = animals(&ocean).into_iter().map(|(_, shark)| shark).collect();
    assert_eq!(sharks, [Occupant::EnergyShark { energy: 4000 }; 2]);
}

#[test]
fn each_is_idle_when_it_can_do_nothing() {
    assert!(settings("").is_idle("start_energy") && !settings("shark_rule=energy").is_idle("start_energy"));
    assert!(mapped("... ... ...", "", 1).settings.is_idle("layout") && !settings("").is_idle("layout"));
}
