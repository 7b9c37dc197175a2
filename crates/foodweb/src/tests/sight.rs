//! Fleeing and seeking.

use super::*;
use crate::chance::Key;
use crate::sight::{Eyes, Scene};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

const SEEING: &str = "sheep.sight=3 sheep.speed=1 sheep.eats.grass=4 wolves.eats.sheep=20";

#[test]
fn it_heads_for_the_nearest_food_in_sight_and_stops_there() {
    let mut world = scene(&format!("{SEEING} sheep.speed=1.5"));
    let sheep = world.put("sheep", [4.5, 4.5]);
    [[4, 2], [7, 4]].into_iter().for_each(|cell| world.plant("grass", cell));
    assert_eq!(world.trace(2, |world| world.the(sheep).position()), [[4.5, 3.0], [4.5, 2.5]]);
    assert_eq!((world.the(sheep).energy(), world.counted("grass")), (14.0, 1));
}

#[test]
fn what_is_beyond_its_sight_does_not_turn_it() {
    let mut world = scene(SEEING);
    let sheep = world.put("sheep", [4.5, 4.6]);
    world.plant("grass", [4, 1]);
    world.put("wolves", [4.5, 7.7]);
    assert_eq!(world.run(1).the(sheep).cell(), [5, 4]);
}

#[test]
fn danger_comes_before_food_and_is_seen_across_an_edge_but_not_a_wall() {
    for (edges, row) in [("wrap", 2), ("walls", 0)] {
        let mut world = scene(&format!("{SEEING} edges={edges}"));
        let sheep = world.put("sheep", [4.5, 1.5]);
        world.plant("grass", [4, 0]);
        world.put("wolves", [4.5, 8.0]);
        assert_eq!(world.run(1).the(sheep).cell(), [4, row]);
    }
}

#[test]
fn a_hunter_lands_on_its_prey() {
    let mut world = scene("wolves.sight=4 wolves.speed=4 wolves.eats.sheep=20");
    let wolf = world.put("wolves", [0.5, 0.5]);
    world.put("sheep", [7.25, 7.75]);
    assert_eq!((world.run(1).the(wolf).position(), world.counted("sheep")), ([7.25, 7.75], 0));
}

#[test]
fn foods_that_are_equally_near_are_chosen_equally_often() {
    let mut world = scene(SEEING);
    let around = [[3, 4], [5, 4], [4, 3], [4, 5]];
    around.into_iter().for_each(|cell| world.plant("grass", cell));
    (0..4000).for_each(|_| _ = world.put("sheep", [4.5; 2]));
    let sheep = world.run(1).all("sheep");
    for cell in around {
        assert_near(sheep.iter().filter(|one| one.cell() == cell).count() as f64, 1000.0, 90.0);
    }
}

/// From sparse to so dense that a tree is used, and from worlds smaller than the sight to several bands.
#[test]
fn the_search_finds_what_looking_at_everything_finds() {
    let mut chance = Generator::new(Seed(3));
    for seed in 0..150 {
        let (width, height, edges) =
            (chance.whole(1..=70), chance.whole(1..=40), ["wrap", "walls"][chance.index(2)]);
        let (sight, count, cover) =
            ([1, 3, 8, 25][chance.index(4)], [0, 3, 40, 600][chance.index(4)], [0, 1, 30][chance.index(3)]);
        let link = ["wolves.eats.sheep=1", "sheep.eats.wolves=1"][chance.index(2)];
        let changes = format!(
            "width={width} height={height} edges={edges} grass.cover={cover}% wolves.count={count} {link}
            sheep.count=30 sheep.eats.grass=1 sheep.sight={sight} sheep.sight_variety={sight}"
        );
        let world = seeded(&changes, seed).in_bands(chance.below(6));
        let (kind, land, mut eyes) = (&world.prepared.animals[0], &world.land, Eyes::default());
        let wolves: Vec<_> = world.herds(world.id("wolves")).map(|wolf| wolf.at()).collect();
        let grass = (0..land.cells()).filter(|&cell| world.cells[cell] == 0);
        let grass: Vec<_> = grass
            .map(|cell| Spot::centre_of((cell % land.width) as i32, (cell / land.width) as i32))
            .collect();
        for (number, band) in world.bands.iter().enumerate() {
            let herd = &band.herds[kind.id.index()];
            let scene = Scene { level: world.level, land, cells: &world.cells, bands: &world.bands };
            let views = eyes.look(&scene, number, kind, herd, Key::new(&mut chance));
            for (place, sheep) in herd.iter().enumerate() {
                let along = |gap: i32, side: i32| {
                    f64::from(if land.wraps { gap.abs().min(side - gap.abs()) } else { gap })
                };
                let distance = |way: Spot| along(way.x, land.extent().x).hypot(along(way.y, land.extent().y));
                let nearest = |spots: &[Spot]| {
                    spots.iter().map(|&spot| distance(spot - sheep.at())).fold(f64::MAX, f64::min)
                };
                let (wolf, grass, sight) =
                    (nearest(&wolves), nearest(&grass), sheep.get(Trait::Sight) * f64::from(CELL));
                let flees = kind.prey.is_empty() && wolf <= sight;
                let expected = if flees {
                    wolf
                } else if kind.prey.is_empty() {
                    grass
                } else {
                    grass.min(wolf)
                };
                let blur = f64::from(CELL) / 40.0;
                if [wolf, grass].iter().all(|distance| (distance - sight).abs() > blur) {
                    let (block, lane) = (place / 8, place % 8);
                    let aim = dispatch!(world.level, simd => {
                        let aims = views[block].aims(simd, herd.blocks()[block].spots(simd));
                        aims.sees.test(lane).then(|| (aims.flees.test(lane), aims.way.length_squared()[lane].sqrt()))
                    });
                    assert_eq!(
                        aim.map(|(flees, _)| flees),
                        (expected <= sight).then_some(flees),
                        "{changes}"
                    );
                    aim.inspect(|(_, distance)| assert_near(*distance, expected, blur));
                }
            }
        }
    }
}
