//! The console's findings as JSON.

use super::{Finding, counts};
use meadow::{Animal, Grid, Meadow};
use serde_json::{Value, json};

pub fn of(finding: &Finding<'_>, meadow: &Meadow) -> Value {
    let grid = meadow.grid();
    let all = |animals: &[&Animal]| animals.iter().map(|one| animal(one, grid)).collect::<Value>();
    match finding {
        Finding::Animals(animals) => json!({"animals": all(animals)}),
        Finding::Portrait(one) => json!({"animals": all(&[one])}),
        Finding::Near(found) => {
            let with_distance = found.iter().map(|&(one, distance)| {
                let mut fields = animal(one, grid);
                fields["distance"] = distance.into();
                fields
            });
            json!({"animals": with_distance.collect::<Value>()})
        }
        Finding::Grid => {
            json!({"size": grid.size(), "counts": counts(meadow), "hedges": meadow.hedges().collect::<Vec<_>>()})
        }
        Finding::Cell(cell, animals) => {
            let corner = grid.corner_of(*cell);
            json!({"cell": cell, "x": corner.x, "y": corner.y, "animals": all(animals)})
        }
        Finding::CellAt(cell) => json!({"cell": cell}),
        Finding::Path(path) => json!({"path": path}),
    }
}

fn animal(animal: &Animal, grid: Grid) -> Value {
    let position = animal.position();
    let mut fields = json!({
        "id": animal.id(), "kind": animal.species(), "name": animal.name(),
        "x": position.x, "y": position.y, "z": position.z, "cell": grid.cell_of(position),
    });
    for (measure, value) in animal.body().measured() {
        fields[measure.property.word()] =
            if measure.whole_from.is_some() { json!(value as u32) } else { json!(value) };
    }
    let derived = animal.body().derived();
    fields[derived.key] = derived.value.into();
    fields["behaviour"] = json!(animal.behaviour());
    fields
}
