//! Hiding, hunting, breeding and starving.

use super::*;
use rayon::prelude::*;

/// Snakes that stay where they are put.
const STILL: (&str, &str) = ("snake_speed", "0");

fn doing(meadow: &Meadow, id: AnimalId) -> Behaviour {
    meadow.animal(id).unwrap().behaviour
}

#[test]
fn a_lone_snake_hides_and_cannot_be_caught() {
    let mut meadow = empty(&[STILL]);
    let (snake, cat) = (
        add(&mut meadow, Species::Snake, [55.0, 55.0, 5.0]),
        add(&mut meadow, Species::Cat, [55.0, 55.5, 5.0]),
    );
    steps(&mut meadow, 50);
    assert_eq!([doing(&meadow, snake), doing(&meadow, cat)], [Behaviour::Hide, Behaviour::Wander]);
}

#[test]
fn a_cat_catches_the_nearest_snake_in_the_open_and_then_rests() {
    let mut meadow = empty(&[STILL]);
    // The first is nearer on the ground, but higher up.
    let [high, level] = [[56.0, 55.0, 8.0], [60.0, 55.0, 0.0]].map(|at| add(&mut meadow, Species::Snake, at));
    let cat = add(&mut meadow, Species::Cat, [55.0, 55.0, 0.0]);
    steps(&mut meadow, 4);
    assert_eq!((doing(&meadow, cat), doing(&meadow, level)), (Behaviour::Hunt, Behaviour::Flee));
    meadow.step();
    assert!(meadow.has(high) && !meadow.has(level) && meadow.count().events.eaten == 1);
    let bed = meadow.animal(cat).unwrap().position;
    steps(&mut meadow, 40);
    assert_eq!((doing(&meadow, cat), meadow.animal(cat).unwrap().position), (Behaviour::Rest, bed));
    meadow.step();
    assert_eq!(doing(&meadow, cat), Behaviour::Wander);
}

#[test]
fn a_cat_starves_on_the_set_step_unless_the_ecology_is_off() {
    for (ecology, left) in [("true", 0), ("false", 1)] {
        let mut meadow = empty(&[("starve", "20"), ("ecology", ecology)]);
        add(&mut meadow, Species::Cat, [5.0; 3]);
        steps(&mut meadow, 19);
        assert_eq!(meadow.count().predators, 1);
        meadow.step();
        assert_eq!(meadow.count().predators, left);
    }
}

#[test]
fn snakes_breed_on_time_until_they_are_crowded() {
    let mut meadow = empty(&[STILL]);
    add(&mut meadow, Species::Snake, [55.0; 3]);
    let counts = [99, 1, 100, 300].map(|count| {
        steps(&mut meadow, count);
        meadow.count().prey
    });
    assert_eq!(counts, [1, 2, 4, 4]);
}

#[test]
fn an_animal_off_the_grid_or_too_high_comes_back_by_itself() {
    let mut meadow = empty(&[("ecology", "false")]);
    let id = add(&mut meadow, Species::Cat, [-20.0, 130.0, 25.0]);
    meadow.step();
    assert_eq!(doing(&meadow, id), Behaviour::Return);
    steps(&mut meadow, 200);
    let cat = meadow.animal(id).unwrap();
    assert!(meadow.cell_of(cat).is_some() && cat.position.z <= 10.0);
}

#[test]
fn a_pile_of_thousands_still_hunts() {
    let mut meadow =
        Meadow::new(&MeadowSettings { size: 2, cats: 4000, snakes: 4000, ..Default::default() }, Seed(1))
            .unwrap();
    steps(&mut meadow, 5);
    assert!(meadow.count().prey < 3000);
    check_invariants(&meadow);
}

/// What became of one default meadow in 10,000 steps.
#[derive(Default)]
struct Fate {
    both_alive: bool,
    /// The snakes still swung by a factor of two in the second half.
    swinging: bool,
    early_event: bool,
    uncrowded_steps: u32,
}

fn fate(size: u32, seed: u64) -> Fate {
    let mut meadow = Meadow::new(&MeadowSettings { size, ..Default::default() }, Seed(seed)).unwrap();
    let (mut fate, mut fewest, mut most) = (Fate::default(), u32::MAX, 0);
    for step in 1..=10_000 {
        meadow.step();
        let Census { prey, predators, events } = meadow.count();
        fate.early_event |= step <= 100 && events.eaten + events.prey_born + events.predators_born > 0;
        fate.uncrowded_steps += u32::from(prey + predators < 150);
        fate.both_alive = prey > 0 && predators > 0;
        if step > 5000 {
            (fewest, most) = (fewest.min(prey), most.max(prey));
        }
    }
    Fate { swinging: fate.both_alive && most >= 2 * fewest, ..fate }
}

#[test]
fn both_species_last_and_swing_for_the_first_hundred_seeds() {
    let seeds = 100;
    for size in [16, 10] {
        let fates: Vec<Fate> = (1..=seeds).into_par_iter().map(|seed| fate(size, seed)).collect();
        let percent =
            |holds: fn(&Fate) -> bool| fates.iter().filter(|fate| holds(fate)).count() as u64 * 100 / seeds;
        let (alive, swinging, early) = (
            percent(|fate| fate.both_alive),
            percent(|fate| fate.swinging),
            percent(|fate| fate.early_event),
        );
        let uncrowded = fates.iter().map(|fate| u64::from(fate.uncrowded_steps)).sum::<u64>() / seeds / 100;
        println!(
            "{size}×{size}: alive {alive}%, swinging {swinging}%, early event {early}%, under 150 animals {uncrowded}% of the time"
        );
        assert!(alive >= 95 && swinging > 50 && early >= 90 && uncrowded >= 80);
    }
}

#[test]
fn a_step_tells_of_every_birth_catch_and_starvation_by_name() {
    let settings =
        MeadowSettings { cats: 30, snakes: 90, snake_breed: 20, starve: 60, ..MeadowSettings::default() };
    let (mut meadow, mut seen) = (Meadow::new(&settings, Seed(1)).unwrap(), [0; 3]);
    for _ in 0..150 {
        let (before, mut told) = (meadow.clone(), [0; 3]);
        meadow.step();
        for happening in meadow.happenings(1) {
            let (kind, is_true) = match happening {
                Happening::Born(young) => (0, meadow.has(young) && !before.has(young)),
                Happening::Caught { snake, cat } => {
                    (1, !meadow.has(snake) && meadow.animal(cat).unwrap().vitals().hunger == 0)
                }
                Happening::Starved(cat) => (2, before.has(cat) && !meadow.has(cat)),
            };
            assert!(is_true, "{happening:?}");
            told[kind] += 1;
            seen[kind] += 1;
        }
        let events = meadow.count().events;
        assert_eq!(told, [events.prey_born + events.predators_born, events.eaten, events.starved]);
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}
