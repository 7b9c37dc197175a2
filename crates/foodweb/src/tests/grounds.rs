//! Grounds of the user's own, and names that are carried through the rules.

use super::*;
use crate::settings::presets::read;

const LAKE: &str = r#"
map = ["..~~~..", "..~~~..", "..~~~.."]
[grounds.water]
symbol = "~"
shade = 0.1
[plants.grass]
cover = "100%"
lives_on = ["ground"]
[plants.algae]
cover = "60%"
lives_on = ["water"]
regrow = 2
spread = "50%"
[animals.fish]
lives_on = ["water"]
eats = { algae = 1 }
upkeep = 0
arrivals = 1
"#;

fn lake() -> FoodWeb {
    FoodWeb::new(&read(LAKE).unwrap(), Seed(1)).unwrap().told("tune count_by_ground true").clone()
}

#[test]
fn other_grounds_are_as_rock_to_what_lives_on_one() {
    let mut world = lake();
    for _ in 0..12 {
        step_both(&mut world, 1);
        assert_eq!(
            ["fish", "algae"].map(|name| world.under(name)),
            ["fish@water", "algae@water"].map(|name| world.under(name))
        );
        assert_eq!([world.under("grass"), world.under("grass@water")], [12.0, 0.0]);
    }
    assert_eq!(world.told("fill water 0 0 0 2").under("grass"), 9.0);
    assert_eq!(["fish", "algae"].map(|name| world.clone().told("fill ground 0 0 6 2").under(name)), [0.0; 2]);
}

#[test]
fn a_new_home_carries_the_animals_there_unless_there_is_none() {
    let mut world = lake();
    let before = world.under("fish");
    assert!(
        world.obey("tune fish.lives_on refuge").unwrap_err().sentence.contains("paint their ground first")
    );
    assert_eq!(
        ["fish", "fish@water"].map(|name| world.told("tune fish.lives_on ground").under(name)),
        [before, 0.0]
    );
    assert!(
        read(&LAKE.replace("..~~~..", "......."))
            .unwrap_err()
            .sentence
            .contains("No cell of the map is water")
    );
}

#[test]
fn camouflage_goes_by_the_shade_of_the_ground_and_regrowth_can_too() {
    let mut world =
        scene("wolves.eats.sheep=1 sheep.camouflage=100% sheep.shade=0 ground_shade=1 grass.regrow=5");
    world.told(
        "ground lava shade=0; fill lava 0 0 3 8; fill grass 0 0 8 8; fill sheep 0 0 8 8; fill wolves 0 0 8 8",
    );
    world.told("rule a who=grass while=lava set.regrow=2; cull grass 100");
    assert_eq!(
        [
            step_both(&mut world, 1).under("sheep"),
            step_both(&mut world, 1).under("grass"),
            step_both(&mut world, 3).under("grass")
        ],
        [36.0, 36.0, 81.0]
    );
}

fn ruled() -> FoodWeb {
    let mut world = lake();
    world.told(
        "set fish.states.health=well,sick,immune fish.start.sick=50% seasons.dry=4 seasons.wet=4 fish.leaves=algae; tune curves.fish.start.sick 0:1%
        rule a who=fish while=well,water,algae>1 unless=dry meets=fish meets_while=sick becomes=sick; rule b who=fish while=sick becomes=immune otherwise=well chance=9%
        rule c who=fish unless=immune set.eats.algae=2 set.speed=2; rule d who=grass while=wet meets=algae within=1 becomes=algae",
    );
    world.run(3).clone()
}

#[test]
fn a_new_name_changes_no_run_and_old_commands_still_find_it() {
    let (mut world, mut renamed) = (ruled(), ruled());
    renamed.told("rename fish cod; rename cod.sick ill; rename water sea; rename dry summer; rename algae kelp; rename b 'b two'");
    assert_eq!(renamed.settings.rules[0].r#while, ["well", "sea", "kelp > 1"]);
    for own in [&mut world, &mut renamed] {
        own.told("make fish 3 sick while water unless dry; tune b.chance 50%; tune fish.start.sick 9%; fill water 0 0 0 0; tune a.while sick").run(6);
    }
    assert_eq!(
        (renamed.digest(), renamed.under("cod_ill"), renamed.under("b two_fired")),
        (world.digest(), world.under("fish_sick"), world.under("b_fired"))
    );
}

#[test]
fn what_is_taken_away_takes_the_rules_that_need_it_and_its_columns_stay() {
    for (thing, left) in [
        ("fish.sick", "cd"),
        ("fish.immune", "acd"),
        ("fish.health", "cd"),
        ("algae", "bc"),
        ("water", "bcd"),
        ("dry", "abcd"),
        ("fish", "d"),
        ("a", "bcd"),
    ] {
        let mut world = ruled();
        let columns = world.settings.columns().list.len();
        step_both(world.told(&format!("withdraw {thing}")), 2);
        assert_eq!(String::from_iter(world.settings.rules.iter().map(|rule| &*rule.name)), left, "{thing}");
        assert_eq!(world.settings.columns().list.len(), columns);
        assert!(FoodWeb::from_state(world.to_state()).is_ok(), "{thing}");
    }
}

#[test]
fn a_users_name_wins_over_a_new_word_or_column() {
    let mut world = FoodWeb::new(&web("plants=dead,bare,rules animals=a,a_sick,age dead.cover=0 bare.cover=0 rules.cover=100% a.count=7 a_sick.count=3 age.count=0"), Seed(1)).unwrap();
    world
        .told("tune a.states.health well,sick; rule r who=rules while=age<1 becomes=dead; fill bare 0 0 0 0")
        .run(1);
    assert_eq!(["dead", "bare"].map(|name| world.under(name)), [2600.0, 1.0]);
    let headings = Vec::from_iter(world.settings.columns().tabled().map(|(_, own)| own.name.clone()));
    assert_eq!(headings.iter().filter(|own| *own == "a_sick").count(), 1);
    let written = engine::scenario::write(&engine::AnySettings::new::<FoodWeb>(world.as_settings()), None);
    assert_eq!(read(&written).unwrap(), world.as_settings());
}
