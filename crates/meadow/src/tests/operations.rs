//! Each command, and what it refuses.

use super::*;

fn details(pairs: &[(&str, &str)]) -> Details {
    Details::parse(pairs.iter().copied()).unwrap()
}

fn within(meadow: &Meadow, radius: f64) -> Vec<u64> {
    meadow.within(radius).unwrap().iter().map(|(animal, _)| animal.id.0).collect()
}

#[test]
fn distance_is_three_dimensional_inclusive_and_follows_the_origin() {
    let mut meadow = empty(&[]);
    add(&mut meadow, Species::Cat, [3.0, 4.0, 0.0]);
    add(&mut meadow, Species::Snake, [-3.0, -4.0, 12.0]);
    assert_eq!(
        [within(&meadow, 5.0), within(&meadow, 13.0), within(&meadow, 100_000.0)],
        [vec![1], vec![1, 2], vec![1, 2]]
    );
    meadow.apply(&Command::Origin { by: Offset { dx: -3.0, dy: -4.0, dz: 12.0 } }).unwrap();
    assert_eq!(within(&meadow, 0.0), [2]);
    assert!(meadow.within(-1.0).is_err() && meadow.within(f64::NAN).is_err());
}

#[test]
fn derived_figures_follow_the_body_and_leave_out_the_tail() {
    let mut meadow = empty(&[]);
    let cat = details(&[("torso", "40"), ("head", "10"), ("legs", "20"), ("tail", "200")]);
    meadow.apply(&Command::Add { species: Species::Cat, details: cat }).unwrap();
    meadow
        .apply(&Command::Add {
            species: Species::Snake,
            details: details(&[("length", "100"), ("radius", "2")]),
        })
        .unwrap();
    let derived: Vec<f64> = meadow.animals().iter().map(|animal| animal.body.derived().value).collect();
    assert_eq!(derived, [70.0, std::f64::consts::PI * 400.0]);
}

#[test]
fn creating_and_editing_refuse_the_same_bodies_and_use_up_no_id() {
    let mut meadow = empty(&[]);
    let ids = [Species::Snake, Species::Cat].map(|species| add(&mut meadow, species, [1.0; 3]));
    let faults = [
        [
            ("length", "1000.1"),
            ("radius", "51"),
            ("mass", "251"),
            ("vertebrae", "199"),
            ("vertebrae", "250.5"),
            ("torso", "1"),
            ("name", " "),
        ],
        [
            ("torso", "0"),
            ("head", "-1"),
            ("tail", "201"),
            ("legs", "200.01"),
            ("mass", "50.5"),
            ("radius", "1"),
            ("z", "1000001"),
        ],
    ];
    for (&species, (id, faults)) in Species::ALL.iter().zip(ids.into_iter().zip(faults)) {
        for fault in faults {
            let details = details(&[("x", "7"), fault]);
            let refusal = meadow.apply(&Command::Add { species, details: details.clone() }).unwrap_err();
            assert_eq!(refusal.key.as_deref(), Some(fault.0));
            assert_eq!(meadow.apply(&Command::Set { id, details }), Err(refusal));
            assert_eq!(meadow.animal(id).unwrap().position.x, 1.0);
        }
    }
    meadow.apply(&Command::Remove { id: ids[1] }).unwrap();
    assert_eq!(add(&mut meadow, Species::Cat, [1.0; 3]), AnimalId(3));
}

#[test]
fn generated_bodies_are_valid_and_lifelike() {
    let meadow =
        Meadow::new(&MeadowSettings { cats: 300, snakes: 300, ..Default::default() }, Seed(1)).unwrap();
    for animal in meadow.animals() {
        animal.body.check().unwrap();
        let mass = animal.body.measured().find(|(measure, _)| measure.property == Property::Mass).unwrap().1;
        assert!(
            if animal.species() == Species::Cat { 2.0..8.0 } else { 0.05..3.0 }.contains(&mass),
            "{animal:?}"
        );
    }
    check_invariants(&meadow);
}

