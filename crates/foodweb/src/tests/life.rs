//! Death, birth, inheritance, arrivals and the limit.

use super::*;

const HERE: [f64; 2] = [4.5; 2];

#[test]
fn it_starves_below_zero_and_not_at_zero() {
    let mut world = scene("sheep.upkeep=5");
    world.put("sheep", HERE);
    let trace = world.trace(4, |world| (world.counted("sheep"), world.figure("sheep", Figure::Starved)));
    assert_eq!(trace, [(1, 0), (1, 0), (0, 1), (0, 0)]);
    assert!(world.is_settled());
}

#[test]
fn it_dies_at_its_lifespan() {
    let mut world = scene("sheep.lifespan=3 sheep.count=5");
    assert_eq!(world.trace(4, |world| world.figure("sheep", Figure::Died)), [0, 0, 5, 0]);
}

#[test]
fn chance_harvest_and_births_take_their_shares_in_that_order() {
    let mut world =
        scene("sheep.count=20000 sheep.death_chance=10% sheep.harvest=20% sheep.birth_chance=25%");
    assert_near(world.run(1).figure("sheep", Figure::Died), 2000.0, 140.0);
    assert_near(world.figure("sheep", Figure::Removed), 3600.0, 180.0);
    assert_eq!(world.figure("sheep", Figure::Removed), world.figure("sheep", Figure::Harvested));
    assert_near(world.figure("sheep", Figure::Born), 3600.0, 180.0);
}

#[test]
fn a_young_has_half_the_energy_steps_one_cell_away_and_first_acts_in_the_next_step() {
    let mut world = scene("sheep.birth_chance=100% sheep.birth_energy=9 sheep.upkeep=1");
    let parent = world.put("sheep", HERE);
    let young = world.run(1).all("sheep").into_iter().find(|one| one.id() != parent).unwrap();
    assert_eq!((world.the(parent).energy(), young.energy(), young.age()), (4.5, 4.5, 0));
    assert_near((young.position()[0] - 4.5).hypot(young.position()[1] - 4.5), 1.0, 1e-4);
    assert_eq!((world.run(1).counted("sheep"), world.the(young.id()).energy()), (2, 3.5));
}

#[test]
fn a_young_can_be_eaten_at_once() {
    let mut world =
        scene("width=1 height=1 sheep.count=1 sheep.birth_chance=100% wolves.count=2 wolves.eats.sheep=1");
    assert_eq!((world.run(1).figure("sheep", Figure::Born), world.figure("sheep", Figure::Eaten)), (1, 2));
}

#[test]
fn starting_energy_is_uniform_up_to_twice_the_best_meal_unless_it_is_set() {
    for (changes, most) in
        [("wolves.eats.grass=3 wolves.eats.sheep=15", 30.0), ("wolves.start_energy=8", 8.0)]
    {
        let wolves = scene(&format!("wolves.count=3000 {changes}")).all("wolves");
        assert_near(wolves.iter().map(Individual::energy).fold(0.0, f32::max), most - 0.05, 0.05);
        assert_near(mean(wolves.iter().map(|wolf| f64::from(wolf.energy()))), most / 2.0, most / 50.0);
    }
}

#[test]
fn each_trait_has_its_variety_and_its_mutation() {
    for which in Trait::ALL {
        let (key, sheep) = (format!("sheep.{}", which.word()), SpeciesId(1));
        let spread =
            scene(&format!("sheep.count=5000 {key}=0.5 {key}_variety=0.3")).spread(sheep, which).unwrap();
        assert_near(spread.mean, 0.5, 0.01);
        assert_near(spread.sd, 0.3 / 3_f64.sqrt(), 0.005);
        assert!(spread.least >= 0.2 && spread.most <= 0.8);

        let mut world =
            scene(&format!("sheep.count=5000 sheep.birth_chance=100% {key}=0.5 {key}_mutation=0.3"));
        let young = world.run(1).all("sheep").into_iter().filter(|one| one.age() == 0);
        assert_near(
            mean(young.map(|one| (one.value(which) - 0.5).powi(2))).sqrt(),
            0.3 / 6_f64.sqrt(),
            0.005,
        );
        assert_eq!(world.varying_traits().map(|(_, which, _)| which).collect::<Vec<_>>(), [which]);
    }
}

