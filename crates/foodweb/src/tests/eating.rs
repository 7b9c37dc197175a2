//! Meals, rivals, rest, refuge and camouflage.

use super::*;

const HERE: [f64; 2] = [4.5; 2];

#[test]
fn it_pays_its_upkeep_and_costs_and_stores_no_more_than_it_can() {
    let costs = "sheep.upkeep=1 sheep.speed=2 sheep.speed_cost=0.5 sheep.sight=0.25 sheep.sight_cost=2";
    let mut world = scene(&format!("width=1 height=1 {costs} sheep.eats.grass=40 sheep.max_energy=25"));
    let sheep = world.put("sheep", [0.5; 2]);
    assert_near(world.run(1).the(sheep).energy(), 7.5, 1e-5);
    world.plant("grass", [0, 0]);
    assert_eq!(world.run(1).the(sheep).energy(), 25.0);
}

#[test]
fn it_eats_once_and_an_animal_before_the_plant_and_a_loser_takes_what_is_left() {
    let mut world = scene("wolves.eats.sheep=20 wolves.eats.grass=3");
    world.plant("grass", [4, 4]);
    (0..3).for_each(|_| _ = world.put("sheep", HERE));
    let wolf = world.put("wolves", HERE);
    assert_eq!(
        (world.run(1).the(wolf).energy(), world.counted("sheep"), world.counted("grass")),
        (30.0, 2, 1)
    );
    world.apply(&WebCommand::Remove { animal: wolf, or_any: None }).unwrap();
    (0..4).for_each(|_| _ = world.put("wolves", HERE));
    let mut energies: Vec<_> = world.run(1).all("wolves").iter().map(|wolf| wolf.energy() as u32).collect();
    energies.sort_unstable();
    assert_eq!((energies, world.figure("sheep", Figure::Eaten)), (vec![10, 13, 30, 30], 2));
}

#[test]
fn rivals_for_a_meal_have_equal_chances() {
    for food in ["grass", "sheep"] {
        let mut wins = [0; 3];
        for seed in 0..1500 {
            let mut world = seeded(&format!("wolves.eats.{food}=5"), seed);
            world.plant(food, [4, 4]);
            let wolves = [(); 3].map(|()| world.put("wolves", HERE));
            world.step();
            wins.iter_mut()
                .zip(wolves)
                .for_each(|(wins, wolf)| *wins += u32::from(world.the(wolf).energy() > 10.0));
        }
        assert_eq!(wins.iter().sum::<u32>(), 1500);
        wins.into_iter().for_each(|wins| assert_near(wins, 500.0, 60.0));
    }
}

#[test]
fn prey_is_chosen_at_random_among_the_animals_whatever_their_species() {
    let deer = STILL.replace("NAME", "deer");
    let eaten = (0..1200).filter(|&seed| {
        let mut world = seeded(&format!("animals=sheep,deer,wolves {deer} wolves.eats=sheep,deer"), seed);
        ["sheep", "sheep", "deer", "wolves"].into_iter().for_each(|name| _ = world.put(name, HERE));
        world.run(1).counted("deer") == 0
    });
    assert_near(eaten.count() as f64, 400.0, 55.0);
}

#[test]
fn prey_acts_before_its_hunter_unless_the_order_is_as_listed() {
    let listed = [("sheep,wolves order=listed", 1), ("wolves,sheep order=listed", 0)];
    for (order, left) in [("sheep,wolves", 1), ("wolves,sheep", 1)].into_iter().chain(listed) {
        let mut world = scene(&format!("animals={order} sheep.speed=1 wolves.eats.sheep=1"));
        ["sheep", "wolves"].into_iter().for_each(|name| _ = world.put(name, HERE));
        assert_eq!(world.run(1).counted("sheep"), left);
    }
}

#[test]
fn after_a_meal_it_rests_and_still_pays() {
    let mut world =
        scene("grass.cover=100% grass.regrow=1 sheep.eats.grass=5 sheep.rest=2 sheep.speed=1 sheep.upkeep=1");
    let sheep = world.put("sheep", [0.5; 2]);
    let trace = world.trace(4, |world| {
        (world.the(sheep).cell()[0], world.the(sheep).energy(), world.the(sheep).rest_left())
    });
    assert_eq!(trace, [(1, 14.0, 2), (1, 13.0, 1), (1, 12.0, 0), (2, 16.0, 2)]);
}

#[test]
fn no_animal_is_caught_in_a_refuge_but_plants_are_eaten_there() {
    let mut world = scene("grass.cover=100% wolves.eats=sheep,grass");
    world.brush(Brush::Refuge, [4, 4], [4, 4]);
    ["sheep", "wolves"].into_iter().for_each(|name| _ = world.put(name, HERE));
    assert_eq!((world.run(3).counted("sheep"), world.counted("grass")), (1, 80));
    world.brush(Brush::Ground, [4, 4], [4, 4]);
    assert_eq!(world.run(1).counted("sheep"), 0);
}

#[test]
fn camouflage_foils_a_catch_by_how_well_the_shade_matches_and_the_try_is_spent() {
    for (shade, escapes) in [(0.2, 0.8), (0.7, 0.4)] {
        let hiding = format!("ground_shade=0.2 sheep.shade={shade} sheep.camouflage=80%");
        let mut world =
            scene(&format!("width=50 height=50 grass.cover=100% wolves.eats=sheep,grass {hiding}"));
        for name in ["sheep", "wolves"] {
            (0..50).for_each(|y| world.brush(Brush::Species(name.to_owned()), [0, y], [49, y]));
        }
        assert_near(world.run(1).counted("sheep"), 2500.0 * escapes, 80.0);
        assert_eq!(world.counted("grass"), 2500);
    }
}

#[test]
fn a_tiny_cost_or_meal_counts_in_full_beside_a_vast_store() {
    // It gets a meal in every other step.
    let grazing = "grass.cover=100% grass.regrow=1 sheep.eats.grass";
    for (changes, gain) in [
        ("sheep.upkeep=0.01".to_owned(), -0.01),
        ("sheep.upkeep=0.04".to_owned(), -0.04),
        ("sheep.speed=1 sheep.speed_cost=0.001".to_owned(), -0.001),
        (format!("{grazing}=0.02"), 0.01),
        (format!("{grazing}=0.01 sheep.upkeep=0.03"), -0.025),
    ] {
        let mut world = scene(&changes);
        let sheep = world.put("sheep", HERE);
        let own = world.id("sheep").index();
        world.bands[0].herds[own].set_word(0, crate::animal::Field::Energy, 999_000_f32.to_bits());
        assert_near(world.run(2000).the(sheep).energy() - 999_000.0, 2000.0 * gain, 0.5);
    }
}
