//! What the console has to say, and its JSON form.

use super::request::COMMANDS;
use engine::run::Run;
use engine::{Refusal, World};
use meadow::{Animal, CellId, Grid, Meadow};
use serde_json::{Value, json};

/// The answer to a request that was carried out.
pub enum Answer<'a> {
    Nothing,
    /// What was done, as a phrase.
    Done(String),
    Animals(Vec<&'a Animal>),
    /// One animal at length.
    Portrait(&'a Animal),
    /// Animals with their distances from the origin.
    Near(Vec<(&'a Animal, f64)>),
    Grid(&'a Meadow),
    Cell(CellId, Vec<&'a Animal>),
    CellAt(Option<CellId>),
    Path(Vec<CellId>),
    Status(&'a Run<Meadow>),
    Help,
}

/// Every cell's count, by cell ID.
pub fn counts(meadow: &Meadow) -> Vec<u32> {
    let mut counts = vec![0; meadow.grid().cell_count() as usize];
    meadow.occupancy().for_each(|(cell, [snakes, cats])| counts[cell.0 as usize] = snakes + cats);
    counts
}

pub fn json(answer: &Result<Answer<'_>, Refusal>, grid: Grid) -> Value {
    let all = |animals: &[&Animal]| animals.iter().map(|one| animal(one, grid)).collect::<Value>();
    match answer {
        Err(refusal) => json!({"ok": false, "error": refusal.sentence}),
        Ok(Answer::Nothing | Answer::Done(_)) => json!({"ok": true}),
        Ok(Answer::Animals(animals)) => json!({"ok": true, "animals": all(animals)}),
        Ok(Answer::Portrait(one)) => json!({"ok": true, "animals": all(&[one])}),
        Ok(Answer::Near(found)) => {
            let with_distance = found.iter().map(|&(one, distance)| {
                let mut fields = animal(one, grid);
                fields["distance"] = distance.into();
                fields
            });
            json!({"ok": true, "animals": with_distance.collect::<Value>()})
        }
        Ok(Answer::Grid(meadow)) => {
            json!({"ok": true, "size": grid.size(), "counts": counts(meadow), "hedges": meadow.hedges().collect::<Vec<_>>()})
        }
        Ok(Answer::Cell(cell, animals)) => {
            let corner = grid.corner_of(*cell);
            json!({"ok": true, "cell": cell, "x": corner.x, "y": corner.y, "animals": all(animals)})
        }
        Ok(Answer::CellAt(cell)) => json!({"ok": true, "cell": cell}),
        Ok(Answer::Path(path)) => json!({"ok": true, "path": path}),
        Ok(Answer::Status(run)) => {
            let (census, digest) = (run.world().count(), run.world().digest().to_string());
            json!({"ok": true, "seed": run.seed(), "seed_text": run.seed().to_string(), "step": run.step(), "snakes": census.prey, "cats": census.predators, "digest": digest})
        }
        Ok(Answer::Help) => {
            json!({"ok": true, "commands": COMMANDS.map(|(form, does)| json!({"form": form, "does": does}))})
        }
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
