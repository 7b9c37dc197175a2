//! The fast step does just what the plain one does.

use super::plain::Plain;
use super::properties::any_web;
use super::*;
use testing::history::Played;

#[test]
fn the_fast_step_agrees_with_the_plain_one_state_for_state() {
    let events = over_seeds(150, |seed| {
        let mut chance = Generator::new(Seed(seed));
        let mut world = FoodWeb::new(&any_web(&mut chance), Seed(seed)).unwrap().in_bands(chance.below(4));
        world.limit = world.animal_count() + 200;
        if seed % 8 == 0 {
            ["c.upkeep=0.0001", "c.start_energy=9000", "c.eats.a=0.001"]
                .into_iter()
                .filter_map(|change| change.split_once('='))
                .for_each(|(key, text)| world.set(key, text));
            world.set("c.arrivals", "2");
        }
        let mut events = [0; 7];
        for _ in 0..4 {
            (0..4).for_each(|_| _ = world.apply(&world.any_command(&mut chance)));
            if seed % 3 == 0 {
                world.limit = world.animal_count() + 2;
                let animals = world.settings.cast().filter(|(_, own)| !own.is_plant());
                for name in Vec::from_iter(animals.map(|(_, own)| own.name.clone())) {
                    world.set(&format!("{name}.birth_chance"), "50%");
                    world.set(&format!("{name}.arrivals"), "3");
                }
            }
            let mut plain = Plain::of(&world);
            for _ in 0..5 {
                world.step();
                plain.step();
                plain.assert_is(&Plain::of(&world), &format!("seed {seed}, step {}", world.steps));
                events.iter_mut().zip(plain.events_of_each_kind()).for_each(|(sum, more)| *sum += more);
            }
        }
        events
    });
    for kind in 0..7 {
        assert!(
            events.iter().filter(|events| events[kind] > 0).count() >= 10,
            "event {kind} is too rare to be tested"
        );
    }
}