#[test]
fn the_young_take_after_their_own_parent() {
    let mut world = scene("sheep.count=2 sheep.shade_variety=0.5 sheep.birth_chance=100%");
    let before = world.spread(world.id("sheep"), Trait::Shade);
    assert_eq!((world.run(5).spread(SpeciesId(1), Trait::Shade), world.counted("sheep")), (before, 64));
}

#[test]
fn changing_a_trait_shifts_every_living_animal_within_its_range() {
    let mut world = scene("sheep.count=50 sheep.shade=0.4 sheep.shade_variety=0.3");
    let before = world.all("sheep");
    world.set("sheep.shade", "0.9");
    for old in before {
        assert_near(world.the(old.id()).value(Trait::Shade), (old.value(Trait::Shade) + 0.5).min(1.0), 1e-9);
    }
    assert_eq!(world.spread(SpeciesId(1), Trait::Shade).unwrap().most, 1.0);
}

#[test]
fn arrivals_come_at_random_around_their_mean() {
    for (arrivals, steps) in [(0.3, 4000), (600.0, 300)] {
        let mut world = scene(&format!("sheep.arrivals={arrivals} sheep.lifespan=1"));
        assert!(!world.is_settled());
        let counts = world.trace(steps, |world| f64::from(world.figure("sheep", Figure::Added)));
        assert_near(mean(counts.iter().copied()), arrivals, 3.5 * (arrivals / f64::from(steps)).sqrt());
        assert_near(mean(counts.iter().map(|count| (count - arrivals).powi(2))), arrivals, arrivals / 4.0);
    }
}

#[test]
fn births_wait_at_the_limit_and_keep_their_energy() {
    let mut world = scene("sheep.birth_chance=100%");
    world.limit = 11;
    (0..4).for_each(|_| _ = world.put("sheep", HERE));
    let trace = world.trace(3, |world| (world.counted("sheep"), world.births_waiting()));
    assert_eq!((trace, world.energy(world.id("sheep"))), (vec![(8, 0), (11, 5), (11, 11)], 40.0));
    let refusal =
        world.apply(&WebCommand::Add { species: "wolves".into(), count: 1, such: Vec::new() }).unwrap_err();
    assert_eq!(refusal.sentence, "There is room for only 0 more animals: a world holds 11.");
}

#[test]
fn a_litter_and_its_parent_share_the_energy_equally() {
    let mut world = scene("sheep.birth_chance=100% sheep.litter=4");
    world.put("sheep", [4.5; 2]);
    assert_eq!(Vec::from_iter(world.run(1).all("sheep").iter().map(Individual::energy)), [2.0; 5]);
}

#[test]
fn births_wait_at_a_species_limit_and_a_litter_is_cut_to_fit() {
    let mut world = scene("sheep.birth_chance=100% sheep.litter=3 sheep.limit=10 wolves.birth_chance=100%");
    ["sheep", "wolves"].into_iter().for_each(|name| _ = world.put(name, [4.5; 2]));
    let trace =
        world.trace(4, |world| (world.counted("sheep"), world.counted("wolves"), world.births_waiting()));
    assert_eq!(trace, [(4, 2, 0), (10, 4, 0), (10, 8, 0), (10, 16, 0)]);
    assert_near(world.energy(world.id("sheep")), 10.0, 1e-3);
}

#[test]
fn each_other_of_its_kind_on_its_cell_is_a_chance_of_dying() {
    for others in 0..4 {
        let mut world = scene("width=50 height=50 sheep.crowding=20%");
        for cell in 0..2500 {
            let at = [f64::from(cell % 50) + 0.5, f64::from(cell / 50) + 0.5];
            world.put("wolves", at);
            (0..=others).for_each(|_| _ = world.put("sheep", at));
        }
        let share = f64::from(world.run(1).figure("sheep", Figure::Died)) / f64::from(2500 * (others + 1));
        assert_near(share, 1.0 - 0.8_f64.powi(others), 0.02);
    }
}

#[test]
fn founders_of_every_age_up_to_the_starting_age_die_a_few_at_a_time() {
    let mut world = scene("sheep.count=5000 sheep.start_age=9 sheep.lifespan=10");
    let deaths = world.trace(10, |world| world.figure("sheep", Figure::Died));
    deaths.into_iter().for_each(|died| assert_near(died, 500.0, 80.0));
    assert_eq!(world.counted("sheep"), 0);
}
