//! The order in which a file lists its species never changes their odds.

use super::*;

const HERE: [f64; 2] = [4.5; 2];

/// These settings for each of some `names`, for which `NAME` stands.
fn alike(names: &str, settings: &str) -> String {
    names.split(',').map(|name| settings.replace("NAME", name) + " ").collect()
}

/// How often each of the `rivals` outlasts the others, among the runs in which one does.
fn wins(settings: &str, rivals: &str, seeds: u64) -> Vec<f64> {
    let (settings, rivals) = (web(settings), rivals.split(',').collect::<Vec<_>>());
    let winners = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(&settings, Seed(seed)).unwrap();
        let living =
            |world: &FoodWeb| Vec::from_iter((0..rivals.len()).filter(|&own| world.counted(rivals[own]) > 0));
        while living(&world).len() > 1 {
            world.step();
        }
        living(&world).first().copied()
    });
    (0..rivals.len())
        .map(|own| winners.iter().filter(|&&winner| winner == Some(own)).count() as f64)
        .collect()
}

/// Each tally is within three and a half standard deviations of an equal share.
#[track_caller]
fn assert_even(tallies: &[f64]) {
    let (all, share) = (tallies.iter().sum::<f64>(), 1.0 / tallies.len() as f64);
    let tolerance = 3.5 * (all * share * (1.0 - share)).sqrt();
    assert!(
        all >= 300.0 && tallies.iter().all(|tally| (tally - all * share).abs() < tolerance),
        "{tallies:?}"
    );
}

#[test]
fn identical_grazers_win_equally_often() {
    for names in ["a,b", "a,b,c"] {
        let grazers = alike(names, "NAME.count=12 NAME.eats.grass=4");
        let field = format!("width=16 height=16 plants=grass animals={names} grass.regrow=30 {grazers}");
        assert_even(&wins(&field, names, 600));
    }
}

#[test]
fn as_listed_the_first_of_two_identical_grazers_has_the_advantage() {
    let grazers = alike("a,b", "NAME.count=100 NAME.eats.grass=4");
    let wins = wins(&format!("order=listed plants=grass animals=a,b grass.regrow=30 {grazers}"), "a,b", 20);
    assert!(wins[0] >= 18.0, "{wins:?}");
}

#[test]
fn identical_hunters_on_either_side_of_their_prey_win_equally_often() {
    let hunters = alike("a,b", "NAME.count=12 NAME.eats.sheep=20 NAME.birth_chance=5%");
    let sheep = "sheep.count=60 sheep.eats.grass=4 sheep.arrivals=1";
    let field =
        format!("width=20 height=20 plants=grass animals=a,sheep,b grass.regrow=20 {sheep} {hunters}");
    assert_even(&wins(&field, "a,b", 600));
}

#[test]
fn two_that_hunt_and_watch_each_other_win_equally_often() {
    let both = alike("a,b", "NAME.count=15 NAME.sight=2 NAME.speed=0.7 NAME.upkeep=0 NAME.birth_chance=0");
    assert_even(&wins(
        &format!("width=4 height=4 plants=none animals=a,b {both} a.eats=b b.eats=a"),
        "a,b",
        800,
    ));
}

#[test]
fn of_two_that_eat_each_other_one_strikes_first_and_lives() {
    let mut wins = [0.0; 2];
    for seed in 0..600 {
        let mut world = seeded("sheep.eats=wolves wolves.eats=sheep", seed);
        ["sheep", "wolves"].into_iter().for_each(|name| _ = world.put(name, HERE));
        assert_eq!(world.run(1).animal_count(), 1);
        wins[world.counted("wolves") as usize] += 1.0;
    }
    assert_even(&wins);
}

#[test]
fn each_rival_for_a_meal_has_the_same_chance_whatever_its_species() {
    for food in ["grass", "sheep"] {
        let rivals = alike("a,b", &format!("{STILL} NAME.eats.{food}=5"));
        let mut wins = [0.0; 3];
        for seed in 0..900 {
            let mut world = seeded(&format!("animals=a,sheep,b {rivals}"), seed);
            world.plant(food, [4, 4]);
            let rivals = ["a", "b", "b"].map(|name| world.put(name, HERE));
            world.step();
            wins.iter_mut()
                .zip(rivals)
                .for_each(|(wins, own)| *wins += f64::from(world.the(own).energy() > 10.0));
        }
        assert_eq!(wins.iter().sum::<f64>(), 900.0);
        assert_even(&wins);
    }
}

#[test]
fn hunters_that_share_a_cell_each_keep_to_their_own_prey() {
    let others = alike("mice,owls", STILL);
    for seed in 0..20 {
        let mut world = seeded(
            &format!("animals=sheep,mice,wolves,owls {others} wolves.eats=sheep owls.eats=mice"),
            seed,
        );
        ["sheep", "sheep", "sheep", "mice", "wolves", "owls", "owls"]
            .into_iter()
            .for_each(|name| _ = world.put(name, HERE));
        ["mice", "wolves"].into_iter().for_each(|name| _ = world.put(name, [1.5; 2]));
        world.step();
        assert_eq!(["sheep", "mice"].map(|name| world.figure(name, Figure::Eaten)), [1, 1]);
    }
}

#[test]
fn the_last_room_goes_to_births_and_arrivals_by_lot() {
    for growth in ["NAME.count=20 NAME.birth_chance=100%", "NAME.arrivals=20"] {
        let mut gains = [0.0; 2];
        for seed in 0..100 {
            let mut world = seeded(&alike("sheep,wolves", growth), seed);
            let before = world.counted("sheep");
            world.limit = world.animal_count() + 7;
            assert_eq!(world.run(1).animal_count(), world.limit);
            gains
                .iter_mut()
                .zip(["sheep", "wolves"])
                .for_each(|(gain, name)| *gain += f64::from(world.counted(name) - before));
        }
        assert_even(&gains);
    }
}

#[test]
fn a_level_is_one_above_the_highest_food_and_a_ring_shares_its_highest() {
    let settings = web("plants=p animals=e,d,c,b,a a.eats=p b.eats=a,c c.eats=b,p d.eats=c,p");
    let levels = ["p", "a", "b", "c", "d", "e"].map(|name| settings.level(settings.find(name).unwrap()));
    assert_eq!(levels, [1, 2, 3, 3, 4, 2]);
}

#[test]
fn a_single_chain_runs_alike_in_either_order() {
    for name in ["wolves", "cascade", "race"] {
        let digest = |changes| FoodWeb::new(&preset(name, changes), Seed(3)).unwrap().run(30).digest();
        assert_eq!(digest("order=levels"), digest("order=listed"));
    }
}
