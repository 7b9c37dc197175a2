//! What the console can ask about a meadow, and what it says of the meadow's commands.

mod json;
mod text;

use crate::scene::console::{Answer, Listener};
use engine::Refusal;
use engine::number::real;
use engine::typed::Form;
use meadow::{Animal, CellId, Meadow, Reply, shuffled};

pub const QUESTIONS: &[Form] = &[
    ("within R", "FindWithinDistance: everyone within R of the origin, nearest first"),
    ("list", "Every animal, in ID order"),
    ("show ID", "One animal"),
    ("grid", "Every cell's ID and count"),
    ("cell ID", "A cell's position, and its animals from low z to high"),
    ("cell-at X Y", "GetCellID: the cell for a position"),
    ("shuffle", "The animals in random order; the world is untouched"),
];

/// What there is to say, before it is put as text or as JSON.
enum Finding<'a> {
    Animals(Vec<&'a Animal>),
    /// One animal at length.
    Portrait(&'a Animal),
    /// Animals with their distances from the origin.
    Near(Vec<(&'a Animal, f64)>),
    Grid,
    Cell(CellId, Vec<&'a Animal>),
    CellAt(Option<CellId>),
    Path(Vec<CellId>),
}

impl Finding<'_> {
    fn put(&self, meadow: &Meadow, listener: &Listener) -> Answer {
        listener.answer(|| text::of(self, meadow), || json::of(self, meadow))
    }
}

pub fn answer(meadow: &Meadow, words: &[&str], listener: &mut Listener) -> Result<Option<Answer>, Refusal> {
    let finding = match words {
        ["within", radius] => Finding::Near(meadow.within(real("radius", radius)?)?),
        ["list"] => Finding::Animals(meadow.animals().iter().collect()),
        ["show", id] => Finding::Portrait(meadow.animal(id.parse()?)?),
        ["grid"] => Finding::Grid,
        ["cell", cell] => {
            let cell = meadow.grid().parse_cell(cell)?;
            Finding::Cell(cell, meadow.stack(cell).collect())
        }
        ["cell-at", x, y] => Finding::CellAt(meadow.grid().cell_at(real("x", x)?, real("y", y)?)),
        ["shuffle"] => Finding::Animals(shuffled(meadow.animals(), &mut listener.generator)),
        _ => return Ok(None),
    };
    Ok(Some(finding.put(meadow, listener)))
}

pub fn report(meadow: &Meadow, reply: Reply, listener: &Listener) -> Option<Answer> {
    let finding = match reply {
        Reply::Done => return None,
        Reply::Animal(id) => Finding::Animals(vec![meadow.animal(id).ok()?]),
        Reply::Path(path) => Finding::Path(path),
    };
    Some(finding.put(meadow, listener))
}

/// Every cell's count, by cell ID.
fn counts(meadow: &Meadow) -> Vec<u32> {
    let mut counts = vec![0; meadow.grid().cell_count() as usize];
    meadow.occupancy().for_each(|(cell, [snakes, cats])| counts[cell.0 as usize] = snakes + cats);
    counts
}
