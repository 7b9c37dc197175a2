//! Marks and ratings on other scales than ours.

use super::headings::{Headings, PLAYER, QUALITIES, SKILLS};
use super::rows::Entry;
use engine::Refusal;
use engine::words::{quoted, some_of};
use tables::Reading;
use tables::figures::{CellNumber, Decimals, Doubt, is_missing};
use tables::table::{Table, TableRow};

/// The scales that marks are usually out of, beside ours.
const USUAL_TOPS: [f64; 3] = [10.0, 20.0, 100.0];

fn number(cell: &str) -> Option<f64> {
    CellNumber::parse(cell.trim_end_matches(['%', ' '])).map(|figure| figure.value)
}

/// Brings skills and qualities to 1 to 5. A fault comes with its line.
pub fn marks(
    entries: &mut [Entry],
    header: &TableRow,
    headings: &Headings,
    reading: &mut Reading,
) -> Result<(), (usize, Refusal)> {
    let values = |place: usize| entries.iter().filter_map(move |entry| number(&entry.cells[place]));
    // A stray 6 is a slip, and is refused later; many are another scale.
    let is_larger =
        |place: usize| values(place).filter(|&value| value > 5.0).count() * 4 > values(place).count();
    let tops: Vec<(usize, f64)> = (SKILLS.start..QUALITIES.end)
        .map(|place| {
            // The skills share a scale, though a team may have no one who is good at one of them.
            let kin = if SKILLS.contains(&place) { SKILLS } else { place..place + 1 };
            let most = || kin.filter(|&other| is_larger(other)).flat_map(values).fold(0.0, f64::max);
            let seen = is_larger(place)
                .then(most)
                .map(|most| USUAL_TOPS.into_iter().find(|&top| top >= most).unwrap_or(most));
            (place, headings.found[place].and_then(|found| found.top).map(f64::from).or(seen).unwrap_or(5.0))
        })
        .collect();
    let label = |place: usize| header.label(headings.column(place).unwrap_or_default());
    for entry in entries {
        for &(place, top) in &tops {
            let cell = &mut entry.cells[place];
            entry.marks[place] = number(cell).map(|value| value * 5.0 / top);
            match entry.marks[place] {
                _ if top == 5.0 || cell.is_empty() => {}
                Some(mark @ 0.0..=5.0) => *cell = mark.ceil().max(1.0).to_string(),
                _ => {
                    return Err((
                        entry.line,
                        Refusal::not_allowed(
                            &label(place),
                            quoted(cell),
                            format!("a number from 0 to {top}"),
                        ),
                    ));
                }
            }
        }
    }
    for (index, &(_, top)) in tops.iter().enumerate().filter(|(_, (_, top))| *top != 5.0) {
        if tops[..index].iter().all(|(_, earlier)| *earlier != top) {
            let labels = tops.iter().filter(|(_, own)| *own == top).map(|(place, _)| label(*place));
            reading.add(format!("{} scaled from {top} to 5", some_of(labels, "and")));
        }
    }
    Ok(())
}

/// Gives each entry the rating in its row. Beside players it may be anything, and only numbers are taken.
pub fn ratings(
    entries: &mut [Entry],
    rows: &[TableRow],
    table: &Table,
    headings: &Headings,
    reading: &mut Reading,
) -> Result<(), (usize, Refusal)> {
    let Some(column) = headings.rating else { return Ok(()) };
    let (key, mut decimals) = (table.header.label(column), Decimals::of(table));
    let figure = |row: &TableRow| {
        CellNumber::parse(row.cell(column).trim_matches(['#', '=', '%']).trim_end_matches('.'))
    };
    rows.iter().filter_map(figure).for_each(|figure| decimals.see(figure));
    let sure = || rows.iter().filter_map(|row| figure(row)?.sure_value());
    let has_hundreds = sure().any(|rating| rating >= 100.0);
    // Ratings count only against each other, so it is all one if every one of them is doubtful.
    decimals.groups_thousands = sure().next().is_none().then_some(false);
    for (entry, row) in entries.iter_mut().zip(rows).filter(|(_, row)| !is_missing(row.cell(column))) {
        let cell = row.cell(column);
        let value = figure(row).ok_or_else(|| Refusal::not_allowed(&key, quoted(cell), "a number"));
        let ambiguous = |Doubt { cell, large, .. }| {
            Refusal::about(
                &key,
                format!("{key} is ambiguous as {cell}: write {large}, or {cell}0 for a decimal."),
            )
        };
        match value.and_then(|figure| decimals.settle(cell, figure, has_hundreds).map_err(ambiguous)) {
            Ok(value) => entry.rating = Some(if headings.least_is_best { -value } else { value }),
            Err(refusal) if headings.column(PLAYER).is_none() => {
                return Err((row.line, refusal));
            }
            Err(_) => {}
        }
    }
    decimals.explain(reading);
    Ok(())
}

/// Reputation and star for a rating between the `least` and the `most`, in nine steps from 1 and 1 to 5 and 5.
pub fn standing(rating: f64, [least, most]: [f64; 2]) -> [u8; 2] {
    let share = if most > least { (rating - least) / (most - least) } else { 0.5 };
    let sum = 2 + (share * 8.0).round() as u8;
    [sum.div_ceil(2), sum / 2]
}
