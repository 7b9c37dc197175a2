//! Wandering, edges and rock.

use super::*;
use crate::geometry::{COMPASS, headings};
use crate::lanes::Ints;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

#[test]
fn an_animal_goes_forward_by_its_speed_and_comes_round_the_edge() {
    let mut world = scene("sheep.speed=1.5");
    let sheep = world.put("sheep", [6.5, 2.5]);
    assert_eq!(world.trace(2, |world| world.the(sheep).position()), [[8.0, 2.5], [0.5, 2.5]]);
    assert_near(world.the(sheep).position_at(0.0)[0], -1.0, 0.002);
    assert_near(world.the(sheep).position_at(0.5)[0], -0.25, 0.002);
}

#[test]
fn at_a_wall_it_turns_back() {
    let mut world = scene("sheep.speed=1 edges=walls");
    let sheep = world.put("sheep", [7.5, 2.5]);
    assert_eq!(world.trace(4, |world| world.the(sheep).position()[0]), [8.5, 8.5, 7.5, 6.5]);
}

#[test]
fn a_heading_changes_by_the_difference_of_two_uniform_draws() {
    let mut world = scene("sheep.turn=50");
    (0..4000).for_each(|_| _ = world.put("sheep", [4.5; 2]));
    let degrees = |one: &Individual| (f64::from(one.heading()).to_degrees() + 180.0) % 360.0 - 180.0;
    let turns: Vec<f64> = world.run(1).all("sheep").iter().map(degrees).collect();
    assert!(turns.iter().all(|turn| turn.abs() <= 50.01));
    assert_near(mean(turns.iter().copied()), 0.0, 1.0);
    assert_near(mean(turns.iter().map(|turn| turn * turn)).sqrt(), 50.0 / 6_f64.sqrt(), 0.7);
}

#[test]
fn nothing_leaps_a_wall_of_rock_or_slips_through_its_corners() {
    let mut world = scene(
        "edges=walls sheep.speed=3 sheep.turn=180 sheep.birth_chance=2% sheep.sight=9 sheep.eats.grass=1",
    );
    (0..9).for_each(|along| world.brush(Brush::Rock, [along; 2], [along; 2]));
    world.plant("grass", [1, 7]);
    (0..100).for_each(|_| _ = world.put("sheep", [6.5, 2.5]));
    for sheep in world.trace(100, |world| world.all("sheep")) {
        assert!(sheep.iter().all(|one| one.cell()[0] > one.cell()[1]));
    }
    let cells: std::collections::BTreeSet<_> = world.all("sheep").iter().map(Individual::cell).collect();
    assert!(cells.len() > 15, "they should roam their own side, and not press against the rock");
}

#[test]
fn animals_start_evenly_on_the_cells_that_are_not_rock() {
    let mut settings = scene_settings("sheep.count=3000 grass.cover=100%");
    settings.set("map", Value::Lines(["#.##", "####", "+##."].map(str::to_owned).into())).unwrap();
    let world = FoodWeb::new(&settings, Seed(1)).unwrap();
    assert_eq!((world.width(), world.height(), world.counted("grass")), (4, 3, 3));
    for cell in [[1, 0], [0, 2], [3, 2]] {
        assert_near(world.all("sheep").iter().filter(|one| one.cell() == cell).count() as f64, 1000.0, 90.0);
    }
    assert_near(
        mean(world.all("sheep").iter().map(|one| f64::from(one.heading()))),
        std::f64::consts::PI,
        0.1,
    );
}

#[test]
fn the_compass_finds_again_every_heading_that_it_gives() {
    dispatch!(Level::new(), simd => {
        for heading in (0..=u16::MAX).step_by(64) {
            let ways = COMPASS.ways(simd, Ints::splat(simd, heading.into()), Ints::splat(simd, 2 * CELL));
            assert_eq!(COMPASS.way(Heading(heading), 2 * CELL), Spot { x: ways.x[0], y: ways.y[0] });
            assert_near(ways.length_squared()[0].sqrt() / CELL as f32, 2.0, 1e-4);
            assert_near((headings(ways)[0] as u16).wrapping_sub(heading) as i16, 0.0, 2.0);
        }
    });
}
