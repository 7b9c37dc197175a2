//! A saved state that breaks an invariant is refused.

use super::*;
use crate::flora::{BARE, ROCK, WAITING};

#[test]
fn each_kind_of_damage_is_refused() {
    let mut world = FoodWeb::new(&preset("wolves", ""), Seed(1)).unwrap();
    world.brush(Brush::Rock, [0, 0], [0, 0]);
    let sound = world.run(5).to_state();
    fn sheep(state: &mut WebState, change: fn(&mut Animal)) {
        let bytes = &mut state.animals[1][..Animal::BYTES];
        let mut animal = Animal::from_bytes(&bytes.as_chunks().0[0]);
        change(&mut animal);
        bytes.copy_from_slice(animal.words().map(u32::to_le_bytes).as_flattened());
    }
    type Damage = fn(&mut WebState);
    let damages: [(Damage, &str); 20] = [
        (|state| state.steps = u64::MAX, "older"),
        (|state| _ = state.cells.pop(), "cells"),
        (|state| state.terrain[3] = b'x', "not ground"),
        (|state| state.cells[0] = BARE, "plant"),
        (|state| *state.cells.iter_mut().find(|cell| **cell == 0).unwrap() = ROCK, "plant"),
        (|state| *state.cells.iter_mut().find(|cell| **cell == 0).unwrap() = 1, "plant"),
        (|state| *state.cells.iter_mut().find(|cell| **cell == 0).unwrap() = WAITING, "plant"),
        (|state| state.waits[1] = 31, "plant"),
        (|state| state.animals[0] = state.animals[1].clone(), "animal"),
        (|state| state.animals[1].push(0), "animal"),
        (|state| sheep(state, |own| own.id = u64::MAX), "animal"),
        (|state| sheep(state, |own| own.at.x = -1), "animal"),
        (|state| sheep(state, |own| own.at = Spot::default()), "animal"),
        (|state| sheep(state, |own| own.energy = f32::NAN), "animal"),
        (|state| sheep(state, |own| own.speed += 1), "animal"),
        (|state| sheep(state, |own| own.busy = 2), "animal"),
        (|state| state.figures[0] += 1, "figures"),
        (|state| state.meals[1][0] = f32::NAN, "figures"),
        (|state| _ = state.settings.species[1].links.insert(SpeciesId(9), 1.0), "not a sound species"),
        (|state| _ = state.settings.species[1].links.insert(SpeciesId(0), -1.0), "sheep.eats.grass"),
    ];
    assert!(FoodWeb::from_state(sound.clone()).is_ok());
    for (number, (damage, expected)) in damages.into_iter().enumerate() {
        let mut state = sound.clone();
        damage(&mut state);
        let sentence = FoodWeb::from_state(state).map(drop).unwrap_err().sentence;
        assert!(sentence.contains(expected), "{number}: {sentence}");
    }
}
