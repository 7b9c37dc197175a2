//! A saved state holds every field of every animal, and one that breaks an invariant is refused.

use super::*;
use crate::animal::{Field, Holding};
use crate::flora::{BARE, ROCK, WAITING};
use crate::standing::Standing;

#[test]
fn each_kind_of_damage_is_refused() {
    let mut world = FoodWeb::new(&preset("wolves", "sheep.speed_variety=0.1"), Seed(1)).unwrap();
    world.brush(Brush::Rock, [0, 0], [0, 0]);
    let sound = world.run(5).to_state();
    fn sheep(state: &mut WebState, field: Field, word: u32) {
        state.herds[1].0.get_mut(field.name()).unwrap()[..4].copy_from_slice(&word.to_le_bytes());
    }
    type Damage = fn(&mut WebState);
    let damages: [(Damage, &str); 22] = [
        (|state| state.steps = u64::MAX, "older"),
        (|state| _ = state.cells.pop(), "cells"),
        (|state| state.terrain[3] = b'x', "none of its grounds"),
        (|state| state.cells[0] = BARE, "plant"),
        (|state| *state.cells.iter_mut().find(|cell| **cell == 0).unwrap() = ROCK, "plant"),
        (|state| *state.cells.iter_mut().find(|cell| **cell == 0).unwrap() = 1, "plant"),
        (|state| *state.cells.iter_mut().find(|cell| **cell == 0).unwrap() = WAITING, "plant"),
        (|state| state.waits[1] = 31, "plant"),
        (|state| state.herds[0] = state.herds[1].clone(), "animal"),
        (|state| state.herds[1].0.get_mut("age").unwrap().push(0), "animal"),
        (|state| _ = state.herds[1].0.remove("speed"), "animal"),
        (|state| _ = state.herds[2].0.insert("speed".into(), Default::default()), "animal"),
        (|state| sheep(state, Field::IdHigh, u32::MAX), "animal"),
        (|state| sheep(state, Field::X, u32::MAX), "animal"),
        (|state| [Field::X, Field::Y].into_iter().for_each(|field| sheep(state, field, 0)), "animal"),
        (|state| sheep(state, Field::Energy, f32::NAN.to_bits()), "animal"),
        (|state| sheep(state, Field::Speed, 50_000_001), "animal"),
        (|state| sheep(state, Field::Busy, 2), "animal"),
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

/// Sheep that use every optional field.
const VARIED: &str = "sheep.speed_variety=0.1 sheep.sight_variety=1 sheep.shade_variety=0.1 sheep.rest=5000 \
    sheep.states.a=a1,a2 sheep.states.b=b1,b2 sheep.states.c=c1,c2 sheep.states.d=d1,d2 grass.toxin=1 \
    sheep.genes.e=E,e sheep.genes.f=F,f,G,g sheep.start.e=0 sheep.start.F=100% \
    rules=shy shy.who=sheep shy.while=marked shy.becomes=a2 shy.chance=0";

#[test]
fn every_field_of_an_animal_is_saved_by_its_name_and_is_in_the_digest() {
    let world = FoodWeb::new(&preset("wolves", VARIED), Seed(1)).unwrap();
    let sheep = world.id("sheep");
    for &field in Field::ALL {
        assert!(
            matches!(field.holding(&world.settings[sheep]), Holding::Own { .. }),
            "no sheep uses {field:?}"
        );
        let mut changed = world.clone();
        let herd = &mut changed.bands[0].herds[sheep.index()];
        let mut animal = herd.get(0);
        animal
            .set_word(field, animal.word(field) ^ if Standing::FIELDS.contains(&field) { 1 } else { 1 << 6 });
        herd.set(0, animal);
        changed.take_stock();
        assert_ne!(changed.digest(), world.digest(), "{field:?}");
        let [saved, before] =
            [&changed, &world].map(|own| own.to_state().herds[sheep.index()].0[field.name()].clone());
        assert_ne!(saved, before, "{field:?}");
        assert_eq!(FoodWeb::from_state(changed.to_state()).unwrap().digest(), changed.digest());
    }
}

#[test]
fn a_field_takes_memory_only_in_a_species_that_uses_it() {
    let bytes = |changes| {
        FoodWeb::new(&preset("wolves", &format!("wolves.count=0 {changes}")), Seed(1)).unwrap().animal_bytes()
    };
    assert_eq!(bytes("") * (Field::ALWAYS + 1), bytes("sheep.shade_variety=0.1") * Field::ALWAYS);
    assert_eq!(bytes("") * Field::ALL.len(), bytes(VARIED) * Field::ALWAYS);
}
