//! Answers that others found: NetLogo's Wolf Sheep Predation, Rabbits Grass Weeds and Stride Inheritance
//! (Wilensky), and two from theory. The manual's table is what the ignored tests print.

use super::*;

/// Each species' count at steps 500 to 2000, plants first, for each seed in which all who began lasted.
fn lasting_runs(settings: &WebSettings, seeds: u64) -> Vec<Vec<Vec<f64>>> {
    let runs = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(settings, Seed(seed)).unwrap();
        let rows = world.run(499).trace(1501, |world| {
            settings.cast().map(|(id, _)| f64::from(world.count(id))).collect::<Vec<_>>()
        });
        (0..rows[0].len())
            .map(|species| rows.iter().map(|row| row[species]).collect())
            .collect::<Vec<Vec<_>>>()
    });
    runs.into_iter().filter(|run| run.iter().all(|counts| counts[1500] > 0.0)).collect()
}

fn mean_count(runs: &[Vec<Vec<f64>>], species: usize) -> f64 {
    mean(runs.iter().flat_map(|run| run[species].iter().copied()))
}

/// Each species with its mean count.
type Means = &'static [(&'static str, f64)];

/// A preset, its changes, and NetLogo's means by species.
const MEANS: &[(&str, &str, Means)] = &[
    ("wolves", "", &[("sheep", 160.9), ("wolves", 76.2), ("grass", 969.5)]),
    ("wolves", "animals=sheep", &[("sheep", 259.4), ("grass", 693.0)]),
    ("wolves", "wolves.eats.sheep=30", &[("sheep", 122.0), ("wolves", 95.0), ("grass", 1239.0)]),
    (
        "wolves",
        "sheep.harvest=0.5% wolves.harvest=0.5%",
        &[("sheep", 179.7), ("wolves", 47.0), ("grass", 899.0)],
    ),
    ("rabbits", "rabbits.count=150", &[("rabbits", 229.1)]),
    ("rabbits", "rabbits.count=150 grass.sprout=1%", &[("rabbits", 152.2)]),
    ("rabbits", "rabbits.count=150 grass.sprout=2%", &[("rabbits", 306.7)]),
];

fn check_means(seeds: u64, tolerance: f64) {
    for (name, changes, expected) in MEANS {
        let settings = preset(name, changes);
        let runs = lasting_runs(&settings, seeds);
        for (species, theirs) in *expected {
            let ours = mean_count(&runs, settings.find(species).unwrap().index());
            println!("{name} {changes}: {species} {ours:.1} in {} runs, NetLogo {theirs}", runs.len());
            assert_near(ours, *theirs, theirs * tolerance);
        }
    }
}

#[test]
fn a_few_seeds_come_near_the_means() {
    check_means(3, 0.1);
}

#[test]
#[ignore = "many seeds: run with --release"]
fn the_means_are_netlogos() {
    check_means(100, 0.03);
    let runs = lasting_runs(&WebSettings::default(), 20);
    for (species, (theirs, tolerance)) in [(969.5, 7.0), (160.9, 2.0), (76.2, 1.3)].into_iter().enumerate() {
        assert_near(mean_count(&runs, species), theirs, tolerance);
    }
}

#[test]
#[ignore = "many seeds: run with --release"]
fn richer_meals_give_netlogos_period() {
    let runs = lasting_runs(&preset("wolves", "wolves.eats.sheep=30"), 200);
    let period = |counts: &[f64]| {
        let middle = mean(counts.iter().copied());
        let likeness = |lag: &u32| {
            mean(counts.iter().zip(&counts[*lag as usize..]).map(|(a, b)| (a - middle) * (b - middle)))
        };
        (100..300).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap()
    };
    let ours = mean(runs.iter().map(|run| f64::from(period(&run[1]))));
    println!("wolves.eats.sheep=30: period {ours:.1} in {} runs, NetLogo 197", runs.len());
    assert_near(ours, 197.0, 0.03 * 197.0);
}

#[test]
#[ignore = "many seeds: run with --release"]
fn enrichment_loses_the_wolves() {
    let settings = preset("wolves", "grass.regrow=15");
    let runs =
        over_seeds(240, |seed| FoodWeb::new(&settings, Seed(seed)).unwrap().run(2000).counted("wolves"));
    let lost = runs.iter().filter(|&&wolves| wolves == 0).count() as f64;
    println!("grass.regrow=15: wolves lost in {lost} of 240 runs, NetLogo 10 of 12");
    // The shares from which 10 of 12 would be no surprise, at 95%.
    assert!((0.52..0.98).contains(&(lost / 240.0)));
}

