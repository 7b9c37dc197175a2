//! When rules, in tiny scenes. Each step is taken by the fast step and by the plain one.

use super::*;

fn with_states(lines: &str) -> FoodWeb {
    scene("").told("tune sheep.states.health well,sick,immune").told(lines).clone()
}

const INFECTION: &str = "rule infection who=sheep while=well meets=sheep meets_while=sick becomes=sick";

#[test]
fn the_newly_sick_first_infect_in_the_next_step_and_distance_decides_who_meets() {
    let states = |within: &str, steps| {
        let mut world = with_states(&format!("{INFECTION} within={within}"));
        world.put_as("sheep", "sick", [0.5, 0.5]);
        let others =
            [[0.9, 0.9], [1.5, 0.5], [2.5, 0.5], [8.5, 0.5], [5.5, 5.5]].map(|at| world.put("sheep", at));
        step_both(&mut world, steps);
        others.map(|id| u8::from(world.state_of(id) == "sick"))
    };
    assert_eq!(
        [states("0", 3), states("1", 1), states("1", 2), states("anywhere", 1)],
        [[1, 0, 0, 0, 0], [1, 1, 0, 1, 0], [1, 1, 1, 1, 0], [1; 5]]
    );
}

#[test]
fn nobody_meets_itself_and_otherwise_needs_a_meeting() {
    for within in ["0", "2", "anywhere"] {
        let mut world = with_states(&format!(
            "rule a who=sheep meets=sheep within={within} chance=0 becomes=sick otherwise=immune"
        ));
        let alone = world.put("sheep", [1.5, 1.5]);
        assert_eq!(step_both(&mut world, 1).state_of(alone), "well");
        world.put("sheep", [1.6, 1.5]);
        assert_eq!(
            (step_both(&mut world, 1).state_of(alone), world.under("a_fired")),
            ("immune".to_owned(), 2.0)
        );
        assert_eq!(step_both(&mut world, 1).under("a_fired"), 0.0, "becoming what one is does not count");
    }
}

#[test]
fn each_one_met_is_another_chance() {
    for (within, met) in [("0", 1), ("0", 3), ("2", 3), ("anywhere", 40), ("2", 150)] {
        let mut world = with_states(&format!(
            "rule a who=sheep meets=wolves within={within} chance={}% becomes=sick",
            60.0 / f64::from(met)
        ));
        (0..4000).for_each(|_| _ = world.put("sheep", [4.5, 4.5]));
        (0..met).for_each(|_| _ = world.put("wolves", [4.2, 4.2]));
        assert_near(
            world.run(1).under("sheep_sick") / 4000.0,
            1.0 - (1.0 - 0.6 / f64::from(met)).powi(met),
            0.025,
        );
    }
}

#[test]
fn after_counts_from_the_step_of_the_state_or_else_from_birth() {
    let mut world = with_states(
        "rule a who=sheep while=sick after=3 becomes=immune; rule b who=sheep after=7 becomes=dead",
    );
    let sheep = world.put("sheep", [1.5, 1.5]);
    step_both(&mut world, 2).told("make sheep 1 sick");
    let states = [(); 5].map(|()| step_both(&mut world, 1).state_of(sheep));
    assert_eq!(
        (states, world.under("sheep_died")),
        (["sick", "sick", "immune", "immune", "dead"].map(str::to_owned), 1.0)
    );
}

#[test]
fn a_card_knows_since_when_and_why() {
    let mut world = with_states("rule a who=sheep while=sick after=2 becomes=immune");
    let sheep = world.put("sheep", [1.5, 1.5]);
    let card = |world: &FoodWeb| {
        world.states_of(&world.the(sheep)).pop().map(|own| (own.since, own.reason)).unwrap()
    };
    assert_eq!(card(world.run(3)), (Some(0), Reason::Start));
    assert_eq!(card(world.told("make sheep 100% sick")), (Some(3), Reason::Command));
    assert_eq!(
        card(world.run(4).told("rename a recovery")),
        (Some(5), Reason::Rule(Some("recovery".to_owned())))
    );
}

#[test]
fn death_wins_and_other_rivals_have_equal_chances_while_groups_change_apart() {
    let mut world = with_states(
        "tune sheep.states.mood calm,cross; add sheep 3000; rule a who=sheep becomes=sick; rule b who=sheep becomes=immune
        rule c who=sheep becomes=cross; rule d who=sheep chance=20% becomes=dead",
    );
    step_both(&mut world, 1);
    assert_near(world.under("d_fired"), 600.0, 70.0);
    assert_near(world.under("sheep_sick") / world.under("sheep"), 0.5, 0.035);
    assert_eq!(
        [world.under("a_fired") + world.under("b_fired"), world.under("sheep_cross")],
        [world.under("sheep"); 2]
    );
}

#[test]
fn each_kind_of_condition_picks_out_its_own() {
    let picks = |conditions: &str| {
        let mut world = with_states(
            "set seasons.summer=1 seasons.winter=5 grass.toxin=3 sheep.eats.grass=5; ground water; fill water 0 0 0 8; fill grass 4 4 4 4",
        );
        let old = world.put_as("sheep", "sick", [0.5, 0.5]);
        world.run(1).told(&format!("tune sheep.speed_variety 1; rule a who=sheep becomes=dead {conditions}"));
        let sheep = [old, world.put("sheep", [4.5, 4.5])];
        step_both(&mut world, 1);
        sheep.map(|id| u8::from(world.state_of(id) == DEAD))
    };
    for (conditions, expected) in [
        ("while=sick", [1, 0]),
        ("unless=sick", [0, 1]),
        ("while=water", [1, 0]),
        ("while=ground,winter", [0, 1]),
        ("while=summer", [0, 0]),
        ("while=age>=2", [1, 0]),
        ("'while=energy <= 10'", [1, 0]),
        ("while=toxin>2.9", [0, 1]),
        ("while=shade>=0.5,speed<0.1,sight<=0", [1, 1]),
        ("while=sheep>1 unless=water,wolves>0", [0, 1]),
        ("while=sheep>2", [0, 0]),
        ("on=false", [0, 0]),
        ("meets=grass within=1", [0, 0]),
    ] {
        assert_eq!(picks(conditions), expected, "{conditions}");
    }
}

