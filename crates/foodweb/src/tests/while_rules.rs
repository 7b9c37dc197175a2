//! While rules, seasons, curves, poison and remains, in tiny scenes that both steps take.

use super::*;
use engine::run::{Memory, Run, Step};

/// The energy of a sheep with 10, after a step under these rules.
fn energy_under(rules: &str) -> f32 {
    let mut world = scene("sheep.upkeep=1");
    world.told("tune sheep.states.health well,sick").told(rules);
    let sheep = world.put_as("sheep", "sick", [0.5, 0.5]);
    step_both(&mut world, 1).the(sheep).energy()
}

#[test]
fn more_conditions_win_then_the_first_name_and_factors_come_after() {
    assert_eq!(energy_under("rule a who=sheep while=well set.upkeep=5"), 9.0);
    assert_eq!(energy_under("rule a who=sheep set.upkeep=5; rule b who=sheep while=sick set.upkeep=2"), 8.0);
    assert_eq!(
        energy_under("rule b who=sheep while=sick set.upkeep=2; rule a who=sheep while=sheep>0 set.upkeep=3"),
        7.0
    );
    assert_eq!(
        energy_under(
            "rule a who=sheep times.upkeep=2; rule b who=sheep while=sick set.upkeep=1.5 times.upkeep=3"
        ),
        1.0
    );
}

#[test]
fn conditions_and_the_young_go_by_an_animals_own_trait_and_all_else_by_the_rules() {
    let mut world = scene("sheep.speed=1 sheep.speed_cost=1 sheep.birth_chance=100%");
    world.told("rule a who=sheep while=speed<2 times.speed=3");
    let sheep = world.put("sheep", [0.5, 0.5]);
    step_both(&mut world, 1).told("tune sheep.birth_chance 0");
    assert_eq!((world.the(sheep).cell(), world.the(sheep).energy()), ([3, 0], 3.5));
    assert!(
        world
            .all("sheep")
            .iter()
            .all(|one| (one.value(Trait::Speed), world.ruled_value(one, Trait::Speed)) == (1.0, 3.0))
    );
}

#[test]
fn a_rule_gives_a_meal_or_spares_one() {
    let mut world = scene("wolves.eats.sheep=5 wolves.sight=4 wolves.speed=4");
    world.told("tune wolves.states.stage cub,adult; rule a who=wolves while=cub spares=sheep set.eats.grass=2; fill grass 1 3 1 3");
    let wolves = ["cub", "adult"].map(|stage| world.put_as("wolves", stage, [1.5, 1.5]));
    let sheep = [world.put("sheep", [2.5, 1.5]), world.put("sheep", [1.5, 3.5])];
    step_both(&mut world, 1);
    assert_eq!(
        wolves.map(|id| (world.the(id).cell(), world.the(id).energy())),
        [([1, 3], 12.0), ([2, 1], 15.0)]
    );
    assert_eq!(sheep.map(|id| world.animal(id, 0).is_some()), [false, true]);
}

#[test]
fn a_newborn_is_read_at_birth_and_a_rule_changes_a_look() {
    let mut world = scene("sheep.birth_chance=100% wolves.eats.sheep=1");
    world.told("rule a who=sheep while=age<1 set.camouflage=100% set.look=egg; fill refuge 4 4 4 4; fill wolves 3 3 5 5").put("sheep", [4.5, 4.5]);
    let usual = world.settings.appearance(world.id("sheep"));
    step_both(&mut world, 1);
    let mut looks =
        Vec::from_iter(world.all("sheep").iter().map(|one| world.ruled_appearance(one, usual).look));
    looks.sort();
    assert_eq!(looks, [Look::Sheep, Look::Egg]);
}

#[test]
fn seasons_come_round_and_set_what_belongs_to_a_species() {
    let mut world = scene("");
    world.told("set seasons.summer=3 seasons.winter=2; rule a who=sheep while=winter set.arrivals=200");
    assert_eq!(
        [(); 7].map(|()| step_both(&mut world, 1).under("sheep_added") > 0.0),
        [false, false, false, true, true, false, false]
    );
}

