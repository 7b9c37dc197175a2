//! Cover, regrowth, sprouting, spreading and withering.

use super::*;

const FIELD: &str = "width=100 height=100 plants=grass,weeds weeds.cover=0";

fn grass(world: &FoodWeb) -> u32 {
    world.counted("grass")
}

/// One cell of grass that was eaten in step 1, with nobody left to eat it again.
fn eaten(changes: &str) -> FoodWeb {
    let mut world = scene(&format!(
        "width=1 height=1 grass.cover=100% sheep.eats.grass=1 sheep.count=1 sheep.lifespan=1 {changes}"
    ));
    assert_eq!(grass(world.run(1)), 0);
    world
}

#[test]
fn each_plant_starts_with_its_cover() {
    let world = scene(&format!("{FIELD} grass.cover=30% weeds.cover=70%"));
    assert_near(grass(&world), 3000.0, 150.0);
    assert_eq!(grass(&world) + world.counted("weeds"), 10_000);
}

#[test]
fn eaten_in_a_step_it_stands_again_at_the_end_of_that_step_plus_regrow() {
    assert_eq!(eaten("grass.regrow=3").trace(4, grass), [0, 0, 1, 1]);
    assert_eq!(eaten("grass.regrow=1").trace(1, grass), [1]);
    assert_eq!(grass(eaten("").run(100)), 0);
}

#[test]
fn a_new_time_of_regrowth_holds_for_what_was_eaten_before() {
    for (before, after, expected) in [(9, 3, [0, 0, 1]), (1, 2, [0, 1, 1]), (2, 0, [0; 3]), (0, 1, [1; 3])] {
        let mut world = eaten(&format!("grass.regrow={before}"));
        world.set("grass.regrow", &after.to_string());
        assert_eq!(world.trace(3, grass), expected);
    }
}

#[test]
fn it_does_not_regrow_where_another_took_the_cell_even_if_that_is_gone() {
    let mut world = eaten("plants=grass,weeds weeds.cover=0 grass.regrow=4");
    world.set("weeds.sprout", "100%");
    assert_eq!(world.run(1).counted("weeds"), 1);
    world.set("weeds.sprout", "0");
    world.set("weeds.wither", "100%");
    assert_eq!((grass(world.run(9)), world.counted("weeds")), (0, 0));
}

#[test]
fn cells_that_start_bare_are_shared_evenly_and_due_evenly() {
    let mut world = scene(&format!("{FIELD} grass.regrow=4 weeds.regrow=2"));
    for (step, counts) in (1..).zip(world.trace(4, |world| [grass(world), world.counted("weeds")])) {
        assert_near(counts[0], 1250.0 * f64::from(step), 160.0);
        assert_near(counts[1], 2500.0 * f64::from(step.min(2)), 160.0);
    }
    assert_eq!(grass(&world) + world.counted("weeds"), 10_000);
}

#[test]
fn it_sprouts_on_bare_cells_and_withers_by_chance() {
    let mut world = scene(&format!("{FIELD} weeds.cover=50% grass.sprout=10%"));
    let weeds = world.counted("weeds");
    assert_near(grass(world.run(1)), 500.0, 70.0);
    assert_eq!(world.counted("weeds"), weeds);
    assert_near(grass(scene(&format!("{FIELD} grass.cover=100% grass.wither=25%")).run(2)), 5625.0, 160.0);
}

#[test]
fn it_spreads_one_cell_a_step_round_edges_but_not_through_walls_or_rock() {
    for (edges, expected) in [("wrap", [4, 10]), ("walls", [2, 4])] {
        let mut world = scene(&format!("grass.spread=100% edges={edges}"));
        world.plant("grass", [0, 0]);
        world.brush(Brush::Rock, [1, 0], [1, 0]);
        assert_eq!(world.trace(2, grass), [expected[0], expected[1] + u32::from(edges == "wrap")]);
    }
}

#[test]
fn each_neighbour_has_its_own_chance_of_seeding() {
    let mut world = scene(&format!("{FIELD} grass.spread=30%"));
    (0..100).step_by(2).for_each(|y| world.brush(Brush::Species("grass".into()), [0, y], [99, y]));
    assert_near(grass(world.run(1)) - 5000, 5000.0 * (1.0 - 0.7 * 0.7), 120.0);
}

#[test]
fn it_overgrows_only_those_named_and_all_change_at_once() {
    let row = |links: &str| {
        let mut world =
            scene(&format!("{FIELD} width=2 height=1 grass.spread=100% weeds.spread=100% {links}"));
        world.plant("grass", [0, 0]);
        world.plant("weeds", [1, 0]);
        world.run(1).row(0, 0..2).map(|cell| cell.plant.unwrap().0).collect::<Vec<_>>()
    };
    assert_eq!(row(""), [0, 1]);
    assert_eq!(row("grass.overgrows=weeds"), [0, 0]);
    assert_eq!(row("grass.overgrows=weeds weeds.overgrows=grass"), [1, 0]);
}

#[test]
fn rivals_for_a_cell_have_equal_chances() {
    for rival in ["grass.sprout=100%", "grass.regrow=1"] {
        let mut world = scene(&format!("{FIELD} weeds.sprout=100% {rival}"));
        assert_near(grass(world.run(1)), 5000.0, 160.0);
        assert_eq!(grass(&world) + world.counted("weeds"), 10_000);
    }
}
