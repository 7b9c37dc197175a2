//! The saved state.

use super::{after, mapped, ocean};
use crate::{Ocean, OceanState};
use engine::World;

fn through_bytes(ocean: &Ocean) -> Ocean {
    let mut bytes = Vec::new();
    ciborium::into_writer(&ocean.to_state(), &mut bytes).unwrap();
    Ocean::from_state(ciborium::from_reader(&bytes[..]).unwrap()).unwrap()
}

#[test]
fn saving_and_loading_on_the_way_changes_nothing() {
    let starts = [
        ocean("width=50 height=41", 1),
        ocean("width=49 height=40 shark_rule=energy order=fish-first meal_energy=90 breed_energy=700", 2),
        mapped("f.#.. ..#.. .....", "", 3),
    ];
    for (start, first) in starts.iter().flat_map(|start| [(start, 100), (start, 7)]) {
        let saved = after(first, start.clone());
        let loaded = through_bytes(&saved);
        assert_eq!((loaded.digest(), loaded.count()), (saved.digest(), saved.count()));
        assert_eq!(after(200 - first, loaded).digest(), after(200, start.clone()).digest());
    }
}

#[test]
fn the_state_lists_cells_in_reading_order() {
    let state = after(2, mapped("f#S# #### #f##", "starve=5", 1)).to_state();
    assert_eq!((&state.cells[..], state.ages, state.reserves), (&b"f#S######f##"[..], vec![2; 3], vec![2]));
}

#[test]
fn a_state_that_could_not_have_come_about_is_refused() {
    let damages: [fn(&mut OceanState); 8] = [
        |state| state.cells.truncate(8),
        |state| state.cells[4] = b'?',
        |state| state.cells[4] = b'f',
        |state| state.ages.push(0),
        |state| state.ages[0] = 101,
        |state| state.reserves.clear(),
        |state| state.reserves.fill(200),
        |state| state.settings.width = 0,
    ];
    for rule in ["shark_rule=timer", "shark_rule=energy"] {
        for (number, damage) in damages.iter().enumerate() {
            let mut state = mapped("fS# ... ...", rule, 1).to_state();
            damage(&mut state);
            assert!(Ocean::from_state(state).is_err(), "damage {number} with {rule}");
        }
    }
}

#[test]
fn the_digest_sees_a_single_age() {
    let ocean = mapped("fS# ... ...", "", 1);
    let mut state = ocean.to_state();
    state.ages[0] = 1;
    assert_ne!(Ocean::from_state(state).unwrap().digest(), ocean.digest());
}
