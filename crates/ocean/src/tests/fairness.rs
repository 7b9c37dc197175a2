//! No choice, place or direction is favoured, and the populations are those of a shuffled order.

use super::{after, animals, mapped, ocean};
use crate::Ocean;
use crate::chance::Schedule;
use engine::{Generator, Seed, World};
use std::collections::BTreeMap;

/// Over 1,000 seeds for each of `choices`, that every one comes up 1,000 ± 110 times.
fn assert_even<T: Ord + std::fmt::Debug>(choices: usize, outcome: impl Fn(u64) -> T) {
    let mut counts = BTreeMap::new();
    (0..1000 * choices as u64).for_each(|seed| *counts.entry(outcome(seed)).or_insert(0_u32) += 1);
    assert!(
        counts.len() == choices && counts.values().all(|count| count.abs_diff(1000) <= 110),
        "{counts:?}"
    );
}

fn shark_or_lone_fish(ocean: &Ocean) -> usize {
    let map = super::map_of(ocean);
    map.find('S').or(map.find('f')).unwrap()
}

#[test]
fn equal_choices_are_taken_equally_often() {
    let scenes = [
        (4, "... .f. ..."),
        (4, "..... ....f ....."),
        (3, ".#. .f. ..."),
        (3, "... .f# ..."),
        (2, ".#. #f. ..."),
        (4, "##f## #fSf# ##f## #####"),
        (3, "##f## #.Sf# ##f## #####"),
    ];
    for (choices, map) in scenes {
        assert_even(choices, |seed| shark_or_lone_fish(&after(1, mapped(map, "order=fish-first", seed))));
    }
}

#[test]
fn rivals_for_a_cell_win_it_equally_often() {
    let contests = ["#### f.f# ####", "##### ##f.f #####", "#f# #.# #f# ###"];
    for map in contests {
        // A fish that breeds as it moves leaves no room for the other to move, and keeps age 0.
        assert_even(2, |seed| format!("{:?}", animals(&after(1, mapped(map, "fish_breed=1", seed)))));
    }
}

#[test]
fn a_new_animal_is_equally_likely_in_every_cell() {
    assert_even(9, |seed| shark_or_lone_fish(&ocean("width=3 height=3 fish=4 sharks=1", seed)));
}

#[test]
fn densities_are_within_three_percent_of_a_freshly_shuffled_order() {
    let references = [
        ("fish_breed=3 shark_breed=10 starve=3", [0.493, 0.0847]),
        ("fish_breed=5 shark_breed=12 starve=4", [0.479, 0.0573]),
        ("fish_breed=3 shark_breed=10 starve=3 order=fish-first", [0.455, 0.0905]),
        ("fish_breed=3 shark_rule=energy meal_energy=1 breed_energy=15", [0.405, 0.0828]),
    ];
    for (changes, expected) in references {
        let mut ocean = after(1000, ocean(&format!("width=256 height=256 fish=30% sharks=5% {changes}"), 1));
        let mut means = [0.0; 2];
        for _ in 0..2000 {
            ocean.step();
            means[0] += f64::from(ocean.count().prey) / 65_536.0 / 2000.0;
            means[1] += f64::from(ocean.count().predators) / 65_536.0 / 2000.0;
        }
        let close = |species: usize| (means[species] / expected[species] - 1.0).abs() < 0.03;
        assert!(close(0) && close(1), "{changes}: {means:?}");
    }
}

#[test]
fn a_crowd_released_in_the_middle_spreads_evenly_with_no_drift() {
    const RUNS: u64 = 100;
    let row =
        |y| (0..101).map(move |x| if (40..=60).contains(&x) && (40..=60).contains(&y) { 'f' } else { '.' });
    let map: String = (0..101).flat_map(|y| row(y).chain([' '])).collect();
    let (mut centre, mut spread) = ([0.0; 2], [0.0; 2]);
    for seed in 0..RUNS {
        for (place, _) in animals(&after(90, mapped(&map, "fish_breed=100", seed))) {
            for (axis, offset) in [place.x, place.y].map(|at| f64::from(at) - 50.0).into_iter().enumerate() {
                centre[axis] += offset / (441 * RUNS) as f64;
                spread[axis] += offset * offset / (441 * RUNS) as f64;
            }
        }
    }
    // The centre's standard error is about 0.035 cells. The crowd began with a variance of 36.7.
    assert!(centre.iter().all(|offset| offset.abs() < 0.12), "{centre:?}");
    assert!(spread[0] > 80.0 && (spread[0] / spread[1] - 1.0).abs() < 0.03, "{spread:?}");
}

#[test]
fn one_choice_in_three_is_exactly_fair() {
    let schedule = Schedule::draw(&mut Generator::new(Seed(1)), 3);
    assert_even(3, |y| {
        let thirds = schedule.row(y as usize, 3).thirds;
        let mut shares = [0; 3];
        (i8::MIN..=i8::MAX).for_each(|roll| shares[thirds.iter().filter(|&&top| roll > top).count()] += 1);
        assert!(shares.iter().all(|share| (85..=86).contains(share)));
        shares
    });
}

#[test]
fn the_rolls_of_nearby_cells_are_independent() {
    let mut generator = Generator::new(Seed(1));
    let schedules: Vec<Schedule> = (0..=256).map(|_| Schedule::draw(&mut generator, 3)).collect();
    // Choices among two or four use a roll's low bits, and among three its high ones.
    let roll = |step: usize, y: usize, x: usize| {
        usize::from((schedules[step].row(y, 3).roll(x) as u8).rotate_left(2) % 16)
    };
    let along_a_row = [1, 2, 3, 6, 9, 12, 24, 48, 96, 3072].map(|columns| (0, 0, columns));
    for (steps, rows, columns) in [(1, 0, 0), (0, 1, 0)].into_iter().chain(along_a_row) {
        let mut pairs = [0.0_f64; 256];
        for (step, x) in (0..256).flat_map(|step| (0..256).map(move |x| (step, x))) {
            pairs[roll(step, 0, x) * 16 + roll(step + steps, rows, x + columns)] += 1.0;
        }
        // With 255 degrees of freedom, chi-squared is 255 ± 23.
        let chi_squared: f64 = pairs.iter().map(|count| (count - 256.0).powi(2) / 256.0).sum();
        assert!((165.0..345.0).contains(&chi_squared), "{chi_squared} at {:?}", (steps, rows, columns));
    }
}