#[test]
fn grass_that_stops_regrowing_in_winter_comes_back_in_summer() {
    let mut world = scene("grass.regrow=2");
    world.told("fill grass 0 0 8 8; set seasons.winter=6 seasons.summer=9; rule frost who=grass while=winter set.regrow=0; cull grass 100");
    assert_eq!([6, 2].map(|steps| step_both(&mut world, steps).under("grass")), [0.0, 81.0]);
}

#[test]
fn a_flower_spreads_only_while_a_bee_sips_it() {
    let mut world = scene("");
    world.told("tune sheep.sips.grass 3; rule a who=grass meets=sheep set.spread=100%; fill grass 1 1 1 1; fill grass 6 6 6 6");
    let bees = [(); 2].map(|()| world.put("sheep", [1.5, 1.5]));
    assert_eq!(step_both(&mut world, 2).under("grass"), 6.0);
    assert_eq!(bees.map(|id| world.the(id).energy()), [16.0; 2]);
}

#[test]
fn poison_passes_up_the_chain_is_shared_with_the_young_and_is_lost_slowly() {
    let mut world = scene("sheep.eats.grass=1 grass.toxin=8");
    world.told("fill grass 0 0 0 0").put("sheep", [0.5, 0.5]);
    assert!(step_both(&mut world, 1).under("wolves_toxin").is_nan() && world.under("sheep_toxin") == 8.0);
    world.told("set wolves.eats.sheep=1 sheep.toxin_loss=25%").put("wolves", [0.5, 0.5]);
    assert_eq!(step_both(&mut world, 1).under("wolves_toxin"), 6.0);
    assert_eq!(
        step_both(world.told("set wolves.birth_chance=100% wolves.litter=2"), 1).under("wolves_toxin"),
        2.0
    );
}

#[test]
fn only_the_uneaten_dead_leave_remains_and_only_on_a_bare_cell() {
    let remains = |lines: &str| {
        let mut world = scene("");
        world
            .told("introduce bones plant living=false; tune sheep.leaves bones")
            .told(lines)
            .put("sheep", [0.5, 0.5]);
        assert_eq!(step_both(&mut world, 1).under("sheep"), 0.0);
        world.under("bones")
    };
    assert_eq!(
        ["tune sheep.upkeep 11", "tune sheep.lifespan 1", "rule a who=sheep becomes=dead"].map(remains),
        [1.0; 3]
    );
    assert_eq!(
        [
            "tune sheep.harvest 100%",
            "link sheep wolves; fill wolves 0 0 0 0",
            "tune sheep.lifespan 1; fill grass 0 0 0 0"
        ]
        .map(remains),
        [0.0; 3]
    );
}

#[test]
fn many_rules_of_one_species_hold_together() {
    let mut world = scene("sheep.start_age=70 sheep.start_energy=900 sheep.upkeep=1");
    (0..64)
        .for_each(|age| _ = world.told(&format!("rule r{age} who=sheep while=age>={age} times.upkeep=1.01")));
    step_both(world.told("add sheep 200"), 2);
    assert!(
        world.obey("rule more who=sheep set.upkeep=1").unwrap_err().sentence.contains("at most 64 rules")
    );
}

#[test]
fn a_step_runs_with_its_curves_value_and_a_tune_ends_the_curve() {
    let web = crate::settings::presets::read(
        "[curves]\n\"grass.regrow\" = [[0, 10], [10, 35]]\nground_shade = { points = [[0, 0], [4, 1]], repeat = true }",
    );
    let mut run = Run::<FoodWeb>::new(web.unwrap(), Seed(1), Memory::REWINDABLE).unwrap();
    let mut at = |step| {
        run.advance_to(Step(step));
        if step == 3 {
            run.apply(FoodWeb::tune("grass.regrow", Value::Whole(7))).unwrap();
        }
        assert_eq!(run.verify(|| ()), Ok(()));
        let web = run.world().settings();
        (web[SpeciesId(0)].plant().unwrap().regrow, web.land.ground_shade)
    };
    assert_eq!([0, 1, 2, 3, 6].map(&mut at), [(10, 0.0), (13, 0.25), (15, 0.5), (7, 0.75), (7, 0.5)]);
}
