//! The rules, in tiny scenes.

use super::{after, animals, map_of, mapped, ocean};
use crate::{Occupant, Ocean};
use engine::{Habitat, World};
use std::collections::BTreeSet;

fn occupants(ocean: &Ocean) -> Vec<Occupant> {
    animals(ocean).into_iter().map(|(_, occupant)| occupant).collect()
}

#[test]
fn a_corner_has_neighbours_across_both_edges() {
    let reached = (0..100).map(|seed| animals(&after(1, mapped("f.... ..... .....", "", seed)))[0].0);
    let reached: BTreeSet<_> = reached.map(|place| (place.x, place.y)).collect();
    assert_eq!(reached, BTreeSet::from([(1, 0), (4, 0), (0, 1), (0, 2)]));
}

#[test]
fn a_lone_fish_moves_exactly_one_cell_a_step_on_every_small_size() {
    for (width, height) in (3..=11).flat_map(|width| (3..=11).map(move |height| (width, height))) {
        let map = format!("{} ", ".".repeat(width as usize)).repeat(height as usize).replacen('.', "f", 1);
        let mut ocean = mapped(&map, "fish_breed=100", u64::from(width * height));
        for age in 1..=99 {
            let before = animals(&ocean)[0].0;
            ocean.step();
            let [(now, fish)] = animals(&ocean)[..] else { panic!("not one fish in {}", map_of(&ocean)) };
            let apart = |a: u32, b: u32, side: u32| a.abs_diff(b).min(side - a.abs_diff(b));
            assert_eq!(apart(before.x, now.x, width) + apart(before.y, now.y, height), 1);
            assert_eq!(fish, Occupant::Fish { age });
        }
        assert_eq!(after(1, ocean).count().prey, 2);
    }
}

#[test]
fn sharks_with_no_fish_all_starve_in_the_same_step() {
    let ocean = after(2, mapped("SSSSS ..... SSSSS .....", "starve=3 shark_breed=100", 1));
    assert_eq!(ocean.count().predators, 10);
    let ocean = after(1, ocean);
    assert_eq!((ocean.count().predators, ocean.count().events.starved), (0, 10));
    assert!(ocean.is_settled());
}

#[test]
fn a_full_ocean_of_fish_runs_unchanged_and_age_stops_at_100() {
    let ocean = after(150, ocean("width=3 height=3 fish=9 sharks=0", 1));
    assert_eq!(occupants(&ocean), [Occupant::Fish { age: 100 }; 9]);
    assert!(ocean.is_settled());
}

#[test]
fn a_shark_takes_a_fish_before_water_and_a_meal_ends_its_hunger() {
    for seed in 0..20 {
        let ocean = after(1, mapped("#.## .Sf# #.##", "order=fish-first", seed));
        assert_eq!(map_of(&ocean), "#.## ..S# #.##");
        assert_eq!(occupants(&ocean), [Occupant::TimerShark { age: 1, hunger: 0 }]);
    }
}

#[test]
fn a_newborn_is_left_behind_and_waits_for_the_next_step() {
    for seed in 0..20 {
        let ocean = after(1, mapped("##### #f..# #####", "fish_breed=1", seed));
        assert_eq!(map_of(&ocean), "##### #ff.# #####");
        assert_eq!(occupants(&ocean), [Occupant::Fish { age: 0 }; 2]);
    }
}

#[test]
fn when_fish_go_first_a_shark_never_does() {
    let escapes = |order: &str| {
        let escaped = |&seed: &u64| after(1, mapped("##### #Sf.# #####", order, seed)).count().prey == 1;
        (0..200).filter(escaped).count()
    };
    assert_eq!(escapes("order=fish-first"), 200);
    assert!((70..130).contains(&escapes("order=mixed")));
}

#[test]
fn an_energy_shark_gains_by_meals_and_gives_the_smaller_half_to_its_young() {
    let start = mapped("#### #Sf# ####", "shark_rule=energy breed_energy=9 meal_energy=7", 1);
    assert_eq!(occupants(&start)[0], Occupant::EnergyShark { energy: 4 });
    let fed = after(1, start);
    assert_eq!(occupants(&fed), [Occupant::EnergyShark { energy: 5 }, Occupant::EnergyShark { energy: 6 }]);
    let counts = [4, 5, 6].map(|steps| after(steps, fed.clone()).count().predators);
    assert_eq!(counts, [2, 1, 0]);
}

#[test]
fn nothing_enters_a_reef_and_fish_fill_the_rest() {
    let ocean = after(200, mapped("f..#. .#.#. ...##", "", 1));
    assert_eq!(map_of(&ocean), "fff#f f#f#f fff##");
    assert_eq!((ocean.open_cells(), ocean.is_settled()), (10, true));
}

#[test]
fn a_new_ocean_has_exactly_its_animals_at_every_allowed_age_and_energy() {
    let seen = |changes: &str| {
        let ocean = ocean(&format!("width=37 height=41 fish=30% sharks=200 fish_breed=2 {changes}"), 1);
        assert_eq!((ocean.count().prey, ocean.count().predators), (455, 200));
        occupants(&ocean).iter().map(|occupant| format!("{occupant:?}")).collect::<BTreeSet<_>>()
    };
    let fish = ["Fish { age: 0 }", "Fish { age: 1 }"];
    let timers = ["TimerShark { age: 0, hunger: 0 }", "TimerShark { age: 1, hunger: 0 }"];
    let energies = ["EnergyShark { energy: 1 }", "EnergyShark { energy: 2 }"];
    assert!(seen("shark_breed=2").iter().eq(fish.iter().chain(&timers)));
    assert!(seen("shark_rule=energy breed_energy=3").iter().eq(energies.iter().chain(&fish)));
}

#[test]
fn a_newborn_can_be_given_a_set_energy_of_which_its_parent_keeps_one_at_least() {
    for (wanted, energies) in [(2, [2, 9]), (10, [10, 1]), (500, [10, 1])] {
        let changes = format!("shark_rule=energy breed_energy=9 meal_energy=7 newborn_energy={wanted}");
        let mut ocean = mapped("#### #Sf# ####", &changes, 1);
        ocean.step();
        assert_eq!(occupants(&ocean), energies.map(|energy| Occupant::EnergyShark { energy }));
    }
}
