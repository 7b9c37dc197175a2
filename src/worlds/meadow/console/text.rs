//! The console's answers as people read them.

use super::answer::{Answer, counts};
use super::request::COMMANDS;
use engine::World;
use engine::number::rounded;
use engine::words::counted;
use meadow::{Animal, CellId, Grid, Meadow};
use std::io::{self, Write};

pub fn write(out: &mut impl Write, answer: &Answer<'_>, grid: Grid) -> io::Result<()> {
    match answer {
        Answer::Nothing => Ok(()),
        Answer::Done(what) => writeln!(out, "Done: {what}."),
        Answer::Animals(animals) => list(out, animals, grid),
        Answer::Portrait(animal) => {
            writeln!(
                out,
                "{} the {}, ID {}, is {}.",
                animal.name(),
                animal.species(),
                animal.id(),
                animal.behaviour()
            )?;
            writeln!(
                out,
                "Position {}, cell {}.\nBody: {}.",
                animal.position(),
                cell_of(animal, grid),
                body(animal)
            )
        }
        Answer::Near(found) => {
            let row = |&(animal, distance): &(&Animal, f64)| {
                [
                    animal.name().to_owned(),
                    animal.id().to_string(),
                    animal.position().to_string(),
                    rounded(distance, 2),
                ]
            };
            table(out, ["Name", "ID", "Position", "Distance"], found.iter().map(row).collect())
        }
        Answer::Grid(meadow) => lay_out(out, meadow),
        Answer::Cell(cell, animals) => {
            let ((column, row), corner) = (grid.place_of(*cell), grid.corner_of(*cell));
            writeln!(
                out,
                "Cell {cell} is in column {column}, row {row}, from ({}, {}).",
                corner.x, corner.y
            )?;
            list(out, animals, grid)
        }
        Answer::CellAt(Some(cell)) => writeln!(out, "Cell {cell}."),
        Answer::CellAt(None) => writeln!(out, "No cell: that is off the grid."),
        Answer::Path(path) => {
            let cells: Vec<String> = path.iter().map(CellId::to_string).collect();
            writeln!(out, "{}: {}.", counted(path.len() as u64 - 1, "move"), cells.join(" → "))
        }
        Answer::Status(run) => {
            let census = run.world().count();
            let (snakes, cats) = (counted(census.prey, "snake"), counted(census.predators, "cat"));
            writeln!(out, "Step {}: {snakes}, {cats}. Digest {}.", run.step(), run.world().digest())
        }
        Answer::Help => table(
            out,
            ["Command", "Does"],
            COMMANDS.map(|(form, does)| [form.to_owned(), does.to_owned()]).into(),
        ),
    }
}

fn list(out: &mut impl Write, animals: &[&Animal], grid: Grid) -> io::Result<()> {
    let row = |animal: &&Animal| {
        let (id, kind, name) =
            (animal.id().to_string(), animal.species().to_string(), animal.name().to_owned());
        [id, kind, name, animal.position().to_string(), cell_of(animal, grid), body(animal)]
    };
    table(out, ["ID", "Kind", "Name", "Position", "Cell", "Body"], animals.iter().map(row).collect())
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

fn table<const COLUMNS: usize>(
    out: &mut impl Write,
    headings: [&str; COLUMNS],
    mut rows: Vec<[String; COLUMNS]>,
) -> io::Result<()> {
    if rows.is_empty() {
        return writeln!(out, "No animals.");
    }
    rows.insert(0, headings.map(str::to_owned));
    let mut rows: Vec<Vec<String>> = rows.into_iter().map(Vec::from).collect();
    tables::write::align(&mut rows, |_| false);
    for row in rows {
        writeln!(out, "{}", row.join("  ").trim_end())?;
    }
    Ok(())
}

/// Each cell as `ID:count`, with `#` for the colon in a hedge.
fn lay_out(out: &mut impl Write, meadow: &Meadow) -> io::Result<()> {
    let (grid, counts) = (meadow.grid(), counts(meadow));
    let id_width = (grid.cell_count() - 1).to_string().len();
    let count_width = counts.iter().max().unwrap_or(&0).to_string().len();
    for row in 0..grid.size() {
        let cells = (0..grid.size()).map(|column| grid.cell(column, row)).map(|cell| {
            let mark = if meadow.is_hedge(cell) { '#' } else { ':' };
            format!("{:id_width$}{mark}{:<count_width$}", cell.0, counts[cell.0 as usize])
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(" ").trim_end())?;
    }
    Ok(())
}