#[test]
fn a_fire_moves_one_cell_a_step_to_four_neighbours_or_to_eight() {
    for (within, fronts) in [("1", [4.0, 8.0, 12.0]), ("1.5", [8.0, 16.0, 24.0])] {
        let mut world = scene("");
        world.told("introduce fire plant living=false; introduce ash plant living=false; fill grass 0 0 8 8; fill fire 4 4 4 4");
        world.told(&format!(
            "rule spread who=grass meets=fire within={within} becomes=fire; rule out who=fire becomes=ash"
        ));
        assert_eq!([(); 3].map(|()| step_both(&mut world, 1).under("fire")), fronts);
        assert_eq!(step_both(&mut world, 9).under("ash"), 81.0);
        assert!(world.is_settled());
    }
}

#[test]
fn a_plant_goes_by_how_long_it_has_stood_and_meets_animals_on_its_cell() {
    let mut world = scene("");
    world.told("introduce trees plant cover=0 regrow=0; rule grow who=grass after=3 becomes=trees; rule gnaw who=trees meets=sheep becomes=dead");
    world.told("fill grass 0 0 1 0").put("sheep", [0.5, 0.5]);
    step_both(&mut world, 1).told("fill grass 0 0 2 0");
    assert_eq!([(); 4].map(|()| step_both(&mut world, 1).under("trees")), [0.0, 2.0, 2.0, 2.0]);
    assert_eq!((world.under("grass"), world.cell([0, 0]).unwrap().plant), (0.0, None));
}

#[test]
fn a_migrant_is_carried_to_its_ground_if_there_is_any() {
    let mut world = with_states(
        "ground south; add sheep 30; rule a who=sheep unless=south moves_to=south; tune count_by_ground true",
    );
    assert_eq!(step_both(&mut world, 1).under("a_fired"), 0.0);
    assert_eq!(step_both(world.told("fill south 0 7 8 8"), 1).under("sheep@south"), 30.0);
}

#[test]
fn newcomers_take_the_starting_shares_and_the_young_the_first_state() {
    let mut world = with_states(
        "set sheep.start.sick=25% sheep.start.immune=75%; add sheep 2000; tune sheep.birth_chance 100%",
    );
    assert_near(world.under("sheep_sick"), 500.0, 60.0);
    assert_eq!([world.under("sheep_well"), world.run(1).under("sheep_well")], [0.0, 2000.0]);
}

#[test]
fn commands_pick_by_conditions() {
    let mut world = with_states(
        "add sheep 80; add sheep 20 sick; make sheep 50% immune while well; make sheep 5 sick unless immune",
    );
    let counts =
        |world: &FoodWeb| ["sheep_well", "sheep_sick", "sheep_immune"].map(|heading| world.under(heading));
    assert_eq!(counts(&world), [35.0, 25.0, 40.0]);
    assert_eq!(counts(world.told("cull sheep 20% while sick and age < 1; cull sheep 90% while wolves > 0; make sheep 999 well while immune")), [75.0, 20.0, 0.0]);
    assert_eq!(world.told("thin sheep 10").under("sheep"), 10.0);
    assert!(world.obey("cull sheep 50 while sick").unwrap_err().sentence.contains("50%"));
    assert_eq!(world.told("fill grass 8 1 7 0; fill bare 8 0 8 0").under("grass"), 3.0);
}

#[test]
fn an_extinction_names_its_rule_and_fire_never_dies_out() {
    let mut run = engine::run::Run::<FoodWeb>::new(
        scene_settings("sheep.count=9 grass.cover=100%"),
        Seed(1),
        engine::run::Memory::REWINDABLE,
    )
    .unwrap();
    for line in [
        "introduce fire plant living=false",
        "rule plague who=sheep becomes=dead",
        "rule burn who=grass becomes=fire",
        "rule out who=fire becomes=dead",
    ] {
        run.apply(FoodWeb::command(run.world().settings(), &line.split(' ').collect::<Vec<_>>()).unwrap())
            .unwrap();
    }
    run.advance_to(engine::run::Step(5));
    let sentences = Vec::from_iter(Extinction::all(&run).iter().map(ToString::to_string));
    assert_eq!(
        sentences,
        [
            "Grass died out at step 1, taken by the rule \"burn\".",
            "Sheep died out at step 1: 100% died by the rule \"plague\"."
        ]
    );
}

#[test]
fn a_rule_that_applies_to_nobody_says_what_stops_it() {
    let mut world = with_states(&format!("{INFECTION} after=1"));
    let reach = |world: &FoodWeb| world.reach_of(&world.settings.rules[0]).unwrap();
    assert_eq!(reach(&world), Err(Obstacle::Absent(world.id("sheep"))));
    world.put("sheep", [0.5, 0.5]);
    assert!(matches!(reach(&world), Err(Obstacle::Condition(_, clause)) if clause.to_string() == "sick"));
    world.put_as("sheep", "sick", [3.5, 0.5]);
    assert_eq!(
        [reach(&world), reach(world.run(1)), reach(world.told("tune infection.within 3"))],
        [Err(Obstacle::Waiting), Err(Obstacle::Apart), Ok(1)]
    );
}
