//! For tests, here and of the window.

use crate::{Animal, AnimalId, CellId, Meadow, Species};

/// Checks all that must hold of any meadow, by brute force.
pub fn check_invariants(meadow: &Meadow) {
    let (grid, animals) = (meadow.grid(), meadow.animals());
    assert!(animals.is_sorted_by(|a, b| a.id < b.id));
    let count = |species| animals.iter().filter(|animal| animal.species() == species).count() as u32;
    assert_eq!(meadow.population, [count(Species::Snake), count(Species::Cat)]);
    let mut expected: Vec<(u32, f64, AnimalId)> = Vec::new();
    for animal in animals {
        let [column, row] =
            [animal.position.x, animal.position.y].map(|value| value.div_euclid(grid.cell_size()));
        if [column, row].iter().all(|line| (0.0..f64::from(grid.size())).contains(line)) {
            expected.push((row as u32 * grid.size() + column as u32, animal.position.z, animal.id));
        }
    }
    expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let filed = (0..grid.cell_count())
        .flat_map(|cell| meadow.stack(CellId(cell)).map(move |animal| (cell, animal.position.z, animal.id)));
    assert_eq!(filed.collect::<Vec<_>>(), expected);
    let mut generated: Vec<&str> =
        animals.iter().filter(|animal| animal.name.ticket.is_some()).map(Animal::name).collect();
    generated.sort_unstable();
    assert!(generated.windows(2).all(|pair| pair[0] != pair[1]), "{generated:?}");
}
