//! Answers that others found for worlds with rules: NetLogo's Virus and Fire (Wilensky), and Kermack and McKendrick's
//! epidemic. Each test prints its rows of the manual's table.

use super::*;
use crate::settings::presets::read;

const VIRUS: &str = r#"
width = 35
height = 35
[animals.people]
count = 150
upkeep = 0
turn = 100
birth_chance = "1%"
limit = 300
lifespan = 2600
start_age = 2600
states.health = ["well", "sick", "immune"]
start = { sick = "7%" }
[rules]
infection = { who = "people", while = "well", meets = "people", meets_while = "sick", chance = "65%", becomes = "sick" }
recovery = { who = "people", while = "sick", after = 20, chance = "75%", becomes = "immune", otherwise = "dead" }
waning = { who = "people", while = "immune", after = 52, becomes = "well" }
bedridden = { who = "people", while = "sick", set = { birth_chance = 0 } }
"#;

const FIRE: &str = r#"
width = 251
height = 251
edges = "walls"
plants = { trees = {}, fire = { living = false }, ash = { living = false } }
[rules]
spread = { who = "trees", meets = "fire", within = 1, becomes = "fire" }
burnout = { who = "fire", becomes = "ash" }
"#;

const TOWN: &str = r#"
animals.people = { count = 9980, upkeep = 0, birth_chance = 0, states.health = ["well", "sick", "immune"] }
[rules]
infection = { who = "people", while = "well", meets = "people", meets_while = "sick", within = "anywhere", becomes = "sick" }
recovery = { who = "people", while = "sick", after = 10, becomes = "immune" }
"#;

/// A scenario's world, with one setting changed.
fn world(scenario: &str, change: &str, seed: u64) -> FoodWeb {
    let mut web = read(scenario).unwrap();
    change.split_once('=').into_iter().for_each(|(key, text)| web.set_text(key, text).unwrap());
    FoodWeb::new(&web, Seed(seed)).unwrap()
}

#[test]
#[ignore = "many seeds"]
fn known_answer_of_the_virus() {
    let runs = over_seeds(60, |seed| {
        let mut world = world(VIRUS, "", seed);
        let columns = ["sick", "immune"]
            .map(|state| world.settings.column_of(&Recorded::State(SpeciesId(0), state.to_owned())).unwrap());
        let rows = world
            .run(1999)
            .trace(3001, |world| [0, columns[0], columns[1]].map(|column| f64::from(world.figures[column])));
        [0, 1, 2].map(|which| mean(rows.iter().map(|row| row[which])))
    });
    let ours = [0, 1, 2].map(|which| mean(runs.iter().map(|run| run[which])));
    println!("Virus: people, sick and immune {ours:.1?}");
    for (ours, (theirs, share)) in ours.into_iter().zip([(299.2, 0.03), (64.1, 0.06), (122.0, 0.03)]) {
        assert_near(ours, theirs, theirs * share);
    }
}

#[test]
#[ignore = "many seeds"]
fn known_answer_of_the_fire() {
    for (cover, theirs, their_error) in
        [(55, 5.7, 0.2), (57, 11.1, 0.4), (59, 38.5, 2.4), (61, 80.1, 1.1), (63, 90.2, 0.3)]
    {
        let burnt = over_seeds(200, |seed| {
            let mut world = world(FIRE, &format!("trees.cover={cover}%"), seed);
            let trees = world.told("fill fire 0 0 0 250").counted("trees");
            while world.run(1).counted("fire") > 0 {}
            100.0 * (1.0 - f64::from(world.counted("trees")) / f64::from(trees))
        });
        let ours = mean(burnt.iter().copied());
        let our_error = (mean(burnt.iter().map(|own| (own - ours).powi(2))) / 199.0).sqrt();
        println!("Fire at {cover}%: {ours:.1} ± {our_error:.1}% burnt");
        assert_near(ours, theirs, 3.0 * our_error.hypot(their_error));
    }
}

#[test]
#[ignore = "many seeds"]
fn known_answer_of_the_final_size_of_an_epidemic() {
    let fall_sick = |chance: &str, first: &str| {
        mean(over_seeds(30, |seed| {
            let mut world = world(TOWN, &format!("infection.chance={chance}%"), seed);
            let well = world.told("add people 20 sick").told(first).under("people_well");
            while world.run(20).under("people_sick") > 0.0 {}
            (well + 20.0 - world.under("people_well")) / 100.0
        }))
    };
    for (chance, theory) in [("0.0015", 58.3), ("0.002", 79.7), ("0.003", 94.1)] {
        let ours = fall_sick(chance, "");
        println!("A chance of {chance}%: {ours:.1}% fall sick");
        assert_near(ours, theory, 1.5);
    }
    let protected = fall_sick("0.003", "make people 75% immune while well");
    println!("With 75% immune: {protected:.1}% fall sick");
    assert!(protected < 3.0);
}

#[test]
fn all_the_poison_that_is_eaten_from_plants_is_in_the_living_if_none_is_lost_and_none_die() {
    let changes = "grass.regrow=0 grass.toxin=0.3 sheep.upkeep=0 wolves.upkeep=0 sheep.litter=2 sheep.limit=900 wolves.limit=60";
    let mut world = FoodWeb::new(&preset("wolves", changes), Seed(1)).unwrap();
    let eaten = f64::from(world.counted("grass") - world.run(60).counted("grass"));
    assert!(world.dose(world.id("wolves")) > 20.0);
    assert_near(world.dose(world.id("sheep")) + world.dose(world.id("wolves")), 0.3 * eaten, 1e-3);
}
