//! Ways through hedges.

use super::*;

/// The maze, with one cat in cell 8.
fn maze() -> (Meadow, AnimalId) {
    let maze = MeadowSettings::presets().iter().find(|preset| preset.name == "maze").unwrap();
    let settings = MeadowSettings { cats: 0, snakes: 0, ..(maze.build)() };
    let mut meadow = Meadow::new(&settings, Seed(1)).unwrap();
    let id = add(&mut meadow, Species::Cat, [12.0, 18.0, 0.0]);
    (meadow, id)
}

/// The cells that the animal passes through while it obeys.
fn walk(meadow: &mut Meadow, id: AnimalId) -> Vec<CellId> {
    let mut cells = Vec::new();
    while meadow.animal(id).unwrap().order.is_some() {
        cells.extend(meadow.cell_of(meadow.animal(id).unwrap()));
        meadow.step();
    }
    cells.dedup();
    cells
}

fn hedge(meadow: &mut Meadow, cell: u32) {
    meadow.apply(&Command::Hedge { cells: vec![CellId(cell)], on: true }).unwrap();
}

#[test]
fn an_animal_walks_the_ten_moves_through_the_maze() {
    let (mut meadow, id) = maze();
    let Ok(Reply::Path(path)) = meadow.apply(&Command::Route { id, to: CellId(40) }) else {
        panic!("no way")
    };
    assert_eq!((path.len(), path[0], path[10]), (11, CellId(8), CellId(40)));
    assert_eq!(walk(&mut meadow, id), path);
}

#[test]
fn with_the_way_hedged_off_there_is_none() {
    let (mut meadow, id) = maze();
    meadow.apply(&Command::Route { id, to: CellId(40) }).unwrap();
    hedge(&mut meadow, 33);
    assert_eq!(meadow.animal(id).unwrap().route().count(), 0);
    for to in [40, 0] {
        assert!(
            meadow
                .apply(&Command::Route { id, to: CellId(to) })
                .unwrap_err()
                .sentence
                .starts_with("There is no way")
        );
    }
}

#[test]
fn a_walker_goes_round_a_new_hedge() {
    let (mut meadow, id) = maze();
    meadow.apply(&Command::Hedge { cells: vec![CellId(24)], on: false }).unwrap();
    let Ok(Reply::Path(path)) = meadow.apply(&Command::Route { id, to: CellId(24) }) else {
        panic!("no way")
    };
    let other = if path[1] == CellId(9) { [8, 15, 22, 23, 24] } else { [8, 9, 10, 17, 24] };
    hedge(&mut meadow, path[2].0);
    assert_eq!(walk(&mut meadow, id), other.map(CellId));
}

#[test]
fn an_animal_under_a_new_hedge_walks_out_and_stays_out() {
    let (mut meadow, id) = maze();
    [8, 9, 15].into_iter().for_each(|cell| hedge(&mut meadow, cell));
    steps(&mut meadow, 30);
    for _ in 0..300 {
        assert!(meadow.cell_of(meadow.animal(id).unwrap()).is_some_and(|cell| !meadow.is_hedge(cell)));
        meadow.apply(&Command::Wander).unwrap();
        meadow.step();
    }
}
