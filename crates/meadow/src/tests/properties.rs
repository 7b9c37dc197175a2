//! What holds of any meadow, whatever is done to it.

use super::*;
use proptest::prelude::*;

fn lively(seed: u64, cell_size: u32) -> Meadow {
    let settings = MeadowSettings {
        size: 4,
        cell_size,
        snake_breed: 6,
        snake_crowd: 6,
        cat_rest: 2,
        cat_meals: 1,
        starve: 30,
        ..Default::default()
    };
    Meadow::new(&settings, Seed(seed)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn cells_distances_and_refusals_hold_over_random_commands(seed: u64, cell_size in prop::sample::select(vec![5_u32, 10])) {
        let (mut meadow, mut chance) = (lively(seed, cell_size), Generator::new(Seed(seed)));
        for _ in 0..60 {
            let (command, before) = (random_command(&meadow, &mut chance), meadow.clone());
            if meadow.apply(&command).is_err() {
                prop_assert!(meadow.to_state() == before.to_state(), "{command:?} was refused but changed something");
            }
            check_invariants(&meadow);
            steps(&mut meadow, chance.below(3));
            check_invariants(&meadow);

            let radius = f64::from(chance.below(8)) * 10.0;
            let distance = |at: Position| (at.x * at.x + at.y * at.y + at.z * at.z).sqrt();
            let mut expected: Vec<_> = meadow.animals().iter().map(|animal| (distance(animal.position), animal.id)).collect();
            expected.retain(|&(distance, _)| distance <= radius);
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            let found: Vec<_> = meadow.within(radius).unwrap().into_iter().map(|(animal, distance)| (distance, animal.id)).collect();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn counts_add_up_and_nobody_strays_or_enters_a_hedge(seed: u64) {
        let (mut meadow, mut chance) = (lively(seed, 5), Generator::new(Seed(seed)));
        meadow.apply(&Meadow::tune("cat_speed", Value::Real(4.0))).unwrap();
        let free = (0..16).map(CellId).filter(|&cell| meadow.stack(cell).len() == 0 && chance.chance(0.5)).collect();
        meadow.apply(&Command::Hedge { cells: free, on: true }).unwrap();
        for _ in 0..100 {
            let before = meadow.count();
            meadow.step();
            let Census { prey, predators, events } = meadow.count();
            prop_assert_eq!(prey + events.eaten, before.prey + events.prey_born);
            prop_assert_eq!(predators + events.starved, before.predators + events.predators_born);
            for animal in meadow.animals() {
                prop_assert!(meadow.cell_of(animal).is_some_and(|cell| !meadow.is_hedge(cell)));
                prop_assert!((0.0..=10.0).contains(&animal.position.z));
            }
        }
    }
}
