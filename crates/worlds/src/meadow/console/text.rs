//! The console's findings as people read them.

use super::{Finding, counts};
use crate::scene::console::table;
use engine::number::rounded;
use engine::words::counted;
use meadow::{Animal, CellId, Grid, Meadow};

const NOBODY: &str = "No animals.\n";

pub fn of(finding: &Finding<'_>, meadow: &Meadow) -> String {
    let grid = meadow.grid();
    match finding {
        Finding::Animals(animals) => list(animals, grid),
        Finding::Portrait(animal) => {
            let (name, species, id, doing) =
                (animal.name(), animal.species(), animal.id(), animal.behaviour());
            let (position, cell, body) = (animal.position(), cell_of(animal, grid), body(animal));
            format!(
                "{name} the {species}, ID {id}, is {doing}.\nPosition {position}, cell {cell}.\nBody: {body}.\n"
            )
        }
        Finding::Near(found) if found.is_empty() => NOBODY.to_owned(),
        Finding::Near(found) => {
            let row = |&(animal, distance): &(&Animal, f64)| {
                [
                    animal.name().to_owned(),
                    animal.id().to_string(),
                    animal.position().to_string(),
                    rounded(distance, 2),
                ]
            };
            table(["Name", "ID", "Position", "Distance"], found.iter().map(row))
        }
        Finding::Grid => lay_out(meadow),
        Finding::Cell(cell, animals) => {
            let ((column, row), corner) = (grid.place_of(*cell), grid.corner_of(*cell));
            let (x, y, animals) = (corner.x, corner.y, list(animals, grid));
            format!("Cell {cell} is in column {column}, row {row}, from ({x}, {y}).\n{animals}")
        }
        Finding::CellAt(Some(cell)) => format!("Cell {cell}.\n"),
        Finding::CellAt(None) => "No cell: that is off the grid.\n".to_owned(),
        Finding::Path(path) => {
            let cells: Vec<String> = path.iter().map(CellId::to_string).collect();
            format!("{}: {}.\n", counted(path.len() as u64 - 1, "move"), cells.join(" → "))
        }
    }
}

fn list(animals: &[&Animal], grid: Grid) -> String {
    if animals.is_empty() {
        return NOBODY.to_owned();
    }
    let row = |animal: &&Animal| {
        let (id, kind, name) =
            (animal.id().to_string(), animal.species().to_string(), animal.name().to_owned());
        [id, kind, name, animal.position().to_string(), cell_of(animal, grid), body(animal)]
    };
    table(["ID", "Kind", "Name", "Position", "Cell", "Body"], animals.iter().map(row))
}

fn cell_of(animal: &Animal, grid: Grid) -> String {
    grid.cell_of(animal.position()).map_or("none".to_owned(), |cell| cell.to_string())
}

fn body(animal: &Animal) -> String {
    let derived = animal.body().derived();
    let measures =
        animal.body().measured().map(|(measure, value)| (measure.property.word(), value, measure.unit));
    let all = measures.chain([(derived.key, derived.value, derived.unit)]);
    all.map(|(key, value, unit)| format!("{key} {} {unit}", rounded(value, 2)).trim_end().to_owned())
        .collect::<Vec<_>>()
        .join(", ")
}

/// Each cell as `ID:count`, with `#` for the colon in a hedge.
fn lay_out(meadow: &Meadow) -> String {
    let (grid, counts) = (meadow.grid(), counts(meadow));
    let id_width = (grid.cell_count() - 1).to_string().len();
    let count_width = counts.iter().max().unwrap_or(&0).to_string().len();
    let line = |row| {
        let cells = (0..grid.size()).map(|column| grid.cell(column, row)).map(|cell| {
            let mark = if meadow.is_hedge(cell) { '#' } else { ':' };
            format!("{:id_width$}{mark}{:<count_width$}", cell.0, counts[cell.0 as usize])
        });
        cells.collect::<Vec<_>>().join(" ").trim_end().to_owned() + "\n"
    };
    (0..grid.size()).map(line).collect()
}