#[test]
fn wander_moves_everyone_by_at_most_one_on_each_axis() {
    let mut meadow = Meadow::new(&MeadowSettings::default(), Seed(1)).unwrap();
    let before = meadow.clone();
    meadow.apply(&Command::Wander).unwrap();
    for (now, then) in meadow.animals().iter().zip(before.animals()) {
        let Offset { dx, dy, dz } = now.position - then.position;
        assert!([dx, dy, dz].iter().all(|change| *change != 0.0 && change.abs() <= 1.0));
        assert_eq!(now.vitals, then.vitals);
    }
}

#[test]
fn resizing_keeps_positions_and_changes_cells() {
    let mut meadow = empty(&[]);
    let id = add(&mut meadow, Species::Cat, [25.0, 37.0, 0.0]);
    for (size, cell) in [(16, Some(CellId(50))), (3, None), (10, Some(CellId(32)))] {
        meadow.apply(&Command::Resize { size }).unwrap();
        assert_eq!(meadow.cell_of(meadow.animal(id).unwrap()), cell);
    }
}

#[test]
fn a_shuffle_gives_every_order_equally_often() {
    let meadow = Meadow::new(&MeadowSettings { cats: 3, snakes: 0, ..Default::default() }, Seed(1)).unwrap();
    let (mut viewer, mut orders) = (Generator::new(Seed(2)), std::collections::BTreeMap::new());
    for _ in 0..6000 {
        let order: Vec<AnimalId> =
            shuffled(meadow.animals(), &mut viewer).into_iter().map(Animal::id).collect();
        *orders.entry(order).or_insert(0_u32) += 1;
    }
    assert!(orders.len() == 6 && orders.values().all(|count| count.abs_diff(1000) < 110), "{orders:?}");
}

#[test]
fn a_new_name_list_renames_only_generated_names_and_changes_nothing_else() {
    let mut meadow = Meadow::new(&MeadowSettings { cats: 3, ..Default::default() }, Seed(1)).unwrap();
    meadow.apply(&Command::Set { id: AnimalId(2), details: details(&[("name", "Mine")]) }).unwrap();
    let mut untouched = meadow.clone();
    meadow.apply(&Meadow::tune("cat_names", Value::Lines(["Tib".to_owned()].into()))).unwrap();
    assert_eq!(meadow.animals()[..3].iter().map(Animal::name).collect::<Vec<_>>(), ["Tib", "Mine", "Tib II"]);
    steps(&mut meadow, 500);
    steps(&mut untouched, 500);
    assert!(
        meadow.animals().iter().map(Animal::position).eq(untouched.animals().iter().map(Animal::position))
    );
}

#[test]
fn adding_many_is_adding_each_in_turn_clear_of_the_hedges() {
    let mut at_once = empty(&[("size", "2")]);
    at_once.apply(&Command::Hedge { cells: [0, 3].map(CellId).into(), on: true }).unwrap();
    let mut in_turn = at_once.clone();
    at_once.apply(&Command::Scatter { species: Species::Snake, count: 30 }).unwrap();
    for _ in 0..30 {
        in_turn.apply(&Command::Add { species: Species::Snake, details: Details::default() }).unwrap();
    }
    assert_eq!((at_once.count().prey, at_once.digest()), (30, in_turn.digest()));
    assert_eq!(at_once.occupancy().map(|(cell, _)| cell.0).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn adding_none_too_many_or_with_no_open_cell_is_refused() {
    let mut meadow = empty(&[("size", "2"), ("cats", "1")]);
    meadow.apply(&Command::Hedge { cells: (0..4).map(CellId).collect(), on: true }).unwrap();
    let before = meadow.digest();
    let refusals = [0, MOST_ANIMALS, 1]
        .map(|count| meadow.apply(&Command::Scatter { species: Species::Cat, count }).unwrap_err().sentence);
    let expected = [
        "count must be 1 or more, not 0.",
        "There is no room for 1,000,000 cats: the meadow can take 999,999 more animals.",
        "There is no room for 1 cat: every cell is a hedge.",
    ];
    assert_eq!((refusals, meadow.digest()), (expected.map(String::from), before));
}