fn check_stride(seeds: u64, expected: &[(u32, f64)], tolerance: f64) {
    let both =
        "NAME.upkeep=0.5 NAME.speed_cost=1 NAME.start_energy=500 NAME.max_energy=500 NAME.birth_energy=200";
    let [sheep, wolves] = ["sheep", "wolves"].map(|name| both.replace("NAME", name));
    let changes = format!(
        "width=61 height=61 grass.regrow=138 {sheep} {wolves}
        sheep.count=64 sheep.speed=0.2 sheep.speed_mutation=0.2 sheep.eats.grass=20 sheep.birth_chance=5%
        wolves.count=30 wolves.speed_mutation=0.24 wolves.birth_chance=6%"
    );
    let runs = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(&preset("wolves", &changes), Seed(seed)).unwrap();
        let at = |&(step, _): &(u32, f64)| {
            let ahead = step - world.steps as u32;
            world.run(ahead).mean_of("sheep", Trait::Speed)
        };
        expected.iter().map(at).collect::<Vec<_>>()
    });
    let lasting: Vec<_> = runs.iter().filter(|speeds| speeds.iter().all(|speed| speed.is_finite())).collect();
    for (index, (step, theirs)) in expected.iter().enumerate() {
        let ours = mean(lasting.iter().map(|speeds| speeds[index]));
        println!("stride: speed {ours:.2} at step {step} in {} runs, NetLogo {theirs}", lasting.len());
        assert_near(ours, *theirs, theirs * tolerance);
    }
}

#[test]
fn a_few_seeds_lengthen_the_stride() {
    check_stride(4, &[(2000, 0.77)], 0.25);
}

#[test]
#[ignore = "many seeds: run with --release"]
fn the_stride_evolves_as_netlogos_does() {
    check_stride(100, &[(1000, 0.56), (2000, 0.77), (5000, 0.86)], 0.15);
}

/// The better grazer wins whichever acts first, and whether its edge is in its meals or in its upkeep.
fn check_exclusion(seeds: u64) {
    for better in ["a.upkeep=0.85", "b.upkeep=0.85", "b.eats.grass=5"] {
        let both =
            web(&format!("plants=grass animals=a,b grass.regrow=30 a.eats.grass=4 b.eats.grass=4 {better}"));
        let left_standing = ["a", "b"].map(|name| {
            let mut alone = both.clone();
            alone.set_text("animals", name).unwrap();
            mean_count(&lasting_runs(&alone, 1), 0)
        });
        let expected = [left_standing[0] < left_standing[1], left_standing[1] < left_standing[0]];
        let survivors = over_seeds(seeds, |seed| {
            let mut world = FoodWeb::new(&both, Seed(seed)).unwrap();
            world.run(3000);
            ["a", "b"].map(|name| world.counted(name) > 0)
        });
        let wins = survivors.iter().filter(|&&alive| alive == expected).count();
        println!("{better}: the grazer that leaves less of {left_standing:.0?} wins {wins} of {seeds}");
        assert_eq!(wins as u64, seeds);
    }
}

#[test]
fn the_grazer_that_leaves_less_standing_wins() {
    check_exclusion(2);
}

#[test]
#[ignore = "many seeds: run with --release"]
fn the_grazer_that_leaves_less_standing_always_wins() {
    check_exclusion(40);
}

/// Shades start evenly from 0 to 1, so those below a quarter have a quarter of the start.
fn check_drift(seeds: u64) {
    let changes = "width=12 height=12 grass.regrow=12 sheep.count=24 sheep.shade_variety=0.5 wolves.count=2 wolves.arrivals=0.02 wolves.eats.sheep=5";
    let winners = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(&preset("wolves", changes), Seed(seed)).unwrap();
        loop {
            let spread = world.run(100).spread(SpeciesId(1), Trait::Shade)?;
            if spread.least == spread.most {
                return Some(f64::from(spread.mean < 0.25));
            }
        }
    });
    let (runs, share) = (winners.iter().flatten().count(), mean(winners.iter().flatten().copied()));
    println!("drift: the darkest quarter takes over in {:.1}% of {runs} runs", 100.0 * share);
    assert_near(share, 0.25, 3.0 * (0.25 * 0.75 / seeds as f64).sqrt());
}

#[test]
fn a_shade_takes_over_about_as_often_as_its_share() {
    check_drift(150);
}

#[test]
#[ignore = "many seeds: run with --release"]
fn a_shade_takes_over_as_often_as_its_share() {
    check_drift(4000);
}
