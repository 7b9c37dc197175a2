//! Each preset shows its point within half a minute at its opening speed.

use super::*;

/// A preset's world, and the steps in half a minute.
fn open(name: &str, changes: &str, seed: u64) -> (FoodWeb, u32) {
    (FoodWeb::new(&preset(name, changes), Seed(seed)).unwrap(), 30 * opening_speed(name))
}

/// The counts of each step of half a minute, by species with plants first.
fn counts(name: &str, changes: &str, seed: u64) -> Vec<Vec<f64>> {
    let (mut world, steps) = open(name, changes, seed);
    let rows = world.trace(steps, |world| {
        world.settings.cast().map(|(id, _)| f64::from(world.count(id))).collect::<Vec<_>>()
    });
    (0..rows[0].len()).map(|species| rows.iter().map(|row| row[species]).collect()).collect()
}

fn all_last(counts: &[Vec<f64>]) -> bool {
    counts.iter().all(|own| own.last() > Some(&0.0))
}

/// The mean once the first third has passed.
fn settled(counts: &[f64]) -> f64 {
    mean(counts[counts.len() / 3..].iter().copied())
}

/// How often a count goes from `margin` below its mean to as much above, or back.
fn swings(counts: &[f64], margin: f64) -> usize {
    let middle = settled(counts);
    let mut sides: Vec<_> = counts
        .iter()
        .filter(|&count| (count / middle - 1.0).abs() > margin)
        .map(|&count| count > middle)
        .collect();
    sides.dedup();
    sides.len().saturating_sub(1)
}

fn shows_its_point(name: &str, seed: u64) -> bool {
    if name == "continent" {
        let (mut world, _) = open(name, "", seed);
        let start = world.animal_count();
        return start >= 1_000_000 && world.run(opening_speed(name)).animal_count() > 900_000;
    }
    if name == "moths" || name == "race" {
        let (mut world, steps) = open(name, "", seed);
        world.run(steps);
        let has_risen =
            |name| world.mean_of(name, Trait::Speed) > 0.9 && world.mean_of(name, Trait::Sight) > 1.2;
        return match name {
            "moths" => world.mean_of("moths", Trait::Shade) < 0.4,
            _ => has_risen("rabbits") && has_risen("foxes"),
        };
    }
    if !preset(name, "").is_plain() {
        let (mut world, steps) = open(name, "", seed);
        let mut rows = vec![world.figures.clone()];
        rows.extend(world.trace(steps, |world| world.figures.clone()));
        let columns = world.settings.columns();
        let column = |heading: &str| {
            let (place, column) = columns.tabled().find(|(_, own)| own.name == heading).unwrap();
            Vec::from_iter(rows.iter().map(|row| column.kind.number(row[place]).unwrap_or(f64::NAN)))
        };
        return rules_show_their_point(name, column);
    }
    let own = counts(name, "", seed);
    // How each species' settled count compares with that in a world with these changes.
    let ratios = |changes| {
        own.iter()
            .zip(counts(name, changes, seed))
            .map(|(own, other)| settled(own) / settled(&other))
            .collect::<Vec<_>>()
    };
    match name {
        "wolves" | "cats-and-snakes" => all_last(&own) && own.iter().all(|own| swings(own, 0.08) >= 3),
        "rabbits" => own[1][0] < 20.0 && own[1][300..].iter().all(|count| (170.0..290.0).contains(count)),
        "rivals" => own[2][0] > 10.0 * own[1][0] && all_last(&own[..2]) && !all_last(&own),
        "cascade" => {
            all_last(&own) && matches!(ratios("hawks.count=0")[..], [0.0..0.7, 1.4..f64::MAX, 0.0..0.7, _])
        }
        "fishery" => {
            all_last(&own)
                && matches!(ratios("fish.harvest=0 sharks.harvest=0")[..], [_, 1.05..f64::MAX, 0.0..0.85])
        }
        "islands" => {
            all_last(&own) && counts(name, "width=72", seed)[1..].iter().all(|own| own.last() == Some(&0.0))
        }
        "spirals" => own.iter().all(|own| own[300..].iter().all(|count| (4500.0..10_500.0).contains(count))),
        _ => panic!("{name} has no test"),
    }
}

/// For a preset with rules, given each column of its table by its heading.
fn rules_show_their_point(name: &str, column: impl Fn(&str) -> Vec<f64>) -> bool {
    let (last, usual) = (|heading| *column(heading).last().unwrap(), |heading| settled(&column(heading)));
    let peak = |heading| column(heading).into_iter().fold(0.0, f64::max);
    match name {
        "epidemic" => {
            peak("people_sick") > 100.0
                && last("people_sick") == 0.0
                && (20.0..500.0).contains(&last("people_well"))
        }
        "fire" => {
            column("trees").windows(80).any(|trees| trees[0] - trees[79] > 1000.0) && last("trees") > 1000.0
        }
        "winter" => last("voles") == 0.0 && last("dormice") > 50.0,
        "life-cycle" => {
            ["butterflies_egg", "butterflies_caterpillar", "butterflies_pupa", "butterflies_adult"]
                .iter()
                .all(|stage| usual(stage) > 10.0)
                && usual("butterflies_born") > 4.0 * usual("emergence_fired")
        }
        "poison" => {
            usual("snakes_toxin") > 2.0 * usual("mice_toxin")
                && usual("hawks_toxin") > 2.0 * usual("snakes_toxin")
                && last("hawks") > 0.0
        }
        "pocket-mice" => column("mice_B")[0] < 0.15 && last("mice_B") > 0.6,
        "drift" => [0.0, 1.0].contains(&last("beetles_R")),
        "resistance" => {
            let resistant = column("bacteria_R");
            (1e-9..0.15).contains(&resistant[200]) && resistant[400] > 0.9
        }
        "ornaments" => column("birds_P")[0] < 0.1 && last("birds_P") > 0.5,
        _ => panic!("{name} has no test"),
    }
}

#[test]
fn each_small_preset_shows_its_point_in_one_seed() {
    for preset in WebSettings::presets().iter().filter(|preset| preset.name != "continent") {
        assert!(shows_its_point(preset.name, 0), "{}", preset.name);
    }
}

#[test]
#[ignore = "many seeds"]
fn each_preset_shows_its_point_in_19_seeds_of_20() {
    let shown =
        |name| over_seeds(20, |seed| shows_its_point(name, seed)).into_iter().filter(|&shown| shown).count();
    let all: Vec<_> = WebSettings::presets().iter().map(|preset| (preset.name, shown(preset.name))).collect();
    println!("{all:?}");
    assert!(all.iter().all(|&(_, shown)| shown >= 19));
}

/// Among a million, seeds differ by too little for more than one to be worth half a minute each.
#[test]
#[ignore = "a million animals"]
fn the_continent_keeps_about_a_million() {
    let (mut world, steps) = open("continent", "", 0);
    let counts = world.trace(steps, FoodWeb::animal_count);
    println!("{:?}", counts.iter().step_by(10).collect::<Vec<_>>());
    assert!(counts.iter().all(|count| (750_000..1_500_000).contains(count)));
}
